"""A picture at each half of its size, so that any part is redrawn quickly at any scale."""

import math

from PIL import Image

from cpmines.formats.screenshot.lattice import Box

_SMALLEST = 16  # Pixels to a side.
_OVERSAMPLING = 1.4  # A level is used only if it has this much more detail than is asked for.


class Pyramid:
    def __init__(self, picture: Image.Image) -> None:
        self.picture, self.box = picture, (0, 0, *picture.size)
        self.levels = [picture]
        while min(self.levels[-1].size) >= 2 * _SMALLEST:
            self.levels.append(self.levels[-1].reduce(2))

    def redrawn(self, box: Box, size: tuple[int, int]) -> Image.Image:
        """A part of the picture, scaled to a size. It is black beyond the picture's edges."""
        shrinking = min((box[2] - box[0]) / size[0], (box[3] - box[1]) / size[1])
        level = min(max(0, int(math.log2(shrinking / _OVERSAMPLING))), len(self.levels) - 1)
        left, top, right, bottom = (place / 2**level for place in box)
        x, y = math.floor(left), math.floor(top)
        part = self.levels[level].crop((x, y, math.ceil(right), math.ceil(bottom)))
        within = left - x, top - y, right - x, bottom - y
        return part.resize(size, Image.Resampling.BILINEAR, within)
