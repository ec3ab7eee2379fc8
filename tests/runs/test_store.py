"""One store keeps all work of many runs: nothing in it is played twice, and strays do no harm."""

import json
import re
import shlex
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.bots.own.player import OwnBot
from skipbo_sim.bots.players import read_player
from skipbo_sim.cli import status_of
from skipbo_sim.games import find_game
from skipbo_sim.runs import replay
from skipbo_sim.runs.format.keys import key_of
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.store import open_store
from tests.processes import assert_same_games, contents
from tests.stored.early_calls import CALLS
from tests.stored.kit import point_estimates
from tests.stores import add_options, games_played

KINDS = ["jackpot_run", "tournament", "tuning", "tactics", "sweep", "experiment", "study"]


def stored_run(plan, out):
    with open_store(out, Workers(), None) as store:
        return sim.Run(store.run(plan))


def test_a_key_holds_what_differs_from_the_defaults(monkeypatch):
    def key(bots="planner(caution=3),greedy", games=10, **more):
        return key_of(make_plan("jackpot", bots, games, **more))

    before = key()
    assert before == key(games=99) == key("planner(wild_cost=8,caution=3),greedy")
    add_options(monkeypatch)
    assert before == key() == key(rules={"new_rule": False})
    others = [
        *[key(seed=1), key(rotate=False), key(rules={"new_rule": True})],
        *[key("planner(caution=3,new_parameter=1),greedy"), key("greedy,planner(caution=3)")],
    ]
    assert len({before, *others}) == 6


def test_a_default_that_depends_on_the_players_is_the_one_for_that_many():
    def key(players, **rules):
        return key_of(make_plan("classic", "greedy", 1, players=players, rules=rules))

    assert key(2) == key(2, stock_size=30) != key(2, stock_size=20)
    assert key(5) == key(5, stock_size=20) != key(5, stock_size=25)


def test_a_tournament_whose_later_tables_have_other_rules_is_refused_before_any_play(tmp_path):
    # Stocks of 20 are the default for its pairings of five, but not for its table of three.
    same = {"bots": "greedy,random,planner", "game": "classic", "players": 5, "out": tmp_path}
    sim.tournament(**same, games=2, rules={"max_turns": 9})
    before = contents(tmp_path)
    with pytest.raises(sim.InputError, match="stock_size 30, not 20"):
        sim.tournament(**same, games=50, rules={"max_turns": 9, "stock_size": 20})
    assert contents(tmp_path) == before


@pytest.mark.parametrize("kind", KINDS)
def test_after_new_options_and_among_stray_files_no_game_is_played_again(
    kind, tmp_path, monkeypatch
):
    (tmp_path / ".gitkeep").touch()
    played = games_played(monkeypatch)
    first = point_estimates(CALLS[kind](tmp_path))
    assert played
    for path in list(tmp_path.rglob("[!.]*")):
        for stray in (f"{path.stem} (1){path.suffix}", f".{path.name}.icloud", "chart.png"):
            path.with_name(stray).write_text("not ours", encoding="utf-8")
    before = contents(tmp_path)
    played.clear()
    add_options(monkeypatch)
    np.testing.assert_equal(point_estimates(CALLS[kind](tmp_path)), first)
    assert (played, contents(tmp_path)) == ([], before)


def test_a_run_from_before_a_new_option_has_its_default_and_no_other_value(tmp_path, monkeypatch):
    sim.simulate(bots="planner", games=10, out=tmp_path)
    add_options(monkeypatch)
    assert sim.load(tmp_path).rules["new_rule"] is False
    with pytest.raises(sim.InputError, match="new_rule false, not true"):
        sim.simulate(bots="planner", games=10, out=tmp_path, rules={"new_rule": True})
    sim.simulate(bots="planner", games=20, out=tmp_path)
    assert_same_games(sim.load(tmp_path), sim.simulate(bots="planner", games=20))


@pytest.mark.parametrize("made", ["jackpot_run", "tournament", "tuning", "sweep"])
def test_each_kind_of_folder_is_refused_by_the_other_kinds(made, tmp_path):
    CALLS[made](tmp_path)
    before = contents(tmp_path)
    for other in {"jackpot_run", "tournament", "tuning", "sweep"} - {made}:
        with pytest.raises(sim.InputError, match="holds other files"):
            CALLS[other](tmp_path)
    assert contents(tmp_path) == before


def test_a_longer_run_plays_only_the_games_that_the_shorter_one_lacks(tmp_path, monkeypatch):
    short, long = (make_plan("jackpot", "greedy", games) for games in (100, 250))
    stored_run(short, tmp_path)
    played = games_played(monkeypatch)
    stored_run(long, tmp_path)
    assert sum(played) == 150
    runs = [stored_run(plan, tmp_path) for plan in (short, long)]
    assert sum(played) == 150
    for run, games in zip(runs, (100, 250), strict=True):
        assert_same_games(run, sim.simulate(bots="greedy", games=games))


def test_without_a_folder_too_a_longer_run_builds_on_the_shorter_one(monkeypatch):
    played = games_played(monkeypatch)
    with open_store(None, Workers(1), None) as store:
        runs = [store.run(make_plan("jackpot", "greedy", games)) for games in (100, 250)]
    assert sum(played) == store.games == 250 and [run.games for run in runs] == [100, 250]


def turns(plan, batch):
    return batch.columns["turns"].sum(keepdims=True)


