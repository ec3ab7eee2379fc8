"""Skip-Buno-10 as it is seen and played at a table."""

from collections.abc import Iterator, Mapping, Sequence

from skipbo_sim.engine import events as shared_kinds
from skipbo_sim.games.shared import scenes
from skipbo_sim.games.skipbuno import legal, moves
from skipbo_sim.games.skipbuno.adapters import rulebook, telling
from skipbo_sim.games.skipbuno.adapters.faces import card
from skipbo_sim.games.skipbuno.adapters.laying import (
    group_words,
    missing_cards,
    named_groups,
    next_in_phase,
)
from skipbo_sim.games.skipbuno.adapters.text import (
    COLOUR_NAMES,
    group_cards,
    phase_words,
    uno_takes,
)
from skipbo_sim.games.skipbuno.cards import (
    BLUE,
    CARD_KINDS,
    DRAW_TWO,
    RED,
    SKIP,
    WILD,
    WILD_AS_COLOUR,
    WILD_AS_NUMBER,
    YELLOW,
    card_with,
    in_hand,
)
from skipbo_sim.games.skipbuno.moves import FIRST_GROUP, FIRST_PILE, UNO, action_of, card_of
from skipbo_sim.games.skipbuno.places.groups import has_room_for, leaves_orphans
from skipbo_sim.games.skipbuno.places.uno import uno_is_open
from skipbo_sim.games.skipbuno.state import RUN, SET, Group, Hand, Pile, Table
from skipbo_sim.scenes.scene import (
    HAND,
    Area,
    Choice,
    Gesture,
    Scene,
    Scenery,
    Spot,
)
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import a_number, capital, counted, listed

_DRAW, _PHASE, _END = "draw", "phase", "end"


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


def _group(table: Table, number: int, group: Group) -> Spot:
    names = {SET: f"{group.key}s", RUN: "run"}
    kind = names.get(group.kind) or COLOUR_NAMES[group.key]
    codes = group_cards(group)
    spare = {c for c in codes if not leaves_orphans(group, c) and has_room_for(table, group, c)}
    return Spot(
        _place_id(FIRST_GROUP + number),
        f"Group {number + 1}: {kind}",
        [card(code) for code in codes],
        "row",
        owner=group.owner + 1,
        takeable=sorted(spare),
    )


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
        left = limit - turn.uno_plays
        yield f"{counted(left, 'Uno play') if left else 'no Uno play'} left"
    if turn.reversed:
        yield "play will reverse"
    if turn.draw_twos and not turn.must_answer:
        unless = ", unless they stack a Draw 2" * (
            table.rules.stack_draw_two and not turn.played_skip
        )
        yield f"the next player will draw {2 * turn.draw_twos} and lose a turn{unless}"
    elif turn.skips:
        yield "the next player will lose a turn"


def _prompt(table: Table) -> str:
    turn = table.turn
    if turn.to_lay:
        return f"Pick {next_in_phase(table)}. Your phase has {counted(turn.to_lay, 'card')} to go."
    if turn.must_answer:
        return (
            "A Draw 2 was played at you. Stack one of yours on the Uno pile, or draw"
            f" {2 * turn.draw_twos} and lose your turn."
        )
    if turn.owes_wild:
        return "Now play the wild that you freed."
    if turn.drawn or turn.played:
        return "Play as many cards as you like, then end your turn."
    return "Draw a card, take one from the table, or play without drawing."


def scene(table: Table, hands: Mapping[int, Hand], events: Array) -> Scene:
    top = card(table.uno_top, in_hand(table.uno_top))
    uno = Spot(_place_id(UNO), "Uno pile", [top], note=uno_takes(table))
    piles = [_pile(number, pile) for number, pile in enumerate(table.piles)]
    groups = [_group(table, *each) for each in enumerate(table.groups[: table.group_count])]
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


