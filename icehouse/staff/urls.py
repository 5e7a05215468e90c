"""The admin's pages that hang from no model's list."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
