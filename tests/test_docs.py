"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cpmines.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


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


@pytest.mark.parametrize(
    "line",
    [
        line
        for page in PAGES
        for line in re.findall(r"^cpmines (.*)", "".join(blocks(page, "sh")), re.M)
    ],
)
def test_long_or_interactive_examples_name_real_options(line):
    outcome = CliRunner().invoke(main, [*shlex.split(line, comments=True), "--help"])
    assert outcome.exit_code == 0, outcome.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_ci_runs_the_readmes_test_command():
    (command,) = (block.strip() for block in blocks(ROOT / "README.md", "sh") if "pytest" in block)
    assert command in (ROOT / ".ci" / "run").read_text()
