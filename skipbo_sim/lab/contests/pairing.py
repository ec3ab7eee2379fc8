"""Two bots at one table, each with half of the sides."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from skipbo_sim.bots.players import Player
from skipbo_sim.engine.game import Game
from skipbo_sim.runs.plan import Plan, identities_of
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.errors import InputError

T = TypeVar("T")


def pairing_size(
    game: Game, players: object, rules: Mapping[str, object] | None
) -> tuple[int, int]:
    """The number of seats, and of sides. By default, the fewest that can play by the rules."""
    refusals = []
    for seats in game.players if players is None else [game.check_players(players)]:
        try:
            return seats, game.sides(game.settle_rules(rules, seats), seats)
        except InputError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def pairing_lineups(one: T, other: T, seats: int, sides: int) -> list[tuple[T, ...]]:
    """With an odd number of sides there are two, so that each bot gets the spare side once."""
    shares = sorted({sides // 2, sides - sides // 2})
    return [((one,) * held + (other,) * (sides - held)) * (seats // sides) for held in shares]


def pairing_words(plan: Plan) -> str:
    seats = plan.players
    if plan.sides < seats:
        return f"{seats} players with each bot as its own partner"
    each = {0: f" with {seats // 2} of each bot", 1: " with the odd seat going to each bot in turn"}
    return f"{seats} players{each[seats % 2] * (seats > 2)}"


def as_edge(score: Estimate) -> Estimate:
    """One bot's share of wins less the other's. In `score`, a game that nobody wins is half."""
    return Estimate(2 * score.value - 1, 2 * score.low - 1, 2 * score.high - 1)


def different_names(game: Game, bots: Sequence[Player]) -> list[str]:
    """What to call bots that are to meet. Refuses one that is there twice."""
    identities = [bot.identity for bot in bots]
    for bot in bots:
        if identities.count(bot.identity) > 1:
            raise InputError(
                f"{bot.name} is named twice, and two copies of a bot split every deal. Name it"
                " once, or change a parameter of one copy: see `skipbo-sim bots`."
            )
    return [identity["name"] for identity in identities_of(game, bots)]
