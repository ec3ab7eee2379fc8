"""A run's openings, turns and moves, against its stored rows and against its replays."""

import functools
import gc
import importlib
import pickle
import re
import subprocess
import sys
import threading
import tomllib
from dataclasses import replace

import polars as pl
import pytest
from packaging.requirements import Requirement
from polars.testing import assert_frame_equal

import skipbo_sim as sim
from skipbo_sim.engine.batch import Batch
from skipbo_sim.games import find_game
from skipbo_sim.runs import stretches
from skipbo_sim.runs.frames import lazy, piece
from skipbo_sim.runs.replay import replay_steps
from tests.processes import PATIENCE, ROOT
from tests.stored.kit import FORMAT_1

RULES = {
    "jackpot": {"max_turns": 40},
    "classic": {"stock_size": 8, "max_turns": 60},
    # Lapses end turns without a move, and hand out cards before a round's first move.
    "skipbuno": {"rounds": 3, "hesitate": 0.3, "suggest": 0.2, "max_turns": 12},
}
HEADINGS = {"jackpot": "Skip-Bo Jackpot", "classic": "Classic Skip-Bo", "skipbuno": "Skip-Buno-10"}
every_game = pytest.mark.parametrize("game", RULES)
every_frame = pytest.mark.parametrize("name", ["games", "players", *piece.FRAMES])


@functools.cache
def mixed(game):
    return sim.simulate(game, "greedy,random,greedy,greedy", 120, seed=3, rules=RULES[game])


def summed(frame, keys, **sums):
    return frame.group_by(keys).agg(**sums).sort(keys).collect().rows()


@every_game
def test_moves_turns_and_wins_add_up_to_the_stored_rows(game):
    run = mixed(game)
    for name, number in (("moves", "move"), ("turns", "turn")):
        counted = summed(getattr(run, name)(), "game", rows=pl.len(), last=pl.max(number))
        assert counted == run.games.select("game", name, last=name).collect().rows()
    stored = run.players.select("game", "deal", "seat", "bot", "won").collect()
    for frame in (run.openings(), run.turns(), run.moves()):
        assert set(frame.select(stored.columns).collect().rows()) <= set(stored.rows())
    assert run.openings().select(stored.columns).unique().collect().height == stored.height


def test_costs_and_payouts_add_up_to_the_stored_chips():
    run, keys = mixed("jackpot"), ["game", "seat"]
    found = summed(run.moves(), keys, a=pl.sum("cost"), b=pl.sum("payout"), c=pl.sum("is_buy"))
    stored = run.players.select(*keys, "chips_spent", "chips_won", "buys").collect().rows()
    assert found == [row for row in stored if row[:2] in {one[:2] for one in found}]
    assert sum(row[2] for row in found) == sum(row[2] for row in stored) > 0


def test_a_round_has_an_opening_for_each_seat_with_the_hand_as_it_was_dealt():
    run = mixed("skipbuno")
    openings = run.openings().collect()
    assert openings.height == 120 * 3 * 4
    assert openings["hand"].list.len().unique().to_list() == [15]
    assert openings["holds_phase"].sum() == run._stored.tallies["phase_dealt"].sum()
    started = (pl.col("after_starter") == 0).sum()
    found = summed(openings.lazy(), ["game", "seat"], a=pl.sum("won_round"), b=started)
    stored = run.players.select("game", "seat", "rounds_won", "rounds_started").collect()
    assert found == stored.rows() and stored["rounds_won"].sum() > 0


@every_game
def test_a_moves_row_has_the_move_and_the_view_before_it(game):
    run = mixed(game)
    rows = run.moves(6).filter(game=5).collect().to_dicts()
    for row, step in zip(rows, replay_steps(run._stored, 5)[1], strict=True):
        view, seats = step.before.view(step.before.seat), range(1, 5)
        expected = {name: getattr(step.move, name) for name in dir(step.move)}
        expected |= {"words": str(step.move), "seat": view.seat, "turn": view.turn}
        expected |= {"hand": view.hand, "wilds": view.holds(view.WILD), "draw_size": view.draw_size}
        expected["needs"] = [view.needs(pile) for pile in range(1, len(row["needs"]) + 1)]
        if game == "skipbuno":
            expected |= {"score": view.score(), "hand_sizes": list(map(view.hand_size, seats))}
            expected |= {"round": view.round, "phase_down": view.phase_down()}
        else:
            expected |= {"stock_top": view.stock_top(), "stock_left": view.stock_size()}
            expected["stock_tops"] = list(map(view.stock_top, seats))
            expected["stocks_left"] = list(map(view.stock_size, seats))
        if game == "classic":
            expected["discard_tops"] = list(map(view.discard_top, range(1, 5)))
        if game == "jackpot":
            expected |= {"chips": view.chips(), "all_chips": list(map(view.chips, seats))}
            expected |= {"cost": view.cost(step.move)}
            expected["slot_chips"] = list(map(view.slot_chips, range(1, 5)))
            expected["jackpot_cards"] = sum(view.holds(n, jackpot=True) for n in range(1, 13))
        assert {name: row[name] for name in expected} == expected


