"""Does the lead change hands, and can a player come from behind?"""

from skipbo_sim.analysis.catalogue import LUCK_AND_SKILL, Question
from skipbo_sim.analysis.common.race import RACE
from skipbo_sim.analysis.replayed import replayed
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import rounded
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import (
    MEASURES_HEADINGS,
    MeasureRow,
    measures_table,
    stacked,
)
from skipbo_sim.runs.observed import replay_with, replayed_deals
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.intervals import mean, share
from skipbo_sim.support.arrays import Array

_CHARTED = {
    "first_to_half_wins": "First to half a stock",
    "half_way_leader_wins": "Leader at half way",
    "half_way_last_wins": "Last at half way",
}


def _is_match(run: StoredRun) -> bool:
    return "rounds" in run.game_columns


def _measures(run: StoredRun) -> dict[str, MeasureRow]:
    seen = replay_with(RACE, run).tallies
    races = seen["races"]

    def rate(meaning: str, hits: Array, tries: Array = races) -> MeasureRow:
        return MeasureRow(
            meaning, share(hits, tries, replayed_deals(run)), "percent", int(tries.sum())
        )

    changes = mean(seen["lead_changes"], races)
    measures = {
        "lead_changes": MeasureRow("Lead changes per game", changes, "number", int(races.sum())),
        "lead_never_changes": rate("The lead never changes", seen["lead_never_changed"]),
        "first_to_half_wins": rate(
            "The first to play half their stock wins", seen["first_to_half_won"]
        ),
        "half_way_leader_wins": rate(
            "The leader at half way wins", seen["half_way_leader_won"], seen["half_way_leaders"]
        ),
        "half_way_last_wins": rate(
            "The last at half way wins", seen["half_way_last_won"], seen["half_way_lasts"]
        ),
        "winner_was_last": rate("The winner had been last", seen["winner_was_last"]),
        **{
            f"winner_was_{cards}_behind": rate(
                f"The winner had been {cards} or more cards behind",
                seen["winner_behind"][:, cards:].sum(axis=1),
            )
            for cards in (3, 5, 8)
        },
    }
    of_stocks = ("first_to_half_wins", "_behind") if _is_match(run) else ()
    return {name: row for name, row in measures.items() if not name.endswith(of_stocks)}


def _sentences(run: StoredRun, measures: dict[str, MeasureRow]) -> list[str]:
    was_last = f"{measures['winner_was_last']} of winners had been last at some time"
    leads = "the most points"
    sentences = [f"{was_last}."]
    if not _is_match(run):
        leads = "the smallest stock as a turn ends"
        sentences = [
            f"The first to play half their stock wins {measures['first_to_half_wins']} of games.",
            f"{was_last}, and {measures['winner_was_5_behind']} had been five or more cards"
            " behind.",
        ]
    sentences.append(
        f"Only finished games count. The leader has {leads}, with nobody level, and half way is"
        " half the turns."
    )
    return sentences + ["Partners count as one player."] * (run.plan.sides < run.plan.players)


def comebacks(run: StoredRun) -> Finding:
    measures = _measures(run)
    changes, leader = measures["lead_changes"], measures["half_way_leader_wins"]
    title, sentences = "No game was finished, so nobody came back", []
    if changes.sample:
        title = f"The lead changes {rounded(changes.found)} times a game"
        sentences = _sentences(run, measures)
    if leader.sample:
        title += f", and whoever leads at half way wins {rounded(leader.found, 'percent')} of games"
    charted = {words: measures[name].found for name, words in _CHARTED.items() if name in measures}
    names, found = list(charted), stacked(list(charted.values()))
    finding = Finding(
        title=title,
        sentences=sentences,
        table=measures_table(measures),
        headings=MEASURES_HEADINGS,
        chart=charts.Dots(names, found, "Games won", "percent"),
        _key_figures={"Games won by the half-way leader": leader.figure},
    )
    return replayed(run, finding)


QUESTIONS = [
    Question(
        "comebacks", comebacks, 70, "Can a player come from behind?", LUCK_AND_SKILL, observer=RACE
    )
]
