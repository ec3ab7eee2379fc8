"""Partners, matches and the user's own box, as the bots and the tools meet them."""

import numpy as np
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.coach.hint import hint
from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.saved import of_run, read_saved
from skipbo_sim.envs import policy_bot
from skipbo_sim.games import find_game
from skipbo_sim.support.errors import InputError
from tests.games.checks import assert_refused
from tests.support import opening

BOTS = [bot.name for bot in find_game("classic").bots if bot.name not in ("random", "search")]
MATCH = {"partners": True, "target_score": 150, "stock_size": 6}


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_uses_its_partners_piles_and_never_builds_past_their_stock_card(bot):
    run = sim.simulate("classic", bot, 12, rules={"partners": True, "stock_size": 12})
    plays = run.moves().filter("is_play").collect()
    assert set(plays.filter("from_partner")["from_stock"]) == {True, False}
    needed = pl.col("needs").list.get(pl.col("pile") - 1)
    theirs = pl.col("stock_tops").list.get((pl.col("seat") + 1) % 4)
    assert plays.filter(needed == theirs, ~pl.col("from_stock") | pl.col("is_wild")).height <= (
        plays.filter("from_stock", "is_wild").height * (bot == "greedy")  # Its order is fixed.
    )


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_finishes_games_with_large_hands_and_an_uneven_deck(bot):
    box = {"copies_per_number": [30, 0, *range(14, 24)], "wilds": 40, "hand_size": 15}
    run = sim.simulate("classic", bot, 10, players=3, rules=box | {"stock_size": 15})
    assert run.games.collect()["winner"].null_count() <= 1


def test_frames_know_sides_rounds_and_scores():
    run = sim.simulate("classic", "planner,greedy,pupil,greedy", 16, rules=MATCH)
    players, openings = run.players.collect(), run.openings().collect()
    assert (players["side"] == (players["seat"] - 1) % 2 + 1).all()
    assert (players["won"] == (players["score"] >= 150)).all()
    assert (
        players.filter(pl.col("bot") == "greedy").group_by("game", "side").len()["len"].min() == 2
    )
    assert openings.height == 4 * run.games.collect()["rounds"].sum() > 4 * 16
    gain = pl.col("match_score").shift(-1).over("game", "seat") - pl.col("match_score")
    assert openings.filter((gain > 0) != pl.col("won_round")).is_empty()


def test_a_rounds_cards_do_not_depend_on_how_the_earlier_rounds_went():
    second = pl.col("round") == 2, pl.col("deal") == 0
    rules = {"target_score": 500, "stock_size": 4}
    runs = (sim.simulate("classic", bot, 1, rules=rules) for bot in ("greedy", "planner"))
    one, other = (run.openings().filter(*second).collect()["hand"] for run in runs)
    assert len(one) == 4 and one.equals(other)


def test_in_a_single_game_winning_the_round_is_winning():
    turns = sim.simulate("classic", "greedy", 5, players=2).turns().collect()
    assert turns["won"].any() and (turns["won"] == turns["won_round"]).all()


def test_a_view_tells_of_the_partner_and_the_real_deck():
    view = opening("classic", 6, partners=True, wilds=30).view(5)
    assert (view.partner, view.side, view.in_deck(13), view.in_deck(1)) == (2, 2, 30, 12)
    assert opening("classic").view(3).partner == 0


def test_without_partners_nobody_elses_card_can_be_played():
    assert_refused(opening("classic"), "play 1 from partner's stock on pile 1", "nobody has a")


