"""What decides a game: the deal, the bot, the seat, or who plays before you?

Each deal is played in every seating, so whether a seat wins can be split like a variance. That
split is of the wins as played. It has nothing to do with the luck that a scorekeeper counts, which
here only makes the win rates and their gaps more exact.
"""

from collections.abc import Callable

import numpy as np

from skipbo_sim.analysis.catalogue import LUCK_AND_SKILL, Question
from skipbo_sim.analysis.conditions import luck_note, observed
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import in_100, rounded, stated
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.blocks import folded
from skipbo_sim.statistics.claims import Ranking, differs
from skipbo_sim.statistics.intervals import Estimate, Ratio, jackknife, ratio
from skipbo_sim.statistics.luck import less_luck, luck_to_take_out
from skipbo_sim.support.arrays import Array

BLOCKS = 64  # The jackknife's correction, and so the shares themselves, depend on this number.
_SMALL_GAP = 0.02  # In the share of games won.
_FACTORS = ("the deal", "the bot", "who plays before you", "the seat", "how the play unfolds")


def _obstacle(plan: Plan) -> str | None:
    if plan.games_per_deal > 1 and plan.has_every_seating and plan.deals > 2:
        return None
    return (
        "different bots, and at least three deals played in every seating."
        " Try --bots planner,planner,greedy,greedy."
    )


def _sums(run: StoredRun) -> tuple[Array, Array, Array, Array]:
    """By block: deals, wins, pairs of a deal's games that one seat won, and the counted luck.

    Wins and luck are by [block, seating, seat].
    """
    per_deal, players = run.plan.games_per_deal, run.plan.players
    (deals, pairs), (wins, luck) = np.zeros((2, BLOCKS)), np.zeros((2, BLOCKS, per_deal, players))
    for rows in run.read(["deal", "winner", *run.luck_columns]):
        won = run.won(rows).reshape(-1, per_deal, players)
        block = rows["deal"].to_numpy()[::per_deal].astype(np.intp) % BLOCKS
        deals += np.bincount(block, minlength=BLOCKS)
        wins += folded(won, BLOCKS, rows["deal"][0])
        if run.plan.has_luck:
            luck += folded(run.luck(rows).reshape(won.shape), BLOCKS, rows["deal"][0])
        by_seat = won.sum(axis=1)
        pairs += np.bincount(block, (by_seat * (by_seat - 1)).sum(axis=1), BLOCKS)
    return deals[deals > 0], wins[deals > 0], pairs[deals > 0], luck[deals > 0]


def _explained(rates: Array, groups: Array) -> float:
    """The variance of the groups' mean win rates."""
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    means = np.bincount(group.ravel(), rates.ravel()) / sizes
    return float(np.var(means[group]))


def shares_of(seatings: Array) -> Callable[[Array, Array, Array], Array]:
    per_deal, players = seatings.shape
    seats = np.broadcast_to(np.arange(players), seatings.shape)
    with_neighbour = seatings * players + np.roll(seatings, 1, axis=1)

    def shares(deals: Array, wins: Array, pairs: Array) -> Array:
        rates = wins / deals
        # The deal's part is what two games of one deal have in common, beyond their seatings' odds.
        by_chance = (rates.sum(axis=0) ** 2).sum() - (rates**2).sum()
        deal = (pairs / deals - by_chance) / (per_deal * (per_deal - 1) * players)
        bot = _explained(rates, seatings)
        parts = [deal, bot, _explained(rates, with_neighbour) - bot, _explained(rates, seats)]
        known = np.array(parts) / (rates.mean() * (1 - rates.mean()) or np.nan)
        return np.append(known, 1 - known.sum())

    return shares


def _rates(run: StoredRun, deals: Array, wins: Array, luck: Array) -> Callable[[Array], Ratio]:
    """The win rate over some of the places [seating, seat]."""
    luck = luck_to_take_out(wins, luck * wins.any(), deals[:, None, None], run.plan.luck_is_asked)

    def rate(where: Array) -> Ratio:
        played = ratio(wins[:, where].sum(axis=1), deals * where.sum(), run.plan.seed, 0, 1)
        return less_luck(played, luck[:, where].sum(axis=1), deals * where.sum(), run.deals)

    return rate


