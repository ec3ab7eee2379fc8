"""How often is each phase dealt, how often is it laid, and how soon?"""

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import rounded, stated
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import Ranking
from skipbo_sim.statistics.intervals import mean, rate, share

_TALLIES = (
    *("phase_rounds", "phase_dealt", "phase_laid"),
    *("phase_laid_at_once", "phase_turns_to_lay", "phase_winner_laid"),
)
_HEADINGS = {
    "phase": "Phase",
    "dealt": "Dealt",
    "laid": "Laid",
    "laid_first_turn": "In first turn",
    "winner_laid": "Rounds won with it",
}
_SHARES = ("dealt", "laid", "laid_first_turn", "winner_laid")


def phases(run: StoredRun) -> Finding:
    played = np.count_nonzero(run.tallies["phase_rounds"].sum(axis=0))
    rounds, dealt, laid, at_once, turns, winners = (run.tallies[n][:, :played] for n in _TALLIES)
    hands, numbers = rounds * run.plan.players, np.arange(1, played + 1)
    dealt_rates, laid_rates = share(dealt, hands, run.deals), share(laid, hands, run.deals)
    rows = make_table(
        phase=numbers,
        hands=hands.sum(axis=0),
        **dealt_rates.columns("dealt", main=True),
        **laid_rates.columns("laid"),
        **share(at_once, hands, run.deals).columns("laid_first_turn"),
        **mean(turns, laid).columns("turn_laid"),
        **share(winners, rounds, run.deals).columns("winner_laid"),
    )

    all_hands = hands.sum(axis=1)
    ever_dealt, ever_laid = (
        share(count.sum(axis=1), all_hands, run.deals) for count in (dealt, laid)
    )
    with_phase = share(winners.sum(axis=1), rounds.sum(axis=1), run.deals)
    title = (
        f"{rounded(ever_dealt, 'percent')} of hands hold their phase from the deal,"
        f" and {rounded(ever_laid, 'percent')} of all hands lay it before the round is over"
    )
    sentences = [f"{stated(with_phase, 'percent')} of rounds are won with the phase down."]
    ranking = Ranking(rate(dealt, hands, run.plan.seed))
    most, least = ranking.order[0], ranking.order[-1]
    if ranking.gaps.is_clear[most, least]:
        sentences.append(
            f"Phase {most + 1} is dealt complete to {stated(dealt_rates[most], 'percent')} of"
            f" hands, and phase {least + 1} only to {stated(dealt_rates[least], 'percent')}."
        )
    series = {"Dealt it": dealt_rates, "Laid it": laid_rates}
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=_HEADINGS,
        units=dict.fromkeys(_SHARES, "percent"),
        chart=charts.Dots([f"Phase {n}" for n in numbers], series, "Of all hands", "percent"),
        _key_figures={"Rounds won with the phase down": (with_phase, "percent")},
    )
    return observed(run, finding)


QUESTIONS = [
    Question("phases", phases, 50, "Do the phases matter?", "The three parts", needs=_TALLIES)
]
