"""Refit the networks of the screenshot reader: `python -m benchmarks.screenshots.fitting FOLDER`.

They see only pictures that are drawn here, in the fonts under /usr/share/fonts. The examples are
kept in the folder, so a second run draws none again. It needs the extra `fit`.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import jax
import numpy as np
import optax

from benchmarks.screenshots.artwork import text_fonts
from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.counter.fitting import fit as fit_counter
from benchmarks.screenshots.examples import UNJUDGED, board_examples, glyph_examples
from benchmarks.screenshots.training import Batch, cross_entropy, train
from cpmines.formats.screenshot import alignment, field, glyphs
from cpmines.formats.screenshot.network import Network

_SKINS_IN_A_FILE = 500


def _field_loss(outputs: jax.Array, classes: jax.Array) -> jax.Array:
    losses = optax.softmax_cross_entropy_with_integer_labels(outputs, classes.clip(0))
    return losses.mean(where=classes != UNJUDGED)


def _squared_error(outputs: jax.Array, truth: jax.Array) -> jax.Array:
    return ((outputs - truth) ** 2).mean()


class Course(NamedTuple):
    network: Network
    examples: Callable
    skins: int
    loss: Callable
    batch: int
    steps: int


COURSES = {
    "glyphs": Course(glyphs.NETWORK, glyph_examples, 24_000, cross_entropy, 256, 22_000),
    "alignment": Course(alignment.NETWORK, board_examples, 6_000, _squared_error, 24, 6_000),
    "field": Course(field.NETWORK, board_examples, 20_000, _field_loss, 12, 22_000),
}


def fit(name: str, folder: Path, resume: bool) -> None:
    course, rng = COURSES[name], np.random.default_rng(0)
    parts = [_examples(name, first, folder) for first in range(0, course.skins, _SKINS_IN_A_FILE)]
    pictures, truth = map(np.concatenate, zip(*parts, strict=True))

    def draw_batch() -> Batch:
        chosen = rng.integers(len(pictures), size=course.batch)
        batch = pictures[chosen]
        if rng.random() < 0.5:  # Other colours make other skins, at no cost.
            batch[..., :3] = batch[..., rng.permutation(3)]
        return batch, truth[chosen]

    train(course.network, draw_batch, course.loss, course.steps, resume)


def _examples(name: str, first: int, folder: Path) -> tuple[np.ndarray, np.ndarray]:
    path = folder / f"{name}-{first}.npz"
    if not path.exists():
        by_network, fonts = defaultdict(list), text_fonts()
        for skin in range(first, first + _SKINS_IN_A_FILE):
            for network, *example in COURSES[name].examples(Chance(f"fit {skin}"), fonts):
                by_network[network].append(example)
        for network, examples in by_network.items():
            np.savez(folder / f"{network}-{first}", *map(np.stack, zip(*examples, strict=True)))
    return tuple(np.load(path).values())


def main() -> None:
    names = [*COURSES, "counter"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the examples: about 9 GB")
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="networks")
    parser.add_argument("--resume", action="store_true", help="go on from the saved weights")
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    for name in options.only:
        if name in COURSES:
            fit(name, options.folder, options.resume)
        else:
            fit_counter(options.resume)


if __name__ == "__main__":
    main()
