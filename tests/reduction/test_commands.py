import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cpmines.cli import main

XOR = "p cnf 2 2\n1 2 0\n-1 -2 0\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "xor.cnf").write_text(XOR)
    return lambda line, **options: CliRunner().invoke(main, line, catch_exceptions=False, **options)


@pytest.mark.parametrize(("layout", "output"), [("layered", [21, 56]), ("compact", None)])
def test_reduce_then_verify(run, layout, output):
    grid = json.loads(run(f"reduce xor.cnf --output g.mine --layout {layout} --json").stdout)
    assert " ".join(grid) == "rows cols total_mines covered revealed output variables"
    assert (grid["output"], list(grid["variables"])) == (output, ["1", "2"])

    verified = run("verify xor.cnf g.mine --count --flags ignore --json")
    answer = json.loads(verified.stdout)
    assert (verified.exit_code, answer["models"], answer["solutions"]) == (0, "2", "2")
    assert answer["assignment"] in ([1, -2], [-1, 2])


def test_pipes(run):
    grid = run("reduce - --output -", input=XOR).stdout
    assert "They agree." in run("verify xor.cnf -", input=grid).stdout


def test_a_disagreement_has_status_1(run):
    failed = run("verify xor.cnf --mines 171")
    assert failed.exit_code == 1
    assert "They disagree: the grid has layouts, but none with its total" in failed.stdout


def test_a_grid_that_is_not_the_reduction_passes_only_by_counting(run):
    grid = run("reduce - --output -", input="p cnf 2 2\n-1 -2 0\n1 2 0\n").stdout
    for options, status in [("", 1), ("--count", 0)]:
        verified = run(f"verify xor.cnf - --json {options}", input=grid)
        assert (verified.exit_code, json.loads(verified.stdout)["is_reduction"]) == (status, False)
    assert json.loads(run("verify xor.cnf --json").stdout)["is_reduction"] is True


def test_a_count_is_said_to_leave_out_a_projection(run):
    verified = run("verify - --count", input="c p show 1 0\np cnf 2 1\n1 2 0\n")
    assert "Models over all variables: 3" in verified.stdout


def test_a_time_limit_has_status_3(run):
    stopped = run("verify xor.cnf --time-limit 1e-9 --json")
    assert (stopped.exit_code, json.loads(stopped.stdout)["agree"]) == (3, None)


def test_gadgets(run):
    proved = run("verify --gadgets")
    assert (proved.exit_code, proved.stdout.count("proved")) == (0, 13)


@pytest.mark.parametrize(
    "line",
    [
        "verify",
        "verify xor.cnf --gadgets",
        "verify - -",
        "verify missing.cnf",
        "reduce xor.cnf --output xor.cnf",
        "reduce xor.cnf --output - --json",
        "reduce xor.cnf --output g.mine --image g.gif",
    ],
)
def test_bad_usage_has_status_2_and_writes_nothing(run, line, tmp_path):
    assert run(line).exit_code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == [XOR]


@pytest.mark.parametrize("formula", ["p cnf 0 0", "p cnf 1 1\n-1 0"])
def test_picture(run, formula, tmp_path):
    assert run("reduce - --output g.mine --image g.png", input=formula).exit_code == 0
    assert (tmp_path / "g.png").read_bytes().startswith(b"\x89PNG")


def test_reducing_loads_no_solver():
    script = "import sys, cpmines as c; c.reduce(c.Formula(1, [[1]])); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "cpmines.reduction.tiles" in loaded
    assert not {"ortools", "numba"} & set(loaded)
