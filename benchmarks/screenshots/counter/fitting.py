"""Fitting the two networks that read the mine counter. It needs the extra `fit`."""

from collections.abc import Callable

import jax
import numpy as np
import optax

from benchmarks.screenshots.artwork import text_fonts
from benchmarks.screenshots.chance import Chance
from benchmarks.screenshots.counter.examples import (
    Example,
    draw_line,
    finder_example,
    reader_example,
)
from benchmarks.screenshots.training import Batch, train
from cpmines.formats.screenshot.counter.lines import FINDER
from cpmines.formats.screenshot.counter.numbers import READER
from cpmines.formats.screenshot.pyramid import Pyramid

_LINES = 16_000
_FINDER_CUTS, _READER_CUTS = 3, 6  # From each line.
_FINDER_STEPS, _READER_STEPS = 4_000, 8_000
_BATCH = 32


def fit(resume: bool) -> None:
    fonts, patches, strips = text_fonts(), [], []
    for line in range(_LINES):
        pen = draw_line(Chance(f"fit {line}"), fonts)
        pyramid = Pyramid(pen.picture)
        patches += [finder_example(pen, pyramid) for _ in range(_FINDER_CUTS)]
        strips += [reader_example(pen, pyramid) for _ in range(_READER_CUTS)]
    train(FINDER, _batches(patches), _finder_loss, _FINDER_STEPS, resume)
    train(READER, _batches(strips), _reader_loss, _READER_STEPS, resume)


def _batches(examples: list[Example]) -> Callable[[], Batch]:
    rng = np.random.default_rng(0)

    def draw_batch() -> Batch:
        chosen = [examples[index] for index in rng.integers(len(examples), size=_BATCH)]
        pictures, truth = map(np.stack, zip(*chosen, strict=True))
        # Some of the pictures get other colours, which makes more of the same drawings.
        pictures[:8] = pictures[:8, ..., rng.permutation(3)]
        pictures[4:12] = 255 - pictures[4:12]
        return pictures, truth

    return draw_batch


def _finder_loss(outputs: jax.Array, truth: jax.Array) -> jax.Array:
    present = truth[..., 0].astype(np.float32)
    finding = optax.sigmoid_binary_cross_entropy(outputs[..., 0], present) * (1 + 2 * present)
    placing = abs(outputs[..., 1:] - truth[..., 1:]).sum(axis=-1) * present
    return (finding + 6 * placing).mean()


def _reader_loss(outputs: jax.Array, labels: jax.Array) -> jax.Array:
    return optax.softmax_cross_entropy_with_integer_labels(outputs[:, 0], labels).mean()
