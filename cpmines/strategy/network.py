"""The fitted estimate of the chance to win from a position: a small neural network.

`python -m benchmarks.fitting` makes `network.npz` from games that the strategy plays.
"""

import math
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmines.support.compiled import inner_kernel

Floats = NDArray[np.float32]


class Network(NamedTuple):
    """Two hidden layers. The last row of each matrix is its bias."""

    first: Floats
    second: Floats
    last: Floats


@cache
def fitted_network() -> Network:
    with (files(__package__) / "network.npz").open("rb") as file, np.load(file) as stored:
        return Network(**stored)


@inner_kernel
def estimate(network: Network, signals: Floats) -> float:
    """The value of the features in `signals[0]`. The other three rows are scratch."""
    _apply(network.first, signals[0], signals[1])
    _apply(network.second, signals[1], signals[2])
    _apply(network.last, signals[2], signals[3])
    return 1 / (1 + math.exp(-signals[3, 0]))


@inner_kernel
def _apply(weights: Floats, inputs: Floats, outputs: Floats) -> None:
    """One layer. Skipping negative inputs is the rectifier; features are never negative."""
    rows, width = weights.shape
    for unit in range(width):
        outputs[unit] = weights[rows - 1, unit]
    for row in range(rows - 1):
        signal = max(inputs[row], np.float32(0))
        for unit in range(width):
            outputs[unit] += signal * weights[row, unit]
