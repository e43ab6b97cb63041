"""Small convolutional networks, run by NumPy alone.

Their weights are the .npz files here. `python -m benchmarks.screenshots.fitting` fits them to
pictures that it draws itself.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]


class Layer(NamedTuple):
    """A square convolution."""

    size: int
    channels: int
    stride: int = 1
    padding: int = 0
    dilation: int = 1


class Network(NamedTuple):
    """Rectified layers, then a linear one. A layer that keeps the shape is residual."""

    name: str
    layers: tuple[Layer, ...]

    def __call__(self, pictures: Bytes) -> Floats:
        """The outputs for a batch. Both are indexed by picture, row, column and channel."""
        outputs: Floats = self.forward(pictures, _weights(self.name), _convolve)
        return outputs

    def forward(self, pictures: Any, weights: Sequence[Any], convolve: Callable[..., Any]) -> Any:
        """The same for any array library. The last row of each layer's matrix is its bias."""
        signals = pictures.astype(np.float32) / 64 - 2
        for layer, matrix in zip(self.layers[:-1], weights, strict=False):
            outputs = (convolve(signals, matrix[:-1], layer) + matrix[-1]).clip(0)
            signals = signals + outputs if outputs.shape == signals.shape else outputs
        return convolve(signals, weights[-1][:-1], self.layers[-1]) + weights[-1][-1]


def log_softmax(scores: Floats) -> Floats:
    """The logarithm of each class's chance, along the last axis."""
    shifted = scores - scores.max(axis=-1, keepdims=True)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return logs


@cache
def _weights(name: str) -> list[Floats]:
    with (files(__package__) / f"{name}.npz").open("rb") as file, np.load(file) as stored:
        return [matrix.astype(np.float32) for matrix in stored.values()]


def _convolve(signals: Floats, matrix: Floats, layer: Layer) -> Floats:
    size, _, stride, padding, dilation = layer
    if padding:
        signals = np.pad(signals, ((0, 0), (padding, padding), (padding, padding), (0, 0)))
    span = dilation * (size - 1) + 1
    windows = sliding_window_view(signals, (span, span), axis=(1, 2))
    windows = windows[:, ::stride, ::stride, :, ::dilation, ::dilation].transpose(0, 1, 2, 4, 5, 3)
    outputs: Floats = windows.reshape(-1, len(matrix)) @ matrix
    return outputs.reshape(*windows.shape[:3], -1)
