"""A small file of each kind that people keep. `cases.json` has the board that it holds."""

import json
from pathlib import Path

import pytest

from tests.command import run

FOLDER = Path(__file__).parent / "cases"
CASES = {case["file"]: case for case in json.loads((FOLDER / "cases.json").read_text())}
AMBIGUOUS = {
    "column-header.csv": "labels or cells",
    "row-labels.txt": "labels or cells",
    "two-boards.txt": "a second board",
    "own-array.csv": "--symbols 10=covered,11=flag",
    "narrow.txt": "line 1 as the count",
}


def answer(name, command):
    return run(f"{command} {name} {' '.join(CASES[name]['args'])}")


@pytest.fixture(autouse=True)
def in_the_folder(monkeypatch):
    monkeypatch.chdir(FOLDER)


@pytest.mark.parametrize("name", sorted(CASES.keys() - AMBIGUOUS.keys()))
def test_the_board_is_the_one_that_the_file_holds(name):
    case = CASES[name]
    header, *rows = answer(name, "convert --to mine").stdout.split()
    assert rows == case["rows"]
    assert header.endswith(f"x{case['total'] or '?'}")
    solved = json.loads(answer(name, "solve --flags trust --json").stdout)
    assert int(solved["solutions"]) == case["layouts"]


@pytest.mark.parametrize("name", AMBIGUOUS)
def test_an_ambiguous_file_is_refused_with_the_choices(name):
    refusal = answer(name, "solve")
    assert CASES[name]["refusal"]
    assert (refusal.exit_code, refusal.stdout) == (2, "")
    assert AMBIGUOUS[name] in refusal.stderr


@pytest.mark.parametrize(
    ("name", "options"),
    [("own-array.csv", "--symbols 10=covered,11=flag"), ("narrow.txt", "--format grid")],
)
def test_a_choice_that_is_offered_settles_it(name, options):
    assert answer(name, f"solve {options}").exit_code == 0
