"""A bot's identity covers the built-in bots, the judge and the sampler that it calls."""

import functools
from dataclasses import dataclass, replace

import pytest

import skipbo_sim as sim
from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.versions import versions_of
from skipbo_sim.engine.game import OBSERVATION, SAMPLER
from skipbo_sim.envs import policy_bot
from skipbo_sim.games import find_game

JACKPOT = find_game("jackpot")
BOTS = {bot.name for bot in JACKPOT.bots}
LATER = replace(JACKPOT, versions=dict.fromkeys([*BOTS, SAMPLER, OBSERVATION], 2))
SEARCH = {"search", "expert", SAMPLER}


def search(view):
    """No search, and not the master."""
    master = view.ask("planner")
    return master or view.greedy_move()


def by_parameter(view, whom="miser"):
    return view.ask(whom)


@dataclass
class Adviser:
    name: str

    def move(self, view):
        return view.ask(self.name)


ADVISER = Adviser("Hunter")


@pytest.mark.parametrize(
    ("bot", "called"),
    [
        ("planner", set()),
        ("search", {"expert", SAMPLER}),
        ("search(policy=master)", {"master", "expert", SAMPLER}),
        (lambda view: view.legal_moves()[0], set()),
        (lambda view: search(view), {"planner", "greedy"}),
        (lambda view: view.imagine().legal_moves()[0], {SAMPLER}),
        (lambda view: max(view.legal_moves(), key=view.win_chance), {"master", "expert"}),
        (lambda view: view.ask(f"search(playouts={4 + view.turn})"), SEARCH),
        (functools.partial(by_parameter, whom="search"), SEARCH | {"miser"}),
        (lambda view: ADVISER.move(view), {"hunter"}),
        (lambda view: view.ask("hcraes"[::-1]), BOTS | {SAMPLER}),
        (lambda view: sim.advise(view).best, BOTS | {SAMPLER}),
        (policy_bot(lambda observation, mask: mask.argmax()), {OBSERVATION}),
    ],
)
def test_what_a_bot_calls_is_part_of_its_identity(bot, called):
    assert set(versions_of(LATER, read_player(JACKPOT, bot))["calls"]) == called
