"""Reading and building classic Skip-Bo positions. Cards are written as in "3 7 wild"."""

from collections import Counter

import numpy as np

from skipbo_sim.engine.settings import read_settings
from skipbo_sim.games.classic.cards import CARD_BITS, CARD_KINDS, WILD, card_at
from skipbo_sim.games.classic.discards import from_the_top
from skipbo_sim.games.shared.deck import stock_place
from skipbo_sim.native.records import editable
from skipbo_sim.positions.state import State, unpacked
from tests.games.classic.oracle import Player, Position
from tests.support import opening


def _names(codes):
    return ["wild" if code == WILD else str(code) for code in codes]


def _codes(text):
    return [WILD if card == "wild" else int(card) for card in text.split()]


def _read_player(whole, seat):
    table, shown = whole.table, whole.table.seats[seat]
    hand = [card_at(whole.hands[seat].queue, place) for place in range(shown.hand_size)]
    heights = range(shown.stock_size, 0, -1)
    stock = [whole.deck[stock_place(whole, seat, height)] for height in heights]
    assert shown.stock_top == [*stock, 0][0]
    discards = [_names(from_the_top(table, top)) for top in shown.discards]
    return Player(_names(hand), _names(stock), discards, table.match.scores[seat])


def rules_of(state):
    game = state._game
    (whole,) = np.frombuffer(state._data, game.engine.state, 1)
    return read_settings(game.options, whole["table"]["rules"], state.players)


def read(state):
    """The oracle's form of a state."""
    whole = unpacked(state)
    table = whole.table
    piles = [
        _names(WILD if wilds >> number & 1 else number for number in range(1, need))
        for need, wilds in zip(table.needs, table.wilds_as, strict=True)
    ]
    return Position(
        [_read_player(whole, seat) for seat in range(table.players)],
        piles,
        Counter(_names(whole.deck[: table.draw_size])),
        Counter(_names(np.repeat(range(CARD_KINDS), table.set_aside))),
        rules_of(state),
        *(table.seat, table.turns, table.has_played, table.idle_turns),
        *(table.over, state.winner and state.winner - 1),
        *(table.match.round, table.turns - table.match.turns_before, table.match.rounds_unwon),
    )


def all_cards(state):
    now = read(state)
    held = [cards for one in now.players for cards in (one.hand, one.stock, *one.discards)]
    return sum(map(Counter, held + now.piles), now.draw_pile + now.set_aside)


class SameLuck:
    """The cards drawn are those that the hand has in `after`."""

    def __init__(self, after, move):
        self.after = after

    def card(self, now, seat):
        return self.after.players[seat].hand[len(now.players[seat].hand)]

    def stock(self, seat):
        return list(self.after.players[seat].stock)


def _lay_discards(table, piles):
    for top, cards in enumerate(piles):
        for code in reversed(_codes(cards)):
            place = int(table["free_place"])
            table["covered"][place] = table["seats"]["discards"][0, top]
            table["seats"]["discards"][0, top] = code, place
            table["free_place"] = place + 1


def position(
    hand="", stock="12 12", needs=(), discards=(), draw="9 9 9 9 9 9", set_aside="",
    next_stock="wild", **rules,
):  # fmt: skip
    """Seat 1 of two is to move, and seat 2 holds five 9s. Piles not in `needs` need 1. Stocks and
    discard piles are written top first. The cards need not add up to a deck."""
    start = opening("classic", 2, **rules)
    whole = editable(start._game.engine.state, start._data)
    table = whole["table"]
    table["needs"][: len(needs)] = needs
    table["set_aside"] = np.bincount(_codes(set_aside), minlength=CARD_KINDS)
    table["set_aside_size"], table["draw_size"] = len(_codes(set_aside)), len(_codes(draw))
    whole["deck"][: len(_codes(draw))] = _codes(draw)
    for seat, texts in enumerate([(hand, stock), ("9 9 9 9 9", next_stock)]):
        held, stocked = map(_codes, texts)
        whole["hands"][seat] = sum(code << CARD_BITS * place for place, code in enumerate(held))
        for height, code in enumerate(reversed(stocked), 1):
            whole["deck"][stock_place(unpacked(start), seat, height)] = code
        shown = table["seats"][seat]
        shown["stock_top"], shown["stock_size"] = stocked[0], len(stocked)
        shown["hand_size"] = len(held)
    _lay_discards(table, discards)
    return State(start._game, whole.tobytes())
