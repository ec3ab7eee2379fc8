import numba

from skipbo_sim.core.jit import entry


def adding(amount):
    def add(number):
        return number + amount

    return add


def test_closures_of_one_function_are_not_taken_for_each_other_in_the_cache():
    one, two = (entry(adding(n), numba.int64, home="skipbo_sim.core.jit") for n in (1, 2))
    assert (one.call(10), two.call(10)) == (11, 12)
