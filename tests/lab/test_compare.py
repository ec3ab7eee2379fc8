import functools
import json
import re
from dataclasses import replace

import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.lab.contests.compare import _by_deal
from skipbo_sim.lab.contests.duel import SequentialTest, play_until_decided
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.playing.pieces import batch_of


def moody(view, dice=1, fails_on=0):
    """Sometimes ends its turn too soon. With two dice it is exactly as strong, at other times."""
    if view.turn == fails_on:
        raise ValueError("out of ideas")
    for _ in range(dice):
        roll = view.random()
    return view.discard_highest() if roll < 0.1 else view.greedy_move()


EQUALS = [moody, functools.partial(moody, dice=2)]


def test_equal_bots_that_play_differently_get_a_winner_in_at_most_5_percent_of_400_seeds():
    plan = make_plan("jackpot", EQUALS, 1, rules={"stock_size": 4})
    template = batch_of(plan, 0, plan.seatings(0, 1))

    def play(seed, deals):
        seatings = plan.seatings(deals.start, deals.stop)
        batch = replace(template, seed=seed, first_deal=deals.start, seatings=seatings)
        assert batch.play() == 0
        return _by_deal(plan, batch)[:2]

    test = SequentialTest.begun(2, 2, 0.01)
    duels = [play_until_decided(test, functools.partial(play, seed), 400) for seed in range(400)]
    assert sum(duel.verdict in ("better", "worse") for duel in duels) <= 20
    assert min(duel.outcomes[2, 0, 0] for duel in duels) > 10
    whole = sim.compare(*EQUALS, rules={"stock_size": 4}, games=800, seed=399)
    assert (whole.verdict, whole.low) == (duels[-1].verdict, duels[-1].edge.low)


def test_equal_bots_are_found_within_a_margin():
    found = sim.compare(*EQUALS, margin=5)
    assert found.title == "moody and moody(dice=2) are within 5 points of each other"
    assert -0.05 < found.low < 0 < found.high < 0.05


@pytest.mark.parametrize("contest", [lambda bots: sim.compare(*bots), sim.tournament])
def test_a_bots_failure_can_be_replayed(contest, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(sim.BotError, match="out of ideas") as failure:
        contest(["greedy", functools.partial(moody, fails_on=60)])
    folder, game = re.search(r"load\('(.*)'\).replay\((\d+)", str(failure.value)).groups()
    assert "ValueError: out of ideas" in sim.load(folder).replay(int(game)).splitlines()[-1]


@pytest.mark.parametrize(
    ("game", "players"), [("jackpot", 4), ("classic", None), ("skipbuno", None), ("skipbuno", 8)]
)
def test_it_reports_the_win_rates_of_a_run_of_as_many_games(game, players):
    found = sim.compare("random", "greedy", game=game, players=players)
    seats = players or (4 if game == "skipbuno" else 2)
    run = sim.simulate(game, ["random", "greedy"] * (seats // 2), found.games)
    rates = run.table("bots").set_index("bot").win_rate
    assert (found.verdict, found.winner) == ("worse", "greedy")
    assert found.low <= found.difference < found.high < 0
    if seats < 8:  # Past 24 seatings, those that are played depend on the order of the names.
        assert found.difference == pytest.approx(rates["random"] - rates["greedy"])
        assert found.table.set_index("bot").win_rate.to_dict() == pytest.approx(rates.to_dict())


def test_with_an_odd_number_of_seats_neither_bot_is_favoured():
    one = sim.compare("greedy", "miser", players=3, games=600)
    other = sim.compare("miser", "greedy", players=3, games=600)
    assert (one.low, one.high) == pytest.approx((-other.high, -other.low))
    assert one.table.win_rate.sum() == pytest.approx(2 / 3, abs=0.01)


def test_the_verdict_and_every_figure_are_the_same_for_any_jobs():
    found = [sim.compare("greedy", "miser", players=4, jobs=jobs) for jobs in (1, 2, 5)]
    assert found[0].table.equals(found[1].table) and found[0].table.equals(found[2].table)


def test_games_that_nobody_wins_are_counted_and_warned_of():
    found = sim.compare("greedy", "random", rules={"max_turns": 1, "stock_size": 30})
    assert (found.verdict, found.winner, found.difference) == ("undecided", None, 0)
    assert "100% of the games ended unfinished" in found.warnings[0]


def test_it_is_undecided_at_the_cap():
    found = sim.compare("greedy", "miser", games=5)
    assert found.title == "Undecided between greedy and miser after 6 games"
    assert "<table>" in found._repr_html_() and found.plot().axes


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["greedy", "Greedy"], "greedy is named twice"),
        (["greedy", "plannr"], "Did you mean 'planner'"),
        (["greedy", "random", "--margin", "-1"], "margin must be a number from 0 to 100"),
        (["greedy", "random", "--margin", "nan"], "margin must be a number from 0 to 100"),
        (["greedy", "random", "--game", "skipbuno", "--players", "2"], "is for 4 to"),
    ],
)
def test_bad_input_is_refused(arguments, message, capsys):
    assert status_of(["compare", *arguments]) == 2
    assert message in capsys.readouterr().err


def test_the_command_gives_the_verdict_as_json(capsys):
    assert status_of(["compare", "greedy", "random", "--format", "json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [(row["bot"], row["verdict"]) for row in rows] == [
        ("greedy", "better"),
        ("random", "worse"),
    ]
