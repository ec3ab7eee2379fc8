"""What speaks for and against a line in Skip-Buno-10."""

from collections import Counter

import numpy as np

from skipbo_sim.bots.players import built_in, seated
from skipbo_sim.coach.lines import ENDS_A_LINE, world_of
from skipbo_sim.coach.reasons import HEADLINE, NOTHING, Fact, Facts, an_amount, so_many
from skipbo_sim.coach.skipbuno.words import the_card
from skipbo_sim.coach.tutor import Line
from skipbo_sim.engine.events import ROUND_ENDED
from skipbo_sim.games.skipbuno.adapters.text import COLOUR_NAMES, card_words
from skipbo_sim.games.skipbuno.cards import CARD_KINDS, SKIP, WILD, colour_of, face_of, points_of
from skipbo_sim.games.skipbuno.moves import DRAW, END_TURN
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


def _drawing(view: View) -> Fact:
    if view.must_draw:
        return Fact(f"costs you your turn and {view.must_draw} more cards", -3)
    share = _share_of_outs(view) if view.draw_size else 0
    if share < 0.01:
        return Fact("brings a new card, and you can still play after it", 1)
    if share == 1:
        return Fact("lets you go out whichever card comes", 1)
    outs = f"{int(100 * share)}% of the cards that you can't see"
    return Fact(f"brings a new card, and {outs} would let you go out in this turn", 1)


def _going_out(line: Line) -> Fact:
    first, cards = line.views[0], line.views[0].hand_size()
    all_of_them = f"all {cards} of your cards" if cards > 2 else "your whole hand"
    deed = "takes a card with which you play your whole hand" if line.moves[0].is_take else ""
    return Fact(f"{deed or f'plays {all_of_them}'} and wins round {first.round}", 10 * HEADLINE)


def _kept(hand: list[int]) -> Fact:
    points = sum(map(points_of, hand))
    named = [the_card(c) if n == 1 else so_many(n, card_words(c)) for c, n in Counter(hand).items()]
    cards = listed(named) if len(hand) <= _FEW else so_many(len(hand), "card")
    worth = -0.5 * len(hand) - 0.03 * (points - points_of(WILD) * hand.count(WILD))
    return an_amount(f"leaves you holding {{}} ({points} points)", cards, worth)


def _wilds(had: int, kept: int) -> Fact:
    if kept > had:
        return Fact("gains you a wild", 1)
    if kept < had:
        return an_amount("spends {}", so_many(had - kept, "wild"), -0.7 * (had - kept))
    return Fact(f"keeps your wild{'s' * (had > 1)}", 0) if had else NOTHING


def _next_player(last: View) -> Fact:
    step = last.direction * (-1 if last.will_reverse else 1)
    seat = (last.seat - 1 + step) % last.players + 1
    cards = last.hand_size(seat)
    who, threat = f"seat {seat}, who holds {so_many(cards, 'card')}", 3 / (1 + cards)
    if last.will_draw:
        return Fact(f"aims a Draw 2 at {who}", 1.2 + threat)
    if last.will_skip:
        return Fact(f"skips {who}", 0.6 + threat)
    return Fact(f"gives the turn to {who}" * (last.will_reverse or cards <= _FEW), -threat)


def _uno_colour(last: View) -> Fact:
    held = sum(card != WILD and colour_of(card) == last.uno_colour for card in last.hand)
    words = f"leaves the Uno pile {COLOUR_NAMES[last.uno_colour]}, a colour in which you hold {{}}"
    return an_amount(words, so_many(held, "card"), 0.16 * held)


def _actions(hand: list[int]) -> Fact:
    count = sum(card != WILD and face_of(card) >= SKIP for card in hand)
    words = f"keeps {so_many(count, 'action card')}, which only the Uno pile takes"
    return Fact(words, -0.16 * count) if count else NOTHING


def facts(line: Line) -> Facts:
    first, last = line.views[0], line.views[-2]
    if line.wins:
        return {"hand": _going_out(line)}
    if line.moves[-1].is_draw:
        return {"draw": _drawing(last)}
    lays = last.phase_down() and not first.phase_down()
    found = {
        "hand": _kept(last.hand),
        "wilds": _wilds(first.holds(WILD), last.holds(WILD)),
        "phase": Fact("lays your phase, which opens every group to you", 2.5) if lays else NOTHING,
        "actions": _actions(last.hand),
        "next player": _next_player(last),
        "colour": _uno_colour(last),
    }
    if first.must_draw:
        found["draw"] = Fact(f"passes on the {first.must_draw} cards that you would draw", 3)
    elif first.draw() and not last.has_drawn:
        found["draw"] = Fact("gives up your draw, which must come before any play", 0)
    return found
