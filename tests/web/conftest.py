import json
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


@pytest.fixture(scope="module")
def browser():
    from tests.web.clicks import chromium  # Here, since the other tests need no Playwright.

    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a tab. The test fails on any error in a script, and on any request to elsewhere."""
    from tests.web.clicks import DESKTOP, Person

    contexts, faults = [], []

    def open_tab(client, place="", device=DESKTOP, pace="Instant"):
        contexts.append(browser.new_context(**device, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.add_init_script(f"localStorage.setItem('skipbo-sim pace', '{json.dumps(pace)}')")
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda one: one.url.startswith(client.address) or faults.append(one.url))
        page.goto(f"{client.address}#/{place}")
        return page, Person(page)

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []
