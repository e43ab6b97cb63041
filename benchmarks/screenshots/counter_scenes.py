"""Whole screenshots with a mine counter, or with a decoy, to judge the counter's reader by.

`python -m benchmarks.screenshots.counter_scenes` counts the totals read, unknown and misread.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import NamedTuple

from PIL import Image, ImageDraw

from benchmarks.screenshots.counter_drawing import (
    BUNDLED,
    Pen,
    any_colour,
    bevel,
    contrasting,
    degrade,
    installed_fonts,
)
from cpmines.formats.screenshot.counter import read_total
from cpmines.formats.screenshot.counter_numbers import CLOCK, FLAG, MINE, OTHER

PLAIN_FONTS = [BUNDLED / f"DejaVu{name}.ttf" for name in ("Sans", "Sans-Bold", "Serif")]
_MARGIN = 5  # Cells around the board.
_SCENES = 200  # Of each kind.


class Game(NamedTuple):
    rows: int
    cols: int
    total: int
    flags: int

    @property
    def left(self) -> int:
        return self.total - self.flags


class Scene:
    """A blank board in an empty window. Places on it are given in cells from the board's corner."""

    def __init__(self, rng: Random, game: Game, fonts: Sequence[Path] = PLAIN_FONTS) -> None:
        self.rng, self.game, self.font = rng, game, rng.choice(fonts)
        self.cell = cell = rng.randint(16, 40)
        self.paper = any_colour(rng)
        self.ink = contrasting(rng, self.paper, least=110)
        self.text_height = max(9, round(cell * rng.uniform(0.35, 0.6)))
        size = (game.cols + 2 * _MARGIN) * cell, (game.rows + 2 * _MARGIN) * cell
        self.picture = Image.new("RGB", size, self.paper)
        margin = _MARGIN * cell
        self.box = margin, margin, size[0] - margin, size[1] - margin
        ImageDraw.Draw(self.picture).rectangle(self.box, any_colour(rng))
        bevel(rng, self.picture, self.box)

    def pen(self, col: float, row: float, height: int | None = None) -> Pen:
        x, middle = self.box[0] + col * self.cell, self.box[1] + row * self.cell
        height = height or self.text_height
        return Pen(self.rng, self.picture, x, middle, height, self.font, self.ink)

    def display(self, col: float, text: str) -> Pen:
        pen = self.pen(col, -1.7, round(self.cell * self.rng.uniform(1, 1.35)))
        pen.display(text)
        return pen

    def write_by_icon(self, pen: Pen, icon: str, text: str) -> None:
        pen.icon(icon, self.paper)
        pen.skip(0.3, 0.8)
        pen.write(text)
        pen.skip(1.2, 2.5)

    def crop(self, left: float, top: float, right: float, bottom: float) -> None:
        """Keep so many cells of each margin."""
        x0, y0, x1, y1 = self.box
        x, y = round(x0 - left * self.cell), round(y0 - top * self.cell)
        self.picture = self.picture.crop((x, y, x1 + right * self.cell, y1 + bottom * self.cell))
        self.box = x0 - x, y0 - y, x1 - x, y1 - y

    def read(self) -> int | None:
        box = tuple(side + self.rng.uniform(-0.1, 0.1) * self.cell for side in self.box)
        return read_total(self.picture, box, self.game.rows, self.game.cols, self.game.flags)


def classic(scene: Scene) -> None:
    left = scene.game.left
    styles = [f"{left:03}", f"{left:03}", f"{left:3}", str(left).rjust(3, "0"), f"{left:04}"]
    scene.display(scene.rng.uniform(0, 0.5), scene.rng.choice(styles))
    if scene.rng.random() < 0.8:
        scene.display(scene.game.cols - 3, f"{_seconds(scene):03}")


def status_bar(scene: Scene) -> None:
    rng, game = scene.rng, scene.game
    pen = scene.pen(rng.uniform(-3, 1), game.rows + rng.uniform(0.8, 4))
    label, slash = rng.choice([("Mines", "/"), ("Flags", "/"), ("Marked", " / ")])
    pen.write(f"{label}: {game.flags}{slash}{game.total}")
    pen.skip(2, 5)
    pen.write(f"Time: {_minutes(scene)}")


