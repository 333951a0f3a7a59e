"""Output that fails, interruptions, and flags that a command has no use for."""

import re
import signal
import subprocess
import time

import pytest
from test_flexplay import FLEXPLAY, run

GAMES = "f5d6c3d3c4\n" * 5000


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text(GAMES)
    return path


@pytest.mark.parametrize(
    "arguments", ["convert -", "convert - /dev/full", "replay -", "replay - --json", "list"]
)
def test_a_full_disk_is_named_once(games, arguments):
    with games.open() as source, open("/dev/full", "w") as full:
        command = [FLEXPLAY, *arguments.split()]
        done = subprocess.run(
            command, stdin=source, stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert done.returncode == 1
    assert re.fullmatch(rb"flexplay: cannot write .*: No space left on device\n", done.stderr)


def test_a_closed_pipe_is_named_once_where_its_signal_is_ignored(games):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([FLEXPLAY, "convert", games], restore_signals=False, **pipes) as child:
        child.stdout.close()
        assert child.stderr.read() == b"flexplay: cannot write the output: Broken pipe\n"
    assert child.returncode == 1


@pytest.mark.parametrize("command", [["convert", "-"], ["analyse", "-", "--output"]])
def test_an_interruption_leaves_the_folder_as_it_was(games, command):
    with subprocess.Popen(
        [FLEXPLAY, *command, games],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        # More than a pipe holds, so the output is open by the time that this returns.
        child.stdin.write(b"\n" * 200000)
        while child.poll() is None:
            child.send_signal(signal.SIGINT)
            time.sleep(0.05)
    assert child.returncode != 0
    assert list(games.parent.iterdir()) == [games]
    assert games.read_text() == GAMES


@pytest.mark.parametrize(
    "arguments",
    [
        "list --time 1",
        "moves kono --threads 2",
        "perft kono 1 --seed 1",
        "replay - --moves f5",
        "convert - --json --to flex",
        "puzzle peg-solitaire 3 --position x",
        "check tic-tac-toe --threads 2",
    ],
)
def test_a_shared_flag_without_effect_is_named_and_the_command_still_runs(arguments):
    command = arguments.split()[0]
    flag = re.search(r"--\w+", arguments)[0]
    done = subprocess.run(
        [FLEXPLAY, *arguments.split()], input="f5d6c3\n", capture_output=True, text=True
    )
    assert f"warning: {flag} has no effect on {command}" in done.stderr
    assert done.returncode == 0, done.stderr
    assert f"  {flag} " not in run(command, "--help")


def test_check_keeps_to_its_time():
    assert "within --time" in run("check", "othello", "--plies", 10**9, "--time", 0.05, status=1)


def test_quiet_leaves_the_good_games_out_of_json_too():
    printed = run("replay", "-", "--quiet", "--json", typed="f5d6c3\nf5a1c3\n", status=1)
    assert re.findall(r'"number":(\d)', printed) == ["2"]


@pytest.mark.parametrize(
    ("name", "suggested"),
    [
        ("nope", None),
        ("chess", None),
        ("kono:size=5", None),
        ("star-halma:jumps=whatever", None),
        ("otello", "othello"),
        ("englsh", "english-draughts"),
        ("ohtello", "othello"),
        ("logicon:widht=7", "width"),
        ("star-halma:jumps=miror", "mirror"),
    ],
)
def test_only_a_near_name_is_suggested(name, suggested):
    found = re.search(r"(?:did you mean|the nearest is) ([\w-]+)", run("moves", name, status=1))
    assert (found and found[1]) == suggested
