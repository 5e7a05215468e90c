"""Every relation to a person is stated, and what is stated is what happens."""

import pytest
from django.apps import apps

from icehouse.accounts.services import delete_identity, merge
from icehouse.belongings.inventory import BELONGINGS
from icehouse.belongings.terms import OnDelete, OnMerge
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.tables.models import Table
from tests.belongings.furnishing import furnish

RELATIONS = [relation for belonging in BELONGINGS for relation in belonging.relations]
BROUGHT = [each for each in RELATIONS if each.on_merge in (OnMerge.MOVE, OnMerge.COMBINE)]


def counts(person, relations=RELATIONS):
    return {str(relation): relation.rows(person).count() for relation in relations}


def askers():
    offers = Table.objects.values_list("offers", flat=True)
    return [each["handover"]["person"] for each in offers if "handover" in each]


@pytest.fixture
def guest(db):
    guest = furnish(new_guest("Gil"))
    assert [name for name, count in counts(guest).items() if not count] == [], "Add it to `furnish`"
    return guest


def test_every_relation_to_a_person_is_stated_once():
    """A many-to-many field is found as the foreign key of its automatic model."""
    found = [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model is Person
    ]
    assert sorted(map(str, RELATIONS)) == sorted(found)


def test_a_merge_does_what_is_stated(guest):
    heir, before = new_guest("Heir"), counts(guest)
    merge(guest, heir)
    left, got = counts(guest), counts(heir)
    got["people.Person.heir"] -= 1  # The guest is now one of them.
    for relation in RELATIONS:
        name = str(relation)
        match relation.on_merge:
            case OnMerge.MOVE | OnMerge.COMBINE:
                assert (left[name], got[name]) == (0, before[name]), name
            case OnMerge.ASK:
                assert (left[name], got[name]) == (before[name], 0), name
            case OnMerge.STAY:
                assert left[name] == before[name], name
            case OnMerge.DROP:
                assert (left[name], got[name]) == (0, 0), name
    assert askers() == [heir.pk]


def test_an_heir_who_has_one_of_everything_too_loses_none_of_it(guest):
    heir = furnish(new_guest("Heir"))
    before = counts(heir)
    merge(guest, heir)
    assert [name for name, count in counts(heir).items() if count < before[name]] == []
    # Its opponents' ratings are worked out from the guest's, so that one is never deleted.
    assert [name for name, count in counts(guest, BROUGHT).items() if count] == [
        "rivals.Rating.person"
    ]


def test_a_deletion_does_what_is_stated_also_to_guests_merged_before(guest):
    earlier = guest.merged_guests.get()
    delete_identity(guest)
    for relation in RELATIONS:
        if relation.on_delete == OnDelete.KEEP:
            assert relation.rows(guest).exists(), str(relation)
        else:
            assert not (relation.rows(guest) | relation.rows(earlier)).exists(), str(relation)
    both = Person.objects.filter(pk__in=[guest.pk, earlier.pk])
    assert {*both.values_list("name", "is_active")} == {("", False)}
    assert askers() == []
