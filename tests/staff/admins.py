"""Admins, their pages, and a table at which everything has happened."""

import re
from contextlib import suppress
from datetime import timedelta
from html import unescape

from asgiref.sync import async_to_sync
from django.contrib.auth.models import Group
from django.test import Client
from django.utils import timezone

from icehouse.cases import sanctions
from icehouse.lib.refusals import Refusal
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.tables.models import Offer, Table
from icehouse.tables.services import chat, moderation, moves, offers, seating
from tests.support.tables import Party, attend

LIST = "/admin/tables/table/"
PEOPLE = "/admin/people/person/"
JOBS = "/admin/jobs/job/"


def staff(username, group=None, **fields):
    person = Person.objects.create_user(username, password="a long password", is_staff=True)
    Person.objects.filter(pk=person.pk).update(**fields)
    if group:
        person.groups.add(Group.objects.get(name=group))
    return person


def signed_in(person):
    client = Client()
    client.force_login(person)
    return client


def promote(party, seat):
    """A client for a player who is also a superuser."""
    Person.objects.filter(pk=party[seat]).update(is_staff=True, is_superuser=True)
    return party.client(seat)


def page(client, party, **query):
    response = client.get(f"{LIST}{party.id}/change/", query)
    assert response.status_code == 200
    return response.text


def plain(html):
    """A page's words, with no markup, and none of those that only a screen reader hears."""
    html = re.sub(r'<span class="visually-hidden">.*?</span>', "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def listed(client, **query):
    response = client.get(LIST, query, follow=True)
    return [table.id for table in response.context["cl"].result_list]


def act(client, action, *ids, **options):
    return client.post(LIST, {"action": action, "index": 0, "_selected_action": ids}, **options)


def chunks(response):
    async def read():
        return [chunk async for chunk in response.streaming_content]

    return async_to_sync(read)()


def download(client, action, *ids):
    return b"".join(chunks(act(client, action, *ids))).decode()


def age(party, **fields):
    """Move some of a table's times back by so many days."""
    times = {name: timezone.now() - timedelta(days) for name, days in fields.items()}
    Table.objects.filter(pk=party.id).update(**times)
    return party


def say(party, person, text):
    """Returns the number of the line's entry."""
    chat.speak(party.id, person, text)
    return party.table.log_length


def try_move(party, seat, move):
    with suppress(Refusal):
        moves.play(party.id, party[seat], party.table.turn, move)


def agree(party, offer, asker=1):
    table = offers.make(party.id, party[asker], offer)
    offers.accept(party.id, party[3 - asker], offer, table.turn)


def eventful():
    """An Ambush table with every kind of entry that a quick game by invite can have."""
    party, admin = Party(present=1), staff("mod")
    for name in ("Stray", "Wrong"):
        seating.join(party.id, guest := new_guest(name), party.table.invite)
        if name == "Stray":
            seating.stand_up(party.id, guest.pk)
        else:
            seating.remove(party.id, party[1], 2)
    seating.replace_invite(party.id, party[1])
    party.people[2] = new_guest("Bob")
    seating.join(party.id, party.people[2], party.table.invite)
    attend("a server", party.id, [party[1], party[2]])
    party.play("Sa1 Sb1 Sf6")
    agree(party, Offer.TAKEBACK)
    offers.make(party.id, party[2], Offer.DRAW)
    offers.decline(party.id, party[2], Offer.DRAW, party.table.turn)
    offers.make(party.id, party[2], Offer.DRAW)
    party.play("Sc1")
    try_move(party, 2, "Lc3")
    offers.make(party.id, party[2], Offer.DRAW)
    offers.decline(party.id, party[1], Offer.DRAW, party.table.turn)
    chat.speak(party.id, party.people[2], "<b>rude</b>")
    line = party.table.log_length
    chat.report(party.id, party.people[1], line)
    moderation.hide_line(party.id, admin, "Rudeness", line)
    sanctions.rename(admin, "A bad name", party.people[2], "Robert")
    attend("a server", party.id, [party[1]])
    party.people[2] = new_guest("Bob's phone")
    offers.ask_for_seat(party.id, party.people[2], party.table.invite, 2)
    offers.accept(party.id, party[1], Offer.HANDOVER, party.table.turn)
    party.play("2:leave")
    agree(party, Offer.REMATCH)
    return party
