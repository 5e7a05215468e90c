import re
import time
from base64 import b32decode
from io import StringIO

import pytest
from channels.db import database_sync_to_async as in_database
from django.conf import settings as site_settings
from django.contrib import admin
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import CommandError, call_command, get_commands
from django.test import Client, RequestFactory
from django.urls import URLResolver
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice, default_key

from icehouse.accounts import resets
from icehouse.accounts.services import delete_identity
from icehouse.cases.models import AdminAct
from icehouse.guards import limits
from icehouse.hosting import rekeying
from icehouse.lib.refusals import Conflict
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.staff.factor import services
from icehouse.staff.models import RecoveryCode
from tests.accounts.visits import form_on, make_link, same_browser, sign_in, who
from tests.belongings.furnishing import give_address
from tests.staff.admins import LIST, act, plain, signed_in, staff
from tests.support.tables import Party
from tests.support.tabs import tabs

pytestmark = pytest.mark.django_db

PASSWORD = "a long password"
FACTOR = "/admin/factor/"
CODE, SET_UP, RECOVERY, OFF, REQUIRE, WAIVE = (
    f"{FACTOR}{page}/" for page in ("code", "set-up", "recovery", "off", "require", "waive")
)


class App:
    """An authenticator, given the key that the page shows."""

    def __init__(self, browser):
        shown = re.search(r"<code[^>]*>([A-Z2-7 ]+)</code>", browser.get(SET_UP).text)[1]
        self.key = b32decode(shown.replace(" ", ""))

    def code(self, steps=0):
        return f"{totp(self.key, drift=steps):06}"


def turn_on(browser):
    """The code of the step before is spent on it, which leaves the present one unused."""
    app = App(browser)
    page = browser.post(SET_UP, {"password": PASSWORD, "code": app.code(-1)}, follow=True)
    app.recovery_codes = page.context["codes"]
    return app


def lands_on(browser, address=LIST):
    return browser.get(address, follow=True).request["PATH_INFO"]


def give(browser, code):
    return plain(browser.post(CODE, {"code": code}, follow=True).text)


def acts():
    return list(
        AdminAct.objects.order_by("pk").values_list("kind", "admin__username", "subject__username")
    )


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(time.time(), tick=False)
    return time_machine


@pytest.fixture
def app(boss, clock):
    return turn_on(boss)


@pytest.fixture
def owner(boss):
    return Person.objects.get(username="boss")


@pytest.fixture
def other(app, owner):
    """Another browser of the superuser's, which has given no code."""
    return signed_in(owner)


def test_turning_it_on_needs_the_password_and_a_code(reviewer, clock):
    assert f'href="{FACTOR}"' in reviewer.get("/admin/").text
    app = App(reviewer)
    for password, code, words in (
        ("wrong", app.code(), "not your password"),
        (PASSWORD, app.code(5), "does not match this key"),
        (PASSWORD, " - ", "required"),
    ):
        assert words in reviewer.post(SET_UP, {"password": password, "code": code}).text
    assert (TOTPDevice.objects.count(), acts()) == (0, [])
    reviewer.post(SET_UP, {"password": PASSWORD, "code": app.code()})
    assert acts() == [("factor-on", "reviewer", "reviewer")]
    assert lands_on(reviewer) == LIST


def test_no_other_browser_sees_the_key(boss, owner, clock):
    assert App(boss).key == App(boss).key != App(signed_in(owner)).key
    assert "no-store" in boss.get(SET_UP)["Cache-Control"]
    assert turn_on(boss).key != App(boss).key


def test_pressing_twice_turns_it_on_once_and_still_shows_the_codes(boss, clock):
    typed = {"password": PASSWORD, "code": App(boss).code()} | form_on(boss, SET_UP)
    first, second = (boss.post(SET_UP, typed, follow=True).context["codes"] for _ in range(2))
    assert first == second
    assert len(acts()) == 1
    assert first[0] in boss.get(RECOVERY).text
    assert {boss.post(RECOVERY).url for _ in range(2)} == {"/admin/"}
    assert lands_on(boss, RECOVERY) == FACTOR


def test_a_browser_that_lost_the_race_does_not_replace_the_key(app, owner):
    key = default_key()
    with pytest.raises(Conflict):
        services.turn_on(owner, SessionStore(), key, str(totp(bytes.fromhex(key))))


def test_a_browser_from_before_is_asked_for_the_code(boss, owner, clock):
    earlier = signed_in(owner)
    assert lands_on(earlier) == LIST
    turn_on(boss)
    assert lands_on(earlier) == CODE


@pytest.mark.parametrize("door", ["/admin/login/", "/sign-in"])
def test_the_password_alone_opens_nothing_and_the_code_leads_on(app, door):
    browser = Client()
    browser.post(door, {"username": "boss", "password": PASSWORD})
    asked, _status = browser.get(f"{LIST}?q=Ann", follow=True).redirect_chain[-1]
    assert asked.startswith(CODE)
    assert browser.post(asked, {"code": app.code()}).url == f"{LIST}?q=Ann"
    assert lands_on(browser) == LIST
    browser.post("/admin/logout/")
    sign_in(browser, "boss", PASSWORD)
    assert lands_on(browser) == CODE


