"""Is it a good game, and how long does it take?"""

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.common.endings import endings_of
from skipbo_sim.analysis.common.minutes import Seconds, minutes_quantile, model_words, read_seconds
from skipbo_sim.analysis.common.race import RACE
from skipbo_sim.analysis.common.turns_and_rounds import turns_and_rounds
from skipbo_sim.analysis.conditions import WARN_ABOVE, observed
from skipbo_sim.analysis.metrics import share_metric
from skipbo_sim.analysis.replayed import replayed, with_stalls_named
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import rounded
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import MEASURES_HEADINGS, MeasureRow, measures_table, stacked
from skipbo_sim.runs.observed import replay_with, replayed_deals, replayed_games
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import range_verdict
from skipbo_sim.statistics.intervals import mean, share
from skipbo_sim.statistics.quantiles import quantile
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import capital, counted, listed

_CHARTED = {
    "dead_turns": "Dead turns",
    "no_real_turn": "Players with no real turn",
    "starter_wins": "Won by whoever starts",
    "half_way_leader_wins": "Won by the half-way leader",
    "close_ends": "Close ends",
    "unfinished_rounds": "Unfinished rounds",
    "unfinished": "Unfinished games",
}
_TURNS = "turn_began"
_NO_REPLAY = (
    "Turns and leads are left out, for want of a replay. To learn why, and how to get one, run:"
    " skipbo-sim replay DIR 0"
)
_STARTERS_EDGE = 0.15  # Above a fair share.


def has_rounds(plan: Plan) -> bool:
    return bool(plan.rules.get("target_score") or plan.rules.get("rounds"))


def _rate(meaning: str, hits: Array, tries: Array, deals: int) -> MeasureRow:
    return MeasureRow(meaning, share(hits, tries, deals), "percent", int(tries.sum()))


def _lengths(run: StoredRun, seconds: Seconds) -> dict[str, MeasureRow]:
    totals, measures = totals_of(run), {}
    ended = int(totals.games["finished"].sum())
    for name, which, level in (("median", "Half", 0.5), ("long", "Nine in ten", 0.9)):
        for unit, found in (
            ("turns", quantile(totals.lengths, level, run.deals)),
            ("minutes", minutes_quantile(run, seconds, level)),
        ):
            measures[f"{name}_{unit}"] = MeasureRow(
                f"{which} are over within, {unit}", found, "number", ended
            )
    return measures


def _of_the_replay(run: StoredRun) -> dict[str, MeasureRow]:
    if _TURNS not in run.plan.game.recorded:
        return {}
    seen, deals = turns_and_rounds(run), replayed_deals(run)
    deal = "round" if has_rounds(run.plan) else "game"
    is_a_race = RACE.needs in run.plan.game.recorded
    leads = replay_with(RACE, run).tallies if is_a_race else seen

    def rate(meaning: str, hits: str, tries: str, tallies: dict[str, Array] = seen) -> MeasureRow:
        return _rate(meaning, tallies[hits], tallies[tries], deals)

    changes, races = mean(leads["lead_changes"], leads["races"]), int(leads["races"].sum())
    stopped = _rate(
        "Rounds that nobody wins", seen["rounds"] - seen["won_rounds"], seen["rounds"], deals
    )
    return {
        "dead_turns": rate("Dead turns: no card can be played", "dead_turns", "turns"),
        "idle_turns": rate("Turns in which no card is played", "idle_turns", "turns"),
        "no_real_turn": rate(f"Players with no real turn in a {deal}", "shut_out", "hands"),
        "starter_wins": rate(f"Whoever starts a {deal} wins it", "starter_won", "won_rounds"),
        "lead_changes": MeasureRow("Lead changes per game", changes, "number", races),
        "half_way_leader_wins": rate(
            "The leader at half way wins", "half_way_leader_won", "half_way_leaders", leads
        ),
        **({"unfinished_rounds": stopped} if has_rounds(run.plan) else {}),
    }


