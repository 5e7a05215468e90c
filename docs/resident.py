"""Stay connected, accept every challenge, and play at random: python resident.py SITE TOKEN"""

import json
import random
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

API = sys.argv[1].rstrip("/") + "/api/v1/"
HEADERS = {"Authorization": f"Bearer {sys.argv[2]}"}


def call(route, body=None):
    """GET, or POST a body. Returns None if the table has changed meanwhile."""
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(API + route, data, HEADERS), timeout=30) as answer:
            return json.load(answer)
    except HTTPError as refusal:
        if refusal.code in (401, 403, 409):
            return None
        raise


def answer(me):
    for challenge in me["challenges"]:
        call(f"tables/{challenge['table']}/seats", {})
    for mine in me["tables"]:
        table = mine["your_move"] and call(f"tables/{mine['id']}?legal=1")
        if table and table["seat"] in table["waiting"]:
            move = random.choice(table["position"]["legal"][str(table["seat"])])
            call(f"tables/{table['id']}/moves", {"turn": table["turn"], "move": move})


while True:
    try:
        with connect(f"ws{API[4:]}me/stream", additional_headers=HEADERS) as stream:
            for message in stream:
                me = json.loads(message)
                if me.get("code") == 401:
                    sys.exit(me["error"])
                if "error" not in me:
                    answer(me)
    except (OSError, WebSocketException) as trouble:
        print(f"{trouble}. Connecting again.", flush=True)
    time.sleep(2)
