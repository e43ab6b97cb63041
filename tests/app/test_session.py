"""The play session, with no front end."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from cpmines import FairGame
from cpmines.app.session import Session
from cpmines.app.setup import Setup
from tests.boards import board_of


@pytest.fixture
def session(monkeypatch):
    game = FairGame.from_board(board_of("1H1HHHH", 2), seed=0)
    monkeypatch.setattr("cpmines.app.session.FairGame", lambda *_, **__: game)
    return Session(Setup(1, 7, 2), seed=0)


def test_hints_go_round_and_give_their_number_as_data(session):
    remarks = [session.play(Session.hint, counted=False).remark for _ in range(3)]
    assert [remark.step for remark in remarks] == [(1, 2), (2, 2), (1, 2)]
    assert remarks[1].text.endswith("(0,3) is safe.")


def test_a_cancelled_session_counts_no_more(session):
    session.cancel()
    scene = session.play(Session.look_again, counted=True)
    assert scene.result is None
    assert scene.remark.refusal and "cancelled" in scene.remark.text


def test_another_thread_can_cancel_a_search_in_hand(session, monkeypatch):
    began, cancelled = Event(), Event()

    def slow_hint(_, budget):
        began.set()
        cancelled.wait(60)
        budget.check()

    monkeypatch.setattr("cpmines.app.session.hint", slow_hint)
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(session.play, Session.hint, counted=False)
        began.wait(600)  # The count before it may have to be compiled.
        session.cancel()
        cancelled.set()
        assert "cancelled" in playing.result().remark.text


@pytest.mark.parametrize("rules", ["fair", "no-guess"])
def test_a_whole_game_with_hints_needs_no_compile(rules):
    script = f"""
import sys
from cpmines.app.session import Session
from cpmines.app.setup import Setup
import cpmines.tui.app

session = Session(Setup(9, 9, 20, "{rules}"), seed=0)
while session.scene.state == "playing":
    session.play(Session.hint, counted=True)
    session.play(Session.solver_round, counted=True)
print(session.scene.state, "numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "won False\n"
