"""A released bot keeps its play. digests.json is what format 1's release played: never edit it."""

import json
from pathlib import Path

import pytest

from tests.processes import PATIENCE, running
from tests.release.digests import RELEASED_BOTS, digest

RELEASED = json.loads(Path(__file__).with_name("digests.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("game", "bot"), [(game, bot) for game, bots in RELEASED_BOTS.items() for bot in bots]
)
def test_a_released_bot_plays_its_released_rows(game, bot):
    assert digest(game, bot) == RELEASED[game][bot]


@pytest.mark.slow
def test_code_without_bounds_checks_plays_them_too():
    """The other tests check every index. Users run the code that doesn't."""
    as_for_users = {"NUMBA_BOUNDSCHECK": "0", "NUMBA_OPT": "3"}
    with running("-m", "tests.release.digests", env=as_for_users) as process:
        out, err = process.communicate(timeout=3 * PATIENCE)
    assert process.returncode == 0, err
    assert json.loads(out) == RELEASED
