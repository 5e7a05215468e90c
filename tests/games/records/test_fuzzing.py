"""Whatever goes in, only records and the reader's own errors come out."""

from hypothesis import given, settings
from hypothesis import strategies as st

from games import Position, all_games
from games.records import Record, RecordError, follow, read, write

SAMPLES = [
    write(record.position, [turn.moves for turn in record.turns], {"Seat1": 'A "b"'})
    for game in all_games()
    for record in [follow(Position.start(game), game.sample)]
]
FRAGMENTS = st.sampled_from(
    [
        *'[]{}"“”\\\n\r :,.-/~°*0129²٣ßİ\x00\ud800\ufeff',
        *("leave", " draw ", " abort ", " 1:leave ", " 3,4:leave ", "1:", "rock", "Pz9", "/SW45"),
        *('[Seats "4"]', '[Result "1"]', '[Start "corners"]', '[Game "', "\\ud800", "\\u0000"),
    ]
)

fuzz = settings(derandomize=True, deadline=None, max_examples=300)


@st.composite
def damaged_records(draw):
    text = "".join(draw(st.lists(st.sampled_from(SAMPLES), min_size=1, max_size=2)))
    for _ in range(draw(st.integers(1, 4))):
        place, cut = draw(st.integers(0, len(text))), draw(st.integers(0, 6))
        text = text[:place] + draw(FRAGMENTS | st.text(max_size=2)) + text[place + cut :]
    return text


def check(data):
    games = list(read(data))
    assert games
    for found in games:
        if isinstance(found, RecordError):
            assert str(found).isprintable()
            assert len(str(found)) < 300
        else:
            again = write(found.position, [turn.moves for turn in found.turns], found.tags)
            (copy,) = read(again.encode())
            assert isinstance(copy, Record)
            assert copy.turns == found.turns


@fuzz
@given(damaged_records())
def test_a_damaged_record(text):
    check(text)


@fuzz
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b'[Game "antshouse"]']), st.binary())
def test_any_bytes(beginning, data):
    check(beginning + data)


@fuzz
@given(st.sampled_from(SAMPLES), st.lists(FRAGMENTS))
def test_a_heap_of_syntax(sample, fragments):
    check(sample + "".join(fragments))
