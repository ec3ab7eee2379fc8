"""Skip-Buno-10 as it is seen and played at a table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from skipbo_sim.engine import events as shared_kinds
from skipbo_sim.engine.events import NONE, Event
from skipbo_sim.games.shared import scenes
from skipbo_sim.games.skipbuno import events as kinds
from skipbo_sim.games.skipbuno import legal, moves
from skipbo_sim.games.skipbuno.adapters.text import (
    COLOUR_NAMES,
    FACE_NAMES,
    card_words,
    group_cards,
    move_words,
    phase_words,
)
from skipbo_sim.games.skipbuno.cards import (
    BLUE,
    CARD_KINDS,
    DRAW_TWO,
    RED,
    REVERSE,
    SKIP,
    WILD,
    WILD_AS_COLOUR,
    WILD_AS_NUMBER,
    YELLOW,
    card_with,
    colour_of,
    face_of,
    in_hand,
)
from skipbo_sim.games.skipbuno.moves import FIRST_GROUP, FIRST_PILE, UNO, action_of, card_of
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, SET, Group, Hand, Pile, Table
from skipbo_sim.scenes.scene import (
    HAND,
    MOVER,
    Area,
    Card,
    Choice,
    Gesture,
    Scene,
    Scenery,
    Spot,
    Telling,
)
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted

_DRAW, _PHASE, _END = "draw", "phase", "end"
_SIGNS = {
    SKIP: "\N{CIRCLED DIVISION SLASH}",
    REVERSE: "\N{RIGHTWARDS ARROW OVER LEFTWARDS ARROW}",
    DRAW_TWO: "+2",
}
_PAST_TENSE = {"play": "played", "take": "took", "swap": "swapped", "lay": "laid"}
_HAPPENINGS = {
    shared_kinds.PASSED: "passed",
    kinds.RUN_SPLIT: "split the run",
    kinds.FORGOT_UNO: "forgot to say Uno",
    kinds.HESITATED: "paused too long, which ended the turn",
    kinds.SUGGESTED: "suggested a play",
    kinds.REVERSED: "reversed the direction of play",
    kinds.TURN_LOST: "lost a turn",
}


def card(code: int, known_as: int | None = None) -> Card:
    """`known_as` is the number that moves have for it, if that isn't its own."""
    name, known_as = card_words(code), code if known_as is None else known_as
    if code < WILD:
        face, colour = face_of(code), COLOUR_NAMES[colour_of(code)]
        caption = FACE_NAMES[face] if face in _SIGNS else ""
        return Card(name, _SIGNS.get(face, str(face)), colour, caption, True, known_as)
    if code >= WILD_AS_NUMBER:
        return Card(name, str(code - WILD_AS_NUMBER), "wild", "wild", False, known_as)
    colour = "wild" if code == WILD else COLOUR_NAMES[code - WILD_AS_COLOUR]
    return Card(name, "\N{BLACK STAR}", colour, "wild", code != WILD, known_as)


def _place_id(place: int) -> str:
    if place == UNO:
        return "uno"
    return (
        f"pile{place - FIRST_PILE + 1}"
        if place < FIRST_GROUP
        else f"group{place - FIRST_GROUP + 1}"
    )


def _pile(number: int, pile: Pile) -> Spot:
    top = [pile.cards[pile.needs - 1]] if pile.size else []
    cards = [card(WILD_AS_NUMBER + pile.needs - 1 if c == WILD else c, c) for c in top]
    needs = f"needs {pile.needs}" if pile.size else "0 or 1"
    return Spot(_place_id(FIRST_PILE + number), f"Pile {number + 1}", cards, note=needs)


def _group(number: int, group: Group) -> Spot:
    names = {SET: f"{group.key}s", RUN: "run"}
    kind = names.get(group.kind) or COLOUR_NAMES[group.key]
    cards = [card(code) for code in group_cards(group)]
    return Spot(_place_id(FIRST_GROUP + number), f"Group {number + 1}: {kind}", cards, "row")


def _seat(table: Table, seat: int, hand: Hand | None) -> Area:
    player, held = table.seats[seat], None
    if hand is not None:
        held = [card(code) for code in range(CARD_KINDS) for _ in range(hand.copies[code])]
    notes = [counted(player.score, "point")]
    notes += ["phase down"] * player.phase_down + ["Uno!"] * (player.hand_size == 1)
    return Area([scenes.hand_spot(held, player.hand_size)], notes)


def _pending(table: Table) -> Iterator[str]:
    turn, limit = table.turn, table.rules.uno_plays_per_turn
    if limit:
        yield f"{counted(limit - turn.uno_plays, 'Uno play')} left"
    if turn.reversed:
        yield "play will reverse"
    if turn.draw_twos and not turn.must_answer:
        yield f"the next player will draw {2 * turn.draw_twos}"
    if turn.skips:
        yield "the next player will lose a turn"


def _prompt(table: Table) -> str:
    turn = table.turn
    if turn.to_lay:
        return f"Pick the cards of your phase, one by one: {turn.to_lay} to go."
    if turn.must_answer:
        return f"Stack a Draw 2 on the Uno pile, or draw {2 * turn.draw_twos} and lose your turn."
    if turn.owes_wild:
        return "Now play the wild that you freed."
    if turn.drawn or turn.played:
        return "Play as many cards as you like, then end your turn."
    return "You may draw one card, or take one from the table. Then play."


