"""The figures on chips and doors by which runs can be compared."""

from typing import Any

from skipbo_sim.analysis.metrics import Metric, column, mean_metric, share_metric
from skipbo_sim.support.wording import counted


def _per_game(name: str, meaning: str, clause: str, **more: Any) -> Metric:
    return mean_metric(
        name, meaning, column(name), column("games"), needs=name, clause=clause, **more
    )


METRICS = [
    _per_game(
        "chips_spent",
        "number of chips spent in a game",
        "the table spends {} chips a game",
        is_headline=True,
    ),
    _per_game("chips_won", "number of chips won in a game", "the table wins {} chips a game"),
    _per_game("buys", "number of buys in a game", "a game has {} buys"),
    mean_metric(
        "payout",
        "payout of a door",
        column("chips_won"),
        column("jackpots"),
        needs="jackpots",
        clause="a door pays {} chips",
        is_headline=True,
    ),
    share_metric(
        "empty_doors",
        "share of empty doors",
        lambda run: run.tallies["payouts"][:, 0],
        lambda run: run.tallies["payouts"].sum(axis=1),
        needs="payouts",
        clause="{} of doors are empty",
        is_headline=True,
    ),
]
RULE_WORDS = [
    ("doors", lambda doors: f"{counted(doors, 'door')} a slot"),
    ("orange_chips", lambda chips: f"{counted(chips, 'orange chip')} each"),
    ("purple_chips", lambda chips: f"{counted(chips, 'purple chip')} each"),
    ("slot_chips", lambda chips: f"{counted(chips, 'chip')} in each slot"),
    ("copies_per_number", lambda cards: f"{counted(cards, 'card')} of each number"),
    ("jackpot_cards_per_number", lambda n: f"{counted(n, 'Jackpot card')} of each number"),
    ("wilds", lambda wilds: counted(wilds, "wild")),
]
