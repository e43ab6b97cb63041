"""`cpmines convert`, and through it the options of every command that reads a board."""

import pytest
from click.testing import CliRunner

from cpmines import InputError, format_board, parse_board, write_board
from cpmines.cli import main

READFILE = "1\nUUU\n12U\nB1M\n"


def convert(*arguments, given=None):
    return CliRunner().invoke(main, ["convert", *map(str, arguments)], input=given)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--to mine", "3x3x2\nHHH\n12H\n01F\n"),
        ("--to mine --mines 3", "3x3x3\nHHH\n12H\n01F\n"),
        ("--to readfile --no-mine-count", "UUU\n12U\nB1M\n"),
        ("--to readfile --flags ignore --format readfile", "2\nUUU\n12U\nB1U\n"),
        ("--to readfile --symbols M=covered", "1\nUUU\n12U\nB1U\n"),
    ],
)
def test_standard_input_with_each_option(options, expected):
    run = convert("-", *options.split(), given=READFILE.encode("utf-16"))
    assert (run.exit_code, run.stdout, run.stderr) == (0, expected, "")


def test_a_link_it_wrote_is_an_argument_it_takes():
    link = convert("-", "--to", "link", given=READFILE).stdout.strip()
    assert convert(link, "--to", "readfile").stdout == READFILE


def test_notes_go_to_standard_error():
    run = convert("-", "--to", "mine", given="Help [red]me\x1b[2J\n1.\n")
    assert run.stdout == "2x1x?\n1H\n"
    assert r"standard input: skipped the title on line 1: 'Help [red]me\x1b[2J'" in run.stderr
    assert "--symbols .=covered" in run.stderr


def test_a_layout_goes_to_a_file_after_its_first_click(tmp_path):
    layout, output = tmp_path / "game.mbf", tmp_path / "game.mine"
    layout.write_bytes(bytes([3, 3, 0, 2, 0, 0, 2, 2]))
    run = convert(layout, "--first-click", "2,0", "--to", "mine", "--output", output)
    assert (run.exit_code, run.stdout) == (0, "")
    assert output.read_text() == "3x3x2\nHHH\n12H\n01H\n"


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("A title\n1U\n1Q\n", "--to mine --output kept", "board, line 3, column 2: unknown symbol"),
        ("1U\n", "--to link --output kept", "--mines"),
        (READFILE, "--to mine --output board", "over the input"),
        (READFILE, "--to mine --output nowhere/out", "folder does not exist"),
        (READFILE, "--to mine --mines 2 --no-mine-count", "either"),
    ],
)
def test_a_failure_gives_one_error_and_harms_no_file(
    tmp_path, monkeypatch, content, options, cause
):
    monkeypatch.chdir(tmp_path)
    files = {"board": content, "kept": "precious"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    run = convert("board", *options.split())
    assert (run.exit_code, run.stdout, run.stderr.count("Error")) == (2, "", 1)
    assert cause in run.stderr.splitlines()[-1]
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize(
    ("target", "name"), [("mine", "a"), ("readfile", "a.txt"), ("link", "a.url"), ("cnf", "a.cnf")]
)
def test_python_writes_what_convert_writes(tmp_path, target, name):
    board, text = parse_board(READFILE), convert("-", "--to", target, given=READFILE).stdout
    write_board(board, tmp_path / name)
    write_board(board, tmp_path / "named.txt", target)
    assert format_board(board, target) == text
    assert (tmp_path / name).read_text() == (tmp_path / "named.txt").read_text() == text


def test_a_board_that_cannot_be_written_leaves_the_file_alone(tmp_path):
    (tmp_path / "a.url").write_text("precious")
    for format_name in None, "png":
        with pytest.raises(InputError):
            write_board(parse_board("1U"), tmp_path / "a.url", format_name)
    assert (tmp_path / "a.url").read_text() == "precious"
