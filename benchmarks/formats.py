"""Reading and writing large boards, against the obvious loop over the cells."""

import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import click
import numpy as np

from benchmarks.report import duration, figure, print_table, timed
from cpmines import COVERED, Board, InputError, parse_board
from cpmines.board import count_around
from cpmines.formats.text import mine, readfile

VALUES = {symbol: value for value, symbol in enumerate("012345678 HF")}
SYMBOLS = list(VALUES)


def scattered_board(side: int) -> Board:
    rng = np.random.default_rng(0)
    layout = rng.random((side, side), np.float32) < 0.2
    covered = layout | (rng.random((side, side), np.float32) < 0.4)
    return Board(np.where(covered, np.int8(COVERED), count_around(layout)), int(layout.sum()))


def loop_read(data: bytes) -> Board:
    header, *rows = data.decode().split()
    grid = [[VALUES[symbol] for symbol in row] for row in rows]
    return Board.from_array(grid, int(header.split("x")[2]))


def loop_write(board: Board) -> str:
    rows = ("".join([SYMBOLS[value] for value in row]) + "\n" for row in board.grid.tolist())
    return f"{board.cols}x{board.rows}x{board.total_mines}\n" + "".join(rows)


def refuse(data: bytes) -> None:
    with suppress(InputError):
        parse_board(data)


def peak_bytes(task: Callable[[], object]) -> int:
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@click.command()
@click.option("--side", default=5000, show_default=True, help="Rows and columns of the board.")
def main(side: int) -> None:
    board = scattered_board(side)
    text, writing = timed(loop_write, board)
    data, left = text.encode(), readfile.write(board)
    typed = text.partition("\n")[2].translate(str.maketrans("HF", "#*")).encode()
    _, reading = timed(loop_read, data)
    tasks = {
        "read .mine": (partial(parse_board, data), board, reading),
        "read .mine under a title": (partial(parse_board, b"My board\n" + data), board, reading),
        "read readFile.txt": (partial(parse_board, left.encode()), board, reading),
        "read a grid of other symbols": (
            partial(parse_board, typed),
            board.with_total(None),
            reading,
        ),
        "write .mine": (partial(mine.write, board), text, writing),
        "write readFile.txt": (partial(readfile.write, board), left, writing),
        "refuse a header past the limit": (partial(refuse, b"9" + data), None, None),
    }
    rows = []
    for name, (task, expected, loop) in tasks.items():
        answer, seconds = timed(task)
        assert answer == expected, name
        ratio = f"{figure(loop / seconds)}x" if loop else ""
        rows.append([name, duration(seconds), ratio, f"{peak_bytes(task) / side**2:.1f}"])
    print_table(
        f"A {side}x{side} board in memory. The loop reads or writes .mine a cell at a time.",
        ["task", "CPU time", "speed against the loop", "extra bytes a cell"],
        rows,
    )


if __name__ == "__main__":
    main()
