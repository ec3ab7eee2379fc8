"""Dealing the hidden cards anew in a game with stocks."""

from collections.abc import Callable
from typing import Annotated, Any

from skipbo_sim.games.shared.deck import NO_CARD, TWO_POOLS, add_to_draw_pile, stock_place
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, scratch
from skipbo_sim.native.records import ArrayOf, Record


class Unseen(Record):
    copies: Annotated[ArrayOf[int], 32]  # By card.


@inlined
def _fill_draw_pile(state: Any, copies: ArrayOf[int]) -> None:
    state.table.draw_size = 0
    for card in range(NO_CARD + 1, len(state.table.set_aside)):
        add_to_draw_pile(state, card, copies[card])


def card_imaginer(
    *,
    count_unseen: Callable[[Any, Any], None],  # (table, copies): of the cards that don't lie open.
    strike_out: Callable[[Any, Any], None],  # (hand, copies): take its cards off the count.
    add_to_hand: Callable[[Any, int, int], None],  # (hand, card, how many it holds so far)
) -> Callable[[Any, int, Any], None]:
    """The compiled `Engine.imagine` for the cards."""

    @compiled
    def imagine_cards(state: Any, kept: int, events: Any) -> None:
        table, unseen, to_draw = state.table, scratch(Unseen).copies, scratch(Unseen)
        count_unseen(table, unseen)
        for seat in range(table.players):
            if has(kept, seat):
                strike_out(state.hands[seat], unseen)
        # A remade draw pile is known but for what the players drew from it.
        knows_the_pile = table.pools >= TWO_POOLS and kept == (1 << table.players) - 1
        if knows_the_pile:
            clear_record(to_draw)
            for place in range(table.draw_size):
                to_draw.copies[state.deck[place]] += 1
                unseen[state.deck[place]] -= 1
        _fill_draw_pile(state, unseen)
        for seat in range(table.players):
            player = table.seats[seat]
            if not has(kept, seat):
                clear_record(state.hands[seat])
                for held in range(player.hand_size):
                    add_to_hand(state.hands[seat], draw_from(state.deck, state), held)
            for height in range(1, player.stock_size):
                state.deck[stock_place(state, seat, height)] = draw_from(state.deck, state)
            if player.stock_size:
                state.deck[stock_place(state, seat, player.stock_size)] = player.stock_top
        if knows_the_pile:
            _fill_draw_pile(state, to_draw.copies)

    return imagine_cards
