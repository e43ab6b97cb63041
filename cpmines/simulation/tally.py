"""Adding up the games of a simulation to a win rate and its interval."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from cpmines.simulation.series import Batch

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


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of Wilson (1927), which stays sound for few games and rates near 0 or 1."""
    centre = (wins + Z_95**2 / 2) / (games + Z_95**2)
    margin = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return centre - margin if wins else 0.0, centre + margin if wins < games else 1.0


class Tally:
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
