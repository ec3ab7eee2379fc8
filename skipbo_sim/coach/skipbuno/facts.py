"""What speaks for and against a line in Skip-Buno-10."""

from collections import Counter

import numpy as np

from skipbo_sim.bots.players import built_in, seated
from skipbo_sim.coach.judging.lines import ENDS_A_LINE, world_of
from skipbo_sim.coach.skipbuno.words import the_card
from skipbo_sim.coach.tutoring.reasons import (
    HEADLINE,
    NOTHING,
    Fact,
    Facts,
    an_amount,
    drawback,
    so_many,
)
from skipbo_sim.coach.tutoring.tutor import Line
from skipbo_sim.engine.events import ROUND_ENDED
from skipbo_sim.games.skipbuno.adapters.text import COLOUR_NAMES, card_words
from skipbo_sim.games.skipbuno.cards import (
    CARD_KINDS,
    SKIP,
    TOP_NUMBER,
    WILD,
    colour_of,
    face_of,
    points_of,
)
from skipbo_sim.games.skipbuno.moves import DRAW, END_TURN
from skipbo_sim.games.skipbuno.places.phases import PHASES
from skipbo_sim.games.skipbuno.state import RUN, SET
from skipbo_sim.native.records import editable
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State, View, events_of
from skipbo_sim.positions.steps import steps_of
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import listed

_FEW = 3  # Cards that are named one by one, and a hand that is close to going out.


def _goes_out(state: State, agent: Array) -> bool:
    game, move = state._game, DRAW
    while move != END_TURN:
        state = State(game, state._data).apply(Move(game, move))
        kinds = set(events_of(state)["kind"].tolist())
        if move != DRAW and kinds & ENDS_A_LINE:
            return ROUND_ENDED in kinds
        move = steps_of(game.engine).ask(state._data, agent)
    return False


def _share_of_outs(view: View) -> float:
    """Of the cards that the seat can't see, those with which `planner` finds a way to go out."""
    game = view._game
    world = editable(game.engine.state, world_of(view)._data)
    pile = world["draw_pile"]["cards"][: view.draw_size]
    unseen = np.bincount(pile, minlength=CARD_KINDS) - world["hands"]["copies"][view.seat - 1]
    unseen += world["hands"]["copies"].sum(axis=0)
    agent, outs = seated(game, built_in(game, "planner", {}), 0, 0, 0), 0
    for card in np.flatnonzero(unseen):
        pile[:] = card
        outs += unseen[card] * _goes_out(State(game, world.tobytes()), agent.copy())
    return float(outs / unseen.sum())


def _drawing(view: View) -> Facts:
    if view.must_draw:
        costs = drawback(-3, f"costs you your turn and {view.must_draw} more cards")
        return {"draw": costs, "draw two": Fact(0, "keeps your Draw 2 for later")}
    share = _share_of_outs(view) if view.draw_size else 0
    if share < 0.01:
        return {"draw": Fact(1, "brings a new card, and your turn goes on")}
    if share == 1:
        return {"draw": Fact(HEADLINE, "lets you go out whichever card comes")}
    outs = f"at least {int(100 * share)}% of the cards that you can't see"
    return {"draw": Fact(1, f"brings a new card, and {outs} would let you go out in this turn")}


def _going_out(line: Line) -> Fact:
    first, cards = line.views[0], line.views[0].hand_size()
    deed = f"plays all {cards} of your cards" if cards > 2 else "plays your whole hand"
    if line.moves[0].is_take:
        deed = "brings a card that lets you play your whole hand"
    if line.moves[0].is_draw:
        deed = "lets you go out whichever card comes,"
    prize = "the game" if line.is_sure else f"round {first.round}"
    return Fact(10 * HEADLINE, f"{deed} and wins {prize}")


def _kept(hand: list[int]) -> Fact:
    points = sum(map(points_of, hand))
    named = [the_card(c) if n == 1 else so_many(n, card_words(c)) for c, n in Counter(hand).items()]
    cards = listed(named) if len(hand) <= _FEW else so_many(len(hand), "card")
    worth = -0.5 * len(hand) - 0.03 * (points - points_of(WILD) * hand.count(WILD))
    return an_amount(worth, f"leaves you holding {{}} ({points} points)", cards)


def _shed(first: View, last: View) -> Fact:
    count = first.hand_size() - last.hand_size()
    return Fact(0.01, f"sheds {so_many(count, 'card')}") if count > 0 else NOTHING


