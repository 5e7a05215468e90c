"""What someone is told when they are put out of something, or their invite stops working."""

from typing import NamedTuple


class Parting(NamedTuple):
    #: What happened, and who did it.
    what: str
    advice: str = ""
    #: The way on, and its label.
    path: str = ""
    label: str = ""
