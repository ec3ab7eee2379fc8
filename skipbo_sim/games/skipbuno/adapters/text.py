"""Skip-Buno-10 in words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from skipbo_sim.engine.contract import NOBODY
from skipbo_sim.engine.events import (
    DREW,
    GAME_ENDED,
    PASSED,
    PILE_CLOSED,
    PLAYED,
    ROUND_BEGAN,
    ROUND_ENDED,
    SHUFFLED,
    Event,
)
from skipbo_sim.engine.game import Words, status_line
from skipbo_sim.games.skipbuno import moves
from skipbo_sim.games.skipbuno.cards import (
    CARD_KINDS,
    TOP_NUMBER,
    WILD,
    WILD_AS_COLOUR,
    colour_of,
    face_of,
)
from skipbo_sim.games.skipbuno.events import (
    FORGOT_UNO,
    HESITATED,
    REVERSED,
    RUN_SPLIT,
    SCORED,
    SUGGESTED,
    TURN_LOST,
)
from skipbo_sim.games.skipbuno.legal import FAULTS
from skipbo_sim.games.skipbuno.places.groups import card_at, slots_of
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, SET, Group, Hand, Phase, Table
from skipbo_sim.support.wording import counted, listed

COLOUR_NAMES = ("red", "yellow", "green", "blue")
_NUMBER_NAMES = tuple(str(number) for number in range(TOP_NUMBER + 1))
FACE_NAMES = (*_NUMBER_NAMES, "Skip", "Reverse", "Draw 2")

_CARD_MOVES = {
    moves.PLAY: "play {card} on {place}",
    moves.TAKE: "take {card} from {place}",
    moves.SWAP: "swap {card} for a wild in {place}",
    moves.LAY: "lay {card}",
}
_HAPPENINGS = {
    RUN_SPLIT: "the run splits",
    PILE_CLOSED: "the pile is dead",
    SHUFFLED: "the draw pile is remade",
    FORGOT_UNO: "Uno goes unsaid",
    REVERSED: "play reverses",
    TURN_LOST: "the next player loses a turn",
    SUGGESTED: "a play is suggested",
}


def card_words(card: int) -> str:
    if card < WILD:
        return f"{COLOUR_NAMES[colour_of(card)]} {FACE_NAMES[face_of(card)]}"
    if card == WILD:
        return "wild"
    return f"wild as {(COLOUR_NAMES + _NUMBER_NAMES)[card - WILD_AS_COLOUR]}"


def place_words(place: int) -> str:
    if place == moves.UNO:
        return "the Uno pile"
    if place < moves.FIRST_GROUP:
        return f"pile {place - moves.FIRST_PILE + 1}"
    return f"group {place - moves.FIRST_GROUP + 1}"


def _group_name(kind: int, key: int) -> str:
    if kind == COLOUR:
        return f"a {COLOUR_NAMES[key]} group"
    return f"a set of {key}s" if kind == SET else f"a run from {key}"


def move_words(move: int) -> str:
    if move in (moves.DRAW, moves.END_TURN):
        return "draw" if move == moves.DRAW else "end the turn"
    if moves.action_of(move) == moves.ANNOUNCE:
        number, kind, key = moves.announced(move)
        first = "" if number == moves.NO_SET else f"{_group_name(SET, number)} and "
        return f"lay {first}{_group_name(kind, key)}"
    return _CARD_MOVES[moves.action_of(move)].format(
        card=card_words(moves.card_of(move)), place=place_words(moves.place_of(move))
    )


def _cards_words(cards: Iterable[int]) -> str:
    return ", ".join(map(card_words, sorted(cards)))


def hand_words(hand: Hand) -> str:
    held = (card for card in range(CARD_KINDS) for _ in range(hand.copies[card]))
    return _cards_words(held) or "empty"


def _seats_in(events: Sequence[Event]) -> list[int]:
    return sorted({event.seat for event in events})


def _round_ends(by_kind: Mapping[int, list[Event]]) -> Iterator[str]:
    """Hesitation can end several rounds in one move."""
    for end in by_kind[ROUND_ENDED]:
        how = "reaches the turn limit" if end.seat == NOBODY else f"goes to seat {end.seat + 1}"
        yield f"round {end.amount} {how}"
    totals = {score.seat: score.detail for score in by_kind[SCORED]}
    yield f"the scores are {listed(list(totals.values()))}"
    if not by_kind[GAME_ENDED]:
        number, first_card = by_kind[ROUND_BEGAN][-1].amount, by_kind[PLAYED][-1].card
        yield f"round {number} opens on {card_words(first_card)}"


def story(move: int, events: Sequence[Event]) -> str:
    by_kind = defaultdict[int, list[Event]](list)
    for event in events:
        by_kind[event.kind].append(event)
    verb, _, rest = move_words(move).partition(" ")
    told = ["passes" if by_kind[PASSED] else f"{verb}s {rest}".strip()]
    told += [words for kind, words in _HAPPENINGS.items() if by_kind[kind]]
    told += [f"seat {seat + 1} hesitates" for seat in _seats_in(by_kind[HESITATED])]
    for seat in [] if by_kind[ROUND_BEGAN] else _seats_in(by_kind[DREW]):
        drawn = (draw.card for draw in by_kind[DREW] if draw.seat == seat)
        told.append(f"seat {seat + 1} gets {_cards_words(drawn)}")
    if by_kind[ROUND_ENDED]:
        told += _round_ends(by_kind)
    return "; ".join(told)


def phase_words(phase: Phase) -> str:
    if phase.kind == COLOUR:
        return f"{phase.size} of one colour"
    first = f"a set of {phase.set_size} and " if phase.set_size else ""
    return f"{first}a {'run' if phase.kind == RUN else 'set'} of {phase.size}"


def uno_takes(table: Table) -> str:
    """Wilds aside."""
    top = table.uno_top
    if top >= WILD:
        return COLOUR_NAMES[top - WILD_AS_COLOUR]
    return f"{COLOUR_NAMES[colour_of(top)]} or {FACE_NAMES[face_of(top)]}"


def group_cards(group: Group) -> list[int]:
    if group.kind == RUN:
        return list(group.cards[group.key : group.key + group.size])
    slots = range(slots_of(group))
    naturals = [card_at(group, slot) for slot in slots for _ in range(group.cards[slot])]
    return naturals + [WILD] * group.wilds


def _turn_notes(table: Table) -> Iterator[str]:
    turn = table.turn
    notes = (
        (turn.drawn, "has drawn"),
        (turn.barred_places, f"can't put back {card_words(turn.taken)}"),
        (turn.uno_plays, f"has made {counted(turn.uno_plays, 'Uno play')}"),
        (turn.to_lay, f"has {counted(turn.to_lay, 'card')} of the phase still to lay"),
        (turn.owes_wild, "must play the freed wild"),
        (turn.reversed, "will reverse play"),
        (turn.skips, "will cost the next player a turn"),
        (turn.draw_twos and turn.played, f"will make them draw {2 * turn.draw_twos}"),
        (turn.must_answer, f"must stack a Draw 2 or draw {2 * turn.draw_twos}"),
    )
    return (words for applies, words in notes if applies)


def table_words(table: Table) -> str:
    way = "clockwise" if table.direction == 1 else "anticlockwise"
    lines = [
        status_line(table),
        f"Round {table.round} of {table.rules.rounds}, going {way}: {phase_words(table.phase)}",
        f"Uno pile of {table.uno_size} shows {card_words(table.uno_top)}",
    ]
    for number, pile in enumerate(table.piles, 1):
        shows = f"shows {card_words(pile.cards[pile.needs - 1])} and needs {pile.needs}"
        lines.append(f"Pile {number} {shows if pile.size else 'is empty'}")
    for number, group in enumerate(table.groups[: table.group_count], 1):
        cards = ", ".join(map(card_words, group_cards(group))) or "no cards yet"
        name = _group_name(group.kind, group.key)
        lines.append(f"Group {number}, {name} laid as {group.least}: {cards}")
    for number, seat in enumerate(table.seats[: table.players], 1):
        down = ", phase down" if seat.phase_down else ""
        lines.append(
            f"Seat {number}: {counted(seat.hand_size, 'card')} in hand{down},"
            f" {counted(seat.score, 'point')}, {counted(seat.rounds_won, 'round')} won"
        )
    lines.append(f"{counted(table.draw_size, 'card')} to draw, {sum(table.dead)} dead")
    notes = [] if table.over else list(_turn_notes(table))
    if notes:
        lines.append(f"Seat {table.seat + 1} {listed(notes)}")
    return "\n".join(lines)


WORDS = Words(move=move_words, story=story, table=table_words, hand=hand_words, faults=FAULTS)
