"""What an embed shows, and the HTML that puts it in another site's page."""

from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.translation import get_language, gettext

from icehouse.board import diagram
from icehouse.pages.exhibits import Exhibit, is_on_main_line
from icehouse.pages.previews.addresses import with_query
from icehouse.study.analysis import Analysis
from icehouse.study.presenters.outline import MARK_NAMES

#: Of a frame, in CSS pixels.
WIDTH, HEIGHT = 420, 560


def draw_embed(exhibit: Exhibit, ply: int, facing: int) -> dict[str, Any]:
    """Its regions after `ply` turns, and what its script needs to step on from there."""
    moment, status = exhibit.moment(ply), exhibit.status(ply)
    position, events, node = moment
    is_over = ply == exhibit.last and not exhibit.source.is_live
    players = [
        {
            "seat": seat,
            "name": exhibit.source.name(seat),
            "score": position.scores[seat - 1] if position.scores else None,
            "is_awaited": seat in position.awaited and not is_over,
        }
        for seat in range(1, position.seats + 1)
    ]
    words = {"status": status, "node": node, "mark": node.mark and gettext(MARK_NAMES[node.mark])}
    return {
        "title": escape(exhibit.title),
        "players": render_to_string("pages/embed/players.html", {"players": players}),
        "board": diagram(
            position.scene(), facing=facing, label=status, events=events, shapes=node.shapes
        ),
        "words": render_to_string("pages/embed/words.html", words),
        "ply": ply,
        "last": exhibit.last,
        "edition": exhibit.edition,
        "url": exhibit.source.url(ply, facing),
    }


def embed_address(game_id: str, ply: int | None, facing: int, language: str | None = None) -> str:
    """Without `ply` it opens at the latest move."""
    path = reverse("pages:embed", args=[game_id])
    return with_query(path, ply=None if ply is None else str(ply), facing=facing, language=language)


def steps(exhibit: Exhibit, ply: int, facing: int) -> dict[str, str]:
    """Where each button leads without scripts."""
    game_id = exhibit.source.id
    plies = {"first": 0, "previous": max(ply - 1, 0), "next": ply + 1, "last": exhibit.last}
    return {
        name: embed_address(game_id, to if to < exhibit.last else None, facing, get_language())
        for name, to in plies.items()
    }


def embed_code(
    analysis: Analysis, title: str, site: str, size: tuple[int, int] = (WIDTH, HEIGHT)
) -> str:
    """It opens at the move in view, or at the latest if that is the last or in a variation."""
    end = analysis.tree.line()[-1] if analysis.study_id else [*analysis.source.plies][-1]
    ply = analysis.ply if is_on_main_line(analysis) and analysis.node != end else None
    return format_html(
        '<iframe src="{}" title="{}" width="{}" height="{}" style="max-width: 100%; border: 0"'
        ' loading="lazy"></iframe>',
        site + embed_address(analysis.study_id or analysis.source.id, ply, analysis.facing % 360),
        title,
        *size,
    )
