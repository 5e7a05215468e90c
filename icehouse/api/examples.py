"""A short game for the reference page, made by the real rules and presenters so that it is true."""

import json
import re
import shlex
from typing import Any, NamedTuple

import games
from games import Match, Position
from icehouse.api import outputs
from icehouse.api.presenters import table_json
from icehouse.plans.lines import ANY
from icehouse.tables.models import Offer, Seat, Status, Table
from icehouse.tables.visibility import Viewer

_NAMES = {1: "Ada", 2: "Bob"}


class Example(NamedTuple):
    """What a route is sent, and what it answers. Capitals stand for the caller's own values."""

    body: dict[str, Any] | None
    answer: object

    def command(self, method: str, url: str, *, needs_token: bool) -> str:
        """The request, for a shell."""
        url = re.sub(r"{\w+}", "ID", url.replace("{turn}", "0"))
        lines = [f"curl {url}" if method in ("GET", "POST") else f"curl -X {method} {url}"]
        if needs_token:
            lines.append("-H 'Authorization: Bearer TOKEN'")
        if self.body is not None:
            lines.append(f"-d {shlex.quote(json.dumps(self.body))}")
        return " \\\n  ".join(lines)

    def shown_answer(self) -> str:
        """The answer, with a line for each field."""
        if not isinstance(self.answer, dict):
            return str(self.answer)
        fields = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in self.answer.items())
        return "{\n" + ",\n".join(fields) + "\n}"


def examples(site: str) -> dict[str, Example]:
    """By the id of their operation."""
    start = Position.start(games.all_games()[0])
    move = next(iter(start.menu(1).moves()))
    moved, (turn,) = Match(start).submit(1, move)
    reply = next(iter(moved.position.menu(2).moves()))
    answer = next(iter(moved.position.play({2: reply}).position.menu(1).moves()))
    played = {"turn": 1, "last_moves": list(turn.moves)}
    offers = {Offer.TAKEBACK: {"agreed": [1]}}
    opened: outputs.TableOpened = {
        "id": "ID",
        "url": f"{site}/t/ID",
        "invite": "INVITE",
        "invite_url": f"{site}/join/ID/INVITE",
        "seat": 1,
        "token": "TOKEN",
    }
    seated: outputs.SeatTaken = {"seat": 2, "token": "ANOTHER_TOKEN"}
    made: outputs.PersonMade = {"id": "ID", "url": f"{site}/p/ID", "token": "TOKEN"}
    return {
        "open_table": Example({"game": start.game.key, "name": _NAMES[1], "seat": 1}, opened),
        "take_seat": Example({"invite": "INVITE", "name": _NAMES[2]}, seated),
        "read_table": Example(None, _table(start, Viewer(), version=2)),
        "make_move": Example(
            {"turn": 0, "move": move}, _table(moved.position, Viewer(1), version=3, **played)
        ),
        "unseal_move": Example(None, ""),
        "plan_moves": Example({"turn": 1, "lines": [[reply, answer], [ANY, answer]]}, ""),
        "make_offer": Example(
            {"offer": Offer.TAKEBACK},
            _table(moved.position, Viewer(1), version=4, offers=offers, **played),
        ),
        "read_record": Example(None, ""),
        "leave_seat": Example(None, ""),
        "make_person": Example({"name": "Robot", "program": True}, made),
        "read_person": Example(None, {"id": "ID", "name": "Robot", "program": True, "ratings": {}}),
        "read_me": Example(None, {"id": "ID", "name": "Robot", "tables": [], "challenges": []}),
        "revoke_token": Example(None, ""),
        "subscribe": Example({"endpoint": "URL", "keys": {"p256dh": "KEY", "auth": "SECRET"}}, ""),
        "unsubscribe": Example({"endpoint": "URL"}, ""),
    }


def _table(position: Position, viewer: Viewer, **fields: Any) -> outputs.Table:
    table = Table(id="ID", game=position.game.key, status=Status.PLAYING, **fields)
    table.position = position
    table.seating = {
        seat: Seat(number=seat, name=name, public_id=f"{name.upper()}_ID")
        for seat, name in _NAMES.items()
    }
    return table_json(table, viewer, now=0, legal=False)
