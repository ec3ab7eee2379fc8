"""The tables that replay games, against stored rows and against games followed move by move."""

import functools
import json
from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.games.jackpot.openings import needs_of
from skipbo_sim.native.records import plain
from skipbo_sim.runs import observed
from skipbo_sim.runs.replay import replay_steps

DEEP = [
    *("chips_by_turn", "too_poor", "payout_by_turn"),
    *("payout_by_wait", "payout_by_standing", "comebacks"),
]
FEW = 40


@functools.cache
def few_games(game="jackpot"):
    """A run, and each game as (table before, move in words, table after)."""
    run = sim.simulate(game, "greedy", FEW, players=3, rules={"stock_size": 9}, jobs=1)
    table_of = functools.lru_cache(2)(lambda state: plain(state._fields["table"]))
    games = [
        [(table_of(before), str(move), table_of(after)) for before, move, _, after in steps]
        for _, steps in (replay_steps(run._stored, nth) for nth in range(FEW))
    ]
    return run, games


def worth(chips):
    return chips.orange + 5 * chips.purple


def stocks(table):
    return [seat.stock_size for seat in table.seats[: table.players]]


def alone(sizes, best):
    return sizes.index(best(sizes)) if sizes.count(best(sizes)) == 1 else None


def doors_opened(moves):
    """(turn, pile, payout) of each door, from what the slots show."""
    for before, words, after in moves:
        if "door" in words:
            pile = int(words.split("pile ")[1][0]) - 1
            was, now = (sum(d.paid for d in t.slots[pile].doors) for t in (before, after))
            yield before.turns, pile, now - was


def turn_starts(moves):
    return list({before.turns: before for before, _, _ in reversed(moves)}.values())


def test_chips_add_up_to_the_box_on_every_turn():
    run, games = few_games()
    rows = run.table("chips_by_turn").set_index("turn")
    assert np.allclose(rows.with_players + rows.in_unit, 3 * 12 + 12)
    assert (rows.with_players[1], rows.games[1]) == (36, FEW)
    tables = [table for moves in games for table in turn_starts(moves) if table.turns == 12]
    held = np.array([[worth(seat.chips) for seat in table.seats[:3]] for table in tables])
    assert rows.games[12] == len(tables) < FEW
    assert rows.per_player[12] == pytest.approx(held.mean())
    assert rows.broke[12] == pytest.approx((held == 0).mean())


def test_too_poor_counts_a_stock_card_once_a_turn():
    run, games = few_games()
    chances = {}
    for nth, moves in enumerate(games):
        for table, _, _ in moves:
            player = table.seats[table.seat]
            number = player.stock_top % 16
            if number <= 12 and number not in needs_of(table) and number - 1 in needs_of(table):
                key = nth, table.turns, player.stock_size
                chances.setdefault(key, (number - 1, number - 1 - worth(player.chips)))
    rows = run.table("too_poor").set_index("price")
    short = [missing for _, missing in chances.values() if missing > 0]
    by_price = Counter(str(price) for price, _ in chances.values())
    assert rows.chances.to_dict() == {"any": len(chances), **by_price}
    assert rows.too_poor["any"] == pytest.approx(len(short) / len(chances))
    assert rows.short_by["any"] == pytest.approx(np.mean(short))


@pytest.mark.parametrize(("orange", "too_poor"), [(0, 1), (1000, 0)])
def test_the_penniless_are_always_too_poor_and_the_rich_never(orange, too_poor):
    rules = {"orange_chips": orange, "purple_chips": 0, "slot_chips": 0, "max_turns": 50}
    assert set(sim.simulate(bots="greedy", games=100, rules=rules).table("too_poor").too_poor) == {
        too_poor
    }


@pytest.mark.parametrize("name", ["payout_by_turn", "payout_by_wait", "payout_by_standing"])
def test_payouts_add_up_to_the_stored_rows(name):
    run, _ = few_games()
    rows, stored = run.table(name), run.players.sum().collect()
    assert rows.doors.sum() == stored["jackpots"].item()
    assert (rows.doors * rows.payout).sum() == pytest.approx(stored["chips_won"].item())
    assert (rows.doors * rows["empty"]).sum() == pytest.approx(run.table("payouts").doors[0])


def test_a_door_counts_for_its_turn_and_for_the_wait_since_its_slot_paid():
    run, games = few_games()
    by_turn, by_wait = Counter(), Counter()
    for moves in games:
        paid_on = {}
        for turn, pile, payout in doors_opened(moves):
            by_turn[str(turn)] += payout
            by_wait[str(turn - paid_on[pile]) if pile in paid_on else "not paid yet"] += payout
            paid_on |= {pile: turn} if payout else {}
    for name, key, paid in (("turn", "turns", by_turn), ("wait", "waits", by_wait)):
        rows = run.table(f"payout_by_{name}").fillna(0)
        rows = rows[~rows[key].str.endswith("more")]
        assert list(rows.doors * rows.payout) == pytest.approx([paid[k] for k in rows[key]])


