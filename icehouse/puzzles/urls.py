from django.urls import path

from icehouse.puzzles.views import choosing, trying

app_name = "puzzles"
urlpatterns = [
    path("puzzles", choosing.index, name="index"),
    path("puzzles/daily", choosing.todays, name="daily"),
    path("puzzles/mistakes", choosing.next_mistake, name="mistakes"),
    path("puzzles/review", choosing.review_latest, name="review"),
    path("puzzles/<slug:key>", choosing.next_in_run, name="run"),
    path("puzzles/<slug:key>/<slug:puzzle_id>", trying.puzzle, name="puzzle"),
]
