"""Databases hold data in these shapes, so every later release must still load them.

If a shape changes, add the new one beside the old. Never edit an old one to make a test pass.
"""

import pytest

from games import Event, Position, all_games
from games.records import read_one

_OPEN_STEPS = {
    "route": "return",
    "start": "sides",
    "weapons": "open",
    "arsenals": [[5, 4, 4], [5, 4, 4]],
    "remaining": [1, 2],
    "round": 1,
    "phase": "steps",
    "awaited": [1, 2],
    "ants": [[1, "a1"], [2, "d8"]],
    "laden": [],
    "cones": [],
    "aimed": [],
    "splashed": False,
    "winners": [],
}

STORED = {
    '[Game "ambush"] Sa1 Sb1 Sc1 Sf6 Ma1 S/NE90': {
        "seats": 2,
        "options": {},
        "state": {
            "board": {"a1": "1MS", "c1": "1S", "f4": "2S"},
            "reserves": [[3, 4, 5], [2, 5, 5]],
            "captures": [[1], []],
            "locked": "NE",
        },
        "left": [],
        "ending": "",
    },
    '[Game "quicksand"] Sa1/NE90 Mb2/NE90 a1-c3/NE180 Lf6/SE90 2:leave': {
        "seats": 2,
        "options": {},
        "state": {
            "board": {"c3": "1S", "f6": "2L"},
            "reserves": [[4, 5, 5], [5, 4, 4]],
            "captures": [[2], []],
            "played": 4,
            "quiet": 1,
        },
        "left": [2],
        "ending": "left",
    },
    '[Game "antshouse"] [Seats "3"] 1:Aa1 2:Ad8 3:Aa3 1:a2,Ce5 2:d7,Wb3 3:a2,Gd7': {
        "seats": 3,
        "options": {"route": "return", "start": "sides"},
        "state": {
            "route": "return",
            "start": "sides",
            "arsenals": [[5, 4, 4], [5, 4, 4], [5, 4, 4]],
            "remaining": [1, 2, 3],
            "round": 1,
            "phase": "collision",
            "awaited": [1, 3],
            "ants": [[1, "a2"], [2, "d7"], [3, "a2"]],
            "laden": [],
            "cones": [],
            "aimed": [["C", 1, "e5"], ["W", 2, "b3"], ["G", 3, "d7"]],
            "splashed": False,
            "winners": [],
        },
        "left": [],
        "ending": "",
    },
    '[Game "antshouse"] [Weapons "open"] 1:Aa1 2:Ad8 1:a2 2:d7 1:Gd7': {
        "seats": 2,
        "options": {"route": "return", "start": "sides", "weapons": "open"},
        "state": _OPEN_STEPS | {"phase": "weapons", "awaited": [2], "aimed": [["G", 1, "d7"]]},
        "left": [],
        "ending": "",
        "hold": {"state": _OPEN_STEPS, "since": ["1:Gd7"]},
    },
}


@pytest.mark.parametrize(("record", "stored"), STORED.items(), ids=range(len(STORED)))
def test_a_stored_position_loads(record, stored):
    position = read_one(record).position
    assert Position.load(position.game, stored) == position


def test_every_game_has_a_stored_position_here():
    assert {read_one(record).start.game for record in STORED} == set(all_games())


def test_a_stored_event_loads():
    pile = [[["pyramid", 1, 2, False, False]], {"say": "a medium"}, 2]
    sketch = {
        "turn": ["SW", 90],
        "piles": [["a1", pile], ["b1", None]],
        "marks": [["b1", "taken"]],
        "paths": [["c1", "a1"]],
        "tokens": [["c2", ["cone", 2, 0, False, False]]],
    }
    event = Event.load(["jump", {"say": "{who} jumps", "with": [["who", {"seat": 1}]]}, sketch])
    assert (event.kind, str(event.phrase)) == ("jump", "Red jumps")
    assert event.sketch.turn == ("SW", 90)
    assert (event.sketch.marks, event.sketch.paths) == ((("b1", "taken"),), (("c1", "a1"),))
    (_, landed), emptied = event.sketch.piles
    assert (landed.pieces[0].size, str(landed.name), landed.badge) == (2, "a medium", 2)
    assert emptied == ("b1", None)
    assert [(square, piece.shape, piece.seat) for square, piece in event.sketch.tokens] == [
        ("c2", "cone", 2)
    ]
