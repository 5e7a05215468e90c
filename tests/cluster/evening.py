"""A site on a busy evening, and all that must still be true of it after a fault."""

from contextlib import ExitStack, suppress

from playwright.sync_api import expect

from tests.api.remote import Remote, hear
from tests.cluster.players import BotGame, Game, Regular, SocketGame, hear_until, insist, through
from tests.support.pages import Company, move_list, type_move
from tests.support.programs import wait_until

_PATIENCE = 90


class Evening(ExitStack):
    """Moves stream, a bot thinks, an order lies sealed, and two browsers watch a clock run."""

    def begin(self, cluster, pages):
        self._cluster = cluster
        self._company = Company(cluster.proxy.url, pages, clock="5+3").play("Sa1 Sb2")
        self.ann, self.bob = pages
        cluster.secrets.add(self._company.invite.rpartition("/")[2])
        for page in pages:
            page.evaluate("window.neverReloaded = true")

        self._ants = Remote(cluster.api(), "antshouse").play("1:Ad1 2:Ad8 1:d2,Cc5")
        self._ant_tabs = [
            self.enter_context(through(cluster.api(web), self._ants).stream(seat))
            for seat, web in enumerate(cluster.webs, 1)
        ]
        wait_until(lambda: cluster.present(self._ants.id) == [1, 2], "the ants' players")

        self._regulars = [Regular(cluster, kind) for kind in (Game, SocketGame, BotGame)]
        for regular in self._regulars:
            regular.start()
            self.callback(regular.leave)
        self.play_goes_on()

    def play_goes_on(self):
        """Wait until both sides have moved again in every streaming game."""
        goals = {regular: regular.moves + 2 for regular in self._regulars}
        wait_until(lambda: all(r.moves >= goal for r, goal in goals.items()), "moves", _PATIENCE)

    def ann_moves(self):
        """Whatever state the site is in. Her browser must see the move through."""
        type_move(self.ann, "Sc4")

    def check(self):
        for tab in self._ant_tabs:
            tab.close()
        self.play_goes_on()
        for regular in self._regulars:
            regular.leave()
        self._check_browsers()
        self._check_sealed_order()
        for regular in self._regulars:
            regular.check()
        self._check_pushes()
        self._cluster.verify()
        self._check_presence()

    def _check_browsers(self):
        for page in (self.ann, self.bob):
            expect(move_list(page)).to_have_text(["Sa1", "Sb2", "Sc4"])
            expect(page.get_by_text("Reconnecting…")).to_be_hidden()
        type_move(self.bob, "Sd5")
        for page in (self.ann, self.bob):
            expect(move_list(page)).to_have_text(["Sa1", "Sb2", "Sc4", "Sd5"])
            expect(page.locator('[data-clock="1"]')).to_contain_class("is-running")
            assert page.evaluate("window.neverReloaded")

    def _check_sealed_order(self):
        assert insist(lambda: self._ants.read(1))["sealed"] == "d2,Cc5"
        assert self._ants.move(2, "d7").json()["last_moves"] == ["1:d2,Cc5", "2:d7"]

    def _check_presence(self):
        def is_true():
            present = self._cluster.present
            return (present(self._company.id), present(self._ants.id)) == ([1, 2], [])

        wait_until(is_true, "presence to resync", _PATIENCE)
        expect(self.ann.get_by_role("img", name="Away")).to_have_count(0)

    def _check_pushes(self):
        """Each web process hears of the other's changes by Redis."""
        cluster = self._cluster
        table = Remote(cluster.api(), "antshouse").play("1:Ad1 2:Ad8")
        ends = [through(cluster.api(web), table) for web in cluster.webs]
        with cluster.redis_alone():
            for speaker, listener in (ends, reversed(ends)):
                with listener.stream() as stream:
                    hear(stream)
                    wait_until(lambda s=speaker: _is_heard(s, stream), "pushes", _PATIENCE)


def _is_heard(table, stream):
    """Several times running, since a process also catches up when it reports who is there."""
    turn = table.read()["turn"]
    with suppress(TimeoutError):
        for _ in range(3):
            table.move(1, "d2", turn).raise_for_status()
            version = table.ask("DELETE", f"/moves/{turn}", 1).json()["version"]
            hear_until(stream, lambda heard, sent=version: heard["version"] == sent, seconds=2)
        return True
    return False
