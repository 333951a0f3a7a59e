"""The C descriptor of a game written in Python."""

import ctypes
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from libflex import _shield, _structs
from libflex._catalogue import OPTION_TYPES
from libflex._geometry import SITE_KINDS
from libflex._handle import choice, decode, encode
from libflex._hooks import ERROR_HOOK, ERROR_OPTION, SIGNATURES, Hooks, refuse
from libflex._rules import Place, Rules, Setting
from libflex.errors import PluginError, RulesError

_ABI = 1
_ONE_THREAD = 16
_COLOURS = (0x26262B, 0xF4F1E8, 0xD6453D, 0x2F6FD0, 0x2E9E5B, 0xF2C230, 0x8E54C9, 0xE8842C)
_OPTIONAL_HOOKS = ("result", "scores", "evaluate")


def _prototype(signature: str) -> Any:
    """A function's type, with the first pointer that `signature` leaves out."""
    result, *arguments = (_structs.TYPES[kind] for kind in signature.split())
    return ctypes.CFUNCTYPE(result, ctypes.c_void_p, *arguments)


def _option(name: str, setting: Setting) -> _structs.Option:
    default, values, choices, low, high = setting.default, setting.values, None, 0, 0
    if isinstance(default, bool):
        kind, default, high = "flag", "on" if default else "off", 1
    elif isinstance(values, range) and values.step == 1:
        kind, low, high = "integer", values.start, values.stop - 1
    elif isinstance(default, str) and not isinstance(values, range):
        kind, choices = "choice", encode("|".join(values), "a choice")
    else:
        raise PluginError(f"the option {name} needs a range without gaps, or a list of strings")
    return _structs.Option(
        type=OPTION_TYPES.index(kind),
        name=encode(name.replace("_", "-"), "an option's name"),
        help=encode(setting.help, "an option's help"),
        default_value=encode(str(default), "a default"),
        choices=choices,
        min=low,
        max=high,
    )


class _Setup:
    """The library's calls for `configure`."""

    def __init__(self, address: int) -> None:
        self.address = address
        self.fields = _structs.Setup.from_address(address)

    def call(self, name: str, signature: str, *arguments: object) -> Any:
        function = getattr(_structs.SetupCalls.from_address(self.fields.calls), name)
        return _prototype(signature)(function)(self.address, *arguments)

    def option(self, name: str, setting: Setting) -> int | str:
        key = name.replace("_", "-").encode()
        if isinstance(setting.default, str):
            return decode(self.call("option_text", "text text", key))
        return type(setting.default)(self.call("option", "i32 text", key))

    def _add_board(self, hooks: Hooks) -> None:
        rules, board = hooks.rules, hooks.board
        for one in board.places:
            site = _structs.Site(
                kind=choice(one.kind, SITE_KINDS[:-1], f"the kind of {one.name}"),
                name=encode(one.name, "a place's name"),
                flags=bool(one.dark),
                **{axis: getattr(one, axis) for axis in ("x", "y", "dx", "dy")},
            )
            self.call("add_site", "void u32 ptr", hooks.bits[one.name], ctypes.byref(site))
            if one.holds:
                piece = choice(one.holds, tuple(rules.pieces), f"what {one.name} holds")
                field = choice(one.name, list(rules.counters) or ["the counters"], "a hand's name")
                self.call("fill_hand", "void u32 u32 u32", hooks.bits[one.name], piece, field)
        places = {one.name: one for one in board.places}

        def place(name: str) -> Place:
            if name not in places:
                raise RulesError(f"{rules.id}: its board names {name!r}, which is no place")
            return places[name]

        for start, end in ((place(a), place(b)) for a, b in board.lines):
            line = _structs.BoardLine(owner=-1, x1=start.x, y1=start.y, x2=end.x, y2=end.y)
            self.call("add_line", "void ptr", ctypes.byref(line))
        for kind, regions in enumerate((board.camps, board.goals)):
            for owner, names in enumerate(regions):
                bits = sum({1 << hooks.bits[place(name).name] for name in names})
                words = (ctypes.c_uint64 * 8)(*(bits >> 64 * word for word in range(8)))
                self.call("add_region", "void u32 i32 ptr u32", kind, owner, words, len(words))

    def describe(self, hooks: Hooks) -> None:
        rules = hooks.rules
        self.fields.players = rules.players
        self.fields.state_size = hooks.size
        self.fields.max_moves = _structs.MAX_MOVES
        self.fields.traits |= _ONE_THREAD
        if hooks.width or hooks.height:
            grid = _structs.Grid(width=hooks.width, height=hooks.height, stride=hooks.width)
            self.call("add_grid", "void ptr", ctypes.byref(grid))
        self._add_board(hooks)
        for name in hooks.buttons:
            site = _structs.Site(kind=SITE_KINDS.index("button"), name=encode(name, "a button"))
            self.call("add_site", "void u32 ptr", hooks.bits[name], ctypes.byref(site))
        for kind, symbol in enumerate(rules.pieces if rules.grid else ""):
            piece = _structs.Piece(
                owner=kind if kind < rules.players else -1,
                name=encode(symbol, "a symbol"),
                symbol=ord(symbol),
                colour=_COLOURS[kind % len(_COLOURS)],
            )
            self.call("add_piece", "void ptr", ctypes.byref(piece))
        for name in rules.counters:
            highest = rules.counters[name] if isinstance(rules.counters, Mapping) else 2**31 - 1
            field = _structs.Field(name=encode(name, "a counter"), max=highest)
            self.call("add_field", "void ptr", ctypes.byref(field))


