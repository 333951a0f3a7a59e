"""Prints the names that a release promises outside C, one fact on each line.

usage: ./run python tests/compat/names.py FLEXPLAY > tests/compat/VERSION/names.txt
"""

import importlib.util
import inspect
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import libflex

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "web.md"
# These are left out of __all__, so that `import *` works without NumPy.
NEED_NUMPY = ["Arrays", "Batch", "TreeResults", "TreeSearch"]
HAS_NUMPY = importlib.util.find_spec("numpy") is not None


def game_facts() -> Iterator[str]:
    for entry in libflex.games():
        for name in filter(None, (entry.number, entry.alias)):
            yield f"game {entry.id} answers to {name}"
        for option in entry.options:
            fact = f"game {entry.id} {option.name}"
            yield f"{fact} is {option.type}, default {option.default}"
            if option.type == "integer":
                yield f"{fact} ranges from {option.min} to {option.max}"
            yield from (f"{fact} takes {choice}" for choice in option.choices)


def flexplay_facts(flexplay: str) -> Iterator[str]:
    def listed(pattern: str, *command: str) -> list[str]:
        usage = subprocess.check_output([flexplay, *command, "--help"], text=True)
        return re.findall(pattern, usage, flags=re.M)

    shared = listed(r"^  (--[\w-]+)")
    yield from (f"flexplay {flag}" for flag in shared)
    for command in listed(r"^  (\w+)"):
        yield f"flexplay {command}"
        flags = listed(r"^  (--[\w-]+)", command)
        yield from (f"flexplay {command} {flag}" for flag in flags if flag not in shared)


def parameter_facts(name: str, function: object) -> Iterator[str]:
    if not inspect.isfunction(function):
        return
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name not in ("self", "cls"):
            keyword = parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
            fact = f"python {name} takes {parameter.name}" + ("" if keyword else f" at {place}")
            yield fact
            if parameter.default is not parameter.empty:
                yield f"{fact}, default {parameter.default!r}"


def python_facts() -> Iterator[str]:
    for name in libflex.__all__ + (NEED_NUMPY if HAS_NUMPY else []):
        value = getattr(libflex, name)
        yield f"python {name}"
        yield from parameter_facts(name, value)
        owners = value.__mro__ if inspect.isclass(value) else ()
        for owner in (each for each in owners if each.__module__.startswith("libflex")):
            if owner is not value and owner.__name__ in libflex.__all__:
                yield f"python {name} is a {owner.__name__}"
                break
            yield from parameter_facts(name, vars(owner).get("__init__"))
            for member in {*vars(owner), *inspect.get_annotations(owner)}:
                if not member.startswith("_"):
                    yield f"python {name}.{member}"
                    yield from parameter_facts(f"{name}.{member}", getattr(value, member, None))


def javascript_facts() -> Iterator[str]:
    """What the manual lists; tests/web/test_module.mjs holds the module to these."""
    for name, members in re.findall(r"^\| `([A-Z]\w+)`[^|]*\|(.*)", MANUAL.read_text(), re.M):
        listed = re.findall(r"`(?:await )?([a-z]\w*)[`(]", members.partition(". ")[0])
        yield from (f"js {name}.{member}" for member in listed)


def facts(flexplay: str) -> set[str]:
    return {*game_facts(), *flexplay_facts(flexplay), *python_facts(), *javascript_facts()}


if __name__ == "__main__":
    print(*sorted(facts(sys.argv[1])), sep="\n")
