"""The hands that the rival may hold, given how they played, in a two-player game with stocks.

A Metropolis chain runs over the cards that the rival drew in their last turns. It replaces a card
that is still held by an unseen one, or swaps two draws. A change stands only if `master` would
still have made each of the rival's moves. All draws that pass are equally likely, card for card.
"""

import functools
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

import skipbo_sim as sim
from benchmarks.rollouts_play import (
    Cards,
    Position,
    cards_in,
    chooser,
    hand_of,
    states_up_to,
    unseen_cards,
)
from skipbo_sim.engine.events import DREW, Event
from skipbo_sim.native.records import editable

TURNS_READ, BURN_IN, PROPOSALS_A_HAND = 4, 3000, 200
_SWAPS = 0.2  # Their share of the proposals.


class RivalsMove(NamedTuple):
    drawn: int  # How many cards the rival has drawn before it, counting the first hand.
    card: int  # The one that it takes from the hand, or 0.
    fits: Callable[[Cards], bool]  # Whether the rival makes this move with that hand.


def _hands_of(draws: list[int], moves: Sequence[RivalsMove]) -> list[Cards] | None:
    """Before each move, and now. None if a card that was played is missing."""
    hand, hands, last = [], [], 0
    for drawn, card, _ in moves:
        hand += draws[last:drawn]
        hands.append(tuple(hand))
        last = drawn
        if card:
            if card not in hand:
                return None
            hand.remove(card)
    return [*hands, (*hand, *draws[last:])]


def chain(
    draws: Sequence[int], unseen: Sequence[int], moves: Sequence[RivalsMove], luck: random.Random
) -> Iterator[Cards]:
    """The rival's hand after each proposal. It starts from the real `draws`."""
    draws, unseen, order = list(draws), list(unseen), list(range(len(moves)))

    def all_fit(hands: list[Cards]) -> bool:
        for at in order:
            if not moves[at].fits(hands[at]):
                order.remove(at)
                order.insert(0, at)  # It is the likeliest to refuse the next proposal too.
                return False
        return True

    held = _hands_of(draws, moves)[-1]
    while True:
        others = draws if luck.random() < _SWAPS else unseen
        mine, theirs = int(luck.random() * len(draws)), int(luck.random() * len(others))
        if draws[mine] != others[theirs] and (others is draws or draws[mine] in held):
            draws[mine], others[theirs] = others[theirs], draws[mine]
            if (hands := _hands_of(draws, moves)) and all_fit(hands):
                held = hands[-1]
            else:
                draws[mine], others[theirs] = others[theirs], draws[mine]
        yield held


def _fitting(game: str, state: sim.State, rival: int) -> Callable[[Cards], bool]:
    trial, choose = editable(state._game.engine.state, state._data), chooser(game, "master")
    hands, data, made = trial["hands"], memoryview(trial.reshape(1).view("u1")), choose(state._data)

    @functools.cache
    def fits(cards: Cards) -> bool:
        hands[rival] = hand_of(game, cards)
        return choose(data) == made

    # Only in a queue does the order of the cards count.
    return fits if "queue" in hands.dtype.names else lambda cards: fits(tuple(sorted(cards)))


def rivals_hands(position: Position, chains: int, hands: int) -> list[list[Cards]]:
    """So many from each of some independent chains."""
    states = states_up_to(position)
    rival = 2 - states[-1].seat
    turns = sorted({state.turn for state in states if state.seat == rival + 1})[-TURNS_READ:]
    states = [state for state in states if state.turn >= min(turns, default=0)]
    draws, moves = list(cards_in(states[0]._fields["hands"][rival])), []
    for before, after in pairwise(states):
        events = np.frombuffer(after._events, Event.dtype, offset=len(before._events))
        drew = events["card"][(events["kind"] == DREW) & (events["seat"] == rival)].tolist()
        if before.seat == rival + 1:
            had, has = (Counter(cards_in(one._fields["hands"][rival])) for one in (before, after))
            card = next(iter(had + Counter(drew) - has), 0)
            moves.append(RivalsMove(len(draws), card, _fitting(position.game, before, rival)))
        draws += drew
    unseen, last = unseen_cards(states[-1]), BURN_IN + hands * PROPOSALS_A_HAND
    lucks = (random.Random(f"{position.seed} {position.deal} {nth}") for nth in range(chains))
    walks = (chain(draws, unseen, moves, luck) for luck in lucks)
    return [list(islice(walk, BURN_IN, last, PROPOSALS_A_HAND)) for walk in walks]
