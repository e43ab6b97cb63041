"""What the command shows of a compile."""

import io
import logging
import sys

import pytest

from cpmines.cli import terminal
from cpmines.support.compiled.notices import Notices
from tests.command import run


class Terminal(io.StringIO):
    def isatty(self):
        return True


def compile_three():
    notices = Notices()
    with notices.compiling("caller"), notices.compiling("callee"):
        pass
    with notices.compiling("another"):
        pass


def test_a_pipe_gets_one_note(monkeypatch):
    monkeypatch.setattr("cpmines.app.warm_up.warm_up", compile_three)
    ran = run("warm-up")
    assert (ran.exit_code, ran.stdout) == (0, "Everything is compiled.\n")
    assert ran.stderr.startswith("Compiling for this machine") and ran.stderr.count("\n") == 1


@pytest.fixture
def shown_by(monkeypatch):
    def shown_by(job):
        screen = Terminal()

        def on_a_terminal():
            with monkeypatch.context() as patch:
                patch.setattr(sys, "stderr", screen)
                job()
                assert sys.stderr is screen, "a live bar stands in for the stream"

        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.delenv("NO_COLOR", raising=False)
        monkeypatch.setattr("cpmines.app.warm_up.warm_up", on_a_terminal)
        assert run("warm-up").exit_code == 0
        return screen.getvalue()

    return shown_by


def test_a_terminal_gets_a_bar_that_counts_on_and_is_erased(shown_by):
    shown = shown_by(compile_three)
    assert shown.index("2/?") < shown.index("3/?") and shown.endswith("\x1b[2K")


def test_the_bar_can_join_another(shown_by):
    def compile_in_a_job():
        with terminal.progress("Playing", 10):
            compile_three()

    assert "Compiling for this machine" in shown_by(compile_in_a_job)


def test_the_game_which_disables_notes_gets_no_bar(shown_by):
    logging.disable(logging.INFO)
    try:
        assert not shown_by(compile_three)
    finally:
        logging.disable(logging.NOTSET)
