"""The fitted estimate of the chance to win from a position: a small neural network.

It has two hidden layers of rectified units and a logistic output. That is some 9,000
multiplications, for which plain loops spare a library at run time. `python -m benchmarks.fitting`
makes `network.npz` from games that the strategy plays.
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
    """The weights of each layer, by input and unit. The last row of each matrix is its bias."""

    first: Floats
    second: Floats
    last: Floats


@cache
def fitted_network() -> Network:
    with (files(__package__) / "network.npz").open("rb") as file, np.load(file) as stored:
        return Network(**stored)


def new_activations(network: Network) -> Floats:
    """The scratch of `estimate`: a row for the outputs of each layer."""
    return np.zeros((len(network), max(layer.shape[1] for layer in network)), np.float32)


@inner_kernel
def estimate(network: Network, activations: Floats, features: Floats) -> float:
    assert len(network.first) == len(features) + 1, "the network was fitted to other features"
    _apply(network.first, features, activations[0])
    _apply(network.second, activations[0], activations[1])
    _apply(network.last, activations[1], activations[2])
    return 1 / (1 + math.exp(-activations[2, 0]))


@inner_kernel
def _apply(weights: Floats, inputs: Floats, outputs: Floats) -> None:
    """One layer. It rectifies its inputs, which leaves features alone: none is negative."""
    rows, width = weights.shape
    for unit in range(width):
        outputs[unit] = weights[rows - 1, unit]
    for row in range(rows - 1):
        signal = max(inputs[row], np.float32(0))
        for unit in range(width):
            outputs[unit] += signal * weights[row, unit]
