from django.urls import path

from icehouse.pages import views

app_name = "pages"
urlpatterns = [
    path("", views.home, name="home"),
    path("picture.png", views.site_picture, name="site_picture"),
    path("t/<slug:table_id>/picture.png", views.picture, name="picture"),
    path("site.webmanifest", views.manifest, name="manifest"),
    path("robots.txt", views.robots, name="robots"),
    path("favicon.ico", views.favicon, name="favicon"),
]