@every_game
def test_a_turn_begins_with_the_position_of_its_first_move(game):
    turns, moves = mixed(game).turns().collect(), mixed(game).moves().collect()
    firsts = moves.unique(["game", "turn"], keep="first", maintain_order=True)
    with_a_move = turns.join(firsts, on=["game", "turn"], how="semi", maintain_order="left")
    assert_frame_equal(firsts.select(turns.columns), with_a_move)
    own = pl.int_range(1, pl.len() + 1).over("game", "seat")
    assert turns.select(own == pl.col("own_turn")).to_series().all()


@every_game
def test_rows_do_not_depend_on_the_size_of_the_pieces_or_of_the_buffers(game, monkeypatch):
    whole = mixed(game).moves().collect()
    monkeypatch.setattr(lazy, "MOVES_IN_A_PIECE", 3000)
    monkeypatch.setattr(piece, "_USUAL_LIST", 1)
    assert_frame_equal(mixed(game).moves().collect(), whole)
    assert whole.schema == mixed(game).moves().collect_schema()


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
@pytest.mark.parametrize(
    "query",
    [
        lambda frame: frame.select(pl.len()),
        lambda frame: frame.head(700),
        lambda frame: frame.filter(pl.col("cost") > 5).select("hand").head(9),
        lambda frame: frame.head(900).filter(pl.col("is_buy"), bot="random").select("turn"),
        lambda frame: frame.select(pl.col("needs").list.max().sum(), pl.sum("payout")),
    ],
)
def test_a_lazy_query_gives_what_it_would_on_the_collected_frame(query, engine, monkeypatch):
    monkeypatch.setattr(lazy, "MOVES_IN_A_PIECE", 500)
    moves = mixed("jackpot").moves(20)
    assert_frame_equal(query(moves).collect(engine=engine), query(moves.collect().lazy()).collect())


@pytest.mark.parametrize(("asked", "games"), [(1, 1), (6, 6), ("0.1k", 100), (10**6, 120)])
def test_games_are_the_first_so_many(asked, games):
    rows = mixed("jackpot").openings(asked).select("game").collect()
    assert rows["game"].unique().sort().to_list() == list(range(games))


def old_run(game):
    """One whose bots still play as they did."""
    folder = "default_tournament/table-1-3" if game == "classic" else f"early/{game}_run"
    return sim.load(FORMAT_1 / folder)


@every_game
def test_a_run_from_format_1_has_frames(game):
    run = old_run(game)
    assert run.moves().collect().height == run.games.select(pl.sum("moves")).collect().item()


def test_a_bot_that_is_not_at_hand_can_be_passed(tmp_path, monkeypatch):
    from skipbo_sim.bots.own import player

    def careless(view):
        return view.legal_moves()[0]

    sim.simulate(
        bots=[careless, "greedy"], games=4, rules=RULES["jackpot"], out=tmp_path, keep_moves=False
    )
    monkeypatch.delitem(player.KNOWN, next(reversed(player.KNOWN)))
    with pytest.raises(sim.InputError, match=r"run\.moves\(bots=my_bot\)"):
        sim.load(tmp_path).moves()
    with pytest.raises(sim.InputError, match="None of the bots that you passed"):
        sim.load(tmp_path).moves(bots="greedy")
    assert sim.load(tmp_path).moves(bots=careless).collect()["game"].n_unique() == 4


def test_some_games_are_picked_by_a_filter_and_not_by_the_count():
    with pytest.raises(sim.InputError, match="To pick games, filter the frame"):
        mixed("jackpot").moves([3, 7])


def test_a_partial_run_has_the_frames_of_the_games_that_are_stored(small_parts):
    whole = sim.simulate(bots="greedy,random", games=600, rules=RULES["jackpot"])
    run = sim.Run(replace(whole._stored, parts=whole._stored.parts[1::2]))
    stored = run.games.collect()["game"]
    assert stored[0] > 0 and stored.diff().max() > 1
    for count in (len(stored), len(stored) - 3):
        expected = whole.turns().filter(pl.col("game").is_in(stored[:count].to_list()))
        assert_frame_equal(run.turns(count).collect(), expected.collect())


def test_a_game_that_replays_otherwise_is_refused_even_late_in_a_query(monkeypatch):
    moves, read = mixed("jackpot").moves(), stretches.read_rows
    altered = pl.col("turns") + (pl.col("game") == 100)
    monkeypatch.setattr(stretches, "read_rows", lambda path: read(path).with_columns(altered))
    # Older polars wraps our error in one of its own.
    with pytest.raises((sim.InputError, pl.exceptions.ComputeError), match="game 100 comes out"):
        moves.select(pl.sum("cost")).collect()


