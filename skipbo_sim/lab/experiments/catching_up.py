"""Do jackpots help the trailing player or the leader?"""

from dataclasses import replace

from skipbo_sim.analysis.digits import bare
from skipbo_sim.analysis.finding import Finding
from skipbo_sim.analysis.gauges import find_gauges
from skipbo_sim.analysis.intervals import ALPHA
from skipbo_sim.lab.shelf import Job, Setup, Shelf
from skipbo_sim.lab.sweep import sweep_job

_OPTION = "jackpot_cards_per_number"


def job(setup: Setup) -> Job:
    usual = setup.plan()
    swept = sweep_job(setup, {_OPTION: [0, usual.rules[_OPTION]]}, ["trailer_wins", "leader_wins"])
    (trailer,) = find_gauges("trailer_wins", usual.game)

    def do(shelf: Shelf) -> Finding:
        without, with_them = map(shelf.run, swept.plans)
        change = trailer.ratio(with_them) - trailer.ratio(without)
        title = "Jackpots make no clear difference to whoever is last at half way"
        if change.p_value < ALPHA:
            title = (
                f"Jackpots {'help' if change.value > 0 else 'hurt'} whoever is last at half way:"
                f" they win {bare(trailer.estimate(with_them), 'percent')} of games, and"
                f" {bare(trailer.estimate(without), 'percent')} with no Jackpot cards"
            )
        return replace(swept.do(shelf), title=title)

    return Job(swept.plans, do)
