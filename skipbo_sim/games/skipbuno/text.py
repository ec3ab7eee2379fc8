"""Skip-Buno-10 in words."""

from collections.abc import Iterator

from skipbo_sim.core.engine import NOBODY
from skipbo_sim.core.game import Words
from skipbo_sim.core.wording import counted, listed, standing
from skipbo_sim.games.skipbuno import counts
from skipbo_sim.games.skipbuno.cards import (
    CARD_KINDS,
    TOP_NUMBER,
    WILD,
    WILD_AS_COLOUR,
    colour_of,
    face_of,
)
from skipbo_sim.games.skipbuno.groups import card_at, slots_of
from skipbo_sim.games.skipbuno.legal import FAULTS
from skipbo_sim.games.skipbuno.moves import (
    ANNOUNCE,
    DRAW,
    END_TURN,
    FIRST_GROUP,
    FIRST_PILE,
    LAY,
    NO_SET,
    PLAY,
    SWAP,
    TAKE,
    UNO,
    action_of,
    announced,
    card_of,
    place_of,
)
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, SET, Group, Hand, Phase, State, Table

COLOUR_NAMES = ("red", "yellow", "green", "blue")
_NUMBER_NAMES = tuple(str(number) for number in range(TOP_NUMBER + 1))
FACE_NAMES = (*_NUMBER_NAMES, "Skip", "Reverse", "Draw 2")

_CARD_MOVES = {
    PLAY: "play {card} on {place}",
    TAKE: "take {card} from {place}",
    SWAP: "swap {card} for a wild in {place}",
    LAY: "lay {card}",
}
_EVENTS = {
    counts.SPLIT: "the run splits",
    counts.PILE_DEAD: "the pile is dead",
    counts.REMADE: "the draw pile is remade",
    counts.FORGOT_UNO: "Uno goes unsaid",
    counts.REVERSED: "play reverses",
    counts.TURN_LOST: "the next player loses a turn",
    counts.SUGGESTED: "a play is suggested",
}


def card_words(card: int) -> str:
    if card < WILD:
        return f"{COLOUR_NAMES[colour_of(card)]} {FACE_NAMES[face_of(card)]}"
    if card == WILD:
        return "wild"
    return f"wild as {(COLOUR_NAMES + _NUMBER_NAMES)[card - WILD_AS_COLOUR]}"


def _place_words(place: int) -> str:
    if place == UNO:
        return "the Uno pile"
    if place < FIRST_GROUP:
        return f"pile {place - FIRST_PILE + 1}"
    return f"group {place - FIRST_GROUP + 1}"


def _group_name(kind: int, key: int) -> str:
    if kind == COLOUR:
        return f"a {COLOUR_NAMES[key]} group"
    return f"a set of {key}s" if kind == SET else f"a run from {key}"


def move_words(move: int) -> str:
    if move in (DRAW, END_TURN):
        return "draw" if move == DRAW else "end the turn"
    if action_of(move) == ANNOUNCE:
        number, kind, key = announced(move)
        first = "" if number == NO_SET else f"{_group_name(SET, number)} and "
        return f"lay {first}{_group_name(kind, key)}"
    return _CARD_MOVES[action_of(move)].format(
        card=card_words(card_of(move)), place=_place_words(place_of(move))
    )


def _cards_words(copies: list[int]) -> str:
    return ", ".join(card_words(card) for card in range(CARD_KINDS) for _ in range(copies[card]))


def hand_words(hand: Hand) -> str:
    return _cards_words(hand.copies) or "empty"


def _deed(before: State, move: int, after: State) -> str:
    if move == END_TURN and after.log.events[counts.PASSED] > before.log.events[counts.PASSED]:
        return "passes"
    verb, _, rest = move_words(move).partition(" ")
    return f"{verb}s {rest}".strip()


def _draws(before: State, move: int, after: State) -> Iterator[str]:
    """Who drew which cards face down."""
    mover = before.table.seat
    for seat in range(before.table.players):
        had = list(before.hands[seat].copies)
        if seat == mover and action_of(move) in _CARD_MOVES:
            had[min(card_of(move), WILD)] += 1 if action_of(move) == TAKE else -1
            had[WILD] += action_of(move) == SWAP
        gained = [now - was for was, now in zip(had, after.hands[seat].copies, strict=True)]
        if any(gained):
            yield f"seat {seat + 1} gets {_cards_words(gained)}"


def _round_ends(before: State, after: State) -> Iterator[str]:
    table = after.table
    for number in range(before.table.round, table.round + table.over):
        winner = after.log.rounds[number - 1].winner
        how = "reaches the turn limit" if winner == NOBODY else f"goes to seat {winner + 1}"
        yield f"round {number} {how}"
    yield f"the scores are {listed([seat.score for seat in table.seats[: table.players]])}"
    if not table.over:
        yield f"round {table.round} opens on {card_words(table.uno_top)}"


def story(before: State, move: int, after: State) -> str:
    told = [_deed(before, move, after)]
    told += [words for at, words in _EVENTS.items() if after.log.events[at] > before.log.events[at]]
    pauses = enumerate(zip(before.row.hesitations, after.row.hesitations, strict=True), 1)
    told += [f"seat {seat} hesitates" for seat, (was, now) in pauses if now > was]
    if after.table.round == before.table.round:
        told += _draws(before, move, after)
    if after.table.over or after.table.round > before.table.round:
        told += _round_ends(before, after)
    return "; ".join(told)


def phase_words(phase: Phase) -> str:
    if phase.kind == COLOUR:
        return f"{phase.size} of one colour"
    first = f"a set of {phase.set_size} and " if phase.set_size else ""
    return f"{first}a {'run' if phase.kind == RUN else 'set'} of {phase.size}"


def group_cards(group: Group) -> list[int]:
    if group.kind == RUN:
        return group.cards[group.key : group.key + group.size]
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
        (turn.draw_twos, f"will make them draw {2 * turn.draw_twos}"),
    )
    return (words for applies, words in notes if applies)


def table_words(table: Table) -> str:
    way = "clockwise" if table.direction == 1 else "anticlockwise"
    lines = [
        standing(table),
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
