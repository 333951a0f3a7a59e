"""The catalogue of games, and adding to it."""

import ctypes
import os
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from libflex import _context, _structs
from libflex._handle import Handle, StrPath, decode, encode, word_for
from libflex._library import SHORT
from libflex._values import ProgressCallback, progress_pointer
from libflex.errors import UnknownGameError

if TYPE_CHECKING:
    from libflex._rules import Rules

RulesClass = TypeVar("RulesClass", bound="type[Rules]")
OPTION_TYPES = ("integer", "flag", "choice", "cell", "cells", "letters")
_ZERO_IS_OFF, _POSITION = 1, 2


class Option(NamedTuple):
    name: str
    type: str
    """One of "integer", "flag", "choice", "cell", "cells", "letters" and "position"."""
    default: str | None
    """As text; None where the option starts unset."""
    help: str = ""
    choices: tuple[str, ...] = ()
    min: int = 0
    max: int = 0
    zero_is_off: bool = False
    """Whether an integer may be 0 as well as in its range."""


class Entry(NamedTuple):
    """A game in the catalogue."""

    id: str
    alias: str
    title: str
    original_name: str
    source: str
    number: str
    family: str
    rules: str
    min_players: int
    max_players: int
    options: tuple[Option, ...]

    def __repr__(self) -> str:
        return f"<Entry {self.id}: {self.title}>"


def _option(context: Handle, index: int, option_index: int) -> Option:
    option = context.fill("catalogue_option", _structs.Option, index, option_index)
    kind, choices = word_for(option.type, OPTION_TYPES), decode(option.choices)
    return Option(
        name=decode(option.name),
        type="position" if option.flags & _POSITION else kind,
        default=decode(option.default_value) or None,
        help=decode(option.help),
        choices=tuple(choices.split("|") if kind == "choice" else choices),
        min=option.min,
        max=option.max,
        zero_is_off=bool(option.flags & _ZERO_IS_OFF),
    )


def entry_at(context: Handle, index: int) -> Entry:
    found = context.fill("catalogue_entry", _structs.Entry, index)
    return Entry(
        min_players=found.min_players,
        max_players=found.max_players,
        options=tuple(_option(context, index, i) for i in range(found.option_count)),
        **{name: decode(getattr(found, name)) for name in Entry._fields[:-3]},
    )


def games() -> list[Entry]:
    """Every game, with those that were added last."""
    context = _context.current()
    return [entry_at(context.handle, index) for index in range(len(context))]


def entry(name: str) -> Entry:
    """The game with this id, alias or number."""
    context = _context.current().handle
    text = encode(name, "a game's name", UnknownGameError)
    return entry_at(context, context.call("catalogue_find", text))


def load_plugin(path: StrPath) -> list[Entry]:
    """Adds a shared object's games and returns them. It is native code: load what you trust."""
    origin = os.path.realpath(os.fsdecode(path))
    context = _context.including(origin)
    return [entry(name) for name, its in context.origin_of.items() if its == origin]


def register(rules: RulesClass) -> RulesClass:
    """Adds a class of rules under its `id`, in place of an earlier class. Works as a decorator."""
    from libflex._rules import Rules

    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise TypeError(f"a game is a name or a subclass of libflex.Rules, not {rules!r}")
    _context.including(rules)
    return rules


def verify(
    game: "str | type[Rules]",
    *,
    plies: int = 500,
    seed: int = 0,
    option_ends: bool = False,
    progress: ProgressCallback | None = None,
) -> int:
    """Runs the conformance suite: raises RulesError, or returns how many sets of options passed."""
    name = encode(game if isinstance(game, str) else register(game).id, "a game's name")
    settings = _structs.VerifySettings(
        flags=bool(option_ends), seed=seed, plies=plies, progress=progress_pointer(progress)
    )
    return _context.current().handle.call_long("context_verify", name, ctypes.byref(settings))


def cpu_path() -> str:
    """The code in use: "avx2" or "portable"."""
    return decode(SHORT["context_cpu_path"](_context.current().handle))
