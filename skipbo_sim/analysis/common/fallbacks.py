"""How often house rules replaced a bot's move. Every finding about such a run says so."""

from skipbo_sim.analysis.conditions import WARN_ABOVE, Caveat
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.findings.digits import percent
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.wording import counted, listed


def _fallbacks(run: StoredRun) -> Caveat | None:
    totals = totals_of(run)
    if "fallbacks" not in totals.seats or not totals.seats["fallbacks"].any():
        return None
    by_bot, moves = totals.by_bot("fallbacks").sum(axis=0), int(totals.games["moves"].sum())
    names = [name for name, count in zip(run.plan.bot_names, by_bot, strict=True) if count]
    warning = (
        f"In {percent(by_bot.sum() / moves)} of all moves, {listed(names)} chose what the house"
        " rules forbid, and fell back on a simple move. search and master never do."
    )
    note = f"{counted(int(by_bot.sum()), 'forbidden move')} replaced"
    return Caveat(note, warning if by_bot.sum() > WARN_ABOVE * moves else None)


CAVEATS = [_fallbacks]
