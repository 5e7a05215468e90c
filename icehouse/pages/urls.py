from django.urls import path

from icehouse.pages import about, clips, views

app_name = "pages"
urlpatterns = [
    path("", views.home, name="home"),
    path("about", about.about, name="about"),
    path("privacy", about.privacy, name="privacy"),
    path("picture.png", views.site_picture, name="site_picture"),
    path("t/<slug:table_id>/picture.png", views.picture, name="picture"),
    path("learn/<slug:game>/moving.svg", clips.clip, {"moving": True}, name="clip"),
    path("learn/<slug:game>/still.svg", clips.clip, {"moving": False}, name="still"),
    path("site.webmanifest", views.manifest, name="manifest"),
    path("robots.txt", views.robots, name="robots"),
    path("favicon.ico", views.favicon, name="favicon"),
]
