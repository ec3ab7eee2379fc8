"""The figures on chips and doors by which runs can be compared."""

from skipbo_sim.analysis.metrics import Metric, column, mean_metric, share_metric


def _per_game(name: str, meaning: str, *, is_headline: bool = False) -> Metric:
    return mean_metric(
        name, meaning, column(name), column("games"), needs=name, is_headline=is_headline
    )


METRICS = [
    _per_game("chips_spent", "number of chips spent in a game", is_headline=True),
    _per_game("chips_won", "number of chips won in a game"),
    _per_game("buys", "number of buys in a game"),
    mean_metric(
        "payout",
        "payout of a door",
        column("chips_won"),
        column("jackpots"),
        needs="jackpots",
        is_headline=True,
    ),
    share_metric(
        "empty_doors",
        "share of empty doors",
        lambda run: run.tallies["payouts"][:, 0],
        lambda run: run.tallies["payouts"].sum(axis=1),
        needs="payouts",
        is_headline=True,
    ),
]
