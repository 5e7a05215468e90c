"""What a visitor does on the account pages."""

from urllib.parse import urlsplit

from django.contrib import auth

PASSWORD = "three nested pyramids"


def who(browser):
    """The id of the person whom the site takes a browser for, if any."""
    return auth.get_user(browser).pk


def register(browser, username="ann", password=PASSWORD, **fields):
    typed = {"username": username, "new_password": password, "again": password}
    return browser.post("/account/password", typed | fields)


def sign_in(browser, username="ann", password=PASSWORD, query="", **fields):
    return browser.post(f"/sign-in{query}", {"username": username, "password": password, **fields})


def make_link(browser):
    return urlsplit(browser.post("/account/link").context["url"]).path
