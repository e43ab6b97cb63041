"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from cpmines.cli import main, wildcards
from tests.manual import PAGES, ROOT, blocks

LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.fixture
def beside_the_models(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "models", tmp_path / "models")
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page, beside_the_models):
    session = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(session, {}, page.name, None, 0)
    outcome = doctest.DocTestRunner(optionflags=LOOSELY).run(examples)
    assert outcome.attempted and not outcome.failed


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pages_with("console")
def test_command_examples(page, beside_the_models, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("COLUMNS", "80")
    define = f'cpmines() {{ {shlex.quote(sys.executable)} -m cpmines "$@"; }}; '
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        line, _, expected = example.partition("\n")
        run = subprocess.run(define + line, shell=True, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr
        assert doctest.OutputChecker().check_output(expected, run.stdout, LOOSELY), run.stdout


def commands(block):
    """The arguments of each `cpmines` command in a shell block."""
    lines = re.findall(r"(?:^|&& )(?:\.venv/bin/)?cpmines (.*)", block, re.M)
    return [shlex.split(line, comments=True) for line in lines]


class ReachedTheScheduler(BaseException):
    """Ends a command at the point where it would connect, with all of its checks behind it."""


def run_simulation(arguments):
    """All of the command is real, except that each game is lost at once and nothing connects."""

    def connect(*_, **__):
        raise ReachedTheScheduler

    with pytest.MonkeyPatch.context() as patch, suppress(ReachedTheScheduler):
        patch.setattr("cpmines.simulation.batches._play", lambda _, span: "0" * len(span))
        patch.setattr("cpmines.simulation.cluster.rpc", connect)
        patch.setattr("cpmines.simulation.cluster.Client", connect)
        run_whole(arguments)


def run_whole(arguments):
    outcome = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output


def run_in_a_terminal(arguments, until):
    """Run a command that waits for its user, and end it once it shows that text."""
    screen, device = os.openpty()
    line = [sys.executable, "-m", "cpmines", *arguments]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TERM": "xterm"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    shown = b""
    with subprocess.Popen(line, env=environment, **streams) as process:
        os.close(device)
        try:
            with suppress(OSError):  # Linux raises it once the command has ended.
                while until not in shown and (more := os.read(screen, 65536)):
                    shown += more
        finally:
            process.kill()
            os.close(screen)
    # `--watch` reports a bad file and goes on.
    assert until in shown and b"Error" not in shown, shown.decode(errors="replace")


def run_example(arguments):
    if arguments[0] == "play":
        run_in_a_terminal(arguments, until=b"Mines")
    elif "--watch" in arguments:
        run_in_a_terminal(arguments, until=b"Waiting")
    elif arguments[0] == "simulate":
        run_simulation(arguments)
    elif arguments[0] == "compare":  # The other engines would use up their limit on many boards.
        run_whole([*wildcards.expanded(arguments), "--engines", "cpsat,dp", "--time-limit", "0"])
    else:
        run_whole(arguments)


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
@pytest.mark.parametrize(
    "block",
    [block for page in PAGES for block in blocks(page, "sh") if commands(block)],
    ids=lambda block: " ".join(commands(block)[0]),
)
def test_long_or_interactive_examples(block, beside_the_models, monkeypatch):
    # The manual takes these for the reader's own.
    shutil.copy("models/readFile.txt", ".")
    shutil.copy("models/screenshot.png", "shot.png")
    monkeypatch.setattr("cpmines.cli.clipboard.paste", lambda: Path("shot.png"))
    for arguments in commands(block):
        run_example(arguments)


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --difficulty harder", "harder"),
        ("play --size 3x3 --mines 9", "0 to 8 mines"),
        ("solve models/pattern.mine --watch --engine best", "best"),
        ("solve missing.txt --watch", "missing.txt"),
        ("solve missing.txt --image expert.png", "missing.txt"),
        ("solve models/pattern.mine --image expert.jpeg", "expert.jpeg"),
        ("simulate --games 0", "number of games"),
        ("simulate --games 1000000 --results missing/expert.jsonl", "folder"),
        ("simulate --games 1000000 --scheduler tcp://127.0.0.1:port", "scheduler's address"),
    ],
)
def test_a_mistake_in_such_an_example_would_be_caught(line, cause, beside_the_models):
    with pytest.raises(AssertionError, match=cause):
        run_example(line.split())


def test_shell_completion_examples():
    modes = re.findall(r"_CPMINES_COMPLETE=(\w+) cpmines", (ROOT / "docs/commands.md").read_text())
    assert modes
    for mode in modes:
        outcome = CliRunner().invoke(main, prog_name="cpmines", env={"_CPMINES_COMPLETE": mode})
        assert outcome.exit_code == 0 and "_cpmines_completion" in outcome.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_ci_runs_the_readmes_test_command():
    (command,) = (block.strip() for block in blocks(ROOT / "README.md", "sh") if "pytest" in block)
    assert command in (ROOT / ".ci" / "run").read_text()
