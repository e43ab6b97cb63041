"""What is said of a fragment, against brute force and against the board that it was cut from."""

import pickle
import re
from fractions import Fraction
from math import prod

import numpy as np
import pytest

import cpmines
from cpmines import InputError, Puzzle
from tests.boards import board_of, puzzle, shown
from tests.fragments.windows import fillings, fragment_of, random_window, small_fragment
from tests.manual import ROOT

EXPERT = cpmines.read_board(ROOT / "models/expert.mine")


def weight(mines, cells, density):
    """The chance, up to a factor, that so many cells are dealt one pattern of so many mines."""
    if density == "auto":  # Beta(9, 41).
        return prod(range(9, 9 + mines)) * prod(range(41, 41 + cells - mines))
    return 1 if density == "none" else 4 ** (cells - mines)


def true_chances(fragment, density="none"):
    cells, rows = fillings(fragment)
    flags, size = int(fragment.flags.sum()), len(cells) + int((~fragment.covered).sum())
    weights = np.array([weight(flags + int(sum(row)), size, density) for row in rows], object)
    mined = (weights @ rows.astype(object))[: fragment.covered.sum()]
    return {cell: Fraction(each, sum(weights)) for cell, each in zip(cells, mined, strict=False)}


@pytest.mark.parametrize("engine", ["cpsat", "plain", "dfs", "dp"])
def test_chances_match_brute_force(engine):
    for seed in range(45):
        fragment, density = small_fragment(seed), ["none", 0.2, "auto"][seed % 3]
        if not (layouts := len(fillings(fragment)[1])):
            with pytest.raises(cpmines.InconsistentBoard):
                cpmines.solve(fragment, engine)
            continue
        result = cpmines.solve(fragment, engine, density=density, exact=engine != "dp")
        chances = true_chances(fragment, density)
        assert result.probabilities.shape == fragment.grid.shape and result.solutions == layouts
        assert {cell: result.chance(cell) for cell in chances} == pytest.approx(chances)
        assert result.safe == {cell for cell in chances if chances[cell] == 0}
        assert result.mines == {cell for cell in chances if chances[cell] == 1}
        assert engine == "dp" or result.fractions == chances


def test_layouts_checked_flags_and_assumptions_match_brute_force():
    for seed in range(60, 90):
        fragment = small_fragment(seed).without_flags()
        cells, rows = fillings(fragment)
        seen = cells[: fragment.covered.sum()]
        ways = {frozenset(c for c, mine in zip(seen, row, strict=False) if mine) for row in rows}
        assert sorted(cpmines.layouts(fragment), key=sorted) == sorted(ways, key=sorted)
        verdict = cpmines.check(fragment)
        assert frozenset(verdict.layout) in ways if ways else verdict.consistent is False
        if not ways:
            continue
        chances, checked = true_chances(fragment), small_fragment(seed).with_flags("check")
        result, flags = cpmines.solve(checked), set(map(tuple, np.argwhere(checked.flags)))
        assert set(result.wrong_flags) == {cell for cell in flags if chances[cell] == 0}
        assert set(result.unproved_flags) == {cell for cell in flags if 0 < chances[cell] < 1}
        for cell in [cell for cell in seen if chances[cell] < 1][:1]:
            values = cpmines.advise(fragment, cell=cell, density="none").values
            assert sum(values.values()) == pytest.approx(1 - chances[cell])
            for number, chance in values.items():
                supposed = fragment.assuming({cell: number})
                assert chance == pytest.approx(len(fillings(supposed)[1]) / len(rows))
                assert cpmines.solve(supposed, "dfs").assumed_chance == pytest.approx(chance)


def game_position(seed):
    layout = np.random.default_rng(seed).random((12, 12)) < 0.17
    numbers = shown(layout)
    is_open = ~layout & ((numbers == 0) | (shown(~layout & (numbers == 0)) > 0))
    return cpmines.Board(np.where(is_open, numbers, cpmines.COVERED), int(layout.sum()))


@pytest.mark.parametrize("board", [EXPERT, game_position(1), puzzle(9, 9, 2, revealed=0.6)])
def test_a_window_proves_only_what_the_whole_board_does(board):
    whole, rng, proved = cpmines.solve(board), np.random.default_rng(0), 0
    for _ in range(40):
        cut, (top, left) = random_window(board, rng, 8)
        for fragment in (cut, cut.with_open_edges("all")):
            result = cpmines.solve(fragment)
            assert {(row + top, col + left) for row, col in result.safe} <= whole.safe
            assert {(row + top, col + left) for row, col in result.mines} <= whole.mines
            proved += len(result.safe | result.mines)
    assert proved > 20


