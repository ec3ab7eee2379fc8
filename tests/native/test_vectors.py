from typing import Annotated

import numpy as np

from skipbo_sim.native import vectors
from skipbo_sim.native.bits import either, highest, how_many, int64, places_at_most
from skipbo_sim.native.jit import ArrayType, entry, inlined
from skipbo_sim.native.records import ArrayOf, Float32, Int16, Int32, Record

DICE = np.random.default_rng(0)


class Whole(Record):
    values: Annotated[ArrayOf[Int16], 64]


class Floats(Record):
    values: Annotated[ArrayOf[Float32], 64]


def test_whole_numbers_wrap_around_as_in_numpy():
    def work(rows, found):
        first, second = vectors.load(rows[0]), vectors.load(rows[1])
        vectors.store(rows[2], first + second)
        vectors.store(rows[3], first - second)
        vectors.store(rows[4], vectors.where_positive(first, second))
        found[0], found[1] = vectors.dot(first, second), vectors.differing(first, second)
        return 0

    rows, found = DICE.integers(-(2**15), 2**15, (5, 64), np.int16), np.zeros(2, np.int64)
    first, second = rows[:2]
    second[[0, 5, 62]] = first[[0, 5, 62]]
    entry(work, ArrayType(Whole), ArrayType(np.int64)).call(rows.view(Whole.dtype).ravel(), found)
    assert (rows[2:] == [first + second, first - second, second * (first > 0)]).all()
    assert found[0] == (first.astype(np.int32) * second).sum(dtype=np.int32)
    assert found[1] == ~(1 | 1 << 5 | 1 << 62)


def test_floats_are_summed_by_halves_on_every_cpu():
    def work(rows):
        first, second = vectors.load(rows[0]), vectors.load(rows[1])
        vectors.store(rows[2], first * vectors.dot(first, second))
        return 0

    rows = DICE.normal(size=(3, 64)).astype(np.float32)
    entry(work, ArrayType(Floats)).call(rows.view(Floats.dtype).ravel())
    terms = rows[0] * rows[1]
    while len(terms) > 1:
        terms = np.add(*np.split(terms, 2))
    assert (rows[2] == rows[0] * terms[0]).all()


class Eleven(Record):
    values: Annotated[ArrayOf[Int32], 11]


def test_the_places_at_most_a_limit_come_as_a_set():
    find = entry(lambda row, limit: places_at_most(row.values, limit), Eleven, int)
    row = np.zeros(1, Eleven.dtype)
    row["values"] = DICE.permutation(11) - 2
    for limit in range(-3, 10):
        assert find.call(row, limit) == (1 << np.flatnonzero(row["values"] <= limit)).sum()


def test_a_function_without_branches_gives_each_lane_what_it_gives_one_number():
    table = np.arange(100, 116, dtype=np.uint8)

    @inlined
    def mixed(first, second):
        chosen = either(first > second, first % 7 << 2, how_many(second) - highest(first))
        return max(chosen, 2) * (first != 9) + (~second & 12 | first >> 1) ^ min(first, second)

    def work(rows):
        first, second = vectors.load(rows[0]), vectors.load(rows[1])
        vectors.store(rows[2], mixed(first, second))
        vectors.store(rows[4], vectors.look_up(table, 15 - vectors.lanes()))
        for lane in range(vectors.LANES):
            rows[3].values[lane] = mixed(int64(rows[0].values[lane]), int64(rows[1].values[lane]))
        return 0

    rows = DICE.integers(0, 40, (5, vectors.LANES), np.int32)
    entry(work, ArrayType(vectors.Lanes)).call(rows.view(vectors.Lanes.dtype).ravel())
    assert (rows[2] == rows[3]).all() and len(set(rows[2])) > 8 and (rows[4] == table[::-1]).all()
