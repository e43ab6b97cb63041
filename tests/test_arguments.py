"""Every public function refuses a bad argument alike, and takes NumPy's numbers as its own."""

import inspect
import logging
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st

import cpmines
from cpmines import COVERED, Board, FairGame, InputError
from cpmines.budget import Budget
from cpmines.mastermind import Codebreaker, score
from cpmines.support.arguments import whole_number
from tests.boards import board_of

BOARD = board_of("1H/HH", 1)
FORMULA = cpmines.Formula(1, [[1]])
MBF = bytes([2, 2, 0, 1, 0, 0])
SPOILERS = "||:boom:||||:one:||\n||:one:||||:one:||"

TAKE_A_SEED = {
    "sample": lambda seed: cpmines.sample(BOARD, 1, seed),
    "generate": lambda seed: cpmines.generate(2, 2, 1, seed=seed),
    "FairGame": lambda seed: FairGame(seed=seed),
    "from_board": lambda seed: FairGame.from_board(BOARD, seed=seed),
    "simulate": lambda seed: cpmines.simulate(2, 2, 1, games=1, seed=seed),
    "evaluate": lambda seed: Codebreaker().evaluate(sample=1, seed=seed),
}
TAKE_A_COUNT = {
    "sample": lambda count: cpmines.sample(BOARD, count),
    "generate": lambda count: cpmines.generate(2, 2, 1, count=count),
    "FairGame": lambda count: FairGame(2, 2, count),
    "with_total": BOARD.with_total,
    "parse_board": lambda count: cpmines.parse_board("1U", total_mines=count),
    "simulate": lambda count: cpmines.simulate(2, 2, 1, games=count),
    "evaluate": lambda count: Codebreaker().evaluate(sample=count),
    "Formula": lambda count: cpmines.Formula(count, []),
}
TAKE_A_CELL = {
    "chance": lambda cell: cpmines.solve(BOARD).chance(cell),
    "layouts": lambda cell: cpmines.layouts(BOARD, [cell]),
    "assuming": lambda cell: cpmines.Puzzle.from_board(BOARD).assuming([(cell, "safe")]),
    "explain": lambda cell: cpmines.explain(BOARD, cell),
    "advise": lambda cell: cpmines.advise(BOARD, "safest", cell=cell),
    "generate": lambda cell: cpmines.generate(2, 2, 1, first_click=cell),
    "reveal": lambda cell: FairGame(2, 2, 1).reveal(cell),
    "toggle_flag": lambda cell: FairGame(2, 2, 1).toggle_flag(cell),
    "chord": lambda cell: FairGame(2, 2, 1).chord(cell),
    "mbf": lambda cell: cpmines.parse_board(MBF, first_click=cell),
    "discord": lambda cell: cpmines.parse_board(SPOILERS, first_click=cell),
}
TAKE_A_TIME_LIMIT = {
    "layouts": lambda limit: cpmines.layouts(BOARD, time_limit=limit),
    "solve": lambda limit: cpmines.solve(BOARD, time_limit=limit),
    "sample": lambda limit: cpmines.sample(BOARD, 1, time_limit=limit),
    "check": lambda limit: cpmines.check(BOARD, time_limit=limit),
    "must_guess": lambda limit: cpmines.must_guess(BOARD, time_limit=limit),
    "explain": lambda limit: cpmines.explain(BOARD, time_limit=limit),
    "advise": lambda limit: cpmines.advise(BOARD, time_limit=limit),
    "generate": lambda limit: cpmines.generate(2, 2, 1, time_limit=limit),
    "FairGame": lambda limit: FairGame(time_limit=limit),
    "verify": lambda limit: cpmines.verify(FORMULA, time_limit=limit),
}
TAKE_A_NAME = {
    "engine": lambda name: cpmines.solve(BOARD, name),
    "strategy": lambda name: cpmines.advise(BOARD, name),
    "start": lambda name: cpmines.simulate(2, 2, 1, games=1, start=name),
    "rules": lambda name: FairGame(rules=name),
    "format": lambda name: cpmines.parse_board("1U", format=name),
    "flags": lambda name: cpmines.parse_board("1U", flags=name),
    "layout": lambda name: cpmines.reduce(FORMULA, name),
    "Codebreaker": lambda name: Codebreaker(strategy=name),
}
TAKE_A_BOARD = {
    "layouts": cpmines.layouts,
    "to_cpsat": cpmines.to_cpsat,
    "solve": cpmines.solve,
    "sample": lambda board: cpmines.sample(board, 1),
    "check": cpmines.check,
    "must_guess": cpmines.must_guess,
    "explain": cpmines.explain,
    "advise": cpmines.advise,
    "format_board": cpmines.format_board,
    "write_board": lambda board: cpmines.write_board(board, "missing/board.mine"),
    "from_board": FairGame.from_board,
    "verify": lambda board: cpmines.verify(FORMULA, board),
}
TAKE_A_FORMULA = {"reduce": cpmines.reduce, "verify": cpmines.verify}
TAKE_A_PATH = {
    "read_board": cpmines.read_board,
    "read_formula": cpmines.read_formula,
    "write_board": lambda path: cpmines.write_board(BOARD, path),
    "simulate": lambda path: cpmines.simulate(2, 2, 1, games=1, results=path),
}
TAKE_A_FUNCTION = {
    "simulate": lambda given: cpmines.simulate(2, 2, 1, games=1, progress=given),
    "evaluate": lambda given: Codebreaker().evaluate(progress=given),
    "solve": lambda given: Codebreaker().solve("RRRR", on_turn=given),
}


