"""Holds a library and its headers to the ABI of every release in this folder.

usage: check_abi.py LIBRARY INCLUDE_DIR [--freeze VERSION]

LIBRARY needs debug information. --freeze adds the folder of a new release.
"""

import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
BASELINE = "x86_64.abi"
STRUCTS = ".//class-decl[@size-in-bits]"
SIZE, OFFSET = "size-in-bits", "layout-offset-in-bits"


def dump(library: Path, target: Path) -> None:
    bare = ["--no-corpus-path", "--no-comp-dir-path", "--no-show-locs", "--short-locs"]
    public = ["--suppressions", str(HERE / "private.abignore"), "--drop-undefined-syms"]
    subprocess.run(["abidw", *bare, *public, "--out-file", target, library], check=True)


def suppress_growth(old: Path, new: Path, trimmed: Path) -> None:
    """Cuts each struct of `new` back to its size in `old`.

    libabigail's own suppression for this, has_data_member_inserted_at, also hides every other
    change to the struct.
    """
    sizes = {
        each.get("name"): each.attrib[SIZE] for each in ElementTree.parse(old).iterfind(STRUCTS)
    }
    tree = ElementTree.parse(new)
    for struct in tree.iterfind(STRUCTS):
        size = sizes.get(struct.get("name"), struct.attrib[SIZE])
        if int(size) < int(struct.attrib[SIZE]):
            struct.set(SIZE, size)
            for member in struct.findall("data-member"):
                if int(member.attrib[OFFSET]) >= int(size):
                    struct.remove(member)
    tree.write(trimmed)


def drop_handles(source: Path, target: Path) -> None:
    """Leaves out each parameter that points to an opaque handle.

    abidw does so itself, but only for a function whose file sees the handle's insides, and that
    changes when code moves.
    """
    tree = ElementTree.parse(source)
    types = {each.get("id"): each for each in tree.iterfind(".//*[@id]")}
    defined = {each.get("name") for each in tree.iterfind(STRUCTS)}
    for function in tree.iterfind(".//function-decl"):
        for parameter in function.findall("parameter"):
            base = parameter
            while "type-id" in base.attrib:
                base = types[base.get("type-id")]
            if base.get("is-declaration-only") and base.get("name") not in defined:
                function.remove(parameter)
    tree.write(target)


def breaks(old: Path, new: Path) -> str:
    """What abidiff finds wrong with `new`; empty if nothing."""
    before, after = new.with_suffix(".before"), new.with_suffix(".after")
    suppress_growth(old, new, after)
    drop_handles(old, before)
    drop_handles(after, after)
    command = ["abidiff", "--no-added-syms", str(before), str(after)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode & 3:
        sys.exit(f"abidiff failed: {done.stderr}")
    return done.stdout if done.returncode else ""


def show_that_the_check_bites(current: Path, scratch: Path) -> None:
    """Makes up past releases in which a struct lacked its last field, or the one before it."""
    for inserted_in_the_middle in (True, False):
        tree = ElementTree.parse(current)
        for struct in tree.iterfind(STRUCTS + "[@name='flex_perft_settings']"):
            *_, before_last, last = struct.findall("data-member")
            struct.set(SIZE, last.attrib[OFFSET])
            struct.remove(before_last if inserted_in_the_middle else last)
            last.set(OFFSET, before_last.attrib[OFFSET])
        tree.write(scratch / "made-up.abi")
        if bool(breaks(scratch / "made-up.abi", current)) != inserted_in_the_middle:
            sys.exit("abidiff must refuse a field added in the middle, and allow one at the end")


def constants(include: Path) -> list[str]:
    text = "".join(path.read_text() for path in include.glob("flex/*.h"))
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    enums = " ".join(re.findall(r"enum \{(.*?)\}", text, flags=re.DOTALL))
    return sorted({"FLEX_NO_MOVE", *re.findall(r"\bFLEX_\w+", enums)})


def evaluate(expressions: list[str], include: Path, scratch: Path) -> list[str]:
    lines = "".join(f'printf("%lld\\n", (long long)({each}));\n' for each in expressions)
    source = f"#include <flex/flex.h>\n#include <flex/rules.h>\nint main(void) {{\n{lines}}}\n"
    program = scratch / "facts"
    subprocess.run(
        ["cc", "-xc", f"-I{include}", "-o", program, "-"], input=source, text=True, check=True
    )
    return subprocess.check_output([program], text=True).split()


def check_release(release: Path, current: Path, include: Path, scratch: Path) -> None:
    # abidiff does not see constants.
    expressions = constants(release / "include")
    old, new = (evaluate(expressions, each, scratch) for each in (release / "include", include))
    for expression, before, now in zip(expressions, old, new, strict=True):
        if before != now:
            sys.exit(f"{expression} was {before} in {release.name}, and is {now}")
    if platform.machine() != "x86_64":
        print("The baseline is for x86-64, so abidiff is left out.")
    elif report := breaks(release / BASELINE, current):
        sys.exit(f"The ABI of {release.name} is broken:\n{report}")
    print(f"The ABI of {release.name} holds, with its {len(expressions)} constants")


def main() -> None:
    library, include = Path(sys.argv[1]), Path(sys.argv[2])
    if sys.argv[3:4] == ["--freeze"]:
        shutil.copytree(
            include / "flex", HERE / sys.argv[4] / "include" / "flex", dirs_exist_ok=True
        )
        dump(library, HERE / sys.argv[4] / BASELINE)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        dump(library, scratch / "current.abi")
        show_that_the_check_bites(scratch / "current.abi", scratch)
        releases = sorted(path.parent for path in HERE.glob(f"*/{BASELINE}"))
        if not releases:
            sys.exit("no release has a baseline")
        for release in releases:
            check_release(release, scratch / "current.abi", include, scratch)


if __name__ == "__main__":
    main()
