"""What-ifs against brute force, and puzzles with holes."""

import json
import random
from fractions import Fraction

import pytest

import cpmines
from cpmines import Puzzle
from cpmines.board import cells_of
from cpmines.budget import Budget
from tests.boards import all_layouts, board_of, lattice, random_board
from tests.command import run
from tests.puzzles.brute import dealt, fitting, fractions_of

BOARD = "3x3x2\nHHH\n12H\n01H\n"
JANKO = "3 4 3\n- - # -\n1 2 - -\n0 1 - #\n"


def holds(board, layout, cell, word):
    number = len(layout.intersection(board.neighbours(cell)))
    return (cell in layout) == (word == "mine") and word in ("mine", "safe", number)


@pytest.mark.parametrize("engine", ["cpsat", "plain", "dfs"])
def test_chances_under_assumptions_match_brute_force(engine):
    for seed in range(200):
        rng, board = random.Random(seed), random_board(seed, most_covered=8).with_flags("check")
        cells = cells_of(board.covered | board.flags)
        if not 0 < len(cells) <= 12:
            continue
        words = ["mine", "safe", "mine", "safe", 0, 1, 2, 3]
        assumed = {rng.choice(cells): rng.choice(words) for _ in range(rng.randint(1, 2))}
        every = [frozenset(cells_of(layout)) for layout in all_layouts(board.without_flags())]
        layouts = [each for each in every if all(holds(board, each, *a) for a in assumed.items())]
        puzzle, density = (
            Puzzle.from_board(board).assuming(assumed),
            rng.choice([None, 0.3, "auto"]),
        )
        if not layouts:
            with pytest.raises(cpmines.InconsistentBoard):
                cpmines.solve(puzzle, engine)
            continue
        is_weighed = density and board.total_mines is None
        weight = dealt(density, board.grid.size) if is_weighed else lambda layout: 1
        result = cpmines.solve(puzzle, engine, density=density, exact=True)
        share = Fraction(sum(map(weight, layouts)), sum(map(weight, every)))
        assert result.assumed_chance == pytest.approx(share, rel=1e-12), seed
        assert (result.assumed_chance == 1) == (share == 1)
        assert result.assumed_fraction == share or is_weighed
        assert result.fractions == fractions_of(result.fractions, layouts, weight), seed
        assert set(cells_of(board.covered)) - result.fractions.keys() <= assumed.keys()


@pytest.mark.parametrize(
    "assume", [{(0, 2): 1}, "0,2=1", ["(0, 2) = 1"], [((0, 2), "1")], ["0,2=SAFE", "0,2=1"]]
)
def test_the_ways_to_state_an_assumption_agree(assume):
    assert cpmines.parse_puzzle(BOARD, assume=assume).grid[0, 2] == 1


def test_the_command_gives_the_chance_of_the_assumptions():
    answer = json.loads(run("solve - --json --exact --assume 0,0=mine", BOARD).stdout)
    assert (answer["assumed_chance"], answer["assumed_fraction"]) == (0.5, "1/2")
    assert (answer["solutions"], answer["safe"]) == ("2", [[0, 1], [0, 2]])
    text = run("solve - --assume 0,0=mine", BOARD).stdout
    assert "This assumes that (0,0) is a mine, which has a chance of 50.00%." in text
    assert "M assumed mine" in text and "F flag" not in text


@pytest.mark.parametrize("command", ["solve", "explain", "check"])
def test_an_impossible_assumption_gets_its_conflict(command):
    outcome = run(f"{command} - --json --assume 0,2=mine", BOARD)
    answer = json.loads(outcome.stdout)
    reason = answer.get("reason", answer)
    assert outcome.exit_code == 1 and answer.get("assumed_chance", 0) == 0
    assert reason["conflict"] == [[1, 0], [1, 1], [2, 1]]
    assert reason["text"].startswith("This board is inconsistent if (0,2) is a mine.")


@pytest.mark.parametrize("command", ["solve", "check"])
def test_an_assumption_is_not_blamed_for_a_board_that_fails_without_it(command):
    answer = json.loads(run(f"{command} - --json --assume 0,3=safe", "4x1x?\n2HHH").stdout)
    assert answer.get("assumed_chance") is None
    assert answer.get("reason", answer)["text"].startswith("This board is inconsistent. ")


