from django.urls import path

from icehouse.hosting import views

app_name = "hosting"
urlpatterns = [
    path("healthz", views.health, name="health"),
    path("healthz/probe", views.probe, name="probe"),
    path("hosting", views.sharing, name="sharing"),
]
