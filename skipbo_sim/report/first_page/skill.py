"""How much is luck, and how much is skill?"""

from typing import NamedTuple

import numpy as np

from skipbo_sim.analysis.conditions import FEW_DEALS, WARN_ABOVE
from skipbo_sim.report.content import Answer, Picture
from skipbo_sim.report.first_page.evidence import Dossier, Evidence
from skipbo_sim.report.first_page.numbers import (
    NONE_FINISHED,
    PLAY_MORE,
    TOO_FEW,
    big,
    in_100,
    whole,
)
from skipbo_sim.report.first_page.players import Kind, kinds_at, so_many
from skipbo_sim.statistics.claims import range_verdict
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.wording import capital, counted

QUESTION = "How much is luck, and how much is skill?"
_LUCK, _MOSTLY_LUCK, _BOTH = "Nearly all luck", "Mostly luck", "Both count"
_MOST_CONTESTS, _LONGEST_SERIES, _VERY_LIKELY = 3, 200, 0.9


class _Contest(NamedTuple):
    """Wins are those of one seat, among finished games. The best bot comes first."""

    evidence: Evidence
    kinds: list[Kind]
    sides: list[int]  # How many each holds.
    wins: Estimate
    noun: str
    won: float  # How many games had a winner.

    @property
    def fair(self) -> float:
        return self.evidence.plan.fair_share

    @property
    def is_clear(self) -> bool:
        return range_verdict(self.wins[0], self.fair, 2, 2 * len(self.kinds) - 2) == "met"

    @property
    def skill(self) -> Estimate:
        """Where the best one's wins lie between a fair share, 0, and all that it could win, 1."""
        best, room = self.wins[0], 1 / self.sides[0] - self.fair
        return Estimate(*((side - self.fair) / room for side in (best.value, best.low, best.high)))


def _contest(evidence: Evidence) -> _Contest:
    plan, rows = evidence.plan, evidence.rows
    kinds = dict(zip(plan.bot_names, kinds_at(plan), strict=True))
    sides = (rows["seats"] * plan.sides // plan.players).to_list()
    wins, noun = evidence.column("win_rate"), "game"
    finished = float(wins.value @ sides)
    if 0 < finished < 1 - WARN_ABOVE:
        wins, noun = wins.scaled(1 / finished).within(0, 1), "finished game"
    won = finished * rows["games"][0] / plan.games_per_deal
    return _Contest(evidence, [kinds[name] for name in rows["bot"]], sides, wins, noun, won)


def _verdict(contest: _Contest) -> str:
    skill = contest.skill
    if skill.high < 0.1:
        return _LUCK
    if not contest.is_clear:
        return ""
    if skill.high < 0.2:
        return _MOSTLY_LUCK
    if skill.low > 0.7:
        return "Mostly skill"
    return _BOTH


def _who(contest: _Contest, at: int) -> str:
    plan, kind = contest.evidence.plan, contest.kinds[at]
    if plan.sides == plan.players:
        return so_many(1, kind)
    return f"a pair of {kind.several}"


def _result(contest: _Contest) -> str:
    best, plan = in_100(contest.wins[0], contest.noun), contest.evidence.plan
    if contest.sides[0] == 1 and len(contest.kinds) == 2:
        rivals = so_many(plan.players - plan.players // plan.sides, contest.kinds[1])
        return f"{_who(contest, 0)} against {rivals} wins {best}"
    worst = whole(contest.wins.value[-1])
    return f"{_who(contest, 0)} wins {best}, and {_who(contest, -1)} wins {worst}"


def _series(better: float, worse: float) -> int | None:
    """After how many games the one has won more than the other, nine times in ten."""
    leads, step = np.ones(1), [worse, max(1 - better - worse, 0), better]
    for games in range(1, _LONGEST_SERIES + 1):
        leads = np.convolve(leads, step)
        if leads[games + 1 :].sum() >= _VERY_LIKELY:
            return games
    return None


def _to_do(contest: _Contest) -> str:
    wins = contest.wins
    usual, most = _series(wins.value[0], wins.value[-1]), _series(wins.low[0], wins.high[-1])
    if usual == most == 1:
        return "Between such unequal players, give the weaker one a head start."
    if usual and most and most <= 1.5 * usual + 1:
        return (
            f"Don't judge by one game. It takes about {counted(usual, 'game')} until a"
            f" {contest.kinds[0].name} has very likely won more often than a given"
            f" {contest.kinds[-1].name}."
        )
    return "Don't judge a player by a few games."


def answer(dossier: Dossier) -> Answer | None:
    """It takes unequal players who change seats, and partners who are alike."""
    contests = [
        _contest(one)
        for one in dossier.of("bots")
        if one.plan.bots[1:] and one.plan.rotate and all(len({*s}) == 1 for s in one.plan.partners)
    ][:_MOST_CONTESTS]
    if not contests:
        return None
    main, *others = contests
    sources = [one.evidence.section for one in contests]
    if main.won < FEW_DEALS:
        verdict = TOO_FEW if main.won else NONE_FINISHED
        return Answer(QUESTION, verdict, to_do=PLAY_MORE * bool(main.won), sources=sources)
    others = [one for one in others if one.won >= FEW_DEALS]
    verdict, lucky = _verdict(main), (_LUCK, _MOSTLY_LUCK)
    is_known, words = bool(verdict), verdict + ", between these players" * (verdict != _BOTH) + "."
    if verdict not in lucky and any(_verdict(one) in lucky for one in others):
        words = f"{verdict}, but between closer players it is mostly luck."
    sentences = [
        f"{capital(_result(main))}. If it were all luck, a {main.kinds[0].name} would win"
        f" {whole(main.fair)}, and if it were all skill, {whole(1 / main.sides[0])}.",
        *(f"{capital(_result(one))}." for one in others),
    ]
    rivals = "the others" if main.kinds[2:] else main.kinds[-1].label
    bars = [(kind.short, share) for kind, share in zip(main.kinds, main.wins.value, strict=True)]
    return Answer(
        QUESTION,
        words if is_known else TOO_FEW,
        sentences,
        figure=big(main.wins[0]),
        figure_means=f"{main.noun}s are won by {_who(main, 0)}, against {rivals}",
        to_do=_to_do(main) if is_known else PLAY_MORE,
        picture=Picture(f"Wins in 100 {main.noun}s, for each", bars, main.fair),
        sources=sources,
    )
