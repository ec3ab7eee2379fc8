"""Luck in runs and stores: when it is counted, and that stored work goes on as it began."""

import json
import pickle
import shutil

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import skipbo_sim as sim
from skipbo_sim.bots.players import read_players
from skipbo_sim.cli import status_of
from skipbo_sim.engine.luck import MOST_LUCK
from skipbo_sim.games import find_game
from skipbo_sim.runs.format.manifest import read_manifest
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.playing.play import plays_slowly
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.store import Work, open_store
from skipbo_sim.scorekeeping import scorekeepers
from tests.stored.kit import copy_of, parts_of

MASTER = "master(depth=1)"


def luck_in(run):
    return run.players.select("luck").collect()["luck"]


def has_luck(run):
    return not luck_in(run).has_nulls()


def scorekeepers_in(folder):
    return [read_manifest(path.parent).plan.has_luck for path in folder.glob("*/manifest.json")]


def quick(view):
    return view.greedy_move()


def plain(view):
    return view.legal_moves()[len(json.dumps(view.turn)) % len(view.legal_moves())]


def asks_master(view):
    return view.ask("master")


@pytest.mark.parametrize(
    ("bots", "pays"),
    [
        *((bots, False) for bots in ("greedy,planner,random,casual", "master(level=5)", quick)),
        *((bots, True) for bots in ("master", "master(level=9) as me,greedy", "search")),
        *((bots, True) for bots in (plain, asks_master)),
    ],
)
def test_it_is_counted_by_default_only_for_slow_bots(bots, pays):
    game = find_game("jackpot")
    assert plays_slowly(game, read_players(game, bots)) is pays


def test_it_changes_no_game_and_is_a_column_of_the_players_alone():
    counted, usual = (sim.simulate(bots="greedy,random", games=60, luck=on) for on in (True, None))
    assert_frame_equal(counted.games.collect(), usual.games.collect())
    assert_frame_equal(counted.players.drop("luck").collect(), usual.players.drop("luck").collect())
    assert counted.players.collect_schema() == usual.players.collect_schema()
    assert luck_in(usual).null_count() == 120
    luck, stored = luck_in(counted).to_numpy().reshape(60, 2), counted._stored
    assert 0.05 < abs(luck).max() <= MOST_LUCK
    assert luck.sum(axis=1) == pytest.approx(0, abs=1e-3)
    assert np.array_equal(np.concatenate(list(map(stored.luck, stored.read()))), luck)
    assert stored.player_columns == usual._stored.player_columns
    assert not usual._stored.luck(next(usual._stored.read())).any()


def test_it_is_the_same_however_the_run_is_played_and_kept(tmp_path):
    whole = sim.simulate(bots="greedy", games=300, luck=True, jobs=1)
    sim.simulate(bots="greedy", games=100, luck=True, out=tmp_path / "grown", jobs=2)
    runs = [
        sim.simulate(bots="greedy", games=300, out=tmp_path / "grown", jobs=2),
        sim.load(whole.save(tmp_path / "saved")._stored.folder),
        sim.upgrade(tmp_path / "grown"),
        pickle.loads(pickle.dumps(whole)),
    ]
    for run in runs:
        assert luck_in(run).equals(luck_in(whole))
        assert run._stored.plan.luck_is_asked
        assert "--luck" in run._stored.command.split()
    exported = pl.read_parquet(whole.export("players", tmp_path / "players.parquet"))
    assert exported["luck"].equals(luck_in(whole))


@pytest.mark.parametrize(("began", "option"), [(True, "--no-luck"), (False, "--luck")])
def test_a_run_goes_on_as_it_began_and_the_contrary_is_refused(began, option, tmp_path, capsys):
    bots = "greedy" if began else MASTER
    sim.simulate(bots=bots, games=8, luck=began, out=tmp_path)
    before = parts_of(tmp_path)
    assert status_of(["run", "--bots", bots, "--games", "16", "--out", str(tmp_path), option]) == 2
    assert f"leave out {option}" in capsys.readouterr().err
    assert parts_of(tmp_path) == before
    assert has_luck(sim.simulate(bots=bots, games=16, out=tmp_path)) is began
    with pytest.raises(sim.InputError, match="luck counted"):
        sim.simulate(bots=bots, games=16, luck=not began).save(tmp_path)


