"""The rows of a run: the same however they are played, and there for as long as they are used."""

import gc
import threading
import time

import joblib
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import skipbo_sim as sim
from skipbo_sim.games import NAMES
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.playing import play
from skipbo_sim.runs.playing.workers import Workers
from tests.processes import assert_same_games, contents, wait_until_removed

BOTS = ["random", "greedy", "greedy", "greedy"]


@pytest.mark.parametrize("game", NAMES)
def test_rows_are_the_same_for_any_jobs_and_any_cuts(game, monkeypatch):
    alone = sim.simulate(game, BOTS, 600, seed=3, jobs=1)
    for jobs, most in ((2, 100), (5, 13)):
        monkeypatch.setattr(play, "MAX_PIECE_GAMES", most)
        shared = sim.simulate(game, BOTS, 600, seed=3, jobs=jobs)
        assert len(shared._stored.parts) >= 600 / most
        assert_same_games(shared, alone)


def test_rows_are_the_same_in_joblibs_processes(small_parts):
    with joblib.parallel_config(backend="loky", n_jobs=2):
        elsewhere = sim.simulate("jackpot", BOTS, 600)
    assert_same_games(elsewhere, sim.simulate("jackpot", BOTS, 600, jobs=1))


def test_a_backend_that_cannot_stream_is_refused():
    with joblib.parallel_config("multiprocessing"), pytest.raises(sim.InputError, match="loky"):
        sim.simulate(bots="greedy", games=10)


def at_once(workers):
    with workers.pool() as (_, count):
        return count


def test_all_cores_play_unless_told_otherwise():
    assert at_once(Workers()) == joblib.cpu_count()
    with joblib.parallel_config(n_jobs=7):
        assert (at_once(Workers()), at_once(Workers(3))) == (7, 3)


def test_jobs_play_at_the_same_time(small_parts):
    together = threading.Barrier(3, timeout=60)
    plan = make_plan("jackpot", "greedy", 3)
    gaps = [range(deal, deal + 1) for deal in range(3)]
    pieces = play.play_pieces(plan, gaps, lambda plan, batch: together.wait(), Workers(3))
    assert sorted(piece.result for piece in pieces) == [0, 1, 2]


def test_play_waits_for_a_slow_disk_rather_than_fill_memory(small_parts):
    played, plan = [], make_plan("jackpot", "greedy", "1M")
    pieces = play.play_pieces(plan, [range(plan.deals)], lambda *_: played.append(1), Workers(2))
    next(pieces)
    time.sleep(1)
    pieces.close()
    assert len(played) < 200  # Of 10,000, at thousands a second.


@pytest.mark.parametrize("game", NAMES)
def test_a_longer_run_begins_with_a_shorter_one(game):
    short, long = (sim.simulate(game, BOTS, games, seed=5) for games in (32, 300))
    assert_frame_equal(short.games, long.games.head(32))
    assert_frame_equal(short.players, long.players.head(128))


def test_neighbouring_seeds_share_no_games():
    one, other = (
        sim.simulate(bots="greedy", games=300, seed=seed)._stored.stored_rows() for seed in (1, 2)
    )
    assert not pl.concat([one, other]).drop("game", "deal").collect().is_duplicated().any()


