import json
import re
import signal

import pytest
from click.testing import CliRunner

from cpmines.cli import main
from cpmines.mastermind import STRATEGIES

RYYB_ROWS = ["|VVBB|  |X   |", "|RRRB|  |XX  |", "|ROOB|  |XX  |", "|RYYB|  |XXXX|"]


def run(arguments, typed="", status=0):
    result = CliRunner().invoke(main, ["mastermind", *arguments.split()], typed)
    assert result.exit_code == status, result.output
    return result


def rows(result):
    return [line for line in result.stdout.splitlines() if line.startswith("|")]


def turns(result):
    return [tuple(turn.values()) for turn in json.loads(result.stdout)["guesses"]]


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [
        ("solve RYYB", ""),
        ("solve", "ryyb"),
        ("-t", "\ufeffr y y b\r\n"),
        ("-v -s 4 -t", "ryy\nryyz\n\nRyYb\n"),
        ("-t ryyb", ""),
        ("--verbose --size 4 --test", "ryyb"),
        ("-vts4 ryyb", ""),
        ("-ts 4 solve ryyb", ""),
        ("--colors 6 solve ryyb", ""),
    ],
)
def test_solve_prints_the_rows_of_the_original(arguments, typed):
    board = "".join(f"--------------\n{row}\n" for row in RYYB_ROWS)
    assert run(arguments, typed).stdout == f"{board}Solved in 4 guesses.\n"


def test_solve_takes_the_pegs_from_the_code():
    answer = json.loads(run("solve vv --json").stdout)
    assert answer == {"guesses": [{"guess": "VV", "exact": 2, "misplaced": 0}]}


def test_no_flag_evaluates():
    assert "total 6395, mean 4.9344, worst 8, time" in run("").stdout
    assert "all 36 codes" in run("-s 2").stdout
    assert "3 of the 2176782336 codes" in run("evaluate --pegs 12 --sample 3 --seed 0").stdout


def test_evaluate_as_json():
    answer = json.loads(run("evaluate --strategy knuth --json").stdout)
    assert (answer["codes"], answer["total_guesses"], answer["worst"]) == (1296, 5801, 5)
    assert answer["histogram"] == {"1": 1, "2": 6, "3": 62, "4": 533, "5": 694}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve RYYZ", "'Z' is not one of the colours ROYGBV"),
        ("solve RYYB -s 5", "5 pegs here, not 4"),
        ("solve R", "2 to 12 pegs"),
        ("-s 13", "2<=x<=12"),
        ("-p -t", "play and solve do not go together"),
        ("-s 12", "evaluate --sample N"),
        ("assist -s 12 --strategy knuth", "first or cpsat"),
        ("solve -s 12 --strategy knuth", "first or cpsat"),
        ("--play --test", "play and solve do not go together"),
        ("evalute", "No such command"),
        ("play --colors 3 --no-repeats", "4 pegs need at least 4 colours, not 3"),
        ("solve 1123 --no-repeats", "no colour may be repeated"),
        ("--colors 12", "2 to 10 colours, not 12"),
        ("--colors RGBG", "G comes twice"),
    ],
)
def test_bad_usage(arguments, message):
    result = run(arguments, status=2)
    assert message in result.stderr
    assert not result.stdout


def test_play_explains_mistyped_guesses_and_can_be_won():
    secret = json.loads(run("-p -s 5 --seed 3 --json").stdout)["code"]
    result = run("play --pegs 5 --seed 3", b"rr\nrrrr\xff\n?\nvvbbg\n" + secret.lower().encode())
    for message in ("5 pegs here, not 2", "not one of the colours", "Try VVBBG."):
        assert message in result.stderr
    assert result.stdout.endswith(f"|{secret}|  |XXXXX|\nSolved in 2 guesses.\n")


@pytest.mark.parametrize("typed", ["", "royg\n", "quit\nroyg\n"])
def test_play_ends_cleanly_and_tells_the_code(typed):
    assert "The code was " in run("-p --seed 0", typed).stdout


def test_a_hint_comes_after_any_number_of_guesses():
    secret = json.loads(run("-p --seed 0 --json").stdout)["code"]
    telling = "".join(f"{letter * 4}\n{letter * 2}RR\n{letter}R{letter}R\n" for letter in "OYGBV")
    assert f"Try {secret}." in run("-p --seed 0", "rrrr\n" * 600 + telling + "?\n").stderr


def test_an_endless_line_is_refused():
    assert "too long" in run("-p", "R" * 10_000, status=2).stderr


def test_assist_reads_every_form_of_reply():
    result = run("assist", "xxxxx\nxxxo\nyes\nundo\nfix 1 x\n\nX\n2 0\n2,0\nx x x x\n")
    assert rows(result) == RYYB_ROWS
    assert result.stderr.count("Error:") == 5


def test_assist_takes_the_users_own_guesses_and_undo():
    result = run("assist --json", "oo\nundo\noooo -\nyrrg o oo\no o\nundo\n")
    assert turns(result) == [("OOOO", 0, 0), ("YRRG", 0, 3)]


def test_assist_names_a_contradiction_and_takes_a_correction():
    result = run("assist", "x\nxx\n-\nxx\nfix 3 xx\nxxxx\n")
    named = "Replies 2 and 3 contradict each other:\n  2  |RRRB|  |XX  |\n  3  |ROOB|  |    |\n"
    assert named in result.stdout
    assert result.stdout.endswith(f"{RYYB_ROWS[-1]}\nSolved in 4 guesses.\n")


