"""How a move breaks one of classic's rules, with the numbers. legal.py has the rules' own words."""

from skipbo_sim.games.classic import legal, moves
from skipbo_sim.games.classic.adapters.text import card_words, hand_words
from skipbo_sim.games.classic.state import Hand, Table
from skipbo_sim.games.shared.particulars import not_in_hand, on_top, pile_needs, still_holding
from skipbo_sim.support.wording import a_number


def _top_card(table: Table, move: int) -> str:
    source, is_partners = moves.source_of(move), moves.from_partner(move)
    top = legal.top_card(
        table.seats[(table.seat + table.sides * is_partners) % table.players], source
    )
    whose = "your partner's" if is_partners else "your"
    place = "stock" if moves.from_stock(move) else f"discard pile {source + 1}"
    return on_top(f"{whose} {place}", card_words(top) if top else None)


def particulars(table: Table, hand: Hand, move: int, fault: int) -> str:
    player, card, pile = table.seats[table.seat], moves.card_of(move), moves.pile_of(move)
    match fault:
        case legal.NOT_THE_STOCK_CARD | legal.NOT_THE_TOP_DISCARD | legal.NOT_THE_PARTNERS_CARD:
            return _top_card(table, move)
        case legal.NOT_IN_HAND:
            return not_in_hand(
                hand_words(hand), moves.is_discard(move) and card == player.stock_top
            )
        case legal.DOES_NOT_FIT:
            return f"{pile_needs(pile, table.needs[pile])}, not {a_number(card)}."
        case legal.PASSING_WITH_CARDS:
            return still_holding(player.hand_size)
    return ""
