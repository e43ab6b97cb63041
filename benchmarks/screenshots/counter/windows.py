"""Made-up windows with a mine counter, or with a decoy, to judge the counter's reader by."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from benchmarks.screenshots.artwork import Font
from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.counter.pen import Pen
from benchmarks.screenshots.scenes import wear
from cpmines.formats.screenshot.counter import read_total
from cpmines.formats.screenshot.counter.numbers import CLOCK, FLAG, MINE, OTHER
from cpmines.formats.screenshot.lattice import Lattice
from cpmines.formats.screenshot.pyramid import Pyramid

_MARGIN = 5  # Cells around the board.
_USUAL_TOTALS = {(9, 9): 10, (8, 10): 10, (16, 16): 40, (14, 18): 40, (16, 30): 99}


class Game(NamedTuple):
    rows: int
    cols: int
    total: int
    flags: int


class Window:
    """A blank board with room around it. Places are given in cells from the board's corner."""

    def __init__(self, chance: Chance, game: Game, font: Font = None) -> None:
        self.chance, self.game, self.font = chance, game, font
        self.cell, self.paper = chance.randint(16, 40), chance.colour(0.5)
        self.ink = chance.unlike(self.paper, 110)
        self.text_height = max(9, round(self.cell * chance.uniform(0.35, 0.6)))
        self.box = self.cell * np.add((0, 0, game.cols, game.rows), _MARGIN)
        self.picture = Image.new("RGB", tuple(self.box[2:] + self.box[:2]), self.paper)
        self.pen(0, 0).frame(tuple(self.box))
        self.picture.paste(chance.colour(), tuple(self.box))

        self.mines_left = game.total - game.flags
        # The clock often shows what the counter would at the usual level, to tempt the reader.
        self.tempting = abs(_USUAL_TOTALS.get(game[:2], 10) - game.flags)
        self.seconds = chance.choice([self.tempting, chance.randrange(1000)])
        self.time = "{:02}:{:02}".format(*divmod(self.seconds, 60))

    def pen(self, col: float, row: float, height: int | None = None) -> Pen:
        x, middle = (self.box[:2] + np.multiply((col, row), self.cell)).tolist()
        height = height or self.text_height
        return Pen(self.chance, self.picture, x, middle, height, self.font, self.ink, self.paper)

    def display(self, col: float, text: str) -> Pen:
        pen = self.pen(col, -1.7, round(self.cell * self.chance.uniform(1, 1.35)))
        pen.display(text)
        return pen

    def write_by_icons(self, col: float, row: float, *parts: tuple[str, object]) -> None:
        pen = self.pen(col, row)
        for icon, number in parts:
            pen.icon(icon)
            pen.skip(0.3, 0.8)
            pen.write(str(number))
            pen.skip(1.2, 2.5)

    def crop(self, left: float, top: float, right: float, bottom: float) -> None:
        """Keep so many cells of each margin."""
        kept = np.rint(self.box + np.multiply((-left, -top, right, bottom), self.cell))
        self.picture, self.box = self.picture.crop(tuple(kept)), self.box - np.tile(kept[:2], 2)

    def read(self) -> int | None:
        """The total that is read, when the board is found a little amiss."""
        box = tuple(side + self.chance.uniform(-0.1, 0.1) * self.cell for side in self.box.tolist())
        lattice = Lattice.filling(box, self.game.rows, self.game.cols)
        return read_total(Pyramid(self.picture), lattice, self.game.flags)


def classic(window: Window) -> None:
    style = window.chance.choice(["03", "03", "3", "0>3", "04"])
    window.display(window.chance.uniform(0, 0.5), format(window.mines_left, style))
    if window.chance.happens(0.8):
        window.display(window.game.cols - 3, f"{window.seconds:03}")


def status_bar(window: Window) -> None:
    chance, game = window.chance, window.game
    pen = window.pen(chance.uniform(-3, 1), game.rows + chance.uniform(0.8, 4))
    label, slash = chance.choice([("Mines", "/"), ("Flags", "/"), ("Marked", " / ")])
    pen.write(f"{label}: {game.flags}{slash}{game.total}")
    pen.skip(2, 5)
    pen.write(f"Time: {window.time}")


def side_panel(window: Window) -> None:
    for row, text in (2, f"{window.game.flags}/{window.game.total}"), (4.5, window.time):
        window.pen(window.game.cols + 1.5, row).write(text)


def icons(window: Window) -> None:
    time = window.chance.choice([window.time, f"{window.seconds:03}", window.seconds])
    parts = (window.chance.choice([FLAG, MINE]), window.mines_left), (CLOCK, time)
    window.write_by_icons(0.5, -1.3, *window.chance.sample(parts, 2))


def blue_boxes(window: Window) -> None:
    for col, number in (1, window.seconds), (window.game.cols - 3, window.mines_left):
        pen = window.pen(col, window.game.rows + 1.1)
        pen.ink = 255, 255, 255
        pen.write(str(number), plate=(45, 80, window.chance.randint(140, 190)))


def lone_number(window: Window) -> None:
    row = window.chance.choice([-1, window.game.rows + 1])
    window.pen(window.game.cols / 2, row).write(str(window.mines_left))


def decoys(window: Window) -> None:
    """No counter, but numbers that would give the usual total or agree with the flags."""
    chance, game, tempting = window.chance, window.game, window.tempting
    row = chance.choice([-1.5, game.rows + 1.5])
    if chance.happens(0.5):
        texts = f"Width: {game.cols}  Mines: {tempting}", f"00:{tempting:02}"
        fractions = f"{game.flags}/12/2024", f"Page: {game.flags}/23"
        window.pen(1, row).write(chance.choice(texts + fractions))
    elif chance.happens(0.67):
        parts = chance.choice([[(CLOCK, tempting)], [(OTHER, tempting), (OTHER, 1250)]])
        window.write_by_icons(1, row, *parts)
    else:
        window.display(game.cols - 3, f"{tempting:03}")


KINDS = classic, status_bar, side_panel, icons, blue_boxes, lone_number, decoys


def random_window(chance: Chance, kind: Callable[[Window], None], fonts: Sequence[Font]) -> Window:
    """A usual level or, as often, another total. The picture may be cropped and worn."""
    (rows, cols), total = chance.choice(list(_USUAL_TOTALS.items()))
    if chance.happens(0.5):
        total = round(rows * cols * chance.uniform(0.1, 0.3))
    flags = int(chance.sometimes(0.67, 0, total + 3))
    kind(window := Window(chance, Game(rows, cols, total, flags), chance.choice(fonts)))
    if chance.happens(0.25):
        window.crop(*(chance.uniform(0, _MARGIN) for _ in range(4)))
    worn = wear(chance, window.picture)
    window.box = window.box * np.tile(np.divide(worn.size, window.picture.size), 2)
    window.picture = worn
    return window
