"""What a game provides so that the coach can explain it: the TUTOR in its folder here."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from skipbo_sim.engine.events import Event
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.positions.move import Move
from skipbo_sim.engine.positions.view import View
from skipbo_sim.support.arrays import Array


@dataclass(frozen=True)
class Line:
    """The moves of one player, up to the end of the turn or the next hidden card."""

    moves: Sequence[Move]
    # Before each move, and after the last. What has come up by chance in them is made up.
    views: Sequence[View]
    kinds: frozenset[int]  # Of the events that the last move brought about.
    wins: bool  # The game, or in a game of rounds the round.

    def steps(self) -> list[tuple[View, Move]]:
        return list(zip(self.views, self.moves, strict=False))


class Fact(NamedTuple):
    """Something true of a line."""

    words: str  # They read on from "It", as in "spends a wild".
    # Roughly how good that is, with 0 for nothing special. It picks what is said, never a move.
    worth: float


HEADLINE = 5  # A fact worth this much is said even if it holds for other moves too.
Facts: TypeAlias = dict[str, Fact]  # By topic. Two lines are compared topic by topic.


class Unknown(NamedTuple):
    """What no decision so far can have depended on, beside covered cards and luck to come."""

    seats: Sequence[int]  # From 0: those that have yet to move, and so to look at their hands.
    # Whether the draw pile is the one that was dealt from. A remade one holds known cards.
    has_draw_pile: bool


@dataclass(frozen=True)
class Tutor:
    depth: int  # How many moves the judge looks ahead.
    phrase: Callable[[View, Move], str]  # In lower case.
    card: Callable[[int], str]  # The words for an event's card.
    facts: Callable[[Line], Facts]
    # (copies of a state, what is unknown in it, the move to come, random numbers): deal the unknown
    # anew in each copy. The caller starts their streams anew.
    redeal: Callable[[Array, Unknown, Move, np.random.Generator], None]
    # The game's own kinds of event that show something hidden, with words that follow a name.
    surprises: Mapping[int, Callable[[Event], str]] = field(default_factory=dict)
    # (the line so far, a next move): whether that move can't be planned, since it hangs on luck.
    hangs_on_luck: Callable[[Line, Move], bool] = lambda line, move: False
    # (a state's record): switch off the luck that could cut a turn short.
    steady: Callable[[Array], None] = lambda state: None


def tutor_of(game: Game) -> Tutor:
    return importlib.import_module(f"{__package__}.{game.name}").TUTOR


def mixed(random: np.random.Generator, copies: int, *parts: Array) -> list[Array]:
    """The cards of the parts, shuffled together and dealt back: each part by [copy, place]."""
    cards = np.concatenate([np.asarray(part, np.int64) for part in parts])
    shuffled = random.permuted(np.tile(cards, (copies, 1)), axis=1)
    return np.split(shuffled, np.cumsum([len(part) for part in parts])[:-1], axis=1)


def cards_of(copies: Array) -> Array:
    """From how many there are of each card to a list of them."""
    return np.repeat(np.arange(len(copies)), copies)


def copies_of(cards: Array, kinds: int) -> Array:
    """The other way, for each row of cards."""
    return (cards[..., None] == np.arange(kinds)).sum(axis=-2)


def as_sets(copies: Array) -> Array:
    """A bit for each card that a row has."""
    return np.bitwise_or.reduce((copies > 0) << np.arange(copies.shape[-1]), axis=-1)
