"""How a move breaks one of Jackpot's rules, with the numbers. legal.py has the rules' own words."""

from skipbo_sim.games.jackpot import legal, moves
from skipbo_sim.games.jackpot.adapters.text import card_words, chips_words, hand_words
from skipbo_sim.games.jackpot.cards import CARD_KINDS, WILD, number_of
from skipbo_sim.games.jackpot.openings import needs_of
from skipbo_sim.games.jackpot.payment import orange_due
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.games.shared.particulars import not_in_hand, on_top, pile_needs, still_holding
from skipbo_sim.support.wording import a_number, counted


def _payment(table: Table, number: int, move: int, fault: int) -> str:
    chips, price, purple = (
        table.seats[table.seat].chips,
        table.rules.prices[number - 1],
        moves.purple_of(move),
    )
    costs = f"The {number} costs {counted(price, 'chip')}"
    if fault == legal.NEEDLESS_PURPLE:
        return f"{costs}."
    if worth(chips) < price:
        held = f"yours are worth {worth(chips)}" if worth(chips) else "you have none"
        return f"{costs}, and {held}."
    has = f"you have {chips_words(chips.orange, chips.purple)}"
    if orange_due(price, min(chips.purple, moves.MAX_PURPLE)) > chips.orange:
        return f"{costs}, {has}, and a payment has at most {moves.MAX_PURPLE} purple."
    return f"{costs}. That payment is {chips_words(orange_due(price, purple), purple)}, and {has}."


def _playable(table: Table, hand: Hand) -> str:
    held = (card for card in range(CARD_KINDS) if hand.copies[card])
    return next(
        f"Your {card_words(card)} fits pile {pile}."
        for card in (table.seats[table.seat].stock_top, *held)
        for pile, number in enumerate(needs_of(table), 1)
        if card == WILD or number_of(card) == number
    )


def particulars(table: Table, hand: Hand, move: int, fault: int) -> str:
    player, card, pile = table.seats[table.seat], moves.card_of(move), moves.pile_of(move)
    number = list(needs_of(table))[pile]
    needs = pile_needs(pile, number)
    match fault:
        case legal.NOT_THE_STOCK_CARD:
            return on_top("your stock", card_words(player.stock_top))
        case legal.NOT_IN_HAND:
            return not_in_hand(
                hand_words(hand), moves.is_discard(move) and card == player.stock_top
            )
        case legal.DOES_NOT_FIT:
            return f"{needs}, not {a_number(number_of(card))}."
        case legal.NO_SUCH_DOOR:
            return f"A slot has {counted(table.rules.doors, 'door')}."
        case legal.NOT_THE_NEXT_CARD:
            return f"{needs}, so that is {a_number(number + 1)}."
        case legal.BUYING_TWELVE | legal.BUYING_FOR_HAND | legal.BUYING_FOR_WILD:
            return f"{needs}."
        case legal.BUYING_HELD_NUMBER:
            return f"{needs}, and you hold one."
        case legal.NEEDLESS_PURPLE | legal.TOO_FEW_CHIPS:
            return _payment(table, number, move, fault)
        case legal.MUST_PLAY:
            return _playable(table, hand)
        case legal.PASSING_WITH_CARDS:
            return still_holding(player.hand_size)
    return ""
