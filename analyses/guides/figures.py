"""The games behind a guide's figures."""

from dataclasses import replace
from typing import Any, NamedTuple

import skipbo_sim as sim
from analyses.guides.guide import SEED, Guide
from skipbo_sim.analysis.catalogue import answer
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.jobs import Job, carry_out
from skipbo_sim.lab.rules_of_thumb.rule import PUPIL
from skipbo_sim.lab.rules_of_thumb.worth import against, rules_of_thumb_job
from skipbo_sim.runs.plan import Plan
from skipbo_sim.statistics.intervals import Estimate

GAMES_FOR_STALLS = 1000


class Worth(NamedTuple):
    gain: Estimate  # In the share of games won.
    is_clear: bool  # Allowing for all the rules that were tested at that table.


def _estimate(row: Any, name: str) -> Estimate:
    return Estimate(row[name], row["low"], row["high"])


def _sound(found: sim.Finding) -> list[dict[str, Any]]:
    """Its rows. A guide has no place for a warning, such as that games were unfinished."""
    if found.warnings:
        raise SystemExit(f"{found.conditions} {found.warnings[0]}")
    return found.table.to_dict("records")


def worths(setup: Setup) -> dict[str, Worth]:
    """By switch, the most valuable first."""
    rows = _sound(carry_out(rules_of_thumb_job(setup), setup))
    return {row["switch"]: Worth(_estimate(row, "gain"), row["is_clear"]) for row in rows}


def _pupils_wins(plan: Plan, setup: Setup) -> Estimate:
    found = carry_out(Job([plan], lambda store: answer(store.run(plan), "bots")), setup)
    return next(_estimate(row, "win_rate") for row in _sound(found) if row["bot"] == PUPIL)


def wins(setup: Setup) -> Estimate:
    """Of pupil, with pupil for a partner if there are any."""
    return _pupils_wins(against(setup, PUPIL), setup)


def wins_alone(setup: Setup) -> Estimate:
    """Of pupil, where the setup's bot is its partner too."""
    return _pupils_wins(
        replace(setup, bots=[PUPIL, *[setup.bots] * (setup.players - 1)]).plan(), setup
    )


def stopped_rounds(guide: Guide, bots: list[str]) -> tuple[Estimate, int]:
    """The share of rounds that reached the limit on turns, and the number of all rounds."""
    games = sim.simulate(guide.game, bots, GAMES_FOR_STALLS, seed=SEED, rules=guide.rules).games
    found = sim.estimate(games, "capped_rounds", per="rounds").table.iloc[0]
    return _estimate(found, "value"), games.select("rounds").sum().collect().item()
