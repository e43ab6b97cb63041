"""Played boards, written as people and programs write them. It shares no code with the reader."""

import json
from typing import NamedTuple

import numpy as np
from hypothesis import assume, strategies as st

from cpmines import COVERED, FLAG, Board
from tests.boards import shown


class Symbols(NamedTuple):
    zero: str
    covered: str
    flag: str
    digits: str = "12345678"
    has_a_mark: bool = False

    @property
    def is_wide(self):
        return (
            any(symbol.lstrip("-").isdigit() and len(symbol) > 1 for symbol in self[:3])
            or "None" in self
        )

    def cells(self, board):
        digits = (
            self.digits
            if len(self.digits) == 8
            else [f"{digit}{self.digits}" for digit in range(1, 9)]
        )
        names = [self.zero, *digits, "", self.covered, self.flag]
        cells = [[names[value] for value in row] for row in board.grid.tolist()]
        if self.has_a_mark and board.covered.any():
            row, col = np.argwhere(board.covered)[board.covered.sum() // 2]
            cells[row][col] = "?"
        return cells


def full_width(text):
    return "".join(chr(ord(symbol) + 0xFEE0) for symbol in text)


KEYCAP = "\ufe0f\u20e3"
DOCUMENTED = [
    *(
        Symbols(*three)
        for three in [
            "BUM",
            "0UM",
            "0HF",
            "0.!",
            "0.*",
            "0.F",
            "0?x",
            "0?!",
            ".?x",
            ".?*",
            ".x*",
            "-?*",
            "-.*",
            "-?F",
            ".?F",
            "-?!",
        ]
    ),
    Symbols("0", "11", "9"),
    Symbols("0", "11", "10"),
]
OTHERS = [
    *(
        Symbols(*three)
        for three in [
            "0#F",
            "0*F",
            "0-F",
            "0_*",
            "0xF",
            "0.x",
            ".#F",
            ".*F",
            ".-*",
            "-#!",
            "_#P",
            "/.F",
            "0#@",
            ".#*",
            "o#X",
            "0+&",
            ".@#",
            "0%f",
            "_OX",
            " ?F",
            " #*",
            " .!",
            "□■⚑",
            "·█▶",
        ]
    ),
    Symbols(".", "x", "*", has_a_mark=True),
    Symbols("0", "-", "F", has_a_mark=True),
    Symbols(".", "#", "F", has_a_mark=True),
    Symbols("0", "9", "10"),
    Symbols("0", "10", "11"),
    Symbols("0", "-1", "-2"),
    Symbols("0", "None", "F"),
    Symbols("0" + KEYCAP, "🟦", "🚩", KEYCAP),
    Symbols("⬜", "⬛", "🚩", KEYCAP),
    Symbols(*full_width("0?*"), full_width("12345678")),
]


def played(rng, rows, cols):
    """A game after some safe clicks, as a player would meet it."""
    layout = rng.random((rows, cols)) < rng.uniform(0.1, 0.22)
    layout.flat[rng.choice(layout.size, 2, replace=False)] = False, True
    share = rng.random() ** 2
    clicks = rng.permutation(np.argwhere(~layout))
    return position(layout, clicks, share, rng.random(layout.shape) < 0.5, rng.integers(3))


@st.composite
def played_boards(draw, rows, cols):
    """The same for Hypothesis, which shrinks it to few rows, mines, clicks and flags."""
    shape = draw(rows), draw(cols)
    assume((size := shape[0] * shape[1]) > 1)
    cells = draw(st.permutations(list(np.ndindex(shape))))
    mines = draw(st.integers(max(1, size // 10), max(1, size * 22 // 100)))
    layout, guessed = np.zeros(shape, bool), np.zeros(shape, bool)
    for number, cell in enumerate(cells[:mines]):
        layout[cell], guessed[cell] = True, number % 2
    share = (draw(st.integers(0, 10)) / 10) ** 2
    return position(layout, cells[mines:], share, guessed, draw(st.integers(0, 2)))


def position(layout, clicks, share, guessed, flagging):
    """The board once the clicks have opened this share of the safe cells.

    `flagging` is 0 for no flags, 1 for the plain mines, and 2 for the `guessed` mines too.
    """
    numbers, is_open = shown(layout), np.zeros(layout.shape, bool)
    for row, col in clicks:
        is_open[row, col] = True
        while (more := (shown(is_open & (numbers == 0)) > 0) & ~is_open).any():
            is_open |= more
        if is_open.sum() >= share * (~layout).sum():
            break
    plain_mines = ~is_open & (shown(is_open & (numbers == shown(~is_open))) > 0)
    guesses = layout & (shown(is_open) > 0) & guessed
    flags = [np.zeros_like(layout), plain_mines, plain_mines | guesses][flagging]
    grid = np.where(is_open, numbers, np.where(flags, FLAG, COVERED))
    return Board(grid, int(layout.sum()), flags_trusted=False)


def lines(cells, separator, before="", after=""):
    return "".join(f"{before}{separator.join(row)}{after}\n" for row in cells)


def aligned(cells):
    width = max(len(cell) for row in cells for cell in row)
    return [[cell.rjust(width) if cell.isascii() else cell for cell in row] for row in cells]


def labelled(cells, first=0):
    head = ["", *map(str, range(first, first + len(cells[0])))]
    return [head, *([str(number), *row] for number, row in enumerate(cells, first))]


def lettered(cells):
    names = [chr(65 + col) if col < 26 else "A" + chr(39 + col) for col in range(len(cells[0]))]
    return [names, *cells]


def table(cells):
    head, *rows = cells
    return lines([head, ["---"] * len(head), *rows], " | ", "| ", " |")


def framed(cells):
    rule = "+" + "-" * len(cells[0]) + "+\n"
    return rule + lines(cells, "", "|", "|") + rule


def boxed(cells):
    rule = "+---" * len(cells[0]) + "+\n"
    return rule + lines(cells, " | ", "| ", " |\n" + rule[:-1])


def console(cells):
    """With labels outside a frame, as console games draw it."""
    rule, units = "─" * len(cells[0]), "".join(str(col % 10) for col in range(1, len(cells[0]) + 1))
    rows = "".join(f"{number:2}│{''.join(row)}│\n" for number, row in enumerate(cells, 1))
    return f"  │{units}│\n──┼{rule}┤\n{rows}──┴{rule}┘\n"


def values(cells):
    return [
        [
            None
            if cell == "None"
            else int(cell)
            if cell.isascii() and cell.lstrip("-").isdigit()
            else cell
            for cell in row
        ]
        for row in cells
    ]


# Each takes the cells and the board. Those that write no separator cannot write a code such as 11.
COMPACT = {
    "compact": lambda cells, _: lines(cells, ""),
    "framed": lambda cells, _: framed(cells),
    "console": lambda cells, _: console(cells),
    "strings": lambda cells, _: "field = [\n" + lines(cells, "", '    "', '",') + "]\n",
    "underlined": lambda cells, _: f"My game\n=======\n{lines(cells, '')}",
    "fenced": lambda cells, _: f"What now?\n```\n{lines(cells, '')}```\nThanks!\n",
    "title with total": lambda cells, board: (
        f"Game 7, {board.cols}x{board.rows} with {board.total_mines} mines\n{lines(cells, '')}"
    ),
    "count above": lambda cells, board: f"{board.total_mines}\n{lines(cells, '')}",
    "left below": lambda cells, board: f"{lines(cells, '')}Mines left: {board.mines_left}\n",
    "mine header": lambda cells, board: (
        f"{board.cols}x{board.rows}x{board.total_mines}\n{lines(cells, '')}"
    ),
    "two size lines": lambda cells, board: f"{board.rows}\n{board.cols}\n{lines(cells, '')}",
}
SEPARATED = {
    "spaced": lambda cells, _: lines(aligned(cells), " "),
    "size line": lambda cells, board: (
        f"{board.rows} {board.cols} {board.total_mines}\n{lines(cells, ' ')}"
    ),
    "labels": lambda cells, _: lines(aligned(labelled(cells)), " "),
    "letters": lambda cells, _: lines(aligned(lettered(cells)), " "),
    "table": lambda cells, _: table(cells),
    "table with labels": lambda cells, _: table(labelled(cells, 1)),
    "boxed": lambda cells, _: boxed(cells),
    "python": lambda cells, _: f"board = {values(cells)}\n",
    "json": lambda cells, board: json.dumps({"mines": board.total_mines, "board": values(cells)}),
}
SPREADSHEETS = {
    "csv": lambda cells, _: lines(cells, ","),
    "csv with mines left": lambda cells, board: f"#mines {board.mines_left}\n{lines(cells, ',')}",
    "empty first column": lambda cells, _: lines(cells, ";", ";"),
    "tabs": lambda cells, board: f"Mines:\t{board.total_mines}\n" + lines(cells, "\t"),
    "pandas": lambda cells, _: lines(labelled(cells), ","),
}
DECORATIONS = COMPACT | SEPARATED | SPREADSHEETS
WITH_A_COUNT = {
    "title with total",
    "count above",
    "left below",
    "mine header",
    "size line",
    "json",
    "csv with mines left",
    "tabs",
}


def can_write(symbols, decoration):
    if decoration in COMPACT and symbols.is_wide:
        return False
    return not (symbols.zero == " " and decoration in SPREADSHEETS)


def written(board, symbols, decoration):
    """The text, and the board that it holds."""
    if decoration == "count above" and symbols.covered == "U":
        text = f"{board.mines_left}\n{lines(symbols.cells(board), '')}"
    else:
        text = DECORATIONS[decoration](symbols.cells(board), board)
    return text, board if decoration in WITH_A_COUNT else board.with_total(None)
