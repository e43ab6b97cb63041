"""What the commands say and draw for a screenshot."""

import base64
import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

import cpmines
from cpmines.app.colours import SAFE_COLOUR
from tests.command import run
from tests.screenshots.pictures import draw, game, repaint, tile

BOARD = game(3)


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "command", ["solve --json", "explain", "check", "advise", "convert --to mine"]
)
def test_a_screenshot_is_answered_as_its_text_is_and_shown(command):
    draw(BOARD).picture.save("shot.png")
    outcome = run(f"{command} shot.png")
    assert (outcome.exit_code, outcome.stdout) == (0, run(f"{command} -", str(BOARD)).stdout)
    assert str(BOARD) in outcome.output


def test_advice_from_the_clipboard(monkeypatch):
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: draw(BOARD).picture)
    monkeypatch.setattr("pyperclip.paste", str)
    monkeypatch.setattr("sys.platform", "linux")
    assert (
        tuple(json.loads(run("advise --clipboard --json").stdout)["cell"])
        in cpmines.solve(BOARD).safe
    )


def test_with_no_counter_the_answer_says_how_to_give_the_total():
    draw(BOARD, counter=False).picture.save("shot.png")
    outcome = run("solve shot.png --json")
    assert outcome.stdout == run("solve - --json --no-mine-count --density auto", str(BOARD)).stdout
    assert all(words in outcome.stderr for words in ("--mines N", "--mines-left N", "10 mines"))
    assert "density" not in json.loads(run("solve shot.png --json --density none").stdout)


def test_a_crop_keeps_its_open_edges_as_text():
    draw(BOARD).picture.crop((0, 0, 120, 168)).save("shot.png")
    outcome = run("convert shot.png --to mine")
    assert outcome.stdout.endswith("\nOpen edges: bottom, right\n")
    assert "--open-edges none" in outcome.stderr
    assert "cut off at the" in run("convert shot.png --to mine --mines 9").stderr
    assert run("convert shot.png --to link").exit_code == 2


def test_a_doubtful_picture_gives_its_text_to_correct():
    shot = draw(BOARD, "tiles")
    row, col = np.argwhere(BOARD.grid == 2)[0]
    repaint(shot, (row, col), tile("tiles", 2, text="K"))
    shot.picture.save("shot.png")
    outcome = run("solve shot.png")
    message, text = outcome.stderr.split("\n", 1)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert f"{row},{col} (" in message
    assert np.argwhere(cpmines.parse_board(text).grid != BOARD.grid).tolist() == [[row, col]]


def test_a_picture_with_no_board_names_the_help():
    Image.new("RGB", (200, 100)).save("shot.jpg")
    outcome = run("solve shot.jpg")
    assert outcome.exit_code == 2
    assert "--crop X,Y,W,H" in outcome.stderr and "--grid WxH" in outcome.stderr


@pytest.mark.parametrize("name", ["answer.png", "answer.svg"])
def test_the_answer_is_drawn_over_the_picture_with_no_extra(name, monkeypatch, tmp_path):
    picture, lattice = draw(BOARD, "tiles")
    picture.save("shot.png")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert run(f"solve shot.png --image {name}").exit_code == 0
    data = (tmp_path / name).read_bytes()
    if name.endswith("svg"):
        data = base64.b64decode(ElementTree.fromstring(data)[0].get("href").split(",")[1])
    before, after = np.asarray(picture), np.asarray(Image.open(io.BytesIO(data)))
    above = round(lattice.y.start) - 3
    assert np.array_equal(before[:above], after[:above])
    safe = cpmines.solve(BOARD.with_total(None)).safe
    for row, col in np.ndindex(BOARD.grid.shape):
        x, y = lattice.x.start + (col + 0.2) * 34, lattice.y.start + (row + 0.5) * 34
        is_marked = tuple(after[round(y), round(x)]) == ImageColor.getrgb(SAFE_COLOUR)
        assert is_marked == ((row, col) in safe)


def test_help_for_a_picture_is_not_used_on_text():
    assert "--grid is not used" in run("solve - --grid 9x9", str(BOARD)).stderr


def test_a_screenshot_needs_no_compiler():
    draw(BOARD).picture.save("shot.png")
    script = (
        "import sys, cpmines; cpmines.solve(cpmines.read_board('shot.png')); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert {"numba", "matplotlib"}.isdisjoint(loaded.stdout.split())
