from django.urls import path

from icehouse.rivals.views import person, starting

app_name = "rivals"
urlpatterns = [
    path("p/<slug:public_id>", person.person_page, name="person"),
    path("p/<slug:public_id>/emblem.svg", person.emblem, name="emblem"),
    path("p/<slug:public_id>/challenge", starting.challenge, name="challenge"),
    path("p/<slug:public_id>/block", person.block, name="block"),
    path("find/<slug:game>", starting.find, name="find"),
    path("t/<slug:table_id>/look-again", starting.look_again, name="look_again"),
]
