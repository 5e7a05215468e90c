import pytest

from icehouse.tables.models import Entry, Kind
from icehouse.tables.payloads import Chat, Payload, Played

# One entry of each kind, and each optional field, as databases hold them.
STORED = [
    ("created", {"position": {}}),
    ("joined", {}),
    ("joined", {"bot": "easy"}),
    ("started", {"position": {}}),
    ("started", {"position": {}, "renumbered": [[3, 2]]}),
    ("sealed", {"move": "d2", "took": 0.0}),
    ("played", {"ply": 1, "moves": [], "events": [], "position": {}, "took": 0.0, "sent": "sa1"}),
    ("played", {"ply": 1, "moves": [], "events": [], "position": {}, "cause": "timeout"}),
    ("played", {"ply": 1, "moves": [], "events": [], "position": {}, "opening": True}),
    ("refused", {"move": "x", "reason": [], "meant_for": 3}),
    ("taken_back", {"ply": 0, "undone": [["1:Sa1"]]}),
    ("ended", {"ending": "agreed", "winners": []}),
    ("rematch", {"table": "222222222222"}),
    ("handed_over", {"undo": False}),
    ("chat", {"text": "hello"}),
    ("chat", {"text": "", "phrase": "hello"}),
    ("chat", {"text": ""}),
    ("spectators_chat", {"is_on": False}),
    ("joined", {"threats": True}),
    ("threats", {"shown": False}),
    ("reported", {"line": 5}),
    ("moderated", {"action": "hide", "reason": "rude", "line": 5}),
    ("moderated", {"action": "block", "reason": "rude", "subject": 7}),
    *((kind, {"offer": "draw"}) for kind in ("offered", "accepted", "declined", "withdrawn")),
    ("lapsed", {"offer": "draw"}),
    *((kind, {}) for kind in ("stood_up", "removed", "invite_replaced", "unsealed")),
    *((kind, {}) for kind in ("came", "went", "renamed", "challenged", "turned_down", "reminded")),
    ("on_holiday", {"until": "2027-01-01T00:00:00+00:00"}),
]


@pytest.mark.parametrize(("kind", "data"), STORED)
def test_a_payload_is_stored_as_it_was_read(kind, data):
    payload = Payload.load(kind, data)
    assert (payload.kind, payload.dump()) == (kind, data)


def test_every_kind_is_pinned():
    assert {kind for kind, _data in STORED} == set(Kind.values)


def test_an_entry_is_not_read_as_another_kind():
    entry = Entry(kind=Kind.CHAT, data={"text": "hello"})
    assert entry.read(Chat).text == "hello"
    with pytest.raises(TypeError, match="Played"):
        entry.read(Played)
