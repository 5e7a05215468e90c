from django.urls import path

from icehouse.admissions import views

app_name = "admissions"
# The log hides whatever follows "invite/".
urlpatterns = [path("invite/<str:secret>", views.enter, name="enter")]
