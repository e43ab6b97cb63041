"""What each network is fitted to: views of made-up screenshots, with the right outputs."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageOps

from benchmarks.screenshots import skins
from benchmarks.screenshots.artwork import Font
from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.scenes import Scene, draw_scene, random_game, wear
from benchmarks.screenshots.surroundings import draw_clutter
from cpmines.board import COVERED, FLAG
from cpmines.formats.screenshot import field, glyphs
from cpmines.formats.screenshot.features import features
from cpmines.formats.screenshot.lattice import Axis, Box, Lattice
from cpmines.formats.screenshot.pyramid import Pyramid

Example = tuple[str, np.ndarray, np.ndarray]
"""The name of a network, its input, and the truth."""

UNJUDGED = -1
_FIELD_CELLS, _ALIGNMENT_CELLS = 14, 8
_WHOLE, _NEARLY_WHOLE, _SLIVER = 0.85, 0.7, 0.03  # Shares of a cell that are in view.
_GLYPHS = {
    **{number: number for number in range(1, 9)},
    0: glyphs.BLANK,
    COVERED: glyphs.BLANK,
    FLAG: FLAG,
    skins.CROSSED_OUT: FLAG,
    skins.MINE: COVERED,
    skins.QUESTION_MARK: COVERED,
    skins.CAPTION: COVERED,
    skins.HINT: COVERED,
    skins.LIT: glyphs.BLANK,
    skins.WRITTEN_ZERO: glyphs.ZERO,
    skins.LETTER: glyphs.STRANGE,
}


def glyph_examples(chance: Chance, fonts: Sequence[Font]) -> Iterator[Example]:
    """Every glyph of one skin."""
    values = [*_GLYPHS, FLAG]
    shown = np.reshape(chance.sample(values, len(values)), (4, -1)).astype(np.int8)
    scene = draw_scene(chance, shown, fonts, margin=0)
    for _ in range(2):
        lattice = Lattice(*(_nudged(chance, axis, 0.04) for axis in scene.lattice))
        for tile, value in zip(
            glyphs.tiles(Pyramid(scene.picture), lattice), shown.flat, strict=True
        ):
            yield "glyphs", tile, np.int8(_GLYPHS[value])


def board_examples(chance: Chance, fonts: Sequence[Font]) -> Iterator[Example]:
    """Views of one game and of crops of it, and now and then of a picture with no game."""
    shown = random_game(chance, chance.randint(7, 16), chance.randint(7, 16))
    whole = draw_scene(chance, shown, fonts, hides=chance.sometimes(0.1, 0.3, 0.6), popups=0.12)
    last = cropped(chance, whole)
    for scene in (
        whole,
        cropped(chance, whole),
        pasted(chance, last) if chance.happens(0.25) else last,
    ):
        yield "field", *_field_view(chance, scene)
        yield "alignment", *_alignment_view(chance, scene, is_right=True)
    yield "alignment", *_alignment_view(chance, whole, is_right=True)
    yield "alignment", *_alignment_view(chance, scene, is_right=False)
    yield "alignment", *_alignment_view(chance, whole, is_right=False)
    if chance.happens(0.3):
        picture = Image.new("RGB", (240, 240), chance.colour(0.8))
        draw_clutter(chance, picture, chance.randint(14, 26), fonts)
        lattice = Lattice.filling((30, 30, 210, 210), _ALIGNMENT_CELLS, _ALIGNMENT_CELLS)
        nothing = np.zeros((*lattice.shape, 4), np.float16)
        yield "alignment", features(Pyramid(wear(chance, picture)), lattice), nothing


def cropped(chance: Chance, scene: Scene) -> Scene:
    """A part of the picture. Each side is left, trimmed close to the board, or cut into it."""
    places = []
    for axis, length in zip(scene.lattice, scene.picture.size, strict=True):
        cuts = [
            chance.choice(
                [-9, -chance.scale(0.05, 1.5), chance.randint(0, most), chance.uniform(0, most)]
            )
            for most in [min(axis.cells - 4, round(axis.cells * 0.4))] * 2
        ]
        low = min(axis.start + cuts[0] * axis.pitch, axis.end - (cuts[1] + 3) * axis.pitch)
        places.append((round(max(0, low)), round(min(length, axis.end - cuts[1] * axis.pitch))))
    (left, right), (top, bottom) = places
    return _moved(scene, scene.picture.crop((left, top, right, bottom)), -left, -top)


def pasted(chance: Chance, scene: Scene) -> Scene:
    """On a blank page, as in a post."""
    room, page = round(4 * scene.lattice.x.pitch), chance.choice(["white", chance.colour(0.9)])
    scene = scene._replace(viewport=_in_view(scene))
    return _moved(scene, ImageOps.expand(scene.picture, room, page), room, room)


def _moved(scene: Scene, picture: Image.Image, right: int, down: int) -> Scene:
    boxes = np.add([scene.lattice.box, scene.viewport, scene.popup], (right, down) * 2)
    cells, viewport, popup = map(tuple, boxes)
    return Scene(picture, scene.shown, Lattice.filling(cells, *scene.shown.shape), viewport, popup)


def _field_view(chance: Chance, scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    spans = []
    for cells in scene.shown.shape:
        first = chance.randint(*sorted([-2, cells + 2 - _FIELD_CELLS])) + chance.randint(-1, 1)
        spans.append(slice(first, first + _FIELD_CELLS))
    lattice = scene.lattice.part(*spans)
    classes = np.where(scene.grid < COVERED, field.OPENED, field.UNOPENED)
    padded = np.pad(classes, _FIELD_CELLS, constant_values=field.OUTSIDE)
    truth = padded[tuple(slice(s.start + _FIELD_CELLS, s.stop + _FIELD_CELLS) for s in spans)]
    is_cell, seen = truth != field.OUTSIDE, lattice.shares_within(_in_view(scene))
    left, top, right, bottom = scene.popup
    seen *= 1 - np.outer(lattice.y.shares_within(top, bottom), lattice.x.shares_within(left, right))
    truth[is_cell & (seen < _WHOLE)] = UNJUDGED
    truth[is_cell & (seen < _NEARLY_WHOLE)] = field.CUT
    truth[lattice.shares_within((0, 0, *scene.picture.size)) < _SLIVER] = UNJUDGED
    nudged = Lattice(*(_nudged(chance, axis, 0.025) for axis in lattice))
    return features(Pyramid(scene.picture), nudged), truth.astype(np.int8)


def _alignment_view(chance: Chance, scene: Scene, is_right: bool) -> tuple[np.ndarray, np.ndarray]:
    """The truth is how far off each cell is, as a point on a circle for each axis, or else 0."""
    spans = _in_view(scene)[::2], _in_view(scene)[1::2]
    factors = [1 + chance.gauss(0, 0.02) for _ in "xy"]
    if not is_right:
        factor = chance.choice([2, 2, 2, 3, 1.5, chance.uniform(1.17, 2.5)]) ** chance.choice(
            [1, -1]
        )
        factors = chance.choice([[factor, factor]] * 4 + [[1, 1.25], [1.25, 1], [1, 0.8], [0.8, 1]])
    lattice = Lattice(
        *(
            Axis.around(chance.uniform(*span), axis.pitch * factor, _ALIGNMENT_CELLS)
            for axis, span, factor in zip(scene.lattice, spans, factors, strict=True)
        )
    )
    angles = []
    for axis, true in zip(lattice, scene.lattice, strict=True):
        centres = axis.start + axis.pitch * (np.arange(axis.cells) + 0.5)
        angles.append(2 * np.pi * ((centres - true.start) / true.pitch - 0.5))
    across, down = np.meshgrid(*angles)
    truth = np.dstack([np.cos(across), np.sin(across), np.cos(down), np.sin(down)])
    seen = lattice.shares_within(_in_view(scene)) - lattice.shares_within(scene.popup)
    truth *= is_right * (seen > 0.5)[..., None]
    return features(Pyramid(scene.picture), lattice), truth.astype(np.float16)


def _in_view(scene: Scene) -> Box:
    return tuple(np.clip(scene.viewport, 0, scene.picture.size * 2))


def _nudged(chance: Chance, axis: Axis, spread: float) -> Axis:
    """With each end off by a share of a cell, as it would be found."""
    shift, first, last = (chance.gauss(0, spread) * axis.pitch for _ in range(3))
    return Axis(axis.start + shift + first, axis.pitch + (last - first) / axis.cells, axis.cells)
