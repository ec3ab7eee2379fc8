"""Learning from examples: gradient descent on the network's weights, which are floats here."""

import functools
from collections.abc import Callable
from typing import Annotated

import numpy as np

from skipbo_sim.bots.network.examples import Example
from skipbo_sim.bots.network.features import NO_FACT, Facts
from skipbo_sim.bots.network.files import aligned
from skipbo_sim.bots.network.model import Model
from skipbo_sim.bots.network.values import FACT_SCALE, OUTPUT_SCALE, UNITS
from skipbo_sim.native.bits import lowest, without_lowest
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.memory import clear_record, scratch
from skipbo_sim.native.records import ArrayOf, Float32, Record
from skipbo_sim.native.vectors import differing, dot, load, plus, store, times, where_positive
from skipbo_sim.support.arrays import Array

_OUTPUT_PACE = 0.1  # Every example moves the output's weights, so they take smaller steps.
_FIRST_SPREAD, _FIRST_OUTPUT = 0.03, 0.15


class _Row(Record):
    weights: Annotated[ArrayOf[Float32], UNITS]


def _scales(rows: int) -> Array:
    return np.array([FACT_SCALE] * (rows - 1) + [OUTPUT_SCALE], np.float32)[:, None]


def untrained(model: Model, seed: int) -> Array:
    shape = model.features.facts + 1, UNITS
    weights = np.random.default_rng(seed).normal(0, _FIRST_SPREAD * model.pace, shape)
    weights[NO_FACT], weights[-1] = 0, np.resize([_FIRST_OUTPUT, -_FIRST_OUTPUT], UNITS)
    return aligned(weights.astype(np.float32))


def as_floats(rows: Array) -> Array:
    return aligned(rows / _scales(len(rows)))


def as_whole_numbers(weights: Array) -> Array:
    scaled = np.rint(weights * _scales(len(weights)))
    return aligned(np.clip(scaled, -32767, 32767, out=scaled).astype(np.int16))


@functools.cache
def _compiled_descent() -> Callable[..., int]:
    def descend(rows: ArrayOf[_Row], examples: ArrayOf[Example], order: Array, rates: Array) -> int:
        output, nothing, zeros = rows[len(rows) - 1], scratch(Facts), scratch(_Row)
        clear_record(nothing)
        clear_record(zeros)
        for place in order:
            example = examples[place]
            told = differing(load(example), load(nothing))
            sums, left = load(zeros), told
            while left:
                sums = plus(sums, load(rows[example.facts[np.uint64(lowest(left))]]))
                left = without_lowest(left)
            units, weights = where_positive(sums, sums), load(output)
            error = example.target - 1 / (1 + np.exp(-dot(units, weights) - example.guess))
            store(output, plus(weights, times(units, error * rates[1])))
            slopes = times(where_positive(sums, weights), error * rates[0])
            while told:
                fact = example.facts[np.uint64(lowest(told))]
                store(rows[fact], plus(load(rows[fact]), slopes))
                told = without_lowest(told)
        return 0

    takes = ArrayType(_Row), ArrayType(Example), ArrayType(np.uint32), ArrayType(np.float32)
    return entry(descend, *takes).call


def learn(weights: Array, examples: Array, rate: float, generator: np.random.Generator) -> None:
    """One step for each example, in a random order, towards a smaller cross-entropy."""
    order = generator.permutation(len(examples)).astype(np.uint32)
    rates = np.array([rate, rate * _OUTPUT_PACE], np.float32)
    _compiled_descent()(weights.view(_Row.dtype).ravel(), examples, order, rates)
