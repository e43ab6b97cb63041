"""`cpmines compare`: each engine runs alone, and a wrong one is caught."""

import csv
import json
import math
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from cpmines import InconsistentBoard
from cpmines.engines import ENGINES, runs
from tests.boards import board_of, puzzle, random_board
from tests.command import run

BOARD = "3x3x2\nHHH\n12H\n01H\n"
"""It has 4 layouts. The cell at (0,2) is safe, and the others are even."""
ALL = ["dfs", "plain", "cpsat", "dp"]


@pytest.fixture(autouse=True)
def in_a_folder_with_boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    Path("a.mine").write_text(BOARD)
    Path("none.mine").write_text("2x1x0\nH1\n")


@pytest.fixture
def tamper(monkeypatch):
    """Puts `count(real, board, budget)` in place of an engine, once that is warmed up."""

    def replace_count(engine, count):
        runs.run_engine(engine, board_of("H1"), None)
        module = import_module(f"cpmines.engines.{ENGINES[engine]}")
        real = module.count
        monkeypatch.setattr(module, "count", lambda board, budget, *_: count(real, board, budget))

    return replace_count


def lines_of(ended):
    return [json.loads(line) for line in ended.stdout.splitlines()]


def rows_of(file):
    return list(csv.DictReader(Path(file).read_text("utf-8").splitlines()))


def words_in(svg):
    """Matplotlib draws each text as a path, under a comment that spells it."""
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    comments = ElementTree.parse(svg, parser).iter(ElementTree.Comment)
    return [comment.text.strip() for comment in comments]


def out_of_time(real, board, budget):
    raise budget.error()


def test_a_line_of_json():
    ended = run("compare a.mine --json")
    (line,) = lines_of(ended)
    assert (ended.exit_code, list(line)) == (0, ["file", "agree", "engines"])
    assert (line["file"], line["agree"], list(line["engines"])) == ("a.mine", True, ALL)
    for fields in line["engines"].values():
        assert list(fields) == ["complete", "seconds", "nodes", "log10_solutions"]
        assert fields["complete"] and fields["seconds"] >= 0
        assert fields["log10_solutions"] == pytest.approx(math.log10(4))
    assert line["engines"]["dfs"]["nodes"] > 0


def test_the_table_has_the_engines_that_are_named():
    title, _, *rows, verdict = run("compare a.mine --engines DP,dfs,dp").stdout.splitlines()
    assert (title, verdict) == ("a.mine: 3x3/2, a frontier of 5 cells", "dp and dfs agree.")
    assert [(row.split()[0], "4 layouts" in row) for row in rows] == [("dp", True), ("dfs", True)]


def test_the_engines_agree_on_random_boards():
    for seed in range(40):
        Path(f"{seed}.mine").write_text(str(random_board(seed)))
    ended = run(["compare", *(f"{seed}.mine" for seed in range(40))])
    assert ended.exit_code == 0 and ended.stdout.endswith("40 files: 40 agreed.\n")
    assert "inconsistent" in ended.stdout and "layouts" in ended.stdout


def test_counts_in_floats_agree_on_a_large_board():
    Path("large.mine").write_text(str(puzzle(70, 70, seed=0)))
    assert run("compare large.mine --engines cpsat,dp --time-limit 0").exit_code == 0


def test_agreeing_that_no_layout_fits_is_agreement():
    ended = run("compare none.mine --json")
    (line,) = lines_of(ended)
    assert (ended.exit_code, line["agree"]) == (0, True)
    assert [fields["consistent"] for fields in line["engines"].values()] == [False] * 4


@pytest.mark.parametrize(
    ("options", "answer"),
    [("", "4 layouts"), ("--flags trust", "inconsistent"), ("--mines 3", "inconsistent")],
)
def test_board_options(options, answer):
    assert run(f"compare - {options}", "3x3x2\nHHF\n12H\n01H\n").stdout.count(answer) == 4


def wrong_count(result):
    return replace(result, solutions=5)


