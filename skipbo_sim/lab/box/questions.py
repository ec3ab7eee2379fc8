"""The study behind an owner's first page, for any game, rules and number of players.

Runs are sized in moves, so that long games take no longer than short ones. The sizes don't go by
the clock, so that the same command always plays the same games, and can resume.
"""

from dataclasses import replace
from typing import Any

from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.jobs import Store
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import Settings, by_seat

FAMILY, CHILD, PRACTISED, STRONG = "casual", "beginner", "planner", "master(depth=1)"
# A bot's moves in about a second of one core, in the slowest game, and the games of its trial.
_PACES = {FAMILY: (3_000_000, 100), STRONG: (200_000, 8)}
_FEWEST_GAMES, _MOST_GAMES = 12, 120_000
_SHORTER = 2 / 3
_FAIRER: Settings = {"uno_plays_per_turn": 1, "starter": "random"}


def _moves_in_a_game(setup: Setup, store: Store, bot: str) -> float:
    run = store.run(replace(setup, bots=bot, games=_PACES[bot][1]).plan())
    return max(totals_of(run).games["moves"].sum() / run.games, 1)


def _shorter(plan: Plan) -> Settings:
    if plan.rules.get("target_score"):
        return {"target_score": 0}
    name = "stock_size" if "stock_size" in plan.rules else "rounds"
    amounts = [round(_SHORTER * n) for n in by_seat(plan.rules[name], plan.players)]
    return {name: amounts if isinstance(plan.rules[name], list) else amounts[0]}


def _can_play(setup: Setup, rules: Settings) -> bool:
    try:
        return setup.with_rules(rules).plan().rules != setup.plan().rules
    except InputError:
        return False


def sized_study(setup: Setup, store: Store) -> dict[str, Any]:
    """The levels and questions of a study file. It plays a few games, to learn their length."""
    plan = setup.plan()
    moves = {bot: _moves_in_a_game(setup, store, bot) for bot in _PACES}

    def games(seconds: float, bot: str = FAMILY, per_game: float | None = None) -> int:
        fitting = seconds * _PACES[bot][0] / (per_game or moves[bot])
        return int(min(max(float(f"{fitting:.2g}"), _FEWEST_GAMES), _MOST_GAMES))

    def against(one: str, others: str) -> list[str]:
        return [others if seat % plan.sides else one for seat in range(plan.players)]

    def ask(words: str, show: str, size: int, **more: Any) -> dict[str, Any]:
        return {"ask": words, "show": show, "games": size, **more}

    def contest(words: str, one: str, others: str, size: int) -> dict[str, Any]:
        return ask(words, "bots", size, bots=against(one, others))

    def child(words: str, adult: str, size: int) -> dict[str, Any]:
        return ask(words, "head_start", size, bots=[CHILD, *[adult] * (plan.players - 1)])

    has_chips, has_starters = "orange_chips" in plan.rules, "starter" in plan.rules
    main, few, with_strong = games(5), games(1), games(1.5 * plan.sides, STRONG)
    starting = [
        *[ask("Does it matter who starts a round?", "starter", main, at_levels=True)]
        * has_starters,
        ask("Does the seat matter?", "seats", main, at_levels=True),
        *[ask("Which starting chips are fairest?", "balance", games(1))] * has_chips,
    ]
    length = [ask("Is it a good game?", "health", few, at_levels=True)]
    if _can_play(setup, shorter := _shorter(plan)):
        length.append(ask("And a shorter game?", "health", few, rules=shorter))
    if has_starters and _can_play(setup, _FAIRER):
        size = games(1, per_game=_moves_in_a_game(setup.with_rules(_FAIRER), store, FAMILY))
        length.append(ask("And with our house rules?", "health", size, rules=_FAIRER))
    topics = {
        "Who starts": starting,
        "Length and faults": length,
        "Luck and skill": [
            contest("How does a strong player do in a family?", STRONG, FAMILY, with_strong),
            contest("And among practised players?", STRONG, PRACTISED, with_strong),
        ],
        "How to win": [ask("What is each tip worth?", "rules_of_thumb", games(1.2))],
        "Children": [
            child("How many cards fewer make it even for a beginner?", FAMILY, games(1)),
            child("And against practised players?", PRACTISED, games(0.5)),
        ],
    }
    if has_chips:
        topics["Chips and jackpots"] = [
            ask("Where do the chips go?", "chips", main),
            ask("What does a jackpot pay?", "jackpots", main, at_levels=True),
        ]
    if has_starters:
        measures = ["starter_edge", "minutes"]
        words = "Does it depend on how we read the rules?"
        topics["Our rulings"] = [ask(words, "sensitivity", games(0.2), measures=measures)]
    for topic, questions in topics.items():
        questions[0]["topic"] = topic
    return {
        "levels": {"Strong": {"bots": STRONG, "games": games(8, STRONG)}},
        "question": [question for questions in topics.values() for question in questions],
    }
