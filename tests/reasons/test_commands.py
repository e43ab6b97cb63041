import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from ortools.sat.python import cp_model

from cpmines.errors import LimitReached
from cpmines.result import Certainty
from tests.command import run

SMALL = "2\nUUU\n12U\nB1U\n"
PATTERN = "5x2x2\nHHHHH\n11211\n"
WRONG_FLAG = "5x2x2\nHHFHH\n11211\n"
IMPOSSIBLE = "5x2x2\nHHHHH\n11411\n"


@pytest.fixture(autouse=True)
def _in_a_folder_with_boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    boards = {"small": SMALL, "pattern": PATTERN, "wrong": WRONG_FLAG, "impossible": IMPOSSIBLE}
    for name, text in boards.items():
        Path(name).write_text(text)


def answer(line, stdin=None, status=0):
    outcome = run(f"{line} --json", stdin)
    assert outcome.exit_code == status
    return json.loads(outcome.stdout)


def test_solve_json():
    assert answer("solve small") == {
        "rows": 3,
        "cols": 3,
        "total_mines": 2,
        "engine": "cpsat",
        "consistent": True,
        "complete": True,
        "solutions": "4",
        "log10_solutions": pytest.approx(0.602059991),
        "safe": [[0, 2]],
        "mines": [],
        "probabilities": [[0.5, 0.5, 0.0], [None, None, 0.5], [None, None, 0.5]],
        "unproved_flags": [],
        "wrong_flags": [],
    }


def test_a_count_of_over_4300_digits_is_printed():
    fields = answer("solve - --engine dfs", "125x120x?\n" + ("H" * 125 + "\n") * 120)
    assert len(fields["solutions"]) == 4516
    assert fields["solutions"].endswith(str(pow(2, 15_000, 10**9)))


def test_an_inconsistent_board_gets_its_reason_and_no_output():
    fields = answer("solve wrong --flags trust --output out", status=1)
    assert (fields["consistent"], fields["solutions"], fields["probabilities"]) == (
        False,
        "0",
        None,
    )
    assert fields["reason"]["wrong_flags"] == [[0, 2]]
    assert not Path("out").exists()
    for command in ("solve", "check", "explain"):
        outcome = run(f"{command} wrong --flags trust")
        assert outcome.exit_code == 1
        assert "[F]" in outcome.stdout


def test_one_bad_file_does_not_stop_the_rest():
    outcome = run("solve impossible missing small --json")
    lines = [json.loads(line) for line in outcome.stdout.splitlines()]
    assert outcome.exit_code == 2
    assert [line["file"] for line in lines] == ["impossible", "missing", "small"]
    assert "error" in lines[1]
    assert lines[2]["solutions"] == "4"


@pytest.mark.parametrize(
    "options",
    ["pattern --output out", "--output small", "--image out.gif", "--output no/out", "- --watch"],
)
def test_bad_options_are_refused_before_any_work(options):
    outcome = run(f"solve small {options}")
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert Path("small").read_text() == SMALL


def test_output_files():
    assert run("solve small --output out --image out.svg --export-model model.txt").exit_code == 0
    assert Path("out").read_text().split() == ["UUN", "12U", "B1U"]
    assert ElementTree.parse("out.svg").getroot().tag.endswith("svg")
    model = cp_model.CpModel()
    assert model.proto.parse_text_format(Path("model.txt").read_text())
    assert len(model.proto.variables) >= 5


def prove_only(monkeypatch, *safe):
    """Make every count fail, and every proof end at a limit with just these cells."""
    error = LimitReached("too large")

    def count(*_):
        raise error

    is_safe, is_mine = np.zeros((2, 3, 3), bool)
    for cell in safe:
        is_safe[cell] = True
    proved = Certainty(is_safe=is_safe, is_mine=is_mine, limit=error.limit)
    monkeypatch.setattr("cpmines.engines.cpsat.count", count)
    monkeypatch.setattr("cpmines.engines.dp.driver.count", count)
    monkeypatch.setattr("cpmines.engines.methods.CellProver.run", lambda *_: proved)


def test_a_limit_gives_what_was_proved(monkeypatch):
    prove_only(monkeypatch, (0, 2))
    fields = answer("solve small", status=3)
    assert (fields["complete"], fields["safe"], fields["solutions"]) == (False, [[0, 2]], None)
    assert "?   ?   S" in run("solve small").stdout
    assert answer("explain small", status=3)["steps"][0]["safe"] == [[0, 2]]
    assert answer("check small --must-guess") == {"must_guess": False}


@pytest.mark.parametrize("command", ["solve", "check", "check --must-guess", "explain"])
def test_no_time_means_no_answer(command):
    assert answer(f"{command} small --time-limit 1e-9", status=3)["complete"] is False


def test_a_limit_that_leaves_no_advice_still_gives_json(monkeypatch):
    prove_only(monkeypatch)
    assert answer("advise small", status=3) == {"cell": None, "complete": False}


def test_watching_survives_bad_saves(monkeypatch):
    board, seen = Path("small"), []

    def user():
        for text in ("2\nUUU\n1", None, IMPOSSIBLE, PATTERN):
            board.write_text(text) if text else board.unlink()
            yield from range(3)
            seen.append(Path("out").read_text().split()[0])

    moves = user()

    def sleep(_):
        if next(moves, None) is None:
            raise KeyboardInterrupt

    monkeypatch.setattr("cpmines.cli.watching.sleep", sleep)
    outcome = run("solve small --output out --watch")
    assert seen == ["UUN", "UUN", "UUN", "NGNGN"]
    assert outcome.exit_code == 130
    assert outcome.stderr.count("Error") == 1


def test_check_json():
    assert answer("check pattern") == {"consistent": True, "layout": [[0, 1], [0, 3]]}
    assert answer("check pattern --mines 3", status=1)["possible_totals"] == [2, 2]


def test_must_guess_gives_nothing_away():
    assert answer("check - --must-guess", "3x1x1\nH1H") == {"must_guess": True}
    for name, status in (("pattern", 0), ("wrong", 0), ("impossible", 1)):
        outcome = run(f"check {name} --must-guess")
        assert outcome.exit_code == status
        assert not any(character.isdigit() for character in outcome.output)


def test_a_won_board_is_called_won():
    assert answer("check - --must-guess", "2x2x1\nH1\n11") == {"must_guess": False}
    assert "the game is won" in run("check - --must-guess", "2x2x1\nH1\n11").stdout


def test_explain_highlights_the_numbers_of_each_step():
    assert "[1][1] 2" in run("explain pattern").stdout
    (step,) = answer("explain pattern --cell 0,2")["steps"]
    assert step.keys() == {"safe", "mines", "clues", "uses_mine_count", "text"}
    assert step["clues"] == [[1, 0], [1, 1]]
    assert "not certain" in run("explain small --cell 0,0").stdout
    assert run("explain small --cell 9,9").exit_code == 2


def test_a_dash_for_the_output_is_standard_output():
    assert run("solve - --output -", SMALL).stdout == "UUN\n12U\nB1U\n"
    refused = ["small --output - --json", "small --export-model -"]
    for line, status in [("impossible --output -", 1), *((line, 2) for line in refused)]:
        outcome = run(f"solve {line}")
        assert (outcome.exit_code, outcome.stdout) == (status, "")
    assert not Path("-").exists()