def test_standing_is_the_movers_as_the_turn_begins():
    run, games = few_games()
    turns, won = Counter(), Counter()
    for moves in games:
        standing = {}
        for table in turn_starts(moves):
            places = {alone(stocks(table), min): "leading", alone(stocks(table), max): "last"}
            standing[table.turns] = places.get(table.seat, "level or between")
        turns.update(standing.values())
        for turn, _, payout in doors_opened(moves):
            won[standing[turn]] += payout
    rows = run.table("payout_by_standing").set_index("standing")
    assert rows.turns.to_dict() == turns
    assert (rows.turns * rows.won_per_turn).to_dict() == pytest.approx(won)
    spent = run.players.select(pl.col("chips_spent").sum()).collect().item()
    assert (rows.turns * rows.spent_per_turn).sum() == pytest.approx(spent)


def race_of(moves):
    ends = [stocks(after) for before, _, after in moves if after.over or after.turns > before.turns]
    winner, half = moves[-1][2].winner, ends[len(ends) // 2 - 1]
    leaders = [alone(sizes, min) for sizes in ends if alone(sizes, min) is not None]
    changes = np.count_nonzero(np.diff(leaders))
    first_to_half = next(np.argmin(sizes) for sizes in ends if min(sizes) <= 9 / 2)
    behind = max(sizes[winner] - min(sizes) for sizes in ends)
    wins = {None: np.nan, winner: 1}
    return {
        "lead_changes": changes,
        "lead_never_changes": changes == 0,
        "first_to_half_wins": first_to_half == winner,
        "half_way_leader_wins": wins.get(alone(half, min), 0),
        "half_way_last_wins": wins.get(alone(half, max), 0),
        "winner_was_last": any(alone(sizes, max) == winner for sizes in ends[2:]),
        **{f"winner_was_{cards}_behind": behind >= cards for cards in (3, 5, 8)},
    }


@pytest.mark.parametrize("game", ["jackpot", "classic"])
def test_comebacks_agree_with_games_followed_move_by_move(game):
    run, games = few_games(game)
    races = [race_of(moves) for moves in games if moves[-1][2].winner >= 0]
    expected = {name: np.nanmean([race[name] for race in races]) for name in races[0]}
    assert run.table("comebacks").set_index("measure").value.to_dict() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("rules", "table", "title"),
    [
        ({"jackpot_cards_per_number": 0}, "payout_by_wait", "No door was opened"),
        ({"max_turns": 1, "stock_size": 20}, "comebacks", "No game was finished"),
        ({"stock_size": 1}, "comebacks", "The lead changes 0 times"),
    ],
)
def test_rules_that_leave_nothing_to_see_say_so(rules, table, title):
    run = sim.simulate(bots="greedy", games=3, rules=rules)
    assert run.finding(table).title.startswith(title)
    for name in DEEP:
        assert "nan" not in str(run.finding(name))
    run.plot(table)


def test_a_long_run_replays_its_first_deals_and_says_so(monkeypatch):
    short = sim.simulate(bots="greedy,random", games=100)
    monkeypatch.setattr(observed, "SAMPLE_GAMES", 101)
    long = sim.simulate(bots="greedy,random", games=400)
    assert long.table("comebacks").equals(short.table("comebacks"))
    assert "a replay of the first 100." in long.finding("comebacks").conditions


def test_nothing_is_replayed_unasked(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(observed, "_observe", None)
    run = sim.simulate(bots="greedy", games=50, out=tmp_path)
    assert set(DEEP) < set(run.tables)
    assert status_of(["analyze", str(tmp_path)]) == 0
    assert ", ".join(DEEP) in capsys.readouterr().err


def test_bots_that_now_play_differently_are_refused():
    stored = sim.simulate(bots="greedy", games=50)._stored
    other = sim.simulate(bots="random", games=1)._stored.plan.loaded_bots
    changed = sim.Run(replace(stored, plan=replace(stored.plan, loaded_bots=other)))
    with pytest.raises(sim.InputError, match="plays differently now"):
        changed.table("comebacks")
    assert len(changed.table("seats")) == 4


def test_a_bot_that_is_gone_is_named():
    stored = sim.simulate(bots="greedy", games=50)._stored
    bots = json.loads(json.dumps(stored.plan.bots).replace("greedy", "retired"))
    gone = sim.Run(replace(stored, plan=replace(stored.plan, bots=bots, loaded_bots=())))
    with pytest.raises(sim.InputError, match="retired"):
        gone.table("too_poor")


@pytest.mark.parametrize("name", ["too_poor", "payout_by_standing"])
def test_figures_per_turn_say_how_much_of_them_is_stalls(name):
    run = sim.simulate(bots="greedy", games=200, rules={"stock_size": 20})
    games = run.games.collect()
    stalled = games.filter(pl.col("winner").is_null())["turns"].sum() / games["turns"].sum()
    assert (
        stalled > 0.5 and f"hold {stalled:.1%} of the run's turns" in run.finding(name).warnings[-1]
    )
    assert not few_games()[0].finding(name).warnings


def test_doors_that_never_paid_were_still_opened():
    run = sim.simulate(
        bots="greedy", games=3, rules={"slot_chips": 0, "orange_chips": 0, "purple_chips": 0}
    )
    assert run.finding("payout_by_wait").title.endswith("in a slot that had paid before")


def test_payouts_by_standing_are_judged_net_of_spending():
    found = sim.simulate(bots="planner", games=5000).finding("payout_by_standing")
    leader, _, last = found.table.itertuples()
    assert last.won_per_turn > leader.won_per_turn and last.net_per_turn < leader.net_per_turn < 0
    said = found.title.partition("the last player's chips by ")[2].partition(",")[0]
    assert float(said) == pytest.approx(last.net_per_turn, abs=0.05)
