"""Status 1 is the answer no and nothing else, and no state of a stream gives a traceback."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from cpmines.cli import main
from tests.manual import ROOT

SCRIPT = """
import asyncio, sys, threading, click
{trap}
from cpmines.__main__ import run
run()
"""
FAULT = """
import cpmines.cli.convert
def fail(board):
    threading.Thread(target=threading.Event().wait).start()  # Python would wait for it at exit.
    raise {fault}
cpmines.cli.convert.WRITERS["mine"] = fail
"""
CONVERT = "convert models/pattern.mine --to mine"


def run(line, trap="", python_options=(), **settings):
    script = SCRIPT.format(trap=trap)
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    arguments = [sys.executable, *python_options, "-c", script, *line.split()]
    return subprocess.run(arguments, cwd=ROOT, text=True, timeout=300, **streams | settings)


@pytest.mark.parametrize(
    "fault",
    [
        "KeyError('a\\nb')",
        "EOFError()",
        "click.Abort()",
        "SystemExit(1)",
        "asyncio.CancelledError()",
    ],
)
def test_a_crash_gets_one_line_and_a_status_of_its_own(fault):
    ended = run(CONVERT, FAULT.format(fault=fault))
    (message,) = ended.stderr.splitlines()
    assert ended.returncode == 70 and message.startswith("Error: cpmines failed unexpectedly")
    assert fault.partition("(")[0].rpartition(".")[2] in message


@pytest.mark.parametrize("library", ["click", "numpy"])
def test_a_broken_installation_is_a_crash(library):
    ended = run(CONVERT, f"sys.modules[{library!r}] = None")
    (message,) = ended.stderr.splitlines()
    assert ended.returncode == 70 and library in message


def test_the_message_of_a_crash_tells_how_to_get_its_traceback():
    trap = FAULT.format(fault="KeyError")
    assert "python -X dev -m cpmines" in run(CONVERT, trap).stderr
    ended = run(CONVERT, trap, ["-X", "dev"])
    assert ended.returncode == 70 and "Traceback" in ended.stderr and "in fail" in ended.stderr


@pytest.mark.parametrize("instruction", ["cmd_source", "bash_sauce", "bash"])
def test_an_unknown_request_for_completion_is_bad_input(instruction):
    outcome = CliRunner().invoke(main, prog_name="cpmines", env={"_CPMINES_COMPLETE": instruction})
    assert outcome.exit_code == 2 and "takes bash_source" in outcome.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs to start a process without a stream")
@pytest.mark.parametrize(
    ("closed", "line", "status"),
    [
        (0, "solve -", 2),
        (0, "mastermind play", 0),
        (0, "play", 2),
        (1, "--help", 0),
        (1, "solve models/pattern.mine --engine dfs", 0),
        (1, "check models/wrong-flag.mine --json", 1),
        (1, "mastermind evaluate --pegs 2", 0),
        (1, "play", 2),
        (2, "solve missing", 2),
        (2, "solve --no-such-option", 2),
        (2, "mastermind solve", 0),
    ],
)
def test_a_closed_stream_is_the_null_device(closed, line, status):
    ended = run(line, preexec_fn=partial(os.close, closed))
    assert ended.returncode == status and "Traceback" not in ended.stdout + ended.stderr
    assert closed != 2 or not ended.stdout


def test_a_file_is_written_with_no_streams_at_all(tmp_path):
    trap = "sys.stdin = sys.stdout = sys.stderr = None"  # As under pythonw.
    trap += f"; sys.argv += ['--output', {str(tmp_path / 'out')!r}]"
    assert run(CONVERT, trap).returncode == 0
    assert (tmp_path / "out").read_bytes() == (ROOT / "models/pattern.mine").read_bytes()


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize("line", ["mastermind solve --json", "solve --no-such-option"])
def test_a_stream_that_cannot_be_written_is_not_the_answer_no(stream, line):
    with Path(__file__).open("rb") as read_only:
        ended = run(line, **{stream: read_only})
    assert ended.returncode == 2 and "Traceback" not in (ended.stdout or ended.stderr or "")
