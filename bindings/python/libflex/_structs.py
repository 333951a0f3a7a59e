"""The structs and callbacks of the C headers. A test compares each with the compiler's layout."""

import ctypes
from ctypes import CFUNCTYPE, c_int32, c_int64, c_uint64, c_void_p
from typing import Any

MAX_PLAYERS = 6
MAX_MOVES = 4096
MAX_SITES = 512
MAX_CLICKS = 64
MAX_PATH = 128
MAX_TEXT = 4096
MAX_STATE = 512
MAX_FIELDS = 32
MAX_SYMMETRIES = 24
NO_MOVE = 2**64 - 1

TYPES: dict[str, Any] = {
    "char": ctypes.c_char,
    "u8": ctypes.c_uint8,
    "u16": ctypes.c_uint16,
    "u32": ctypes.c_uint32,
    "u64": ctypes.c_uint64,
    "i32": ctypes.c_int32,
    "i64": ctypes.c_int64,
    "f32": ctypes.c_float,
    "f64": ctypes.c_double,
    "text": ctypes.c_char_p,
    "ptr": ctypes.c_void_p,
    "void": None,
}


def fields(declarations: str) -> list[tuple[str, Any]]:
    """The size and then `type name name[length]; ...` as ctypes wants them."""
    found = [("size", TYPES["u32"])]
    for declaration in declarations.split(";"):
        kind, *names = declaration.split()
        for item in names:
            name, _, length = item.partition("[")
            found.append((name, TYPES[kind] * int(length[:-1]) if length else TYPES[kind]))
    return found


class Struct(ctypes.Structure):
    """Knows its size, and refuses the integers that ctypes would silently wrap."""

    def __init__(self, **values: Any) -> None:
        self.size = ctypes.sizeof(self)
        for name, value in values.items():
            try:
                setattr(self, name, value)
            except TypeError:
                raise TypeError(f"{name} cannot be of type {type(value).__name__}") from None
            kept = getattr(self, name)
            if isinstance(kept, int) and hasattr(value, "__index__") and kept != value:
                raise ValueError(f"{name} cannot be {value}")


class Error(Struct):
    _fields_ = fields("i32 code offset; char message[500] key[48] arguments[464]")


class Message(Struct):
    _fields_ = fields("char key[48] arguments[464] text[500]")


class Progress(Struct):
    _fields_ = fields("u32 depth; u64 nodes; f64 seconds fraction")


class ContextSettings(Struct):
    _fields_ = fields("u32 flags; ptr allocate user")


class Entry(Struct):
    _fields_ = fields(
        "u32 option_count; text id alias title original_name source number family rules;"
        "u32 min_players max_players"
    )


class Option(Struct):
    _fields_ = fields(
        "u32 type; text name help default_value choices; i32 min max; u32 flags reserved"
    )


class GameInfo(Struct):
    _fields_ = fields(
        "u32 index; text id; u32 players max_moves traits repetition quiet_limit max_plies"
    )


class Ply(Struct):
    _fields_ = fields("u32 mover; u64 move; char text[256]")


class Outcome(Struct):
    _fields_ = fields(
        "i32 result; text reason; u32 ending score_count; i32 scores[6];"
        "u32 repetitions quiet_plies; text reason_key"
    )


class Site(Struct):
    _fields_ = fields("u16 id kind; text name label; f32 x y dx dy; u32 flags reserved")


class Piece(Struct):
    _fields_ = fields("i32 owner; text name; u32 symbol shape colour reserved")


class Player(Struct):
    _fields_ = fields("u32 colour; text name")


class BoardLine(Struct):
    _fields_ = fields("i32 owner; f32 x1 y1 x2 y2")


class Caption(Struct):
    _fields_ = fields("f32 x y; u32 reserved; text text")


class Region(Struct):
    _fields_ = fields("u32 kind; i32 owner; u32 reserved; u8 sites[512]")


class Geometry(Struct):
    _fields_ = fields(
        "u32 site_count piece_count line_count caption_count region_count commit;"
        "f32 left top right bottom"
    )


class PerftSettings(Struct):
    _fields_ = fields("u32 threads; u64 table_bytes; ptr progress user")


class PlayoutSettings(Struct):
    _fields_ = fields(
        "u32 threads; u64 games seed; f64 seconds; u32 max_plies reserved; ptr progress user"
    )


class PlayoutTotals(Struct):
    _fields_ = fields(
        "u32 reserved; u64 games plies wins[6] draws solved failed truncated; f64 seconds"
    )


class VerifySettings(Struct):
    _fields_ = fields("u32 flags; u64 seed plies; ptr progress user")


class Value(Struct):
    _fields_ = fields(
        "u32 kind; i32 result; u32 flags plies; i32 margin evaluation at_least[6] at_most[6];"
        "f32 expected[6]"
    )


class SearchSettings(Struct):
    _fields_ = fields(
        "u32 method; f64 seconds; u64 nodes seed; u32 depth level threads lines; ptr progress user;"
        "ptr clock moves; u32 move_count reserved"
    )


class Clock(Struct):
    _fields_ = fields(
        "u32 moves_to_go; f64 seconds increment period_seconds; u32 period_moves reserved"
    )


