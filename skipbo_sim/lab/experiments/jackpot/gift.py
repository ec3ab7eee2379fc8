"""Jackpot with one change, for an experiment: seat 1 is dealt one more Jackpot card."""

from dataclasses import replace

from skipbo_sim.engine.contract import Engine
from skipbo_sim.engine.streams import Stream, below, start_at, stream_start
from skipbo_sim.games.jackpot import play
from skipbo_sim.games.jackpot.cards import JACKPOT, NO_CARD, TOP_NUMBER
from skipbo_sim.games.jackpot.deck import add_to_hand, take_from_hand
from skipbo_sim.games.jackpot.engine import ENGINE
from skipbo_sim.games.jackpot.state import RawState
from skipbo_sim.native.jit import compiled
from skipbo_sim.native.memory import scratch


@compiled
def set_up(state: RawState) -> None:
    """One plain number in the opening hand, picked at random, becomes its Jackpot twin."""
    play.set_up(state)
    stream = scratch(Stream)  # Its own, so that the cards and chips fall as without the gift.
    start_at(stream, stream_start(state.card_stream.position, 0, 0))
    hand, chosen, seen = state.hands[0], NO_CARD, 0
    for card in range(1, TOP_NUMBER + 1):
        seen += hand.copies[card]
        if hand.copies[card] and below(stream, seen) < hand.copies[card]:
            chosen = card
    if chosen != NO_CARD:
        take_from_hand(hand, chosen)
        add_to_hand(hand, chosen + JACKPOT)


_GIFTED = replace(ENGINE, set_up=set_up)


def gifted_engine() -> Engine:
    return _GIFTED
