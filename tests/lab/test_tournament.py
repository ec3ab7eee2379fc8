import functools
import json
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.lab.contests import tournament as module
from skipbo_sim.lab.contests.standings import Standings

BOTS = ["greedy", "miser", "spender", "random"]


@functools.cache
def small():
    return sim.tournament(BOTS, games=240, jobs=1)


def same(one, other):
    return all(one.table(name).equals(other.table(name)) for name in one.tables)


def test_a_pairing_is_the_run_of_those_two_bots():
    rates = sim.simulate(bots="greedy,miser", games=240).table("bots").set_index("bot").win_rate
    matrix = small().table("matrix").set_index("bot")
    for bot, other in (("greedy", "miser"), ("miser", "greedy")):
        assert matrix[f"vs_{matrix['rank'][other]}"][bot] == rates[bot]
    assert len(small().table("pairings")) == 6


def test_every_mixed_table_is_played():
    rates = sim.simulate(bots=BOTS, games=240).table("bots").set_index("bot").win_rate
    mixed = small().table("mixed").set_index("bot")
    assert mixed.win_rate_4.to_dict() == rates.to_dict()
    assert set(mixed.games_3) == {3 * 240}


def test_ratings_count_from_the_first_bot_and_an_unbounded_gap_has_no_interval():
    rows = small().table("ratings").set_index("bot")
    assert (rows.rating["greedy"], rows["rank"]["random"]) == (0, 4)
    assert np.isnan(rows.low["random"]) and rows.low["miser"] > 0


def test_the_results_are_the_same_for_any_jobs():
    assert same(small(), sim.tournament(BOTS, games=240, jobs=3))


def test_each_table_shows_as_text_html_and_chart():
    played = small()
    assert played.tables == ["ratings", "matrix", "pairings", "mixed"]
    assert played._repr_html_().count("<table>") == 3
    assert played.finding("mixed").title in str(played)
    assert len(played.plot("matrix").axes[0].texts) == 12
    assert all(played.plot(name).axes for name in played.tables)


def going_round(percent, games=2):
    """Rock, paper and scissors, each beating the one before in so many of 100 deals."""
    won = games * (np.arange(100)[:, None] < percent)
    wins = np.zeros((100, 3, 3), int)
    wins[:, [1, 2, 0], [0, 1, 2]], wins[:, [0, 1, 2], [1, 2, 0]] = won, games - won
    names = ["rock", "paper", "scissors"]
    return module.Tournament(Standings(names, wins, wins + wins.swapaxes(1, 2), {}, "", [], 1000))


def test_a_cycle_is_noted_only_if_each_of_its_results_is_clear():
    assert "rock beats scissors beats paper beats rock" in str(going_round(70).finding().sentences)
    faint = going_round(55)
    assert (faint._standings.edges.value[[1, 2, 0], [0, 1, 2]] > 0).all()
    assert faint.cycles == []
    assert faint.finding().title.startswith("No clear difference")


@pytest.mark.parametrize(("game", "players"), [("classic", 3), ("skipbuno", None)])
def test_other_games_and_seat_counts(game, players):
    played = sim.tournament("random,greedy", game=game, players=players, games=120)
    rows = played.table("pairings")
    assert (rows.bot[0], rows.games[0], "mixed" in played.tables) == ("greedy", 120, False)


def test_unfinished_games_are_counted_and_warned_of():
    played = sim.tournament("greedy,random", games=20, rules={"max_turns": 1})
    assert played.table("pairings").unfinished[0] == 20
    assert "100% of the games of greedy and random" in played.finding().warnings[0]
    assert "nan" not in str(played)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_tournament_resumes_to_the_same_results(tmp_path, stop):
    expected = small()
    command = ["tournament", "--bots", ",".join(BOTS), "--games", "240", "--out", str(tmp_path)]
    process = subprocess.Popen(
        [sys.executable, "-m", "skipbo_sim", *command], stderr=subprocess.PIPE, text=True
    )
    while not (tmp_path / "table-1-4").exists() and process.poll() is None:
        time.sleep(0.002)
    process.send_signal(stop)
    said = process.communicate()[1]
    assert stop == signal.SIGKILL or f"To resume: skipbo-sim {' '.join(command)}" in said
    kept = {path: path.stat().st_mtime_ns for path in tmp_path.glob("*/parts/*.parquet")}
    assert 0 < len({path.parent for path in kept}) < 11
    assert same(expected, sim.tournament(BOTS, games=240, out=tmp_path))
    assert kept == {path: path.stat().st_mtime_ns for path in kept}


def test_more_games_extend_a_tournament_and_other_settings_are_refused(tmp_path):
    play = functools.partial(sim.tournament, bots="greedy,miser", out=tmp_path)
    play(games=100)
    assert same(play(games=200), play(games=200, out=None))
    files = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    for other in ({"games": 100}, {"seed": 1}, {"bots": "miser,greedy"}, {"rules": {"doors": 3}}):
        with pytest.raises(sim.InputError, match="Nothing was changed"):
            play(**{"games": 200, **other})
    assert files == {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert sim.load(tmp_path / "table-1-2").table("bots").games[0] == 200


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bots", "greedy"], "takes 2 to 32 bots"),
        (["--bots", "greedy,miser,Greedy"], "greedy is named twice"),
        (["--table", "matrx"], "Did you mean 'matrix'"),
        (["--rule", "stock_size=30"], "--no-mixed"),
        (["--bots", ",".join(f"search(playouts={n})" for n in range(4, 24))], "6,175 tables"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, message, capsys, monkeypatch):
    monkeypatch.setattr(module, "open_store", None)
    assert status_of(["tournament", *arguments]) == 2
    assert message in capsys.readouterr().err


def test_the_command_gives_every_table_as_json(capsys):
    assert status_of(["tournament", "--bots=greedy, random", "--games=20", "--format=json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert {row["table"] for row in rows} == {"ratings", "matrix", "pairings"}


@pytest.mark.parametrize("bots", ["greedy random", "--bots greedy, random", "greedy , random"])
def test_the_command_takes_bots_as_arguments_and_saves_the_matrix(bots, tmp_path, capsys):
    chart = tmp_path / "new" / "matrix.svg"
    assert status_of(["tournament", *bots.split(), "--games=40", f"--chart={chart}"]) == 0
    assert capsys.readouterr().out == f"{sim.tournament('greedy,random', games=40)}\n"
    assert "wins against column" in chart.read_text()
