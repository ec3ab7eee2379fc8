"""What things are worth to a bot that plans, counted in chips."""

from dataclasses import replace
from typing import TypeAlias

from skipbo_sim.core.options import Option, Value, options_layout
from skipbo_sim.core.records import Record

Weights: TypeAlias = Record

_PLANNERS = (
    Option("wild_cost", 8.0, "What using a wild costs", 0, 30),
    Option("card_worth", 2.0, "What playing a hand card gains, by making room for another", 0, 10),
    Option("caution", 15.0, "What letting the next player reach their stock card costs", 0, 60),
    Option("keep_near", 1.5, "What a card just below its own stock card is worth keeping", 0, 20),
    Option("keep_way", 0.0, "The same, for any card between it and the nearest pile", 0, 20),
    Option("keep_jackpot", 0.5, "The same, for a Jackpot card", 0, 20),
    Option("keep_block", 0.0, "The same, for the number of the next player's stock card", 0, 20),
    Option("payout_worth", 0.0, "What each chip expected from a door counts for", 0, 3),
    Option("refill_worth", 0.0, "What playing out the hand for a new one gains", 0, 60),
    Option("side_spending", False, "Spend wilds and chips on plays that miss the stock card"),
    Option("aim_doors", False, "Open the door likely to hold the most, rather than any"),
)
WEIGHTS = options_layout(_PLANNERS)


def weights(**changed: Value) -> tuple[Option, ...]:
    """The planner's parameters, some with other defaults."""
    options = {option.name: option for option in _PLANNERS}
    options |= {name: replace(options[name], default=value) for name, value in changed.items()}
    return tuple(options.values())
