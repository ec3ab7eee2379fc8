"""What a tournament's games show: ratings, the win matrix, each pairing, and the mixed tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from skipbo_sim.findings import charts
from skipbo_sim.findings.collection import Findings
from skipbo_sim.findings.digits import percent, rounded, with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.lab.contests.pairing import as_edge
from skipbo_sim.statistics.claims import NO_VERDICT, Differences, Ranking, pair_differences
from skipbo_sim.statistics.intervals import Estimate, Ratio, ratio
from skipbo_sim.statistics.luck import less_luck, win_rate
from skipbo_sim.statistics.ratings import circles, cycles, ratings
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import known_name
from skipbo_sim.support.wording import listed

_DEALS = "the deals that all tables share"


@dataclass(frozen=True)
class Standings:
    """Counts have the blocks of deals along their first axis. Every table has the same blocks."""

    names: Sequence[str]
    # Of the pairings, indexed by [block, bot, opponent].
    wins: Array
    games: Array
    # Wins and games by the size of the mixed table, each indexed by [block, bot].
    mixed: dict[int, tuple[Array, Array]]
    conditions: str
    warnings: Sequence[str]
    deals: int  # The fewest that any table played.
    # What is taken out of the wins, and indexed as they are, by the number of bots at the table.
    luck: Mapping[int, Array] = field(default_factory=dict)

    @cached_property
    def pairings_luck(self) -> Array:
        return self.luck.get(2, np.zeros(self.wins.shape))

    def win_rate(self, wins: Array, luck: Array, games: Array) -> Ratio:
        return win_rate(wins, luck, games, _DEALS, self.deals)

    @cached_property
    def mixed_rates(self) -> dict[int, Ratio]:
        return {
            size: self.win_rate(wins, self.luck.get(size, 0), games)
            for size, (wins, games) in self.mixed.items()
        }

    @cached_property
    def ratings(self) -> Ratio:
        return ratings(self.wins, _DEALS, self.luck.get(2))

    @cached_property
    def order(self) -> list[int]:
        return np.argsort(-self.ratings.value.round(6), kind="stable").tolist()

    @property
    def ranked_names(self) -> list[str]:
        return [self.names[bot] for bot in self.order]

    @cached_property
    def rates(self) -> Ratio:
        return self.win_rate(self.wins, self.pairings_luck, self.games)

    @cached_property
    def edges(self) -> Ratio:
        played = ratio(self.wins - self.wins.swapaxes(1, 2), self.games, _DEALS, -1, 1)
        return less_luck(played, 2 * self.pairings_luck, self.games, self.deals)

    @cached_property
    def tested(self) -> Differences:
        return pair_differences(self.edges)

    @property
    def beats(self) -> Array:
        return self.tested.signs > 0

    @property
    def cycles(self) -> list[list[str]]:
        return [[self.names[bot] for bot in cycle] for cycle in cycles(self.beats)]

    def with_conditions(self, finding: Finding) -> Finding:
        if not self.wins.any() and not any(wins.any() for wins, _ in self.mixed.values()):
            finding = finding._with(title=NO_VERDICT, sentences=())
        return finding._with(conditions=self.conditions, warnings=self.warnings, is_experiment=True)


def _cycle_sentences(standings: Standings) -> list[str]:
    return [
        f"There is a cycle, which no rating can show: {' beats '.join([*cycle, cycle[0]])}."
        for cycle in standings.cycles
    ] or ["The clear results hold no cycle."]


def _ratings(standings: Standings) -> Finding:
    order, names, ranking = standings.order, standings.ranked_names, Ranking(standings.ratings)
    gaps = standings.ratings[:, None] - standings.ratings[None]
    # Unless wins link two bots both ways, the games set no limit to the gap between them.
    groups = circles(standings.wins.any(axis=0))
    bounded = np.full(gaps.value.shape, np.nan)
    for group in groups:
        bounded[np.ix_(group, group)] = 1
    values = np.where(bounded == 1, gaps.value, gaps.value.round(-1))
    apart = Estimate(values, gaps.estimate.low * bounded, gaps.estimate.high * bounded)
    yardstick = min(groups, key=lambda group: (-len(group), group[0]))[0]
    found, neighbours = apart[order, yardstick], (order[:-1], order[1:])
    ahead, is_clear = apart[neighbours], ranking.gaps.is_clear[neighbours]
    counts = standings.wins, standings.pairings_luck, standings.games
    wins, luck, games = (each.sum(axis=2)[:, order] for each in counts)
    rows = make_table(
        rank=np.arange(len(order)) + 1,
        bot=names,
        games=games.sum(axis=0),
        **found.columns("rating", main=True),
        **standings.win_rate(wins, luck, games).estimate.columns("win_rate"),
        **{name: np.r_[column, np.nan] for name, column in ahead.columns("ahead").items()},
        is_clear=[*is_clear.tolist(), None],
    )
    title = f"{names[0]} is the strongest, {rounded(ahead[0])} rating points ahead of {names[1]}"
    if rivals := ranking.rivals_of(order[0]):
        rival = standings.names[rivals[0]]
        title = f"No clear difference at the top, between {names[0]} and {rival}"
    anchor = standings.names[yardstick]
    sentences = [
        f"Between {names[0]} and {names[1]} lie {with_interval(ahead[0], 'change')} rating points.",
        f"Ratings come from the pairings, with {anchor} at 0. A lead of 100 stands for winning 64%"
        " of the finished games.",
        *_cycle_sentences(standings),
    ]
    if len(groups) > 1:
        sentences.append(
            "Some bots never beat those above them. Such a gap has no interval, and may be far"
            " wider than shown."
        )
    headings = {"rank": "Rank", "bot": "Bot", "games": "Games", "rating": "Rating"}
    headings |= {"win_rate": "Wins", "ahead": "Ahead of next", "is_clear": "Clearly?"}
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=headings,
        units={"rating": "change", "win_rate": "percent"},
        chart=charts.Dots(names, found, f"Elo rating ({charts.shortened(anchor)} = 0)", "change"),
    )
    return standings.with_conditions(finding)


def _matrix(standings: Standings) -> Finding:
    order, names = standings.order, standings.ranked_names
    ranked = np.ix_(order, order)
    rates, beats = standings.rates.estimate[ranked], standings.beats[ranked]
    cells: dict[str, Array] = {}
    for nth in range(len(names)):
        cells |= rates[:, nth].columns(f"vs_{nth + 1}")
    best = int(beats.sum(axis=1).argmax())
    title = f"{names[best]} beats {beats[best].sum()} of the {len(names) - 1} other bots"
    if beats[best].sum() == len(names) - 1:
        title = f"{names[best]} beats {'every other bot' if names[2:] else names[1 - best]}"
    headings = {f"vs_{nth}": name for nth, name in enumerate(names, 1)}
    key = "Row's wins against column (bold: a clear result)"
    finding = Finding(
        title=title if beats.any() else "No bot clearly beats another",
        sentences=[
            "Each cell is the share of games that the row's bot wins against the column's.",
            *_cycle_sentences(standings),
        ],
        table=make_table(rank=np.arange(len(names)) + 1, bot=names, **cells),
        headings={"bot": "Bot", **headings},
        units=dict.fromkeys(headings, "percent"),
        chart=charts.HeatMap(names, rates, beats | beats.T, key),
    )
    return standings.with_conditions(finding)


def _pairings(standings: Standings) -> Finding:
    pairs = tuple(
        np.array(standings.order)[side] for side in np.triu_indices(len(standings.names), 1)
    )
    bots, opponents = ([standings.names[bot] for bot in side] for side in pairs)
    # As a share, with an unfinished game as half, so that a clean sweep has an interval too.
    halves = (standings.games + standings.wins - standings.wins.swapaxes(1, 2)) / 2
    scores = standings.win_rate(halves, standings.pairings_luck, standings.games)
    edges = as_edge(scores.estimate[pairs])
    p_values, is_clear = standings.tested.p_values[pairs], standings.tested.is_clear[pairs]
    games, wins = standings.games.sum(axis=0), standings.wins.sum(axis=0)
    rows = make_table(
        bot=bots,
        opponent=opponents,
        games=games[pairs],
        unfinished=(games - wins - wins.T)[pairs],
        **standings.rates.estimate[pairs].columns("win_rate"),
        **edges.columns("edge", main=True),
        p_value=p_values,
        is_clear=is_clear,
    )
    headings = {"bot": "Bot", "opponent": "Against", "games": "Games", "win_rate": "Wins"}
    headings |= {"edge": "Edge, points", "p_value": "p", "is_clear": "Clear?"}
    closest = np.sort(np.argsort(np.abs(edges.value))[:15])
    names = standings.ranked_names
    short = dict(zip(names, charts.short_names(names), strict=True))
    labels = [f"{short[bots[nth]]}\nover {short[opponents[nth]]}" for nth in closest]
    across = "Edge in games won, in points" + " (the closest pairings)" * (len(closest) < len(bots))
    finding = Finding(
        title=f"Pairings with a clear winner: {is_clear.sum()} of {len(bots)}",
        sentences=["P-values are corrected for the number of pairings (Holm); intervals are not."],
        table=rows,
        headings=headings,
        units={"win_rate": "percent", "edge": "points"},
        chart=charts.Dots(labels, edges[closest], across, "points", (0, "equal")),
    )
    return standings.with_conditions(finding)


def _mixed(standings: Standings) -> Finding:
    order, names = standings.order, standings.ranked_names
    columns: dict[str, Array] = {}
    series, sentences, clear_best = {}, [], []
    for size, (wins, games) in standings.mixed.items():
        paired = standings.mixed_rates[size][order]
        rates = series[f"Tables of {size}"] = paired.estimate
        columns |= {f"games_{size}": games.sum(axis=0)[order], **rates.columns(f"win_rate_{size}")}
        ranking = Ranking(paired)
        best, is_clear = ranking.order[0], ranking.largest is not None
        second = next(iter(ranking.rivals_of(best)), ranking.order[1])
        clear_best.append(names[best] if is_clear else None)
        sentences.append(
            f"At tables of {size}, {names[best]} wins {with_interval(rates[best], 'percent')},"
            f" {'ahead of' if is_clear else 'with no clear difference from'} {names[second]}."
            f" An equal share is {percent(wins.sum() / games.sum())}."
        )
    sizes = listed(list(standings.mixed))
    title = f"No one bot clearly wins most at mixed tables of {sizes}"
    if len(set(clear_best)) == 1 and clear_best[0]:
        title = f"{clear_best[0]} wins most at mixed tables of {sizes}"
    headings = {f"win_rate_{size}": f"Wins at tables of {size}" for size in standings.mixed}
    finding = Finding(
        title=title,
        sentences=sentences,
        table=make_table(bot=names, **columns),
        headings={"bot": "Bot", **headings},
        units=dict.fromkeys(headings, "percent"),
        chart=charts.Dots(names, series, "Games won", "percent"),
    )
    return standings.with_conditions(finding)


TABLES = {"ratings": _ratings, "matrix": _matrix, "pairings": _pairings, "mixed": _mixed}


class Tournament(Findings):
    """What `tournament` found. Print it, or take one of its `tables`."""

    def __init__(self, standings: Standings) -> None:
        self._standings = standings

    @property
    def tables(self) -> list[str]:
        """The names that `table`, `plot` and `finding` take."""
        return [name for name in TABLES if name != "mixed" or self._standings.mixed]

    @property
    def cycles(self) -> list[list[str]]:
        """In each, a bot clearly beats the next one, and the last clearly beats the first."""
        return self._standings.cycles

    def _finding(self, name: str) -> Finding:
        return TABLES[known_name("table", name, self.tables)](self._standings)

    @property
    def _headlines(self) -> list[Finding]:
        return [self._finding(name) for name in self.tables if name != "pairings"]
