"""Jackpot's deck and hands."""

from skipbo_sim.games.jackpot.cards import CARD_KINDS, JACKPOT, TOP_NUMBER, WILD
from skipbo_sim.games.jackpot.rules import PILES, Rules
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.shared.deck import remake_draw_pile
from skipbo_sim.games.shared.turns import turns_of
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf


@inlined
def copies_in_deck(rules: Rules, card: int) -> int:
    if card == WILD:
        return rules.wilds
    if 1 <= card <= TOP_NUMBER:
        return rules.copies_per_number[card - 1] - rules.jackpot_cards_per_number[card - 1]
    number = card - JACKPOT
    return rules.jackpot_cards_per_number[number - 1] if 1 <= number <= TOP_NUMBER else 0


@inlined
def count_unseen(table: Table, unseen: ArrayOf[int]) -> None:
    """The copies of each card that don't lie open."""
    for card in range(CARD_KINDS):
        unseen[card] = copies_in_deck(table.rules, card) - table.set_aside[card]
    for pile in range(PILES):
        for number in range(1, TOP_NUMBER + 1):
            unseen[table.piles[pile].cards[number]] -= 1
    for seat in range(table.players):
        unseen[table.seats[seat].stock_top] -= 1


@inlined
def strike_out(hand: Hand, unseen: ArrayOf[int]) -> None:
    for card in range(CARD_KINDS):
        unseen[card] -= hand.copies[card]


@inlined
def add_to_hand(hand: Hand, card: int, held: int = 0) -> None:
    hand.copies[card] += 1
    hand.cards |= 1 << card


@inlined
def take_from_hand(hand: Hand, card: int) -> None:
    hand.copies[card] -= 1
    hand.cards ^= (hand.copies[card] == 0) << card


@inlined
def _full_hand(table: Table, seat: int) -> int:
    return table.rules.hand_size[seat]


TURNS = turns_of(full_hand=_full_hand, add_to_hand=add_to_hand, remake_draw_pile=remake_draw_pile)
