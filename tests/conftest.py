import os

from hypothesis import HealthCheck, settings

# Compiled code doesn't check its indexes unless told to, before numba is imported.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
