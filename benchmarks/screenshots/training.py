"""Fitting a network of the screenshot reader, with JAX and Optax. It needs the extra `fit`."""

from collections.abc import Callable
from pathlib import Path

import jax
import numpy as np
import optax

import cpmines.formats.screenshot
from cpmines.formats.screenshot.network import Layer, Network

SHIPPED = Path(cpmines.formats.screenshot.__file__).parent
Batch = tuple[np.ndarray, ...]
"""Pictures, then whatever the loss needs to judge the outputs for them."""

_RATE = 6e-3
_WEIGHT_DECAY = 0.02
_WARM_UP = 100  # Steps.
_REPORTS = 20


def train(
    network: Network,
    draw_batch: Callable[[], Batch],
    loss: Callable[..., jax.Array],
    steps: int,
    resume: bool = False,
) -> None:
    """Fit the network, and save it where it ships at each report. `resume` starts from there."""
    path = SHIPPED / f"{network.name}.npz"
    if resume:
        weights = [matrix.astype(np.float32) for matrix in np.load(path).values()]
    else:
        weights = _random_weights(network, channels=draw_batch()[0].shape[-1])
    rising = optax.linear_schedule(0, _RATE, _WARM_UP)
    falling = optax.linear_schedule(_RATE, 0, steps - _WARM_UP)
    rate = optax.join_schedules([rising, falling], [_WARM_UP])
    optimiser = optax.contrib.muon(rate, weight_decay=_WEIGHT_DECAY)

    @jax.jit
    def improve(weights: list, state: optax.OptState, pictures: jax.Array, *truth: jax.Array):
        def objective(weights: list) -> jax.Array:
            return loss(network.forward(pictures, weights, _convolve), *truth)

        error, gradient = jax.value_and_grad(objective)(weights)
        updates, state = optimiser.update(gradient, state, weights)
        return optax.apply_updates(weights, updates), state, error

    state = optimiser.init(weights)
    for report in range(1, _REPORTS + 1):
        errors = []
        for _ in range(steps // _REPORTS):
            weights, state, error = improve(weights, state, *draw_batch())
            errors.append(float(error))
        halves = (np.asarray(matrix, np.float16) for matrix in weights)
        np.savez_compressed(path, *halves)
        print(f"{network.name} {report}/{_REPORTS}: loss {np.mean(errors):.4f}", flush=True)


def cross_entropy(outputs: jax.Array, labels: jax.Array) -> jax.Array:
    """The loss of a network that gives one class for each picture."""
    return optax.softmax_cross_entropy_with_integer_labels(outputs[:, 0, 0], labels).mean()


def _random_weights(network: Network, channels: int) -> list[np.ndarray]:
    rng, weights = np.random.default_rng(0), []
    for layer in network.layers:
        inputs = layer.size**2 * channels
        weights.append(rng.normal(0, inputs**-0.5, (inputs + 1, layer.channels)).astype("f"))
        channels = layer.channels
    weights[-1] *= 0.05  # So that it starts with no opinion.
    return weights


def _convolve(signals: jax.Array, matrix: jax.Array, layer: Layer) -> jax.Array:
    return jax.lax.conv_general_dilated(
        signals,
        matrix.reshape(layer.size, layer.size, -1, layer.channels),
        window_strides=(layer.stride,) * 2,
        padding=[(layer.padding,) * 2] * 2,
        rhs_dilation=(layer.dilation,) * 2,
        dimension_numbers=("NHWC", "HWIO", "NHWC"),
    )