class Descriptor:
    """Holds all that the library points to. A config is an index into `variants`."""

    def __init__(self, rules_class: type[Rules]) -> None:
        self.rules_class = rules_class
        self.variants: list[Hooks] = []
        self.variant_of: dict[tuple[int | str, ...], int] = {}
        self.hooks = _structs.Hooks(
            **{
                name: _shield.callback(_prototype(signature), self._dispatch(name), harmless)
                for name, (signature, harmless) in SIGNATURES.items()
                if name not in _OPTIONAL_HOOKS
                or getattr(rules_class, name) is not getattr(Rules, name)
            }
        )
        self.option_list = [_option(*item) for item in rules_class.options.items()]
        self.options = (_structs.Option * len(self.option_list))(*self.option_list)
        setting = rules_class.options.get("players")
        players = setting.values if setting else [rules_class.players]
        self.rules = _structs.Rules(
            abi=_ABI,
            id=encode(rules_class.id, "a game's id"),
            title=encode(rules_class.title, "a game's title"),
            rules=encode(inspect.cleandoc(rules_class.__doc__ or ""), "the rules text"),
            min_players=players[0],
            max_players=players[-1],
            options=ctypes.addressof(self.options),
            option_count=len(self.options),
            quiet_limit=rules_class.quiet_limit,
            config_size=ctypes.sizeof(ctypes.c_uint32),
            configure=_shield.callback(_prototype("i32 ptr ptr"), self._configure, ERROR_HOOK),
            hooks=ctypes.addressof(self.hooks),
        )

    def _dispatch(self, name: str) -> Callable[..., Any]:
        method, variants, index_at = (
            getattr(Hooks, name),
            self.variants,
            ctypes.c_uint32.from_address,
        )
        return lambda config, *arguments: method(variants[index_at(config).value], *arguments)

    def _configure(self, address: int, config: int, error: int) -> int:
        setup = _Setup(address)
        options = {name: setup.option(name, one) for name, one in self.rules_class.options.items()}
        key = tuple(options.values())
        if key not in self.variant_of:
            try:
                rules = self.rules_class(**options)
            except ValueError as refusal:
                return refuse(error, ERROR_OPTION, str(refusal))
            vars(rules).update(options | vars(rules))
            hooks = Hooks(rules)
            self.variants.append(hooks)
            self.variant_of[key] = self.variants.index(hooks)
        ctypes.c_uint32.from_address(config).value = self.variant_of[key]
        setup.describe(self.variants[self.variant_of[key]])
        return 0
