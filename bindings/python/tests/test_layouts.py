"""Starts, camps and literal readings, through everything that keeps a game."""

import pickle
import random

import pytest

import libflex
from libflex import Game

NAMES = [
    "hexapawn:start=X.X/.../OOO_1",
    "english-draughts:start=B:W21+22:B1",
    "pyramid:size=4,camp=a1+c1",
]


@pytest.mark.parametrize("name", NAMES)
def test_pickles_records_and_batches_keep_the_layout(name, tmp_path):
    game = Game(name)
    start = game.position
    game.push(game.legal_moves[0])
    libflex.write_records(tmp_path / "game.flex", [libflex.Record(game)])
    for kept in pickle.loads(pickle.dumps(game)), libflex.read_record(tmp_path / "game.flex").game:
        assert (kept.name, kept.history) == (name, game.history)
        kept.reset()
        assert kept.position == start
    pytest.importorskip("numpy")
    batch = libflex.Batch(name, 1, max_plies=1)
    batch.reset()
    while not batch.step(batch.random_actions()).truncated[0]:
        pass
    assert (batch.game(0).name, batch.game(0).position) == (name, start)


def test_a_table_is_for_its_own_start(tmp_path):
    solver = libflex.Solver()
    Game(NAMES[0]).solve(method="retrograde", using=solver)
    solver.save(tmp_path / "table")
    libflex.Solver().load(Game(NAMES[0]), tmp_path / "table")
    with pytest.raises(libflex.FlexError, match="start="):
        libflex.Solver().load(Game("hexapawn"), tmp_path / "table")


def test_other_formats_write_the_start_or_refuse(tmp_path):
    game = Game("english-draughts", start="B:W21,22:B1")
    libflex.write_records(tmp_path / "game.pdn", [libflex.Record(game)])
    assert libflex.read_record(tmp_path / "game.pdn").game.position == "B:W21,22:B1"
    game = Game("othello")
    game.push("f5")
    game = Game("othello", start=game.position)
    game.push("d6")
    with pytest.raises(libflex.UnsupportedError, match="no start position"):
        libflex.write_records(tmp_path / "game.txt", [libflex.Record(game)], format="transcript")


def rows_as_made(moves, size):
    """The scores of morpion:scoring=as-made, straight from its rules."""
    cells = [(file, rank) for rank in range(size) for file in range(size)]
    lines = [
        [(f + i * east, r + i * north) for i in range(size)]
        for east, north in [(1, 0), (0, 1), (1, 1), (-1, 1)]
        for f, r in cells
        if (f - east, r - north) not in cells
    ]
    lines = [[cell for cell in line if cell in cells] for line in lines]
    rows = sorted(
        (min(i, len(line) - 4 - i), i, line[i : i + 4])
        for line in lines
        for i in range(len(line) - 3)
    )
    pieces, counted = (set(), set()), ([], [])
    for ply, move in enumerate(moves):
        own, made = pieces[ply % 2], counted[ply % 2]
        own.add((ord(move[0]) - ord("a"), int(move[1]) - 1))
        for _, _, row in rows:
            if own.issuperset(row) and all(len(other.intersection(row)) < 2 for other in made):
                made.append(set(row))
    return tuple(map(len, counted))


@pytest.mark.parametrize("size", [6, 7, 8])
def test_morpion_as_made_follows_its_rules(size):
    generator, differing = random.Random(size), 0
    for _ in range(60):
        game, final = Game("morpion", size=size, scoring="as-made"), Game("morpion", size=size)
        while not game.is_over:
            # Each player keeps mostly to his own ranks, so that long runs are common.
            own = [move for move in game.legal_moves if int(move[1]) % 2 == game.mover]
            move = generator.choice(own if own and generator.random() < 0.8 else game.legal_moves)
            game.push(move)
            final.push(move)
        assert game.scores == rows_as_made(game.history, size)
        assert Game(game.name, position=game.position).scores == game.scores
        differing += game.scores != final.scores
    assert (differing > 0) == (size > 6)


def test_halma_without_steps_has_only_the_jumps():
    def is_step(move):
        return all(abs(ord(a) - ord(b)) <= 1 for a, b in zip(move[:2], move[3:], strict=True))

    game, generator = Game("halma-six"), random.Random(1)
    for _ in range(40):
        jumps = {move for move in game.legal_moves if not is_step(move)}
        literal = Game("halma-six", steps=False, position=game.position)
        assert set(literal.legal_moves) == (jumps or {"pass"})
        game.push(game.random_move(generator))


def test_a_wolf_on_a_light_cell_cannot_be_stopped():
    game = Game("wolf-and-lambs", wolf="any")
    assert len(game.legal_moves) == 8
    game.push("a8")
    assert game.solve().value.result == 0


def test_othello_on_4_by_4_is_won_by_white():
    """By 11 discs to 3, and the two empty cells go to the winner."""
    value = Game("othello", size=4).solve(margin=True).value
    assert (value.result, value.margin) == (1, -10)


@pytest.mark.parametrize("name", ["othello", "reversi"])
def test_a_small_board_plays_as_the_middle_of_the_full_one(name):
    def shifted(move):
        return chr(ord(move[0]) + 1) + str(int(move[1]) + 1)

    generator = random.Random(1)
    for _ in range(20):
        small, full = Game(name, size=6), Game(name)
        while not small.is_over and small.legal_moves != ("pass",):
            inner = {move for move in full.legal_moves if not set(move) & set("ah18")}
            assert set(map(shifted, small.legal_moves)) == inner
            move = small.random_move(generator)
            small.push(move)
            full.push(shifted(move))
            assert small.scores == full.scores


def test_the_small_solver_agrees_with_minimax():
    def minimax(game):
        if game.is_over:
            lead = game.scores[game.mover] - game.scores[1 - game.mover]
            return lead + (36 - sum(game.scores)) * ((lead > 0) - (lead < 0))
        margins = []
        for move in game.legal_moves:
            game.push(move)
            margins.append(-minimax(game))
            game.pop()
        return max(margins)

    generator = random.Random(2)
    for _ in range(6):
        game = Game("othello", size=6)
        while sum(game.scores) < 29 and not game.is_over:
            game.push(game.random_move(generator))
        assert game.solve(margin=True).margin == minimax(game)


@pytest.mark.parametrize("suffix", ["txt", "pgn", "ggf", "obf", "wtb"])
def test_formats_of_the_full_board_refuse_a_small_one(suffix, tmp_path):
    game = Game("othello", size=6)
    game.push("c2")
    form = "transcript" if suffix == "txt" else suffix
    with pytest.raises(libflex.UnsupportedError, match="8 by 8"):
        libflex.write_records(tmp_path / f"game.{suffix}", [libflex.Record(game)], format=form)
