"""A script that reaches every kernel through public functions. `test_bounds.py` runs it."""

from contextlib import suppress

import numpy as np

import cpmines
from cpmines import COVERED, Board, mastermind
from cpmines.budget import Budget
from cpmines.game.logic import UncompiledSteps
from cpmines.strategy.settings import STRATEGIES
from tests.boards import board_of, lattice, puzzle, random_board
from tests.engines.test_large import SWITCH, among_flags


def count_and_sample(board):
    with suppress(cpmines.InconsistentBoard):
        cpmines.solve(board, "dp")
        cpmines.solve(board.with_total(None), "dp", density="auto")
        for total in board.total_mines, None:
            cpmines.sample(board.with_total(total), 3, seed=0)


def count():
    for seed in range(300):
        count_and_sample(random_board(seed))
    for rows in "H", "0", "F", "8", "HHH/H8H/HHH", "HHH/H7H/HHH", "FFF/F8F/FFF", "H1" * 40:
        count_and_sample(board_of(rows))
    for shape in (1, 1), (1, 60), (60, 1), (2, 40), (16, 30), (40, 180), (1, 120_000):
        count_and_sample(puzzle(*shape, seed=1))
    count_and_sample(lattice(15)[0])
    count_and_sample(among_flags(SWITCH, 2200, copies=2200))  # This is counted in logs.


def run_out_of_room():
    """Each array of the workspace is the first to fill up at some size."""
    boards = puzzle(16, 30, 0), puzzle(1, 900, 0), lattice(13)[0], lattice(61)[0]
    for board in *boards, board_of("HHHHH" * 60 + "/" + "H2H3H" * 60, 250):
        for memory in np.geomspace(1, 20_000_000, 150).astype(int).tolist():
            with suppress(cpmines.LimitReached):
                cpmines.sample(board, 1, time_limit=Budget(memory=memory))
    cpmines.solve(boards[0], "dp", Budget(memory=50_000))


def generate():
    UncompiledSteps.effort = 10**9  # As after many boards, when the kernels take over.
    for game in (1, 1, 0), (1, 9, 2), (9, 1, 2), (3, 3, 8), (16, 30, 99):
        list(cpmines.generate(*game, no_guess=True, count=2, seed=0))


def play():
    games = (1, 1, 0), (1, 9, 2), (9, 1, 2), (2, 12, 6), (3, 3, 8), (5, 5, 10), (9, 9, 16)
    for strategy in STRATEGIES:
        for game in games:
            cpmines.simulate(*game, games=30, strategy=strategy, seed=0, workers=1)
        many = 3 if strategy == "deep" else 100
        for start in "safe", "opening":
            cpmines.simulate(16, 30, 99, games=many, start=start, strategy=strategy, seed=0)


def advise():
    boards = [random_board(seed, spoil=0) for seed in range(60)]
    boards += [puzzle(*shape, seed=0, revealed=0.05) for shape in ((1, 30), (30, 1), (9, 9))]
    for strategy in STRATEGIES:
        for board in boards:
            chances = cpmines.solve(board, "dp").probabilities
            if (chances < 1).any():
                cpmines.advise(board, strategy)
                cpmines.advise(board, strategy, cell=np.argwhere(chances < 1)[-1])
        cpmines.advise(Board(np.full((16, 30), COVERED), 99), strategy)


def break_codes():
    for strategy in mastermind.STRATEGIES:
        for pegs, colors, repeats in (2, 2, True), (2, 10, True), (3, 4, True), (4, 5, False):
            breaker = mastermind.Codebreaker(
                pegs=pegs, colors=colors, strategy=strategy, repeats=repeats
            )
            breaker.evaluate(sample=3 if strategy == "cpsat" else None)


if __name__ == "__main__":
    for job in count, run_out_of_room, generate, play, advise, break_codes:
        job()