def each_of(calls):
    return pytest.mark.parametrize("call", calls.values(), ids=calls)


def refuses(call, values, message):
    for value in values:
        with pytest.raises(InputError, match=message):
            call(value)


@pytest.mark.parametrize(
    ("kind", "calls"), [("(Board|Minefield)", TAKE_A_BOARD), ("Formula", TAKE_A_FORMULA)]
)
def test_no_public_function_is_left_out(kind, calls):
    public = [getattr(cpmines, name) for name in cpmines.__all__]
    methods = [each for cls in public for _, each in inspect.getmembers(cls, inspect.ismethod)]
    assert calls.keys() == {
        function.__name__
        for function in [*filter(inspect.isfunction, public), *methods]
        if re.search(rf"\b{kind}\b", str(inspect.signature(function)).partition(" -> ")[0])
    }


@each_of(TAKE_A_BOARD)
def test_what_is_not_a_board(call):
    with_puzzles = ("solve", "check", "must_guess", "explain", "layouts", "to_cpsat")
    takes_puzzle = any(call is TAKE_A_BOARD[name] for name in with_puzzles)
    expected = "expected a Board or a Puzzle" if takes_puzzle else "expected a Board"
    deal = next(cpmines.generate(2, 2, 1))
    refuses(call, ["1H", b"1H", Path("a")], rf"{expected}, not \w+: read_board.*parse_board")
    refuses(call, [[[1, COVERED]], BOARD.grid], rf"{expected}, not \w+: Board.from_array")
    refuses(call, [deal, deal.layout], "a layout shows the mines")
    refuses(call, [FairGame(), cpmines.reduce(FORMULA)], r"pass its \.board")
    refuses(call, [3, FORMULA, Board], "get one from read_board")
    if call is not TAKE_A_BOARD["verify"]:  # Its board is optional.
        refuses(call, [None], f"{expected}, not None: get one from read_board")


@each_of(TAKE_A_FORMULA)
def test_what_is_not_a_formula(call):
    values = ["p cnf 1 1", Path("a"), [[1]], None, BOARD, cpmines.reduce(FORMULA)]
    refuses(call, values, r"expected a Formula, not \w+: get one from read_formula")