def test_a_pickled_frame_takes_its_run_along():
    def turns():
        return sim.simulate(bots="greedy", games=20).turns().filter(seat=2)

    data = pickle.dumps(turns())
    gc.collect()
    assert_frame_equal(pickle.loads(data).collect(), turns().collect())


@pytest.mark.parametrize("jobs", [1, 3])
def test_replays_use_as_many_threads_as_the_run_was_opened_with(jobs, tmp_path, monkeypatch):
    sim.simulate(bots="greedy", games=30, out=tmp_path)
    moves, play = sim.load(tmp_path, jobs=jobs).moves(), Batch.play
    threads, together = set(), threading.Barrier(jobs, timeout=PATIENCE)

    def noting_the_thread(batch):
        threads.add(threading.get_ident())
        together.wait()
        return play(batch)

    monkeypatch.setattr(lazy, "MOVES_IN_A_PIECE", 1)
    monkeypatch.setattr(Batch, "play", noting_the_thread)
    moves.select(pl.len()).collect()
    assert len(threads) == jobs


def frame_named(run, name):
    frame = getattr(run, name)
    return frame(4) if callable(frame) else frame


@every_game
@every_frame
def test_arithmetic_on_any_column_is_that_of_python(game, name):
    rows = frame_named(mixed(game), name).collect().drop("luck", strict=False).drop_nulls()
    rows = rows.with_columns(pl.selectors.list().list.max()).select(pl.selectors.integer())
    for column in rows.drop_nulls():
        expected = [(number - 500) ** 3 * 100 for number in column]
        assert ((column - 500) ** 3 * 100).to_list() == expected
        assert ((column.to_pandas() - 500) ** 3 * 100).cumsum().iloc[-1] == sum(expected)


@every_game
@every_frame
def test_frames_of_any_runs_concatenate_and_keep_their_seeds(game, name):
    old = old_run(game)
    players = 5 if game == "skipbuno" else 2
    other = sim.simulate(game, "greedy", 2, players=players, seed=2**63 - 1, rules=RULES[game])
    frames = [frame_named(run, name) for run in (old, mixed(game), other)]
    seeds = pl.concat(frames).collect()["seed"]
    assert seeds.unique(maintain_order=True).to_list() == [old._stored.plan.seed, 3, 2**63 - 1]
    assert pl.concat(frames).select("seed").collect().to_series().equals(seeds)


@every_frame
def test_frames_with_and_without_house_rules_concatenate(name):
    housed = sim.load(ROOT / "tests" / "stored" / "format_1" / "house_rules_run")
    if name in piece.FRAMES:
        schema = piece.frame_schema(housed._stored.plan.game, piece.FRAMES[name])
    else:
        schema = frame_named(housed, name).collect_schema()
    assert schema == frame_named(mixed("jackpot"), name).collect_schema()


@every_game
def test_what_house_rules_count_is_0_without_them(game):
    referee = importlib.import_module(f"skipbo_sim.games.{game}.adapters.referee").REFEREE
    counted, rows = ["fallbacks", *referee.columns], mixed(game).players.collect()
    assert not rows[counted].to_numpy().any()


def test_no_polars_is_allowed_that_panics_on_the_first_rows_of_a_sorted_frame():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (polars,) = (one for one in map(Requirement, project["dependencies"]) if one.name == "polars")
    assert not list(polars.specifier.filter(["1.39.0", "1.40.1", "1.41.2", "1.42.1", "1.43.2"]))
    assert mixed("jackpot").moves(4).sort("turn").head(3).collect()["turn"].to_list() == [1] * 3


def documented_columns(heading):
    page = (ROOT / "docs" / "questions.md").read_text(encoding="utf-8")
    table = page.partition(f"### {heading}\n")[2].partition("###")[0]
    for names, kind, frames in re.findall(r"^\| (`.*?) \| (.*?) \| (.*?) \| \w", table, re.M):
        yield from ((name, kind, frames) for name in re.findall(r"`(\w+)`", names))


@every_game
@pytest.mark.parametrize("frame", ["openings", "turns", "moves"])
def test_the_page_has_every_column_with_its_type(game, frame):
    kinds = {"int64": pl.Int64, "text": pl.String, "bool": pl.Boolean, "enum": pl.Enum}
    kinds["list"] = pl.List(pl.Int64)
    rows = [*documented_columns("Every game"), *documented_columns(HEADINGS[game])]
    documented = {name: kinds[kind] for name, kind, of in rows if of == "all" or frame in of}
    for member in find_game(game).schema.of_move if frame == "moves" else ():
        is_question = member.startswith(("is_", "from_", "on_"))
        documented[member] = pl.Boolean if is_question else pl.Int64
    assert dict(getattr(mixed(game), frame)(1).collect().schema) == documented


def test_opening_a_run_spends_no_memory_on_charts_or_pandas():
    opening = f"import sys, skipbo_sim; skipbo_sim.load({str(FORMAT_1 / 'default_run')!r})"
    check = "assert not {'matplotlib', 'pandas'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", f"{opening}; {check}"], check=True, cwd=ROOT)
