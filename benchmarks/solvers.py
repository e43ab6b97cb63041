"""Our engines as `cpmines compare` runs them, but timed by the CPU and in a child process."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import click
import numpy as np

import cpmines
from benchmarks.child import WARM_UP_SEED, Timed, run_each
from benchmarks.positions import positions
from benchmarks.report import timed
from cpmines import Board
from cpmines.engines.comparison import Comparison
from cpmines.engines.flags import facts_of
from cpmines.engines.runs import Run, run_engine

GRACE_SECONDS = 5


def time_engine(engine: str, boards: Sequence[Board], time_limit: float) -> Iterator[Timed]:
    """Each answer is a finished `Run`, or None."""
    warm_up = _warm_up_boards() if engine in ("dp", "cpsat") else None
    solver = partial(_solve, engine, time_limit)
    return run_each(solver, list(map(facts_of, boards)), time_limit + GRACE_SECONDS, warm_up)


def agreed(name: str, board: Board, runs: Sequence[Run]) -> Comparison:
    """The comparison of some runs. A disagreement ends the benchmark."""
    comparison = Comparison.of(name, facts_of(board), runs)
    if comparison.disagreements:
        raise click.ClickException(f"{name}: {comparison.disagreements[0]}")
    return comparison


def _solve(engine: str, time_limit: float, facts: Board) -> tuple[Run | None, float]:
    run, seconds = timed(run_engine, engine, facts, time_limit)
    return (replace(run, seconds=seconds) if run.complete else None), seconds


def _warm_up_boards() -> list[Board]:
    """Boards that take an engine down each of its paths, and that no benchmark times."""
    kinds = "wide", "huge", "scattered", "large", "dense", "expert"
    boards = [board for kind in kinds for board in positions(kind, 1, WARM_UP_SEED)]
    long_chain = Board.from_array(np.resize([cpmines.COVERED, 1], (1, 5001)), total_mines=1250)
    return [long_chain, *boards]  # The chain takes `dp` to its scaled floats, in little memory.
