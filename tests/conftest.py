import gc
import os

import pytest
from hypothesis import HealthCheck, settings

# Compiled code doesn't check its indexes unless told to, before numba is imported.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
# Compiling takes most of the tests' time, and less optimising saves a quarter of it.
os.environ.setdefault("NUMBA_OPT", "1")
# At Python's usual 700, looking for garbage takes a tenth of their time.
gc.set_threshold(100_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def a_cache_folder_of_our_own(tmp_path_factory):
    """Playing a bot file leaves a note in the user's cache folder, in child processes too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield
