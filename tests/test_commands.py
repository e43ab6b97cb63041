"""What every command does alike."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cpmines.cli import COMMANDS, main
from cpmines.formats.text import mine
from tests.boards import lattice
from tests.systems import needs_signals

ROOT = Path(__file__).parent.parent


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, *arguments], cwd=ROOT, **pipes | options)


def start_with_closed(stream, line):
    reading, writing = os.pipe()
    os.close(reading)
    process = start("-m", "cpmines", *line.split(), **{stream: writing})
    os.close(writing)
    return process


def loaded_by(*arguments):
    _, imports = start("-X", "importtime", "-m", "cpmines", *arguments).communicate()
    return {line.rpartition("|")[2].strip() for line in imports.splitlines()}


def test_solve_loads_neither_reasons_nor_formats_that_it_does_not_need():
    loaded = loaded_by("solve", "models/expert.mine")
    assert "cpmines.model.presolve" in loaded
    assert not loaded & {"cpmines.reasons.verdict", "cpmines.formats.text.grid", "PIL", "pyperclip"}


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    outcome = CliRunner().invoke(main, [command, "-h"])
    assert outcome.exit_code == 0
    assert f"cpmines {command}" in outcome.stdout.partition("Example")[2]


def test_help_loads_no_heavy_library():
    loaded = loaded_by("--help")
    assert "click" in loaded
    assert not loaded & {"ortools", "numba", "matplotlib", "textual", "distributed"}


@pytest.mark.parametrize(
    "line",
    [
        *(f"{command} models/expert.mine" for command in ("solve", "explain", "check", "advise")),
        "advise models/pattern.mine",
        "advise models/hill-1008.mine --open-edges all",
        "advise models/hill-1008.mine --strategy safest",
        "generate --no-guess --seed 1",
    ],
)
def test_what_a_person_waits_for_needs_no_compile(line):
    assert {"ortools", "numba"} & loaded_by(*line.split()) == {"ortools"}


@pytest.mark.parametrize(
    "line",
    [
        ["simulate", "--level", "beginner", "--games", "1", "--results", "-"],
        ["solve", str(ROOT / "models/pattern.mine"), "--export-model", "-"],
    ],
)
def test_no_file_is_named_after_standard_output(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = CliRunner().invoke(main, line)
    assert (outcome.exit_code, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.parametrize("command", COMMANDS)
def test_names_are_taken_in_any_case(command):
    types = [option.type for option in main.get_command(None, command).params]
    assert not any(getattr(each, "case_sensitive", False) for each in types)


@pytest.mark.parametrize("command", ["check", "explain", "advise"])
def test_a_reason_cut_short_is_said_to_be(command, monkeypatch):
    monkeypatch.setattr("cpmines.reasons.clues.MAX_COVERED", 1)
    outcome = CliRunner().invoke(main, [command, "-"], input="2x2x1\n3H\nHH\n")
    assert outcome.exit_code == 1
    assert "Incomplete" in outcome.stderr


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("so", "plain,solve"),
        ("mastermind ev", "plain,evaluate"),
        ("mastermind --strategy kn", "plain,knuth"),
        ("mastermind solve --strategy kn", "plain,knuth"),
        *((f"{name} mod", "file,mod") for name in ("solve", "check", "explain", "advise")),
        *((f"{name} mod", "file,mod") for name in ("convert", "reduce", "verify")),
        *((f"{name} mod", "file,mod") for name in ("solve a", "verify a", "solve a --output")),
    ],
)
def test_shell_completion(line, offer):
    words = {"COMP_WORDS": f"cpmines {line}", "COMP_CWORD": str(len(line.split()))}
    asked = words | {"_CPMINES_COMPLETE": "bash_complete"}
    outcome = CliRunner().invoke(main, prog_name="cpmines", env=asked)
    assert outcome.stdout.split() == [offer]


@pytest.mark.parametrize(
    "line",
    [
        "solve models/expert.mine",
        "convert models/expert.mine --to mine",
        "generate",
        "--help",
        "--version",
        "mastermind play --help",
    ],
)
def test_a_closed_pipe_is_quiet(line):
    process = start_with_closed("stdout", line)
    assert (process.communicate()[1], process.returncode) == ("", 141)


@pytest.mark.parametrize("line", ["solve missing", "solve --no-such-option"])
def test_an_error_into_a_closed_pipe_ends_alike(line):
    process = start_with_closed("stderr", line)
    assert (process.communicate()[0], process.returncode) == ("", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_full_disk_gets_one_message():
    with Path("/dev/full").open("w") as full:
        process = start("-m", "cpmines", "check", "models/pattern.mine", "--json", stdout=full)
        errors = process.communicate()[1].splitlines()
    assert process.returncode == 2
    assert len(errors) == 1 and "No space left" in errors[0]


@needs_signals
@pytest.mark.parametrize("engine", ["cpsat", "dp", "dfs"])
def test_ctrl_c_is_quiet(tmp_path, engine):
    (hard := tmp_path / "hard.mine").write_text(mine.write(lattice(201)[0]))
    arguments = ["models/readFile.txt", hard, "--json", "--engine", engine, "--time-limit", "0"]
    process = start("-m", "cpmines", "solve", *arguments)
    try:
        process.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    finally:
        process.kill()
    assert (process.returncode, output) == (130, "")
    assert "Traceback" not in errors
