"""Fills a release's site with events, matches, challenges and mail, by its pages and API."""

import re
from urllib.parse import urlsplit

import httpx

from tests.releases.visitor import Visitor
from tests.support.programs import wait_until

NAMES = ("Ann", "Bob", "Cleo", "Dan", "Eve")
ROUNDS = 3
_SLOW = {"game": "ambush", "clock": {"days": 7}}


def ask(url, token, route, body=None):
    """A POST if it has a body."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    method = "GET" if body is None else "POST"
    answer = httpx.request(method, f"{url}/api/v1/{route}", json=body, headers=headers, timeout=60)
    return answer.raise_for_status().json()


def play_round(url, people, event_id, number):
    """The earlier entrant wins each game, after a move each. `people` are tokens by id."""

    def paired():
        event = ask(url, next(iter(people.values())), f"events/{event_id}")
        return [table["id"] for table in event["tables"] if table["round"] == number]

    for table_id in wait_until(paired, f"round {number}"):
        seated = [each["person"] for each in ask(url, None, f"tables/{table_id}")["players"]]
        loser = max(seated, key=list(people).index)
        for turn, (who, move) in enumerate(
            zip([*seated, loser], ("Sa1", "Sf6", "leave"), strict=True)
        ):
            ask(url, people[who], f"tables/{table_id}/moves", {"turn": turn, "move": move})


def fill_community(url, mail):
    made = [ask(url, None, "people", {"name": name}) for name in NAMES]
    people = {each["id"]: each["token"] for each in made}
    ann, bob, *_others = people.values()
    club = ask(url, ann, "clubs", {"name": "Pyramids"})
    for token in people.values():
        ask(url, token, f"clubs/{club['id']}/members", {"invite": club["invite"]})
    events = _events(url, people, club["id"])
    reader = Visitor(url)
    reader.post(urlsplit(club["invite_url"]).path, name="Reader")
    claimable = ask(url, ann, "tables", {"game": "ambush", "seat": 1, "open_to_anyone": True})
    (waiter := Visitor(url)).post(f"/t/{claimable['id']}/join", name="Waiter")
    ask(url, ann, f"tables/{claimable['id']}/moves", {"turn": 0, "move": "Sa1"})
    waiter.post(f"/t/{claimable['id']}", turn=1, move="Sf6")
    return {
        "people": people,
        "club_invite": urlsplit(club["invite_url"]).path,
        "events": events,
        "standings": {
            name: reader.get(f"/e/{event['id']}/standings.csv").text
            for name, event in events.items()
        },
        "ratings": {each: ask(url, None, f"people/{each}")["ratings"] for each in people},
        "challenge": ask(url, bob, "tables", {"game": "quicksand", "challenge": [made[0]["id"]]}),
        "waiting_to_claim": {"table": f"/t/{claimable['id']}", "cookies": waiter.cookies},
        "forfeit": _forfeit(url, ann, club),
        "matches": {"finished": _match(url, resigned=True), "running": _match(url)},
        "unsubscribe": _unsubscribe_link(url, mail),
    }


def _events(url, people, club_id):
    organiser, events = next(iter(people.values())), {}
    for name, rounds_played in (("finished", ROUNDS), ("running", ROUNDS - 1), ("open", None)):
        terms = _SLOW | {"name": name, "format": "swiss", "rounds": ROUNDS, "rated": True}
        event = events[name] = ask(url, organiser, f"clubs/{club_id}/events", terms)
        for token in people.values():
            ask(url, token, f"events/{event['id']}/entrants", {})
        if rounds_played:
            ask(url, organiser, f"events/{event['id']}/start", {})
            for number in range(1, rounds_played + 1):
                play_round(url, people, event["id"], number)
    wait_until(lambda: ask(url, organiser, f"events/{events['running']['id']}")["round"] == ROUNDS)
    return events


def _forfeit(url, organiser, club):
    """Two people who have met only in a game that one of them missed."""
    terms = {"game": "ambush", "name": "missed", "format": "round-robin", "first_move": 1}
    event = ask(url, organiser, f"clubs/{club['id']}/events", terms)["id"]
    pair = [ask(url, None, "people", {"name": name}) for name in ("Fay", "Gus")]
    for each in pair:
        ask(url, each["token"], f"clubs/{club['id']}/members", {"invite": club["invite"]})
        ask(url, each["token"], f"events/{event}/entrants", {})
    ask(url, organiser, f"events/{event}/start", {})
    wait_until(lambda: ask(url, organiser, f"events/{event}")["status"] == "over")
    return {"people": pair, "event": ask(url, organiser, f"events/{event}")}


def _pair(url, **terms):
    host, friend = Visitor(url), Visitor(url)
    table = host.post("/new/ambush", name="Hana", seat=1, **terms).headers["Location"]
    friend.post(re.search(r"/join/[\w/-]+", host.get(table).text)[0], name="Ivo")
    return table, host, friend


def _match(url, *, resigned=False):
    """By pips, in its second and last game. Hana leads by a pip."""
    table, hana, ivo = _pair(url, match_games=2, match_by="pips")
    for turn, (who, move) in enumerate([(hana, "Sb2"), (ivo, "Sc2"), (hana, "Sd2")]):
        who.post(table, turn=turn, move=move)
    ivo.post(table, action="resign")
    hana.post(table, action="offer:rematch")
    table = ivo.post(table, action="offer:rematch").headers["Location"]
    ivo.post(table, turn=0, move="Sa1")
    hana.post(table, turn=1, move="Sf6")
    if resigned:
        hana.post(table, action="resign")
        assert "Hana wins the match" in hana.get(table).text
    return {"table": table, "cookies": hana.cookies}


def _unsubscribe_link(url, mail):
    table, hana, ivo = _pair(url, pace="days", days=7)
    ivo.post("/account/notices", email="ivo@example.org")
    wait_until(lambda: mail.received, "the mail that confirms")
    ivo.post(urlsplit(mail.last_link()).path)
    hana.post(table, turn=0, move="Sa1")
    wait_until(lambda: mail.received[1:], "the mail of a move", seconds=180)
    return {"path": urlsplit(mail.last_link()).path, "cookies": ivo.cookies}
