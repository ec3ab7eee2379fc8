"""Talking to a table's server as its page does."""

import json
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def error(self):
        return json.loads(self.body)["error"]


class Client:
    def __init__(self, address):
        self.address, self.heard = address, []

    def send(self, method, path, body=None, **headers):
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"content_type": "application/json"} | headers
        with closing(HTTPConnection(urlsplit(self.address).netloc)) as server:
            server.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
            answer = server.getresponse()
            self.heard.append(answer.read())
        return Answer(answer.status, answer.headers, self.heard[-1])

    def ask(self, path, body=None):
        answer = self.send("GET" if body is None else "POST", f"/api/{path}", body)
        assert answer.status == 200, answer.body
        return json.loads(answer.body)

    def start(self, game="jackpot", opponents=("greedy",), **more):
        """The new game's path."""
        return "games/" + self.ask("games", {"game": game, "opponents": opponents, **more})["key"]

    def act(self, game, do, move=""):
        action = {"token": self.ask(game)["token"], "do": do, "move": move}
        return self.ask(f"{game}/actions", action)

    def play_on(self, game, moves):
        """Make so many first legal moves, or all. Then it is the person's turn, or the end."""
        frame = self.ask(game)
        while not frame["has_ended"] and (moves or "moves" not in frame):
            action = {"token": frame["token"], "do": "bots"}
            if "moves" in frame:
                action, moves = (
                    action | {"do": "move", "move": frame["moves"][0]["move"]},
                    moves - 1,
                )
            frame = self.ask(f"{game}/actions", action)
        return frame


def badly_played(client, name="jackpot", opponents=("planner",), stock="4", **more):
    """A game in which the person only ever discards, and the frames that they saw, by move."""
    rules = {"stock_size": stock} | more.pop("rules", {})
    game, frames = client.start(name, opponents, rules=rules, **more), {}
    while not (frame := client.play_on(game, 0))["has_ended"]:
        frames[frame["log"][-1]["number"] if frame["log"] else 0] = frame
        discard = next(one for one in frame["moves"] if one["target"] in frame["ending_targets"])
        client.act(game, "move", discard["move"])
    return game, frames
