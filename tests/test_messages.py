"""The library names keywords in its errors and notes, and the command line names options."""

import ast
import logging
import pickle
import re
from pathlib import Path

import pytest

import cpmines
from cpmines import InputError
from cpmines.cli.remedies import error_text, with_options
from cpmines.support.messages import Keyword
from tests.boards import board_of
from tests.command import run

PACKAGE = Path(cpmines.__file__).parent
LIBRARY = {
    path.relative_to(PACKAGE): list(ast.walk(ast.parse(path.read_text("utf-8"))))
    for path in PACKAGE.rglob("*.py")
    if path.relative_to(PACKAGE).parts[0] not in ("cli", "tui")
}


def test_no_string_below_the_front_ends_names_an_option():
    naming = [
        f"{path}:{node.lineno}"
        for path, nodes in LIBRARY.items()
        for node in nodes
        if isinstance(node, ast.Constant) and re.search(r"(?<!-)--[a-z]", str(node.value))
    ]
    assert LIBRARY and not naming


def test_every_keyword_that_the_library_names_has_a_real_option():
    helps = (
        run("solve --help").stdout
        + run("convert --help").stdout
        + run("mastermind evaluate --help").stdout
    )
    calls = [
        node
        for nodes in LIBRARY.values()
        for node in nodes
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Keyword"
    ]
    assert calls
    for call in calls:
        named = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
        option = with_options(Keyword(call.args[0].value, **named)).split()[-1]
        assert f" {option} " in helps


@pytest.mark.parametrize(
    ("text", "target", "in_python", "in_a_command"),
    [
        ("121", "mine", 'give format="grid"', "give --format grid"),
        ("UUQU\n12UU", "mine", 'as in symbols="Q=covered"', "as in --symbols Q=covered"),
        ('{"board": ["UUQU", "12UU"]}', "mine", 'symbols="Q=covered"', "--symbols Q=covered"),
        ("1?", "link", "give total_mines=...", "give --mines N"),
        (
            "2x1x1\nFF",
            "readfile",
            'give flags="ignore", or call format_board with format="mine"',
            "give --flags ignore, or convert --to mine",
        ),
    ],
)
def test_a_remedy_is_spelt_for_its_reader(text, target, in_python, in_a_command):
    with pytest.raises(InputError) as refusal:
        cpmines.format_board(cpmines.parse_board(text), target)
    assert str(refusal.value).endswith(in_python)
    assert run(f"convert - --to {target}", text).stderr.endswith(in_a_command + "\n")


def test_a_choice_of_values_is_spelt_too():
    errors = run("mastermind evaluate --pegs 7 --strategy knuth").stderr
    assert errors.endswith("use evaluate --sample N, or --strategy first\n")
    errors = run("mastermind --pegs 8 --strategy parts").stderr
    assert errors.endswith("use --strategy first or cpsat\n")


def test_a_remedy_survives_the_way_from_another_process():
    with pytest.raises(InputError) as refusal:
        cpmines.format_board(board_of("1H"), "link")
    assert error_text(pickle.loads(pickle.dumps(refusal.value))).endswith("give --mines N")


@pytest.mark.parametrize(
    ("parse", "line", "text", "in_python", "in_a_command"),
    [
        (cpmines.parse_board, "check -", "1U", "total_mines=... sets", "--mines N sets"),
        (cpmines.parse_formula, "verify -", "p cnf 1 1\n1", "no closing 0", "no closing 0"),
    ],
)
def test_python_logs_a_note_and_a_command_takes_it_as_data(
    parse, line, text, in_python, in_a_command, caplog
):
    with caplog.at_level(logging.INFO, "cpmines"):
        assert run(line, text).stderr.count(in_a_command) == 1
        assert not caplog.messages
        parse(text)
    assert in_python in caplog.text
