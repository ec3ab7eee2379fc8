"""The reference bot. It plays like `heuristic14` of meesvandongen/skipbot, to be checked by it."""

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.games.classic.cards import HAND_SIZE, WILD, card_at, fits
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    FROM_STOCK,
    NO_MOVE,
    PARTNERS,
    PASS,
    discard,
    play,
)
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Hand, Seat, Table
from skipbo_sim.native.bits import has, lowest
from skipbo_sim.native.jit import compiled, inlined


@inlined
def _on_lowest_pile(table: Table, card: int, source: int) -> int:
    piles = 0
    for pile in range(PILES):
        piles |= fits(card, table.needs[pile]) << pile
    return play(card, source, lowest(piles))


@inlined
def _play_discarded(table: Table, player: Seat, playable: int) -> int:
    # A set rather than early returns: one branch for the CPU to predict instead of four.
    sources = 0
    for source in range(DISCARD_PILES):
        sources |= has(playable, player.discards[source].card) << source
    if not sources:
        return NO_MOVE
    return _on_lowest_pile(table, player.discards[lowest(sources)].card, lowest(sources))


@compiled
def _play_for_the_side(table: Table, playable: int) -> int:
    partner = table.seats[partner_of(table, table.seat)]
    if has(playable, partner.stock_top):
        return _on_lowest_pile(table, partner.stock_top, FROM_STOCK) | PARTNERS
    theirs = _play_discarded(table, partner, playable)
    return _play_discarded(table, table.seats[table.seat], playable) or theirs | PARTNERS * (
        theirs != NO_MOVE
    )


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    player, playable = table.seats[table.seat], 1 << WILD
    for pile in range(PILES):
        playable |= 1 << table.needs[pile]
    if has(playable, player.stock_top):
        return _on_lowest_pile(table, player.stock_top, FROM_STOCK)
    if table.rules.partners:
        move = _play_for_the_side(table, playable)
    else:
        move = _play_discarded(table, player, playable)
    if move:
        return move
    places = 0
    for place in range(HAND_SIZE):
        places |= has(playable, card_at(hand.queue, place)) << place
    if player.hand_size > HAND_SIZE:  # So the usual hand takes no loop.
        for place in range(HAND_SIZE, player.hand_size):
            places |= has(playable, card_at(hand.queue, place)) << place
    if places:
        return _on_lowest_pile(table, card_at(hand.queue, lowest(places)), FROM_HAND)
    return discard(card_at(hand.queue, 0), 0) if hand.queue else PASS


BOT = Bot(
    "greedy",
    "Plays whatever it can: its stock card, then discards, then its hand. Uses one discard pile.",
    choose,
)
