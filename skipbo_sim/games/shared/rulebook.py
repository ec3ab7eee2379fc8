"""What the games' rules at the table have in common."""

from typing import Any

from skipbo_sim.games.shared.stocks import deck_size
from skipbo_sim.support.wording import counted, listed


def each_has(count: Any, noun: str) -> str:
    """For an option that may differ from seat to seat."""
    return (
        f"{listed(count)} {noun}s, seat by seat"
        if isinstance(count, list)
        else counted(count, noun)
    )


def of_each_number(count: Any) -> str:
    if isinstance(count, list):
        return f"{listed(count)} of the numbers 1 to 12, in that order"
    return f"{count} of each number from 1 to 12"


def deck_sentence(rules: Any) -> str:
    copies, wilds = rules["copies_per_number"], rules["wilds"]
    return (
        f"The deck has {deck_size(rules)} cards: {of_each_number(copies)}, and"
        f" {counted(wilds, 'wild') if wilds else 'no wilds'}."
    )


def drawing_sentence(rules: Any) -> str:
    return (
        f"As your turn begins, your hand is filled up to {each_has(rules['hand_size'], 'card')}. If"
        " you play them all, you get a new hand and go on."
    )


PILES_SENTENCE = (
    "The four building piles count up to 12, and each says which number it needs. A wild is any"
    " number. At 12 a pile is set aside, and starts again from 1."
)
