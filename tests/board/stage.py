"""A page with nothing but the board on it, answered from the test's own process."""

from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from django.template import engines

from games import Match, Position, game
from icehouse.board import BoardView, Draft, encode_events, encode_menu, fragments, read_draft
from tests.support.programs import ROOT

_TEMPLATE = Path(__file__).with_name("stage.html")
_HEADERS = {"Content-Security-Policy": "default-src 'self'"}
_START = """async () => {
    const { Board } = await import("/static/stage/js/board/board.js");
    const root = document.querySelector(".play");
    window.moves = [];
    window.board = new Board(root);
    root.addEventListener("board:move", (event) => {
        event.preventDefault();
        moves.push(event.detail.move);
    });
    window.sounds = [];
    root.addEventListener("board:sound", ({ detail }) => sounds.push(detail.sound));
}"""


def after(key, moves="", seats=None, **options):
    """The position after some moves, and the last turn's events. `1:d2` names a seat."""
    match, events = Match(Position.start(game(key), seats, **options)), ()
    for written in moves.split():
        seat, _, move = written.rpartition(":")
        match, turns = match.submit(int(seat or match.waiting[0]), move)
        events = turns[-1].events if turns else events
    return match.position, events


class Stage:
    """Shows a position to the first seat that owes a move, and collects what it sends."""

    def __init__(self, page, position, events=(), *, scripts=True, facing=None):
        self.page = page
        self.position = position
        self.events = events
        self.facing = position.facing(self.seat) if facing is None else facing
        self.posted = []
        self._scripts = scripts
        self._turn = 0
        page.route("**/*", self._answer)
        page.goto("http://localhost/")
        if scripts:
            page.evaluate(_START)

    @property
    def seat(self):
        return (self.position.awaited or (1,))[0]

    @property
    def menu(self):
        return self.position.menu(self.seat) if self.position.awaited else None

    @property
    def sealing(self):
        return self.position.is_simultaneous

    @property
    def sent(self):
        """The moves that the board has sent."""
        return self.page.evaluate("moves") if self._scripts else self.posted

    def square(self, name):
        return self.page.locator(f'[data-square="{name}"]')

    def advance(self, moves, *, narrated=False):
        """Play a turn, and bring the board up to date as a live page would."""
        _, self.events, self.position, _ = self.position.play(moves)
        self._turn += 1
        self.page.evaluate(
            """([fragments, menu, terms, events, narrated]) => {
                board.tell(fragments, events, { narrated });
                board.offer(menu, terms);
            }""",
            [
                fragments(self.position.scene(), self.events),
                self.menu and encode_menu(self.menu),
                {"seat": self.seat, "sealing": self.sealing, "turn": self._turn},
                encode_events(self.events),
                narrated,
            ],
        )

    def wait_as(self, seat):
        """Offer a seat that is not awaited its provisional menu."""
        self.page.evaluate(
            """([menu, seat]) => {
                board.status("Waiting");
                board.offer(menu, { seat, provisional: true, turn: 0 });
            }""",
            [encode_menu(self.position.provisional_menu(seat)), seat],
        )

    def _answer(self, route):
        path = urlsplit(route.request.url).path
        if path.startswith("/static/"):
            route.fulfill(path=ROOT / "static" / path.split("/", 3)[3])
        elif path == "/":
            body = self._render(dict(parse_qsl(route.request.post_data or "")))
            route.fulfill(body=body, content_type="text/html", headers=_HEADERS)
        else:
            route.fulfill(json={})

    def _render(self, data):
        draft = read_draft(self.menu, data, sealing=self.sealing) if data else Draft()
        if draft.move is not None:
            self.posted.append(draft.move)
            draft = Draft()
        scene = self.position.scene()
        view = BoardView(scene, self.facing, self.events, self.seat, self.menu, self.sealing, draft)
        others = [seat for seat in range(1, self.position.seats + 1) if seat != self.seat]
        template = engines["django"].from_string(_TEMPLATE.read_text())
        return template.render({"view": view, "others": others, "site_name": "Icehouse"})
