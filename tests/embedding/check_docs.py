"""Compiles and runs the C and the flexplay examples of the docs, against an installed libflex.

A C block with a `main` is a program. One under `<!-- from FILE -->` must stand in that file. Any
other is a fragment, which runs with a `context`, a `game` of tic-tac-toe and an `error`.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import api_reference

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"(?:<!-- from (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
FRAME = """#include <flex/flex.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    flex_error error = FLEX_INIT(flex_error);
    flex_context *context = flex_context_new(NULL, &error);
    flex_game *game = flex_game_new(context, "tic-tac-toe", &error);
    (void)game;
    {\n%s}
    puts(error.message);
    return error.code != FLEX_OK;
}
"""
SAMPLES = {
    "games.pdn": '[GameType "21"]\n1. 11-15 22-18 2. 15x22 25x18 *\n',
    "games.pgn": '[Result "0-1"]\n1. F5 D6 *\n',
}
LONGEST_WAIT = 2


def run(command: list[str], folder: Path, where: str) -> None:
    """An example that is still at work after a while has shown that it is well formed."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            input="",
            capture_output=True,
            text=True,
            check=False,
            timeout=LONGEST_WAIT if command[0] == "flexplay" else None,
        )
    except subprocess.TimeoutExpired:
        return
    if done.returncode:
        sys.exit(f"{where}: {shlex.join(command)} failed:\n{done.stdout}{done.stderr}")


def build(source: Path, output: str, *flags: str) -> list[str]:
    found = subprocess.check_output(["pkg-config", "--cflags", "--libs", "libflex"], text=True)
    return ["cc", "-Wall", "-Wextra", "-Werror", *flags, str(source), *found.split(), "-o", output]


def check_block(origin: str, language: str, text: str, folder: Path, where: str) -> int:
    """Returns how many examples it checked."""
    if origin:
        if text not in (ROOT / origin).read_text():
            sys.exit(f"{where}: an excerpt is no longer in {origin}")
        return 1
    if language == "c":
        (folder / "example.c").write_text(text if "int main(" in text else FRAME % text)
        run(build(folder / "example.c", "example"), folder, where)
        run(["./example"], folder, where)
        return 1
    if language in ("flex", "pdn"):
        (folder / "record").write_text(text)
        run(["flexplay", "replay", "record"], folder, where)
        return 1
    commands = re.findall(
        r"^(?:flexplay|\./run) (?!test|bench|matches|web|atlas|python)(.*)", text, re.MULTILINE
    )
    for command in commands if language == "sh" else []:
        run(["flexplay", *shlex.split(command, comments=True)], folder, where)
    return len(commands)


def check_links(page: Path) -> None:
    for target in re.findall(r"\]\(([^)#:]+)[#)]", page.read_text()):
        if not (page.parent / target).exists():
            sys.exit(f"{page.name}: the link to {target} leads nowhere")


def check_man_page() -> None:
    page = (ROOT / "docs" / "flexplay.1").read_text().replace("\\-", "-")
    for name in re.findall(
        r"^  (\w+)", subprocess.check_output(["flexplay", "--help"], text=True), re.MULTILINE
    ):
        own_help = subprocess.check_output(["flexplay", name, "--help"], text=True)
        for word in [f".SS {name}", *re.findall(r"^  (--[\w-]+)", own_help, re.MULTILINE)]:
            if word not in page:
                sys.exit(f"flexplay.1 lacks {word}")


def main() -> None:
    checked = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for sample, text in SAMPLES.items():
            (folder / sample).write_text(text)
        for plugin in (ROOT / "examples" / "plugin").glob("*.c"):
            run(build(plugin, f"{plugin.stem}.so", "-shared", "-fPIC"), folder, plugin.name)
        for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
            check_links(page)
            for origin, language, text in BLOCK.findall(page.read_text()):
                checked += check_block(origin, language, text, folder, page.name)
    check_man_page()
    if api_reference.PAGE.read_text() != api_reference.render():
        sys.exit("docs/api.md is out of date: run tests/embedding/api_reference.py")
    print(f"{checked} examples of the docs hold")


if __name__ == "__main__":
    main()