@each_of(TAKE_A_PATH)
def test_what_is_not_a_path(call):
    refuses(call, [0, b"1U", ["a"], BOARD], "expected a file's path")


@each_of(TAKE_A_FUNCTION)
def test_what_is_not_a_function(call):
    refuses(call, [True, "yes"], "expected a function or None for")


def test_other_objects_of_the_wrong_type():
    refuses(cpmines.parse_board, [Path("a"), [[1]], None], "a str or bytes.*read_board")
    refuses(cpmines.parse_formula, [Path("a"), [[1]], None], "a str or bytes.*read_formula")
    refuses(Board.from_array, ["1H", Path("a")], "rows of cells.*parse_board")
    refuses(lambda symbols: cpmines.parse_board("1U", symbols=symbols), [{"U": 1}], "as a str")
    refuses(lambda given: cpmines.simulate(2, 2, 1, games=1, scheduler=given), [8786], "address")
    refuses(Codebreaker().suggest, [None, 1], "a list of turns")
    with pytest.raises(TypeError):
        cpmines.solve("1H")


@each_of(TAKE_A_SEED)
def test_a_bad_seed(call):
    refuses(call, [-1, 1.5, "1", [1]], "the seed must be a whole number")


@each_of(TAKE_A_COUNT)
def test_a_bad_count(call):
    refuses(call, [-1, 1.5, "1"], None)


@each_of(TAKE_A_CELL)
def test_a_bad_cell(call):
    refuses(call, [0, (), (1,), (1, 1, 1), (1.5, 1), "11"], "a cell is a row and a column")
    refuses(call, [(-1, 1), (1, 2), (10**30, 0)], "off the board")


@each_of(TAKE_A_CELL)
def test_a_cell_may_be_a_list_or_an_array(call):
    call([1, 1])
    call(np.array([1, 1], np.uint8))


@each_of(TAKE_A_TIME_LIMIT)
def test_a_bad_time_limit(call):
    refuses(call, [-1, float("nan"), "60", [60]], "a time limit is")


@each_of(TAKE_A_NAME)
def test_a_bad_name(call):
    refuses(call, ["best", 1], "unknown .*: choose from")


@given(st.integers(0, 12), st.sampled_from([int, np.int8, np.uint64, np.array]))
def test_a_whole_number_of_any_type_becomes_a_python_integer_if_it_is_in_range(number, kind):
    if number in range(3, 10):
        checked = whole_number("it", kind(number), 3, 9)
        assert (type(checked), checked) == (int, number)
    else:
        refuses(lambda value: whole_number("it", value, 3, 9), [kind(number)], "from 3 to 9")


def test_bad_mines_left():
    values = [1.5, "1", 10**30]
    refuses(lambda left: cpmines.parse_board("1U", mines_left=left), values, "a whole number")
    assert cpmines.parse_board("2x1x?\n1F", mines_left=np.int8(-1)).total_mines == 0


def test_a_sample_past_any_memory():
    refuses(TAKE_A_COUNT["sample"], [10**30], "the number of layouts")


def test_a_bad_code_or_turn():
    refuses(lambda code: score(code, "RR"), [12, None, ["R", "R"]], "a code is a string")
    refuses(lambda turn: Codebreaker().suggest([turn]), [1, "RRRR", ("RRRR", 1)], "a turn is")


def test_a_narrow_float_does_not_round_the_clock(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 1e8)
    assert Budget(np.float32(0.5)).remaining == 0.5


def test_the_constructor_of_a_board_checks_as_from_array_does():
    assert Board([[1, COVERED]], 1) == board_of("1H", 1)
    refuses(Board, [[[1], [1, 2]], None, "1H"], None)


def test_a_note_is_not_loud_enough_for_python_to_print_it(caplog):
    with caplog.at_level(logging.INFO):
        cpmines.parse_formula("p cnf 1 1\n1")
    assert [record.levelno for record in caplog.records] == [logging.INFO]
