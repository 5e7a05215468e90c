"""What becomes of a person's cases when they are merged."""

from icehouse.cases.services import Subject, open_case
from icehouse.people.models import Person


def person_merged(guest: Person, heir: Person) -> None:
    """A waiting case about the guest becomes the heir's, or joins the one that they have."""
    locked = guest.cases.waiting().select_for_update(no_key=True)
    if not (theirs := locked.filter(key=Subject(guest.pk).key).first()):
        return
    subject = Subject(heir.pk)
    if not heir.cases.waiting().filter(key=subject.key).exists():
        theirs.key = subject.key
        theirs.save(update_fields=["key"])
        return
    joint = open_case(subject)
    if theirs.flags.filter(sign__in=joint.flags.values("sign")).exists():
        return  # A case holds one flag of a sign, and neither's games may be lost.
    theirs.reports.update(case=joint)
    theirs.flags.update(case=joint)
    joint.opened_at = min(joint.opened_at, theirs.opened_at)
    joint.save(update_fields=["opened_at"])
    theirs.delete()
