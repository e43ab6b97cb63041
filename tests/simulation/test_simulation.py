import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from click.testing import CliRunner

from cpmines import InputError, simulate
from cpmines.cli import main
from cpmines.simulation import batches
from cpmines.simulation.playout import play_games
from cpmines.simulation.tally import wilson_interval


def run(line, *more):
    return CliRunner().invoke(main, ["simulate", *line.split(), *map(str, more)])


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("start", ["safe", "opening"])
def test_batches_and_workers_change_nothing(workers, start, monkeypatch):
    monkeypatch.setitem(batches.BATCH_GAMES, "standard", 7)
    steps = []
    simulation = simulate(
        8, 9, 14, games=300, start=start, seed=5, workers=workers, progress=steps.append
    )
    wins = np.cumsum(play_games(8, 9, 14, start, "standard", 5, 0, 300))
    assert simulation.history[-1] == (simulation.games, simulation.wins) == (300, wins[-1])
    assert all(won == wins[games - 1] for games, won in simulation.history)
    assert steps == [7] * 42 + [6]


def test_a_game_whose_odds_are_known():
    # 2x2 with one mine: the first click shows 1, and two blind guesses must both be right.
    simulation = simulate(2, 2, 1, games=6000, seed=0)
    assert simulation.win_rate == pytest.approx(1 / 3, abs=0.02)


def test_a_random_seed_is_reported_and_repeats_the_run():
    first, other = (simulate(5, 5, 6, games=100) for _ in range(2))
    assert first.seed != other.seed
    assert simulate(5, 5, 6, games=100, seed=first.seed).history == first.history


@pytest.mark.parametrize(
    ("wins", "games", "interval"),  # The examples of Newcombe (1998).
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_wilson_interval(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=5e-5)


def test_only_a_bounded_number_of_batches_is_under_way():
    submitted = []

    def submit(span):
        submitted.append(span)
        return lambda: span

    for done, span in enumerate(batches.in_order(submit, range(1000), lambda: 2)):
        assert span == done
        assert len(submitted) - done <= 2 * batches.BATCHES_AHEAD


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"games": 0}, "games"),
        ({"games": 2.5}, "games"),
        ({"rows": 0}, "rows"),
        ({"rows": 10**6, "cols": 10**6}, "limit"),
        ({"mines": 81}, "mines"),
        ({"mines": 80, "start": "opening"}, "mines"),
        ({"start": "lucky"}, "lucky"),
        ({"strategy": "best"}, "best"),
        ({"seed": -1}, "seed"),
        ({"workers": 0}, "workers"),
        ({"workers": 2, "scheduler": ""}, "either"),
        ({"scheduler": ""}, "empty"),
    ],
)
def test_bad_settings_are_refused_before_a_file_is_made(change, cause, tmp_path):
    settings = {"rows": 9, "cols": 9, "mines": 10, "games": 5, "results": tmp_path / "r.jsonl"}
    with pytest.raises(InputError, match=cause):
        simulate(**settings | change)
    assert not list(tmp_path.iterdir())


def test_the_command_prints_json_words_and_a_plot(tmp_path):
    expected = simulate(8, 9, 14, games=200, seed=1, strategy="safest")
    line = "--size 9x8 --mines 14 --games 200 --seed 1 --strategy safest"
    answer = json.loads(run(line, "--json").stdout)
    assert answer.pop("cpu_seconds") >= 0
    assert answer == {
        "games": 200,
        "wins": expected.wins,
        "win_rate": expected.wins / 200,
        "ci95": list(expected.ci95),
        "seed": 1,
    }
    assert f"Won {expected.wins} of 200" in run(line, "--plot", tmp_path / "rate.svg").stdout
    assert "games played" in (tmp_path / "rate.svg").read_text()


def test_the_plot_may_not_replace_the_results(tmp_path):
    outcome = run("--games 5 --results", tmp_path / "a.png", "--plot", tmp_path / "a.png")
    assert outcome.exit_code == 2
    assert "will not write over" in outcome.stderr


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(("how", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_run_is_quiet_and_resumes(how, status, tmp_path):
    simulate(5, 5, 6, games=1)  # So that the child has no compile to tell of.
    results = tmp_path / "results.jsonl"
    line = "-m cpmines simulate --size 5x5 --mines 6 --strategy safest --games 1000000000 --results"
    with subprocess.Popen(
        [sys.executable, *line.split(), results],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # A shell's background jobs inherit an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            while not (results.exists() and results.read_text().count("\n") > 1):
                assert child.poll() is None
                time.sleep(0.02)
            with pytest.raises(InputError, match="another simulation"):
                simulate(5, 5, 6, games=1, results=results)
            child.send_signal(getattr(signal, how))
            assert (child.communicate(timeout=30)[0], child.returncode) == (b"", status)
        finally:
            child.kill()
    games = results.read_text().count("\n") * batches.BATCH_GAMES["safest"] + 10
    game = {"rows": 5, "cols": 5, "mines": 6, "strategy": "safest", "games": games}
    resumed = simulate(**game, results=results)
    assert resumed.history == simulate(**game, seed=resumed.seed).history
