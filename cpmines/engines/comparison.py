"""Whether the engines give one board the same answer, and what each spent on it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from cpmines.board import Mask, Minefield
from cpmines.engines.runs import Run
from cpmines.model.boards import system_of
from cpmines.result import Result
from cpmines.support.words import digits, size_text

TOLERANCE = 1e-9
"""For a chance, and for the log of a count that was made in floats."""
_LOG_PRECISION = 1e-12  # The log of a huge count has fewer digits left after the point.


@dataclass(frozen=True)
class Comparison:
    name: str
    rows: int
    cols: int
    total_mines: int | None
    frontier: int
    """How many covered cells are in some clue."""
    runs: tuple[Run, ...]
    """Without their results, since a study may keep thousands of comparisons."""
    disagreements: tuple[str, ...]
    """For each two engines that differ, a sentence that says where."""

    @classmethod
    def of(cls, name: str, facts: Minefield, runs: Sequence[Run]) -> "Comparison":
        finished = [run for run in runs if run.complete]
        disagreements = tuple(
            f"{one.engine} and {other.engine} disagree on {difference}"
            for one, other in combinations(finished, 2)
            if (difference := _difference(one, other))
        )
        frontier = len(system_of(facts).frontier)
        kept = tuple(replace(run, result=None) for run in runs)
        return cls(name, facts.rows, facts.cols, facts.total_mines, frontier, kept, disagreements)

    @property
    def finished(self) -> list[str]:
        return [run.engine for run in self.runs if run.complete]

    @property
    def agree(self) -> bool | None:
        """None if there were not two answers to compare."""
        return not self.disagreements if len(self.finished) >= 2 else None

    @property
    def size(self) -> str:
        return size_text(self.rows, self.cols, self.total_mines)


def _difference(one: Run, other: Run) -> str | None:
    """The first thing in which two answers differ."""
    if one.consistent != other.consistent:
        fits = ("yes" if run.consistent else "no" for run in (one, other))
        return _against("whether any layout fits", fits)
    if not (one.result and other.result):
        return None
    return (
        _differing_counts(one.result, other.result)
        or _differing_certainty(one.result, other.result)
        or differing_chances(one.result.chances, other.result.chances)
    )


def _differing_counts(one: Result, other: Result) -> str | None:
    counts = [each.solutions for each in (one, other) if each.solutions is not None]
    if len(set(counts)) > 1:
        return _against("the number of layouts", map(digits, counts))
    logs = [
        math.nan if each.log10_solutions is None else each.log10_solutions for each in (one, other)
    ]
    if math.isclose(*logs, rel_tol=_LOG_PRECISION, abs_tol=TOLERANCE):
        return None
    return _against("log10 of the number of layouts", logs)


def _differing_certainty(one: Result, other: Result) -> str | None:
    if not (cell := _first((one.is_safe != other.is_safe) | (one.is_mine != other.is_mine))):
        return None
    states = (
        "safe" if each.is_safe[cell] else "a mine" if each.is_mine[cell] else "uncertain"
        for each in (one, other)
    )
    return _against("the cell at ({},{})".format(*cell), states)


def differing_chances(one: NDArray[np.float64], other: NDArray[np.float64]) -> str | None:
    if not (cell := _first(~np.isclose(one, other, rtol=0, atol=TOLERANCE, equal_nan=True))):
        return None
    return _against("the chance of a mine at ({},{})".format(*cell), (one[cell], other[cell]))


def _first(mask: Mask) -> tuple[int, int] | None:
    return divmod(int(mask.argmax()), mask.shape[1]) if mask.any() else None


def _against(subject: str, answers: Iterable[object]) -> str:
    return "{}: {} against {}".format(subject, *answers)
