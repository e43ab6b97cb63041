"""Writing text, icons and displays along a line, with a record of where each symbol is."""

from dataclasses import dataclass, field

from PIL import Image, ImageDraw, ImageOps

from benchmarks.screenshots.artwork import SIDE, Font, font_at
from benchmarks.screenshots.chance import Chance, Colour
from benchmarks.screenshots.counter.displays import draw_display
from benchmarks.screenshots.counter.icons import draw_icon
from benchmarks.screenshots.surroundings import draw_bevel
from cpmines.formats.screenshot.counter.numbers import DIGITS, OTHER, SEGMENTED
from cpmines.formats.screenshot.lattice import Box


@dataclass
class Pen:
    """It writes from `x` rightwards, in digits that are `height` pixels high."""

    chance: Chance
    picture: Image.Image
    x: float
    middle: float
    height: int
    font: Font
    ink: Colour
    paper: Colour
    marks: list[tuple[str, float, float]] = field(default_factory=list)
    """Each symbol that was written, with its left and its right."""

    def skip(self, least: float, most: float) -> None:
        self.x += self.chance.uniform(least, most) * self.height

    def write(self, text: str, plate: Colour | None = None) -> None:
        """Write text, on a plate of its own if that has a colour."""
        chance, draw = self.chance, ImageDraw.Draw(self.picture)
        digit_height = -font_at(self.font, SIDE).getbbox("8", anchor="ls")[1] / SIDE
        font = font_at(self.font, round(self.height / digit_height))
        draw.fontmode = "1" if self.height > 8 and chance.happens(0.1) else "L"
        tracking = chance.sometimes(0.33, -0.03, 0.12) * self.height
        advances = [font.getlength(letter, draw.fontmode) + tracking for letter in text]
        padding = chance.uniform(0.2, 1.2) * self.height if plate else 0
        if plate:
            half, right = chance.uniform(0.62, 1.1) * self.height, self.x + sum(advances)
            box = self.x, self.middle - half, right + 2 * padding, self.middle + half
            outline = chance.choice([None, chance.colour()])
            draw.rounded_rectangle(box, chance.randint(0, self.height // 3), plate, outline)
        self.x += padding
        baseline = round(self.middle + self.height / 2)
        for letter, advance in zip(text, advances, strict=True):
            draw.text((round(self.x), baseline), letter, self.ink, font, anchor="ls")
            self._mark(letter if letter in DIGITS + "/:. " else OTHER, advance)
        self.x += padding

    def icon(self, symbol: str) -> None:
        colour = self.ink if self.chance.happens(0.67) else self.chance.unlike(self.paper, 80)
        side = round(self.height * self.chance.triangular(1, 2.7, 1.4))
        icon = ImageOps.pad(draw_icon(self.chance, symbol, colour), (side, side))
        top = self.middle - side / 2 + self.chance.uniform(-0.15, 0.15) * self.height
        self.picture.paste(icon, (round(self.x), round(top)), icon)
        self._mark(symbol, side)

    def display(self, text: str) -> None:
        panel, pitch = draw_display(self.chance, text, self.height)
        left, top = round(self.x), round(self.middle - panel.height / 2)
        if self.chance.happens(0.6):
            self.frame((left, top, left + panel.width, top + panel.height))
        self.picture.paste(panel, (left, top))
        self.x = left + (panel.width - pitch * len(text)) / 2
        for symbol in text.translate(str.maketrans(DIGITS, SEGMENTED)):
            self._mark(symbol, pitch)
        self.x = left + panel.width

    def frame(self, box: Box) -> None:
        """Clear a box, and draw a bevel just outside it."""
        left, top, right, bottom = box
        rim, depth = self.chance.randint(1, 3), self.chance.uniform(-150, 150)
        outside = left - rim, top - rim, right + rim - 1, bottom + rim - 1
        draw_bevel(ImageDraw.Draw(self.picture), outside, self.paper, rim, depth)

    def _mark(self, symbol: str, width: float) -> None:
        if symbol != " ":
            self.marks.append((symbol, self.x, self.x + width))
        self.x += width
