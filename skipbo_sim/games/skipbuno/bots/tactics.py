"""Single steps that several bots share. Each gives a legal move, or NO_MOVE."""

from skipbo_sim.games.skipbuno.cards import COLOURS, EVERY_CARD, WILD, WILD_AS_COLOUR, of_colour
from skipbo_sim.games.skipbuno.choices import (
    MoveList,
    free_for,
    has_wild_for,
    list_moves,
    must_keep_cards,
    open_groups,
    stackable,
)
from skipbo_sim.games.skipbuno.moves import (
    DRAW,
    END_TURN,
    FIRST_GROUP,
    FIRST_PILE,
    NO_MOVE,
    UNO,
    lay,
    play,
    swap,
)
from skipbo_sim.games.skipbuno.places.deck import can_draw
from skipbo_sim.games.skipbuno.places.groups import group_takes, wilds_stand_for
from skipbo_sim.games.skipbuno.places.phases import (
    cards_in,
    completes_after,
    find_phase,
    next_to_lay,
)
from skipbo_sim.games.skipbuno.places.skipbo import pile_takes
from skipbo_sim.games.skipbuno.places.uno import matching, uno_is_open
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.bits import has, highest, how_many, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import scratch


@inlined
def announce_phase(table: Table, hand: Hand) -> int:
    player = table.seats[table.seat]
    if player.phase_down or player.hand_size < cards_in(table.phase):
        return NO_MOVE
    return find_phase(table.phase, hand)


@inlined
def go_on_laying(table: Table, hand: Hand) -> int:
    """A number card, unless the other group needs it or there is none."""
    cards = hand.cards & next_to_lay(table)
    if not cards:
        return lay(WILD)
    in_last_group = table.turn.to_lay <= table.phase.size
    if in_last_group or hand.copies[WILD] == 0 or completes_after(table, hand, lowest(cards)):
        return lay(lowest(cards))
    return lay(WILD)


@inlined
def add_to_a_group(table: Table, hand: Hand, overlooked: int = 0) -> int:
    for index in range(open_groups(table)):
        place = FIRST_GROUP + index
        cards = free_for(table, hand, place) & group_takes(table.groups[index])
        if cards and not has(overlooked, place):
            return play(lowest(cards), place)
    return NO_MOVE


@inlined
def build_on_a_pile(table: Table, hand: Hand, among: int, overlooked: int = 0) -> int:
    for pile in range(PILES):
        place = FIRST_PILE + pile
        cards = among & free_for(table, hand, place) & pile_takes(table.piles[pile])
        if cards and not has(overlooked, place):
            return play(lowest(cards), place)
    return NO_MOVE


@inlined
def match_on_uno(table: Table, hand: Hand, among: int) -> int:
    cards = among & free_for(table, hand, UNO) & matching(table.uno_top)
    return play(highest(cards), UNO) if cards and uno_is_open(table) else NO_MOVE


@inlined
def commonest_colour(cards: int) -> int:
    """The colour with the most different cards; the first of equals."""
    best = 0
    for colour in range(1, COLOURS):
        if how_many(cards & of_colour(colour)) > how_many(cards & of_colour(best)):
            best = colour
    return best


@compiled
def answer_draw_two(table: Table, hand: Hand) -> int:
    """Always a move: stack the Draw 2 that most cards could follow; the first of equals."""
    best, most, cards = DRAW, 0, stackable(table, hand, table.seat)
    while cards:
        followers = how_many(hand.cards & matching(lowest(cards)))
        if followers > most:
            best, most = play(lowest(cards), UNO), followers
        cards = without_lowest(cards)
    return best


@inlined
def shed_wild(table: Table, hand: Hand) -> int:
    if hand.copies[WILD] == 0:
        return NO_MOVE
    if uno_is_open(table) and has_wild_for(table, hand, UNO):
        return play(WILD_AS_COLOUR + commonest_colour(hand.cards), UNO)
    return play(WILD, FIRST_PILE + (not has_wild_for(table, hand, FIRST_PILE)))


@inlined
def shed_anything(table: Table, hand: Hand, overlooked: int = 0) -> int:
    """A card for a group, a Skip-Bo pile or the Uno pile, in that order, and a wild last."""
    if must_keep_cards(table):
        return NO_MOVE
    move = NO_MOVE
    if not table.turn.owes_wild:
        move = (
            add_to_a_group(table, hand, overlooked)
            or build_on_a_pile(table, hand, EVERY_CARD, overlooked)
            or match_on_uno(table, hand, EVERY_CARD)
        )
    return move or shed_wild(table, hand)


@inlined
def swap_for_wild(table: Table, hand: Hand) -> int:
    for index in range(0 if table.turn.owes_wild else open_groups(table)):
        place = FIRST_GROUP + index
        cards = free_for(table, hand, place) & wilds_stand_for(table.groups[index])
        if cards:
            return swap(lowest(cards), place)
    return NO_MOVE


@compiled
def _first_legal_move(table: Table, hand: Hand) -> int:
    moves = scratch(MoveList).moves
    list_moves(table, hand, moves)
    return moves[0]


@inlined
def draw_or_end(table: Table, hand: Hand) -> int:
    """For a player with nothing that they want to play. Always a move."""
    if table.turn.drawn or table.turn.played:
        return END_TURN
    return DRAW if can_draw(table) else _first_legal_move(table, hand)