def side_panel(scene: Scene) -> None:
    game = scene.game
    for row, text in (2, f"{game.flags}/{game.total}"), (4.5, _minutes(scene)):
        scene.pen(game.cols + 1.5, row).write(text)


def icons(scene: Scene) -> None:
    rng, pen = scene.rng, scene.pen(0.5, -1.3)
    time = rng.choice([_minutes(scene), f"{_seconds(scene):03}", str(_seconds(scene))])
    parts = [(rng.choice([FLAG, MINE]), str(scene.game.left)), (CLOCK, time)]
    for icon, text in rng.sample(parts, 2):
        scene.write_by_icon(pen, icon, text)


def blue_boxes(scene: Scene) -> None:
    game = scene.game
    for col, number in (1, _seconds(scene)), (game.cols - 3, game.left):
        pen = scene.pen(col, game.rows + 1.1)
        pen.ink = 255, 255, 255
        pen.write(str(number), paper=(45, 80, scene.rng.randint(140, 190)))


def lone_number(scene: Scene) -> None:
    game = scene.game
    scene.pen(game.cols / 2, scene.rng.choice([-1, game.rows + 1])).write(str(game.left))


def decoys(scene: Scene) -> None:
    """No counter, but numbers that would give the usual total or agree with the flags."""
    rng, game = scene.rng, scene.game
    pen, tempting = scene.pen(1, rng.choice([-1.5, game.rows + 1.5])), _tempting(game)
    match rng.randrange(6):
        case 0:
            pen.write(f"Width: {game.cols}  Mines: {tempting}")
        case 1:
            pen.write(rng.choice([f"{game.flags}/12/2024", f"Page {game.flags}/23"]))
        case 2:
            pen.write(f"00:{tempting:02}")
        case 3:
            scene.write_by_icon(pen, CLOCK, str(tempting))
        case 4:
            scene.write_by_icon(pen, OTHER, str(tempting))
            scene.write_by_icon(pen, OTHER, "1250")
        case 5:
            scene.display(game.cols - 3, f"{tempting:03}")


KINDS: list[Callable[[Scene], None]] = [
    classic,
    status_bar,
    side_panel,
    icons,
    blue_boxes,
    lone_number,
    decoys,
]
_GAMES = (9, 9, 10), (8, 10, 10), (16, 16, 40), (14, 18, 40), (16, 30, 99)


def random_game(rng: Random) -> Game:
    """A usual level or, as often, another total on a board of the same size."""
    rows, cols, total = rng.choice(_GAMES)
    if rng.random() < 0.5:
        total = round(rows * cols * rng.uniform(0.1, 0.3))
    return Game(rows, cols, total, flags=rng.choice([0, *rng.choices(range(total + 3), k=2)]))


def random_scene(rng: Random, kind: Callable[[Scene], None], fonts: Sequence[Path]) -> Scene:
    """A scene that may be blurred, compressed and cropped."""
    scene = Scene(rng, random_game(rng), fonts)
    kind(scene)
    scene.picture = degrade(rng, scene.picture, scene.text_height)
    if rng.random() < 0.25:
        scene.crop(*(rng.uniform(0, _MARGIN) for _ in range(4)))
    return scene


def _tempting(game: Game) -> int:
    """What the counter would show at the usual level of this size."""
    usual = next((total for *size, total in _GAMES if size == [game.rows, game.cols]), 10)
    return abs(usual - game.flags)


def _seconds(scene: Scene) -> int:
    return scene.rng.choice([_tempting(scene.game), scene.rng.randrange(1000)])


def _minutes(scene: Scene) -> str:
    return "{:02}:{:02}".format(*divmod(_seconds(scene), 60))


def main() -> None:
    fonts = [font for family in installed_fonts() for font in family]
    for kind in KINDS:
        outcomes, times = Counter(read=0, unknown=0, misread=0), []
        for seed in range(_SCENES):
            scene = random_scene(Random(f"{kind.__name__} {seed}"), kind, fonts)
            start = process_time()
            total = scene.read()
            times.append(process_time() - start)
            outcomes[{None: "unknown", scene.game.total: "read"}.get(total, "misread")] += 1
        print(f"{kind.__name__:12} {dict(outcomes)}, median {median(times) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
