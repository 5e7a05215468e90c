from django.urls import path

from games.curriculum import STRATEGY
from icehouse.study.views import (
    board,
    downloading,
    editor,
    gathering,
    importing,
    learning,
    lessons,
    levels,
    studies,
)

app_name = "study"
urlpatterns = [
    path("learn", learning.learn, name="learn"),
    path("learn/<slug:key>/rules", learning.rules, name="rules"),
    path("learn/<slug:key>/lesson", lessons.lesson, name="lesson"),
    path("learn/<slug:key>/strategy", lessons.lesson, {"number": STRATEGY}, name="strategy"),
    path("import", importing.import_record, name="import"),
    path("replay/<slug:source_id>", board.board, name="game"),
    path("replay/<slug:source_id>/try", board.try_moves, name="try"),
    path("replay/<slug:source_id>/<int:ply>", board.board, name="replay"),
    path("replay/<slug:source_id>.ice", downloading.download, name="record"),
    path("analysis/<slug:key>", board.board, name="analysis"),
    path("analysis/<slug:key>/save", studies.save, name="save"),
    path("review/<slug:source_id>", board.board, {"asks": "review"}, name="review"),
    path("review/<slug:source_id>/<int:ply>", board.board, {"asks": "retry"}, name="retry"),
    path("study/<slug:source_id>", board.board, name="study"),
    path("study/<slug:source_id>/manage", studies.manage, name="manage"),
    path("study/<slug:source_id>/feature", gathering.feature, name="feature"),
    path("study/<slug:source_id>/report", gathering.report, name="report"),
    path("t/<slug:table_id>/together", gathering.go_over, name="together"),
    path("study/<slug:source_id>/write/<slug:secret>", studies.join, name="join"),
    path("editor/<slug:key>", editor.editor, name="editor"),
    path("computer/<slug:key>", levels.levels, name="levels"),
]
