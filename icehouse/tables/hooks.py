"""How a table's change reaches the packages above, which `tables` may not import."""

from collections.abc import Sequence
from typing import Protocol

from icehouse.people.models import Person
from icehouse.tables.models import Entry, Table


class Consequences(Protocol):
    """Each is called with the table as it now stands, and a change's are in its transaction."""

    def check(self, table: Table, entries: Sequence[Entry]) -> None:
        """Raise a `Refusal` if the new entries may not be stored, which undoes the change."""

    def follow(self, table: Table, entries: Sequence[Entry]) -> None:
        """The new entries have been stored."""

    def planned_answer(self, table: Table, move: str) -> str | None:
        """A legal move that the awaited seat has planned against the one just made."""

    def looked_at(self, table: Table, person_id: int) -> None:
        """Someone has the table in view."""

    def looked_away(self, table: Table, person_id: int, unseen: Sequence[Entry]) -> None:
        """They no longer do, and `unseen` came since they last did."""

    def reported(self, line: Entry, reporter: Person) -> bool:
        """Someone reports a line of chat. Returns whether that is news."""

    def organises(self, table: Table, person_id: int) -> bool:
        """Whether someone is an organiser of the club at which the table began."""

    def renamed(self, person: Person) -> None:
        """Their seats have just been given their new name."""


#: `icehouse.consequences.dispatch`, from the moment that Django has started.
consequences: Consequences
