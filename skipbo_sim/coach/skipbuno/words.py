"""Skip-Buno-10's moves as a person would say them."""

from itertools import groupby

from skipbo_sim.coach.tutoring.reasons import so_many
from skipbo_sim.coach.tutoring.tutor import Line
from skipbo_sim.games.skipbuno.adapters.text import COLOUR_NAMES, card_words
from skipbo_sim.games.skipbuno.cards import WILD
from skipbo_sim.games.skipbuno.moves import card_of
from skipbo_sim.games.skipbuno.places.phases import PHASES
from skipbo_sim.games.skipbuno.state import COLOUR, SET
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.wording import listed


def the_card(card: int) -> str:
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
    if move.is_draw and view.must_draw:
        return f"draw the {view.must_draw} cards that are due, and lose the turn"
    if move.is_draw or move.is_end:
        return "draw a card" if move.is_draw else "end the turn"
    if move.is_announce:
        return _phase(view, move)
    card = the_card(move.card)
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


def _stretch(step: tuple[View, Move]) -> tuple[int, ...]:
    """Moves in a row are said together if they have the same."""
    view, move = step
    if move.is_lay or move.is_announce:
        return ()
    return (move.pile, move.group) if move.is_play else (view.hand_size(), move._code, 0)


def _short(move: Move) -> str:
    return card_words(card_of(move._code))


def summary(line: Line) -> list[str]:
    phrases = []
    for _, grouped in groupby(line.steps(), _stretch):
        (view, first), *rest = grouped
        later = [_short(move) for _, move in rest]
        if not rest:
            phrases.append(phrase(view, first))
        elif first.is_announce:
            phrases.append(f"{phrase(view, first)}: {listed(later)}")
        else:
            verb = "lay" if first.is_lay else f"on {_place(view, first)}, play"
            phrases.append(f"{verb} {listed([_short(first), *later])}")
    return phrases


def gist(line: Line) -> str:
    first, *later = line.moves
    plays, swaps = sum(move.is_play for move in later), sum(move.is_swap for move in later)
    announces, lays = any(m.is_announce for m in later), any(m.is_lay for m in later)
    laying = (
        "lay the phase" if announces else "lay its cards" if first.is_announce else "lay the rest"
    )
    deeds = {
        laying: lays,
        f"swap for {so_many(swaps, 'wild')}": swaps,
        f"play {so_many(plays, 'more card' if first.is_play or lays else 'card')}": plays,
        "go out": line.wins or line.loses,
        f"stop, with {so_many(line.views[-2].hand_size(), 'card')} left": later[-1].is_end,
    }
    return listed([words for words, is_done in deeds.items() if is_done])
