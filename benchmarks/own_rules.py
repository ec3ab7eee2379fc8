"""House rules as users would write them."""

from pathlib import Path

_EXAMPLES = Path(__file__).parent.parent / "analyses" / "house_rules"


def allows(view, move):
    return not (move.is_discard and move.is_wild)


def price(view, number):
    return min(number, 5)


# The game, words for the rules, and the rules.
TABLES = [
    ("jackpot", "no discarding wilds", allows),
    ("jackpot", "no price above 5", price),
    *(("jackpot", f"`{name}`", _EXAMPLES / name) for name in ("pile_bonus.py", "leader_tax.py")),
    ("classic", "`pile_bonus.py`", _EXAMPLES / "pile_bonus.py"),
    ("skipbuno", "`sudden_death.py`", _EXAMPLES / "sudden_death.py"),
]
