"""Programs that play as a careful client does: they send each move until it is acknowledged."""

import copy
import json
import threading
import time
from contextlib import ExitStack, suppress
from random import Random

import httpx
from websockets.exceptions import WebSocketException

import games
from games import Position
from games.records import read_one
from tests.api.remote import Remote
from tests.cluster.cluster import Unanswered
from tests.support.programs import wait_until

_BREAKS = (Unanswered, httpx.TransportError, WebSocketException, ConnectionError, EOFError)


def insist(step):
    """Take a step again and again until the site answers, and return its result."""

    def attempt():
        with suppress(*_BREAKS):
            return [step()]

    return wait_until(attempt, "the site to answer", seconds=180)[0]


def through(http, table):
    """The same table, reached by another client."""
    twin = copy.copy(table)
    twin.http = http
    return twin


def hear_until(socket, condition, seconds=30):
    """The first table on a stream that meets a condition."""
    while True:
        message = json.loads(socket.recv(timeout=seconds))
        if message.get("code") == 503:
            raise Unanswered(message["error"])
        assert "error" not in message
        if condition(message):
            return message


def recorded(table):
    """The moves that the site has stored."""
    record = read_one(table.ask("GET", "/record").content)
    return [move for turn in record.turns for move in turn.moves]


class Game(ExitStack):
    """Random Ambush through the proxy, with a referee of its own."""

    def __init__(self, cluster, seed=0, **fields):
        super().__init__()
        self.table = insist(lambda: Remote(cluster.api(), **fields))
        self.position = Position.start(games.game("ambush"))
        self.acknowledged = []
        self._rng = Random(seed)

    def step(self):
        (seat,) = self.position.awaited
        chosen = self._rng.choice(list(self.position.menu(seat).moves()))
        move = insist(lambda: self.play(seat, len(self.acknowledged), chosen))
        turn = self.position.play({seat: move})
        self.position = turn.position
        self.acknowledged += turn.moves

    def play(self, seat, turn, move):
        """Returns the move once it is known to be stored."""
        self.table.move(seat, move, turn).raise_for_status()
        return move

    def finish(self):
        while not self.position.outcome:
            self.step()

    def check(self):
        assert recorded(self.table) == self.acknowledged


class SocketGame(Game):
    """Each seat has a socket on its own web process. A move counts once both have heard of it."""

    def __init__(self, cluster, seed=0):
        super().__init__(cluster, seed)
        self._fronts = [through(cluster.api(web), self.table) for web in cluster.webs]
        self._sockets = []

    def play(self, seat, turn, move):
        sockets, self._sockets = self._sockets or self._connect(), []
        own, other = sockets[seat - 1], sockets[2 - seat]
        own.send(json.dumps({"turn": turn, "move": move}))
        for socket in (own, other):  # Only its own can tell that the move went nowhere.
            assert hear_until(socket, lambda table: table["turn"] > turn)["turn"] == turn + 1
        self._sockets = sockets
        return move

    def _connect(self):
        self.close()
        return [self.enter_context(at.stream(seat)) for seat, at in enumerate(self._fronts, 1)]


class BotGame(Game):
    """Seat 2 is the site's own bot, whose moves are heard on a socket through the proxy."""

    def __init__(self, cluster, seed=0):
        super().__init__(cluster, seed, bots={"2": "easy"})
        self._socket = None

    def play(self, seat, turn, move):
        socket, self._socket = self._socket or self._connect(), None
        if seat == 1:
            super().play(seat, turn, move)
        else:
            with suppress(TimeoutError):  # A bot whose worker died takes its time.
                (written,) = hear_until(socket, lambda table: table["turn"] > turn)["last_moves"]
                self._socket = socket
                return written.removeprefix("2:")
            raise Unanswered("The bot has not moved.")
        self._socket = socket
        return move

    def _connect(self):
        try:
            return self.enter_context(self.table.stream())
        except TimeoutError:  # The proxy holds a handshake while it looks for a web process.
            raise Unanswered("No socket opened.") from None


class Regular(threading.Thread):
    """Plays one game after another in the background."""

    def __init__(self, cluster, kind):
        super().__init__(daemon=True)
        self._cluster, self._kind = cluster, kind
        self._games, self._failure, self._is_leaving = [], None, False

    @property
    def moves(self):
        if self._failure:
            raise self._failure
        return sum(len(game.acknowledged) for game in self._games)

    def run(self):
        try:
            while not self._is_leaving:
                with self._kind(self._cluster, seed=len(self._games)) as game:
                    self._games.append(game)
                    self._play(game)
        except BaseException as failure:
            self._failure = failure

    def leave(self):
        """Stop after the move in hand."""
        self._is_leaving = True

    def check(self):
        """What the site has stored is exactly what it acknowledged."""
        self.leave()
        self.join()
        assert self.moves
        for game in self._games:
            game.check()

    def _play(self, game):
        # It leaves only at its own turn, when no bot will add to the game.
        while not (game.position.outcome or (self._is_leaving and game.position.awaited == (1,))):
            game.step()
            time.sleep(0.4)
