"""A bot that plays for its phase, and then makes use of everybody's."""

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.games.skipbuno.bots.saving import set_phase_aside, take_for_phase
from skipbo_sim.games.skipbuno.bots.tactics import (
    announce_phase,
    answer_draw_two,
    build_on_a_pile,
    commonest_colour,
    draw_or_end,
    go_on_laying,
    match_on_uno,
    shed_anything,
    swap_for_wild,
)
from skipbo_sim.games.skipbuno.cards import (
    NUMBERS,
    WILD,
    WILD_AS_COLOUR,
    face_of,
    just,
    of_numbers,
)
from skipbo_sim.games.skipbuno.choices import MoveList, list_takes, must_keep_cards
from skipbo_sim.games.skipbuno.moves import (
    FIRST_PILE,
    NO_MOVE,
    UNO,
    card_of,
    place_of,
    play,
)
from skipbo_sim.games.skipbuno.places.groups import group_takes
from skipbo_sim.games.skipbuno.places.skipbo import pile_takes
from skipbo_sim.games.skipbuno.places.uno import matching, uno_room
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.bits import has, int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import scratch


@inlined
def _stuck_cards(table: Table, hand: Hand) -> int:
    fitting = matching(table.uno_top)
    for pile in range(PILES):
        fitting |= pile_takes(table.piles[pile])
    for index in range(table.group_count):
        fitting |= group_takes(table.groups[index])
    return hand.cards & ~fitting


@compiled
def _bridge(table: Table, stuck: int, card: int, barred_places: int) -> int:
    """A play of `card` that one of the `stuck` cards could follow."""
    for index in range(PILES):
        pile, place = table.piles[index], FIRST_PILE + index
        number = pile.needs if card == WILD else face_of(card)
        fits = card == WILD or pile_takes(pile) & just(card) != 0
        if fits and stuck & of_numbers(2 << number & NUMBERS) and not has(barred_places, place):
            return play(card, place)
    shown = WILD_AS_COLOUR + commonest_colour(stuck) if card == WILD else card
    fits = card == WILD or matching(table.uno_top) & just(card) != 0
    if fits and stuck & matching(shown) and uno_room(table) > 1 and not has(barred_places, UNO):
        return play(shown, UNO)
    return NO_MOVE


@inlined
def _take_a_bridge(table: Table, stuck: int) -> int:
    takes = scratch(MoveList).moves
    for move in takes[: list_takes(table, takes, int64(0))]:
        if _bridge(table, stuck, min(card_of(move), WILD), 1 << place_of(move)):
            return move
    return NO_MOVE


@inlined
def _before_the_phase(table: Table, hand: Hand) -> int:
    if not (table.turn.drawn or table.turn.played):
        return take_for_phase(table, hand)
    if must_keep_cards(table):
        return NO_MOVE
    spare = scratch(Hand)
    set_phase_aside(table, hand, spare)
    return build_on_a_pile(table, hand, spare.cards) or match_on_uno(table, hand, spare.cards)


@inlined
def _after_the_phase(table: Table, hand: Hand) -> int:
    turn, stuck = table.turn, _stuck_cards(table, hand)
    if turn.owes_wild:
        move = _bridge(table, stuck, int64(WILD), int64(0))
    elif turn.played:
        move = NO_MOVE
    elif turn.barred_places:
        move = _bridge(table, stuck, int64(turn.taken), turn.barred_places)
    else:
        move = NO_MOVE if turn.drawn else _take_a_bridge(table, stuck)
    return move or swap_for_wild(table, hand) or shed_anything(table, hand)


@compiled
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    if table.turn.to_lay:
        return go_on_laying(table, hand)
    if table.turn.must_answer:
        return answer_draw_two(table, hand)
    if table.seats[table.seat].phase_down:
        move = _after_the_phase(table, hand)
    else:
        move = announce_phase(table, hand) or _before_the_phase(table, hand)
    return move or draw_or_end(table, hand)


BOT = Bot(
    "phaser",
    "Saves up and draws for its phase, then swaps wilds and takes cards, splitting runs, to go on.",
    choose,
)
