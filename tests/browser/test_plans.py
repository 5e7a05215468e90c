"""Planning by keyboard on a phone, and what both players' open pages then show."""

from playwright.sync_api import expect

from tests.api.remote import Remote
from tests.secrecy.test_fixed_api import api_of
from tests.support.audits import audit, illegible
from tests.support.pages import join, move_list, reopen, type_move


def test_a_line_is_planned_on_the_board_and_played_at_the_open_table(server, new_page):
    with api_of(server) as http:
        remote, page = Remote(http, present=1, clock={"days": 3}), new_page(phone=True)
        join(page, remote.opened["invite_url"], "Bob")
        page.get_by_role("link", name="Plan moves").click()
        page.get_by_text("Type a move").click()
        for move, cue in ("Sa1", "Play your answer"), ("Sf6", "Plan this line"):
            type_move(page, move)
            expect(page.locator("#plans-cue")).to_contain_text(cue)
        page.locator("#plans-cue").get_by_role("button", name="Plan this line").press("Enter")
        expect(page.get_by_text("Planned.")).to_be_focused()
        assert illegible(page) == []
        audit(page)

        reopen(page, remote.opened["url"])
        expect(page.get_by_text("1 line planned")).to_be_attached()
        remote.play("1:Sa1")
        expect(page.get_by_text("1 planned move played")).to_be_attached()
        expect(move_list(page)).to_have_count(2)