def test_steps_settle_the_certain_cells_and_name_none_outside():
    rng, unseen_only = np.random.default_rng(1), 0
    for _ in range(50):
        fragment, _ = random_window(EXPERT, rng, 7)
        result, explanation = cpmines.solve(fragment), cpmines.explain(fragment)
        steps, shortest = explanation.steps, explanation.shortest
        assert sorted(cell for step in steps for cell in step.safe) == sorted(result.safe)
        assert sorted(cell for step in steps for cell in step.mines) == sorted(result.mines)
        assert bool(shortest and shortest[-1].safe) == bool(result.safe)
        assert not steps or steps[-1].safe or steps[-1].mines
        for step in steps + shortest:
            for row, col in re.findall(r"\((-?\d+),(-?\d+)\)", step.text):
                assert int(row) in range(fragment.rows) and int(col) in range(fragment.cols)
            if not step.safe + step.mines:
                unseen_only += 1
                assert "unseen" in step.text
    assert unseen_only


@pytest.mark.parametrize(
    ("rows", "edges", "texts"),
    [
        (
            "01H/01H/011",
            "top",
            [
                "The 1 at (2,1) needs 1 mine and has only 1 covered neighbour, so (1,2) is a mine.",
                "The 1 at (0,1) already has its mine, at (1,2), so (0,2) and the unseen cell"
                " above column 2 are safe.",
            ],
        ),
        (
            "H3",
            "bottom",
            [
                "The 3 at (0,1) needs 3 mines and has only 3 cells left for them, 2 of them unseen,"
                " so (0,0) and the unseen cells below columns 0 and 1 are mines."
            ],
        ),
        (
            "1/H/1",
            "top",
            ["The 1 at (2,0) needs 1 mine and has only 1 covered neighbour, so (1,0) is a mine."],
        ),
        (
            "H/0/H",
            "left",
            [
                "The 0 at (1,0) touches no mine, so (0,0), (2,0) and the 3 unseen cells that touch"
                " (1,0) are safe."
            ],
        ),
        ("000/000", "all", []),
    ],
)
def test_unseen_cells_in_words(rows, edges, texts):
    assert [step.text for step in cpmines.explain(fragment_of(rows, edges)).steps] == texts


def test_a_corner_is_unseen_only_if_both_of_its_edges_are_open():
    assert cpmines.check(fragment_of("3", "top,left"))
    assert not cpmines.check(fragment_of("3", "top,bottom"))


def test_advice_is_a_safe_cell_or_else_the_safest():
    advice = cpmines.advise(fragment_of("HHHH/1121", "right"))
    assert (advice.cell, advice.method) == ((0, 2), "safe") and "The 1 at (1,0)" in advice.reason
    fragment = fragment_of("HHH/111", "left,right")
    advice, chances = cpmines.advise(fragment), true_chances(fragment, "auto")
    assert advice.method == "safest" and "No cell of this fragment" in advice.reason
    assert advice.safety == pytest.approx(1 - min(chances.values()))
    assert cpmines.must_guess(fragment)


def test_what_is_a_fifty_fifty_at_a_border_is_none_at_an_open_edge():
    assert cpmines.advise(board_of("HH/11/00"), "safest").fifty_fifties
    assert not cpmines.advise(fragment_of("HH/11/00", "top")).fifty_fifties


def test_a_whole_board_that_was_read_as_a_puzzle_gets_advice_and_is_written():
    board = board_of("HHHHH/11211", 2)
    assert cpmines.advise(Puzzle.from_board(board)) == cpmines.advise(board)
    assert cpmines.format_board(Puzzle.from_board(board), "link").startswith("https")


def test_a_rule_and_the_model_name_the_fragments_own_cells():
    fragment = fragment_of("HH/1H", "top,left")
    ruled = fragment.with_rule(lambda model, mine: model.add(mine[0, 1] == 1))
    assert cpmines.solve(ruled).safe == {(0, 0), (1, 1)}
    model, mine = cpmines.to_cpsat(fragment)
    assert {cell: each.name for cell, each in mine.items()} == {
        (0, 0): "mine_0_0",
        (0, 1): "mine_0_1",
        (1, 1): "mine_1_1",
    }
    assert sum(each.name.startswith("unseen") for each in model.proto.variables) == 5


def test_a_proof_without_a_count_keeps_to_the_fragment(monkeypatch):
    def fail(*_):
        raise cpmines.LimitReached("too entangled")

    fragment = random_window(EXPERT, np.random.default_rng(4), 12)[0]
    counted = cpmines.solve(fragment)
    monkeypatch.setattr("cpmines.engines.cpsat.count", fail)
    proved = cpmines.solve(fragment)
    assert counted.mines and not proved.complete
    assert (proved.safe, proved.mines) == (counted.safe, counted.mines)


def test_open_edges_are_part_of_a_puzzle():
    fragment = fragment_of("1H", ["left", "top"])
    assert fragment.open_edges == {"top", "left"} and "open at the top and left" in repr(fragment)
    assert pickle.loads(pickle.dumps(fragment)) == fragment == fragment_of("1H", "Top, left")
    assert len({fragment, fragment_of("1H", "top"), fragment_of("1H", "none")}) == 3
    with pytest.raises(InputError, match="no total applies"):
        fragment.with_total(1)
    with pytest.raises(InputError, match="no edges"):
        Puzzle.from_clues([("ab", 1)]).with_open_edges("all")
    for edges in ("", "up", "all,top", ["all"], [1], [["top"]], 1, None, b"top"):
        with pytest.raises(InputError, match="edge"):
            fragment.with_open_edges(edges)
