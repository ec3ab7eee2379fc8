"""Skip-Buno-10's moves as a person would say them, and what speaks for and against a line."""

from collections import Counter

from skipbo_sim.engine.positions.move import Move
from skipbo_sim.engine.positions.view import View
from skipbo_sim.games.skipbuno.cards import DRAW_TWO, SKIP, WILD, colour_of, face_of, points_of
from skipbo_sim.games.skipbuno.moves import card_of
from skipbo_sim.games.skipbuno.phases import PHASES
from skipbo_sim.games.skipbuno.state import COLOUR, SET
from skipbo_sim.games.skipbuno.text import COLOUR_NAMES, card_words
from skipbo_sim.lab.coach.race import so_many
from skipbo_sim.lab.coach.tutor import HEADLINE, Fact, Facts, Line
from skipbo_sim.support.wording import listed

_FEW = 3  # Cards that are named one by one, and a hand that is close to going out.


def _card(card: int) -> str:
    return "a wild" if card == WILD else f"the {card_words(card)}"


def _group(kind: int, key: int, size: int) -> str:
    if kind == COLOUR:
        return f"{COLOUR_NAMES[key]} group"
    return f"set of {key}s" if kind == SET else f"run from {key} to {key + size - 1}"


def _place(view: View, move: Move) -> str:
    if not move.group:
        return "the Uno pile" if move.on_uno else f"Skip-Bo pile {move.pile}"
    at = move.group
    name = _group(view.group_kind(at), view.group_key(at), len(view.group_cards(at)))
    return f"the {name} (group {at})"


def _phase(view: View, move: Move) -> str:
    _, kind, size = PHASES[view.round - 1].tolist()
    first = f"a {_group(SET, move.set_number, 0)} and " * (move.set_number >= 0)
    return f"lay the phase, with {first}a {_group(kind, move.key, size)}"


def phrase(view: View, move: Move) -> str:
    if move.is_draw or move.is_end:
        return "draw a card" if move.is_draw else "end the turn"
    if move.is_announce:
        return _phase(view, move)
    card = _card(move.card)
    if move.is_lay:
        return f"lay {card}"
    place, stands_for = _place(view, move), card_of(move._code) > WILD
    if move.is_swap:
        return f"swap {card} for a wild in {place}"
    if move.is_take:
        return f"take {f'the wild that is the {move.face}' if stands_for else card} from {place}"
    if move.is_wild and move.on_uno:
        return f"play a wild on the Uno pile, and name {COLOUR_NAMES[move.colour]}"
    if move.is_wild and (move.pile or stands_for):
        card += f" as the {view.needs(move.pile) if move.pile else move.face}"
    return f"add {card} to {place}" if move.group else f"play {card} on {place}"


def _going_out(line: Line) -> Facts:
    first, opening = line.views[0], line.moves[0]
    cards = first.hand_size()
    if opening.is_take:
        words = f"takes the card that lets you play your whole hand and win round {first.round}"
    else:
        all_of_them = f"all {cards} of your cards" if cards > 2 else "your whole hand"
        words = f"plays {all_of_them} and wins round {first.round}"
    return {"hand": Fact(words, 10 * HEADLINE)}


def _kept(hand: list[int], had: int) -> Facts:
    points = sum(map(points_of, hand))
    if len(hand) <= _FEW:
        words = f"leaves you with only {listed(list(map(_card, hand)))}"
        words = words.replace("only ", "") if len(hand) >= had else words
    else:
        words = f"leaves you with {so_many(len(hand), 'card')}"
    return {
        "hand": Fact(words, 4.5 - 0.5 * len(hand)),
        "points": Fact(f"leaves {points} points in your hand", -0.02 * points),
    }


def _wilds(had: int, kept: int) -> Facts:
    if kept > had:
        return {"wilds": Fact("gains you a wild", 1)}
    if kept < had:
        spent = "a wild" if had - kept == 1 else so_many(had - kept, "wild")
        return {"wilds": Fact(f"spends {spent}", -0.7 * (had - kept))}
    return {"wilds": Fact(f"keeps your wild{'s' * (had > 1)}", 0)} if had else {}


def _next_player(last: View) -> Facts:
    step = last.direction * (-1 if last.will_reverse else 1)
    seat = (last.seat - 1 + step) % last.players + 1
    cards = last.hand_size(seat)
    who, threat = f"seat {seat}, who holds {so_many(cards, 'card')}", 3 / (1 + cards)
    if last.will_draw:
        return {"next player": Fact(f"hits {who}, with a Draw 2", 1.2 + threat)}
    if last.will_skip:
        return {"next player": Fact(f"skips {who}", 0.6 + threat)}
    if last.will_reverse or cards <= _FEW:
        return {"next player": Fact(f"gives the turn to {who}", -threat)}
    return {}


def _uno_colour(line: Line, last: View) -> Facts:
    if not any(move.is_play and move.on_uno for move in line.moves):
        return {}
    colours = Counter(colour_of(card) for card in last.hand if card != WILD)
    colour, held = COLOUR_NAMES[last.uno_colour], colours[last.uno_colour]
    share = so_many(held, "card") if held else "none"
    return {"colour": Fact(f"leaves the Uno pile {colour}, of which you hold {share}", 0.05 * held)}


def facts(line: Line) -> Facts:
    first, last = line.views[0], line.views[-2]
    if line.wins:
        return _going_out(line)
    if line.moves[-1].is_draw:
        return {
            "draw": Fact("gives you a new card to work with, and you can still play after it", 1)
        }
    found = _kept(last.hand, first.hand_size()) | _wilds(first.holds(WILD), last.holds(WILD))
    if last.phase_down() and not first.phase_down():
        found["phase"] = Fact("lays your phase, which opens every group to you", 2.5)
    actions = [card for card in last.hand if card != WILD and SKIP <= face_of(card) <= DRAW_TWO]
    if actions and len(last.hand) > _FEW:
        words = f"keeps {so_many(len(actions), 'action card')}, which only the Uno pile takes"
        found["actions"] = Fact(words, -0.1 * len(actions))
    return found | _next_player(last) | _uno_colour(line, last)
