"""The table `health`, held against games that are counted move by move."""

from collections import Counter

import numpy as np
import polars as pl
import pypdf
import pytest

import skipbo_sim as sim
import tests.games.toy.game  # noqa: F401
from skipbo_sim.support.errors import InputError
from tests.stored.kit import copy_of

FAIR = {"uno_plays_per_turn": 1, "starter": "random"}
MATCH = {"partners": True, "target_score": 120, "stock_size": 4}


def health(run, **options):
    return run.table("health", **options).set_index("measure")["value"]


def counted_plainly(game, bot, rules, games):
    """A turn is real if one of its decisions offers a card to put down."""
    seen = Counter()
    for deal in range(games):
        state, turns = sim.new_game(game, 4, rules=rules, deal=deal), {}
        while not state.is_over:
            view = state.view(state.seat)
            move, round_number = view.ask(bot), getattr(view, "round", 1)
            kinds = ("is_play", "is_announce", "is_lay", "is_swap")
            could, did = (
                any(getattr(one, kind, False) for one in moves for kind in kinds)
                for moves in (state.legal_moves(), [move])
            )
            turn = turns.setdefault((round_number, state.seat, view.turn), Counter())
            turn.update(could=could, did=did)
            state = state.apply(move)
        real = {key[:2] for key, turn in turns.items() if turn["could"]}
        seen.update(turns=len(turns), hands=4 * round_number, real=len(real))
        seen.update(dead=sum(not turn["could"] for turn in turns.values()))
        seen.update(idle=sum(not turn["did"] for turn in turns.values()))
    return seen


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("jackpot", {"stock_size": 3, "prices": 30}),
        ("classic", MATCH),
        ("skipbuno", FAIR | {"rounds": 3}),
    ],
)
def test_dead_turns_and_players_without_a_real_turn(game, rules):
    bot = "greedy" if game == "skipbuno" else "pupil"
    seen = counted_plainly(game, bot, rules, 8)
    found = health(sim.simulate(game, bot, 8, rules=rules))
    assert found.dead_turns == pytest.approx(seen["dead"] / seen["turns"]) and seen["dead"]
    assert found.idle_turns == pytest.approx(seen["idle"] / seen["turns"])
    assert found.no_real_turn == pytest.approx(1 - seen["real"] / seen["hands"])


def test_minutes_are_the_stated_sum_and_users_set_it():
    run = sim.simulate("jackpot", "casual", 101)
    of_seats = run.players.group_by("game").agg(pl.sum("buys", "jackpots"))
    rows = run.games.join(of_seats, on="game").collect().to_pandas()
    minutes = 90 + 20 * rows.turns + 4 * (rows.moves - rows.turns) + 8 * rows.buys
    minutes = (minutes + 1 * rows.jackpots) / 60
    seconds = {"turn": 20, "door": 1}
    found = health(run, seconds=seconds)
    assert found.median_minutes == pytest.approx(minutes.median())
    assert found.long_minutes == pytest.approx(np.quantile(minutes, 0.9, method="inverted_cdf"))
    assert health(run).median_minutes < found.median_minutes
    swept = sim.sweep(
        {"doors": [2, 3]}, "jackpot", "casual", 101, measures="minutes,dead_turns", seconds=seconds
    )
    assert swept.table.value[0] == pytest.approx(minutes.mean())
    assert swept.table.value[2] == pytest.approx(found.dead_turns)
    assert "20 for a turn" in swept.conditions
    designed = sim.design(
        None,
        "jackpot",
        "casual",
        50,
        want="minutes<=2",
        seconds={"deal": 60} | dict.fromkeys(("turn", "play", "buy", "door"), 0),
    )
    assert designed.table.minutes[0] == 1 and designed.meets_wants


