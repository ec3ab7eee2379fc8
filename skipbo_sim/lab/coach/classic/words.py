"""Classic Skip-Bo's moves as a person would say them, and what speaks for and against a line."""

import functools

from skipbo_sim.engine.positions.move import Move
from skipbo_sim.engine.positions.view import View
from skipbo_sim.games.classic.rules import DISCARD_PILES
from skipbo_sim.lab.coach.race import WILD, a_card, named, race_facts, so_many
from skipbo_sim.lab.coach.tutor import Fact, Facts, Line

_DISCARD_PILES = range(1, DISCARD_PILES + 1)


def phrase(view: View, move: Move) -> str:
    if move.is_pass:
        return "pass"
    is_in_hand = move.is_discard or move.from_hand
    card = "a wild" if move.is_wild and is_in_hand else f"the {named(move.number)}"
    if move.is_discard:
        return f"discard {card} on discard pile {move.discard_pile}"
    if not is_in_hand:
        card += " from the stock" if move.from_stock else f" from discard pile {move.discard_pile}"
    return f"play {card}{f' as the {view.needs(move.pile)}' * move.is_wild} on pile {move.pile}"


@functools.lru_cache(1024)
def _can_play(numbers: tuple[int, ...], piles: tuple[tuple[int, ...], ...]) -> bool:
    """Whether these numbers can come off the discard piles, one after the other."""
    return not numbers or any(
        _can_play(numbers[1:], (*piles[:at], pile[1:], *piles[at + 1 :]))
        for at, pile in enumerate(piles)
        if pile[:1] in ((numbers[0],), (WILD,))
    )


def _has_the_gap_in_discards(end: View, gap: list[int]) -> str:
    seat = end.next_seat
    if not _can_play(tuple(gap), tuple(tuple(end.discards(at, seat)) for at in _DISCARD_PILES)):
        return ""
    return f"lets the next player reach their {end.stock_top(seat)} from their discard piles alone"


def _discard(view: View, move: Move) -> Fact:
    number, under = move.number, view.discard_top(move.discard_pile)
    card = named(number)
    if not under:
        return Fact(f"gives the {card} a discard pile of its own, so that it covers nothing", 0.5)
    if under == number:
        return Fact(f"puts the {card} on another {card}, where it hides nothing new", 1.5)
    if under == WILD:
        return Fact(f"buries a wild under the {card}", -3)
    if number == WILD:
        return Fact(f"parks a wild on top of {a_card(under)}", -1)
    if under == number + 1:
        return Fact(f"puts the {card} on {a_card(under)}, so that they come off in order", 1.2)
    if under > number:
        return Fact(f"covers {a_card(under)} with the lower {card}", -0.05 * (under - number))
    return Fact(f"buries {a_card(under)} under the higher {card}", -1)


def facts(line: Line) -> Facts:
    first = line.views[0]
    wilds = first.holds(WILD) + sum(first.discard_top(at) == WILD for at in _DISCARD_PILES)
    found = race_facts(line, wilds, lambda move: move.from_hand, _has_the_gap_in_discards)
    if line.moves[-1].is_discard:
        found["discard"] = _discard(*line.steps()[-1])
    cleared = sum(move.is_play and move.discard_pile > 0 for move in line.moves)
    if cleared and not line.wins:
        words = f"clears {so_many(cleared, 'card')} off your discard piles"
        found["cleared"] = Fact(words, 0.2 * cleared)
    return found
