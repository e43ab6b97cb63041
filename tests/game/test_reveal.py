"""`generate --reveal`: what its positions show, and that each form of them reads back."""

from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import cpmines
from cpmines.game.positions import random_positions
from tests.command import run

SMALL = "generate --size 6x4 --mines 5 --reveal 0.4 --seed 1"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def expected(count):
    return list(islice(random_positions(4, 6, 5, 0.4, seed=1), count))


@pytest.mark.parametrize(
    ("size", "mines", "share", "numbers"),
    [
        ("6x4", 4, "0.3", 6),
        ("6x4", 4, "30%", 6),
        ("6x4", 4, "0", 0),
        ("6x4", 4, "1", 20),
        ("6x4", 24, "0.5", 0),
        ("1x1", 0, "1", 1),
    ],
)
def test_that_share_of_the_safe_cells_show_numbers_that_fit(size, mines, share, numbers):
    printed = run(f"generate --size {size} --mines {mines} --reveal {share} --seed 2").stdout
    board = cpmines.parse_board(printed)
    assert printed.startswith(f"{size}x{mines}\n") and board.revealed.sum() == numbers
    assert cpmines.solve(board, "dfs").solutions


def test_every_cell_is_as_likely_to_be_mined_or_revealed():
    boards = islice(random_positions(1, 3, 1, 0.5, seed=0), 1200)
    seen = Counter(str(board).split()[1] for board in boards)
    shares = {"1HH": 1, "0HH": 1, "H1H": 2, "HH0": 1, "HH1": 1}
    assert seen.keys() == shares.keys()
    assert np.allclose([seen[row] / share for row, share in shares.items()], 200, atol=45)


def test_a_seed_keeps_its_position():
    assert run(SMALL).stdout == "6x4x5\nHHHH21\n1H1HHH\nHH24H2\nHH1HHH\n"


@pytest.mark.parametrize(("options", "separator"), [("", "\n\n"), ("--json", "\n")])
def test_printed_positions_read_back(options, separator):
    printed = run(f"{SMALL} --count 3 {options}").stdout
    assert list(map(cpmines.parse_board, printed.strip().split(separator))) == expected(3)


@pytest.mark.parametrize("name", ["a.mine", "a.txt", "a.url", "a.json"])
def test_one_position_goes_to_the_file_that_is_named(name):
    assert run(f"{SMALL} --output {name}").stdout == f"1 position in {name}\n"
    assert [cpmines.read_board(name)] == expected(1)


def test_several_positions_get_numbered_files_that_sort_in_order():
    ended = run(f"{SMALL} --count 10 --output a.mine")
    assert ended.stdout == "10 positions in a-01.mine to a-10.mine\n"
    assert list(map(cpmines.read_board, sorted(Path().iterdir()))) == expected(10)


def test_json_lines_go_to_one_file():
    printed = run(f"{SMALL} --count 3 --output a.jsonl --json").stdout
    assert printed == Path("a.jsonl").read_text() == run(f"{SMALL} --count 3 --json").stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--reveal 1.5", "a share from 0 to 1"),
        ("--reveal nan", "a share from 0 to 1"),
        ("--reveal half", "a share from 0 to 1"),
        ("--reveal 0 --no-guess", "no first click"),
        ("--reveal 0.3 --first-click 0,0", "no first click"),
        ("--reveal 0.3 --size 2x2 --mines 5 --output a.jsonl", "from 0 to 4, not 5"),
        ("--reveal 0.3 --output a.mbf", "not a position"),
        ("--reveal 0.3 --count 2 --output missing/a.mine", "folder does not exist"),
        ("--reveal 0.3 --count 1000000 --output a.mine", "write .jsonl"),
    ],
)
def test_a_bad_request_writes_nothing(options, cause):
    ended = run(f"generate {options}")
    assert (ended.exit_code, ended.stdout, list(Path().iterdir())) == (2, "", [])
    assert cause in ended.stderr
