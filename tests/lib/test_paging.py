import pytest

from icehouse.lib.paging import page_number, uncounted_page


@pytest.mark.parametrize(
    ("length", "number", "rows", "has_next"),
    [
        (0, 1, [], False),
        (3, 1, [0, 1, 2], False),
        (4, 1, [0, 1, 2], True),
        (4, 2, [3], False),
        (4, 9, [], False),
    ],
)
def test_a_page_knows_its_neighbours_from_one_short_read(length, number, rows, has_next):
    reads = []

    def read(first, count):
        reads.append(count)
        return range(length)[first : first + count]

    page = uncounted_page(read, number, 3)
    assert (list(page), page.has_next(), reads) == (rows, has_next, [4])
    assert number == 1 or page.previous_page_number() == number - 1


def test_a_page_number_that_makes_no_sense_is_the_first():
    assert {page_number(asked, 50) for asked in ("", "0", "-2", "x", "²", "9" * 5000)} == {1}
    assert [page_number(asked, 50) for asked in ("7", "51")] == [7, 50]
