"""What a page of lists shows."""

import re

from icehouse.lobby.views import SHOWN_HEADER


def lists(client, address):
    """The ids of the tables on a page, by list."""
    response = client.get(address)
    assert response.status_code == 200
    sections = re.findall(r'<section aria-labelledby="(\w+)">(.*?)</section>', response.text, re.S)
    return {key: re.findall(r'data-table="(\w+)"', inside) for key, inside in sections}


def changes(client, address, *tables):
    """What a page that shows these tables is told."""
    shown = ",".join(f"{table.id}.{table.revision}" for table in tables)
    return client.get(address, headers={SHOWN_HEADER: shown}).json()
