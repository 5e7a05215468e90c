"""The behaviours that any page can ask for with a data attribute."""

import pytest
from playwright.sync_api import expect

from tests.board.stage import Stage, after

ADD = "(html) => document.querySelector('.play__panel').insertAdjacentHTML('afterbegin', html)"


@pytest.mark.parametrize("clipboard_api", [True, False])
def test_a_copy_button_works_with_or_without_the_clipboard_api(new_page, clipboard_api):
    page = new_page(permissions=["clipboard-write"])
    if not clipboard_api:
        page.add_init_script("delete Navigator.prototype.clipboard")
    Stage(page, *after("ambush"))
    text = f"link {clipboard_api}"
    page.evaluate(ADD, f'<button data-copy="{text}" data-done="Copied">Copy</button>')
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#announcer")).to_have_text("Copied")
    page.get_by_label("Move", exact=True).press("ControlOrMeta+v")
    expect(page.get_by_label("Move", exact=True)).to_have_value(text)


def test_a_share_button_appears_where_there_is_a_share_sheet(new_page):
    page = new_page()
    page.add_init_script("navigator.share = async (data) => (window.shared = data)")
    Stage(page, *after("ambush"))
    page.evaluate(ADD, '<button data-share="/join" data-share-title="Play" hidden>Share</button>')
    page.get_by_role("button", name="Share").click()
    assert page.wait_for_function("() => window.shared").json_value() == {
        "url": "/join",
        "title": "Play",
    }