def _taken(line: Line, last: View) -> Fact:
    first, move = line.views[0], line.moves[0]
    if not move.is_take:
        return NOTHING
    card = WILD if move.is_wild else move.card
    is_played = last.holds(card) <= first.holds(card)
    use = "and plays it in this turn" if is_played else "which is known, unlike a drawn card"
    return Fact(0.02 * is_played, f"takes {the_card(card)}, {use}")


def _wilds(had: int, kept: int) -> Fact:
    if kept > had:
        return Fact(1, f"gains you {so_many(kept - had, 'wild')}")
    if kept < had:
        return an_amount(-0.7 * (had - kept), "spends {}", so_many(had - kept, "wild"))
    return Fact(0, f"keeps your wild{'s' * (had > 1)}") if had else NOTHING


def _short_of_phase(view: View) -> int:
    """How many more cards the hand needs for it."""
    set_size, kind, size = PHASES[view.round - 1].tolist()
    cards = [card for card in view.hand if card != WILD and face_of(card) < SKIP]
    faces, numbers = Counter(map(face_of, cards)), range(TOP_NUMBER + 1)

    def with_a_set_of(number: int) -> int:
        left = faces - Counter({number: set_size})
        if kind == RUN:
            other = max(len(left.keys() & numbers[at : at + size]) for at in numbers)
        else:
            other = max(
                (left if kind == SET else Counter(map(colour_of, cards))).values(), default=0
            )
        return min(faces[number], set_size) + min(other, size)

    short = set_size + size - view.holds(WILD) - max(map(with_a_set_of, numbers))
    return int(max(short, 1 + bool(set_size) - len(cards)))  # Each group needs a number card.


def _phase(first: View, last: View) -> Fact:
    if last.phase_down():
        is_new = not first.phase_down()
        return Fact(3, "lays your phase, which opens every group to you") if is_new else NOTHING
    short = _short_of_phase(last)
    if short <= 0:
        return Fact(2, "keeps all the cards of your phase")
    lack = f"{so_many(short, 'card')} short of your phase"
    return Fact(1.5 / short - 1.5 / _FEW, f"leaves you only {lack}", f"leaves you {lack}")


def _next_player(last: View) -> Fact:
    step = last.direction * (-1 if last.will_reverse else 1)
    seat = (last.seat - 1 + step) % last.players + 1
    cards = last.hand_size(seat)
    who, threat = f"seat {seat}, who holds {so_many(cards, 'card')}", 3 / (1 + cards)
    if last.will_draw:
        return Fact(1.2 + threat, f"aims a Draw 2 at {who}")
    if last.will_skip:
        return Fact(0.6 + threat, f"skips {who}")
    words = f"gives the turn to {who}"
    return Fact(-threat, words * (cards > _FEW), words * (last.will_reverse or cards <= _FEW))


def _uno_colour(last: View) -> Fact:
    held = sum(card != WILD and colour_of(card) == last.uno_colour for card in last.hand)
    words = f"leaves the Uno pile {COLOUR_NAMES[last.uno_colour]}, like {{}} in your hand"
    if not held:
        return drawback(0, words.format("no card"))
    return an_amount(0.16 * held, words, so_many(held, "card"))


def _actions(first: View, last: View) -> Fact:
    had, kept = (sum(c != WILD and face_of(c) >= SKIP for c in v.hand) for v in (first, last))
    words = "{} {}, which only the Uno pile takes"
    merit = words.format("gets rid of", so_many(had - kept, "action card")) if had > kept else ""
    fault = words.format("keeps", so_many(kept, "action card")) if kept else ""
    return Fact(0.16 * (had - kept), merit, fault)


def facts(line: Line) -> Facts:
    first, last = line.views[0], line.views[-2]
    if line.wins:
        return {"hand": _going_out(line)}
    if line.moves[-1].is_draw:
        return _drawing(last)
    found = {
        "hand": _kept(last.hand),
        "shed": _shed(first, last),
        "taken": _taken(line, last),
        "wilds": _wilds(first.holds(WILD), last.holds(WILD)),
        "phase": _phase(first, last),
        "actions": _actions(first, last),
        "next player": _next_player(last),
        "colour": _uno_colour(last),
    }
    if first.must_draw:
        found["draw"] = Fact(3, f"passes on the {first.must_draw} cards that you would draw")
    elif first.draw() and not last.has_drawn:
        found["draw"] = drawback(0, "gives up your draw, which must come before any play")
    return found