def wrong_log(result):
    return replace(result, solutions=None, log10_solutions=result.log10_solutions + 1e-7)


def wrong_chance(result):
    result.chances[1, 2] += 1e-7
    return result


def missing_chance(result):
    result.chances[1, 2] = np.nan
    return result


def missed_safe_cell(result):
    return replace(result, is_safe=np.zeros_like(result.is_safe))


def false_mine(result):
    result.is_mine[2, 2] = True
    return result


def no_layout(result):
    raise InconsistentBoard


@pytest.mark.parametrize(
    ("fault", "where"),
    [
        (wrong_count, "the number of layouts: 4 against 5"),
        (wrong_log, "log10 of the number of layouts: 0.602059"),
        (wrong_chance, "the chance of a mine at (1,2): 0.5 against 0.50000"),
        (missing_chance, "the chance of a mine at (1,2): 0.5 against nan"),
        (missed_safe_cell, "the cell at (0,2): safe against uncertain"),
        (false_mine, "the cell at (2,2): uncertain against a mine"),
        (no_layout, "whether any layout fits: yes against no"),
    ],
)
def test_a_broken_engine_is_caught(tamper, fault, where):
    tamper("cpsat", lambda real, board, budget: fault(real(board, budget)))
    ended = run("compare a.mine")
    assert ended.exit_code == 1 and f"dfs and cpsat disagree on {where}" in ended.stdout

    ended = run("compare a.mine --json")
    (line,) = lines_of(ended)
    assert (ended.exit_code, line["agree"]) == (1, False)
    assert all("cpsat" in sentence for sentence in line["disagreements"])


def test_no_other_file_hides_a_disagreement(tamper):
    tamper("cpsat", lambda real, board, budget: wrong_count(real(board, budget)))
    assert run("compare missing.mine a.mine --engines dfs,cpsat").exit_code == 1


def test_exact_counts_must_agree_in_their_last_digit(tamper):
    def one_more(real, board, budget):
        result = real(board, budget)
        return replace(result, solutions=result.solutions + 1)

    tamper("dfs", one_more)
    ended = run("compare - --engines dfs,cpsat", str(board_of("1" + "H" * 200)))
    assert ended.exit_code == 1 and f"{2**199 + 1} against {2**199}" in ended.stdout


def test_an_engine_has_its_whole_limit_and_no_help(tamper, monkeypatch):
    given = []

    def use_it_all(real, board, budget):
        given.append(budget.remaining)
        raise budget.error()

    tamper("dfs", use_it_all)
    monkeypatch.delattr("cpmines.engines.methods.CellProver.run")
    ended = run("compare a.mine --time-limit 100000 --json")
    (line,) = lines_of(ended)
    stopped = line["engines"]["dfs"]
    assert (ended.exit_code, line["agree"], given) == (0, True, [pytest.approx(1e5, rel=0.01)])
    assert (stopped["complete"], stopped["log10_solutions"]) == (False, None)
    assert stopped["limit"] == "the time limit of 100000 s was reached"


def test_loading_is_off_the_clock(tamper, monkeypatch):
    now = [0.0]

    def load_then_work(real, board, budget):
        with budget.paused():
            now[0] += 30
        now[0] += 2
        return real(board, budget)

    tamper("dfs", load_then_work)
    for clock in "monotonic", "perf_counter":
        monkeypatch.setattr(f"time.{clock}", lambda: now[0])
    timed = runs.run_engine("dfs", board_of("H1H"), 10)
    assert (timed.complete, timed.seconds) == (True, 2)


def test_one_answer_is_no_agreement(tamper):
    def out_of_memory(real, board, budget):
        raise MemoryError

    tamper("dfs", out_of_time)
    tamper("plain", out_of_memory)
    ended = run("compare a.mine --engines dfs,plain,cpsat")
    assert ended.exit_code == 3 and "fewer than two engines finished" in ended.stdout
    assert "time limit of 60 s" in ended.stdout and "out of memory" in ended.stdout
    assert lines_of(run("compare a.mine --engines dfs,cpsat --json"))[0]["agree"] is None