def addresses(patterns, start="/admin/"):
    for each in patterns:
        route = start + re.sub(r"\(\?P<.*?\)|<.*?>", "1", str(each.pattern)).strip("^$")
        yield from addresses(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def test_every_address_of_the_admin_is_shut_without_the_code(other):
    found = set(addresses(admin.site.get_urls())) - {"/admin/login/", "/admin/logout/", CODE}
    assert {LIST, SET_UP, OFF, WAIVE, "/admin/password_change/"} < found
    for address in found:
        for answer in other.get(address), other.post(address, {"password": PASSWORD}):
            assert answer.url.startswith("/admin/login/"), address
    for export in "export_csv", "export_records":
        assert act(other, export, Party().id).url.startswith("/admin/login/")


def test_no_link_signs_in_staff(clock):
    person = staff("ann", is_staff=False)
    give_address(person, "ann@example.org")
    browser = Client()
    sign_in(browser, "ann", PASSWORD)
    links = [make_link(browser), resets.path_for(Person.objects.get(pk=person.pk))]
    (linked := Client()).post(links[0])
    assert who(linked) == person.pk
    Person.objects.update(is_staff=True)
    turn_on(browser)
    assert lands_on(linked, "/admin/") == CODE
    for link in links:
        stranger, new = Client(), "quite another one"
        stranger.post(link, {"new_password1": new, "new_password2": new}, follow=True)
        assert lands_on(stranger, "/admin/") == "/admin/login/"


@pytest.mark.parametrize("address", [CODE, SET_UP, FACTOR])
def test_its_pages_are_for_staff(address):
    for browser in Client(), signed_in(new_guest("Gil")):
        assert lands_on(browser, address) == "/admin/login/"


def test_playing_needs_no_code_and_a_player_pays_no_query(clock, django_assert_num_queries):
    party, request = Party(), RequestFactory().get("/admin/")
    Person.objects.filter(pk=party[1]).update(is_staff=True)
    TOTPDevice.objects.create(user_id=party[1])
    party.client(1).post(f"/t/{party.id}", {"turn": party.table.turn, "move": "Sa1"})
    assert party.table.turn == 1
    request.user = party.people[2]
    with django_assert_num_queries(0):
        assert not admin.site.has_permission(request)


@pytest.mark.parametrize("shape", ["{} {}", "  {}{} ", "{}-{}", "\u200e{}\u00a0{}\n"])
def test_a_code_is_read_as_people_type_it(app, other, shape):
    give(other, shape.format(app.code()[:3], app.code()[3:]))
    assert lands_on(other) == LIST


@pytest.mark.parametrize("typed", ["", "\x00", "²²²", "word", "9" * 5000])
def test_nonsense_is_refused_in_words(other, typed):
    assert "errorlist" in other.post(CODE, {"code": typed}).text
    assert lands_on(other) == CODE


def test_a_code_works_once(app, other, owner, clock):
    assert "already been used" in give(other, app.code(-1))  # It turned the factor on.
    clock.shift(1)
    give(other, code := app.code())
    assert lands_on(other) == LIST
    assert "already been used" in give(third := signed_in(owner), code)
    assert lands_on(third) == CODE


def test_sending_a_code_twice_does_no_harm(app, other):
    typed = {"code": app.code()} | form_on(other, CODE)
    for browser in same_browser(other), other:
        assert browser.post(CODE, typed).url == "/admin/"
    assert TOTPDevice.objects.get().throttling_failure_count == 0


def test_a_code_leads_to_no_other_site(app, other):
    assert other.post(f"{CODE}?next=//example.org/", {"code": app.code()}).url == "/admin/"


def test_wrong_codes_slow_every_browser_down(app, other, owner, clock):
    for wait in 0, 1, 2, 4:
        clock.shift(wait)
        assert "is wrong" in give(other, app.code(9))
    clock.shift(0.5)
    for code in app.code(), app.recovery_codes[0]:
        assert "Try again in 8 seconds." in give(signed_in(owner), code)
    clock.shift(8)
    give(other, app.recovery_codes[0])
    assert lands_on(other) == LIST


@pytest.mark.parametrize("address", [SET_UP, OFF])
def test_guesses_at_the_password_are_limited(app, boss, rate_limits, address):
    for _ in range(int(limits.SIGN_INS.rate.split()[0])):
        boss.post(address, {"password": "wrong"})
    assert boss.post(address, {"password": PASSWORD}).status_code == 429


def test_a_recovery_code_works_once_and_only_for_its_owner(app, other, owner, reviewer):
    assert "Recovery codes left: 7." in give(other, app.recovery_codes[3])
    assert lands_on(other) == LIST
    assert "already been used" in give(signed_in(owner), app.recovery_codes[3])
    turn_on(reviewer)
    browser = signed_in(Person.objects.get(username="reviewer"))
    assert "is wrong" in give(browser, app.recovery_codes[0])


def test_a_new_phone_ends_the_old_key_its_codes_and_its_browsers(app, boss, other, clock):
    give(other, app.code())
    boss.post(REQUIRE)
    boss.post(SET_UP, {"password": PASSWORD, "code": App(boss).code(5)})
    assert lands_on(other) == LIST
    new = turn_on(boss)
    for code in app.code(1), app.recovery_codes[0]:
        assert "is wrong" in give(other, code)
        clock.shift(2)
    give(other, new.code())
    assert (lands_on(boss), lands_on(other)) == (LIST, LIST)


def test_turning_it_off_needs_the_password(boss, other):
    assert "not your password" in boss.post(OFF, {"password": "wrong"}).text
    assert lands_on(other) == CODE
    assert {boss.post(OFF, {"password": PASSWORD}).url for _ in range(2)} == {FACTOR}
    assert lands_on(other) == LIST
    assert acts()[1:] == [("factor-off", "boss", "boss")]


def test_only_a_superuser_who_has_one_can_require_it(boss, reviewer, clock):
    turn_on(reviewer)
    for browser in boss, reviewer:
        assert REQUIRE not in browser.get(FACTOR).text
        assert browser.post(REQUIRE).status_code == 403
    turn_on(boss)
    assert boss.get(REQUIRE).status_code == 405
    assert not services.is_required()
    boss.post(REQUIRE)
    assert reviewer.post(WAIVE).status_code == 403
    assert services.is_required()


def test_while_it_is_required_staff_set_it_up_first_and_keep_it(app, boss, reviewer):
    assert "Still without one: reviewer" in plain(boss.get(FACTOR).text)
    for _ in range(2):
        boss.post(REQUIRE)
    asked, _status = reviewer.get(LIST, follow=True).redirect_chain[-1]
    assert asked.startswith(SET_UP)
    saving = reviewer.post(asked, {"password": PASSWORD, "code": App(reviewer).code()}).url
    assert reviewer.post(saving).url == LIST
    assert reviewer.post(OFF, {"password": PASSWORD}).status_code == 409
    for _ in range(2):
        boss.post(WAIVE)
    reviewer.post(OFF, {"password": PASSWORD})
    assert lands_on(reviewer) == LIST
    assert acts()[1:] == [
        ("factor-required", "boss", None),
        ("factor-on", "reviewer", "reviewer"),
        ("factor-waived", "boss", None),
        ("factor-off", "reviewer", "reviewer"),
    ]


def reset(username):
    call_command("resetfactor", username, stdout=(said := StringIO()))
    return said.getvalue()


@pytest.mark.parametrize(("is_required", "page"), [(False, LIST), (True, SET_UP)])
def test_the_command_lets_someone_back_in(boss, other, is_required, page):
    boss.post(REQUIRE if is_required else WAIVE)
    assert ("set up another" in reset("boss")) == is_required
    assert lands_on(other) == page
    assert "has no second factor" in reset("boss")
    assert acts()[1 + is_required :] == [("factor-reset", None, "boss")]
    with pytest.raises(CommandError, match="Nobody has the username 'bos'"):
        reset("bos")


def test_the_library_adds_no_page_and_no_command(app, boss):
    assert boss.get("/admin/otp_totp/totpdevice/").status_code == 404
    assert not [name for name, source in get_commands().items() if "otp" in source]


def test_it_outlives_a_change_of_the_secret_key(app, boss, other, owner, settings):
    settings.SECRET_KEY = old = site_settings.SECRET_KEY  # So that it is put back.
    rekeying.change(old, "another key " * 5, honour_old=False)
    settings.SECRET_KEY_FALLBACKS = []
    assert (lands_on(boss), lands_on(other)) == (LIST, CODE)
    for browser, code in (other, app.code()), (signed_in(owner), app.recovery_codes[0]):
        give(browser, code)
        assert lands_on(browser) == LIST


def test_a_deleted_identity_loses_its_device_and_codes(app, owner):
    staff("successor", is_superuser=True)
    delete_identity(owner)
    assert (TOTPDevice.objects.count(), RecoveryCode.objects.count()) == (0, 0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("cause", ["turned on", "required"])
async def test_a_log_is_followed_no_further_without_the_code(boss, reviewer, cause):
    name = f"log:{(await in_database(Party)()).id}"
    earlier = await in_database(lambda: signed_in(Person.objects.get(username="reviewer")))()
    async with tabs() as open_tab:
        tab = await (await open_tab(earlier)).follow(name)
        assert "revision" in await tab.next_with("panels", name)
        await in_database(turn_on)(reviewer if cause == "turned on" else boss)
        if cause == "required":
            await in_database(boss.post)(REQUIRE)
        assert (await tab.next_with("panels", name))["code"] == 403


@pytest.mark.django_db(transaction=True)
async def test_a_browser_that_gave_the_code_follows_a_log(boss):
    name = f"log:{(await in_database(Party)()).id}"
    await in_database(turn_on)(boss)
    async with tabs() as open_tab:
        tab = await (await open_tab(boss)).follow(name)
        assert "revision" in await tab.next_with("panels", name)