@pytest.mark.parametrize("game", NAMES)
def test_frames_have_the_promised_columns(game, small_parts):
    run = sim.simulate(game, BOTS, 300)
    games, players = run.games.collect(), run.players.collect()
    assert games["game"].to_list() == list(range(300))
    assert games["deal"].to_list() == [game // 4 for game in range(300)]
    assert (games["moves"] >= games["turns"] - 1).all()
    assert players["seat"].to_list() == [1, 2, 3, 4] * 300
    assert players["bot"].head(4).to_list() == BOTS
    winners = games.drop_nulls("winner").select("game", seat="winner")
    assert_frame_equal(players.filter("won").select("game", "seat"), winners)
    for table, first in (("seats", "seat"), ("bots", "bot")):
        assert {first, "games", "win_rate", "low", "high"} <= set(run.table(table).columns)


def test_each_players_row_is_about_that_player():
    players = sim.simulate("jackpot", BOTS, 300).players.collect()
    promised = {"stock_left", "chips_left", "chips_spent", "chips_won", "buys", "jackpots"}
    assert promised <= set(players.columns)
    assert (players["won"] == (players["stock_left"] == 0)).all()


def test_an_unfinished_game_has_no_winner():
    run = sim.simulate(bots="greedy", games=20, rules={"max_turns": 1, "stock_size": 20})
    assert run.games.collect()["winner"].null_count() == 20
    assert run.players.collect()["won"].to_list() == [False] * 80


@pytest.mark.parametrize(
    "derive",
    [
        lambda run: run.games,
        lambda run: run.games.filter(pl.col("turns") > 0).select("game"),
        lambda run: run.players.group_by("game").agg(pl.len()),
        lambda run: pl.concat([run.games.head(20), run.games.tail(30)]),
        lambda run: pl.LazyFrame({"game": range(50)}).join(run.games, on="game"),
    ],
)
def test_temporary_rows_live_as_long_as_any_frame_of_them(derive):
    run = sim.simulate(bots="greedy", games=50)
    folder, frame = run._stored.folder, derive(run)
    del run
    gc.collect()
    assert len(frame.collect()) == len(frame.collect(engine="streaming")) == 50
    del frame
    wait_until_removed(folder)


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_queries_of_temporary_rows_give_what_those_of_a_folder_do(engine, tmp_path, small_parts):
    run = sim.simulate(bots=BOTS, games=2000)
    kept, is_long = run.save(tmp_path), pl.col("turns") > 45
    for query in (
        lambda run: run.games.head(0),
        lambda run: run.games.slice(790, 900).select("moves", "game"),
        lambda run: run.games.head(1000).filter(is_long),
        lambda run: run.games.filter(is_long).select("game").head(300),
        lambda run: run.games.select(pl.len()),
        lambda run: run.players.filter(pl.col("bot") == "random").tail(3),
    ):
        assert_frame_equal(query(run).collect(engine=engine), query(kept).collect())


def test_save_keeps_a_temporary_run(tmp_path, small_parts):
    run = sim.simulate(bots=BOTS, games=300)
    temporary = run._stored.folder
    run.save(tmp_path / "kept")
    del run
    gc.collect()
    assert not temporary.exists()
    assert_same_games(sim.load(tmp_path / "kept"), sim.simulate(bots=BOTS, games=300))


def test_a_notebook_cell_that_saves_can_be_run_again(tmp_path, monkeypatch):
    for games, most in ((300, 100), (300, 70), (500, 90)):
        monkeypatch.setattr(play, "MAX_PIECE_GAMES", most)
        run = sim.simulate(bots="greedy", games=games)
        run.save(tmp_path).save(tmp_path)
        assert_same_games(sim.load(tmp_path), run)


@pytest.mark.parametrize("other", [{"games": 100}, {"games": 200, "seed": 1}])
def test_save_overwrites_no_other_games(other, tmp_path):
    sim.simulate(bots="greedy", games=200, out=tmp_path)
    before = contents(tmp_path)
    with pytest.raises(sim.InputError, match="Nothing was changed"):
        sim.simulate(bots="greedy", **other).save(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("game", NAMES)
def test_a_replay_tells_the_stored_game(game):
    run = sim.simulate(game, BOTS, 12, seed=9)
    for row in run.games.drop_nulls("winner").tail(2).collect().iter_rows(named=True):
        assert f"Seat {row['winner']} won after {row['turns']:,} turn" in run.replay(row["game"])
    with pytest.raises(sim.InputError, match="from 0 to 11"):
        run.replay(12)
