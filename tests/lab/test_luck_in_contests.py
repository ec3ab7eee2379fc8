"""Contests, tunings and played-out positions take luck out as runs do, and stay unbiased."""

import functools
import json

import numpy as np
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.coach.advice import advise
from skipbo_sim.engine.events import SHUFFLED
from skipbo_sim.engine.loop import Control
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.lab.what_if import what_if
from skipbo_sim.native.records import blank
from skipbo_sim.positions.state import events_of
from skipbo_sim.runs.luck import luck_for
from skipbo_sim.statistics.ratings import ratings
from tests.coach.test_advise import COIN_TOSS, DOOR_1

SHALLOW = "master(depth=1)"
SHORT = {"stock_size": 6}
TAKEN_OUT = "Luck taken out"


def less_luck(run):
    """Each bot's mean of won - luck, over the seats that it held."""
    rows = run.players.group_by("bot").agg((pl.col("won") - pl.col("luck")).mean()).collect()
    return dict(rows.iter_rows())


def rates_in(table):
    return dict(zip(table.bot, table.win_rate, strict=True))


@pytest.mark.parametrize("players", [2, 4])
def test_compare_gives_the_mean_of_won_less_luck_for_any_jobs(players):
    bots, same = ["planner", "expert"], {"games": 1800, "rules": SHORT, "luck": True}
    one, other = (sim.compare(*bots, players=players, margin=0, jobs=n, **same) for n in (1, 2))
    run = sim.simulate(bots=bots * (players // 2), **same | {"games": one.games})
    expected = less_luck(run)
    assert rates_in(one.table) == pytest.approx(expected)
    assert one.difference == pytest.approx(expected["planner"] - expected["expert"])
    assert one.table.equals(other.table) and TAKEN_OUT in one.conditions


def test_compare_counts_luck_by_default_only_for_slow_bots():
    same = {"games": 200, "rules": SHORT}
    assert "Luck" not in sim.compare("planner", "expert", **same).conditions
    assert TAKEN_OUT in sim.compare(SHALLOW, "expert", **same).conditions
    assert "Luck" not in sim.compare(SHALLOW, "expert", luck=False, **same).conditions


def test_a_lopsided_comparison_keeps_its_luck_by_default():
    default, plain = (sim.compare(SHALLOW, "random", luck=luck) for luck in (None, False))
    assert default.difference == plain.difference and "Luck left in" in default.conditions


def test_a_tournament_takes_the_luck_out_of_each_table(tmp_path):
    bots, same = ["planner", "expert", "miser"], {"games": 600, "rules": SHORT}
    found, plain = (
        sim.tournament(bots, luck=luck, out=tmp_path / str(luck), **same) for luck in (True, False)
    )
    first = found.table("pairings").set_index(["bot", "opponent"]).loc["expert", "planner"]
    expected = less_luck(sim.load(tmp_path / "True" / "table-1-2"))
    assert first.win_rate == pytest.approx(expected["expert"])
    assert first.edge == pytest.approx(expected["expert"] - expected["planner"])
    mixed = found.table("mixed").rename(columns={"win_rate_3": "win_rate"})
    assert rates_in(mixed) == pytest.approx(less_luck(sim.load(tmp_path / "True" / "table-1-2-3")))
    narrow, wide = (one.table("ratings").eval("high - low").sum() for one in (found, plain))
    assert narrow < wide and TAKEN_OUT in found.finding().conditions
    assert list(found.table("pairings").games) == list(plain.table("pairings").games)


def test_a_lopsided_pairing_is_as_played_beside_a_close_one():
    bots, same = [SHALLOW, "expert", "random"], {"games": 200, "mixed": False}
    found, plain = (sim.tournament(bots, luck=luck, **same) for luck in (None, False))
    ours, theirs = found.table("pairings"), plain.table("pairings")
    assert ours[1:].drop(columns="p_value").equals(theirs[1:].drop(columns="p_value"))
    assert list(ours.opponent[1:]) == ["random"] * 2
    assert ours.eval("high - low")[0] < theirs.eval("high - low")[0]
    assert "as exact as" in found.finding().conditions


def test_ratings_fit_where_luck_takes_more_wins_than_there_were():
    wins, luck = np.zeros((2, 8, 2, 2))
    wins[:, 0, 1], wins[0, 1, 0] = 10, 1
    luck[:, 1, 0], luck[:, 0, 1] = 1, -1
    found = ratings(wins, luck=luck).estimate[1]
    assert found.low < found.value == pytest.approx(400 * np.log10(0.5 / 81.5))


def tournament(folder, more, **luck):
    played = sim.tournament([SHALLOW, "expert"], games=100 << more, rules=SHORT, out=folder, **luck)
    return played.finding()


def tuning(folder, more, **luck):
    sizes = {"generations": 1 + more, "games": 20, "confirm": 200}
    return sim.tune("expert", against=SHALLOW, rules=SHORT, out=folder, **sizes, **luck)


@pytest.mark.parametrize("work", [tournament, tuning])
def test_a_folder_goes_on_as_it_began(work, tmp_path):
    for luck in (False, None):
        work(tmp_path / str(luck), False, luck=luck)
        resumed = work(tmp_path / str(luck), True)
        assert resumed.table.equals(work(None, True, luck=luck).table)
        assert (TAKEN_OUT in resumed.conditions) == (luck is None)
    with pytest.raises(sim.InputError, match="without counting their luck"):
        work(tmp_path / "False", True, luck=True)


def test_a_tuning_is_confirmed_by_won_less_luck():
    same = {"rules": SHORT, "luck": True}
    tuned = sim.tune("expert", against="planner", generations=1, games=20, confirm=600, **same)
    expected = less_luck(sim.simulate(bots="expert,planner", games=600, seed=1, **same))
    assert tuned.table.win_rate[0] == pytest.approx(expected["expert"])


def test_a_learning_curve_has_luck_unless_it_began_without(tmp_path):
    train = functools.partial(sim.train, games=256, start="master", rules={"stock_size": 3})
    plain, found = train(out=tmp_path / "plain", luck=False), train(out=tmp_path / "usual")
    assert all(found.table.eval("high - low") < plain.table.eval("high - low"))
    assert TAKEN_OUT in found.conditions
    assert train(out=tmp_path / "plain").table.equals(plain.table)


def test_advice_with_luck_has_the_chance_that_can_be_worked_out():
    rows = sim.advise(COIN_TOSS, playouts=2000, luck=True).table.set_index("move")
    assert rows.low[DOOR_1] < 0.5 < rows.high[DOOR_1]
    assert rows.win_rate.between(0, 1).all()


def test_advice_by_master_is_narrower_by_default_and_the_same_for_any_jobs():
    state = sim.simulate(games=1, players=2, rules=SHORT).state(0, 8)
    ask = functools.partial(sim.advise, state, bot=SHALLOW, playouts=300)
    found, plain = ask(jobs=1), ask(luck=False)
    assert all(found.table.eval("high - low") < plain.table.eval("high - low").min())
    assert found.table.equals(ask(jobs=2).table) and found.table.win_rate.is_monotonic_decreasing
    assert TAKEN_OUT in found.conditions and "Luck" not in plain.conditions


# In the games with stocks, so few cards are left to draw that the draw pile is soon remade.
TABLES = {
    "jackpot": {"players": 4, "rules": {"stock_size": 20, "max_turns": 80}},
    "classic": {"players": 4, "rules": {"stock_size": 30, "max_turns": 150}},
    "skipbuno": {"players": 4, "rules": {"uno_plays_per_turn": 1, "rounds": 2}},
}


def is_about_zero(luck):
    return luck.std() > 0.01 and abs(luck.mean()) < 3.5 * luck.std() / len(luck) ** 0.5


@pytest.mark.parametrize(
    "game", [NAMES[0], *(pytest.param(name, marks=pytest.mark.slow) for name in NAMES[1:])]
)
def test_luck_from_a_moment_on_averages_zero(game, monkeypatch):
    run = sim.simulate(game, "planner", 30, **TABLES[game])
    moves, found, luck = run.games.collect()["moves"], find_game(game), []
    bot, reshuffled = advise.read_player(found, "planner"), 0
    for nth in range(4):
        state = run.state(nth, moves[nth] * 2 // 3)
        reshuffled += SHUFFLED in events_of(state)["kind"]
        question = advise._Question(state, "", luck=luck_for(found, [bot], True))
        vars(question)["moves"] = state.legal_moves()[:1]
        luck.append(advise._play_worlds(question, bot, nth, range(200), blank(Control))[1])
    assert is_about_zero(np.concatenate(luck).ravel()) and (reshuffled > 1 or game == "skipbuno")

    monkeypatch.setattr(what_if, "finding_of", lambda run, moments, outcomes, *_, **__: outcomes)
    outcomes = sim.what_if(run, "random", positions=600, luck=True)
    assert is_about_zero(outcomes["luck"].to_numpy())
    assert not outcomes.filter(~pl.col("differs"))["luck"].abs().sum()


def test_what_if_agrees_with_the_plain_one_in_each_group_and_is_narrower(tmp_path, capsys):
    run = sim.simulate(bots=SHALLOW, games=100, players=2, rules=SHORT, out=tmp_path / "run")
    found = sim.what_if(run, "greedy", by="seat", positions=2000)
    asked = "--instead greedy --by seat --positions 2000 --no-luck --format json"
    assert status_of(["what-if", str(tmp_path / "run"), *asked.split()]) == 0
    for row, plain in zip(
        found.table.itertuples(), json.loads(capsys.readouterr().out), strict=True
    ):
        assert row.high - row.low < plain["high"] - plain["low"]
        assert plain["low"] < row.value < plain["high"] and row.changed == plain["changed"]
    assert TAKEN_OUT in found.conditions
