"""Reading which button of a form was pressed."""

from django.http import HttpRequest

from icehouse.lib.text import number_in

#: A verb and its arguments, to be taken apart by `match`.
Action = list[int | str]


def posted_action(request: HttpRequest) -> Action:
    """The `action` that a button posts: `correct:12:draw` gives `["correct", 12, "draw"]`."""
    parts = request.POST.get("action", "").split(":", 3)
    return [part if (number := number_in(part)) is None else number for part in parts]
