import numba
import pytest
from numba.extending import overload

from skipbo_sim.native.activity import is_compiling
from skipbo_sim.native.jit import entry


@pytest.mark.parametrize("compiler", [numba.njit("int64()"), entry], ids=["users", "ours"])
def test_it_is_compiling_only_while_numba_is(compiler, tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    seen = []

    def probe():
        return 0

    @overload(probe)
    def while_typing():
        seen.append(is_compiling())
        return lambda: 0

    compiler(lambda: probe())
    assert all(seen) and seen and not is_compiling()
