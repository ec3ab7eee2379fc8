"""Skip-Buno-10's observation and actions, for the learning environments."""

from typing import Annotated

from skipbo_sim.games.shared.encoding import Encoding, Number, Numbers, seat_from
from skipbo_sim.games.skipbuno import moves
from skipbo_sim.games.skipbuno.adapters.text import COLOUR_NAMES, card_words
from skipbo_sim.games.skipbuno.cards import (
    CARD_KINDS,
    COLOURS,
    DECK_SIZE,
    FACES,
    TOP_NUMBER,
    WILD,
    WILD_AS_COLOUR,
    colour_of,
    face_of,
    in_hand,
)
from skipbo_sim.games.skipbuno.places.groups import slots_of
from skipbo_sim.games.skipbuno.places.skipbo import top_of
from skipbo_sim.games.skipbuno.places.uno import colour_shown
from skipbo_sim.games.skipbuno.rules import MAX_GROUPS, MAX_ROUNDS, MAX_SEATS, PILES
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, Group, Hand, Table, Turn
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import Record


class Observation(Record):
    hand: Annotated[Numbers, CARD_KINDS]
    uno_colour: Annotated[Numbers, COLOURS]
    uno_face: Annotated[Numbers, FACES]
    needs: Annotated[Numbers, PILES, TOP_NUMBER + 1]
    round: Annotated[Numbers, MAX_ROUNDS]
    hand_size: Annotated[Numbers, MAX_SEATS]
    phase_down: Annotated[Numbers, MAX_SEATS]
    score: Annotated[Numbers, MAX_SEATS]
    rounds_won: Annotated[Numbers, MAX_SEATS]
    group_kind: Annotated[Numbers, MAX_GROUPS, COLOUR + 1]
    group_key: Annotated[Numbers, MAX_GROUPS]
    group_size: Annotated[Numbers, MAX_GROUPS]
    group_wilds: Annotated[Numbers, MAX_GROUPS]
    clockwise: Number
    uno_size: Number
    draw_size: Number
    has_drawn: Number
    has_played: Number
    uno_plays: Number
    to_lay: Number
    owes_wild: Number
    will_reverse: Number
    will_skip: Number
    will_draw: Number


class Details(Record):
    pile_top: Annotated[Numbers, PILES, COLOURS + 1]
    pile_cards: Annotated[Numbers, PILES, TOP_NUMBER]
    group_cards: Annotated[Numbers, MAX_GROUPS, TOP_NUMBER + 1]
    group_least: Annotated[Numbers, MAX_GROUPS]
    group_owner: Annotated[Numbers, MAX_GROUPS]
    uno_covered: Annotated[Numbers, DECK_SIZE - 1]
    dead: Annotated[Numbers, CARD_KINDS]
    taken: Number
    barred: Annotated[Numbers, moves.FIRST_GROUP + MAX_GROUPS]
    must_answer: Number
    played_skip: Number
    splits: Number
    starter: Annotated[Numbers, MAX_SEATS]
    round_turn: Number


@inlined
def _observe_turn(turn: Turn, out: Observation) -> None:
    out.has_drawn, out.has_played, out.owes_wild = turn.drawn, turn.played, turn.owes_wild
    out.uno_plays, out.to_lay = turn.uno_plays * 0.1, turn.to_lay * 0.1
    out.will_reverse, out.will_skip = turn.reversed, turn.skips
    out.will_draw = 2 * turn.draw_twos * 0.1


@inlined
def observe(table: Table, hand: Hand, seat: int, out: Observation) -> None:
    for card in range(CARD_KINDS):
        out.hand[card] = hand.copies[card]
    out.uno_colour[colour_shown(table.uno_top)] = 1
    out.uno_face[face_of(table.uno_top)] = table.uno_top < WILD
    for place in range(PILES):
        out.needs[place, table.piles[place].needs] = 1
        out.needs[place, 0] = table.piles[place].size == 0
    out.round[table.round - 1] = 1
    for nth in range(table.players):
        player = table.seats[seat_from(table, seat, nth)]
        out.hand_size[nth], out.phase_down[nth] = player.hand_size * 0.1, player.phase_down
        out.score[nth], out.rounds_won[nth] = player.score * 0.01, player.rounds_won * 0.1
    for index in range(table.group_count):
        group = table.groups[index]
        out.group_kind[index, group.kind] = 1
        out.group_key[index], out.group_size[index] = group.key * 0.1, group.size * 0.1
        out.group_wilds[index] = group.wilds
    out.clockwise = table.direction == 1
    out.uno_size, out.draw_size = table.uno_size * 0.01, table.draw_size * 0.01
    _observe_turn(table.turn, out)


