import pytest

from games import Choice, Menu, say


def menu(**choices):
    return Menu(
        say("Pick"),
        tuple(
            Choice("button", key, key.strip("_"), say("Label"), then)
            for key, then in choices.items()
        ),
    )


# "a" begins "ab", and "_" ends a move without adding to its text.
MENU = menu(a=menu(x=None, _=None), ab=menu(x=None), c=None)


def test_moves_join_the_text_along_every_chain():
    assert list(MENU.moves()) == ["ax", "a", "abx", "c"]


@pytest.mark.parametrize(
    ("move", "keys"), [("ax", ["a", "x"]), ("a", ["a", "_"]), ("abx", ["ab", "x"]), ("c", ["c"])]
)
def test_a_move_traces_back_to_its_choices(move, keys):
    assert [choice.key for choice in MENU.trace(move)] == keys


@pytest.mark.parametrize("move", ["", "ab", "cx", "axx", "AX"])
def test_only_a_whole_move_has_a_trace(move):
    assert MENU.trace(move) is None
