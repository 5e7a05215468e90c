"""The sound and the notification that say "your move"."""

from playwright.sync_api import expect

from tests.support.pages import Company, move_list

# Real notes and notifications are still made. A headless page always has the focus.
SPIES = """
window.alerts = [];
document.hasFocus = () => false;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { alerts.push("note"); start.call(this, at); };
window.Notification = class extends Notification {
    constructor(title, options) { super(title, options); alerts.push(title); }
};
"""


def test_the_sound_can_be_muted_and_notifications_are_opt_in(server, new_page):
    ann, bob = new_page(), new_page(permissions=["notifications"])
    bob.add_init_script(SPIES)
    company = Company(server.url, [ann, bob])

    def alerts_for(move):
        bob.evaluate("alerts.length = 0")
        company.play(move)
        expect(move_list(bob)).to_have_count(company.ply)
        return set(bob.evaluate("alerts"))

    bob.get_by_text("Sharing and alerts").click()
    assert alerts_for("Sa1") == {"note"}
    assert alerts_for("Sb2") == set()
    bob.get_by_label("Play a sound on my move").uncheck()
    bob.get_by_label("Notify me when it is my move").check()
    bob.wait_for_function("() => JSON.stringify(localStorage).includes('notify')")
    bob.reload()
    assert alerts_for("Sc4") == {"Your move"}
