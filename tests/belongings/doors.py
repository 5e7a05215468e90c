"""Every way of signing in, taken as a person would: by sending the form that the page shows."""

import re

from django.test import Client

from icehouse.accounts import links, resets
from icehouse.people import credentials
from icehouse.people.models import CredentialKind
from tests.accounts.visits import PASSWORD, make_link

_TYPED = {
    "username": "ann",
    "password": PASSWORD,
    "new_password1": PASSWORD,
    "new_password2": PASSWORD,
}


def browser_of(person):
    (browser := Client()).force_login(person)
    return browser


def by_password(account):
    return "/sign-in"


def by_admin(account):
    account.is_staff = account.is_superuser = True
    account.save()
    return "/admin/login/"


def by_device_link(account):
    return make_link(browser_of(account))


def by_app(account):
    session_key = browser_of(account).session.session_key
    return f"/device/app/{credentials.issue(CredentialKind.APP_LINK, account, session_key)}"


DOORS = [by_password, by_admin, by_device_link, links.for_locked_out, resets.path_for]


def sent_by(page):
    """What a page's hidden fields and ticked boxes send."""
    hidden = re.findall(r'<input type="hidden" name="(\w+)"(?: value="([^"]*)")?', page.text)
    ticked = re.findall(r'<input type="checkbox" name="(\w+)" checked', page.text)
    return {name: value for name, value in hidden if name != "next"} | dict.fromkeys(ticked, "on")


def go_through(browser, door="/sign-in", page=None):
    """Returns the page at which the browser lands."""
    return browser.post(door, sent_by(page or browser.get(door)) | _TYPED, follow=True)


def answer(browser, page, **pressed):
    return browser.post(page.wsgi_request.get_full_path(), sent_by(page) | pressed, follow=True)


def path_of(page):
    return page.wsgi_request.path
