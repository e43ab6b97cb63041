import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cpmines import Error, InputError, simulate
from cpmines.simulation import batches
from cpmines.simulation.series import Series

distributed = pytest.importorskip("distributed")
cluster = pytest.importorskip("cpmines.simulation.cluster")

GAME = {"rows": 9, "cols": 9, "mines": 16, "seed": 2, "games": 1500, "strategy": "safest"}


@pytest.fixture
def dask(tmp_path):
    """Starts `dask` commands on loopback, and ends them after the test."""
    started = []

    def start(line, *more):
        command = [sys.executable, "-m", "dask", *line.split(), *more]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        started.append(
            subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def address_of(scheduler, file):
    while not (file.exists() and file.read_text().endswith("}")):
        assert scheduler.poll() is None
        time.sleep(0.05)
    return json.loads(file.read_text())["address"]


def test_a_cluster_survives_a_killed_worker_but_not_a_killed_scheduler(dask, tmp_path, monkeypatch):
    monkeypatch.setitem(batches.BATCH_GAMES, "safest", 25)
    expected = simulate(**GAME)
    scheduler = dask("scheduler --port 0 --scheduler-file scheduler.json")
    address = address_of(scheduler, tmp_path / "scheduler.json")
    worker = "worker --nthreads 1 --no-nanny --local-directory ."
    victim, _ = dask(worker, address), dask(worker, address)
    with distributed.Client(address) as client:
        client.wait_for_workers(2, timeout=120)

    with monkeypatch.context() as patch, pytest.raises(Error, match=r"has cpmines .* this is 0\.1"):
        patch.setattr(cluster, "VERSION", "0.1")
        simulate(**GAME, scheduler=address)

    remote = simulate(**GAME, scheduler=address, progress=lambda _: victim.kill())
    assert remote.history == expected.history
    assert victim.wait(10)

    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 1)
    results = tmp_path / "results.jsonl"
    with pytest.raises(Error, match="connection to its scheduler was lost"):
        simulate(**GAME, scheduler=address, results=results, progress=lambda _: scheduler.kill())
    assert simulate(**GAME, results=results).history == expected.history


@pytest.mark.skipif(os.name != "posix", reason="needs SIGSTOP")
def test_a_frozen_scheduler_ends_the_run_and_the_games_are_kept(dask, tmp_path, monkeypatch):
    monkeypatch.setitem(batches.BATCH_GAMES, "safest", 25)
    expected = simulate(**GAME)
    scheduler = dask("scheduler --port 0 --scheduler-file scheduler.json")
    address = address_of(scheduler, tmp_path / "scheduler.json")
    dask("worker --nthreads 1 --no-nanny --local-directory .", address)
    results = tmp_path / "results.jsonl"

    def freeze(_):
        scheduler.send_signal(signal.SIGSTOP)
        monkeypatch.setattr(cluster, "ANSWER_SECONDS", 0.5)

    with pytest.raises(Error, match="its scheduler has not answered"):
        simulate(**GAME, scheduler=address, results=results, progress=freeze)
    assert len(results.read_text().splitlines()) > 1
    with pytest.raises(InputError, match="no Dask scheduler answers"):
        simulate(**GAME, scheduler=address, results=results)
    assert simulate(**GAME, results=results).history == expected.history


def test_another_version_of_dask_is_named(dask, tmp_path, monkeypatch):
    (tmp_path / "old.py").write_text(
        "from distributed import versions\n"
        "versions.get_package_info = lambda _: {'distributed': '2001.1.0'}"
    )
    scheduler = dask("scheduler --port 0 --scheduler-file scheduler.json")
    address, ours = address_of(scheduler, tmp_path / "scheduler.json"), distributed.__version__
    dask("worker --nthreads 1 --no-nanny --local-directory . --preload old.py", address)
    with pytest.raises(Error, match=f"a worker has Dask 2001.1.0, but this machine has {ours}"):
        simulate(**GAME, scheduler=address)
    monkeypatch.setattr(cluster, "get_versions", lambda: {"packages": {"distributed": "2099.1.0"}})
    with pytest.raises(Error, match=f"scheduler at {address} has Dask {ours}, but .* 2099.1.0"):
        simulate(**GAME, scheduler=address)


def test_a_closed_port_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 0.2)
    with socket.socket() as held:  # Bound but not listening, so nothing else can be there.
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Dask scheduler answers at {address}"):
            simulate(**GAME, scheduler=address)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("tcp://127.0.0.1:port", "expected a scheduler's address"),
        ("post://127.0.0.1:0", "expected a scheduler's address"),
        ("tls://127.0.0.1:0", "needs certificates"),
    ],
)
def test_an_unusable_address_is_named(address, cause):
    with pytest.raises(InputError, match=cause):
        simulate(**GAME, scheduler=address)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match="cluster extra"):
        simulate(**GAME, scheduler="tcp://127.0.0.1:0")


def test_a_worker_of_another_release_that_joins_late_is_refused():
    series = Series(9, 9, 10, "safe", "standard", 0)
    with pytest.raises(Error, match=r"but this is 0\.1"):
        cluster._play_remotely("0.1", series, range(1))
