"""A network as the coach asks it: for a move, a move's chance, and everybody's chances."""

import copy
import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from skipbo_sim.bots.network.levels import TOP_LEVEL
from skipbo_sim.bots.network.lookahead import lookahead, value_of_trial
from skipbo_sim.bots.network.model import Model
from skipbo_sim.bots.network.parameters import Parameters, network_at
from skipbo_sim.bots.network.values import chance_of
from skipbo_sim.bots.network.weights import network_bot
from skipbo_sim.bots.players import (
    BuiltIn,
    Player,
    built_in,
    mention_untrained,
    read_player,
    unnamed,
)
from skipbo_sim.coach.tutoring.tutor import tutor_of
from skipbo_sim.engine.agents import (
    CHANCE_STEPS,
    ITS_OWN_MOVE,
    Agent,
    Answers,
    LoadedBot,
    ask_chance,
)
from skipbo_sim.engine.asking import answering
from skipbo_sim.engine.contract import TURN_ENDS, is_among_winners
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.memory import copy_record, read_as, scratch
from skipbo_sim.native.records import Layout, blank
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError


def _read_judge(view: View, given: object) -> tuple[Player, BuiltIn]:
    """The player as the user named it, and its bot. Warns if that was trained for other rules."""
    game, player = view._game, read_player(view._game, given)
    bot = unnamed(player)
    if not isinstance(bot, BuiltIn) or bot.bot != network_bot(game).name:
        raise InputError(
            f"{player.name} has no network, so it can't judge. Name master or a trained folder. To"
            f" have {player.name} play a position out, give it to advise as the bot."
        )
    rules = game.rules_of(np.frombuffer(view._table, game.engine.table)[0])
    mention_untrained(game, bot, rules, view.players)
    return player, bot


@functools.cache
def _estimating(model: Model, state_layout: Layout) -> Callable[..., int]:
    space_layout, begin = lookahead(model).space, lookahead(model).begin
    table_layout, chance_of_game = model.engine.table, model.chance_of_game

    def estimate(states: Array, bot: LoadedBot, chances: Array) -> int:
        parameters = read_as(bot.parameters, Parameters)
        space, table = scratch(space_layout), scratch(table_layout)
        for nth in range(len(states)):
            copy_record(table, states[nth].table)
            mover, network = states[nth].table.seat, network_at(parameters, table)
            for seat in range(0 if table.over else table.players):
                hand, table.seat = states[nth].hands[seat], seat
                if seat == mover:
                    chances[nth, seat] = ask_chance(table, hand, bot, ITS_OWN_MOVE) / CHANCE_STEPS
                else:
                    begin(space, table, hand, parameters.code, network)
                    copy_record(space.trial, space.start)
                    space.trial.outcome = TURN_ENDS
                    chances[nth, seat] = chance_of_game(table, chance_of(value_of_trial(space)))
        return 0

    takes = ArrayType(state_layout), LoadedBot, ArrayType(np.float64, 2)
    return entry(estimate, *takes).call


def shares_of_the_others(chances: Array, movers: Array, sides: int) -> Array:
    """By [position, seat]: its side's part of the chances of all sides but the mover's."""
    by_side = chances.reshape(len(chances), chances.shape[1] // sides, sides).mean(axis=1)
    others = by_side * (np.arange(sides) != movers[:, None] % sides)
    return np.tile(others / others.sum(axis=1, keepdims=True), chances.shape[1] // sides)


class Judge:
    """`given` is "master" or a trained folder. It judges at its top level, and looks as far ahead
    as the game's tutor says, unless the name has a depth, as in "master(depth=5)"."""

    def __init__(self, view: View, given: object) -> None:
        self._game, (player, bot) = view._game, _read_judge(view, given)
        named: Any = bot.parameters["depth"] if "depth" in bot.named else None
        self.name, self.depth = player.name, named or tutor_of(self._game).depth
        at_its_best = {"depth": self.depth, "level": TOP_LEVEL}
        self._bot = replace(bot, parameters=bot.parameters | at_its_best)  # Owns the weights.
        self.record = self._bot.record(self._game)  # Its LoadedBot.
        self.folder = bot.weights.folder if bot.weights else None  # If it is a trained one.

    @functools.cached_property
    def quick(self) -> "Judge":
        """The same network, at the depth at which master plays."""
        quick = copy.copy(self)
        quick._bot = built_in(self._game, self._bot.bot, {}, self._bot.weights)
        quick.depth = quick._bot.parameters["depth"]
        quick.record = quick._bot.record(self._game)
        return quick

    def move(self, view: View) -> Move:
        """The move that it would play. It takes one search, where `ranked` takes one a move."""
        asked = *view._records, blank(Agent), blank(Answers), self.record.ctypes.data
        return Move(self._game, answering(self._game.engine).call(*asked))

    def chance(self, view: View, move: Move) -> float:
        """Of winning, if the rest of the turn is played well. It is 1 only for a sure win."""
        return view._chance_by(self.record.ctypes.data, move)

    def ranked(self, view: View) -> dict[Move, float]:
        """Every legal move's chance, the best first. Of equals, its own move is the first."""
        own, chances = self.move(view), {m: self.chance(view, m) for m in view.legal_moves()}
        return dict(sorted(chances.items(), key=lambda pair: (-pair[1], pair[0] != own)))

    def chances(self, states: Array) -> Array:
        """By [state, seat], for the records of states with the same number of players.

        The mover's is the network's estimate from that seat's view. The other sides share
        the rest, in proportion to what each could expect if its turn had just ended.
        """
        tables = states["table"]
        own = np.ones((len(states), tables["players"][0]))
        estimate = _estimating(network_bot(self._game).model, self._game.engine.state)
        estimate(np.ascontiguousarray(states), self.record, own)
        seats, sides, movers = np.arange(own.shape[1]), int(tables["sides"][0]), tables["seat"]
        chance = own[np.arange(len(own)), movers][:, None]
        with np.errstate(invalid="ignore"):  # Only where the game is over.
            rest = (1 - chance) * shares_of_the_others(own, movers, sides)
        shared = np.where(is_among_winners(seats, movers[:, None], sides), chance, rest)
        won = is_among_winners(seats, tables["winner"][:, None], sides)
        return np.where(tables["over"][:, None], won, shared)
