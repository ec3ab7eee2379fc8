"""What a finding holds for, and what its reader should beware of."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from skipbo_sim.analysis.discovery import declared
from skipbo_sim.analysis.house_rules import Played, acts_words, house_warnings
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.bots.network.weights import partly_trained
from skipbo_sim.bots.people import MODELS_OF_PEOPLE
from skipbo_sim.bots.versions import plays_otherwise_now
from skipbo_sim.findings.digits import percent
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.intervals import Ratio
from skipbo_sim.support.messages import printable
from skipbo_sim.support.options import Settings, spelled
from skipbo_sim.support.wording import counted, listed

WARN_ABOVE = 0.01
FEW_DEALS = 30
HOW_UNFINISHED_COUNT = "They count as won by nobody, in every figure that doesn't say otherwise."
CONFOUNDED = "Seats are fixed, so a seat's edge and its bot's skill are confounded."


def bots_words(plan: Plan) -> str:
    names = [plan.bot_names[bot] for bot in plan.lineup]
    if len(plan.bots) == 1:
        return f"{plan.players} {names[0]} players"
    if not plan.rotate:
        return f"{listed(names)} in fixed seats"
    groups = [f"{n} {name}" for name, n in Counter(names).items()]
    groups = names if len(groups) == len(names) else groups
    return f"{listed(groups)} in rotated seats"


def settings_words(rules: Settings) -> str:
    return ", ".join(f"{name}={spelled(value)}" for name, value in rules.items())


def setting_in_words(name: str, value: Any) -> str:
    """As one would say it after "with". A game's modules list such phrases as RULE_WORDS."""
    phrases = dict(declared("RULE_WORDS"))
    if name in phrases and not isinstance(value, list):
        return str(phrases[name](value))
    return f"{name.replace('_', ' ')} {spelled(value)}"


def rules_words(plan: Plan, varied: Sequence[Plan] = ()) -> str:
    changed = settings_words(plan.game.changed_rules(plan.rules, plan.players))
    first, *others = list(filter(None, [changed, house_words([plan])])) or ["default rules"]
    return ", ".join([first + box_words(varied or [plan]), *others])


def box_words(plans: Sequence[Plan]) -> str:
    """In brackets after a space, if any of these plans can't be played with what the box holds."""
    needs = [plan.game.beyond_the_box(plan.rules, plan.players) for plan in plans]
    if not any(needs):
        return ""
    if all(each == needs[0] for each in needs):
        return f" (needs {listed(needs[0])})"
    last = next(filter(None, reversed(needs)))
    return f" (some rows need what the box lacks, such as {listed(last)})"


def house_words(plans: Sequence[Plan]) -> str:
    """The house rules that all these plans have, if any."""
    first, *others = {plan.game.house_rules for plan in plans}
    return f"the house rules {printable(first.name)}" if first and not others else ""


def shared_rules(plans: Sequence[Plan]) -> Settings:
    """The rules that all these plans play alike, and that are not the default in some of them."""
    changed = {
        name: value
        for plan in plans
        for name, value in plan.game.changed_rules(plan.rules, plan.players).items()
    }
    return {name: v for name, v in changed.items() if all(p.rules.get(name) == v for p in plans)}


def shared_bots_words(plans: Sequence[Plan]) -> str:
    """As much of `bots_words` as is true of all these plans, which may be nothing."""
    first = plans[0]
    if all(bots_words(plan) == bots_words(first) for plan in plans):
        return bots_words(first)
    if all(plan.bot_names == first.bot_names[:1] for plan in plans):
        return f"{first.bot_names[0]} in every seat"
    return f"{first.players} players" * all(plan.players == first.players for plan in plans)


class Caveat(NamedTuple):
    """What a game has to say about a run. Its modules list functions that give them as CAVEATS."""

    note: str  # Follows the number of games, in brackets.
    warning: str | None


def _caveats(run: StoredRun) -> list[Caveat]:
    return [caveat for caveat_of in declared("CAVEATS") if (caveat := caveat_of(run))]


def sample_words(run: StoredRun) -> str:
    deals = f" on {counted(run.deals, 'deal')}" if run.deals != run.games else ""
    unfinished = run.games - int(totals_of(run).games["finished"].sum())
    return (
        counted(run.games, "game")
        + deals
        + f" ({unfinished:,} unfinished)" * bool(unfinished)
        + "".join(f" ({caveat.note})" for caveat in _caveats(run))
    )


def models_words(plans: Iterable[Plan]) -> str:
    """A sentence after a space, if any of the bots stands for a person."""
    bots = {bot.get("bot") for plan in plans for bot in plan.bots}
    names = [name for name in MODELS_OF_PEOPLE if name in bots]
    which = "bots {} are models of people" if names[1:] else "bot {} is a model of a person"
    return f" The {which.format(listed(names))}, not fitted to real games." if names else ""


def notes_on(runs: Collection[Played]) -> str:
    """The sentences that end a finding's conditions."""
    return acts_words(runs) + models_words(run.plan for run in runs)


def conditions_of(run: StoredRun) -> str:
    plan = run.plan
    return (
        f"{plan.game.title}, {bots_words(plan)}, {rules_words(plan)}, {sample_words(run)},"
        f" seed {plan.seed}.{notes_on([run])}"
    )


def luck_note(run: StoredRun, *win_rates: Ratio, of: Sequence[str] = ()) -> str:
    """On luck, for the conditions of figures from this run, or from runs of its job and size."""
    has_luck = run.plan.has_luck and bool(win_rates)
    return luck_words(has_luck, run.games, *win_rates, of=listed(of) if of else "")


def unfinished_warning(share: float, whose: str = "the games") -> list[str]:
    warning = f"{percent(share)} of {whose} ended unfinished. {HOW_UNFINISHED_COUNT}"
    return [warning] * bool(share > WARN_ABOVE)


def training_warnings(plans: Iterable[Plan]) -> list[str]:
    bots = {bot["folder"]: bot for plan in plans for bot in plan.bots if "stopped_at" in bot}
    return [partly_trained(name, *bot["stopped_at"]) for name, bot in bots.items()]


def own_warnings(run: StoredRun) -> list[str]:
    """Without those on its house rules, which a finding gives once for all its runs."""
    plan, totals, warnings = run.plan, totals_of(run).games, []
    if run.is_partial:
        warnings.append(f"This run is partial: {run.games:,} of {plan.games:,} games are played.")
    warnings += unfinished_warning(1 - totals["finished"].sum() / run.games)
    warnings += [caveat.warning for caveat in _caveats(run) if caveat.warning]
    if older := [bot["name"] for bot in plan.bots if plays_otherwise_now(plan.game, bot)]:
        warnings.append(
            f"Since these games, skipbo-sim has changed how {printable(listed(older))}"
            f" {'play' if older[1:] else 'plays'}. The same command now gives other games."
        )
    if not plan.rotate:
        warnings.append(CONFOUNDED)
    return warnings + training_warnings([plan])


def warnings_of(run: StoredRun) -> list[str]:
    return own_warnings(run) + house_warnings([run])


def observed(run: StoredRun, finding: Finding) -> Finding:
    """A finding about one run, with that run's conditions before its own, and its warnings."""
    sentences = list(finding.sentences)
    if run.deals < FEW_DEALS:
        rough = "an interval is rough, and a figure without one may be far off"
        sentences.append(f"From only {counted(run.deals, 'deal')}, {rough}.")
    conditions = conditions_of(run) + finding.conditions
    return finding._with(sentences=sentences, conditions=conditions, warnings=warnings_of(run))