def test_an_engine_that_cannot_take_a_puzzle_is_no_failure():
    ended = run("compare a.mine --assume 0,0=mine --json")
    (line,) = lines_of(ended)
    refused = line["engines"].pop("dp")
    assert (ended.exit_code, refused["complete"], refused["seconds"]) == (0, False, None)
    assert refused["refusal"].startswith("dp takes only") and "give" not in refused["refusal"]
    logs = [fields["log10_solutions"] for fields in line["engines"].values()]
    assert logs == pytest.approx([math.log10(2)] * 3)


def test_a_bad_file_does_not_stop_the_rest():
    ended = run("compare missing.mine a.mine --json --csv out.csv")
    bad, good = lines_of(ended)
    assert (ended.exit_code, list(bad), good["agree"]) == (2, ["file", "error"], True)
    assert [(row["file"], row["engine"]) for row in rows_of("out.csv")] == [
        ("a.mine", engine) for engine in ALL
    ]


def test_the_csv_has_the_figures_of_the_json(tamper):
    tamper("plain", out_of_time)
    (line,) = lines_of(run("compare a.mine --json --csv out.csv"))
    for row in rows_of("out.csv"):
        fields = line["engines"][row["engine"]]
        assert {name: row[name] for name in fields} == {
            name: "" if value is None else str(value) for name, value in fields.items()
        }
        assert (row["frontier"], row["agree"]) == ("5", "True")


@pytest.mark.skipif(sys.platform == "win32", reason="needs any character in a name")
@pytest.mark.filterwarnings("error")
def test_file_names_stay_text():
    names = ["=1+1.mine", "$\\nonsense{$.mine", "[red]\x1b[2J.mine", '\N{BOMB},"x".mine']
    for name in names:
        Path(name).write_text(BOARD)
    ended = run(["compare", *names, "--engines", "dfs,cpsat", "--csv", "o.csv", "--plot", "o.svg"])
    shown = [name.replace("\x1b", "\\x1b") for name in names]
    assert ended.exit_code == 0 and all(f"{name}: 3x3/2" in ended.stdout for name in shown)
    assert [row["file"] for row in rows_of("o.csv")[::2]] == ["'=1+1.mine", *shown[1:]]
    assert set(shown) <= set(words_in("o.svg"))


def test_a_narrow_table_is_ascii(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    assert run("compare none.mine").stdout.isascii()


@pytest.mark.filterwarnings("error")
def test_many_boards_are_plotted_by_frontier(tamper):
    tamper("dfs", out_of_time)
    generate = "generate --mines 4 --reveal 0.4 --count 5 --seed 1"
    for side in 4, 6:
        run(f"{generate} --size {side}x4 --output {side}.mine")
    ended = run(["compare", *map(str, Path().glob("*-*.mine")), "--plot", "out.svg"])
    words = "\n".join(words_in("out.svg"))
    assert ended.exit_code == 0 and ".mine" not in words
    assert all(each in words for each in ("frontier", "median", "stopped", *ALL))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("a.mine --engines dfs,best", "'best' is not one of"),
        ("a.mine --engines ,", "is not one of"),
        ("a.mine --csv a.mine", "will not write over the input"),
        ("a.mine --csv out.svg --plot out.svg", "another output"),
        ("a.mine --plot out.jpeg", ".png or .svg"),
        ("a.mine a.mine --time-limit nan", "a time limit"),
        ("missing.mine --csv out.csv --plot out.svg", "missing.mine"),
    ],
)
def test_bad_usage_writes_nothing(options, cause):
    ended = run(f"compare {options}")
    assert (ended.exit_code, ended.stdout, list(Path().glob("out.*"))) == (2, "", [])
    assert cause in ended.stderr and ended.stderr.count("Error") == 1
    assert Path("a.mine").read_text() == BOARD
