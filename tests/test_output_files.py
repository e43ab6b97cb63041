"""No output option erases what the user did not ask to have replaced."""

import os
import shlex
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from cpmines import InputError
from cpmines.support.files import write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and file system")
ROOT = Path(__file__).parent.parent
BOARD = "5x2x2\nHHHHH\n11211\n"
FORMULA = "p cnf 1 1\n1 0\n"


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    Path("in.mine").write_text(BOARD)
    Path("in.cnf").write_text(FORMULA)
    Path("log").write_text("earlier\n")
    command = f"{shlex.quote(sys.executable)} -m cpmines"
    return lambda line: subprocess.run(
        f"{command} {line}", shell=True, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("convert in.mine --to mine --output /dev/stdout >> log", BOARD),
        ("convert in.mine --to mine --output /dev/stderr 2>> log", BOARD),
        ("convert in.mine --to mine --output /dev/fd/7 7>> log", BOARD),
        ("solve in.mine --output /dev/stdout >> log", "Safe: (0,0), (0,2) and (0,4)\nNGNGN\n"),
        ("solve in.mine --export-model /dev/stdout >> log", "mine_0_4"),
        ("reduce in.cnf --output /dev/stdout >> log", "17x9x"),
        ("generate --size 2x1 --mines 1 --output /dev/stdout >> log", '"mines": [[0, 1]]'),
    ],
)
def test_a_redirection_is_added_to(shell, line, written):
    assert shell(line).returncode == 0
    log = Path("log").read_text()
    assert log.startswith("earlier\n") and written in log


@pytest.mark.parametrize("opening", ["7<", "7<>", "7>>"])
def test_a_file_given_by_its_own_name_is_replaced_even_if_it_is_open(shell, opening):
    Path("log").write_text("longer than the board\n" * 5)
    assert shell(f"convert in.mine --to mine --output log {opening} log").returncode == 0
    assert Path("log").read_text() == BOARD


@pytest.mark.parametrize(
    "line",
    [
        "solve - --output in.mine < in.mine",
        "solve - --export-model in.mine < in.mine",
        "solve in.mine --output /dev/stdout >> in.mine",
        "convert - --to link --output in.mine < in.mine",
        "convert /dev/stdin --to link --output in.mine < in.mine",
        "reduce - --output in.cnf < in.cnf",
    ],
)
def test_no_input_is_written_over(shell, line):
    refused = shell(line)
    assert refused.returncode == 2 and "will not write over the input" in refused.stderr
    assert (Path("in.mine").read_text(), Path("in.cnf").read_text()) == (BOARD, FORMULA)


@pytest.mark.parametrize("alias", ["e/r.svg", "d/../d/r.svg", "link.svg"])
def test_two_names_of_one_new_file_are_refused(shell, alias):
    Path("d").mkdir()
    Path("e").symlink_to("d")
    Path("link.svg").symlink_to("d/r.svg")
    refused = shell(f"simulate --games 1 --results d/r.svg --plot {alias}")
    assert refused.returncode == 2 and "another output" in refused.stderr
    assert not Path("d/r.svg").exists()


@pytest.mark.parametrize(
    "line",
    [
        "simulate --games 1 --results log",
        "simulate --games 1 --results /dev/stdout",
        "solve in.mine --output log",
    ],
)
def test_a_file_is_not_mixed_with_what_is_printed(shell, line):
    refused = shell(f"{line} >> log")
    assert refused.returncode == 2 and "what is printed goes there too" in refused.stderr
    assert Path("log").read_text() == "earlier\n"


def test_a_picture_left_from_another_board_is_named(shell):
    Path("old.png").write_text("old")
    failed = shell("solve in.mine --mines 3 --image old.png")
    assert failed.returncode == 1
    assert "old.png was not written: what it holds is not for this board" in failed.stderr


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_draft_is_never_more_public_than_its_target(tmp_path, monkeypatch, mode):
    (target := tmp_path / "kept").write_text("old")
    target.chmod(mode)
    drafts = []
    monkeypatch.setattr(os, "chown", lambda draft, *_: drafts.append(draft.stat().st_mode))
    write_whole(target, "new")
    assert {stat.S_IMODE(each) for each in drafts} == {0o600}
    assert (stat.S_IMODE(target.stat().st_mode), target.read_text()) == (mode, "new")


def test_a_failed_rename_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "kept.txt").write_text("old")
    monkeypatch.setattr("pathlib.Path.replace", fail)
    with pytest.raises(InputError, match="No space left"):
        write_whole(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_write_that_runs_out_of_room_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "kept.txt").write_text("old")
    script = (
        "import resource, sys; from cpmines.support.files import write_whole\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4)); write_whole(sys.argv[1], 'too long')"
    )
    run = subprocess.run([sys.executable, "-c", script, path], cwd=ROOT, capture_output=True)
    assert b"cannot write it: File too large" in run.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_link_and_a_pipe_are_written_through(tmp_path):
    (link := tmp_path / "link").symlink_to("target")
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_whole(link, "new")
        write_whole(pipe, "new")
        assert (tmp_path / "target").read_text() == reader.read() == "new"
    assert link.is_symlink() and pipe.is_fifo()
