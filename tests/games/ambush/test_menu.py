from tests.games.alternating import after, menu, pick


def test_only_the_tops_of_trees_are_offered():
    position = after("ambush", "Sa1 Sf6")
    assert [(each.spot, each.key) for each in menu(position).choices] == [
        ("stock", "S"),
        ("stock", "M"),
    ]
    assert str(pick(position, "M").then.prompt).startswith("Pick where your medium lands")


def test_a_square_previews_its_stack_and_what_it_takes():
    choice = pick(after("ambush", "Sa1 Sf6 Sc1 Sb1"), "M", "a1")
    ((square, pile),) = choice.sketch.piles
    assert (square, [piece.size for piece in pile.pieces], pile.badge) == ("a1", [1, 2], 2)
    assert choice.sketch.marks == (("b1", "taken"),)
    assert str(choice.label) == "Place on a1, capturing on b1"


def test_the_locked_coaster_is_not_offered():
    choices = pick(after("ambush", "S/SW90"), "S").then.choices
    assert {each.key for each in choices if each.spot == "tile"} == {"NW", "NE", "SE"}


def test_an_arrow_marks_a_capture_where_the_turn_brings_it():
    arrow = pick(after("ambush", "Sb2 Sb3 Sd2 Sf6"), "S", "SW", "90")
    assert (arrow.spot, arrow.then) == ("turn", None)
    assert (arrow.sketch.turn, arrow.sketch.marks) == (("SW", 90), (("c2", "taken"),))


def test_two_buttons_follow_an_arrow_where_yielding_changes_the_result():
    arrow = pick(after("ambush", "Sb2 Sc2 Se1 Se2"), "S", "SE", "90")
    assert arrow.sketch.marks == ()
    assert [(each.spot, each.text, each.sketch.marks) for each in arrow.then.choices] == [
        ("button", "", (("c2", "taken"),)),
        ("button", "~", (("d2", "taken"),)),
    ]


def test_every_size_shares_the_coasters_menus():
    position = after("ambush", "Sa1 Sf6")
    assert pick(position, "S", "NE").then is pick(position, "M", "NE").then
