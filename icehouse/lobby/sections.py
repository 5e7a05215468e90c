"""The lists on the lobby and on "My games", cut into pages."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _

from games import all_games
from icehouse.lib.paging import page_number, uncounted_page
from icehouse.lobby import selectors
from icehouse.people.models import Person
from icehouse.study.studies.listing import written_by

PAGE_SIZE = 12
LAST_PAGE = 9999
#: The one list whose ids are not tables'.
STUDIES = "studies"
_LISTS = ("challenges", "open", "playing", STUDIES, "finished")


class Query(NamedTuple):
    """What an address asks for: the start of every list, or one page of the list to `show`."""

    game: str = ""
    show: str = ""
    page: int = 1

    @staticmethod
    def read(given: QueryDict) -> "Query":
        """A value that makes no sense counts as not given."""
        game = given.get("game", "")
        if all(game != known.key for known in all_games()):
            game = ""
        if (show := given.get("show", "")) not in _LISTS:
            return Query(game)
        return Query(game, show, page_number(given.get("page", ""), LAST_PAGE))


class Section(NamedTuple):
    """One page of one list."""

    key: str
    heading: str
    layout: Literal["boards", "rows"]
    ids: list[str]
    next_page: int | None


def lobby(query: Query) -> list[Section]:
    tables = selectors.listed(query.game)
    return [
        *_cut(query, "open", _("Open seats"), selectors.open_to_anyone(tables)),
        *_cut(query, "playing", _("Playing now"), selectors.in_progress(tables)),
        *_cut(query, "finished", _("Recently finished"), selectors.finished(tables)),
    ]


def mine(query: Query, person: Person, going: selectors.Going) -> list[Section]:
    past = selectors.past_games(person, going, query.page * PAGE_SIZE + 1)
    studies = written_by(person.pk).values_list("pk", flat=True)
    return [
        *_cut(query, "challenges", _("Challenges"), going.challenges),
        *_cut(query, "playing", _("In progress"), going.due + going.resting + going.others),
        *_cut(query, "open", _("Waiting for players"), selectors.invites(person)),
        *_cut(query, STUDIES, _("Studies"), studies),
        *_cut(query, "finished", _("Finished"), past),
    ]


def programs(query: Query) -> list[Person]:
    """Those that the lobby's first page offers."""
    return [] if query.show else list(selectors.programs()[:PAGE_SIZE])


def lineup(
    sections: Sequence[Section], offered: Sequence[Person] = (), event_ids: Iterable[str] = ()
) -> str:
    """A short text that changes when a table, program or event comes, goes or changes places."""
    places = [(section.key, section.ids) for section in sections]
    places.append(("programs", [f"{each.public_id} {each.name}" for each in offered]))
    places.append(("events", list(event_ids)))
    return sha256(repr(places).encode()).hexdigest()[:16]


def _cut(
    query: Query, key: str, heading: str, ids: QuerySet[Any, str] | list[str]
) -> list[Section]:
    """The asked page of a list, if it has one."""
    if query.show not in ("", key):
        return []
    page = uncounted_page(lambda first, count: ids[first : first + count], query.page, PAGE_SIZE)
    if not page:
        return []
    next_page = query.page + 1 if page.has_next() and query.page < LAST_PAGE else None
    layout: Literal["boards", "rows"] = "boards" if key == "playing" else "rows"
    return [Section(key, heading, layout, list(page), next_page)]
