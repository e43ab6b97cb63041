"""Running the command in the test's own process."""

from click.testing import CliRunner

from cpmines.cli import main


def run(line, stdin=None):
    return CliRunner().invoke(main, line, input=stdin, catch_exceptions=False)
