"""The example programs, and every block of Python in README.md and docs/."""

import doctest
import os
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "bindings" / "python" / "examples"
BLOCK = re.compile(r"^```(?:python|pycon)\n(.*?)^```", re.M | re.S)
PAGES = [
    page
    for page in (*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md")))
    if BLOCK.search(page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_runs(page, tmp_path, monkeypatch):
    """A page's blocks run in turn, and a session must print what it shows."""
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "manual"}
    for block in BLOCK.findall(page.read_text("utf-8")):
        for extra in re.findall(r"import (?:libflex\.)?(numpy|gymnasium|pettingzoo)", block):
            pytest.importorskip(extra)
        if block.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(session, clear_globs=False).failed
            names = session.globs
        else:
            exec(compile(block, page.name, "exec"), names)


def test_the_first_game(python):
    assert "Outcome(result=0, reason='four in a row'" in python(EXAMPLES / "first_game.py")


def test_the_learner_runs(python):
    """A few seconds are too few to learn much, but a search must already beat the bare network."""
    pytest.importorskip("torch")
    example = EXAMPLES / "self_play.py"
    printed = python(example, "--minutes", "0.05", "--threads", "1", "--positions", "60")
    *_, alone, searched = map(float, re.findall(r"([\d.]+)%", printed))
    assert "CPU-minutes" in printed and alone < searched > 50
    assert len(example.read_text().splitlines()) < 200


def test_the_tk_board_plays_by_clicks(python):
    """In a process of its own: Tcl aborts if a later test's thread collects its garbage."""
    pytest.importorskip("tkinter")
    if not os.environ.get("DISPLAY"):
        pytest.skip("there is no display; try xvfb-run")
    names = ["english-draughts", "network", "one-two", "star-halma", "gobang"]
    driver = Path(__file__).with_name("click_tk_board.py")
    assert python(driver, EXAMPLES / "tk_board.py", *names).split() == names
