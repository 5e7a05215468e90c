from games.scene import Piece
from tests.games.alternating import after, story


def test_a_stack_shows_what_is_covered_and_its_strength():
    pile = after("ambush", "Sa1 Sf6 Ma1 Sf6 Sa1").scene().piles["a1"]
    assert [(each.size, each.covered) for each in pile.pieces] == [
        (1, True),
        (2, False),
        (1, False),
    ]
    assert pile.badge == 3
    assert str(pile.name) == (
        "Red: a stack of strength 3. "
        "From the top: small pyramid, medium pyramid, covered small pyramid"
    )


def test_the_stash_is_five_trees_keyed_by_their_tops():
    position = after("ambush", "Sa1 Sf6 Ma1 Sf6 La1 Sf6 Sa1 Sf6 Ma1 Sf6 Sa1")
    trees = position.scene().stashes[0].stocks
    assert [(tree.key, [each.size for each in tree.pile.pieces]) for tree in trees] == [
        ("S", [3, 2, 1]),
        ("S", [3, 2, 1]),
        ("M", [3, 2]),
        ("L", [3]),
        ("", []),
    ]


def test_the_captor_keeps_the_very_pyramid():
    stash = after("ambush", "Sb2 Sc2 Sd2").scene().stashes[0]
    assert (stash.captures, stash.score) == ((Piece("pyramid", 2, 1),), 1)


def test_the_lock_and_the_turn_are_shown():
    scene = after("ambush", "S/SE90").scene()
    assert [tile.key for tile in scene.tiles if tile.locked] == ["SE"]
    assert str(scene.caption) == "Turn 2 of 30"


def test_a_capture_is_explained():
    assert story(after("ambush", "S/NE90 S/NW90 Mb1 M/NW90 S/NE90 Lb2"), "Mb3") == [
        ("place", "Red places a medium on b3"),
        ("capture", "Red captures a large on b2, between b1 and b3: 2 + 2 beats 3"),
    ]


def test_a_turn_that_yields_is_explained():
    assert story(after("ambush", "Sb2 Sc2 Se1 Se2"), "M/SE90~") == [
        ("turn", "Red pays a medium to turn coaster SE by 90°"),
        ("yield", "Red lets the opponent capture first"),
        ("capture", "Blue captures a small on d2, between c2 and e2: 1 + 1 beats 1"),
    ]
