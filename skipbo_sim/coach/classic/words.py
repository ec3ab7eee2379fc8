"""Classic Skip-Bo's moves as a person would say them, and what speaks for and against a line."""

import functools
from itertools import groupby

from skipbo_sim.coach.race import (
    WILD,
    a_card,
    named,
    numbers_before,
    race_facts,
    side_of,
    target_of,
    your,
)
from skipbo_sim.coach.reasons import NOTHING, Fact, Facts, an_amount, so_many
from skipbo_sim.coach.tutor import Line
from skipbo_sim.games.classic.rules import DISCARD_PILES
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.wording import listed

_DISCARD_PILES = range(1, DISCARD_PILES + 1)


def _source(move: Move) -> str:
    if move.from_partner:
        return "your partner's " + (
            "stock" if move.from_stock else f"discard pile {move.discard_pile}"
        )
    return "the stock" if move.from_stock else f"discard pile {move.discard_pile}"


def phrase(view: View, move: Move) -> str:
    if move.is_pass:
        return "pass"
    is_in_hand = move.is_discard or move.from_hand
    card = "a wild" if move.is_wild and is_in_hand else f"the {named(move.number)}"
    if move.is_discard:
        return f"discard {card} on discard pile {move.discard_pile}"
    if not is_in_hand:
        card += f" from {_source(move)}"
    return f"play {card}{f' as the {view.needs(move.pile)}' * move.is_wild} on pile {move.pile}"


def _short(move: Move) -> str:
    return named(move.number) + f" (from {_source(move)})" * (not move.from_hand)


def summary(line: Line) -> list[str]:
    phrases = []
    for pile, grouped in groupby(line.steps(), lambda step: step[1].pile):
        steps = list(grouped)
        cards = listed([_short(move) for _, move in steps])
        phrases.append(f"on pile {pile}, play {cards}" if steps[1:] else phrase(*steps[0]))
    return phrases


@functools.lru_cache(1024)
def _can_play(numbers: tuple[int, ...], piles: tuple[tuple[int, ...], ...]) -> bool:
    """Whether these numbers can come off the discard piles, one after the other."""
    return not numbers or any(
        _can_play(numbers[1:], (*piles[:at], pile[1:], *piles[at + 1 :]))
        for at, pile in enumerate(piles)
        if pile[:1] in ((numbers[0],), (WILD,))
    )


def _discard_piles(view: View, seat: int) -> tuple[tuple[int, ...], ...]:
    """All that the seat may play from."""
    return tuple(
        tuple(view.discards(at, one)) for one in side_of(view, seat) for at in _DISCARD_PILES
    )


def _has_the_gap_in_discards(end: View, gap: list[int]) -> str:
    seat = end.next_seat
    if not _can_play(tuple(gap), _discard_piles(end, seat)):
        return ""
    return f"lets the next player reach their {target_of(end, seat)} from their discard piles alone"


def _discard(view: View, move: Move) -> Fact:
    number, under = move.number, view.discard_top(move.discard_pile)
    card = named(number)
    if not under:
        words = f"gives the {card} a discard pile of its own, so that it covers nothing"
        return Fact(words, 0.5, f"uses up an empty discard pile for the {card}")
    if under == number:
        return Fact(f"puts the {card} on another {card}, where it hides nothing new", 1.5)
    if under == WILD:
        return Fact(f"buries a wild under the {card}", -3)
    if number == WILD:
        return Fact(f"parks a wild on top of {a_card(under)}", -1)
    top = target_of(view, view.seat)
    if under in numbers_before(view, top) and not view.holds(under):
        return Fact(f"covers {a_card(under)} that is on the way to {your(view)} {top}", -1.5)
    if under == number + 1:
        return Fact(f"puts the {card} on {a_card(under)}, so that they come off in order", 1.2)
    if under > number:
        words = f"covers {a_card(under)} with the {card}"
        return Fact(words, -0.1 * (under - number), f"{words}, which piles need earlier")
    return Fact(f"buries {a_card(under)} under the higher {card}", -1.2)


def _cleared(line: Line) -> Fact:
    count = sum(move.is_play and move.discard_pile > 0 for move in line.moves)
    words = f"clears {{}} off {your(line.views[0])} discard piles"
    fact = an_amount(words, so_many(count, "card"), 0.25 * count)
    return fact if count else NOTHING


def facts(line: Line) -> Facts:
    first = line.views[0]
    wilds = first.holds(WILD) + sum(pile.count(WILD) for pile in _discard_piles(first, first.seat))
    found = race_facts(line, wilds, lambda move: move.from_hand, _has_the_gap_in_discards)
    if line.moves[-1].is_discard:
        found["discard"] = _discard(*line.steps()[-1])
    return found if line.wins else found | {"cleared": _cleared(line)}
