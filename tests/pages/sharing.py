"""What the tests of pictures, previews and embeds share."""

import re
from html import unescape
from io import BytesIO

from django.test import Client
from PIL import Image

from icehouse.tables.models import Offer
from icehouse.tables.services import offers

SITE = "http://testserver"


def image(address):
    return Image.open(BytesIO(Client().get(address).content))


def tags(page):
    """A page's Open Graph tags, and its `oembed` link."""
    found = dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', page.text))
    found |= dict(re.findall(r'json\+(oembed)" href="([^"]*)"', page.text))
    return {name: unescape(value) for name, value in found.items()}


def take_back(party):
    for seat in (1, 2):
        offers.make(party.id, party[seat], Offer.TAKEBACK)
    return party
