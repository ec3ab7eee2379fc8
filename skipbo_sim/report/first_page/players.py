"""Bots and rules, for a reader who knows the game and nothing of this library."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from skipbo_sim.analysis.discovery import declared
from skipbo_sim.bots.people import MODELS_OF_PEOPLE
from skipbo_sim.engine.game import Game
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.options import Settings
from skipbo_sim.support.wording import listed


class Kind(NamedTuple):
    name: str  # As in "strong player". It takes an s for several.
    explained: str = ""  # Reads on from its plural.
    is_a_model: bool = False  # Of a person.

    @property
    def several(self) -> str:
        return f"{self.name}s"

    @property
    def short(self) -> str:
        """For a picture."""
        return self.name.removesuffix(" player")

    @property
    def label(self) -> str:
        """For the words below a figure."""
        return self.several + " (our imitation of people)" * self.is_a_model


KINDS = {
    "casual": Kind("family player", "imitate an ordinary family and miss some chances", True),
    "beginner": Kind("beginner", "imitate new players and miss many chances", True),
    "master": Kind("strong player", "are our best"),
    "planner": Kind("practised player", "work out each turn with care"),
    "greedy": Kind("simple player", "play whatever fits"),
    "random": Kind("aimless player", "make any move that is allowed"),
    "pupil": Kind("well-taught player", "follow all our tips"),
}
_MIXED = Kind("these player")
_SMALL_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905


def _by_name(bot: Mapping[str, Any]) -> str:
    return f'"{bot["name"]}" player'


def kind_of(game: Game, bot: Mapping[str, Any]) -> Kind:
    """A bot that was renamed, retrained or set otherwise is no longer what our words say."""
    built_in = next((one for one in game.bots if one.name == bot.get("bot")), None)
    named = _by_name(bot)
    if not built_in or "folder" in bot:
        return Kind(named, "are of your own making")
    if "given_name" in bot:
        return Kind(named, "are ours, under a name of yours", built_in.name in MODELS_OF_PEOPLE)
    usual = {one.name: one.default for one in built_in.parameters}
    changed = {name for name, value in bot["parameters"].items() if value != usual.get(name)}
    if changed - {"depth"}:
        return Kind(named, "are ours, with your own settings", built_in.name in MODELS_OF_PEOPLE)
    return KINDS.get(built_in.name, Kind(named, "are described on the last page"))


def kinds_at(plan: Plan) -> list[Kind]:
    """By bot. Two that our words don't tell apart go by their names."""
    kinds = [kind_of(plan.game, bot) for bot in plan.bots]
    return [
        kind if kinds.count(kind) == 1 else kind._replace(name=_by_name(bot))
        for kind, bot in zip(kinds, plan.bots, strict=True)
    ]


def kind_at(plan: Plan) -> Kind:
    """Of the whole table."""
    return _MIXED if plan.bots[1:] else kinds_at(plan)[0]


def in_letters(number: int) -> str:
    return _SMALL_NUMBERS[number] if number < len(_SMALL_NUMBERS) else str(number)


def so_many(number: int, kind: Kind) -> str:
    return f"{in_letters(number)} {kind.name if number == 1 else kind.several}"


def rules_in_words(game: Game, rules: Settings, joint: str = "and") -> str:
    """As one would say them after "with"."""
    options, phrases = {one.name: one for one in game.options}, dict(declared("RULE_WORDS"))

    def words(name: str, value: Any) -> str:
        meaning = options[name].meaning.partition(" (")[0].partition(";")[0]
        meaning = meaning if meaning.startswith("Jackpot") else meaning[0].lower() + meaning[1:]
        if isinstance(value, list) and name.endswith("_size"):
            return f"{phrases[name](listed(value))} in playing order"
        if isinstance(value, list):
            order = " by seat" * options[name].per_seat
            return f"{meaning}{order} ({', '.join(map(str, value))})"
        if name in phrases:
            return str(phrases[name](value))
        if isinstance(value, bool):
            return f"{'the' if value else 'no'} rule that {meaning}"
        return f"{meaning} ({value})"

    return listed([words(*one) for one in rules.items()], joint)