@pytest.mark.parametrize(
    ("table", "seconds", "why"),
    [("health", {"trun": 3}, "turn"), ("health", {"play": -1}, "from 0 to"),
     ("health", 5, "a dict"), ("seats", {"turn": 3}, "has no minutes")],
)  # fmt: skip
def test_a_bad_model_is_refused(table, seconds, why):
    with pytest.raises(InputError, match=why):
        sim.simulate(games=5).finding(table, seconds=seconds)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_classic_between_casual_players_takes_its_listed_time(players):
    assert 20 < health(sim.simulate("classic", "casual", 300, players=players)).median_minutes < 40


def test_it_shows_what_is_wrong_with_skipbuno_and_that_the_fair_version_mends_it():
    printed, fair = (sim.simulate("skipbuno", "casual", 300, rules=rules) for rules in ({}, FAIR))
    assert "no real turn in a round and whoever starts wins" in printed.finding("health").title
    assert fair.finding("health").title.endswith("shows no clear fault")
    rounds = printed.games.select(pl.sum("starter_rounds") / pl.sum("rounds")).collect().item()
    assert health(printed).starter_wins == pytest.approx(rounds)


def test_ends_are_counted_by_side():
    run = sim.simulate("classic", "casual", 201, rules={"partners": True, "stock_size": 10})
    left = run.players.filter(~pl.col("won")).group_by("game").agg(pl.sum("stock_left")).collect()
    found = health(run)
    assert found.median_margin == left["stock_left"].median()
    assert found.close_ends == pytest.approx((left["stock_left"] <= 4).mean())


@pytest.mark.parametrize(("game", "rules"), [("classic", MATCH), ("skipbuno", {})])
def test_ends_of_games_with_rounds_go_by_the_scores(game, rules):
    run = sim.simulate(game, "casual", 201, rules=rules)
    won, score = pl.col("won"), pl.col("score")
    second = score.filter(~won).max() if game == "classic" else score.filter(~won).min()
    ends = run.players.group_by("game").agg(first=score.filter(won).first(), second=second)
    margin = (pl.col("first") - pl.col("second")).abs()
    is_close = 5 * margin <= pl.max_horizontal("first", "second")
    expected = ends.select(median=margin.median(), close=is_close.mean()).collect().row(0)
    assert tuple(health(run)[["median_margin", "close_ends"]]) == pytest.approx(expected)


def test_games_that_never_end_and_a_game_without_turn_events():
    found = sim.simulate("classic", "random", 20, rules={"max_turns": 30}).finding("health")
    assert found.title == "No game was finished" and found.plot()
    assert health(sim.simulate("toy", "greedy", 20)).median_minutes > 0


def test_a_report_and_a_study_have_it(tmp_path):
    pdf = sim.simulate(games=200).report(tmp_path / "run.pdf", seconds={"turn": 31})
    text = " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(pdf).pages).split())
    assert "Is it a good game?" in text and "31 for a turn" in text and "turn=31" in text
    (tmp_path / "study.toml").write_text(
        'games = 50\nseconds = { turn = 31 }\n[[question]]\nshow = "health"\n'
        '[[question]]\nvary = { doors = [1, 2] }\nmeasures = "minutes"\n'
    )
    assert all(
        "31 for a turn" in " ".join(str(one).split()) for one in sim.study(tmp_path / "study.toml")
    )


def test_stored_runs_of_the_release_have_it_with_or_without_a_replay(tmp_path):
    assert health(sim.load(copy_of("default_run", tmp_path))).dead_turns > 0
    found = sim.load(copy_of("older_bot/run", tmp_path)).finding("health")
    assert {"median_minutes", "dead_turns"} & set(found.table.measure) == {"median_minutes"}
    assert "no clear fault" not in found.title and "for want of a replay" in found.warnings[-1]
    assert str(tmp_path) not in str(found)
    assert any("has changed how search" in warning for warning in found.warnings)
    assert not sim.load(tmp_path / "default_run").finding("seats").warnings


def allows(view, move):
    return not move.is_play


def test_a_play_that_a_house_rule_forbids_is_none():
    run = sim.simulate(bots="greedy", games=4, rules={"max_turns": 20}, house_rules=[allows])
    assert health(run).dead_turns == 1
