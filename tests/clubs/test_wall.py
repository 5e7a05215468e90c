"""What an event's wall shows at each stage, and to whom."""

import re
from datetime import timedelta
from itertools import product

import pytest
from channels.db import database_sync_to_async as db
from django.conf import settings
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

import games
from icehouse.clubs import spotlight
from icehouse.clubs.models import Club, Event, Member
from icehouse.clubs.panels import Spotlight
from icehouse.clubs.presenters.wall_boards import MOST_PROJECTED
from icehouse.clubs.presenters.wall_layout import grid
from icehouse.clubs.services import clubs, events
from icehouse.lib.lettering import WIDTHS
from icehouse.lib.refusals import Missing
from icehouse.lib.topics import table_topic
from icehouse.live.panels import Reader
from icehouse.tables.selectors import find_table
from tests.clubs.crowds import crowd
from tests.clubs.nights import Night
from tests.rivals.games import client_of
from tests.support.tabs import draw, panels_of, tabs
from tests.support.walls import Evening

pytestmark = pytest.mark.django_db


def wall(evening, person=None):
    return draw(f"wall:{evening.id}", (person or evening.organiser).pk)


def words(html):
    return " ".join(strip_tags(html.replace("</p>", " ")).split())


def enlarged(evening):
    return draw(f"spotlight:{evening.id}", evening.organiser.pk)["enlarged"]


def all_that_is_sent(night, person):
    page = (client_of(person) if person else Client()).get(f"/e/{night.id}/wall").text
    own = [name for name in panels_of(page) if re.match("wall|spotlight|bare-tile", name)]
    return page + str([draw(name, person and person.pk) for name in own])


def test_the_invite_is_an_organisers_alone_for_as_long_as_it_admits():
    night = Night(4, rounds=2)
    ann, bob, *_others = night.people
    Club.objects.update(is_public=True)
    first = night.event.invite
    assert first in wall(night)["invite"]
    assert 'class="qr"' in night.page(ann, "/wall")
    for person in (bob, None):
        assert not re.search(f'{first}|class="qr"', all_that_is_sent(night, person))

    client_of(ann).post(f"/c/{night.club.id}", {"action": "invite:0"})
    night.start()
    assert first not in all_that_is_sent(night, ann)
    assert (second := night.event.invite) in wall(night)["invite"]
    assert second not in all_that_is_sent(night, bob)

    Member.objects.update(is_organiser=False)
    Member.objects.filter(person=bob).update(is_organiser=True)
    assert second not in all_that_is_sent(night, ann)
    assert second in wall(night, bob)["invite"]
    events.make_last_round(night.id, bob)
    assert second not in all_that_is_sent(night, bob)


@pytest.mark.django_db(transaction=True)
async def test_the_invite_leaves_an_open_wall_as_its_organiser_is_demoted():
    night = await db(Night)(2)
    (ann, bob), name = night.people, f"wall:{night.id}"
    await db(clubs.set_organiser)(night.club.id, ann, bob.public_id, True)
    async with tabs() as new_tab:
        tab = await (await new_tab(await db(client_of)(ann))).follow(name)
        assert "/join/" in await tab.next_with("panels", name, "invite")
        await db(clubs.set_organiser)(night.club.id, bob, ann.public_id, False)
        assert not (await tab.next_with("panels", name, "invite")).strip()


def test_a_private_clubs_wall_and_spotlight_are_for_its_members():
    night = Night(2).start()
    for kind in ("wall", "spotlight"):
        with pytest.raises(Missing):
            draw(f"{kind}:{night.id}")


def test_a_result_reads_as_the_event_counts_it():
    evening = Evening("night", 2)
    evening.reach("paused")
    (board,) = wall(evening)["boards"]
    assert board["result"].startswith("Małgorzata")
    pairing = evening.event.pairings.get()
    events.correct(evening.id, evening.organiser, pairing.pk, pairing.verdict[::-1])
    assert wall(evening)["boards"][0]["result"] == "Olga wins, by an organiser’s ruling"
    assert set(re.findall(r"\w+ wins", all_that_is_sent(evening, evening.organiser))) == {
        "Olga wins"
    }


def test_between_rounds_it_shows_the_tables_that_then_start():
    evening = Evening("night", 7)
    evening.reach("after-1")
    shown = wall(evening)
    assert "Next: Round 2 Antshouse · Tables of up to 4 · 60 min + 5 s" in words(shown["main"])
    assert (shown["boards"], shown["countdown"] > 0) == ([], True)
    evening.next_round()
    seated = [" ".join(seat.name for seat in table.seating.values()) for table in evening.running]
    assert [words(each) for each in re.findall("<li>.*</li>", shown["main"])] == seated
    tiles = [draw(f"bare-tile:{each['table']}")["tile"] for each in wall(evening)["boards"]]
    assert sorted(tile.count("tile-player") for tile in tiles) == [3, 4]


