"""Faults that users of other programs reported, from tests/reference/reported.jsonl."""

import json
import re
from pathlib import Path

import pytest
from test_flexplay import run

LINES = (Path(__file__).parents[1] / "reference" / "reported.jsonl").read_text().splitlines()


@pytest.mark.parametrize("case", map(json.loads, LINES), ids=lambda case: case["kind"])
def test_reported(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in case.get("file", {}).items():
        Path(name).write_text(text)
    if games := case.get("games"):
        printed = run(*case["args"], "--json", status=int(not all(game["ok"] for game in games)))
        for read, game in zip(map(json.loads, printed.splitlines()), games, strict=True):
            assert {key: read.get(key) for key in game} == game
    else:
        printed = run(*case["args"], status=case.get("status", 0))
        assert bool(re.search(case.get("prints") or case["never_prints"], printed)) == (
            "prints" in case
        )