def _gaps(rate: Callable[[Array], Ratio], seatings: Array) -> list[Ratio]:
    """In win rate, between the two ends of the bot, the neighbour and the seat."""
    bots = [rate(seatings == bot) for bot in range(seatings.max() + 1)]
    worst, *_, best = np.argsort([bot.value for bot in bots], kind="stable")
    before, seats = np.roll(seatings, 1, axis=1), np.indices(seatings.shape)[1]
    # Within each bot: the seat after a strong bot holds a weak one more often.
    behind = [
        rate(own & (before == worst)) - rate(own & (before == best))
        for own in (seatings == bot for bot in range(len(bots)))
        if (own & (before == worst)).any() and (own & (before == best)).any()
    ]
    unknown = rate(np.zeros(seatings.shape, bool))
    neighbour = sum(behind[1:], behind[0]) * (1 / len(behind)) if behind else unknown
    return [bots[best] - bots[worst], neighbour, rate(seats == 0) - rate(seats == seats.max())]


def _title(luck: Estimate, bots: list[Ratio], names: list[str]) -> str:
    explains = f"explains {rounded(luck, 'percent')} of who wins"
    if not (ends := Ranking(bots).widest_clear_gap):
        return f"Luck {explains}, and no bot is clearly more skilful than another"
    better, worse = (rounded(bots[end].estimate, "percent") for end in ends)
    skill = f"{names[ends[0]]} wins {better} of its games and {names[ends[1]]} {worse}"
    if (bots[ends[0]] - bots[ends[1]]).estimate.high < _SMALL_GAP:
        return f"Skill hardly parts these players: {skill}. In a single game, luck {explains}"
    return f"Skill shows over many games, where {skill}. In a single game, luck {explains}"


def _sentences(shares: Estimate, neighbour_gap: Ratio) -> list[str]:
    deal, bot, _, seat, rest = (stated(shares[nth], "percent") for nth in range(len(_FACTORS)))
    sentences = [
        f"Luck is the deal, which explains {deal} of the variation in who wins, and how the play"
        f" unfolds, {rest}. The choice of bot explains {bot}, and the seat {seat}.",
        "Bots that are closer in strength leave more to luck.",
    ]
    if np.isfinite(neighbour_gap.value) and differs(neighbour_gap):
        sentences.append(
            "Whoever plays right after the weakest bot, and not the strongest, wins"
            f" {in_100(neighbour_gap.estimate)} games in 100."
        )
    return sentences


def _around(value: Array, found: Estimate) -> Estimate:
    """The interval of a share, for a value that was moved to make it possible."""
    return Estimate(value, np.clip(found.low, 0, value), np.clip(found.high, value, 1))


def luck(run: StoredRun) -> Finding:
    seatings, (*sums, counted_luck) = run.plan.seatings(0, 1)[0].astype(int), _sums(run)
    of_factors, rate = shares_of(seatings), _rates(run, sums[0], sums[1], counted_luck)
    found = jackknife(of_factors, *sums)
    possible = np.maximum(found.value, 0)  # The jackknife's correction can take a share below 0.
    shares = _around(possible / possible.sum(), found)
    of_luck = jackknife(lambda *totals: of_factors(*totals)[[0, -1]].sum(), *sums)
    of_luck = _around(min(shares.value[[0, -1]].sum(), 1), of_luck)
    gaps, no_gap = _gaps(rate, seatings), Estimate(np.nan, np.nan, np.nan)
    rows = make_table(
        factor=list(_FACTORS),
        games=run.games,
        **shares.columns("share", main=True),
        **stacked([no_gap, *(gap.estimate for gap in gaps), no_gap]).columns("gap"),
    )
    title, sentences = "Too few games were finished to tell skill from luck", []
    if np.isfinite(shares.value).all():
        bots = [rate(seatings == bot) for bot in range(len(run.plan.bots))]
        title = _title(of_luck, bots, run.plan.bot_names)
        sentences = _sentences(shares, gaps[1])
    finding = Finding(
        title=title,
        sentences=sentences,
        conditions=" The shares are of the games as played, luck and all." * run.plan.has_luck
        + luck_note(run, *gaps, of=["the win rates", "gaps"]),
        table=rows,
        headings={
            "factor": "Factor",
            "share": "Share of the variation",
            "gap": "Gap in wins, points",
        },
        units={"share": "percent", "gap": "points"},
        chart=charts.Dots(_FACTORS, shares, "Share of the variation in who wins", "percent"),
        _key_figures={"Luck's share in who wins": (of_luck, "percent")},
    )
    return observed(run, finding)


QUESTIONS = [Question("luck", luck, 85, "Is it luck or skill?", LUCK_AND_SKILL, obstacle=_obstacle)]
