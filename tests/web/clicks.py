"""Chromium, and a person's clicks at the table."""

import math
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
)
COMPILING = 300_000  # Milliseconds to wait for what may have to be compiled first.
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
FAIR = {"uno_plays_per_turn": "1"}  # Of Skip-Buno-10: no bot goes out in its first turn.

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    assert path, "The browser tests need chromium on the PATH. On Debian: apt install chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_OFFLINE)


def place_of(game):
    return game.replace("games/", "game/")


def game_with(client, words, *setup, **more):
    """The first new game in which the person can make such a move, and that move."""
    for _ in range(100):
        game = client.start(*setup, **more)
        for move in client.ask(game)["moves"]:
            if words in move["move"]:
                return game, move
    raise AssertionError(f"No deal allows {words}")


class Person:
    """Knows only what the page is sent, and plays by clicking or tapping what it shows."""

    def __init__(self, page):
        self.page, self.table = page, page.locator(".table")
        self.has_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self.last_tap = (-100, -100)

    def press(self, thing):
        if not self.has_touch:
            return thing.click()
        box = thing.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if math.dist(place, self.last_tap) < 20:
            self.page.wait_for_timeout(500)  # Or it would be a double tap, which counts once.
        self.last_tap = place
        return thing.tap()

    def press_button(self, name):
        self.press(self.page.get_by_role("button", name=name, exact=True))

    def ask(self, what=""):
        """The server's answer about the game that is open."""
        address, key = self.page.url.split("#")[0], self.page.url.split("/")[-1]
        return self.page.request.get(f"{address}api/games/{key}{what}", timeout=COMPILING).json()

    def spot(self, name):
        area = ".partner" if name.startswith("partner-") else ":is(.near, .middle)"
        return self.page.locator(f'{area} [data-spot="{name.removeprefix("partner-")}"]')

    def card(self, source, card):
        return self.spot(source).locator(f'.pickable[data-code="{card["code"]}"]').last

    def await_turn(self):
        """The frame in which they are to move, or the game has ended."""
        ready = "dialog, #screen:not([inert]) .table:is([data-state=yours], [data-state=ended])"
        while True:
            self.page.locator(ready).first.wait_for(timeout=COMPILING)
            go_on = self.page.get_by_role("button", name="Go on", exact=True)
            if not go_on.count():
                return self.ask()
            self.press(go_on)

    def make(self, move, frame, *, is_whole=True):
        """One of the frame's moves, or as much of it as its choices go."""
        if move["card"]:
            self.press(self.card(move["source"], move["card"]))
            if move["target"]:
                self.press(self.spot(move["target"]).locator(".drop.legal"))
        else:
            self.press(self.page.locator(f'[data-button="{move["target"]}"]'))
        for choice in move["choices"]:
            if self.page.get_by_role("dialog", name=choice["question"]).count():
                answer = self.page.locator(f'.choice strong:text-is("{choice["answer"]}")')
                self.press(answer)
        if is_whole:
            expect(self.table).not_to_have_attribute(
                "data-token", frame["token"], timeout=COMPILING
            )

    def best_move(self, frame):
        best = self.ask("/hint")["moves"][0]["gesture"]["move"]
        return next(move for move in frame["moves"] if move["move"] == best)
