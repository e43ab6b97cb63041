import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import cpmines
from cpmines import COVERED, Board
from cpmines.cli.views.heatmap import heat_map
from cpmines.cli.views.reasons import draw_steps
from cpmines.pictures.heatmap import draw_result
from cpmines.result import ALMOST_ALWAYS, ALMOST_NEVER, Result
from tests.boards import board_of

EXPERT = cpmines.read_board(Path(__file__).parents[2] / "models/expert.mine")


def untouched(rows, cols):
    board = Board.from_array(np.full((rows, cols), COVERED))
    return board, Result.counted("dp", np.full((rows, cols), 0.5), rows * cols * np.log10(2))


def test_expert_fits_80_columns_and_has_percentages_given_room():
    result = cpmines.solve(EXPERT)
    lines = heat_map(EXPERT, result, 80).plain.splitlines()
    assert max(map(len, lines)) <= 80
    assert sum("|" in line for line in lines) == 16
    assert "39% 29%" in heat_map(EXPERT, result, 124).plain


@pytest.mark.parametrize("width", [40, 64, 80, 93, 94, 123, 124])
def test_every_cell_stands_apart_and_means_what_the_legend_says(width):
    result = cpmines.solve(EXPERT)
    text = heat_map(EXPERT, result, width).plain
    drawn, _, legend = text.partition("S safe")
    assert max(map(len, (drawn + legend.partition("30x16")[0]).splitlines())) <= width
    spans = {".": (0, 9), "!": (60, 100)}
    spans |= {s: (int(a), int(b)) for s, a, b in re.findall(r"(\S) (\d+)-(\d+)%", legend)}
    for row in range(EXPERT.rows):
        marks = " ".join(re.findall(rf"^ ?{row} \|(.*)", drawn, re.M)).split()
        for mark, col in zip(marks, np.flatnonzero(EXPERT.grid[row]), strict=True):
            chance = result.probabilities[row, col]
            if EXPERT.revealed[row, col]:
                assert mark == str(EXPERT.grid[row, col])
            elif chance in (0, 1):
                assert mark == "S*"[int(chance)]
            elif width < 94:
                assert spans[mark][0] <= round(100 * chance) <= spans[mark][1]
            else:
                assert mark == f"{100 * chance:02.0f}" + "%" * (width >= 124)


def test_a_doubtful_flag_stands_apart_in_a_narrow_cell():
    board = cpmines.parse_board("3x1x1\nF1H")
    text = heat_map(board, cpmines.solve(board), 9).plain
    assert "0 | f 1 +" in text and "f doubtful flag" in text


@pytest.mark.parametrize(
    ("width", "cells"),
    [(80, ["S", "<1%", ">99%", "*"]), (15, ["S", "<1", "99", "*"]), (12, list("S.!*"))],
)
def test_an_uncertain_cell_never_looks_certain(width, cells):
    result = Result.counted("dp", np.array([[0, ALMOST_NEVER, ALMOST_ALWAYS, 1]]), 1.0)
    row = heat_map(board_of("HHHH"), result, width).plain.splitlines()[1]
    assert re.findall(r"[<>]?\d+%?|\S", row.split("|")[1]) == cells


def test_a_wide_board_comes_in_bands_and_a_vast_one_in_part():
    wide = heat_map(*untouched(3, 100), 80).plain
    assert max(map(len, wide.splitlines())) <= 80
    assert wide.partition("S safe")[0].count("+") == 300
    vast = heat_map(*untouched(1000, 1000), 80).plain
    assert "part of the board" in vast
    assert len(vast.splitlines()) < 60


def test_an_explanation_opens_with_the_shortest_way_to_a_safe_cell():
    explanation = cpmines.explain(EXPERT)
    ways = [cpmines.explain(EXPERT, cell).steps for cell in cpmines.solve(EXPERT).safe]
    assert len(explanation.shortest) == min(map(len, ways))
    heading, _, first, *_ = (line.plain for line in draw_steps(EXPERT, explanation, 1000))
    assert heading == "The shortest way to a safe cell:"
    assert first == f"1. {explanation.shortest[0].text}" and first.endswith("safe.")


def test_a_long_explanation_shares_grids_between_steps_of_one_number():
    explanation = replace(cpmines.explain(EXPERT), shortest=())
    steps = explanation.steps
    text = "\n".join(line.plain for line in draw_steps(EXPERT, explanation, 100))
    assert len(re.findall(r"^\d+\. ", text, re.M)) == len(steps)
    assert text.count("[S]") - 1 == 9  # One is in the legend.
    assert text.count("|") < len(steps)


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (70, 70)])
def test_a_picture_of_any_shape(shape, tmp_path):
    draw_result(*untouched(*shape), tmp_path / "board.png")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
