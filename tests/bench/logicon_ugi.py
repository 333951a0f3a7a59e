"""Makes xvier or Fairy-Stockfish a UGI engine for logicon: logicon_ugi.py xvier|fairy PROGRAM"""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

VARIANT = f"""[logicon]
maxRank = 8
maxFile = 8
immobile = p
startFen = 8/8/8/8/8/8/8/8[{"P" * 32}{"p" * 32}] w - - 0 1
pieceDrops = true
dropOnTop = true
doubleStep = false
castling = false
stalemateValue = draw
immobilityIllegal = false
connectN = 4
"""

Player = Callable[[list[str], str], str]
"""Gives the next move, from the moves so far and the line `go`."""


@contextmanager
def started(*command: str) -> Iterator[tuple[Callable[[str], object], Callable[[str], str]]]:
    """Runs a program. Gives a function to write to it, and one to read up to some last character
    or, for an empty one, a single character."""
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as process:
        assert process.stdin and process.stdout
        source, sink = process.stdout, process.stdin

        def read(last: str) -> str:
            text = ""
            while not text or not text.endswith(last):
                byte = source.read(1)
                if not byte:
                    raise EOFError(f"{command[0]} has stopped")
                text += byte.decode("latin-1")
            return text

        try:
            yield lambda text: sink.write(text.encode()), read
        finally:
            process.kill()


@contextmanager
def xvier(program: str) -> Iterator[Player]:
    """It takes no position, and so no opening, but varies its own play."""
    with started(program, "8", "8") as (write, read):
        read("C")
        write("5")
        read("5")

        def move(moves: list[str], _go: str) -> str:
            write(moves[-1] if moves else "s")
            return read("").lower()

        yield move


@contextmanager
def fairy(program: str) -> Iterator[Player]:
    with tempfile.TemporaryDirectory() as folder, started(program) as (write, read):
        variants = Path(folder, "variants.ini")
        variants.write_text(VARIANT)
        write(f"uci\nsetoption name VariantPath value {variants}\n")
        write("setoption name UCI_Variant value logicon\nisready\n")
        read("readyok\n")

        def move(moves: list[str], go: str) -> str:
            drops = (f"P@{file}{moves[: ply + 1].count(file)}" for ply, file in enumerate(moves))
            write(f"position startpos moves {' '.join(drops)}\n")
            write(go)
            read("bestmove P@")
            return read("\n")[0]

        yield move


def main() -> None:
    start = {"xvier": xvier, "fairy": fairy}[sys.argv[1]]
    with ExitStack() as running:
        for line in sys.stdin:
            command, *words = line.split()
            if command == "uginewgame":
                running.close()
                player = running.enter_context(start(sys.argv[2]))
            elif command == "position":
                moves = words[2:]
            elif command == "go":
                print("bestmove", player(moves, line), flush=True)
            elif command in ("ugi", "isready"):
                print("ugiok" if command == "ugi" else "readyok", flush=True)


if __name__ == "__main__":
    main()