def test_small_results_are_kept_beside_whole_runs(tmp_path, monkeypatch):
    plan, played, computed = make_plan("jackpot", "greedy", 100), games_played(monkeypatch), []
    for _ in range(2):
        with open_store(tmp_path, Workers(), None) as store:
            rows = store.run(plan).game_rows().collect()
            for deals in (range(40), range(40, 100)):
                expected = rows["turns"][deals.start : deals.stop].sum()
                assert store.sums("turns", plan, deals, turns).tolist() == [expected]
            assert store.result(["best", 1], lambda: computed.append(1) or (7, 8)) == [7, 8]
    assert (sum(played), computed) == (200, [1])


def test_a_run_has_the_workers_that_it_was_asked_with():
    with open_store(None, Workers(3), None) as store:
        assert store.run(make_plan("jackpot", "greedy", 1)).workers == Workers(3)
    assert sim.simulate(bots="greedy", games=1, jobs=1)._stored.workers == Workers(1)


def test_a_sweep_replays_its_games_with_the_workers_that_it_was_asked_with(monkeypatch):
    asked, pool = [], Workers.pool

    def noting(workers, **how):
        asked.append(workers.options)
        return pool(replace(workers, scheduler=None), **how)

    monkeypatch.setattr(Workers, "reached", lambda workers: nullcontext(workers))
    monkeypatch.setattr(Workers, "pool", noting)
    options = {"jobs": 1, "scheduler": "tcp://127.0.0.1:1"}
    sim.sweep({"stock_size": [4, 5]}, measures="lead_changes", games=20, **options)
    assert asked == [options] * 4  # Two runs, and a replay of each.


BOT = "def mine(view, unused=1):\n    return view.greedy_move()\n"


def test_a_manifest_has_no_path_of_a_bots_file_yet_the_repair_command_works(tmp_path):
    file, out = tmp_path / "private folder" / "bot.py", tmp_path / "run"
    file.parent.mkdir()
    file.write_text(BOT, encoding="utf-8")
    sim.simulate(bots=[f"{file}:mine(unused=2)", "greedy"], games=10, out=out)
    manifest = (out / "manifest.json").read_text(encoding="utf-8")
    assert "private" not in manifest
    assert json.loads(manifest)["bots"][0]["spec"] == "bot.py:mine(unused=2)"
    next((out / "parts").iterdir()).unlink()
    with pytest.raises(sim.InputError) as damage:
        sim.load(out)
    assert status_of(shlex.split(str(damage.value).partition("skipbo-sim ")[2])) == 0
    assert not sim.load(out).is_partial


def test_a_manifest_that_holds_a_path_resumes_from_wherever_the_file_is_now(tmp_path, monkeypatch):
    for name in ("old.py", "new.py"):
        (tmp_path / name).write_text(BOT, encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.setattr("skipbo_sim.runs.format.manifest._FOLDERS", re.compile("$"))
        sim.simulate(bots=f"{tmp_path}/old.py:mine", games=10, out=tmp_path / "run")
    assert "/old.py" in (tmp_path / "run" / "manifest.json").read_text(encoding="utf-8")
    played = games_played(monkeypatch)
    sim.simulate(bots=f"{tmp_path}/new.py:mine", games=15, out=tmp_path / "run")
    assert sum(played) == 5


def fickle(view, chance=0.0, fails=False):
    """With that chance in each game, it wastes its first turn."""
    if view.memory[0] == 0:
        view.memory[0] = 1
        if view.random() < chance:
            if fails:
                raise ValueError("no longer works")
            return view.discard_highest()
    return view.greedy_move()


def change_its_play(monkeypatch, **changes):
    """The same code and digest with other moves, as when the compiler is mended."""
    record = OwnBot.record
    monkeypatch.setattr(
        OwnBot, "record", lambda bot, game: record(bot.with_parameters(changes), game)
    )
    monkeypatch.setattr(replay, "_SECONDS_TO_CHECK_A_USERS_BOT", 0)  # As on a slow machine.


@pytest.mark.parametrize("fails", [False, True])
def test_a_bot_that_now_differs_in_a_few_games_is_neither_extended_nor_replayed(
    fails, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(
        "skipbo_sim.runs.playing.play.MAX_PIECE_GAMES", 10
    )  # The first part is too few.
    same = {"bots": [fickle, "greedy"], "out": tmp_path, "keep_moves": False}
    table = sim.simulate(**same, games=700).table("bots")
    before = contents(tmp_path)
    change_its_play(monkeypatch, chance=0.02, fails=fails)
    assert sim.simulate(**same, games=700).table("bots").equals(table)
    assert "Warning: The game or a bot plays differently now" in capsys.readouterr().err
    with pytest.raises(sim.InputError, match="plays differently now"):
        sim.simulate(**same, games=800)
    for game in range(3):
        with pytest.raises(sim.InputError, match="plays differently now"):
            sim.load(tmp_path).replay(game)
    assert contents(tmp_path) == before


def test_results_of_a_bot_that_now_plays_differently_are_not_mixed_with_new_ones(
    tmp_path, monkeypatch
):
    bot = replace(read_player(find_game("jackpot"), fickle), parameters={"chance": 0.1})
    same = {"against": "greedy", "games": 2000, "out": tmp_path}
    assert sim.tactics(bot, **same).table.equals(sim.tactics(bot, **same).table)
    change_its_play(monkeypatch, chance=0.2)
    with pytest.raises(sim.InputError, match="plays differently now"):
        sim.tactics(bot, **same)
