from django.urls import path

from icehouse.cases import views

app_name = "cases"
urlpatterns = [
    path("t/<slug:table_id>/report", views.report_game, name="report_game"),
    path("p/<slug:public_id>/report", views.report_person, name="report_person"),
]