def scene(table: Table, hands: Mapping[int, Hand], events: Array) -> Scene:
    top = card(table.uno_top, in_hand(table.uno_top))
    matches = top.colour if table.uno_top >= WILD else f"{top.colour} or {top.caption or top.face}"
    uno = Spot(_place_id(UNO), "Uno pile", [top], note=matches)
    piles = [_pile(number, pile) for number, pile in enumerate(table.piles)]
    groups = [_group(*each) for each in enumerate(table.groups[: table.group_count])]
    pending = [] if table.over else list(_pending(table))
    middle = [Area([scenes.draw_spot(table.draw_size), uno, *piles], pending)]
    draw = f"Draw {2 * table.turn.draw_twos}" if table.turn.must_answer else "Draw"
    buttons = [(_DRAW, draw), (_PHASE, "Lay phase"), (_END, "End turn")]
    return Scene(
        middle=[*middle, Area(groups)] if groups else middle,
        seats=[_seat(table, seat, hands.get(seat)) for seat in range(table.players)],
        heading=f"Round {table.round} of {table.rules.rounds}. Phase: {phase_words(table.phase)}."
        + " Play goes backwards." * (table.direction < 0),
        prompt=_prompt(table),
        buttons=[] if table.turn.to_lay else buttons,
        shortcut="Lay the rest for me" if table.turn.to_lay else "",
    )


def gesture(move: int) -> Gesture:
    action, code, place = action_of(move), card_of(move), _place_id(moves.place_of(move))
    if move in (moves.DRAW, moves.END_TURN):
        return Gesture(target=_DRAW if move == moves.DRAW else _END)
    if action == moves.ANNOUNCE:
        return Gesture(target=_PHASE)
    if action == moves.TAKE:
        return Gesture(place, card(code), HAND)
    return Gesture(HAND, card(in_hand(code)), "" if action == moves.LAY else place)


def _phase_choices(table: Table, move: int) -> Iterator[Choice]:
    (number, kind, key), phase = moves.announced(move), table.phase
    if number != moves.NO_SET:
        yield Choice(f"Which number for your set of {phase.set_size}?", f"{number}s")
    if kind == COLOUR:
        yield Choice("Which colour?", COLOUR_NAMES[key], always_asked=True)
    elif kind == RUN:
        run = f"{key} to {key + phase.size - 1}"
        yield Choice(f"Which run of {phase.size}?", run, always_asked=True)
    else:
        question = f"With the set of {number}s, which set of {phase.size}?"
        yield Choice(question, f"{key}s", always_asked=True)


def choices(table: Table, move: int) -> tuple[str, Sequence[Choice]]:
    action, code = action_of(move), card_of(move)
    if action == moves.ANNOUNCE:
        return "", list(_phase_choices(table, move))
    if action == moves.TAKE:
        return "Take", ()
    if action == moves.SWAP:
        return "Swap", [Choice("Add it, or swap it?", "Swap it for the wild")]
    if action != moves.PLAY:
        return "", ()
    if code >= WILD_AS_NUMBER:
        return "Add", [Choice("As which number?", str(code - WILD_AS_NUMBER), card=card(code))]
    if code >= WILD_AS_COLOUR:
        return "Play", [Choice("Name a colour", card(code).colour, card=card(code))]
    if moves.place_of(move) >= FIRST_GROUP:
        return "Add", [Choice("Add it, or swap it?", "Add it to the group")]
    return "Play", ()


def _deed(move: int) -> str:
    if move == moves.END_TURN:
        return "ended the turn"
    verb, _, rest = move_words(move).partition(" ")
    if action_of(move) == moves.ANNOUNCE:
        return f"began to lay {rest}"
    return f"{_PAST_TENSE[verb]} a {rest}"


def tell(move: int, events: Sequence[Event]) -> list[Telling]:
    told = [] if move == moves.DRAW else [Telling(MOVER, _deed(move))]
    drawn, dealing = Counter[int](), False
    for event in events:
        dealing |= event.kind == shared_kinds.ROUND_BEGAN
        if event.kind in _HAPPENINGS:
            told.append(Telling(event.seat, _HAPPENINGS[event.kind]))
        elif event.kind == shared_kinds.DREW and not dealing:
            drawn[event.seat] += 1
        elif event.kind == shared_kinds.PILE_CLOSED:
            told.append(
                Telling(NONE, f"Pile {event.place - FIRST_PILE + 1} reached 12 and is dead")
            )
        elif event.kind == shared_kinds.SHUFFLED:
            told.append(Telling(NONE, "The draw pile was remade"))
        elif event.kind == shared_kinds.ROUND_ENDED:
            how = "won round {}" if event.seat != NONE else "Round {} reached the turn limit"
            told.append(Telling(event.seat, how.format(event.amount), True))
        elif event.kind == kinds.SCORED:
            points = f"got {counted(event.amount, 'point')}, for a total of {event.detail}"
            told.append(Telling(event.seat, points, True))
    draws = [Telling(seat, f"drew {counted(count, 'card')}") for seat, count in drawn.items()]
    return draws + told if move == moves.DRAW else told + draws


SCENERY = Scenery(
    scene=scene,
    gesture=gesture,
    choices=choices,
    tell=tell,
    vague_faults=(legal.NO_SUCH_MOVE, legal.WRONG_PHASE, legal.NO_SUCH_WILD),
    revealing_events=(shared_kinds.ROUND_ENDED,),
    ending_targets=(),
    pitch="Skip-Bo, Uno and Phase 10 at once: shed your hand, and keep your score low.",
    emblem=[card(card_with(*each)) for each in ((RED, SKIP), (YELLOW, 10), (BLUE, DRAW_TWO))],
    length_option=("rounds", "Rounds"),
    handicap_option="hand_size",
)
