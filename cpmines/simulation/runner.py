"""Measuring a strategy's win rate over many seeded games."""

import math
import os
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from cpmines.board import MAX_CELLS, check_size
from cpmines.errors import InputError
from cpmines.simulation.batches import Batch, Settings, batch_spans, play_locally, usable_cores
from cpmines.simulation.results_file import ResultsFile
from cpmines.strategy.settings import strategy_named
from cpmines.support.arguments import whole_number
from cpmines.support.extras import require_extra

MOST_GAMES = 10**12
MOST_WORKERS = 1024
LARGEST_SEED = 2**63 - 1
Z_95 = 1.959963984540054


@dataclass(frozen=True, slots=True)
class Simulation:
    """How many of the first `games` games of a seed were won."""

    games: int
    wins: int
    seed: int
    cpu_seconds: float
    """Spent playing, by all workers together, in this run and in any that it resumed."""
    history: tuple[tuple[int, int], ...] = field(repr=False)
    """(games, wins) so far, each time that the games had grown by 2%, and at the end."""

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def ci95(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.games)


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
    """Play seeded games, on `workers` threads (default: all cores) or through a Dask `scheduler`.

    Finished batches are appended to the file `results`, and those already there are not played
    again; a file of another release is read, but not added to. With no `seed`, it is that file's,
    or else random. `progress` is called with the number of games in each batch as it is counted.
    """
    games = whole_number("the number of games", games, 1, MOST_GAMES)
    seed = seed if seed is None else whole_number("the seed", seed, 0, LARGEST_SEED)
    _check_workers(workers, scheduler)
    game = _checked_game(rows, cols, mines, start, strategy)

    with ExitStack() as opened:
        file = None if results is None else opened.enter_context(closing(ResultsFile(results)))
        if seed is None and file:
            seed = file.seed
        settings = Settings(*game, seed=int.from_bytes(os.urandom(4)) if seed is None else seed)
        tally = _Tally(games, progress)
        for batch in file.batches(settings) if file else ():
            tally.add(batch)
        if tally.games < games:
            if file:
                file.check_extendable(tally.games, tally.wins)
            batches = _play(settings, tally.games, games, workers, scheduler)
            for batch in opened.enter_context(closing(batches)):
                if file:
                    file.append(settings, batch)
                tally.add(batch)
    return Simulation(games, tally.wins, settings.seed, tally.cpu_seconds, tuple(tally.history))


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of Wilson (1927), which stays sound for few games and rates near 0 or 1."""
    centre = (wins + Z_95**2 / 2) / (games + Z_95**2)
    margin = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return centre - margin if wins else 0.0, centre + margin if wins < games else 1.0


class _Tally:
    """Counts the first `wanted` games of batches that come in order, keeping none of them."""

    def __init__(self, wanted: int, progress: Callable[[int], object] | None) -> None:
        self.games = self.wins = 0
        self.cpu_seconds = 0.0
        self.history: list[tuple[int, int]] = []
        self._wanted, self._progress = wanted, progress
        self._milestone = 1

    def add(self, batch: Batch) -> None:
        won = batch.won[: self._wanted - self.games]
        while self._milestone <= self.games + len(won):
            wins = self.wins + won.count("1", 0, self._milestone - self.games)
            self.history.append((self._milestone, wins))
            self._milestone += max(1, min(self._milestone // 50, self._wanted - self._milestone))
        self.games += len(won)
        self.wins += won.count("1")
        self.cpu_seconds += batch.cpu_seconds * len(won) / len(batch.won)
        if won and self._progress:
            self._progress(len(won))


def _play(
    settings: Settings, first: int, end: int, workers: int | None, scheduler: str | None
) -> Generator[Batch, None, None]:
    spans = batch_spans(settings, first, end)
    if scheduler:
        from cpmines.simulation.cluster import play_on_cluster

        return play_on_cluster(settings, spans, scheduler)
    return play_locally(settings, spans, workers or usable_cores())


def _checked_game(
    rows: int, cols: int, mines: int, start: str, strategy: str
) -> tuple[int, int, int, str, str]:
    from cpmines.simulation.playout import new_dealer

    rows = whole_number("the number of rows", rows, 1, MAX_CELLS)
    cols = whole_number("the number of columns", cols, 1, MAX_CELLS)
    check_size(rows, cols)
    mines = whole_number("the number of mines", mines, 0, rows * cols - 1)
    strategy_named(strategy)
    new_dealer(rows, cols, mines, start, 0)  # It refuses a start that leaves the mines no room.
    return rows, cols, mines, start, strategy


def _check_workers(workers: int | None, scheduler: str | None) -> None:
    if workers is not None:
        whole_number("the number of workers", workers, 1, MOST_WORKERS)
        if scheduler is not None:
            raise InputError("give either workers or a scheduler, whose cluster has its own")
    if scheduler == "":
        raise InputError("the scheduler's address is empty")
    if scheduler:
        require_extra("cluster", "a scheduler")
