"""What differs on Windows and macOS. Where Linux can stand in for them, these run there too."""

import errno
import json
import multiprocessing
import os
import pickle
import re
import subprocess
import sys
import tomllib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from ortools.sat.cp_model_pb2 import CpModelProto

import cpmines
from cpmines.cli import COMMANDS, wildcards
from cpmines.cli.remedies import with_options
from cpmines.mastermind import Contradiction
from cpmines.support.files import write_whole
from cpmines.support.messages import Keyword
from cpmines.support.streams import is_closed_pipe
from tests.command import run
from tests.manual import ROOT, blocks
from tests.systems import needs_windows

BOARD = "5x2x2\nHHHHH\n11211\n"


@pytest.fixture(autouse=True)
def in_a_folder_with_a_board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    Path("in.mine").write_text(BOARD)


def printed(*arguments):
    line = [sys.executable, "-m", "cpmines", *arguments]
    return subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437", "cp932"])
def test_output_in_a_legacy_encoding(encoding, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    Path(name := "\N{BOMB}.mine").write_text(BOARD)
    solve = ["solve", name, "in.mine", "--engine", "dfs"]
    first, second = printed(*solve).split(b"==> in.mine <==\n")
    assert first == b"==> \\U0001f4a3.mine <==\n" + second and second.isascii()
    assert json.loads(printed(*solve, "--json").splitlines()[0])["file"] == name


@pytest.mark.parametrize(
    "command",
    ["", *COMMANDS, *(f"mastermind {each}" for each in ("play", "solve", "assist", "evaluate"))],
)
def test_help_is_ascii(command):
    assert re.fullmatch(r"Usage[ -~\n]+", run(f"{command} --help").stdout)


def test_all_that_the_commands_say_is_ascii():
    """So it looks the same in any code page. The game has lookalikes, and pictures have fonts."""
    folders = {path.parent.name for path in ROOT.glob("cpmines/**/*.py") if not is_ascii(path)}
    assert folders <= {"tui", "pictures"}


def is_ascii(path):
    return path.read_bytes().isascii()


def test_the_game_keeps_its_columns_in_a_legacy_encoding(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    script = "from cpmines.tui.lookalikes import *; use_lookalikes()\n"
    script += f"print({'╭─╮ ·▸3 ↑↓ é'!a})"
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert shown.stdout == "+-+ .>3 ^v ?\n"


def test_a_redirection_and_a_file_have_the_same_bytes():
    assert printed("convert", "in.mine", "--to", "mine") == BOARD.encode()
    assert run("convert in.mine --to mine --output out").exit_code == 0
    assert Path("out").read_bytes() == BOARD.encode()


@pytest.mark.parametrize(
    "line",
    [
        "solve in.mine --output out.txt",
        "solve in.mine --export-model out.txt",
        "solve in.mine --image out.svg",
        "generate --level beginner --output out.jsonl",
        "simulate --level beginner --games 1 --results out.jsonl",
    ],
)
def test_no_file_has_the_line_ends_of_windows(line):
    assert run(line).exit_code == 0
    written = Path(line.split()[-1]).read_bytes()
    assert b"\n" in written and b"\r" not in written


def test_a_binary_model_is_not_taken_for_text():
    assert run("solve in.mine --export-model out.pb").exit_code == 0
    assert len(CpModelProto.FromString(Path("out.pb").read_bytes()).variables) == 5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    ("line", "typed"),
    [("convert - --to mine", BOARD), ("mastermind assist --json", "0 0\nundo\n1 1\n")],
)
def test_standard_input_as_powershell_writes_it(line, typed, encoding):
    outcome = run(line, ("\ufeff" + typed.replace("\n", "\r\n")).encode(encoding))
    assert outcome.stdout == run(line, typed).stdout and "Error" not in outcome.stderr


@pytest.mark.parametrize("repeats", [1, 100])
def test_a_link_is_no_file_name(repeats):
    """It has characters that Windows forbids, and may be longer than a path can be."""
    board = cpmines.parse_board(f"5x{2 * repeats}x2\n" + "HHHHH\n11211\n" * repeats)
    link = cpmines.format_board(board, "link").strip()
    assert run(["convert", link, "--to", "mine", "--output", "out"]).exit_code == 0
    assert cpmines.read_board("out") == board


@pytest.mark.parametrize("name", ["*.missing", "a?b", "a|b", '"a"'])
def test_a_name_that_windows_forbids_is_a_missing_file(name):
    outcome = run(["solve", name])
    assert (outcome.exit_code, outcome.stderr) == (2, f"Error: {name}: no such file\n")


def test_the_null_device_is_not_replaced():
    assert run(["convert", "in.mine", "--to", "mine", "--output", os.devnull]).exit_code == 0
    assert [path.name for path in Path().iterdir()] == ["in.mine"]


def test_wildcards():
    for name in "b[1].txt", "b1.txt", "a.txt":
        Path(name).touch()
    kept = ["b[1].txt", "*.none", "~=covered,*=flag", "%PATH%", "$$", "https://a.b/?board=1"]
    assert list(wildcards.expanded(kept)) == kept
    assert list(wildcards.expanded(["?.txt", "b[1].*"])) == ["a.txt", "b[1].txt"]
    assert list(wildcards.expanded(["*.txt"])) == ["a.txt", "b1.txt", "b[1].txt"]
    assert list(map(Path, wildcards.expanded(["~/none"]))) == [Path.home() / "none"]


@needs_windows
def test_the_command_expands_wildcards():
    assert printed("convert", "*.mine", "--to", "mine") == BOARD.encode()


@pytest.mark.parametrize(("system", "quote"), [("linux", "'"), ("win32", '"')])
def test_a_remedy_is_quoted_for_the_users_shell(system, quote, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    assert with_options(Keyword("symbols", "*=flag")) == f"--symbols {quote}*=flag{quote}"
    assert with_options(Keyword("format", "grid")) == "--format grid"


@pytest.mark.parametrize("system", ["linux", "win32"])
def test_a_closed_pipe_is_an_invalid_argument_on_windows(system, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    assert is_closed_pipe(OSError(errno.EINVAL, "")) == (system == "win32")
    assert not is_closed_pipe(OSError(errno.EINVAL, "", "a?b"))


@needs_windows
def test_a_file_is_replaced_once_its_reader_lets_go(monkeypatch):
    with Path("in.mine").open() as reader:
        monkeypatch.setattr("time.sleep", lambda _: reader.close())
        write_whole("in.mine", "new")
    assert Path("in.mine").read_text() == "new"


@needs_windows
def test_a_file_that_stays_open_is_kept(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    with Path("in.mine").open(), pytest.raises(cpmines.InputError, match="cannot write it"):
        write_whole("in.mine", "new")
    assert [path.read_text() for path in Path().iterdir()] == [BOARD]


def test_a_program_may_spawn_workers():
    board = cpmines.parse_board(BOARD)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(cpmines.solve, board).result().mines == {(0, 1), (0, 3)}
        assert pool.submit(cpmines.explain, board).result() == cpmines.explain(board)
        for bad, error in (board.with_total(3), cpmines.InconsistentBoard), (1, cpmines.InputError):
            with pytest.raises(error):
                pool.submit(cpmines.solve, bad).result()


@pytest.mark.parametrize(
    "error",
    [cpmines.InputError("cause", "file", 1, 2), cpmines.LimitReached("a"), Contradiction((1,))],
)
def test_an_error_comes_back_whole_from_a_worker(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_the_readme_sets_up_alike_on_windows():
    for_unix = [each for each in blocks(ROOT / "README.md", "sh") if "venv" in each]
    translated = [
        each.replace("python3", "py").replace(".venv/bin/", ".venv\\Scripts\\").replace("'", '"')
        for each in for_unix
    ]
    assert blocks(ROOT / "README.md", "bat") == ["".join(translated)]


def test_the_classifiers_name_the_pythons_that_are_allowed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    first, end = map(int, re.findall(r"3\.(\d+)", project["requires-python"]))
    named = re.findall(r"Python :: 3\.(\d+)", str(project["classifiers"]))
    assert list(map(int, named)) == list(range(first, end))
