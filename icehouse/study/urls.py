from django.urls import path
from django.views.generic import RedirectView

home = RedirectView.as_view(url="/")

app_name = "study"
urlpatterns = [
    path("learn", home, name="learn"),
    path("learn/<slug:key>/rules", home, name="rules"),
    path("learn/<slug:key>/lesson", home, name="lesson"),
    path("import", home, name="import"),
    path("replay/<slug:source_id>/<int:ply>", home, name="replay"),
    path("replay/<slug:source_id>.ice", home, name="record"),
    path("analysis/<slug:key>", home, name="analysis"),
    path("review/<slug:table_id>", home, name="review"),
]
