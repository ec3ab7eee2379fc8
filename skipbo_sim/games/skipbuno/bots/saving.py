"""Saving up for a phase that the hand doesn't hold yet."""

from skipbo_sim.games.skipbuno.cards import NUMBER_CARDS, WILD, of_colour, of_face
from skipbo_sim.games.skipbuno.choices import MoveList, list_takes
from skipbo_sim.games.skipbuno.moves import NO_MOVE, announced, card_of
from skipbo_sim.games.skipbuno.places.hands import add_to_hand, take_from_hand
from skipbo_sim.games.skipbuno.places.phases import closest_phase, naturals_for
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, Hand, Table
from skipbo_sim.native.bits import int64, lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, scratch


@inlined
def _keep_one(spare: Hand, among: int) -> None:
    if spare.cards & among:
        take_from_hand(spare, lowest(spare.cards & among))


@compiled
def set_phase_aside(table: Table, hand: Hand, spare: Hand) -> None:
    """Make `spare` the hand without its wilds and the cards of its closest phase."""
    copy_record(spare, hand)
    spare.copies[WILD] = 0
    phase, target = table.phase, closest_phase(table.phase, hand, int64(1))
    if not target:
        return
    number, kind, key = announced(target)
    for _ in range(phase.set_size):
        _keep_one(spare, of_face(number))
    for step in range(phase.size):
        if kind == COLOUR:
            _keep_one(spare, of_colour(key) & NUMBER_CARDS)
        else:
            _keep_one(spare, of_face(key + step * (kind == RUN)))


@compiled
def take_for_phase(table: Table, hand: Hand) -> int:
    """Take a face-up card that brings the phase closer, if there is one."""
    target, have = closest_phase(table.phase, hand, int64(1)), 0
    if target:
        number, _, key = announced(target)
        have = naturals_for(table.phase, hand, number, key)
    takes, fuller = scratch(MoveList).moves, scratch(Hand)
    for move in takes[: list_takes(table, takes, int64(0))]:
        copy_record(fuller, hand)
        add_to_hand(fuller, card_of(move))
        if card_of(move) == WILD or closest_phase(table.phase, fuller, have + 1):
            return int64(move)
    return NO_MOVE
