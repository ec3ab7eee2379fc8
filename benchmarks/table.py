"""How long the card table takes to answer, through its server: python -m benchmarks.table"""

import argparse
import json
import statistics
import tempfile
import time
from collections import defaultdict
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from skipbo_sim.games import NAMES, find_game
from skipbo_sim.table.offer import Offer
from skipbo_sim.table.tables import Tables
from skipbo_sim.web.server import serving

_KINDS = "move", "bot", "hint", "review"
_OPPONENTS = {"jackpot": 3, "classic": 2, "skipbuno": 3}


class _Page:
    """Times each request by the clock, and by the CPU time of server and client together."""

    def __init__(self, address: str) -> None:
        self._server = HTTPConnection(urlsplit(address).netloc)
        self.seconds = defaultdict[str, list[tuple[float, float]]](list)

    def ask(self, kind: str, path: str, data: object = None) -> Any:
        began, method = (time.perf_counter(), time.process_time()), "POST" if data else "GET"
        body = json.dumps(data) if data else None
        self._server.request(method, f"/api/{path}", body, {"Content-Type": "application/json"})
        answer = json.load(self._server.getresponse())
        assert "error" not in answer, answer
        self.seconds[kind].append((time.perf_counter() - began[0], time.process_time() - began[1]))
        return answer

    def play(self, name: str, rules: dict[str, str]) -> None:
        """A whole game against master, by the hints, and its review."""
        setup = {"game": name, "opponents": ["master"] * _OPPONENTS[name], "rules": rules}
        game = "games/" + self.ask("start", "games", setup)["key"]
        frame = self.ask("start", game)
        while not frame["has_ended"]:
            action = {"token": frame["token"], "do": "bot"}
            if "moves" in frame:
                best = self.ask("hint", f"{game}/hint")["moves"][0]["gesture"]["move"]
                action |= {"do": "move", "move": best}
            frame = self.ask(action["do"], f"{game}/actions", action)
        self.ask("review", f"{game}/review?seat=1")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.table", description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="of each game; default: 3")
    games = parser.parse_args().games
    print("| Game | Answer | Count | Median | Slowest | Most CPU time |")
    print("|---|---|--:|--:|--:|--:|")
    for name in NAMES:
        game = find_game(name)
        with (
            tempfile.TemporaryDirectory() as folder,
            serving(Tables(Offer(game, seed=0), Path(folder)), 0) as address,
        ):
            _Page(address).play(name, {game.menu.length[0]: "2"})  # Compiles.
            page = _Page(address)
            for _ in range(games):
                page.play(name, {})
        for kind in _KINDS:
            clock, cpu = zip(*page.seconds[kind], strict=True)
            figures = (f"{one:.3f} s" for one in (statistics.median(clock), max(clock), max(cpu)))
            print(f"| {name} | {kind} | {len(clock):,} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
