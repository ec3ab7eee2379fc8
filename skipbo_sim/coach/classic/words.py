"""Classic Skip-Bo's moves as a person would say them, and what speaks for and against a line."""

from itertools import groupby

from skipbo_sim.coach.tutoring.race import (
    FAR,
    TOP_NUMBER,
    WILD,
    Piles,
    a_card,
    can_play,
    distance_words,
    named,
    numbers_before,
    piles_of_side,
    race_facts,
    race_gist,
    target_of,
    target_words,
    your,
)
from skipbo_sim.coach.tutoring.reasons import NOTHING, Fact, Facts, an_amount, drawback, so_many
from skipbo_sim.coach.tutoring.tutor import Line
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


def gist(line: Line) -> str:
    return race_gist(line, phrase(*line.steps()[-1]))


def discards_of(view: View, seat: int) -> Piles:
    return tuple(tuple(view.discards(at, seat)) for at in _DISCARD_PILES)


def _has_the_gap_in_discards(end: View, gap: list[int]) -> str:
    seat = end.next_seat
    if not can_play(tuple(gap), piles_of_side(end, seat, discards_of), True):
        return ""
    return f"lets the next player reach {target_words(end, seat)} from discard piles alone"


def _covering(view: View, number: int, under: int) -> Fact:
    """One number card on another."""
    covers = f"covers {a_card(under)}"
    others = [view.discard_top(at) for at in _DISCARD_PILES].count(under) - 1 + view.holds(under)
    away, its_own = (len(numbers_before(view, one)) for one in (under, number))
    if under in numbers_before(view, target_of(view, view.seat)) and not others:
        return drawback(-1.5, f"{covers} that is on the way to {target_words(view, view.seat)}")
    if under == number % TOP_NUMBER + 1:
        return Fact(1.2, f"puts the {number} on {a_card(under)}, so that they come off in order")
    plain = f"{covers} with the {number}"
    if others:
        return Fact(0.1, f"covers only a spare {under}", plain)
    if its_own < away:
        merit = f"{plain}, which is nearer to a pile"
        return Fact(-0.05 * (away - its_own), merit, plain)
    if away < its_own:
        merit = f"covers only {a_card(under)}, which {distance_words(view, under)}"
        fault = f"{plain}, although the {under} is nearer to a pile"
        return Fact(-1.2 + 0.1 * away, merit * (away >= FAR), fault)
    return drawback(-0.6, plain)


def _discard(view: View, move: Move) -> Fact:
    number, under = move.number, view.discard_top(move.discard_pile)
    card = named(number)
    if not under:
        words = f"gives the {card} a discard pile of its own, so that it covers nothing"
        return Fact(0.5, words, f"uses up an empty discard pile for the {card}")
    if under == number:
        return Fact(1.5, f"puts the {card} on another {card}, where it hides nothing new")
    if under == WILD:
        return drawback(-3, f"buries a wild under the {card}")
    if number == WILD:
        return drawback(-1, f"parks a wild on top of {a_card(under)}")
    return _covering(view, number, under)


def _discarded_card(view: View, move: Move) -> Fact:
    if move.is_wild:
        return NOTHING
    if view.holds(move.number) > 1:
        return Fact(0.14, f"discards a spare {move.number}")
    away = len(numbers_before(view, move.number))
    words = f"puts away the {move.number}, which {distance_words(view, move.number)}"
    return Fact(0.01 * away, words * (away >= FAR))


def _empty_pile(view: View, move: Move) -> Fact:
    is_kept = any(not view.discard_top(at) for at in _DISCARD_PILES if at != move.discard_pile)
    return Fact(0.1, "keeps a discard pile empty") if is_kept else NOTHING


def _cleared(line: Line) -> Fact:
    count = sum(move.is_play and move.discard_pile > 0 for move in line.moves)
    words = f"clears {{}} off {your(line.views[0])} discard piles"
    return an_amount(0.25 * count, words, so_many(count, "card")) if count else NOTHING


def facts(line: Line) -> Facts:
    found = race_facts(line, lambda move: move.from_hand, _has_the_gap_in_discards, discards_of)
    if line.moves[-1].is_discard:
        topics = {"discard": _discard, "card": _discarded_card, "empty pile": _empty_pile}
        found |= {topic: fact(*line.steps()[-1]) for topic, fact in topics.items()}
    return found if line.wins else found | {"cleared": _cleared(line)}
