"""Games written in Python on boards of any shape, and all that takes them."""

import pytest

import libflex
from libflex import Board, Place
from python_games import Hex, TakeAway


def test_a_hexagonal_board_is_drawn_solved_and_conforms():
    game = libflex.Game(Hex)
    assert len(game.geometry.lines) == 16 and game.geometry.site("a2").x == 0.5
    game.push("b2")
    assert str(game).splitlines() == [".   .   .", "  .   X   .", "    .   .   ."]
    assert game.solve().result == 0
    assert libflex.verify(Hex, plies=60) == 1


def test_its_symmetries_follow_its_rules():
    """The rhombus has four isometries, but a reflection would swap the players' edges."""
    game = libflex.Game(Hex)
    assert [one.actions for one in game.symmetries(2)] == [[*range(9)], [*range(8, -1, -1)]]
    assert game.observation_shape(2) == (4, 3, 7)


def test_matches_take_it():
    players = {"search": libflex.Engine(nodes=2000), "random": libflex.Engine(method="random")}
    for game in (Hex, libflex.Game(Hex), "hex"):
        played = libflex.tournament(game, players, rounds=2)
        assert str(played).startswith("search")


def with_board(board, **more):
    return libflex.Game(type("Shaped", (TakeAway,), {"grid": board, **more}))


def test_sides_hands_gates_and_regions():
    places = [
        Place("p", 0, 0, "corner"),
        Place("s", 0.5, 0, "side", dx=0.5),
        Place("out", 2, 0, "gate"),
        Place("stones", 0, 2, "hand", holds="O"),
    ]
    game = with_board(Board(places, goals=[["p"], ["s", "p"]]))
    assert [site.kind for site in game.geometry.sites[:4]] == ["corner", "side", "gate", "hand"]
    assert [tuple(one) for one in game.geometry.regions] == [("goal", 0, (0,)), ("goal", 1, (0, 1))]
    assert "10" in str(game)


def test_places_on_one_spot_make_one_row():
    assert with_board(Board([Place(n, 0, 0) for n in "abc"])).observation_shape(2)[1:] == (1, 3)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (Board([Place("a", 0, 0), Place("a", 1, 0)]), "same name"),
        (Board([Place("a", 0, 0)], [("a", "b")]), "'b', which is no place"),
        (Board([Place("a", 0, 0, "tile")]), "kind of a"),
        (Board([Place("a", 500, 0)]), "coordinate"),
        (Board([Place("a", 0, 0, "hand", holds="X")]), "hand's name"),
    ],
)
def test_a_bad_board_is_named(board, words):
    with pytest.raises(libflex.FlexError, match=words):
        with_board(board)
