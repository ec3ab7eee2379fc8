"""Dealing unknown cards anew, in many copies of a state at once."""

from dataclasses import dataclass

import numpy as np

from skipbo_sim.support.arrays import Array

BATCHES = 4  # The copies come in so many independent batches, whose spread tells the error.


@dataclass(frozen=True)
class Unknown:
    """What no decision so far can have depended on, beside covered cards and luck to come."""

    seats: list[int]  # From 0: those that have yet to move, and so to look at their hands.
    # Whether the draw pile was remade. Its cards are then known, though not their order.
    is_remade: bool


def _shuffled(random: np.random.Generator, copies: int, cards: Array) -> Array:
    """By [copy, place]. Each copy is a fair shuffle. Within a batch, each place also gets an even
    spread of the cards, so that an average needs far fewer copies."""
    count, size = len(cards), copies // BATCHES
    orders = random.permuted(np.tile(np.arange(count), (BATCHES, 1)), axis=1)
    shifts = np.arange(size) * count // size
    places = (orders[:, None] + shifts[:, None]) % max(count, 1)
    return np.sort(cards)[places.reshape(copies, count)]


def mixed(
    random: np.random.Generator, copies: int, unknown: Unknown, draw_pile: Array, *others: Array
) -> list[Array]:
    """The draw pile and other unknown cards, shuffled and dealt back: each by [copy, place]."""
    parts = [np.asarray(part, np.int64) for part in (draw_pile, *others)]
    cards = np.concatenate(parts)
    pools = np.split(cards, [len(draw_pile)]) if unknown.is_remade else [cards]
    dealt = np.hstack([_shuffled(random, copies, pool) for pool in pools])
    return np.split(dealt, np.cumsum(list(map(len, parts)))[:-1], axis=1)


def cards_of(copies: Array) -> Array:
    """From how many there are of each card to a list of them."""
    return np.repeat(np.arange(len(copies)), copies)


def copies_of(cards: Array, kinds: int) -> Array:
    """The other way, for each row of cards."""
    return (cards[..., None] == np.arange(kinds)).sum(axis=-2)


def as_sets(copies: Array) -> Array:
    """A bit for each card that a row has."""
    return np.bitwise_or.reduce((copies > 0) << np.arange(copies.shape[-1]), axis=-1)
