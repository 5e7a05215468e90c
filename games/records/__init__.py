"""Game records: text in the manner of chess's PGN, with the extension `.ice`.

>>> record = read_one('[Game "ambush"]  1. sa1 SF6 {a quiet start}')
>>> print(write(record.position, [turn.moves for turn in record.turns], {"Seat1": "Ada"}))
[Game "ambush"]
[Seat1 "Ada"]
[Result "*"]
<BLANKLINE>
1. Sa1 Sf6
<BLANKLINE>
"""

from games.records._order import as_made
from games.records._reader import MAX_BYTES, Listing, contents, follow, read, read_one
from games.records._record import Record, RecordError
from games.records._scanner import decode
from games.records._sheets import MAX_MOVES
from games.records._tree import MARKS, MAX_DEPTH, Shape, Step, Tree
from games.records._writer import write, write_tree

__all__ = [
    "MARKS",
    "MAX_BYTES",
    "MAX_DEPTH",
    "MAX_MOVES",
    "Listing",
    "Record",
    "RecordError",
    "Shape",
    "Step",
    "Tree",
    "as_made",
    "contents",
    "decode",
    "follow",
    "read",
    "read_one",
    "write",
    "write_tree",
]
