"""Learning from examples: gradient descent on the network's weights, which are floats here."""

import functools
from collections.abc import Callable

import numpy as np

from skipbo_sim.bots.network.examples import Example
from skipbo_sim.bots.network.features import BLOCK, NO_INPUT, OUTPUTS, block_of, places_used
from skipbo_sim.bots.network.files import aligned
from skipbo_sim.bots.network.model import Model
from skipbo_sim.bots.network.values import INPUT_SCALE, OUTPUT_SCALE
from skipbo_sim.native.bits import lowest, without_lowest
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.memory import clear_record, scratch
from skipbo_sim.native.records import ArrayOf, Float32, Layout, Record, layout
from skipbo_sim.native.vectors import dot, load, store, where_positive
from skipbo_sim.support.arrays import Array

_OUTPUT_PACE = 0.1  # Every example moves the output's weights, so they take smaller steps.
# An input takes larger steps the fewer examples have it, which so many of them show.
_USUAL_SHARE, _RARE, _SAMPLE = 0.05, 0.001, 4096
_FIRST_SPREAD, _FIRST_OUTPUT = 0.03, 0.15


def _scales(rows: int, outputs: int) -> Array:
    scales = [INPUT_SCALE] * (rows - outputs) + [OUTPUT_SCALE] * outputs
    return np.array(scales, np.float32)[:, None]


def untrained(model: Model, units: int, seed: int) -> Array:
    shape = model.features.inputs + OUTPUTS, units
    weights = np.random.default_rng(seed).normal(0, _FIRST_SPREAD * model.pace, shape)
    weights[NO_INPUT] = weights[-1] = 0
    weights[-OUTPUTS] = np.resize([_FIRST_OUTPUT, -_FIRST_OUTPUT], units)
    return aligned(weights.astype(np.float32))


def widened(weights: Array, model: Model, units: int, seed: int) -> Array:
    """With new units in pairs that cancel out, so that it values all positions as before."""
    new = untrained(model, units, seed)[:, weights.shape[1] :]
    inputs = new[:-OUTPUTS]
    inputs[~weights[:-OUTPUTS].any(axis=1)] = 0  # An input that it never met stays without effect.
    inputs[:, 1::2] = inputs[:, ::2]
    return aligned(np.hstack([weights, new]))


def as_floats(rows: Array, outputs: int = OUTPUTS) -> Array:
    return aligned(rows / _scales(len(rows), outputs))


def as_whole_numbers(weights: Array, outputs: int = OUTPUTS) -> Array:
    scaled = np.rint(weights * _scales(len(weights), outputs))
    return aligned(np.clip(scaled, -32767, 32767, out=scaled).astype(np.int16))


@functools.cache
def _compiled_descent(row: Layout, example_layout: Layout) -> Callable[..., int]:
    def descend(
        rows: ArrayOf[Record], examples: ArrayOf[Example], order: Array, rates: Array
    ) -> int:
        plain, scaled, zeros = rows[len(rows) - OUTPUTS], rows[len(rows) - 1], scratch(row)
        clear_record(zeros)
        for place in order:
            example, sums = examples[place], load(zeros)
            for nth in range(len(example.active) // BLOCK):
                block = block_of(example.active, nth)
                left = places_used(block)
                while left:
                    sums += load(rows[block.listed[np.uint64(lowest(left))]])
                    left = without_lowest(left)
            units, more = where_positive(sums, sums), example.stakes - 1
            weights = load(plain) + load(scaled) * more
            error = example.target - 1 / (1 + np.exp(-dot(units, weights) - example.guess))
            error /= example.stakes**2  # Where less is at stake, there is less noise too.
            store(plain, load(plain) + units * (error * rates[-1]))
            store(scaled, load(scaled) + units * (error * rates[-1] * more))
            slopes = where_positive(sums, weights) * error
            for nth in range(len(example.active) // BLOCK):
                block = block_of(example.active, nth)
                left = places_used(block)
                while left:
                    told = block.listed[np.uint64(lowest(left))]
                    store(rows[told], load(rows[told]) + slopes * rates[told])
                    left = without_lowest(left)
        return 0

    takes = ArrayType(row), ArrayType(example_layout), ArrayType(np.uint32), ArrayType(np.float32)
    return entry(descend, *takes).call


def learn(weights: Array, examples: Array, rate: float, generator: np.random.Generator) -> None:
    """One step for each example, in a random order, towards a smaller cross-entropy."""
    order = generator.permutation(len(examples)).astype(np.uint32)
    sample = examples["active"][order[:_SAMPLE]]
    shares = np.bincount(sample.ravel(), minlength=len(weights)) / len(sample)
    rates = (rate * np.sqrt(_USUAL_SHARE / (shares + _RARE))).astype(np.float32)
    rates[-1] = rate * _OUTPUT_PACE
    row = layout(weights=(Float32, weights.shape[1]))
    _compiled_descent(row, examples.dtype)(weights.view(row).ravel(), examples, order, rates)
