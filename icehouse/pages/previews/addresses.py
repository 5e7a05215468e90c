"""Where a game's pictures are."""

from urllib.parse import urlencode

from django.urls import reverse

from icehouse.pages.exhibits import Exhibit


def picture_address(exhibit: Exhibit, ply: int, facing: int) -> str:
    """It changes with a takeback or an edit, since chat apps never ask again for a picture."""
    path = reverse("pages:move_picture", args=[exhibit.id, ply])
    return with_query(path, facing=facing, v=exhibit.edition)


def with_query(path: str, **values: object) -> str:
    """Those that are empty or zero go unsaid."""
    query = urlencode({name: value for name, value in values.items() if value})
    return f"{path}?{query}" if query else path