def _ends(run: StoredRun) -> tuple[dict[str, MeasureRow], list[str]]:
    """With a sentence on what is close."""
    games, finished = (totals_of(run).games[name] for name in ("games", "finished"))
    unfinished = share(games - finished, games, run.deals, independent=run.games == run.deals)
    last = {"unfinished": MeasureRow("Unfinished games", unfinished, "percent", run.games)}
    if not (endings := endings_of(run)):
        return last, []
    margin, ended = quantile(endings.margins, 0.5, run.deals), int(finished.sum())
    return {
        "median_margin": MeasureRow(
            f"Median winning margin, {endings.unit}", margin, "number", ended
        ),
        "close_ends": _rate("Close ends", endings.close, finished, run.deals),
        **last,
    }, [f"An end is close if {endings.close_means}."]


def fault_limits(plan: Plan) -> dict[str, float]:
    """A measure that is clearly past its limit is a fault of the game."""
    return {
        "no_real_turn": 0.1,
        "starter_wins": plan.fair_share + _STARTERS_EDGE,
        "dead_turns": 0.5,
        "half_way_leader_wins": 0.9,
        "unfinished_rounds": WARN_ABOVE,
        "unfinished": WARN_ABOVE,
    }


def _faults(run: StoredRun, measures: dict[str, MeasureRow]) -> list[str]:
    limits, by_rounds = fault_limits(run.plan), has_rounds(run.plan)
    words = {
        "no_real_turn": "{} of players get no real turn" + " in a round" * by_rounds,
        "starter_wins": "whoever starts wins {} of " + ("rounds" if by_rounds else "games"),
        "dead_turns": "{} of turns are dead",
        "half_way_leader_wins": "the half-way leader wins {} of games",
        "unfinished_rounds": "{} of rounds never end",
        "unfinished": "{} of games never end",
    }
    return [
        words[name].format(rounded(measures[name].found, "percent"))
        for name, limit in limits.items()
        if name in measures and range_verdict(measures[name].found, limit, 2, len(limits)) == "met"
    ]


def _title(measures: dict[str, MeasureRow], faults: list[str]) -> str:
    turns, minutes = measures["median_turns"], measures["median_minutes"]
    if not turns.sample:
        return "No game was finished"
    length = (
        f"A typical game takes {counted(turns.found.value, 'turn')}, or about"
        f" {counted(max(round(minutes.found.value), 1), 'minute')}"
    )
    if faults:
        return f"{capital(listed(faults))}. {length}"
    return length + ", and shows no clear fault" * ("dead_turns" in measures)


def health(run: StoredRun, seconds: object = None) -> Finding:
    model, (ends, on_ends) = read_seconds(seconds), _ends(run)
    try:
        seen, warnings = _of_the_replay(run), []
    except InputError:  # Its words name the user's folders, and a report is handed on.
        seen, warnings = {}, [_NO_REPLAY]
    measures = _lengths(run, model) | seen | ends
    charted = [name for name in _CHARTED if name in measures and measures[name].sample]
    lead = "by points, after each round" if has_rounds(run.plan) else "by stocks, after each turn"
    on_turns = f"A real turn is one in which a card can be played. The lead goes {lead}."
    finding = Finding(
        title=_title(measures, _faults(run, measures)),
        sentences=[
            *[on_turns] * bool(seen),
            *on_ends,
            "Lengths, leads and ends are those of finished games.",
            model_words(run, model),
        ],
        table=measures_table(measures),
        headings=MEASURES_HEADINGS,
        chart=charts.Dots(
            [_CHARTED[name] for name in charted],
            stacked([measures[name].found for name in charted]),
            "Share",
            "percent",
        ),
        _key_figures={"Minutes in a typical game": measures["median_minutes"].figure}
        | {label: seen[name].figure for name, label in list(_CHARTED.items())[:2] if seen},
    )
    finding = with_stalls_named(run, replayed(run, finding)) if seen else observed(run, finding)
    return finding._with(warnings=[*finding.warnings, *warnings])


def _on_the_replay(run: StoredRun) -> str:
    return f"Dead turns are from a replay of the first {replayed_games(run):,} games of each."


QUESTIONS = [
    Question("health", health, 85, "Is it a good game?", "Health", replays=True, is_timed=True)
]
METRICS = [
    share_metric(
        "dead_turns",
        "share of turns in which no card can be played",
        lambda run: turns_and_rounds(run)["dead_turns"],
        lambda run: turns_and_rounds(run)["turns"],
        needs=_TURNS,
        is_replayed=True,
        clause="no card can be played in {} of turns",
        note=_on_the_replay,
    )
]
