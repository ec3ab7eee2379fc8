"""Reasons in plain words. A game states facts about each line, and they are compared here."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from skipbo_sim.support.wording import capital, counted

HEADLINE = 5  # A fact worth this much is said even if it holds for other moves too.
NO_SIMPLE_REASON = "The network judges this by more than a simple rule."
_NOTABLE, _WEIGHTY = 0.15, 1  # Differences in worth.
_MOST_FACTS = 2  # In a sentence.
_IN_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Fact(NamedTuple):
    """Something true of a line."""

    words: str  # They read on from "It", as in "spends a wild".
    # Roughly how good that is, with 0 for nothing special. It picks what is said, never a move.
    worth: float
    # The words for a bad thing that is less bad than another, or a good one that is less good.
    by_comparison: str = ""


# By topic. Two lines are compared on the topics that both have.
Facts: TypeAlias = dict[str, Fact]
NOTHING = Fact("", 0)  # For a line without the thing that a topic is about.


def an_amount(words: str, amount: str, worth: float) -> Fact:
    """`words` have {} for the amount."""
    return Fact(words.format(amount), worth, words.format(f"only {amount}"))


def so_many(count: int, noun: str) -> str:
    """As in "two cards". A digit would read as a card."""
    words = counted(count, noun)
    return f"{_IN_WORDS[count]} {words.partition(' ')[2]}" if count < len(_IN_WORDS) else words


def _differences(facts: Facts, other: Facts, sign: int, least: float = _NOTABLE) -> list[str]:
    """In what a line is better than the other, or with a sign of -1 worse. The weightiest first."""
    leads = {t: sign * (facts[t].worth - other[t].worth) for t in facts if t in other}
    chosen = (facts[t] for t in sorted(leads, key=lambda t: -leads[t]) if leads[t] >= least)
    said = (fact.words if sign * fact.worth >= 0 else fact.by_comparison for fact in chosen)
    return list(filter(None, said))


def _headlines(facts: Facts) -> list[str]:
    return [fact.words for fact in facts.values() if fact.worth >= HEADLINE]


def _peculiar(facts: Facts, others: Sequence[Facts], sign: int) -> list[str]:
    """For want of a real difference: the fact, if any, that most sets a line apart.

    A sign of 1 leaves out the bad ones.
    """

    def rank(topic: str) -> tuple[int, float]:
        return sum(facts[topic] != other.get(topic) for other in others), abs(facts[topic].worth)

    topics = [t for t, fact in facts.items() if fact.words and sign * fact.worth >= 0]
    topics = [topic for topic in topics if rank(topic)[0] or not others]
    return [facts[max(topics, key=rank)].words] if topics else []


def _joined(words: list[str]) -> str:
    return ", and ".join(list(dict.fromkeys(words))[:_MOST_FACTS])


def for_the_best(facts: Facts, others: Sequence[Facts]) -> str:
    merits = [_differences(facts, other, 1) for other in others]
    said = _headlines(facts) + [words for some in merits for words in some[:1]]
    said += [words for some in merits for words in some]
    said = said or _peculiar(facts, others, 1 if others else 0)
    return f"{capital(_joined(said))}." if said else NO_SIMPLE_REASON


def for_another(facts: Facts, best: Facts) -> str:
    faults = _differences(facts, best, -1)
    merits = _headlines(facts) + _differences(facts, best, 1, _WEIGHTY)
    if merits and faults:
        return f"{capital(merits[0])}, but {faults[0]}."
    said = faults or merits or _peculiar(facts, [best], 0)
    return f"{capital(_joined(said))}." if said else NO_SIMPLE_REASON


def for_a_mistake(made: Facts, better: Facts, *, goes_on: bool) -> str:
    """`goes_on` says whether more moves belong to the facts of the one that was made."""
    lacking = {t: fact for t, fact in better.items() if made.get(t, NOTHING).worth < HEADLINE}
    faults = _differences(made, better, -1)
    merits = _headlines(lacking) + _differences(better, made, 1)
    opening = []
    if not faults and not merits:
        opening = [NO_SIMPLE_REASON]
        faults, merits = _peculiar(made, [better], 0), _peculiar(better, [made], 0)
    yours = "Your move, followed up well," if goes_on else "Your move"
    sides = (yours, faults), ("The better one", merits)
    return " ".join(opening + [f"{subject} {_joined(said)}." for subject, said in sides if said])
