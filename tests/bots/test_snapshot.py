"""A bot's play changes only on purpose, and with its version. See snapshot.py."""

import pytest

from tests.bots.snapshot import BOTS, SNAPSHOT, play_of
from tests.processes import PATIENCE, running


@pytest.mark.parametrize(("game", "bot"), BOTS)
def test_a_bot_plays_as_in_the_snapshot(game, bot):
    assert play_of(game, bot) == SNAPSHOT[game]["bots"][bot]


@pytest.mark.slow
def test_code_without_bounds_checks_plays_so_too():
    """The other tests check every index. Users run the code that doesn't."""
    as_for_users = {"NUMBA_BOUNDSCHECK": "0", "NUMBA_OPT": "3"}
    with running("-m", "tests.bots.snapshot", env=as_for_users) as process:
        _, err = process.communicate(timeout=5 * PATIENCE)
    assert process.returncode == 0, err