class PlyAnalysis(Struct):
    _fields_ = fields("u32 mover; u64 move best; f32 loss; u32 mark flags reserved")


class SearchReport(Struct):
    _fields_ = fields("u32 method; u64 best nodes; f64 seconds; u32 depth ending lines reserved")


class BookSettings(Struct):
    _fields_ = fields(
        "u32 threads; f64 seconds; u64 positions memory_bytes; u32 nodes solve plies reserved;"
        "ptr network; text checkpoint; ptr progress user"
    )


class TablebaseSettings(Struct):
    _fields_ = fields(
        "u32 threads; u64 memory_bytes; u32 stage parts part reserved; ptr progress user"
    )


class TablebaseReport(Struct):
    _fields_ = fields(
        "u32 stages slices built; u64 positions wins draws losses bytes; f64 seconds;"
        "u32 longest reserved"
    )


class TrainSettings(Struct):
    _fields_ = fields(
        "u32 threads; f64 seconds; u64 games seed; u32 nodes hidden stages max_bytes;"
        "text tuples checkpoint; ptr progress user"
    )


class TrainReport(Struct):
    _fields_ = fields(
        "u32 ending; u64 games positions; f64 seconds fraction score; u32 round_games round_nodes"
    )


class SolveSettings(Struct):
    _fields_ = fields(
        "u32 threads; f64 seconds; u64 nodes; u32 method wanted max_plies reserved;"
        "ptr progress user; text checkpoint; ptr reserved_pointer"
    )


class SolveReport(Struct):
    _fields_ = fields(
        "u32 method ending flags; u64 best nodes positions solutions memory_bytes; f64 seconds;"
        "u32 depth grundy line_length move_count; char theory[512]"
    )


class RecordInfo(Struct):
    _fields_ = fields(
        "i32 result; u32 tag_count note_count; text also_fits; u32 termination reserved"
    )


class NodeInfo(Struct):
    _fields_ = fields(
        "u32 flags parent first_child next_sibling ply mover note_count; text text; u64 move;"
        "f64 clock elapsed evaluation"
    )


class Tag(Struct):
    _fields_ = fields("u32 reserved; text name bytes text")


class Note(Struct):
    _fields_ = fields("u32 kind ply reserved; text bytes text")


_NAME_FILES = "ptr players; u64 player_bytes; ptr tournaments; u64 tournament_bytes"


class ReaderSettings(Struct):
    _fields_ = fields(
        "u32 format; text path; ptr read user bytes; u64 byte_count; text name game;"
        f"{_NAME_FILES}; u32 encoding reserved"
    )


class ReaderPlace(Struct):
    _fields_ = fields("u32 format; u64 number line plies")


class WriterSettings(Struct):
    _fields_ = fields(f"u32 format; text path; ptr write user; {_NAME_FILES}")


class Spaces(Struct):
    _fields_ = fields(
        "u32 layout actions observation_bytes planes cells players counters height width"
    )


class BatchSettings(Struct):
    _fields_ = fields("u32 count layout max_plies flags")


class BatchArrays(Struct):
    _fields_ = fields(
        "u32 reserved; ptr observations masks movers rewards terminated truncated "
        "final_observations where"
    )


class TreeSearchSettings(Struct):
    _fields_ = fields(
        "u32 simulations; u64 memory_bytes seed; f64 exploration noise noise_alpha temperature;"
        "u32 temperature_plies gumbel flags reserved"
    )


class TreeSearchResults(Struct):
    _fields_ = fields("u32 reserved; ptr actions visits policies action_values values proved")


class Rules(Struct):
    _fields_ = fields(
        "u32 abi; text id alias title original_name source number family rules;"
        "u32 min_players max_players; ptr options;"
        "u32 option_count quiet_limit config_size reserved; ptr configure hooks user destroy"
    )


class Hooks(Struct):
    _fields_ = fields(
        "u32 reserved; ptr kernels start mover moves apply gesture get_position set_position "
        "result scores margin format_move parse_move interpret format_position parse_position "
        "failure count_moves is_over random_move evaluate"
    )


class Setup(Struct):
    _fields_ = fields(
        "u32 players; ptr calls user hooks;"
        "u32 state_size compared_size max_moves max_plies traits style; u64 packed_limit"
    )


class SetupCalls(Struct):
    _fields_ = fields(
        "u32 reserved; ptr option option_text option_cells option_default option_unused add_grid "
        "add_site label_site fill_hand add_piece add_field add_line add_caption add_region "
        "name_player"
    )


class Grid(Struct):
    _fields_ = fields("u32 width height stride flags reserved; ptr present playable")


class Field(Struct):
    _fields_ = fields("u32 type; text name choices; i32 max; u32 reserved")


class Position(Struct):
    _fields_ = fields("u32 mover; u64 pieces[256]; i32 fields[32]")


class Gesture(Struct):
    _fields_ = fields("u32 form way way_count click_count path_count; u16 clicks[64] path[128]")


PROGRESS_FN = CFUNCTYPE(c_int32, c_void_p, c_void_p)
READ_FN = CFUNCTYPE(c_int64, c_void_p, c_void_p, c_uint64)
WRITE_FN = CFUNCTYPE(c_int32, c_void_p, c_void_p, c_uint64)
