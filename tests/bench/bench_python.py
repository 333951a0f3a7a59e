"""The Python package: moves one by one, batches, their tree search, and the import.

The batches and the search need NumPy.
"""

import importlib.util
import os
import random
import sys
import time
from typing import Any

from common import BUILD, ROOT, row, run

os.environ.setdefault("LIBFLEX_LIBRARY", str(BUILD / "lib" / "libflex.so"))
os.environ["PYTHONPATH"] = str(ROOT / "bindings" / "python")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
sys.path.insert(0, os.environ["PYTHONPATH"])

import libflex

SECONDS = 1.5
BATCH_GAMES = 4096
SEARCH_GAMES, SIMULATIONS = 1024, 100


def plies_per_second(name: str) -> float:
    game, choose = libflex.Game(name), random.Random(1).choice
    plies, started = 0, time.process_time()
    while (spent := time.process_time() - started) < SECONDS:
        game.reset()
        while moves := game.legal_moves:
            game.push(choose(moves))
        plies += game.plies
    return plies / spent


def steps_per_second(name: str) -> float:
    batch = libflex.Batch(name, BATCH_GAMES)
    steps, started = 0, time.process_time()
    while (spent := time.process_time() - started) < SECONDS:
        batch.step(batch.random_actions())
        steps += BATCH_GAMES
    return steps / spent


def simulations_per_second(name: str) -> float:
    """Self-play with a network that costs nothing. Only simulations that reach it are counted."""
    import numpy as np

    search = libflex.TreeSearch(name, SEARCH_GAMES)
    priors = np.ones((SEARCH_GAMES, search.spaces.actions), np.float32)
    values, rows = np.zeros(SEARCH_GAMES, np.float32), []

    def evaluate(observations: Any, masks: Any) -> tuple[Any, Any]:
        rows.append(len(masks))
        return priors[: len(masks)], values[: len(masks)]

    def play(moves: int) -> None:
        for _ in range(moves):
            search.step(search.run(evaluate, SIMULATIONS, noise=0.25, temperature=1).actions)

    play(2)  # The trees' memory is touched for the first time.
    rows.clear()
    started = time.process_time()
    play(30)
    return sum(rows) / (time.process_time() - started)


def import_seconds() -> float:
    timed = "import time; t = time.perf_counter(); import libflex; print(time.perf_counter() - t)"
    return sorted(float(run(sys.executable, "-c", timed)) for _ in range(7))[3]


def main() -> None:
    for name in ("othello", "connect-four", "english-draughts"):
        work = f"{name}, random games by `legal_moves` and `push`"
        row(work, f"{plies_per_second(name) / 1e3:.0f} k plies/s")
        if importlib.util.find_spec("numpy"):
            work = f"{name}, a batch of {BATCH_GAMES} with observations, masks and random actions"
            row(work, f"{steps_per_second(name) / 1e6:.1f} M steps/s")
            work = f"{name}, a tree search of {SIMULATIONS} simulations in {SEARCH_GAMES} games"
            row(work, f"{simulations_per_second(name) / 1e6:.2f} M simulations/s")
        else:
            print(f"({sys.executable} has no NumPy, so the batch is left out.)")
    row("`import libflex`, median of 7", f"{import_seconds() * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
