from django.urls import path

from icehouse.lobby import views

app_name = "lobby"
urlpatterns = [
    path("lobby", views.lobby, name="lobby"),
    path("games", views.mine, name="mine"),
    path("games/next", views.next_game, name="next"),
]
