"""A commentary is featured for a table's spectators, and on its event's wall."""

import pytest

from icehouse.clubs.services import clubs
from icehouse.live.panels import Reader
from icehouse.people.guests import new_guest
from icehouse.routing import PANELS
from icehouse.study.studies import moderation
from icehouse.tables.services import moves
from tests.clubs.nights import Night
from tests.staff.admins import signed_in, staff
from tests.support.studies import comment, study_of
from tests.support.tables import Party
from tests.support.tabs import draw, panels_of

pytestmark = pytest.mark.django_db


def feature(study, person, action="feature"):
    return signed_in(person).post(f"/study/{study.id}/feature", {"action": action})


def offered(table_id, person_id=None):
    return draw(f"extras:{table_id}", person_id)["onward"]


def play(table, written):
    for move in written.split():
        table = moves.play(table.id, table.seating[table.waiting[0]].person_id, table.turn, move)
    return table


def test_a_host_features_one_at_a_time_for_spectators_alone():
    party, cy = Party().play("Sa1"), new_guest("Cy")
    first, second = study_of(party.id, cy), study_of(party.id, cy)
    host, guest = party.people.values()
    pages = [signed_in(each).get(first.get_absolute_url()).text for each in (host, guest, cy)]
    assert ["Feature it at the table" in page for page in pages] == [True, False, False]
    assert [feature(first, each).status_code for each in (guest, cy, host)] == [403, 403, 302]
    assert first.id in offered(party.id)
    assert [first.id in offered(party.id, party[seat]) for seat in (1, 2)] == [False, False]
    feature(second, host)
    feature(first, host, "unfeature")
    assert (first.id in offered(party.id), second.id in offered(party.id)) == (False, True)
    moderation.hide(second.id, admin := staff("mod"), "Rude", hidden=True)
    assert second.id not in offered(party.id)
    moderation.hide(second.id, admin, "A slip", hidden=False)
    assert second.id in offered(party.id)
    party.play("2:leave")
    assert feature(first, host).status_code == 409
    feature(second, host, "unfeature")
    assert second.id not in offered(party.id)


def test_the_wall_enlarges_the_featured_table_and_shows_its_notes_two_turns_late():
    night, voice = Night(4).start(), new_guest("Voice")
    table = next(each for each in night.running if not each.seat_of(night.organiser.pk))
    table = play(table, "Sa1 Sb2")
    assert not any("commentary" in name for name in panels_of(night.page(night.organiser, "/wall")))
    study = study_of(table.id, voice)
    assert feature(study, table.host).status_code == 403
    feature(study, night.organiser)
    comment(study, voice, "Try <the> corner", line="Sf6", arrow=("a1", "f6"))
    for move in "Sc3", "Sd4":
        wall = night.page(night.organiser, "/wall")
        assert f"commentary:{table.id}" in panels_of(wall)
        assert "2 turns behind" in wall
        assert not any(sign in wall for sign in ("corner", "shape--", "A variation"))
        table = play(table, move)
    shown = draw(f"commentary:{table.id}")["commentary"]
    assert all(each in shown for each in ("Try &lt;the&gt; corner", "shape--G", "A variation"))
    moderation.hide(study.id, staff("mod"), "Rude", hidden=True)
    assert draw(f"commentary:{table.id}") == {"commentary": ""}
    assert not draw(f"spotlight:{night.id}", night.organiser.pk)["enlarged"]["is_featured"]


def test_a_move_at_another_table_does_not_draw_the_commentary_again():
    night = Night(4).start()
    table, other = night.running
    clubs.set_public(night.club.id, night.organiser, True)
    feature(study_of(table.id, new_guest("Voice")), night.organiser)
    topics = set(PANELS["commentary"].find(table.id, Reader(None)).draw().topics)
    assert f"table:{table.id}" in topics
    assert not any(other.id in topic or night.id in topic for topic in topics)
