"""A player's clock."""

import ctypes

from libflex import _structs
from libflex._handle import checked, encode
from libflex._library import SHORT


class Clock:
    """The time that one player has left. Pass it to `Game.search`, and charge each move to it.

    `Clock("60+1")` reads a time control as PGN writes it. `Clock(seconds=5.2, increment=1)` takes
    the state of a clock that is kept elsewhere.
    """

    __slots__ = ("increment", "moves_to_go", "period_moves", "period_seconds", "seconds")

    def __init__(
        self,
        time_control: str | None = None,
        *,
        seconds: float = 0,
        increment: float = 0,
        moves_to_go: int = 0,
    ) -> None:
        self.seconds = seconds
        self.increment = increment
        self.moves_to_go = moves_to_go
        self.period_seconds = 0.0
        self.period_moves = 0
        if time_control is not None:
            if seconds or increment or moves_to_go:
                raise TypeError("give a time control or the clock's state, not both")
            struct = _structs.Clock()
            text = encode(time_control, "a time control")
            checked(SHORT["clock_parse"], ctypes.byref(struct), text)
            self._take(struct)

    def _struct(self) -> _structs.Clock:
        return _structs.Clock(**{name: getattr(self, name) for name in Clock.__slots__})

    def _take(self, struct: _structs.Clock) -> None:
        for name in Clock.__slots__:
            setattr(self, name, getattr(struct, name))

    def charge(self, seconds: float) -> bool:
        """Charges a move and adds the increment. True if the time ran out instead."""
        struct = self._struct()
        late = checked(SHORT["clock_charge"], ctypes.byref(struct), float(seconds))
        self._take(struct)
        return bool(late)

    def __repr__(self) -> str:
        names = ("seconds", "increment", "moves_to_go")
        return f"Clock({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"
