"""A run keeps its moves, so its frames and replays need no bot. `upgrade` gives them to others."""

import json
import shutil

import numpy as np
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.engine import batch
from skipbo_sim.games import NAMES
from skipbo_sim.runs import stretches, upgrade
from skipbo_sim.runs.format.moves import decode_moves
from skipbo_sim.runs.playing import play
from tests.stored.kit import FORMAT_1, copy_of

BOT = "def first(view):\n    return view.legal_moves()[0]\n"


def keeps(run):
    return run._stored.plan.keeps_moves


def tape(run):
    return np.concatenate([decode_moves(run._stored.moves_data(p)) for p in run._stored.parts])


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path: path.read_bytes() for path in paths}


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(play, "MAX_PIECE_GAMES", 40)


@pytest.mark.parametrize("game", NAMES)
def test_kept_moves_give_the_frames_and_replays_that_the_bots_do(game, small_parts):
    kept, played = (
        sim.simulate(game, "planner,greedy,greedy,greedy", 100, keep_moves=keep)
        for keep in (True, False)
    )
    assert keeps(kept) and not keeps(played)
    for frame in ("openings", "turns", "moves"):
        assert getattr(kept, frame)(90).collect().equals(getattr(played, frame)(90).collect())
    assert kept.replay(57) == played.replay(57)
    assert kept.state(57, 9) == played.state(57, 9)


def test_tables_that_replay_games_are_the_same_from_kept_moves(small_parts):
    kept, played = (sim.simulate(games=200, keep_moves=keep) for keep in (True, False))
    assert kept.table("comebacks").equals(played.table("comebacks"))


def test_moves_that_a_house_rule_replaced_are_kept_as_they_were_made():
    def allows(view, move):
        return not move.is_buy

    kept, played = (
        sim.simulate(bots="greedy", games=20, house_rules=[allows], keep_moves=keep)
        for keep in (True, False)
    )
    assert kept.players.select(pl.sum("fallbacks")).collect().item() > 0
    assert kept.moves().collect().equals(played.moves().collect())


@pytest.mark.parametrize(
    ("bots", "with_a_folder", "without"),
    [("greedy,random", False, False), ("planner,greedy", True, False), ("master", True, True)],
)
def test_who_keeps_them_by_default(bots, with_a_folder, without, tmp_path):
    assert keeps(sim.simulate(bots=bots, games=2, out=tmp_path)) == with_a_folder
    assert keeps(sim.simulate(bots=bots, games=2)) == without


def test_a_temporary_run_keeps_them_for_a_bot_in_plain_python_only():
    def compiled(view):
        return view.greedy_move()

    def plain(view):
        return view.greedy_move() if json.dumps(1) else None

    assert keeps(sim.simulate(bots=plain, games=2))
    assert not keeps(sim.simulate(bots=compiled, games=2))


def test_the_runs_of_a_sweep_keep_none(tmp_path):
    sim.sweep({"stock_size": [4, 5]}, games=20, out=tmp_path)
    assert list(tmp_path.rglob("*.parquet")) and not list(tmp_path.rglob("*.arrow"))


@pytest.mark.parametrize("at_first", [True, False])
def test_an_extended_run_stays_as_it_began(at_first, tmp_path, capsys):
    sim.simulate(games=10, out=tmp_path, keep_moves=at_first)
    run = sim.simulate(games=30, out=tmp_path, keep_moves=not at_first)
    assert keeps(run) == keeps(sim.load(tmp_path)) == at_first
    assert "stays so" in capsys.readouterr().err
    assert run.moves().collect().equals(sim.simulate(games=30).moves().collect())


def test_they_are_the_same_however_the_games_are_cut_and_resumed(tmp_path, monkeypatch):
    whole = tape(sim.simulate(games=200, keep_moves=True, jobs=1))
    monkeypatch.setattr(play, "MAX_PIECE_GAMES", 30)
    monkeypatch.setattr(batch, "_USUAL_MOVES", 10)  # Too little room at first.
    sim.simulate(games=200, out=tmp_path, jobs=2)._stored.paths[2].unlink()
    assert np.array_equal(tape(sim.simulate(games=200, out=tmp_path)), whole)
    assert len(list(tmp_path.glob("moves/*"))) == len(list(tmp_path.glob("parts/*")))


def test_they_outlive_the_bots_file_and_go_along_with_a_copy(tmp_path):
    (tmp_path / "mine.py").write_text(BOT)
    run = sim.simulate(bots=f"{tmp_path}/mine.py:first,greedy", games=6, out=tmp_path / "run")
    moves, replay = run.moves().collect(), run.replay(3)
    manifest = (tmp_path / "run/manifest.json").read_text()
    assert "mine.py" in manifest
    (tmp_path / "mine.py").unlink()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("skipbo_sim.runs.plan.restore_player", None)
        run = sim.load(tmp_path / "run").save(tmp_path / "copy")
        assert run.moves().collect().equals(moves) and run.replay(3) == replay


def test_a_jackpot_game_takes_at_most_200_bytes(tmp_path):
    sim.simulate(games=20_000, out=tmp_path)
    assert sum(map(len, files_in(tmp_path).values())) / 20_000 < 200


