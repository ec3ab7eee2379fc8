from contextlib import ExitStack

import pytest

from skipbo_sim.games import find_game
from skipbo_sim.table.offer import Offer
from skipbo_sim.table.tables import Tables
from skipbo_sim.web.server import serving
from tests.web.client import Client


@pytest.fixture
def serve(tmp_path):
    """Starts a server on a free port. All of a test's servers keep their games in one folder."""
    with ExitStack() as servers:

        def start(game="jackpot", watched=None, house_rules=None, **offered):
            offer = Offer(find_game(game, house_rules), **offered)
            tables = Tables(offer, tmp_path / "games", watched)
            return Client(servers.enter_context(serving(tables, 0)))

        yield start