def test_assist_does_not_call_a_contradictory_win_solved():
    assert "Solved" not in run("assist", "x\nvvbb xxxx\n", status=1).stdout
    assert json.loads(run("assist --json", "x\nxx\n-\n", status=1).stdout)["conflict"] == [1, 2]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_ctrl_c_ends_the_optimal_search_quietly():
    run("--pegs 3 --strategy optimal")  # Compiles.
    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 1)
    try:
        result = run("--colors 8 --strategy optimal", status=130)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)
    assert result.output == "The optimal search can take a minute at this size.\n"


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("rule", ["", "--no-repeats"])
def test_assist_finds_381(strategy, rule):
    game = f"assist --colors 10 --pegs 3 --strategy {strategy} {rule}"
    typed = "979 0 0\n682 1 0\n081 2 0\n083 1 1\n"
    result = run(game, typed)
    assert result.stdout.endswith("|083|  |XO |\n1 code left.\nGuess 5: 381\n")
    assert result.stderr.count("repeats a colour") == bool(rule)
    answer = json.loads(run(f"{game} --json", typed).stdout)
    assert (answer["codes_left"], answer["next_guess"]) == (1, "381")


@pytest.mark.parametrize(
    ("options", "typed", "turn"),
    [
        ("", "1 black 2 white", ("VVBB", 1, 2)),
        ("", "2 Whites, and 1 black peg", ("VVBB", 1, 2)),
        ("", "1 bull, 2 cows", ("VVBB", 1, 2)),
        ("", "1B2W", ("VVBB", 1, 2)),
        ("", "2c", ("VVBB", 0, 2)),
        ("", "3 black", ("VVBB", 3, 0)),
        ("", "1234 1b 2w", ("1234", 1, 2)),
        ("", "1 2 3 4 1 2", ("1234", 1, 2)),
        ("", "1,2,3,4 xo", ("1234", 1, 1)),
        ("", "r o y o o", ("ROYO", 0, 1)),
        ("", "1234 -\nfix 1 2 cows", ("1234", 0, 2)),
        ("", "1234 -\nundo\n1 1", ("6655", 1, 1)),
        ("--colors 123456", "1 2", ("6655", 1, 2)),
        ("--colors 0123456789 --no-repeats", "1 2", ("0123", 1, 2)),
        ("-s 2", "1 0", ("VV", 1, 0)),
        ("-s 2", "12 1 0", ("12", 1, 0)),
        ("-s 2", "12 0", ("12", 0, 0)),
        ("-s 2 --colors 10", "01 0", ("01", 0, 0)),
        ("-s 2 --colors 0,1", "1 0", ("00", 1, 0)),
        ("-s 2 --colors 12BW", "1b 0w", ("11", 1, 0)),
        ("--colors xobwq", "xx", ("XXXX", 2, 0)),
        ("--colors xobwq", "xxoo xo", ("XXOO", 1, 1)),
        ("--colors xobwq", "qbwb 1b 1w", ("QBWB", 1, 1)),
        ("--colors HELP", "help x", ("HELP", 1, 0)),
    ],
)
def test_assist_tells_guesses_from_replies(options, typed, turn):
    result = run(f"assist --json {options}", typed)
    assert turns(result) == [turn]
    assert "Error" not in result.stderr


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1234", "goes before its reply"),
        ("1 2 3 4", "goes before its reply"),
        ("123 1 0", "4 pegs here, not 3"),
        ("1237 1 0", "'7' is not one of the colours 123456"),
        ("1 black 2 black", "a reply is"),
        ("3 black 2 white", "cannot be 3 exact and 2 misplaced"),
        (",", "a reply is"),
    ],
)
def test_assist_explains_a_bad_line(typed, message):
    result = run("assist --json", typed)
    assert message in result.stderr
    assert turns(result) == []


def test_assist_says_how_many_codes_are_left(monkeypatch):
    assert re.findall("(.*) codes left", run("assist", "-\nundo").stdout) == [
        "1,296",
        "256",
        "1,296",
    ]
    for typed, status, left in [("xxxx", 0, 1), ("x\nxx\n-", 1, 0)]:
        answer = json.loads(run("assist --json", typed, status).stdout)
        assert (answer["codes_left"], answer["next_guess"]) == (left, None)
    monkeypatch.setattr("cpmines.mastermind.counting._MOST_CHOICES", 0)
    result = run("assist -s 12 --json", "4 4")
    assert "codes left is unknown" in result.stderr
    assert json.loads(result.stdout)["codes_left"] is None


def test_solve_answers_in_the_notation_of_the_code():
    assert rows(run("solve 1 3 3 5"))[0] == "|6655|  |X   |"
    assert turns(run("solve --colors RGBYWK --json", "kkww")) == [("KKWW", 4, 0)]
    assert turns(run("solve 012 --colors 10 --no-repeats --json")) == [("012", 3, 0)]


def test_play_turns_to_digits_and_refuses_a_repeat():
    game = "play --no-repeats --seed 1"
    secret = json.loads(run(f"{game} --json").stdout)["code"]
    result = run(game, "1123\n1234\n?\nq\n")
    assert "no colour may be repeated" in result.stderr
    assert re.search("Try [1-6]{4}", result.stderr)
    assert [row[:6] for row in rows(result)] == ["|1234|"]
    assert f"The code was {secret.translate(str.maketrans('ROYGBV', '123456'))}." in result.stdout


def test_a_code_that_spells_quit_can_be_played():
    assert [turn[0] for turn in turns(run("play --colors QUIT --json", "quit\nq\ntttt"))] == [
        "QUIT"
    ]


def test_a_seed_hides_the_same_code_in_every_notation():
    codes = [
        json.loads(run(f"play --seed 0 --colors {colors} --json").stdout)["code"]
        for colors in ("6", "123456", "abcdef")
    ]
    assert codes == ["GGVY", "4463", "DDFC"]