@pytest.mark.parametrize("keep", [True, False])
@pytest.mark.parametrize(
    ("where", "most_deals"),
    [
        (pl.col("game") == 77, 1),
        (pl.col("game").is_in([3, 150]) & pl.col("is_play") & (pl.col("turn") > 2), 2),
        (pl.col("deal") % 50 == 1, 2),
        ((pl.col("game") == 77) | pl.col("is_buy"), 100),
    ],
)
def test_a_filter_on_game_replays_only_those_games(
    where, most_deals, keep, monkeypatch, small_parts
):
    run, deals = sim.simulate(bots="planner,greedy", games=200, keep_moves=keep), []
    frame, whole, make = run.moves(), run.moves().collect(), stretches.Stretch.batch

    def counted(stretch, plan):
        deals.extend(stretch.rows["deal"].unique())
        return make(stretch, plan)

    monkeypatch.setattr(stretches.Stretch, "batch", counted)
    assert frame.filter(where).collect().equals(whole.filter(where))
    assert len(deals) == most_deals


@pytest.mark.parametrize("damage", ["flip", "cut", "remove"])
def test_damaged_moves_are_refused_and_upgrade_mends_them(damage, tmp_path, small_parts):
    moves = sim.simulate(games=100, out=tmp_path).moves().collect()
    file = sorted(tmp_path.glob("moves/*"))[-1]
    data = file.read_bytes()
    file.write_bytes(data[:-9] if damage == "cut" else data[:500] + b"?" + data[501:])
    if damage == "remove":
        file.unlink()
    run = sim.load(tmp_path)
    assert len(run.games.collect()) == 100
    with pytest.raises(sim.InputError, match=r"damaged: the kept moves.*skipbo-sim upgrade"):
        run.replay(99)
    with pytest.raises(sim.InputError, match="damaged: the kept moves"):
        run.moves().collect()
    assert sim.upgrade(tmp_path).moves().collect().equals(moves)


def test_a_state_has_the_real_cards_just_before_the_move():
    run = sim.simulate(games=5, seed=3)
    words = run.moves().filter(game=4).collect()["words"]
    state = sim.new_game(seed=3, deal=4)
    for said in words[:11]:
        state = state.apply(said)
    assert run.state(4, 12) == state and run.state(4, 1) == sim.new_game(seed=3, deal=4)
    with pytest.raises(sim.InputError, match=f"move of game 4 .* from 1 to {len(words)}, not 999"):
        run.state(4, 999)


def test_upgrade_plays_a_run_again_and_leaves_its_parts(tmp_path, small_parts):
    folder = copy_of("default_run", tmp_path)
    parts, moves = files_in(folder / "parts"), sim.load(folder).moves().collect()
    assert keeps(sim.upgrade(folder)) and keeps(sim.load(folder))
    assert sim.load(folder).moves().collect().equals(moves) and files_in(folder / "parts") == parts


def test_the_releases_master_run_gets_its_moves_from_its_export(tmp_path):
    folder, exports = copy_of("master_run", tmp_path), FORMAT_1 / "master_exports"
    for refused in (sim.load(folder).moves, lambda: sim.upgrade(folder)):
        with pytest.raises(sim.InputError, match=r"skipbo-sim upgrade .* --moves moves\.parquet"):
            refused()
    sim.upgrade(folder, exports / "moves.parquet")
    run = sim.load(folder)
    for frame in ("openings", "turns", "moves"):
        then = pl.read_parquet(exports / f"{frame}.parquet")
        assert getattr(run, frame)().select(then.columns).collect().rows() == then.rows()
    assert run.replay(1).strip() == (exports / "replay-1.txt").read_text("utf-8").strip()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda rows: rows.filter(pl.col("game") < 11), "it has 0 moves of game 11"),
        (lambda rows: rows.drop("words"), "words"),
        (lambda rows: rows.with_columns(pl.col("words").reverse()), "kept move of game 0 is not"),
        (lambda rows: rows.with_columns(words=pl.lit("dance")), "moves that Skip-Bo Jackpot"),
    ],
)
def test_an_export_of_other_moves_is_refused_and_changes_nothing(change, reason, tmp_path):
    folder, file = copy_of("master_run", tmp_path), tmp_path / "moves.parquet"
    change(pl.read_parquet(FORMAT_1 / "master_exports/moves.parquet")).write_parquet(file)
    before = files_in(folder)
    with pytest.raises(sim.InputError, match=reason):
        sim.upgrade(folder, file)
    assert files_in(folder) == before


def test_an_upgrade_that_is_stopped_or_killed_leaves_the_run_as_it_was(tmp_path, small_parts):
    folder = tmp_path / "run"
    sim.simulate(games=100, out=folder, keep_moves=False)
    before, encode, calls = files_in(folder), upgrade.encode_moves, []

    def stop_at_the_second(moves):
        if calls.append(1) or len(calls) == 2:
            shutil.copytree(folder, tmp_path / "killed")
            raise KeyboardInterrupt
        return encode(moves)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(upgrade, "encode_moves", stop_at_the_second)
        sim.upgrade(folder)
    assert files_in(folder) == before and not keeps(sim.load(tmp_path / "killed"))
    assert np.array_equal(tape(sim.upgrade(tmp_path / "killed")), tape(sim.upgrade(folder)))
