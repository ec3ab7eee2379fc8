"""What users' house rules can do in Skip-Buno-10."""

from typing import Any

from skipbo_sim.engine.referee import MOST_AT_ONCE, Operation, Referee, how_much, seat_named
from skipbo_sim.engine.schema import checked
from skipbo_sim.games.skipbuno.cards import WILD, in_hand
from skipbo_sim.games.skipbuno.counts import BY_PENALTY
from skipbo_sim.games.skipbuno.moves import ANNOUNCE, DRAW, END_TURN, LAY, PLAY, action_of, card_of
from skipbo_sim.games.skipbuno.places import deck
from skipbo_sim.games.skipbuno.places.hands import add_to_hand, take_from_hand
from skipbo_sim.games.skipbuno.rounds import game_winner, note_round
from skipbo_sim.games.skipbuno.state import RawState
from skipbo_sim.native.jit import inlined

_card = checked("A card", 0, WILD)
_points = checked("A number of points", -MOST_AT_ONCE, MOST_AT_ONCE)


@inlined
def draw_cards(state: RawState, seat: int, count: int) -> int:
    """Have the seat draw cards, as far as there are any. They count as penalty cards."""
    who = seat_named(state, seat)
    drawn = deck.draw_cards(state, who, how_much(count) * (not state.table.over))
    state.row.penalty_cards[who] += drawn
    state.counts.drawn[BY_PENALTY] += drawn
    return drawn


@inlined
def swap_card(state: RawState, seat: int, old: int, new: int) -> int:
    """Trade a card of the hand for one of the draw pile, if both are there and it is not owed."""
    table, who, pile = state.table, seat_named(state, seat), state.draw_pile.cards
    hand, old, new, turn = state.hands[who], _card(old), _card(new), table.turn
    is_bound = who == table.seat and (turn.to_lay > 0 or turn.owes_wild)
    for place in range(0 if is_bound or not hand.copies[old] else table.draw_size):
        if pile[place] == new:
            take_from_hand(hand, old)
            add_to_hand(hand, new)
            pile[place] = old
            return 1
    return 0


@inlined
def add_points(state: Any, seat: int, points: int) -> int:
    """Add to the seat's score. A negative number is a bonus."""
    table = state.table
    table.seats[seat_named(state, seat)].score += _points(points)
    if points and table.over and not state.refereed.named_the_winner:
        table.winner = game_winner(state)
    return points


@inlined
def _before_ending(state: RawState, winner: int) -> None:
    """A round that nobody has moved in is dropped. Any other goes to the winner, unscored."""
    table, turn = state.table, state.table.turn
    if table.over:
        return
    if table.round > 1 and table.round_turns == 1 and not (turn.drawn or turn.played):
        table.round -= 1
        table.turns -= 1
        return
    note_round(state, winner)


@inlined
def _preference(move: int) -> int:
    if move in (DRAW, END_TURN):
        return 3 if move == DRAW else 2
    if action_of(move) in (PLAY, LAY):
        return 4 if in_hand(card_of(move)) == WILD else 5
    return 6 if action_of(move) == ANNOUNCE else 1


REFEREE = Referee(
    (
        Operation(swap_card, "seat {whose} swaps {amount}", "card"),  # First: see CARD_SWAPPED.
        Operation(draw_cards, "seat {whose} draws {amount}", "card"),
        Operation(add_points, "seat {whose} scores {amount}", "point"),
    ),
    _preference,
    before_ending=_before_ending,
)
