import numba
from numba.extending import overload

from skipbo_sim.native.activity import is_compiling


def test_it_is_compiling_only_while_numba_is():
    seen = []

    def probe():
        pass

    @overload(probe)
    def while_typing():
        seen.append(is_compiling())
        return lambda: 0

    numba.njit(lambda: probe())()
    assert all(seen) and seen and not is_compiling()
