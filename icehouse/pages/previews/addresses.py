"""Where a board's picture is."""

from urllib.parse import parse_qsl, urlencode

from django.urls import reverse

from icehouse.pages.exhibits import digest, is_on_main_line
from icehouse.study.addresses import address
from icehouse.study.analysis import Analysis


def picture_address(analysis: Analysis) -> str:
    """It changes with a takeback or an edit, since chat apps never ask again for a picture."""
    source, shapes = analysis.source, analysis.tree.nodes[analysis.node].shapes
    if analysis.study_id and is_on_main_line(analysis):
        path, query = reverse("study:replay", args=[analysis.study_id, analysis.ply]), ""
    else:
        path, _mark, query = address(analysis).partition("?")
    is_edited = analysis.study_id and (shapes or analysis.node not in source.plies)
    edition = digest(analysis.node, shapes) if is_edited or source.is_live else ""
    values = dict(parse_qsl(query)) | {"facing": analysis.facing % 360, "v": edition}
    return with_query(f"{path}/picture.png", **values)


def saving(url: str) -> str:
    """For a link that downloads it. With a `download` attribute, a refusal would not be shown."""
    return f"{url}{'&' if '?' in url else '?'}download=1"


def with_query(path: str, /, **values: object) -> str:
    """Those that are empty or zero go unsaid."""
    query = urlencode({name: value for name, value in values.items() if value})
    return f"{path}?{query}" if query else path
