"""`what_if` measures what another choice causes, and not what goes along with it."""

import functools
import json

import numpy as np
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.games import NAMES
from skipbo_sim.lab.what_if import finding
from skipbo_sim.runs.plan import Luck
from skipbo_sim.runs.playing import play
from tests.stored.kit import FORMAT_1, copy_of


@functools.cache
def planners():
    return sim.simulate(games=3000, players=2, seed=1)


def figures(found):
    return found.table.iloc[0]


def gives_up(view):
    return view.discard_highest() or view.ask("planner")


def gives_up_once(view, turn=1):
    return gives_up(view) if view.turn == turn else view.ask("planner")


@pytest.mark.parametrize("turn", [1, 17])
def test_it_agrees_with_a_bot_that_differs_at_that_one_moment(turn):
    usual, direct = (
        sim.simulate(bots=[first, "planner"], games=30_000, rotate=False, seed=2)
        for first in ("planner", functools.partial(gives_up_once, turn=turn))
    )
    wins = [run.games.collect()["winner"].eq_missing(1).cast(int) for run in (usual, direct)]
    gaps = (wins[1] - wins[0]).filter(usual.games.collect()["turns"] >= turn)
    its_first_move = pl.col("move") == pl.col("move").min().over("game", "turn")
    found = figures(
        sim.what_if(usual, gives_up, (pl.col("turn") == turn) & its_first_move, positions="30k")
    )
    error = np.hypot(gaps.std() / len(gaps) ** 0.5, (found.high - found.value) / 1.96)
    assert found.matched == len(gaps) and found.high < -0.02
    assert abs(found.value - gaps.mean()) < 3 * error


@pytest.mark.parametrize("span", ["move", "turn"])
@pytest.mark.parametrize("bot", ["planner", "greedy", "random"])
@pytest.mark.parametrize("game", NAMES)
def test_the_runs_own_bot_changes_exactly_nothing(game, bot, span):
    run = sim.simulate(game, bot, 10, rules={"max_turns": 60})
    found = sim.what_if(run, f"{bot} as again", span=span, positions=300)
    assert figures(found)[["value", "low", "high", "changed", "tried"]].tolist() == [
        0,
        0,
        0,
        0,
        300,
    ]


def test_a_function_that_asks_the_runs_bot_finds_its_plan_and_its_random_stream():
    found = figures(sim.what_if(planners(), lambda view: view.ask("planner"), positions=2000))
    assert found.changed == 0 and found.low < 0 == found.value < found.high < 0.005


def test_picking_by_the_result_passes_no_hindsight_off_as_cause():
    """On the real future, any change to a lost game could only help, and to a won one only hurt."""
    found = sim.what_if(
        planners(), "random", pl.col("turn") < 4, "won", span="move", positions="20k"
    )
    lost, won = (row for _, row in found.table.iterrows())
    assert lost.high < 0 and abs(lost.value - won.value) < 0.04
    assert "picked by won, which the mover couldn't have known" in str(found).replace("\n", " ")


@pytest.mark.parametrize(
    ("where", "is_hindsight"),
    [
        ("is_buy AND cost >= 3", False),
        (pl.col("hand").list.len() > 3, False),
        (pl.col("payout") > 3, True),
        (pl.col("is_buy").shift(-1), True),
        (pl.col("turn") == pl.col("turn").max().over("game"), True),
    ],
)
def test_the_finding_says_when_the_mover_could_not_have_known(where, is_hindsight):
    found = sim.what_if(planners(), "miser", where, positions=50, games=200)
    assert any("couldn't have known" in one for one in found.sentences) == is_hindsight


