"""What an embed shows, and the HTML that puts it in another site's page."""

from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language

from icehouse.board import diagram
from icehouse.pages.exhibits import Exhibit
from icehouse.pages.previews.addresses import with_query

#: Of a frame, in CSS pixels.
WIDTH, HEIGHT = 420, 560


def draw_embed(exhibit: Exhibit, ply: int, facing: int) -> dict[str, Any]:
    """Its regions after `ply` turns, and what its script needs to step on from there."""
    moment, status = exhibit.moment(ply), exhibit.status(ply)
    position = moment.position
    is_over = ply == exhibit.last and exhibit.is_settled
    players = [
        {
            "seat": seat,
            "name": name,
            "score": position.scores[seat - 1] if position.scores else None,
            "is_awaited": seat in position.awaited and not is_over,
        }
        for seat, name in enumerate(exhibit.names, 1)
    ]
    words = {"status": status, "comment": moment.comment}
    return {
        "players": render_to_string("pages/embed/players.html", {"players": players}),
        "board": diagram(position.scene(), facing=facing, label=status, events=moment.events),
        "words": render_to_string("pages/embed/words.html", words),
        "ply": ply,
        "last": exhibit.last,
        "edition": exhibit.edition,
        "url": exhibit.url(ply, facing),
    }


def embed_address(
    exhibit: Exhibit, ply: int | None, facing: int, language: str | None = None
) -> str:
    """Without `ply` it opens at the latest move."""
    path = reverse("pages:embed", args=[exhibit.id])
    return with_query(path, ply=None if ply is None else str(ply), facing=facing, language=language)


def steps(exhibit: Exhibit, ply: int, facing: int) -> dict[str, str]:
    """Where each button leads without scripts."""
    plies = {"first": 0, "previous": max(ply - 1, 0), "next": ply + 1, "last": exhibit.last}
    return {
        name: embed_address(exhibit, to if to < exhibit.last else None, facing, get_language())
        for name, to in plies.items()
    }


def embed_code(
    exhibit: Exhibit,
    site: str,
    ply: int | None,
    facing: int,
    size: tuple[int, int] = (WIDTH, HEIGHT),
) -> str:
    return format_html(
        '<iframe src="{}" title="{}" width="{}" height="{}" style="max-width: 100%; border: 0"'
        ' loading="lazy"></iframe>',
        site + embed_address(exhibit, ply, facing),
        exhibit.title,
        *size,
    )
