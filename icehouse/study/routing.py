from typing import Any

from django.urls import path

from icehouse.study.sockets import EvaluationSocket, ReviewSocket

_review: Any = ReviewSocket.as_asgi()
_evaluation: Any = EvaluationSocket.as_asgi()

sockets: list[Any] = [
    path("review/<slug:id>/socket", _review),
    path("t/<slug:id>/evaluation", _evaluation),
]
