from django.urls import path
from django.views.generic import RedirectView

home = RedirectView.as_view(pattern_name="pages:home")

app_name = "lobby"
urlpatterns = [path("lobby", home, name="lobby"), path("games", home, name="mine")]
