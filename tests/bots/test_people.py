"""beginner and casual: models of people."""

import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.games import NAMES, find_game

PEOPLE = ("beginner", "casual")
FAIR = {"uno_plays_per_turn": 1, "starter": "random"}


def mean(frame, value):
    return frame.select(value.mean()).collect().item()


@pytest.mark.parametrize(
    ("game", "others", "rules", "gap"),
    [("jackpot", 1, {}, 0.07), ("classic", 1, {}, 0.07), ("skipbuno", 3, FAIR, 0.01)],
)
def test_against_planner_greedy_beginner_and_casual_come_in_that_order(game, others, rules, gap):
    greedy, beginner, casual = (
        mean(run.players.filter(bot=bot), pl.col("won"))
        for bot in ("greedy", *PEOPLE)
        for run in [sim.simulate(game, [bot, *["planner"] * others], 3000, rules=rules, seed=5)]
    )
    assert greedy + gap < beginner < casual - gap
    assert others > 1 or 0.2 < casual < 0.45


@pytest.mark.parametrize("bot", PEOPLE)
def test_they_stall_no_game(bot):
    for players in (4, 6):  # With these, the deal leaves the fewest cards to draw.
        run = sim.simulate("classic", bot, 3000, players=players, seed=5)
        assert mean(run.games, pl.col("winner").is_null()) < 0.008
    assert mean(sim.simulate("skipbuno", bot, 200, rules=FAIR).games, pl.col("capped_rounds")) == 0


@pytest.mark.parametrize("game", NAMES)
def test_without_its_limits_casual_is_pupil(game):
    pupil = next(bot for bot in find_game(game).bots if bot.name == "pupil")
    traits = [f"{rule.name}=true" for rule in pupil.parameters] + ["cards_ahead=30", "overlooks=0"]
    perfect = f"casual({','.join(traits + ['closes_piles=0'] * (game == 'classic'))})"

    def rows(bot):
        return sim.simulate(game, bot, 100).games.collect()

    assert rows(perfect).equals(rows("pupil"))
    for limit in ("cards_ahead=30", "cards_ahead=1"), ("overlooks=0", "overlooks=0.5"):
        assert not rows(perfect.replace(*limit)).equals(rows("pupil"))


@pytest.mark.parametrize("game", ["jackpot", "classic"])
def test_even_the_most_careless_discards_no_wild_and_misses_no_stock_card_that_fits(game):
    for deal in range(3):
        state = sim.new_game(game, 2, deal=deal, rules={"max_turns": 60})
        while not state.is_over:
            view = state.view(state.seat)
            move = view.ask("beginner(overlooks=1,cards_ahead=1)")
            assert not (move.is_discard and move.is_wild)
            assert move.from_stock or not view.play_stock()
            state = state.apply(move)


@pytest.mark.parametrize("bot", PEOPLE)
def test_they_play_for_their_side(bot):
    state = sim.new_game("classic", 4, rules={"partners": True, "stock_size": 12})
    from_partner = 0
    while not state.is_over:
        view = state.view(state.seat)
        move, ours = view.ask(bot), (view.stock_top(), view.stock_top(view.partner))
        assert not move.is_play or move.from_stock or view.needs(move.pile) not in ours
        from_partner += move.from_partner
        state = state.apply(move)
    assert from_partner > 3


def test_findings_say_that_they_are_models():
    findings = [
        sim.simulate(bots="casual", games=40).finding("seats"),
        sim.sweep({"bots": ["greedy", "beginner"]}, games=40),
        sim.compare("casual", "greedy", games=200),
        sim.handicap(bots="beginner as Child,casual as Parent", games=200),
    ]
    assert all("model" in found.conditions for found in findings)
    assert "model" not in sim.simulate(bots="greedy", games=40).finding("seats").conditions
