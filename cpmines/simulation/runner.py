"""Measuring a strategy's win rate over many seeded games."""

import os
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing

from cpmines.errors import InputError, memory_as_limit
from cpmines.game.dealing import checked_game
from cpmines.simulation.batches import batch_spans, play_locally, usable_cores
from cpmines.simulation.playout import new_dealer
from cpmines.simulation.results_file import ResultsFile
from cpmines.simulation.series import Batch, Series
from cpmines.simulation.tally import Simulation, Tally
from cpmines.strategy.settings import strategy_named
from cpmines.support.arguments import check_callback, check_type, whole_number
from cpmines.support.extras import require_extra

MOST_GAMES = 10**12
MOST_WORKERS = 1024
LARGEST_SEED = 2**63 - 1


@memory_as_limit()
def simulate(
    rows: int,
    cols: int,
    mines: int,
    *,
    games: int,
    start: str = "safe",
    strategy: str = "standard",
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    results: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play seeded games, on up to `workers` cores (default: all) or through a Dask `scheduler`.

    Finished batches are appended to the file `results`, and those already there are not played
    again; a file of another release is read, but not added to. With no `seed`, it is that file's,
    or else random. `progress` is called with the number of games in each batch as it is counted.
    """
    check_callback("progress", progress)
    check_type(scheduler, str | None, "a scheduler's address, as a str")
    check_type(results, str | os.PathLike | None, "a file's path for results")
    games = whole_number("the number of games", games, 1, MOST_GAMES)
    seed = seed if seed is None else whole_number("the seed", seed, 0, LARGEST_SEED)
    _check_workers(workers, scheduler)
    rows, cols, mines = checked_game(rows, cols, mines)
    strategy_named(strategy)
    new_dealer(rows, cols, mines, start, 0)  # It refuses a start that leaves the mines no room.

    with ExitStack() as opened:
        file = None if results is None else opened.enter_context(closing(ResultsFile(results)))
        if seed is None and file:
            seed = file.seed
        if seed is None:
            seed = int.from_bytes(os.urandom(4))
        series = Series(rows, cols, mines, start, strategy, seed)
        tally = Tally(games, progress)
        for batch in file.batches(series) if file else ():
            tally.add(batch)
        if tally.games < games:
            if file:
                file.check_extendable(tally.games, tally.wins)
            batches = _play(series, tally.games, games, workers, scheduler)
            for batch in opened.enter_context(closing(batches)):
                if file:
                    file.append(series, batch)
                tally.add(batch)
    return Simulation(games, tally.wins, seed, tally.cpu_seconds, tuple(tally.history))


def _play(
    series: Series, first: int, end: int, workers: int | None, scheduler: str | None
) -> Generator[Batch, None, None]:
    spans = batch_spans(series, first, end)
    if scheduler:
        from cpmines.simulation.cluster import play_on_cluster  # It loads Dask.

        return play_on_cluster(series, spans, scheduler)
    # More threads than cores would play no faster, and each takes memory for its tables.
    return play_locally(series, spans, min(workers or MOST_WORKERS, usable_cores()))


def _check_workers(workers: int | None, scheduler: str | None) -> None:
    if workers is not None:
        whole_number("the number of workers", workers, 1, MOST_WORKERS)
        if scheduler is not None:
            raise InputError("give either workers or a scheduler, whose cluster has its own")
    if scheduler == "":
        raise InputError("the scheduler's address is empty")
    if scheduler:
        require_extra("cluster", "a scheduler")
