from django.urls import path

from games.curriculum import STRATEGY
from icehouse.study.views import (
    analysis,
    editor,
    importing,
    learning,
    lessons,
    levels,
    replay,
    retrying,
    review,
)

app_name = "study"
urlpatterns = [
    path("learn", learning.learn, name="learn"),
    path("learn/<slug:key>/rules", learning.rules, name="rules"),
    path("learn/<slug:key>/lesson", lessons.lesson, name="lesson"),
    path("learn/<slug:key>/strategy", lessons.lesson, {"number": STRATEGY}, name="strategy"),
    path("import", importing.import_record, name="import"),
    path("replay/<slug:source_id>", replay.game, name="game"),
    path("replay/<slug:source_id>/try", analysis.try_moves, name="try"),
    path("replay/<slug:source_id>/<int:ply>", replay.replay, name="replay"),
    path("replay/<slug:source_id>/reel/<int:number>", replay.reel, name="reel"),
    path("replay/<slug:source_id>.ice", replay.download, name="record"),
    path("analysis/<slug:key>", analysis.analysis, name="analysis"),
    path("analysis/<slug:key>/advice", analysis.advice, name="advice"),
    path("review/<slug:source_id>", review.review, name="review"),
    path("review/<slug:source_id>/<int:ply>", retrying.retry, name="retry"),
    path("editor/<slug:key>", editor.editor, name="editor"),
    path("computer/<slug:key>", levels.levels, name="levels"),
]
