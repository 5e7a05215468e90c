"""What a visitor does on the account pages."""

import re
from copy import deepcopy
from urllib.parse import urlsplit

from django.contrib import auth
from django.test import Client

PASSWORD = "three nested pyramids"


def who(browser):
    """The id of the person whom the site takes a browser for, if any."""
    return auth.get_user(browser).pk


def register(browser, username="ann", password=PASSWORD, **fields):
    typed = {"username": username, "new_password1": password, "new_password2": password}
    return browser.post("/account/password", typed | fields)


def change_password(browser):
    """Set a first password, and then another."""
    register(browser)
    return register(browser, password="a different one", old_password=PASSWORD)


def sign_in(browser, username="ann", password=PASSWORD, query="", **fields):
    return browser.post(f"/sign-in{query}", {"username": username, "password": password, **fields})


def make_link(browser):
    return urlsplit(browser.post("/account/link", follow=True).context["url"]).path


def seen_as(browser):
    """The name of whoever the site takes a browser for, when it next asks for a page."""
    person = browser.get("/account").context["person"]
    return person.name if person else None


def same_browser(browser, **options):
    """For a request that leaves now, and whose answer is late or lost."""
    twin = Client(**options)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def deliver(answer, browser):
    browser.cookies.update(answer.cookies)


def form_on(browser, address):
    """The CSRF token and the id that a form of this page sends."""
    page = browser.get(address).text
    names = ("csrfmiddlewaretoken", "form_id")
    return {name: re.search(rf'name="{name}" value="(\w+)"', page)[1] for name in names}
