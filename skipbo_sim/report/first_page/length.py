"""How long does a game take?"""

from typing import cast

from skipbo_sim.analysis.common.health import has_rounds
from skipbo_sim.analysis.common.minutes import read_seconds
from skipbo_sim.analysis.conditions import FEW_DEALS, WARN_ABOVE
from skipbo_sim.report.content import Answer
from skipbo_sim.report.first_page.evidence import Dossier, Evidence, beside
from skipbo_sim.report.first_page.numbers import (
    NONE_FINISHED,
    PLAY_MORE,
    TOO_FEW,
    amount,
    are_apart,
    duration,
    in_100,
)
from skipbo_sim.report.first_page.players import rules_in_words
from skipbo_sim.report.first_page.readings import under_readings
from skipbo_sim.support.wording import capital, counted

QUESTION = "How long does a game take?"
_LENGTH_RULES = {"stock_size", "rounds", "target_score"}


def _minutes(health: Evidence, which: str = "median") -> str:
    return duration(health.measure(f"{which}_minutes").value)


def _is_known(health: Evidence) -> bool:
    return health.sample("median_turns") >= FEW_DEALS


def _other_length(dossier: Dossier, usual: Evidence, other: Evidence) -> str:
    """With its price, if a shorter game favours the starter more."""
    rules = rules_in_words(usual.plan.game, dossier.changes(other.plan))
    name, *more = dossier.changes(other.plan)
    if not more and name != "target_score" and isinstance(usual.plan.rules[name], int):
        rules += f" instead of {usual.plan.rules[name]}"
    words = f"with {rules}, it takes about {_minutes(other)}"
    if usual.has("starter_wins") and other.has("starter_wins"):
        before, after = (one.measure("starter_wins") for one in (usual, other))
        if after.low > before.high and after.low > usual.plan.fair_share:
            noun = "round" if has_rounds(other.plan) else "game"
            words += f", but whoever starts then wins {in_100(after, noun)}"
    return f"{capital(words)}."


def answer(dossier: Dossier) -> Answer | None:
    if not (several := dossier.of("health")):
        return None
    main = several[0]
    if not _is_known(main):
        has_any = main.has("median_turns")
        verdict = TOO_FEW if has_any else NONE_FINISHED
        return Answer(QUESTION, verdict, to_do=PLAY_MORE * has_any, sources=[main.section])
    minutes, unfinished = main.measure("median_minutes"), main.measure("unfinished")
    games = "finished games" if unfinished.value > WARN_ABOVE else "games"
    rounds = cast(int, main.plan.rules.get("rounds", 0))
    sentences = [
        f"A typical {games[:-1]} among {main.who.several} has"
        + f" {counted(rounds, 'round')} and" * bool(rounds)
        + f" {amount(main.measure('median_turns'), 'turn')}, counting everybody's."
    ]
    if unfinished.value > WARN_ABOVE:
        sentences.append(f"But {in_100(unfinished, 'game')} got no winner.")
    lengths = [
        one
        for one in dossier.under_other_rules(main)
        if dossier.changes(one.plan).keys() <= _LENGTH_RULES
        and _is_known(one)
        and are_apart(one.measure("median_minutes"), minutes)
    ]
    shorter = [one for one in lengths if one.measure("median_minutes").value < minutes.value]
    sentences += [_other_length(dossier, main, one) for one in lengths if one not in shorter][:1]
    if (other := beside(main, several)) and _is_known(other):
        sentences.append(f"For {other.who.several}, the usual game takes about {_minutes(other)}.")
    to_do = [f"Allow {_minutes(main, 'long')}: that is enough for nine {games} in ten."]
    to_do += [_other_length(dossier, main, one) for one in shorter[:1]]
    seconds = read_seconds(main.seconds)
    readings, tried = under_readings(
        dossier, main, "minutes", lambda n: f"about {duration(n)}", subject="The length"
    )
    model = (
        f"Nobody was timed: we reckon {seconds['turn']:g} seconds a turn and {seconds['play']:g}"
        " seconds a card, plus dealing and the like."
    )
    return Answer(
        QUESTION,
        f"About {_minutes(main)}.",
        sentences,
        figure=_minutes(main),
        figure_means=f"for a typical {games[:-1]}, among {main.who.label}",
        to_do=" ".join(to_do),
        caveats=[model, *readings],
        sources=[one.section for one in (*several, *lengths)] + tried,
    )
