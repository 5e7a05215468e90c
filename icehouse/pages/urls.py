from django.urls import path

from icehouse.pages import about, clips, views
from icehouse.pages.embeds.oembed import oembed
from icehouse.pages.embeds.views import embed
from icehouse.pages.previews import views as pictures

app_name = "pages"
urlpatterns = [
    path("", views.home, name="home"),
    path("about", about.about, name="about"),
    path("privacy", about.privacy, name="privacy"),
    path("picture.png", pictures.site, name="site_picture"),
    path("t/<slug:table_id>/picture.png", pictures.table, name="picture"),
    path("replay/<slug:source_id>/<int:ply>/picture.png", pictures.move, name="move_picture"),
    path("study/<slug:source_id>/picture.png", pictures.move, name="move_picture"),
    path("analysis/<slug:key>/picture.png", pictures.move, name="move_picture"),
    path("replay/<slug:source_id>.gif", pictures.animation, name="animation"),
    path("puzzles/<slug:key>/<slug:puzzle_id>/picture.png", pictures.puzzle, name="puzzle_picture"),
    path("e/<slug:event_id>/picture.png", pictures.event, name="event_picture"),
    path("embed/<slug:source_id>", embed, name="embed"),
    path("oembed", oembed, name="oembed"),
    path("learn/<slug:game>/moving.svg", clips.clip, {"moving": True}, name="clip"),
    path("learn/<slug:game>/still.svg", clips.clip, {"moving": False}, name="still"),
    path("site.webmanifest", views.manifest, name="manifest"),
    path("robots.txt", views.robots, name="robots"),
    path("favicon.ico", views.favicon, name="favicon"),
]
