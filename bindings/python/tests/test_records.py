import copy
import io
import pickle

import pytest

import libflex
from libflex import Game, Record

PDN = """\
[Event "Caf\xe9"]
[GameType "21"]
1. 11-15 {Old Faithful} 23-19 1-0

[GameType "21"]
1. 11-15 22-18 2. 9-13 *

[GameType "21"]
1. 9-14 *
"""


def played(name, moves):
    game = Game(name)
    game.push_all(moves)
    return game


def test_a_record_is_saved_and_read(tmp_path):
    game = played("logicon:width=5", "a b c")
    record = Record(game, {"Event": 'a "quoted" {name}', "Site": "here"})
    del record.tags["Site"]
    record.add_note(1, "early")
    record.result = 1
    record.save(tmp_path / "game.flex")
    for twin in (
        libflex.read_record(tmp_path / "game.flex"),
        pickle.loads(pickle.dumps(record)),
        copy.deepcopy(record),
    ):
        assert (twin.game, twin.result) == (game, 1)
        assert twin.tags == {"Event": 'a "quoted" {name}'}
        assert twin.notes == ((1, "comment", "early", b"early"),)
    record.game.pop()
    assert record.game == game


@pytest.mark.parametrize("wrap", [bytes, bytearray, io.BytesIO, lambda b: io.StringIO(b.decode())])
def test_a_bad_game_is_reported_and_the_rest_are_read(wrap):
    reader = libflex.read_records(wrap(PDN.encode()))
    first = next(reader)
    assert (first.game.history, first.tags["Event"]) == (("11-15", "23-19"), "Café")
    with pytest.raises(libflex.RecordError, match="capture") as caught:
        next(reader)
    error = caught.value
    assert (error.number, error.line, error.plies) == (2, 6, 2)
    assert isinstance(error.__cause__, libflex.IllegalMoveError)
    assert [record.game.plies for record in reader] == [1]
    assert (reader.format, reader.number) == ("pdn", 3)


def test_bytes_of_other_encodings_are_kept():
    faults = []
    first, _ = libflex.read_records(PDN.encode("latin-1"), on_error=faults.append)
    assert (first.tags.raw("Event"), first.tags["Event"], len(faults)) == (b"Caf\xe9", "Café", 1)
    assert b"Caf\xe9" in first.to_bytes("pdn")
    converted = next(libflex.read_records(PDN.encode("latin-1"), encoding="latin-1"))
    assert converted.tags.raw("Event") == "Café".encode()


@pytest.mark.parametrize("name", ["flex", "pgn", "transcript", "ggf", "wtb"])
def test_othello_in_each_format(name):
    games, stream = [played("othello", "f5 d6 c3"), played("othello", "f5 f6")], io.BytesIO()
    records = [Record(game) for game in games]
    for record in records:
        record.result = 1
    libflex.write_records(stream, records, format=name)
    assert [record.game for record in libflex.read_records(stream.getvalue(), format=name)] == games


def test_a_failed_save_leaves_the_old_file(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text("precious")
    with pytest.raises(libflex.UnsupportedError):
        libflex.write_records(path, [Game("english-draughts"), Game("othello")])
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "precious")]
    with pytest.raises(FileNotFoundError):
        libflex.read_record(tmp_path / "absent.pdn")
    with pytest.raises(OSError, match="absent"):
        Record(Game("othello")).save(tmp_path / "absent" / "game.flex")


def test_a_streams_exception_comes_back():
    class Broken:
        def read(self, _):
            raise ConnectionResetError

        write = read

    with pytest.raises(ConnectionResetError):
        libflex.read_record(Broken())
    with pytest.raises(ConnectionResetError):
        libflex.write_records(Broken(), [Game("othello")])


def test_a_text_stream_of_wide_characters():
    name = "Ж" * 100_000
    record = libflex.read_record(io.StringIO(str(Record(Game("othello"), {"Black": name}))))
    assert record.tags["Black"] == name


def test_tinsleys_games(public):
    faults = []
    path = public("pdn/english/tinsley.pdn")
    records = list(libflex.read_records(path, game="english-draughts", on_error=faults.append))
    assert (len(records), [(fault.number, fault.plies) for fault in faults]) == (591, [(541, 122)])


def test_why_a_game_ended_is_kept():
    record = Record(played("othello", "f5 d6"))
    assert (record.termination, len(record.tags)) == (None, 0)
    record.result, record.termination = 1, "time"
    assert dict(record.tags) == {"Termination": "time forfeit"}
    assert libflex.read_record(record.to_bytes("pgn")).termination == "time"
    record.termination = None
    assert not record.tags
    with pytest.raises(libflex.ArgumentError, match="resignation"):
        record.termination = "boredom"


def test_a_look_up_copies_one_tag(monkeypatch):
    record = Record(Game("othello"), {f"T{number}": str(number) for number in range(1000)})
    monkeypatch.setattr(Record, "_list", None)
    record.tags["t5"] = "five"
    del record.tags["T6"]
    assert list(record.tags.items())[4:7] == [("T4", "4"), ("t5", "five"), ("T7", "7")]
    monkeypatch.undo()
    assert libflex.read_record(record.to_bytes()).tags == record.tags


def test_a_record_is_a_tree():
    record = libflex.read_record(b"1. 11-15 {[%clk 0:04:58]} 22-18 (23-19! 8-11) 15x22 *")
    first, reply, _ = record.root.line()
    assert (first.move, first.mover, first.clock, first.evaluation) == ("11-15", 0, 298, None)
    assert (record.root.move, record.root.parent, first.parent) == (None, None, record.root)
    assert [child.move for child in first.children] == ["22-18", "23-19"]
    end = first.add_line(["23-19", "9-14"])
    end.add_note("quieter")
    assert (end.is_main_line, end.game.history) == (False, ("11-15", "23-19", "9-14"))
    with pytest.raises(libflex.IllegalMoveError):
        end.add_line("22-17 1-5 9-13")
    assert end.children == ()
    while not end.is_main_line:
        end.promote()
    assert [note.text for note in record.notes] == [
        "[%clk 0:04:58]",
        "!",
        "22-18 15x22",
        "quieter",
        "8-11",
    ]
    reply.delete()
    end.delete_note(0)
    assert end.notes == () and "gone" in repr(reply)
    assert b"2. 9-14 (8-11) *" in record.to_bytes("pdn")
    with pytest.raises(libflex.ArgumentError, match="deleted"):
        reply.promote()
    record.close()
    with pytest.raises(libflex.ClosedError):
        end.delete()


def test_a_new_ending_replaces_a_declared_one():
    record = Record(played("tic-tac-toe", "a1 b1 a2 b2"))
    record.result, record.termination = 1, "resignation"
    assert "Termination" in record.tags
    list(record.root.line())[-1].add_line("a3")
    assert (record.result, record.termination, dict(record.tags)) == (0, None, {})
