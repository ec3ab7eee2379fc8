"""A short game of each kind in Firefox. Playwright drives only its own build, so Selenium does."""

import shutil
from pathlib import Path

import pytest

from tests.web.clicks import COMPILING, FAIR, game_with, place_of
from tests.web.measures import LAYOUT

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def firefox():
    from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

    program, driver = shutil.which("firefox"), shutil.which("geckodriver")
    assert program, "These tests need firefox on the PATH. conda-forge has it."
    assert driver, "These tests need geckodriver on the PATH. conda-forge has it."
    options = FirefoxOptions()
    options.binary_location = str(Path(program).resolve())
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.enable_bidi = True  # For a viewport that is narrower than any window.
    with Firefox(options, FirefoxService(driver)) as browser:
        browser.implicitly_wait(COMPILING / 1000)
        yield browser


class Tab:
    def __init__(self, firefox, client, game, width, height):
        self.firefox, size = firefox, {"width": width, "height": height}
        firefox.browsing_context.set_viewport(context=firefox.current_window_handle, viewport=size)
        firefox.get(f"{client.address}icon.svg")
        firefox.execute_script("localStorage.setItem('skipbo-sim pace', '\"Instant\"')")
        firefox.get(f"{client.address}#/{place_of(game)}")
        self.find(".table[data-state=yours]")
        assert firefox.execute_script("return [innerWidth, innerHeight]") == [width, height]

    def find(self, selector):
        return self.firefox.find_element("css selector", selector)

    def card(self, move):
        return self.find(
            f':is(.near, .middle) [data-spot="{move["source"]}"]'
            f' .pickable[data-code="{move["card"]["code"]}"]'
        )

    def faults(self):
        return self.firefox.execute_script(f"const measure = {LAYOUT} return measure();")

    def make(self, move, token):
        if not move["card"]:
            self.find(f'[data-button="{move["target"]}"]').click()
        else:
            self.card(move).click()
            if move["target"]:
                self.find(f':is(.near, .middle) [data-spot="{move["target"]}"] .drop.legal').click()
        for choice in move["choices"]:
            if self.firefox.execute_script(_ASKED) == choice["question"]:
                self.firefox.find_element("xpath", f'//strong[.="{choice["answer"]}"]').click()
        self.find(f'.table:not([data-token="{token}"], [data-state=theirs])')


_ASKED = "return document.querySelector('dialog')?.ariaLabel"


@pytest.mark.parametrize(
    ("name", "opponents", "rules", "size"),
    [
        ("jackpot", 3, {"stock_size": "2"}, (360, 640)),
        ("classic", 5, {"stock_size": "1"}, (1280, 800)),
        ("skipbuno", 9, FAIR | {"rounds": "1", "hand_size": "7"}, (360, 640)),
    ],
)
def test_a_whole_game_with_a_hint(serve, firefox, name, opponents, rules, size):
    client = serve(seed=1)
    game = client.start(name, ["greedy"] * opponents, rules=rules)
    tab = Tab(firefox, client, game, *size)
    tab.find("body").send_keys("h")
    assert tab.find(".message.advice").text.startswith("Best: ")
    while not (frame := client.ask(game))["has_ended"]:
        assert tab.faults() == []
        best = client.ask(f"{game}/hint")["moves"][0]["gesture"]["move"]
        tab.make(next(move for move in frame["moves"] if move["move"] == best), frame["token"])
    assert tab.find("dialog h2").text == frame["outcome"]
    assert tab.faults() == []


def test_a_card_is_dragged(serve, firefox):
    from selenium.webdriver import ActionChains

    client = serve(seed=1)
    game, move = game_with(client, "discard")
    tab = Tab(firefox, client, game, 1280, 800)
    ActionChains(firefox).drag_and_drop(tab.card(move), tab.find("[data-spot=discards]")).perform()
    tab.find(".log li")
    assert client.ask(f"{game}/file")["moves"][0] == move["move"]
