"""What a page of lists shows."""

import re

from tests.support.tabs import draw, panels_of


def lists(client, address):
    """The ids of the tables on a page, by list."""
    response = client.get(address)
    assert response.status_code == 200
    sections = re.findall(r'<section aria-labelledby="(\w+)">(.*?)</section>', response.text, re.S)
    return {key: re.findall(r'data-table="(\w+)"', inside) for key, inside in sections}


def keep_open(client, address):
    """Gives a function that says what this page's panels would show by then."""
    page = client.get(address)
    names, person_id = panels_of(page.text), page.wsgi_request.user.pk
    return lambda: {key: value for name in names for key, value in draw(name, person_id).items()}
