"""No page gives a fixed step away: the table, earlier moves, replay, exports or previews."""

import pytest
from django.urls import URLResolver, get_resolver, reverse

from icehouse.tables.models import Table
from tests.secrecy.twins import OWNER, STEPS, anonymous, differences, fixed, lay, stories
from tests.support.sweeps import sampled

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("one_instant")]

OEMBED = "/oembed?url=http://testserver"


def addresses(table):
    """Every address that names a table, found from the site's routes so that none is left out."""
    known = {"table_id": table.id, "source_id": table.id, "secret": table.invite, "number": 0}
    for include in get_resolver().url_patterns:
        if not isinstance(include, URLResolver) or not include.namespace:
            continue
        for route in include.url_patterns:
            names = route.pattern.converters.keys()
            if names & {"table_id", "source_id"}:
                for ply in {table.ply - 1, table.ply} if "ply" in names else {None}:
                    values = {name: (known | {"ply": ply}).get(name, 1) for name in names}
                    yield reverse(f"{include.namespace}:{route.name}", kwargs=values)
    yield f"{OEMBED}/t/{table.id}"
    yield f"/analysis/antshouse?from={table.id}"
    yield from ("/", "/lobby", "/games")


def pages(party, seats):
    seen = {}
    for seat in seats:
        client = party.client(seat)
        for address in addresses(party.table):
            response = client.get(address, follow=True)
            assert response.status_code < 500
            text = f"{response.status_code} {response.redirect_chain}\n"
            text += response.content.decode(errors="backslashreplace")
            seen[seat, anonymous(party, address)] = anonymous(party, text)
    # Its twin must not find it in the lobby.
    Table.objects.filter(pk=party.id).update(listed=False)
    return seen


@stories
@sampled("weapons_down", "owner_leaves")
def test_twins_look_the_same(story):
    one, other = (pages(party := lay(), story(party, step)) for step in STEPS)
    shared = ("/replay/.ice", "/t//picture.png", "/replay/.gif", "/embed/", f"{OEMBED}/t/")
    for address in ("/t/", "/t//state", *shared):
        assert one[None, address].startswith("200")
    assert differences(one.values(), map(other.get, one)) == []


def test_the_owner_sees_its_step_at_the_table_and_nowhere_that_it_could_share():
    def owners_pages(step):
        fixed(party := lay(), step)
        return pages(party, [OWNER])

    one, other = map(owners_pages, STEPS)
    assert "Step to f6" in one[OWNER, "/t/"]
    telling = {address for seat, address in one if one[seat, address] != other[seat, address]}
    assert {"/t/", "/t//state"} <= telling
    shared = ("/replay", "/analysis", "/t//pic", "/embed", "/oembed")
    assert not [each for each in telling if each.startswith(shared)]


@pytest.mark.parametrize(
    ("rest", "written"),
    [
        ("2:We5", ""),
        ("2:We5 2:leave", ""),
        ("2:We5 2:leave 3:pass 1:pass", "1:c3 2:f6 3:c6 2:We5 2:leave 3:pass 1:pass\n"),
        ("2:We5 3:pass 1:leave", "1:c3 2:f6 3:c6 2:We5 3:pass 1:leave\n"),
        ("3:leave 2:leave", "1:c3 2:f6 3:c6 3:leave 2:leave\n"),
    ],
)
def test_the_export_stops_before_the_steps_until_they_are_shown(client, rest, written):
    fixed(party := lay(), "f6")
    record = client.get(f"/replay/{party.play(rest).id}.ice").text
    assert record.endswith(f"\n\n1:b2 2:g7 3:b7 1:Cd4 2:pass 3:pass\n{written}")
