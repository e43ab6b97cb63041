"""Ctrl-C ends the command quietly with 130, wherever it lands, and leaves nothing half done."""

import os
import select
import signal
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest

from tests.systems import needs_signals, needs_windows

ROOT = Path(__file__).parent.parent
PATTERN = ROOT / "models" / "pattern.mine"
ENTRY = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]["cpmines"]
SCRIPT = """
import os, pkgutil, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def ctrl_c(*_):
    signal.raise_signal(signal.SIGINT)
def at(event, ending):
    sys.addaudithook(lambda name, got: name == event and str(got[0]).endswith(ending) and ctrl_c())
{trap}
pkgutil.resolve_name({entry!r})()
"""
WHILE_WRITING = """
import io, cpmines.support.files
class Interrupted(io.FileIO):
    write = ctrl_c
cpmines.support.files.open = Interrupted
"""


@pytest.fixture
def start(tmp_path):
    """Start the command in an empty folder, after `trap` has arranged for its Ctrl-C."""
    started = []

    def start(trap, *arguments, **streams):
        line = [sys.executable, "-c", SCRIPT.format(trap=trap, entry=ENTRY), *arguments]
        settings = {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path), "TERM": "xterm"}
        environment = os.environ | settings
        environment.pop("NO_COLOR", None)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        started.append(subprocess.Popen(line, cwd=tmp_path, env=environment, **streams))
        return started[-1]

    yield start
    for process in started:
        process.kill()


@pytest.fixture
def terminal():
    screen, device = pytest.importorskip("pty", reason="needs a pseudo-terminal").openpty()
    yield screen, device
    os.close(screen)
    os.close(device)


def ending(process):
    return process.communicate(timeout=120)[1], process.returncode


def shown(screen, process, until=None):
    """What the terminal is sent, until that text or the end of the process."""
    text = b""
    with suppress(OSError):
        while not (until and until in text):
            ended = process.poll() is not None
            if select.select([screen], [], [], 0.05)[0]:
                text += os.read(screen, 65536)
            elif ended:
                break
    return text


@pytest.mark.parametrize("module", ["numpy", "click", "ortools"])
def test_while_loading(start, module):
    assert ending(start(f"at('import', {module!r})", "solve", PATTERN)) == (b"", 130)


@pytest.mark.parametrize(
    "native_call",
    [
        "ctypes.CFUNCTYPE(None)(ctrl_c)()",  # It swallows exceptions, as LLVM's callbacks do.
        # This one never returns.
        "threading.Timer(0.2, ctrl_c).start() or hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31-1)",
    ],
)
def test_in_native_code(start, native_call):
    trap = (
        "import ctypes, hashlib, threading, cpmines.cli.convert as convert\n"
        f"convert.WRITERS['mine'] = lambda board: {native_call}"
    )
    assert ending(start(trap, "convert", PATTERN, "--to", "mine")) == (b"", 130)


@pytest.mark.parametrize(
    ("option", "trap"),
    [
        ("--output", "at('os.rename', '.tmp')"),
        ("--output", WHILE_WRITING),
        ("--export-model", "at('open', 'model.txt')"),
    ],
)
def test_no_draft_is_left(start, tmp_path, option, trap):
    (old := tmp_path / "out").write_text("old")
    assert ending(start(trap, "solve", PATTERN, option, old)) == (b"", 130)
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "old")


@needs_signals
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_kill_leaves_no_draft_either(start, tmp_path, name):
    (old := tmp_path / "out").write_text("old")
    trap = f"signal.signal(signal.{name}, signal.SIG_DFL); at('os.rename', '.tmp')\n"
    trap += f"ctrl_c = lambda: signal.raise_signal(signal.{name})"
    assert ending(start(trap, "solve", PATTERN, "--output", old)) == (b"", -signal.Signals[name])
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "old")


@needs_windows
def test_ctrl_break_is_not_taken_for_a_limit(start):
    trap = "at('import', 'click'); ctrl_c = lambda: signal.raise_signal(signal.SIGBREAK)"
    assert ending(start(trap, "--version")) == (b"", 149)


def test_a_kill_waits_for_no_native_code(start):
    trap = (
        "import hashlib, threading, cpmines.cli.convert as convert\n"
        "kill = threading.Timer(0.2, signal.raise_signal, [signal.SIGTERM]).start\n"
        "endless = lambda: hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31-1)\n"
        "convert.WRITERS['mine'] = lambda board: kill() or endless()"
    )
    assert ending(start(trap, "convert", PATTERN, "--to", "mine")) == (b"", 143)


def test_a_progress_bar_is_erased_with_no_escape_code(start, terminal):
    screen, device = terminal
    trap = "import rich.progress; rich.progress.Progress.advance = ctrl_c"
    process = start(trap, "mastermind", "evaluate", stderr=device)
    text = shown(screen, process)
    assert b"Codes broken" in text and text.endswith(b" " * 40 + b"\r")
    assert b"\x1b[?25l" not in text  # The cursor was never hidden.
    assert process.returncode == 130


def test_a_prompt_gets_its_line_ended(start):
    trap = "import types; sys.stdin = types.SimpleNamespace(); sys.stdin.buffer = sys.stdin\n"
    process = start(trap + "sys.stdin.readline = ctrl_c", "mastermind", "solve")
    assert ending(process) == (b"Enter code: \n", 130)


@pytest.mark.parametrize("as_key", [True, False])
def test_the_game_gives_the_terminal_back(start, terminal, as_key):
    screen, device = terminal
    termios = pytest.importorskip("termios")
    modes = termios.tcgetattr(device)
    process = start("", "play", stdin=device, stdout=device, stderr=device)
    shown(screen, process, until=b"Mines")
    os.write(screen, b"\x03") if as_key else process.send_signal(signal.SIGINT)
    text = shown(screen, process)
    assert b"\x1b[?1049l" in text and b"Traceback" not in text
    assert (process.returncode, termios.tcgetattr(device)) == (130, modes)


def test_a_crash_in_the_game_gives_it_back_too(start, terminal):
    screen, device = terminal
    trap = "from cpmines.tui.app import PlayApp; PlayApp._tick = lambda self: 1 / 0"
    process = start(trap, "play", stdin=device, stdout=device, stderr=device)
    after = shown(screen, process).rpartition(b"\x1b[?1049l")[2]
    assert b"failed unexpectedly, with ZeroDivisionError" in after
    assert (process.returncode, after.count(b"\n")) == (70, 1)


def test_an_ignored_ctrl_c_stays_ignored(start):
    trap = "signal.signal(signal.SIGINT, signal.SIG_IGN); at('import', 'click')"
    assert ending(start(trap, "--version")) == (b"", 0)


def test_the_library_installs_no_handler():
    script = (
        "import signal; before = signal.getsignal(signal.SIGINT)\n"
        "from cpmines import *; import cpmines.__main__, cpmines.cli\n"
        "solve(parse_board('2x1x1\\n1H'))\n"
        "assert signal.getsignal(signal.SIGINT) is before and signal.set_wakeup_fd(-1) == -1"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
