"""What findings say of users' house rules: how often they acted, and which bots don't know them."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, cast

from skipbo_sim.bots.network.master import NetworkBot
from skipbo_sim.bots.network.weights import stored_weights
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.messages import printable
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.wording import counted, listed

_DEEDS = {
    "allows": ("forbade a move in {}", "game"),
    "price": ("changed a price before {}", "move"),
    "payout": ("changed {}", "payout"),
}


class Played(Protocol):
    """A stored run, or `Unstored` games."""

    @property
    def plan(self) -> Plan: ...
    @property
    def games(self) -> int: ...
    @property
    def tallies(self) -> Mapping[str, Array]: ...


class Unstored(NamedTuple):
    plan: Plan
    games: int
    tallies: Mapping[str, Array]


class _Counts(NamedTuple):
    """See `_tallies_layout` in house/engine.py."""

    games: int
    acts: int
    notes: int


def _counts(runs: Sequence[Played]) -> dict[str, _Counts]:
    """By function, over runs of the same house rules. A stored game may have no counts."""
    tallies = [run.tallies for run in runs if "rule_games" in run.tallies]
    if not tallies:
        return {}
    from skipbo_sim.house.game import rules_in  # Slow to import.

    counts = {
        name: _Counts(
            *(sum(int(t[f"rule_{of}"][:, at].sum()) for t in tallies) for of in _Counts._fields)
        )
        for name, at in rules_in(runs[0].plan.game).items()
    }
    return {name: count for name, count in counts.items() if count.games}


def _by_house_rules(runs: Collection[Played]) -> list[list[Played]]:
    """A run that stands for several rows counts once."""
    groups: dict[str, list[Played]] = {}
    for run in {id(run): run for run in runs}.values():
        if rules := run.plan.game.house_rules:
            groups.setdefault(rules.digest, []).append(run)
    return list(groups.values())


def _name(plan: Plan) -> str:
    assert plan.game.house_rules
    return printable(plan.game.house_rules.name)


def _named(functions: Sequence[str], plan: Plan) -> str:
    of_file = f" of {_name(plan)}" * _name(plan).lower().endswith(".py")
    return f"house rule{'s' * (len(functions) > 1)} {listed(functions)}{of_file}"


def _games_words(runs: Sequence[Played], counts: dict[str, _Counts]) -> str:
    games = next(iter(counts.values())).games
    return counted(games, "game") + " with counts" * (games < sum(run.games for run in runs))


def _deed(name: str, count: _Counts) -> str:
    if not count.acts:
        return f"{name} only remembered numbers" if count.notes else f"{name} never acted"
    deed, noun = _DEEDS.get(name, ("acted {}", "time"))
    return f"{name} {deed.format(counted(count.acts, noun))}"


def acts_words(runs: Collection[Played]) -> str:
    """Sentences for the conditions, each after a space: how often each house rule acted."""
    words, differ = "", len({run.plan.game.house_rules for run in runs}) > 1
    for group in _by_house_rules(runs):
        under = f" under {_name(group[0].plan)}" * differ
        if counts := _counts(group):
            deeds = listed([_deed(name, count) for name, count in counts.items()])
            words += f" In {_games_words(group, counts)}{under}, {deeds}."
        else:
            words += f" These games{under} have no counts of how often the house rules acted."
    return words


def may_have_acted(run: Played, function: str) -> bool:
    counts = _counts([run])
    if min((count.games for count in counts.values()), default=0) < run.games:
        return bool(run.plan.game.house_rules)
    return function in counts and counts[function].acts > 0


def _never_warning(runs: Sequence[Played], counts: dict[str, _Counts]) -> list[str]:
    # What one function remembers, another may act on.
    has_any_acted = any(count.acts for count in counts.values())
    idle = [name for name, c in counts.items() if not (c.acts or (c.notes and has_any_acted))]
    if not idle:
        return []
    return [
        f"The {_named(idle, runs[0].plan)} never acted in {_games_words(runs, counts)}, so the"
        f" results say nothing of {'their' if idle[1:] else 'its'} effect. Check the conditions in"
        " the code."
    ]


def _is_blind_to(function: str, bot: dict[str, Any], plan: Plan) -> bool:
    """As "How the bots cope" in docs/house-rules.md has it. We can't tell of a user's own bot."""
    built_in = next((one for one in plan.game.bots if one.name == bot.get("bot")), None)
    if not built_in or "digest" in bot or function == "price":
        return False
    if not built_in.remake:
        return True
    if function == "allows" or not isinstance(built_in, NetworkBot):
        return bot["parameters"].get(built_in.playouts_parameter) == 0
    if "folder" in bot:
        with suppress(InputError):
            tables = stored_weights(plan.game, bot).network_for(plan.players).tables
            return not any(plan.game.house_digest.items() <= rules.items() for _, rules in tables)
    return "folder" not in bot


def _blind_warning(plans: Sequence[Plan], functions: Sequence[str]) -> list[str]:
    """Without `functions`, we don't know which the rules have."""
    blind = [
        (bot["name"], function)
        for plan in plans
        for bot in plan.bots
        for function in functions or ["any"]
        if _is_blind_to(function, bot, plan)
    ]
    if not blind:
        return []
    plan, rules = plans[0], plans[0].game.house_rules
    assert rules
    bots = list(dict.fromkeys(bot for bot, _ in blind))
    # Only those that all of these bots miss.
    unseen = [name for name in functions if all((bot, name) in blind for bot in bots)]
    what = f"may not see the house rules {_name(plan)}"
    if unseen:
        what = f"can't see the {_named(unseen, plan)}"
    how = "skipbo_sim.train(house_rules=...)"
    if rules.file:
        train = ["skipbo-sim", "train", "--game", plan.game.name, "--players", str(plan.players)]
        how = printable(command_line([*train, "--house-rules", rules.file, "--out", "DIR"]))
    return [
        f"{listed(bots)} {what}, so players who know the rules may fare otherwise."
        f" For a bot that learns them: {how}"
    ]


def blind_warning(plan: Plan) -> list[str]:
    """Which bots can't see the house rules, for games that are played now and not counted."""
    if not plan.game.house_rules:
        return []
    from skipbo_sim.house.game import HousedGame, rules_in  # Slow to import.

    game = cast(HousedGame, plan.game)
    return _blind_warning([plan], [f for f in rules_in(game) if f in game.house_rules.functions()])


def house_warnings(runs: Collection[Played]) -> list[str]:
    """Once for each set of house rules: which never acted, and which bots can't see them."""
    warnings = []
    for group in _by_house_rules(runs):
        counts = _counts(group)
        warnings += _never_warning(group, counts)
        warnings += _blind_warning([run.plan for run in group], list(counts))
    return warnings
