import copy
import json
import pickle
import random
from xml.etree import ElementTree

import pytest

import libflex
from libflex import Game

IDS = [entry.id for entry in libflex.games() if entry.source]


def test_options_come_as_text_or_keywords():
    game = Game("logicon", width=7, height=6)
    assert game == Game("logicon:width=7,height=6") == Game("10:width=7", height="6")
    assert game != Game("logicon")
    assert (game.name, game.id) == ("logicon:width=7,height=6", "logicon")
    assert game.options == {"width": "7", "height": "6"}
    assert Game("english-draughts", quiet_limit=9).options["quiet-limit"] == "9"
    with pytest.raises(libflex.OptionError, match="width"):
        Game("logicon", width=99)
    with pytest.raises(libflex.OptionError, match="comma"):
        Game("logicon", width="7,height=6")
    with pytest.raises(libflex.UnknownGameError, match="othello"):
        Game("otello")


def test_the_catalogue():
    assert [libflex.entry(name).id for name in IDS] == IDS
    entry = libflex.entry("10")
    assert entry == Game("logicon").entry
    assert (entry.id, entry.max_players, entry.family) == ("logicon", 2, "placing")
    assert entry.options[0][:3] == ("width", "integer", "8")


def test_push_and_pop():
    game = Game("othello")
    start, before = game.position, game.legal_moves
    assert sorted(before) == ["c4", "d3", "e6", "f5"]
    game.push("F5")
    game.push(game.parse_move("D6"))
    assert sorted(before) == ["c4", "d3", "e6", "f5"]
    assert (game.history, game.peek(), game.mover, game.outcome) == (("f5", "d6"), "d6", 0, None)
    assert game.scores == (3, 3)
    assert game.position_at(0) == start
    assert [game.pop(), game.pop()] == ["d6", "f5"]
    assert game.position == start
    with pytest.raises(IndexError):
        game.pop()


def test_three_kinds_of_bad_move():
    game = Game("othello")
    with pytest.raises(libflex.MalformedMoveError):
        game.push("hello")
    with pytest.raises(libflex.MalformedMoveError):
        game.push("f5 d6")
    with pytest.raises(libflex.IllegalMoveError, match="turns no disc"):
        game.push("a1")
    with pytest.raises(libflex.IllegalMoveError) as caught:
        game.push_all("f5 d6 a1")
    assert (caught.value.offset, game.plies) == (6, 0)
    assert game.is_legal("f5")
    assert not any(map(game.is_legal, ["a1", "", "f5\0", "\udc80"]))
    forked = Game("english-draughts", position="B:W6,7,14,15:B2")
    with pytest.raises(libflex.AmbiguousMoveError, match="2x9x18"):
        forked.push("2x18")
    assert issubclass(libflex.MoveError, ValueError)


def test_a_move_of_another_game_or_position_is_refused():
    game = Game("othello")
    foreign = Game("morpion").parse_move("f5")
    with pytest.raises(libflex.IllegalMoveError, match="morpion"):
        game.push(foreign)
    assert not game.is_legal(foreign)
    move = game.legal_moves[0]
    game.push(move)
    with pytest.raises(libflex.IllegalMoveError, match="occupied"):
        game.push(move)


def test_the_reference_playthroughs(root):
    for line in (root / "tests/reference/playthroughs.jsonl").read_text().splitlines()[::7]:
        row = json.loads(line)
        game = Game(row["game"])
        moves = row["moves"].split() if isinstance(row["moves"], str) else row["moves"]
        for move, count, mover in zip(moves, row["counts"], row["movers"], strict=True):
            assert (len(game.legal_moves), game.mover) == (count, int(mover))
            game.push(move)
        assert (game.outcome.result if game.outcome else "unfinished") == row["result"]


@pytest.mark.parametrize("name", IDS)
def test_every_game_plays_by_clicks_draws_and_pickles(name):
    game, generator = Game(name), random.Random(1)
    while game.plies < 12 and not game.is_over:
        move = generator.choice(sorted(game.legal_moves))
        assert game.click(game.clicks_of(move)) == ((), move)
        game.push(move)
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game), copy.copy(game)):
        assert (twin.position, twin.history) == (game.position, game.history)
        twin.pop()
        assert twin != game
    assert ElementTree.fromstring(game._repr_svg_())[0].text == name
    assert game.svg() != Game(name).svg() or str(game) == str(Game(name))
    assert all(pile.piece.symbol in str(game) for pile in game.board)
    assert eval(repr(game)).position == game.position


def test_a_pickle_keeps_options_start_and_repetitions():
    game = Game("english-draughts", position="B:WK32:BK1", repetition=2)
    game.push_all("1-5 32-28 5-1")
    twin = pickle.loads(pickle.dumps(game))
    twin.push(pickle.loads(pickle.dumps(game.parse_move("28-32"))))
    assert (twin.outcome.result, twin.outcome.ending) == ("draw", "repetition")
    assert (twin.outcome.winner, twin.legal_moves) == (None, ())


def test_boards_as_text_and_as_data():
    game = Game("connect-four", width=4, height=4)
    game.push_all(["b", "b", "c"])
    assert str(game) == "4 . . . .\n3 . . . .\n2 . O . .\n1 . X X .\n  a b c d"
    assert {pile.site.name: pile.piece.owner for pile in game.board} == {"b1": 0, "c1": 0, "b2": 1}
    sites = game.geometry.sites
    assert [sites[site].name for site in game.path_of("b")] == ["b", "b4", "b3"]
    assert sites[game.geometry.commit].name == "commit"
    assert game.geometry.site("2") == game.geometry.site("b")
    assert [player.name for player in game.geometry.players] == ["Red", "Yellow"]
    with pytest.raises(libflex.IllegalMoveError):
        game.click([0])


def test_lists_longer_than_the_first_buffer():
    game = Game("first-pentomino")
    for candidate in map(Game, IDS):
        game = max(game, candidate, key=lambda one: one.perft(1))
    assert len(" ".join(game.legal_moves)) > 1000
    assert len(set(game.legal_moves)) == game.perft(1)


def test_prompts_reasons_and_refusals_have_keys():
    game = libflex.Game("gobang")
    assert (game.prompt.key, game.prompt.arguments) == ("place-from-hand", ("12",))
    assert pickle.loads(pickle.dumps(game.prompt)).key == "place-from-hand"
    assert game.purpose_of(game.clicks_of("b1")) == "place a piece on b1"
    assert [game.geometry.sites[site].name for site in game.changes_of("b1")] == ["b1", "hand1"]
    game = libflex.Game("tic-tac-toe")
    game.push_all("a1 b1 a2 b2")
    assert game.prompt is None
    with pytest.raises(libflex.IllegalMoveError) as refusal:
        game.push("b2")
    assert (refusal.value.key, refusal.value.arguments) == ("occupied", ("b2",))
    game.push("a3")
    assert game.outcome.reason.key == "three-in-a-row"
