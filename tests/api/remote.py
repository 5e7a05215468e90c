"""A table on a real server, played through the API alone."""

import json

from websockets.sync.client import connect

from tests.support.tables import NAMES


class Remote:
    """Ann hosts, from seat 1. Others join until the table is full, or `present` sit."""

    def __init__(self, http, game="ambush", present=4, **fields):
        self.http = http
        answer = http.post("tables", json={"game": game, "name": NAMES[0], "seat": 1, **fields})
        assert answer.status_code == 201, answer.text
        self.opened = answer.json()
        self.id, self.tokens = self.opened["id"], {1: self.opened["token"]}
        while len(self.tokens) < present and self.read()["status"] == "open":
            seated = self.join(invite=self.opened["invite"], name=NAMES[len(self.tokens)]).json()
            self.tokens[seated["seat"]] = seated["token"]

    def headers(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"} if seat else {}

    def ask(self, method, route="", seat=None, **body):
        address = f"tables/{self.id}{route}"
        return self.http.request(method, address, json=body or None, headers=self.headers(seat))

    def join(self, **body):
        return self.ask("POST", "/seats", **body)

    def read(self, seat=None, query=""):
        return self.ask("GET", query, seat).raise_for_status().json()

    def move(self, seat, move, turn=None, **more):
        turn = self.read()["turn"] if turn is None else turn
        return self.ask("POST", "/moves", seat, turn=turn, move=move, **more)

    def play(self, text):
        """Play moves such as "1:Sa1 2:Sb2"."""
        for move in text.split():
            self.move(int(move[0]), move[2:]).raise_for_status()
        return self

    def stream(self, seat=None, query="", **headers):
        address = self.http.base_url.copy_with(scheme="ws")
        return connect(
            f"{address}tables/{self.id}/stream{query}",
            additional_headers=self.headers(seat) | headers,
            max_size=None,
        )


def hear(socket):
    return json.loads(socket.recv(timeout=20))


def refused(answer, status):
    """The words of an answer that must be a refusal with this status."""
    assert answer.status_code == status, answer.content
    assert answer.headers["Content-Type"] == "application/json"
    assert list(answer.json()) == ["error"]
    return answer.json()["error"]
