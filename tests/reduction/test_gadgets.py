"""The states of the tiles: what the proof finds, and how they are printed and drawn."""

import json
import sys
from dataclasses import replace

import pytest
from matplotlib.patches import Circle

from cpmines import COVERED, FLAG
from cpmines.board import STEPS
from cpmines.cli.views.verification import gadget_states
from cpmines.pictures.gadgets import draw_gadgets
from cpmines.reduction import tiles
from cpmines.reduction.gadgets import prove_tile
from tests.command import run

every_tile = pytest.mark.parametrize("tile", tiles.TILES, ids=lambda tile: tile.name)


@every_tile
def test_each_state_meets_the_numbers_and_carries_its_signals(tile):
    gadget = prove_tile(tile)
    assert len(set(gadget.layouts)) == len(tile.table)
    for signals, mines in zip(gadget.table, gadget.layouts, strict=True):
        for (row, col), shown in tile.alone.items():
            if shown < COVERED:
                assert shown == sum((row + down, col + right) in mines for down, right in STEPS)
            if shown != COVERED:
                assert ((row, col) in mines) == (shown == FLAG)
        for side, signal in zip(tile.inputs + tile.outputs, "".join(signals), strict=True):
            assert (tile.signal_cell(side) in mines) == (signal == "1")


@every_tile
def test_the_picture_has_the_mines_of_each_state_in_their_places(tile):
    gadget = prove_tile(tile)
    (axes,) = draw_gadgets({tile: gadget}).axes
    *drawn, _key = (patch.center[::-1] for patch in axes.patches if isinstance(patch, Circle))
    for layout in gadget.layouts:
        mines = sorted(cell for cell in layout if tile.alone[cell] == COVERED)
        panel, drawn = sorted(drawn[: len(mines)]), drawn[len(mines) :]
        down, right = panel[0][0] - mines[0][0], panel[0][1] - mines[0][1]
        assert [(round(row - down), round(col - right)) for row, col in panel] == mines
    assert not drawn
    labels = [text.get_text() for text in axes.texts if text.get_text().startswith(("in ", "out "))]
    assert labels == [
        f"{way} {signal}"
        for row in gadget.table
        for way, signals in zip(("in", "out"), row, strict=True)
        for signal in signals
    ]


def test_a_chosen_tile_is_printed_in_each_state():
    shown = run("verify --gadget not")
    assert (shown.exit_code, shown.stdout.count("proved")) == (0, 1)
    assert " W=0 > E=1           W=1 > E=0\n" in shown.stdout
    assert "\n[o]5[*]             [*]5[o]\n" in shown.stdout


def test_all_states_are_printed_in_80_columns_of_ascii():
    shown = run(["verify", *(f"--gadget={tile.name}" for tile in tiles.TILES)]).stdout
    assert shown.isascii() and max(map(len, shown.splitlines())) <= 80
    assert "No layout has W=0 N=1 or W=1 N=0." in shown


def test_json_has_the_chosen_tiles_once_each():
    answer = json.loads(run("verify --gadgets --gadget or --gadget END --gadget OR --json").stdout)
    assert [gadget["name"] for gadget in answer["gadgets"]] == ["OR", "END"]


@pytest.mark.parametrize("fault", [("P3", "P2"), ("P3", "P8"), ("P3", "Pp")])
def test_a_faulty_tile_is_shown_as_the_proof_found_it(fault):
    tile = replace(tiles.OR, picture=tiles.OR.picture.replace(*fault))
    gadget = prove_tile(tile)
    printed = "\n".join(gadget_states({tile: gadget}))
    drawn = "\n".join(text.get_text() for text in draw_gadgets({tile: gadget}).axes[0].texts)
    assert "FAILED" in printed and "FAILED" in drawn
    assert printed.count(" > ") == drawn.count("\N{RIGHTWARDS ARROW}") == len(gadget.table)


@pytest.mark.parametrize(
    ("choice", "name", "mark"),
    [("--gadgets", "all.svg", b"<svg"), ("--gadget=or", "or.PNG", b"\x89PNG")],
)
def test_a_picture_is_written_and_changes_nothing_printed(choice, name, mark, tmp_path):
    drawn = run(["verify", choice, "--image", str(tmp_path / name)])
    assert (drawn.exit_code, drawn.stdout) == (0, run(["verify", choice]).stdout)
    assert mark in (tmp_path / name).read_bytes()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--gadget and", "is not one of"),
        ("f.cnf --gadget or", "either a formula or --gadget"),
        ("f.cnf --image f.png", "--image goes with --gadgets"),
        ("--gadgets --image f.gif", ".png or .svg"),
        ("--gadgets --image -", "give a file"),
        ("--gadgets --image missing/f.png", "folder does not exist"),
        ("--gadgets --image f.png", "pip install"),
    ],
)
def test_bad_usage_gives_one_error_and_no_file(options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    refused = run(f"verify {options}")
    assert (refused.exit_code, refused.stdout, refused.stderr.count("Error")) == (2, "", 1)
    assert cause in refused.stderr
    assert not list(tmp_path.iterdir())
