"""Whatever a past release named, in its games, flexplay and the bindings, is still there."""

import re
from pathlib import Path

import pytest

import names

HERE = Path(__file__).resolve().parent
FLEXPLAY = HERE.parents[1] / "build" / "examples" / "flexplay" / "flexplay"


def ranges_in(facts):
    found = (re.fullmatch(r"(.+) ranges from (\S+) to (\S+)", fact) for fact in facts)
    return {each[1]: (int(each[2]), int(each[3])) for each in found if each}


def broken(promised, today):
    """A range may widen; any other fact must stand as it was."""
    ranges = ranges_in(today)
    for fact in sorted(promised - today):
        widened = [
            option in ranges and ranges[option][0] <= low and high <= ranges[option][1]
            for option, (low, high) in ranges_in([fact]).items()
        ]
        if not any(widened):
            yield fact


@pytest.mark.parametrize("release", sorted(path.parent.name for path in HERE.glob("*/names.txt")))
def test_every_name_is_kept(release):
    promised = set((HERE / release / "names.txt").read_text().splitlines())
    assert {fact.split()[0] for fact in promised} == {"game", "flexplay", "python", "js"}
    if not names.HAS_NUMPY:
        unseen = tuple(f"python {name}" for name in names.NEED_NUMPY)
        promised = {fact for fact in promised if not fact.startswith(unseen)}
    assert list(broken(promised, names.facts(str(FLEXPLAY)))) == []


def test_the_check_bites():
    promised = {"a ranges from 2 to 8", "b ranges from 2 to 8", "gone", "kept"}
    today = {"a ranges from 1 to 9", "b ranges from 3 to 9", "kept", "new"}
    assert list(broken(promised, today)) == ["b ranges from 2 to 8", "gone"]
