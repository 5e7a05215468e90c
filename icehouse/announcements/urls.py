from django.urls import path

from icehouse.announcements import views

app_name = "announcements"
urlpatterns = [path("announcements/dismiss", views.dismiss, name="dismiss")]
