"""Fitting the network to examples, with JAX for the gradients and Optax's AdamW.

The network should be right about each position, but what wins games is being right about the
*difference* between rival clicks. Rivals were tried on the same mines, so most of the luck
cancels in that difference, and its error is given `_RIVALRY` times the weight. The error is
charged to all outcomes of a click by their chance, not to the one that came true: that one is
correlated with the rival's luck, and would bias the fit.

So the error of one row depends on other rows, which no estimator of scikit-learn can express.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from benchmarks.fitting.examples import MOST_OUTCOMES, Examples
from cpmines.strategy.lookahead.features import FEATURE_COUNT, FEATURES
from cpmines.strategy.lookahead.network import Network

Layers = list[tuple[jax.Array, jax.Array]]
"""The weights and the biases of each layer."""

_WIDTH = 64
_RIVALRY = 12.0
_BATCH = 256  # Guesses.
_RATE = 3e-3
_WEIGHT_DECAY = 0.1
_SQUARES_DECAY = 0.998  # Adam's second beta.
_WARM_UP = 200  # Steps.
_SAMPLE_STEP = 97  # The inputs are scaled by the mean and spread of one row in so many.
_LEAST_SPREAD = 0.02  # Keeps a feature that hardly varies from being scaled up without bound.


class _Batch(NamedTuple):
    """Examples by guess, click and outcome. They are padded, so that JAX compiles only once."""

    inputs: np.ndarray
    chances: np.ndarray
    """0 for padding."""
    came_true: np.ndarray
    won: np.ndarray
    """Whether nothing is left uncertain, so that the value is 1 whatever the network says."""
    then: np.ndarray
    surprise: np.ndarray


def random_network(rng: np.random.Generator) -> Network:
    sizes = pairwise((FEATURE_COUNT, _WIDTH, _WIDTH, 1))
    return Network(*(rng.normal(0, ins**-0.5, (ins + 1, outs)).astype("f") for ins, outs in sizes))


def train(examples: Examples, epochs: int, rng: np.random.Generator) -> Network:
    """A network fitted from scratch. The scaling of its inputs is folded into its first layer."""
    sample = examples.features[::_SAMPLE_STEP].astype(np.float32)
    centre, spread = sample.mean(axis=0), sample.std(axis=0) + _LEAST_SPREAD
    layers = [(matrix[:-1], matrix[-1]) for matrix in random_network(rng)]
    steps = epochs * (len(examples.then) // _BATCH)
    optimiser = optax.adamw(
        lambda step: _RATE * jnp.minimum((step + 1) / _WARM_UP, 1 - (step + 1) / steps),
        b2=_SQUARES_DECAY,
        weight_decay=_WEIGHT_DECAY,
        mask=[(True, False)] * len(layers),  # Biases do not decay.
    )

    @jax.jit
    def improve(layers: Layers, state: optax.OptState, batch: _Batch) -> tuple:
        scaled = batch._replace(inputs=(batch.inputs - centre) / spread)
        updates, state = optimiser.update(jax.grad(_objective)(layers, scaled), state, layers)
        return optax.apply_updates(layers, updates), state

    state = optimiser.init(layers)
    for batch in _batches(examples, epochs, rng):
        layers, state = improve(layers, state, batch)
    first, second, last = (np.vstack(layer) for layer in layers)
    first[:-1] /= spread[:, None]
    first[-1] -= centre @ first[:-1]
    return Network(first, second, last)


def _objective(layers: Layers, batch: _Batch) -> jax.Array:
    """Each output times its error, which is held fixed as temporal differences require.

    Only its gradient means anything. With no rivals, that is the gradient of the cross-entropy.
    """
    signals = batch.inputs
    for weights, biases in layers:
        totals = signals @ weights + biases
        signals = jax.nn.relu(totals)
    logits = totals[..., 0]

    values = jnp.where(batch.won, 1, jax.nn.sigmoid(logits))
    misses = (batch.came_true * (values - batch.then[..., None])).sum(axis=2)  # 0 for a mine.
    clicks = batch.chances.any(axis=2).sum(axis=1, keepdims=True)
    beyond_rivals = misses - misses.sum(axis=1, keepdims=True) / clicks
    errors = (
        batch.came_true * (misses - batch.surprise)[..., None]
        + _RIVALRY * batch.chances * beyond_rivals[..., None]
    )
    return (jax.lax.stop_gradient(errors) * ~batch.won * logits).sum() / _BATCH


def _batches(examples: Examples, epochs: int, rng: np.random.Generator) -> Iterator[_Batch]:
    outcomes, places = examples.outcomes, np.arange(MOST_OUTCOMES)
    first_rows = np.cumsum(outcomes).reshape(outcomes.shape) - outcomes
    for _ in range(epochs):
        order = rng.permutation(len(outcomes))
        for guesses in order[: len(order) // _BATCH * _BATCH].reshape(-1, _BATCH):
            is_real = places < outcomes[guesses, :, None]
            rows = np.where(is_real, first_rows[guesses, :, None] + places, 0)
            features = examples.features[rows].astype(np.float32)
            yield _Batch(
                inputs=features,
                chances=examples.chances[rows] * is_real,
                came_true=places == examples.seen[guesses, :, None],
                won=features.view(FEATURES)["uncertain_cells"][..., 0] == 0,
                then=examples.then[guesses],
                surprise=examples.surprise[guesses],
            )
