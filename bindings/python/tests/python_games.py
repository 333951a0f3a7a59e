"""Games for the tests, in a module so that other processes can unpickle them."""

from typing import ClassVar

from libflex import Board, Place, Result, Rules, Setting

State = tuple[int, int]
CELLS = [file + rank for rank in "123" for file in "abc"]
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]


class TakeAway(Rules):
    """Take one to three stones. Whoever takes the last one wins."""

    options: ClassVar = {"stones": Setting(10, range(1, 100)), "last_loses": Setting(False)}
    buttons = (1, 2, 3)
    counters = ("stones",)

    def start(self) -> State:
        return self.stones, 0

    def mover(self, state: State) -> int:
        return state[1]

    def moves(self, state: State) -> list[int]:
        return [take for take in (1, 2, 3) if take <= state[0]]

    def play(self, state: State, move: int) -> State:
        return state[0] - move, 1 - state[1]

    def result(self, state: State) -> Result:
        return state[1] if self.last_loses else 1 - state[1]

    def view(self, state: State) -> dict[str, int]:
        return {"stones": state[0]}


class Noughts(Rules):
    grid = (3, 3)

    def start(self) -> str:
        return "." * 9

    def mover(self, state: str) -> int:
        return 1 - state.count(".") % 2

    def has_row(self, state: str) -> bool:
        return any(state[a] == state[b] == state[c] != "." for a, b, c in ROWS)

    def moves(self, state: str) -> list[str]:
        return [] if self.has_row(state) else [CELLS[i] for i in range(9) if state[i] == "."]

    def play(self, state: str, move: str) -> str:
        at = CELLS.index(move)
        return state[:at] + "XO"[self.mover(state)] + state[at + 1 :]

    def result(self, state: str) -> Result:
        return 1 - self.mover(state) if self.has_row(state) else "draw"

    def view(self, state: str) -> dict[str, str]:
        return dict(zip(CELLS, state, strict=True))


class Hex(Rules):
    """First joins the top to the bottom, and Second the left to the right."""

    options: ClassVar = {"size": Setting(3, range(2, 6))}

    def __init__(self, size: int) -> None:
        self.size = size
        self.at = {(q, r): f"{chr(97 + q)}{r + 1}" for r in range(size) for q in range(size)}
        self.names = list(self.at.values())
        self.near = [
            [self.names.index(self.at[q + a, r + b]) for a, b in STEPS if (q + a, r + b) in self.at]
            for q, r in self.at
        ]
        self.grid = Board(
            [Place(name, q + r / 2, r * 0.75**0.5) for (q, r), name in self.at.items()],
            [(self.names[i], self.names[j]) for i, js in enumerate(self.near) for j in js if i < j],
        )

    def start(self) -> str:
        return "." * self.size**2

    def mover(self, state: str) -> int:
        return (len(state) - state.count(".")) % 2

    def moves(self, state: str) -> list[str]:
        last = 1 - self.mover(state)
        own = {i for i, piece in enumerate(state) if piece == "XO"[last]}
        joined = [i for i in own if divmod(i, self.size)[last] == 0]
        for i in joined:
            joined += own.intersection(self.near[i]).difference(joined)
        if any(divmod(i, self.size)[last] == self.size - 1 for i in joined):
            return []
        return [name for name, piece in zip(self.names, state, strict=True) if piece == "."]

    def play(self, state: str, move: str) -> str:
        at = self.names.index(move)
        return state[:at] + "XO"[self.mover(state)] + state[at + 1 :]

    def view(self, state: str) -> dict[str, str]:
        return dict(zip(self.names, state, strict=True))
