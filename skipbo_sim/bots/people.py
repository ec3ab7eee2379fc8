"""`beginner` and `casual`: a game's `pupil`, with some of its rules of thumb and a person's limits.

They are models. No people's games went into them.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import SettingsRecord, option, options_of
from skipbo_sim.engine.streams import fraction
from skipbo_sim.native.bits import has, int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import read_as
from skipbo_sim.native.records import Record

_ANY_LENGTH = 30


class Sight(NamedTuple):
    """What a player takes in during one turn."""

    cards_ahead: int
    overlooked: int  # A set of piles.


FULL_SIGHT = Sight(_ANY_LENGTH, 0)


@inlined
def notices(sight: Sight, pile: int) -> bool:
    return not has(sight.overlooked, pile)


@inlined
def foresees(sight: Sight, cards: int, wilds: int) -> bool:
    """Whether a plan of so many cards is thought of. Wilds in the hand take no thought."""
    return cards <= sight.cards_ahead + wilds


@inlined
def has_a_wild_to_spare(sight: Sight, wilds: int) -> bool:
    """Nobody sits on more wilds than they can think of a use for."""
    return wilds > sight.cards_ahead


class _Traits(SettingsRecord):
    cards_ahead = option(
        1, "Most cards in a row that it plans, and wilds that it saves", 1, _ANY_LENGTH
    )
    overlooks = option(0.0, "Chance of overlooking a pile for a turn")


class _Glance(Record):
    turn: int
    overlooked: int


class _Model(NamedTuple):
    name: str
    summary: str
    cards_ahead: int
    overlooks: float


_MODELS = (
    _Model("beginner", "A model of a new player: few rules of thumb, and many lapses.", 2, 0.2),
    _Model("casual", "A model of a family player: most rules of thumb, and some lapses.", 3, 0.1),
)
MODELS_OF_PEOPLE = tuple(model.name for model in _MODELS)


def people(
    guide: type[SettingsRecord],
    choose_with: Callable[[Any, Any, Agent, Sight], int],
    count_piles: Callable[[Any], int],
    *,
    casual_lacks: tuple[str, ...],
    beginner_also_lacks: tuple[str, ...],
) -> tuple[Bot, ...]:
    """`choose_with` is pupil's choice by the `guide` in its parameters. They lack some rules."""
    person: Any = type("Person", (_Traits, guide), {})  # The guide's fields come first.

    @inlined
    def choose(table: Any, hand: Any, agent: Agent) -> int:
        traits, glance = read_as(agent.bot.parameters, person), read_as(agent.memory, _Glance)
        # Drawn once a turn, so that nobody spends a wild on a plan and then forgets the plan.
        if glance.turn != table.turns:
            glance.turn, glance.overlooked = table.turns, 0
            for pile in range(count_piles(table)):
                glance.overlooked |= (fraction(agent.stream) < traits.overlooks) << pile
        return choose_with(table, hand, agent, Sight(int64(traits.cards_ahead), glance.overlooked))

    def bot(model: _Model, lacks: tuple[str, ...]) -> Bot:
        limits = {"cards_ahead": model.cards_ahead, "overlooks": model.overlooks}
        parameters = options_of(person, **limits, **dict.fromkeys(lacks, False))
        return Bot(model.name, model.summary, choose, parameters, _Glance.dtype.itemsize)

    return tuple(map(bot, _MODELS, (casual_lacks + beginner_also_lacks, casual_lacks)))