@inlined
def _shade(card: int) -> int:
    """Its colour, or COLOURS for a wild: all there is to tell of a card whose number is known."""
    return colour_of(in_hand(card))


@inlined
def _observe_group(group: Group, index: int, out: Details) -> None:
    out.group_least[index] = group.least * 0.1
    if group.kind == RUN:
        for number in range(group.key, group.key + group.size):
            out.group_cards[index, number] = (_shade(group.cards[number]) + 1) * 0.1
    else:
        for slot in range(slots_of(group)):
            out.group_cards[index, slot] = group.cards[slot] * 0.1


@inlined
def _observe_taken(turn: Turn, out: Details) -> None:
    if turn.barred_places:
        out.taken = (turn.taken + 1) * 0.01
        for place in range(len(out.barred)):
            out.barred[place] = has(turn.barred_places, place)


@inlined
def observe_details(table: Table, hand: Hand, seat: int, out: Details) -> None:
    for place in range(PILES):
        pile = table.piles[place]
        if pile.size:
            out.pile_top[place, _shade(top_of(pile))] = 1
        for number in range(pile.needs - pile.size, pile.needs):
            out.pile_cards[place, number] = (_shade(pile.cards[number]) + 1) * 0.1
    for index in range(table.group_count):
        _observe_group(table.groups[index], index, out)
        out.group_owner[index] = (table.groups[index].owner - seat) % table.players * 0.1
    for depth in range(table.uno_size - 1):
        out.uno_covered[depth] = (table.uno_pile[table.uno_size - 2 - depth] + 1) * 0.01
    for card in range(CARD_KINDS):
        out.dead[card] = table.dead[card] * 0.1
    _observe_taken(table.turn, out)
    out.must_answer, out.played_skip = table.turn.must_answer, table.turn.played_skip
    out.splits, out.round_turn = table.splits * 0.1, table.round_turns * 0.01
    out.starter[(table.starter - seat) % table.players] = 1


_DRAW, _END_TURN, _TAKE, _SWAP, _PHASE = "draw", "end the turn", "take", "swap", "lay the phase"
_CARDS = tuple(map(card_words, range(CARD_KINDS)))
_PLACES = (
    "the Uno pile",
    *(f"pile {pile + 1}" for pile in range(PILES)),
    *(f"group {group + 1}" for group in range(MAX_GROUPS)),
)
_NUMBERS = tuple(f"number {number}" for number in range(TOP_NUMBER + 1))
_WILD_AS = (*COLOUR_NAMES, *_NUMBERS)
_ACTIONS = (_DRAW, _END_TURN, _TAKE, _SWAP, _PHASE, *_CARDS, *_PLACES, *_WILD_AS)


def _actions_of(move: int) -> tuple[str, ...]:
    if move in (moves.DRAW, moves.END_TURN):
        return (_DRAW if move == moves.DRAW else _END_TURN,)
    if moves.action_of(move) == moves.ANNOUNCE:
        number, kind, key = moves.announced(move)
        of_the_set = () if number == moves.NO_SET else (_NUMBERS[number],)
        return _PHASE, *of_the_set, (COLOUR_NAMES if kind == COLOUR else _NUMBERS)[key]
    shown, place = moves.card_of(move), _PLACES[moves.place_of(move)]
    card, named = (
        _CARDS[in_hand(shown)],
        (_WILD_AS[shown - WILD_AS_COLOUR],) if shown > WILD else (),
    )
    return {
        moves.PLAY: (card, place, *named),
        moves.TAKE: (_TAKE, place, card, *named),
        moves.SWAP: (_SWAP, card, place),
        moves.LAY: (card,),
    }[moves.action_of(move)]


ENCODING = Encoding(
    Observation.dtype, observe, Details.dtype, observe_details, _ACTIONS, _actions_of
)