@pytest.mark.parametrize(
    ("players", "rules", "why"),
    [
        (3, {"partners": True}, "four or six players, not 3"),
        (2, {"copies_per_number": 20}, "258 cards, and the most is 255"),
        (2, {"copies_per_number": [12] * 6 + [0] * 6, "wilds": 0}, "no 7s and no wilds"),
        (4, {"hand_size": 15}, "Set stock_size from 1 to 25"),
        (6, {"hand_size": 15, "copies_per_number": 6}, "Lower hand_size"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(players, rules, why):
    with pytest.raises(InputError, match=why):
        opening("classic", players, **rules)


@pytest.mark.parametrize("rules", [{"partners": True}, MATCH])
def test_the_half_way_leader_is_the_side_that_the_frames_show(rules):
    run = sim.simulate("classic", "planner", 60, rules=rules)
    games = run.games.drop_nulls("winner").select("game", turn=pl.col("turns") // 2 + 1)
    scores = run.openings().filter(pl.col("seat") <= 2).group_by("game", "round").agg("match_score")
    at_half = run.turns().join(games, on=["game", "turn"]).drop("match_score")
    leaders_won = []
    for now in at_half.join(scores, on=["game", "round"]).collect().iter_rows(named=True):
        ahead = -np.reshape(now["stocks_left"], (2, 2)).sum(axis=0)
        ahead = now["match_score"] if "target_score" in rules else ahead
        lead = ahead[now["side"] - 1] - ahead[2 - now["side"]]
        leaders_won += [now["won"] == (lead > 0)] * bool(lead)
    found = run.table("comebacks").set_index("measure").loc["half_way_leader_wins"]
    assert found["sample"] == len(leaders_won)
    assert found["value"] == pytest.approx(np.mean(leaders_won))


def test_contests_seat_each_bot_as_its_own_partner_at_a_table_of_four():
    same = {"game": "classic", "rules": MATCH, "games": 40}
    assert "4 players with each bot as its own" in str(sim.compare("planner", "greedy", **same))
    assert "planner" in str(sim.tournament("planner,greedy,pupil", **same))


def test_a_run_of_unlike_partners_rates_pairs():
    run = sim.simulate("classic", "planner,greedy,pupil,greedy", 80, rules=MATCH)
    assert run.finding("bots").title.startswith("The strongest pair is planner with pupil")


def test_a_handicap_helps_both_partners_alike():
    rules = {"partners": True, "stock_size": 12}
    found = sim.handicap("classic", "planner,greedy,planner,greedy", games=300, rules=rules)
    strong, weak, *partners = found.rules["stock_size"]
    assert strong > weak and partners == [strong, weak]


def test_a_policy_is_shown_its_partner_and_can_play_their_cards():
    def policy(observation, mask):
        assert (len(observation), len(mask)) == (1068, 102)
        assert observation[-51:-45].tolist() == [0, 0, 1, 0, 0, 0]
        allowed = np.flatnonzero(mask)
        return allowed[-1] if allowed[-1] > 81 else allowed[0]

    run = sim.simulate("classic", policy_bot(policy), 1, rules=MATCH | {"max_turns": 30}, jobs=1)
    assert "from partner's stock" in run.replay(0)


def _match_point(score):
    seats = [
        {"stock_size": 0, "score": score},
        {"stock_top": 9, "stock_size": 4, "score": 100},
        {"stock_top": 5, "stock_size": 1, "discards": ["4"]},
        {"stock_top": 2, "stock_size": 3},
    ]
    piles = [{"needs": needs} for needs in (4, 8, 8, 8)]
    fields = {"game": "classic", "hand": "11 11", "piles": piles, "seats": seats, "rules": MATCH}
    return sim.read_position(fields).view(1)


@pytest.mark.parametrize(("score", "what"), [(85, "round"), (90, "game")])
def test_a_hint_knows_the_partners_cards_and_the_scores(score, what):
    view = _match_point(score)
    best = hint(view).moves[0]
    assert "from your partner's discard pile 1" in best.words
    assert f"your side's last stock card and wins the {what}" in best.reason
    chance = Judge(view, "master").chance(view, best.move)
    assert chance == pytest.approx(1) if what == "game" else 0.5 < chance < 0.9


def test_a_saved_match_plays_through():
    run = sim.simulate("classic", "greedy", 1, rules=MATCH)
    saved = read_saved(of_run(run._stored, 0).to_json().encode())
    assert saved.states()[-1].winner == run.games.collect()["winner"][0]