def test_must_guess_names_an_impossible_assumption():
    outcome = run("check - --must-guess --assume 0,2=mine", BOARD)
    assert outcome.exit_code == 1 and "fits this board if (0,2) is a mine" in outcome.stderr


def test_an_impossible_assumption_makes_no_flag_wrong():
    outcome = run("solve - --json --assume 0,2=mine --assume 0,3=mine", "4x1x1\nF1HH")
    assert json.loads(outcome.stdout)["reason"]["wrong_flags"] == []


def test_a_limit_leaves_the_chance_unknown():
    board, _ = lattice(40)
    puzzle = Puzzle.from_board(board.with_total(None)).assuming({(0, 0): "safe"})
    result = cpmines.solve(puzzle, time_limit=Budget(0.5, memory=2**20))
    assert result.assumed_chance is None and not result.complete


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--assume 1,0=mine", "cell 1,0 is already open"),
        ("--assume 9,9=mine", "off the board"),
        ("--assume 0,0=9", "mine, safe, or 0 to 8"),
        ("--assume 0,0", "ROW,COL=mine"),
        ("--assume 0,0=mine --assume 0,0=safe", "disagree"),
        ("--assume 0,0=2 --assume 0,0=1", "disagree"),
        ("--assume 0,0=1 --assume 0,0=mine", "disagree"),
        ("--assume 0,0=mine --engine dp", "--engine cpsat"),
    ],
)
def test_a_bad_assumption_names_its_cause(options, words):
    outcome = run(f"solve - {options}", BOARD)
    assert (outcome.exit_code, outcome.stdout) == (2, "") and words in outcome.stderr


@pytest.mark.parametrize("engine", ["cpsat", "plain", "dfs"])
def test_a_hole_holds_no_mine(engine):
    cells = [(0, 0), (0, 1), (0, 3), (1, 2), (1, 3), (2, 2)]
    clues = [({*cells[:2]}, 1), ({*cells[:2], (1, 2), (2, 2)}, 2), ({(1, 2), (2, 2)}, 1)]
    result = cpmines.solve(cpmines.parse_puzzle(JANKO), engine, exact=True)
    assert result.fractions == fractions_of(cells, fitting(cells, clues, 3))


def test_only_the_readers_of_puzzles_take_holes():
    with pytest.raises(cpmines.InputError, match=r"line 2, column 5: '#' is a hole.*parse_puzzle"):
        cpmines.parse_board(JANKO)
    for line in ("advise -", "convert - --to mine"):
        outcome = run(line, JANKO)
        assert outcome.exit_code == 2 and "only solve, explain" in outcome.stderr
    assert "/ hole" in run("solve -", JANKO).stdout
    assert run("explain -", JANKO).exit_code == run("check -", JANKO).exit_code == 0


def test_holes_are_read_with_no_total_and_from_what_solve_writes():
    written = run("solve - --output -", JANKO).stdout
    assert written == "UU/U\n12UU\nB1U/\n"
    for text in (written, JANKO.replace("3 4 3", "3 4")):
        assert cpmines.parse_puzzle(text, total_mines=3) == cpmines.parse_puzzle(JANKO)


def test_an_open_cell_with_no_number_says_only_that_it_is_safe():
    linked = cpmines.parse_puzzle("https://puzz.link/p?mines/4/1/g1.g")
    assert linked == cpmines.parse_puzzle("?1_?", symbols="_=unnumbered")
    result = cpmines.solve(linked)
    assert (result.mines, result.chance((0, 3))) == ({(0, 0)}, 0.5)


def test_a_classic_board_read_as_a_puzzle_has_the_same_answers():
    board, puzzle = board_of("HHHHH/11211", 2), cpmines.parse_puzzle("5x2x2\nHHHHH\n11211")
    assert puzzle == Puzzle.from_board(board)
    for question in (cpmines.explain, cpmines.check, cpmines.must_guess):
        assert question(puzzle) == question(board)
