"""Ways to use a site that hold for every release: its forms, and its API."""

import secrets

import httpx


class Visitor:
    """A browser with scripts off."""

    def __init__(self, url, cookies=None):
        self._url = url
        self.cookies = {"csrftoken": secrets.token_hex(16)} | (cookies or {})

    def get(self, path):
        return self._ask("GET", path)

    def post(self, path, **fields):
        return self._ask("POST", path, data=fields)

    def _ask(self, method, path, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Cookie": cookies, "X-CSRFToken": self.cookies["csrftoken"]}
        answer = httpx.request(method, self._url + path, headers=headers, timeout=60, **options)
        assert not answer.is_error, f"{method} {path}: {answer.status_code}"
        self.cookies |= answer.cookies
        return answer


def play_out(table, rng, moves=2000):
    """Play a `Remote` at random, to its end or for so many moves."""
    seen = table.read(query="?legal=1")
    while moves and seen["waiting"]:
        seat, moves = seen["waiting"][0], moves - 1
        move = rng.choice(seen["position"]["legal"][str(seat)])
        answer = table.ask("POST", "/moves?legal=1", seat, turn=seen["turn"], move=move)
        seen = answer.raise_for_status().json()
    return seen
