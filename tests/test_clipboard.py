"""`--clipboard`, with the libraries that reach the real one replaced."""

import io
import json
import sys
from unittest.mock import Mock

import pyperclip
import pytest
from PIL import Image, UnidentifiedImageError

from cpmines.cli.clipboard import paste
from tests.command import run
from tests.manual import ROOT

BOARD = ROOT / "models/pattern.mine"
PICTURE = Image.new("RGB", (3, 2), "red")


@pytest.fixture
def copy(monkeypatch):
    """Sets what each library gives or raises."""

    def copy(picture=None, text="", finder=""):
        monkeypatch.setattr("PIL.ImageGrab.grabclipboard", Mock(side_effect=[picture]))
        monkeypatch.setattr("pyperclip.paste", Mock(side_effect=[text]))
        monkeypatch.setattr("subprocess.run", lambda *_, **__: Mock(stdout=finder))

    return copy


@pytest.mark.parametrize("command", ["solve", "explain", "check", "advise", "convert --to mine"])
def test_copied_text_is_read_as_a_file_is(command, copy):
    copy(text=BOARD.read_text().replace("\n", "\r\n"))
    outcome = run(f"{command} --clipboard")
    assert (outcome.exit_code, outcome.stdout) == (0, run(f"{command} -", BOARD.read_text()).stdout)


def test_messages_call_it_the_clipboard(copy):
    copy(UnidentifiedImageError(), "1U")
    outcome = run("compare --clipboard --engines dfs,cpsat --json")
    assert json.loads(outcome.stdout)["file"] == "the clipboard"
    assert outcome.stderr.startswith("the clipboard: it gives no count")
    copy(text="UUU\n12\nUUU")
    assert run("solve --clipboard").stderr.startswith("Error: the clipboard, line 2")


@pytest.mark.parametrize(
    "text", ["", "https://example.org/a.png", UnicodeDecodeError("utf-8", b"\x89", 0, 1, "")]
)
def test_a_picture_becomes_the_bytes_of_a_png_file(text, copy):
    copy(PICTURE, text)
    picture = Image.open(io.BytesIO(paste()))
    assert (picture.format, picture.tobytes()) == ("PNG", PICTURE.tobytes())


def test_the_cells_of_a_spreadsheet_are_taken_as_text(copy):
    copy(PICTURE, "1\tU\n")
    assert paste() == "1\tU\n"


def test_a_copied_file_is_read_and_never_written_over(copy, tmp_path, monkeypatch):
    file = tmp_path / "my board.mine"
    file.write_text(BOARD.read_text())
    for way in ({"picture": [str(file)]}, {"text": f'"{file}"'}, {"text": f"{file.as_uri()}\r\n"}):
        copy(**way)
        assert run("convert --clipboard --to mine").stdout == BOARD.read_text()
    copy([str(file)])
    assert "will not write over" in run(["solve", "--clipboard", "--output", str(file)]).stderr
    copy(PICTURE, file.name, finder=f"{file}\n")
    monkeypatch.setattr("cpmines.cli.clipboard.sys", Mock(platform="darwin"))
    assert paste() == file


@pytest.mark.parametrize(
    ("line", "content", "cause"),
    [
        ("solve --clipboard", {}, "the clipboard: it holds no picture, file or text"),
        ("solve --clipboard", {"text": " \n"}, "the clipboard: it holds no picture, file or text"),
        ("solve --clipboard", {"picture": ["a", "b"]}, "it holds 2 files"),
        ("solve --clipboard", {"picture": Image.DecompressionBombError()}, "too large"),
        ("solve a.mine --clipboard", {}, "either a file or --clipboard"),
        ("check a.mine --clipboard", {}, "either a file or --clipboard"),
        ("solve --watch --clipboard", {}, "--watch needs a file"),
        ("solve", {}, "a file, - for standard input, or --clipboard"),
        ("advise", {}, "a file, - for standard input, or --clipboard"),
    ],
)
def test_bad_use(line, content, cause, copy):
    copy(**content)
    outcome = run(line)
    assert outcome.exit_code == 2 and cause in outcome.stderr and outcome.stderr.count("\n") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="the others need no tool")
@pytest.mark.parametrize(
    ("display", "content", "cause"),
    [
        ("DISPLAY", {"picture": NotImplementedError()}, "install xclip"),
        ("DISPLAY", {"text": pyperclip.PyperclipException()}, "install xclip"),
        ("WAYLAND_DISPLAY", {"picture": NotImplementedError()}, "install wl-clipboard"),
        ("DISPLAY", {"picture": ChildProcessError("xclip error:\nno :9")}, "xclip error: no :9"),
        ("NEITHER", {"picture": ChildProcessError()}, "no display"),
    ],
)
def test_a_clipboard_out_of_reach(display, content, cause, copy, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.setenv(name, ":9" if name == display else "")
    copy(**content)
    outcome = run("solve --clipboard")
    assert outcome.exit_code == 2 and cause in outcome.stderr and outcome.stderr.count("\n") == 1
