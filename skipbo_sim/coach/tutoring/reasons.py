"""Reasons in plain words. A game states facts about each line, and they are compared here."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from skipbo_sim.support.wording import capital, counted

HEADLINE = 5  # A fact worth this much is said even if it holds for other moves too.
NO_SIMPLE_MERIT = "Gives the best chance, by more than a simple rule."
NO_SIMPLE_FAULT = "Falls behind the best in details that no simple rule covers."
NO_SIMPLE_REASON = "No simple rule explains the difference."
_SLIGHT, _NOTABLE, _WEIGHTY = 1e-9, 0.15, 1  # Differences in worth.
_MOST_FACTS = 2  # In a sentence.
_IN_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Fact(NamedTuple):
    """Something true of a line. Its words read on from "It", as in "spends a wild".

    They must still read well with "it" for "you" and "its" for "your".
    """

    # Roughly how good that is, with 0 for nothing special. It picks what is said, never a move.
    worth: float
    merit: str = ""  # Said in comparison with a worse line, or alone if the worth is not below 0.
    fault: str = ""  # Said in comparison with a better line.


# By topic. Two lines are compared on the topics that both have.
Facts: TypeAlias = dict[str, Fact]
NOTHING = Fact(0)  # For a line without the thing that a topic is about.


def drawback(worth: float, words: str) -> Fact:
    return Fact(worth, fault=words)


def an_amount(worth: float, words: str, amount: str) -> Fact:
    """Of something good or bad, by the sign of the worth. `words` have {} for the amount."""
    so_much, so_little = words.format(amount), words.format(f"only {amount}")
    return Fact(worth, so_much, so_little) if worth > 0 else Fact(worth, so_little, so_much)


def so_many(count: int, noun: str) -> str:
    """As in "two cards". A digit would read as a card."""
    words = counted(count, noun)
    return f"{_IN_WORDS[count]} {words.partition(' ')[2]}" if count < len(_IN_WORDS) else words


def _differences(facts: Facts, other: Facts, sign: int, least: float = _NOTABLE) -> list[str]:
    """In what a line is better than the other, or with a sign of -1 worse. The weightiest first."""
    leads = {t: sign * (facts[t].worth - other[t].worth) for t in facts if t in other}
    chosen = (facts[t] for t in sorted(leads, key=lambda t: -leads[t]) if leads[t] >= least)
    return list(filter(None, (fact.merit if sign > 0 else fact.fault for fact in chosen)))


def _headlines(facts: Facts) -> list[str]:
    return [fact.merit for fact in facts.values() if fact.worth >= HEADLINE]


def _own_merits(facts: Facts, others: Sequence[Facts]) -> list[str]:
    """Merits that need no comparison, and that some other line lacks. The rarest come first."""
    lacking = {t: sum(fact != other.get(t) for other in others) for t, fact in facts.items()}
    topics = sorted(filter(lacking.get, facts), key=lambda t: (-lacking[t], -facts[t].worth))
    return [facts[t].merit for t in topics if facts[t].merit and facts[t].worth >= 0]


def _merits(facts: Facts, others: Sequence[Facts]) -> list[str]:
    """Where the line beats the others, starting with its largest lead over each of them."""
    for least in (_NOTABLE, _SLIGHT):
        each = [_differences(facts, other, 1, least) for other in others]
        if said := [some[0] for some in each if some] + [one for some in each for one in some]:
            return said
    return _own_merits(facts, others)[:1]


def _faults(facts: Facts, better: Facts) -> list[str]:
    unmatched = [one.fault for t, one in facts.items() if t not in better and one.worth < 0]
    slight = _differences(facts, better, -1, _SLIGHT) + list(filter(None, unmatched))
    return _differences(facts, better, -1) or slight[:1]


def _joined(words: list[str]) -> str:
    said = list(dict.fromkeys(words))[:_MOST_FACTS]
    return ("; it also " if "," in said[0] else ", and ").join(said)


def for_the_best(facts: Facts, others: Sequence[Facts]) -> str:
    """A sentence on why the best line is better than the others."""
    said = _headlines(facts) + _merits(facts, others)
    if not said:
        said = ["is your only choice"] * (not others) + _own_merits(facts, [{}])[:1]
    return f"{capital(_joined(said))}." if said else NO_SIMPLE_MERIT


def for_another(facts: Facts, best: Facts) -> str:
    faults = _faults(facts, best)
    merits = _headlines(facts) + _differences(facts, best, 1, _WEIGHTY)
    if faults:
        return f"{capital(f'{merits[0]}, but {faults[0]}' if merits else _joined(faults))}."
    merits = merits or _merits(facts, [best])
    return f"{capital(merits[0])}, but the first is better overall." if merits else NO_SIMPLE_FAULT


def for_a_mistake(made: Facts, better: Facts, *, goes_on: bool, whose: str = "Your") -> str:
    """`goes_on` says whether more moves belong to the facts of the one that was made."""
    lacking = {t: fact for t, fact in better.items() if made.get(t, NOTHING).worth < HEADLINE}
    faults, merits = _faults(made, better), _headlines(lacking) + _merits(better, [made])
    subject = f"{whose} move{', followed up well,' * goes_on}"
    sides = (subject, faults), ("The better one", merits)
    told = " ".join(f"{who} {_joined(said)}." for who, said in sides if said) or NO_SIMPLE_REASON
    if whose == "Your":
        return told
    return re.sub(r"\byou\b", "it", re.sub(r"\byour\b", "its", told))