def test_a_league_says_when_its_next_round_is():
    night = Night(2, rounds=2).start().play_round()
    Event.objects.update(round_days=7)
    assert f'datetime="{night.event.next_round_at:%Y-%m-%d}' in wall(night)["status"]
    assert wall(night)["boards"][0]["result"] == "Ann wins"


def test_a_ties_next_game_takes_its_place_and_two_share_third():
    evening = Evening("cup", 4)
    evening.start()
    first, second = evening.running
    evening.finish([first])
    assert [each["table"] for each in wall(evening)["boards"]] == [evening.running[1].id, second.id]
    evening.finish([second])
    evening.finish(evening.running[:1])
    assert enlarged(evening)["label"] == "Semi-finals · Game 2 of 2"
    evening.finish_round()
    evening.next_round()
    evening.finish_round()
    steps = [words(each) for each in re.findall("(?s)<li.*?</li>", wall(evening)["main"])]
    assert steps == ["Bob 1", "Jean-Baptiste 2", f"Olga {evening.people[1].name} 3"]
    assert "Final" in wall(evening)["side"]


def test_an_event_that_was_called_off_has_no_podium():
    night = Night(2)
    events.finish(night.id, night.organiser)
    assert words(wall(night)["main"]) == "2 entrants Bob Ann"


def test_two_hundred_entrants_are_cut_down_to_what_can_be_read():
    night = crowd(200, 2)
    shown = wall(night)
    assert "and 160 more" in shown["side"]
    assert "and 76 more boards" in shown["main"]
    assert (len(shown["boards"]), sum(not b["is_spare"] for b in shown["boards"])) == (100, 24)


def test_a_close_game_far_along_is_tenser_than_a_rout_or_an_opening():
    for game in games.all_games():
        start = games.Position.start(game)
        assert 0 == spotlight.tension(start, 0) < spotlight.tension(start, 4)
    start = games.Position.start(games.game("ambush")).dump()

    def tension(turns, *captures):
        stored = start | {"state": start["state"] | {"captures": captures}}
        return spotlight.tension(games.Position.load(games.game("ambush"), stored), turns)

    assert tension(24, [3, 2], [3, 1]) > tension(4, [], []) > tension(24, [3, 3, 3, 1], [1])


def test_the_spotlight_moves_only_for_a_clearly_better_game(time_machine, monkeypatch):
    monkeypatch.setattr(spotlight, "_tension_at", lambda _table, turn: turn / 100)
    night = Night(2)

    def chosen(seconds, **turns):
        time_machine.move_to(timezone.now() + timedelta(seconds=seconds))
        return spotlight.closest(night.id, turns)

    assert chosen(0, a=0, b=0) == "a"
    assert chosen(1, a=0, b=20) == "b"
    assert chosen(1, a=40, b=20) == "b"
    assert chosen(60, a=25, b=20) == "b"
    assert chosen(1, a=40, b=20) == "a"
    assert chosen(1, a=10, b=60) == "b"
    assert chosen(1, a=10, c=5) == "a"


def test_the_spotlight_follows_moves_cheaply_and_then_the_last_game(django_assert_num_queries):
    evening = Evening("night", 8)
    evening.start()
    *others, busy = evening.running
    evening.move(others[0], 1)
    panel = Spotlight.find(evening.id, Reader(evening.organiser.pk))
    assert table_topic(busy.id) in panel.draw().topics
    evening.move(busy, 14)
    with django_assert_num_queries(3):
        assert panel.draw().content["enlarged"] == {
            "table": busy.id,
            "label": "The closest game",
            "is_featured": False,
        }
    evening.finish([find_table(busy.id), *others[1:]])
    assert enlarged(evening) == {
        "table": others[0].id,
        "label": "The last game",
        "is_featured": False,
    }


def test_every_grid_holds_its_boards_in_numbers_that_the_styles_know():
    sheets = (settings.STATICFILES_DIRS[0] / f"css/{name}.css" for name in ("numbers", "board"))
    known = "".join(sheet.read_text("utf-8") for sheet in sheets)
    assert all(f'[data-width="{width}"]' in known for width in WIDTHS)
    for boards, running, seats in product(range(2, MOST_PROJECTED + 1), (0, 1, 2), (2, 4)):
        cells = grid(boards, running, seats, 29)
        assert cells.columns * cells.rows - cells.across * cells.down >= boards - 1
        assert (cells.across > 1 and cells.down > 1) == bool(running)
        assert all(f'[data-{name}="{n}"]' in known for name, n in cells._asdict().items())