def _phase_choices(table: Table, hand: Hand, move: int) -> list[list[Choice]]:
    """Either group may be named first. Those that take fewer wilds are offered earlier."""
    groups = named_groups(table.phase, move)
    names, wilds = [group_words(*group) for group in groups], missing_cards(hand, groups)

    def last(question: str, name: str) -> Choice:
        cost = f"with {counted(wilds, 'wild')}" if wilds else "with no wild"
        return Choice(question, capital(name), cost, always_asked=True, rank=wilds)

    if len(groups) == 1:
        return [[last("Which is your phase?", names[0])]]
    ways = []
    for at in range(len(set(names))):
        missing = missing_cards(hand, [groups[at]])
        held = f"you hold {groups[at].size - missing} of them"
        first = Choice(
            "Choose one group of your phase",
            capital(names[at]),
            held,
            always_asked=True,
            rank=missing,
        )
        ways.append([first, last(f"You chose {names[at]}. And the other?", names[1 - at])])
    return ways


def choices(table: Table, hand: Hand, move: int) -> tuple[str, Sequence[Sequence[Choice]]]:
    action, code = action_of(move), card_of(move)
    if action == moves.ANNOUNCE:
        return "", _phase_choices(table, hand, move)
    if action == moves.TAKE:
        return "Take", [()]
    if action == moves.SWAP:
        return "Swap", [[Choice("Add it, or swap it?", "Swap it for the wild")]]
    if action != moves.PLAY:
        return "", [()]
    if code >= WILD_AS_NUMBER:
        return "Add", [[Choice("As which number?", str(code - WILD_AS_NUMBER), card=card(code))]]
    if code >= WILD_AS_COLOUR:
        return "Play", [[Choice("Name a colour", card(code).colour, card=card(code))]]
    if moves.place_of(move) >= FIRST_GROUP:
        return "Add", [[Choice("Add it, or swap it?", "Add it to the group")]]
    return "Play", [()]


def no_move(table: Table, gesture: Gesture) -> str:
    if gesture.source == _DRAW:
        return "a card from the draw pile goes into your hand first: choose Draw"
    if gesture.source != HAND:
        return "a card on the table can only be taken into your hand, as your turn's draw"
    if gesture.target == HAND:
        return "that card is in your hand already"
    if gesture.target == _DRAW:
        return "nothing is ever put on the draw pile, and a turn ends without a discard"
    if gesture.target:
        return "a Skip, a Reverse or a Draw 2 goes only on the Uno pile"
    return "a phase is made of number cards and wilds"


def wanted(table: Table) -> str:
    needs = {pile.needs for pile in table.piles} | {0 for pile in table.piles if not pile.size}
    piles = f"the Skip-Bo piles take {a_number(listed(sorted(needs), 'or'))}"
    if not uno_is_open(table):
        return f"You have no Uno play left, and {piles}."
    return f"The Uno pile takes {uno_takes(table)}, and {piles}."


SCENERY = Scenery(
    scene=scene,
    gesture=gesture,
    choices=choices,
    tell=telling.tell,
    sheet=telling.sheet,
    ending=telling.ending,
    welcome=rulebook.welcome,
    rulebook=rulebook.rulebook,
    no_move=no_move,
    wanted=wanted,
    misfits=(
        *(legal.NO_MATCH, legal.UNO_LIMIT, legal.NOT_NEXT, legal.NOT_FOR_GROUP),
        legal.PHASE_NOT_DOWN,
    ),
    vague_faults=(legal.NO_SUCH_MOVE, legal.WRONG_PHASE, legal.NO_SUCH_WILD),
    revealing_events=(shared_kinds.ROUND_ENDED,),
    ending_targets=(),
    pitch="Skip-Bo, Uno and Phase 10 at once: shed your hand, and keep your score low.",
    emblem=[card(card_with(*each)) for each in ((RED, SKIP), (YELLOW, 10), (BLUE, DRAW_TWO))],
)
