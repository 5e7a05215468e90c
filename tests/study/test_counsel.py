"""What the computer says of a position, held against the rules."""

import re
from itertools import count, pairwise

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

import games
from games import Position, records
from games.bots import Limit, after_pass, analyse, best_capture, best_moves, rank_moves
from icehouse.lib.bot_pool import bot_pool
from icehouse.puzzles.puzzle import lead, play
from icehouse.study.judging import Counsel, Outlook, consult
from icehouse.study.presenters.counsel import advice
from tests.fourth_game.three_in_a_row import ThreeInARow
from tests.support.self_play import self_play
from tests.support.tables import Party

NAMES = {1: "Ann", 2: "<b>Bob</b>"}.get


def after(key, moves):
    return records.follow(Position.start(games.game(key)), moves).position


def briefly():
    """A `time_up` that counts its calls, so that a thought repeats."""
    calls = count()
    return lambda: next(calls) > 60


def positions(key, step):
    return [turn.position for turn in self_play(key, 2).turns[:-1:step]]


def said(position, counsel=None):
    found = advice(position, counsel or consult(position, briefly()), NAMES)
    upshots = [strip_tags(" ".join(each.upshot)) for each in found.suggestions]
    return found, upshots, strip_tags(found.threat)


@pytest.mark.parametrize(("key", "step"), [("ambush", 2), ("quicksand", 7)])
def test_three_different_legal_lines_come_best_first(key, step):
    for position in positions(key, step):
        counsel, sign = consult(position, briefly()), 1 if position.awaited == (1,) else -1
        leads = [sign * each.lead for each in counsel.outlooks]
        assert leads == sorted(leads, reverse=True)
        assert counsel.best == counsel.outlooks[0].best
        boards = {str(play(position, e.best).position.as_json()["board"]) for e in counsel.outlooks}
        assert len(boards) == 3
        for each in counsel.outlooks:
            end = position
            for move in each.line:
                before, end = end, play(end, move).position
            if end.scores != before.scores and not end.outcome and len(each.line) < 12:
                answer = analyse(end, Limit(depth=1, nodes=5000)).best
                assert play(end, answer).position.scores == end.scores, "It stops mid-exchange"


def test_their_scores_are_those_of_a_search_of_every_move():
    for position in positions("ambush", 1)[-4:]:
        scores = {each.best: each.score for each in rank_moves(position, Limit(depth=9), 99)}
        found = best_moves(position, Limit(depth=9))
        assert [each.score for each in found] == [scores[each.best] for each in found]
        assert found[0].score == max(scores.values())


def test_one_capture_with_its_twelve_turns_of_a_coaster_is_one_move():
    found = best_moves(after("quicksand", "Sb2/NW90 Lc3/NW90"), Limit(depth=1))
    assert [each.best.startswith("b2-d4") for each in found] == [True, False, False]


def test_turning_any_empty_coaster_is_one_move():
    found = best_moves(after("ambush", "Sa1"), Limit(depth=1), count=99)
    turned = sorted(each.best[2:4] for each in found if "/" in each.best)
    assert (turned.count("SW"), len(turned)) == (3, 4)


@pytest.mark.parametrize(("key", "step"), [("ambush", 1), ("quicksand", 9)])
def test_the_threat_is_the_most_that_the_rules_would_let_the_opponent_take(key, step):
    threats = 0
    for position in positions(key, step):
        if not (passed := after_pass(position)):
            continue
        (mover,), (seat,) = position.awaited, passed.awaited
        assert (seat, passed.scores) == (3 - mover, position.scores)
        assert passed.as_json()["board"] == position.as_json()["board"]
        before = lead(passed, seat)
        gains = {
            m: lead(play(passed, m).position, seat) - before for m in passed.menu(seat).moves()
        }
        threat = best_capture(passed, Limit(depth=1))
        assert gains.get(threat, 0) == max(0, *gains.values())
        if threat:
            threats += 1
            assert position.game.threats(position.state, mover)
    assert threats


def test_a_threat_and_a_capture_are_told_with_names_and_without_notation():
    position = after("ambush", "Sb3 Sc3 Sf6")
    found, _upshots, threat = said(position)
    assert re.fullmatch(r"Ann threatens to gain 1 pip: Place a \w+ on d3\.", threat)
    html = render_to_string("study/parts/counsel.html", {"advice": found})
    assert html.count('form="edit" name="line"') == 3
    assert "<b>Bob" not in html
    assert not re.search(r"[SML][a-f][1-6]", strip_tags(html))

    found, upshots, _threat = said(play(position, "Sa6").position)
    assert any(each.startswith("Ann captures 1 pip at once.") for each in upshots)
    assert said(after("ambush", "Sa1"))[2] == "Ann threatens no capture."


def test_a_line_tells_each_capture_and_who_gains():
    record = self_play("ambush", 2)
    start, turns = record.turns[11].position, record.turns[12:24]
    line = tuple(turn.moves[0][2:] for turn in turns)
    _found, (upshot,), threat = said(start, Counsel((Outlook(0, line),), None, None))
    scores = [start.scores, *(turn.position.scores for turn in turns)]
    taken = [b - a for pair in pairwise(scores) for a, b in zip(*pair, strict=True) if b > a]
    assert [int(part.split()[0]) for part in upshot.split("captures ")[1:]] == taken
    gain = lead(turns[-1].position, 1) - lead(start, 1)
    assert f"gains {abs(gain)} pip" in upshot
    assert ("In all, Ann" in upshot, threat) == (gain > 0, "")


def test_a_win_is_called_one():
    record = self_play("quicksand", 2)
    found, upshots, _threat = said(record.turns[-2].position)
    assert (found.suggestions[0].score, upshots[0][-14:]) == ("Wins", "wins the game.")


def test_the_last_turn_and_a_fourth_game_have_advice_and_no_threat():
    for position in (self_play("ambush", 2).turns[-2].position, Position.start(ThreeInARow())):
        found, _upshots, threat = said(position)
        assert (len(found.suggestions), threat) == (3, "")


def test_no_time_at_all_still_gives_an_answer():
    assert len(consult(after("quicksand", "Sb2/NW90"), lambda: True).outlooks) == 3


@pytest.mark.django_db(transaction=True)
def test_the_board_shows_it_and_a_line_becomes_a_variation(client, monkeypatch):
    async def think(question, seconds):
        return question(briefly())

    monkeypatch.setattr(bot_pool, "think", think)
    url = f"/replay/{Party().play('Sb3 Sc3 Sf6 2:leave').id}/3"
    page = client.post(url, {"action": "ask"})
    assert "Ann threatens to gain 1 pip" in strip_tags(page.text)
    assert "Best moves for Bob" in page.text
    line = re.findall(r'name="line" value="([^"]+)"', page.text)[1]
    analysis = client.post(url, {"line": line}, follow=True).context["analysis"]
    nodes = analysis.tree.line(analysis.node)[4:]
    assert [analysis.tree.nodes[key].moves[0][2:] for key in nodes] == line.split()