def test_a_releases_run_of_a_slow_bot_grows_without_it(tmp_path):
    folder = copy_of("search_run", tmp_path)
    plan = read_manifest(folder).plan
    given = {"seed": plan.seed, "rules": plan.rules, "rotate": plan.rotate, "out": folder}
    assert not has_luck(sim.simulate(plan.game.name, games=plan.games + 1, **given))
    assert json.loads((folder / "manifest.json").read_bytes())["format_version"] == 2


@pytest.mark.parametrize("keep_moves", [True, False])
def test_a_run_opens_whole_without_its_scorekeeper(keep_moves, tmp_path, monkeypatch):
    def everything(run):
        tables = [str(run.finding(name)) for name in run.tables]
        return tables, run.replay(3), run.turns().collect().rows(), luck_in(run).to_list()

    given = {"bots": "greedy", "out": tmp_path}
    before = everything(sim.simulate(games=40, luck=True, keep_moves=keep_moves, **given))
    monkeypatch.setattr(scorekeepers, "VERSION", scorekeepers.VERSION + 1)
    assert everything(sim.load(tmp_path)) == before
    assert has_luck(sim.simulate(games=40, **given))
    with pytest.raises(sim.InputError, match="scorekeeper of another version"):
        sim.simulate(games=80, **given)
    assert not sim.upgrade(tmp_path).is_partial


def test_a_trained_bots_own_scorekeeper_is_found_where_its_folder_has_moved(tmp_path):
    bot, game = copy_of("trained", tmp_path / "first"), find_game("jackpot")
    shutil.copy(scorekeepers.scorecard_of(game).weights, bot / scorekeepers.FILE_NAME)
    sim.simulate(bots=[bot, "greedy"], games=4, out=tmp_path / "run")
    moved = (tmp_path / "first").rename(tmp_path / "second") / "trained"
    run = sim.simulate(bots=[moved, "greedy"], games=8, out=tmp_path / "run")
    assert run._stored.plan.scorekeeper["folder"] == "trained"


def test_a_game_without_a_scorekeeper_has_none(monkeypatch):
    monkeypatch.setattr(scorekeepers, "_shipped", lambda game: None)
    assert not has_luck(sim.simulate(bots=MASTER, games=4))
    with pytest.raises(sim.InputError, match=r"has no scorekeeper.*Leave out --luck"):
        sim.simulate(bots=MASTER, games=4, luck=True)


def test_the_option_is_checked():
    with pytest.raises(sim.InputError, match="luck must be True, False or None"):
        sim.simulate(games=4, luck="no")


def test_all_runs_of_a_job_get_one_choice(tmp_path):
    sim.sweep({"bots": ["greedy", MASTER]}, games=8, out=tmp_path)
    assert scorekeepers_in(tmp_path) == [True, True]


@pytest.mark.parametrize("began", [True, False])
def test_a_shared_folder_goes_on_as_it_began(began, tmp_path):
    given = {"bots": "greedy" if began else MASTER, "games": 8, "out": tmp_path}
    sim.sweep({"doors": [1, 2]}, luck=began, **given)
    shutil.rmtree(next(tmp_path.glob("jackpot-*")))
    sim.sweep({"doors": [1, 2, 3]}, **given)
    assert scorekeepers_in(tmp_path) == [began] * 3


@pytest.mark.parametrize("began", [True, False])
def test_a_work_with_its_own_folder_goes_on_as_it_began(began, tmp_path):
    def work(luck):
        plan = make_plan("jackpot", "greedy" if began else MASTER, 4, luck=luck)
        settings = {"game": "jackpot", "players": 4, "rules": plan.rules}
        with open_store(tmp_path, Workers(1), None, Work("work.json", settings, [plan])) as store:
            store.journal.keep("games", 4)
            return store.with_luck(plan).has_luck

    assert work(began) is work(None) is work(began) is began
    with pytest.raises(sim.InputError, match="must go on so"):
        work(not began)
