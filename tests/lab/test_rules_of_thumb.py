"""The rules of thumb say all that pupil does, and their worth is measured under any rules."""

import pytest

import skipbo_sim as sim
from skipbo_sim.games import find_game
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.jobs import carry_out
from skipbo_sim.lab.rules_of_thumb.rule import rules_of_thumb
from skipbo_sim.lab.rules_of_thumb.worth import against, rules_of_thumb_job

TABLES = [
    ("jackpot", 2, {}),
    ("jackpot", 4, {"doors": 1}),
    ("jackpot", 3, {"doors": 3}),
    ("classic", 4, {}),
    ("classic", 4, {"partners": True}),
    ("skipbuno", 4, {}),
    ("skipbuno", 4, {"phase_to_go_out": True}),
    ("skipbuno", 4, {"uno_plays_per_turn": 1}),
]


def worth(*given, **options):
    setup = Setup(*given, **options)
    return carry_out(rules_of_thumb_job(setup), setup)


@pytest.mark.parametrize(("game", "players", "rules"), TABLES)
def test_a_rule_is_given_just_where_it_changes_pupils_games(game, players, rules):
    def games(bot):
        bots = [bot, *["greedy"] * (players - 1)]
        return sim.simulate(game, bots, 200, rules=rules, rotate=False).games.select("moves")

    pupil = next(bot for bot in find_game(game).bots if bot.name == "pupil")
    whole = games("pupil").collect()
    acting = [
        option.name
        for option in pupil.parameters
        if not games(f"pupil({option.name}=false)").collect().equals(whole)
    ]
    given = rules_of_thumb(Setup(game, "pupil", 1, players, rules=rules).plan())
    assert sorted(rule.switch for rule in given) == sorted(acting)


def test_a_rules_worth_is_the_wins_that_pupil_loses_without_it():
    found = worth("jackpot", "casual", 1000, players=2)
    best = found.table.iloc[0]
    wins = [
        sim.simulate("jackpot", [bot, "casual"], 1000).table("bots").set_index("bot").win_rate[bot]
        for bot in ("pupil", "pupil(buy=false)")
    ]
    assert (best.switch, best.is_clear) == ("buy", True) and found.title.startswith("Spend your")
    assert best.gain == pytest.approx(wins[0] - wins[1])
    assert found.table.gain.is_monotonic_decreasing


def test_no_rule_is_praised_on_a_few_games():
    assert worth("jackpot", "casual", 4, players=2).title == "No rule of thumb clearly helps"


def test_both_partners_follow_the_rules():
    plan = against(Setup("classic", "casual", 10, 6, rules={"partners": True}), "pupil")
    assert plan.bot_names == ["pupil", "casual"] and plan.partners == ((0, 0), (1, 1), (1, 1))


def test_the_opponents_are_all_one_bot():
    with pytest.raises(sim.InputError, match="against one bot"):
        worth("jackpot", ["casual", "planner"], 10)
