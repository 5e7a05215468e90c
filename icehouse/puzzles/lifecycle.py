"""What becomes of a person's practice when they are merged."""

from django.db.models import Exists, OuterRef

from icehouse.people.models import Person
from icehouse.puzzles.models import Attempt, Mistake, SolvedDay
from icehouse.study.models import SolvedStep

#: Each model, with the fields in which a person's rows differ.
_KEYS: dict[type[Attempt | SolvedDay | SolvedStep], tuple[str, ...]] = {
    Attempt: ("game", "puzzle"),
    SolvedDay: ("day",),
    SolvedStep: ("game", "lesson", "step"),
}


def has_progress(person: Person) -> bool:
    return any(model.objects.filter(person=person).exists() for model in (*_KEYS, Mistake))


def person_merged(guest: Person, heir: Person) -> None:
    """Where both tried a puzzle, the heir's first try stays the rated one."""
    solved = _twins(Attempt, guest, is_solved=True)
    Attempt.objects.filter(solved, person=heir).update(is_solved=True)
    for model in _KEYS:
        model.objects.filter(~_twins(model, heir), person=guest).update(person=heir)
        model.objects.filter(person=guest).delete()


def _twins(model: type[Attempt | SolvedDay | SolvedStep], person: Person, **more: bool) -> Exists:
    same = {field: OuterRef(field) for field in _KEYS[model]}
    return Exists(model.objects.filter(person=person, **same, **more))
