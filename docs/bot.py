"""Join a table and play it to the end, at random: python bot.py INVITE_URL"""

import json
import random
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def call(url, body=None, token=None):
    """GET, or POST a body. Returns the answer's JSON."""
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(url, data, headers), timeout=30) as answer:
            return json.load(answer)
    except HTTPError as refusal:
        if refusal.code == 409 and token:
            return None  # The game moved on while we thought: look again.
        sys.exit(json.load(refusal)["error"])


def choose(position, seat):
    """Put your own ideas here."""
    return random.choice(position["legal"][str(seat)])


def play(invite_url):
    site, _, table_id, invite = invite_url.rstrip("/").rsplit("/", 3)
    url = f"{site}/api/v1/tables/{table_id}"
    token = call(f"{url}/seats", {"invite": invite, "name": "Random Robot"})["token"]
    while (table := call(f"{url}?legal=1", token=token))["status"] in ("open", "playing"):
        if table["seat"] in table["waiting"]:
            move = choose(table["position"], table["seat"])
            call(f"{url}/moves", {"turn": table["turn"], "move": move}, token)
        else:
            time.sleep(0.2)
    print(f"I had seat {table['seat']}. The winners: {table['winners']}")


if __name__ == "__main__":
    play(sys.argv[1])