@pytest.mark.parametrize("luck", [Luck(), Luck(scorekeeper={"weights": "dice"})])
def test_the_interval_covers_a_known_truth_with_few_changes_and_deals_that_go_together(luck):
    random, covered = np.random.default_rng(0), []
    for size in (20, 300) * 150:
        hurts = np.repeat(random.random(size) < 0.2, 3)  # Three moments of each deal are alike.
        by_the_cards, (gain, loss) = random.beta(0.25, 0.25, 3 * size), random.random((2, 3 * size))
        change = (gain < 0.02).astype(int) - hurts * (loss < by_the_cards)
        rows = pl.DataFrame({"__deal": np.arange(3 * size) // 3, "__change": change})
        rows = rows.with_columns(__luck=hurts * (0.5 - by_the_cards))
        found = finding._changes(rows, {}, luck, is_exact=False).found[0]
        covered.append(found.low <= 0.02 - 0.1 <= found.high)
    assert 0.92 < np.mean(covered) < 0.99


@pytest.mark.slow
def test_the_interval_covers_what_many_more_moments_give():
    run = sim.simulate(games=100_000, players=2, rules={"stock_size": 5})
    truth = figures(sim.what_if(run, "miser", "is_buy", positions="1M")).value
    few = [
        sim.simulate(games=300, players=2, rules={"stock_size": 5}, seed=n) for n in range(1, 201)
    ]
    found = [figures(sim.what_if(run, "miser", "is_buy")) for run in few]
    assert 0.91 <= np.mean([one.low <= truth <= one.high for one in found]) <= 0.99


def test_groups_count_their_moments_and_the_command_gives_the_same(tmp_path, capsys, monkeypatch):
    run = planners().save(tmp_path / "run")
    table = sim.what_if(run, "miser", pl.col("is_buy"), "cost", positions=3000, jobs=1).table
    buys = run.moves().filter("is_buy").group_by("cost").len().sort("cost").collect()
    assert dict(zip(table.cost, table.matched, strict=True)).items() <= dict(buys.rows()).items()
    assert table.tried.sum() == 3000 and (table.changed <= table.tried).all()
    monkeypatch.setattr(play, "MAX_PIECE_GAMES", 100)
    words = "--instead miser --where is_buy --by cost --positions 3k --jobs 2 --format json"
    capsys.readouterr()
    chart = tmp_path / "chart.png"
    assert status_of(["what-if", str(tmp_path / "run"), *words.split(), "--chart", str(chart)]) == 0
    assert chart.stat().st_size and json.dumps(table.value[2]) in capsys.readouterr().out


@pytest.mark.parametrize("name", ["deal", "seed"])
def test_a_key_named_as_a_deals_columns_leaves_the_deals_as_they_are(name):
    key = pl.col("move") % 2
    usual, named = (
        sim.what_if(planners(), "greedy", by=key.alias(alias), games=50, positions=500).table
        for alias in ("half", name)
    )
    assert named.rename(columns={name: "half"}).equals(usual)


def test_sql_reads_a_moves_words_and_makes_groups():
    found = sim.what_if(planners(), "miser", "words LIKE 'buy%'", "cost > 5", games=50).table
    buys = planners().moves(50).filter("is_buy").select(pl.col("cost") > 5).collect()["cost"]
    assert [*found.matched] == [(~buys).sum(), buys.sum()]


def test_groups_that_were_not_tried_are_told():
    found = sim.what_if(planners(), "greedy", by="seat", games=5, positions=1)
    assert "leaves out 1 group with no moment" in " ".join(found.sentences)


def allows(view, move):
    return not move.is_buy or view.cost(move) < 4


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("jackpot", {"house_rules": [allows]}),
        ("classic", {"rules": {"stock_size": 3}}),
        ("classic", {"rules": {"stock_size": 3, "partners": True}}),
        ("skipbuno", {"rules": {"rounds": 1}}),
    ],
)
def test_random_moves_hurt_in_every_game_with_rotated_seats(game, options):
    run = sim.simulate(game, "planner,greedy,planner,greedy", 1200, **options)
    assert figures(sim.what_if(run, "random", "bot = 'planner'", positions=4000)).high < 0


@pytest.mark.slow
def test_a_bot_that_reads_the_history_gets_it_in_both_branches():
    def counts(view):
        turns = len([event for event in view.history if event.kind == "turn_began"])
        return view.greedy_move() if turns == view.turn else None

    run = sim.simulate(bots=[counts, "planner"], games=20)
    assert figures(sim.what_if(run, counts, positions=200)).changed > 0


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"where": pl.col("cost") > 99}, "No move in 3,000 games matches"),
        ({"where": "is_by"}, "is_buy"),
        ({"by": "costs"}, "cost"),
        ({"where": "cost"}, "true or false"),
        ({"where": "cost >"}, "no SQL expression"),
        ({"where": "is_buy is_wild"}, "nothing joins 'is_wild'"),
        ({"by": "game"}, "more than 500 groups"),
        ({"span": "game"}, "span"),
        ({"positions": 0}, "positions"),
    ],
)
def test_bad_questions_are_refused(given, words):
    with pytest.raises(sim.InputError, match=words):
        sim.what_if(planners(), "miser", **given)


@pytest.mark.parametrize("query", ["SeLeCt a FROM read_csv('{}')", "FROM READ_CSV('{}')"])
def test_sql_with_a_subquery_is_refused_before_polars_sees_it(query, tmp_path, monkeypatch):
    monkeypatch.setattr(pl, "sql_expr", None)
    with pytest.raises(sim.InputError, match="no subquery"):
        sim.what_if(planners(), "miser", f"cost IN ({query.format(tmp_path / 'a.csv')})")


def test_the_other_bots_failure_is_its_own():
    def breaks(view):
        return view.greedy_move() if view.turn < 9 else 1 // 0

    with pytest.raises(sim.BotError, match=r"The bot breaks in seat .* ZeroDivisionError"):
        sim.what_if(planners(), breaks, "turn = 9", positions=5)


def test_a_bot_that_has_changed_cannot_play_on(tmp_path):
    with pytest.raises(sim.InputError, match="version 1 of search"):
        sim.what_if(copy_of("older_bot", tmp_path) / "run", "greedy")


def test_a_typed_position_is_a_state_that_its_seed_completes():
    path = FORMAT_1.with_name("inputs") / "position.toml"
    one, again, other = (sim.read_position(path, seed) for seed in (1, 1, 2))
    assert one == again != other and one.view(1) == other.view(1) and one.seat == 1
