"""Who plays where no bot is named."""

import json

import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.games import find_game
from tests.stores import games_played

SHORT = {"stock_size": 3}
SMALL = {"games": 8, "players": 2, "rules": SHORT}
CALLS = {
    "run": lambda **more: sim.simulate(**SMALL, **more).finding("seats"),
    "sweep --vary doors=1,2": lambda **more: sim.sweep({"doors": [1, 2]}, **SMALL, **more),
    "sensitivity": lambda **more: sim.sensitivity(**SMALL, **more),
    "balance": lambda **more: sim.balance(**SMALL, **more),
    "experiment chip_value": lambda **more: sim.experiment("chip_value", **SMALL, **more),
    "design --want turns<=9": lambda **more: sim.design(want="turns<=9", **SMALL, **more),
}


@pytest.mark.parametrize("command", CALLS)
def test_planner_plays_in_every_function_and_command(command, capsys):
    assert "2 planner players" in CALLS[command]().conditions
    small = ["--games", "8", "--players", "2", "--rule", "stock_size=3"]
    assert status_of([*command.split(), *small]) == 0
    assert "2 planner players" in " ".join(capsys.readouterr().out.split())


def test_planner_plays_in_a_study(tmp_path):
    (tmp_path / "s.toml").write_text('games = 8\n[[question]]\nshow = "seats"', encoding="utf-8")
    assert "4 planner players" in sim.study(tmp_path / "s.toml")[0].conditions


def test_the_default_players_show_that_starting_a_round_of_skipbuno_mostly_wins_it():
    assert sim.simulate("skipbuno", games=100).table("starter")["win_rate"][0] > 0.8


def test_the_default_players_finish_nearly_every_game_of_classic():
    assert sim.simulate("classic", games=1000).games.collect()["winner"].null_count() < 35


def test_a_stored_run_is_extended_by_its_own_bots_in_their_seats(tmp_path):
    bots, same = ["miser", "planner(aim_doors=false)", "miser"], {"rules": SHORT, "rotate": False}
    sim.simulate(bots=bots, games=6, out=tmp_path, **same)
    extended, whole = (
        sim.simulate(games=9, out=tmp_path, **same),
        sim.simulate(bots=bots, games=9, **same),
    )
    assert extended.players.collect().equals(whole.players.collect())


def test_a_stored_tournament_is_extended_by_its_own_bots(tmp_path):
    sim.tournament("miser,greedy", players=4, games=6, rules=SHORT, out=tmp_path)
    extended = sim.tournament(games=12, rules=SHORT, out=tmp_path)
    assert str(extended) == str(sim.tournament("miser,greedy", players=4, games=12, rules=SHORT))


def test_in_a_shared_folder_greedys_games_stay_and_its_name_finds_them(
    tmp_path, monkeypatch, capsys
):
    sweep = CALLS["sweep --vary doors=1,2"]
    first = sweep(bots="greedy", out=tmp_path)
    assert "planner" in sweep(out=tmp_path).conditions
    assert "--bots greedy" in capsys.readouterr().err
    played = games_played(monkeypatch)
    assert str(sweep(bots="greedy", out=tmp_path)) == str(first) and not played


def test_the_default_tournament_leaves_out_only_the_bot_that_its_help_names(capsys):
    command = ["tournament", "--game", "classic", "--games", "2", "--rule", "stock_size=1"]
    assert status_of([*command, "--no-mixed", "--table", "ratings", "--format", "json"]) == 0
    entrants = {row["bot"] for row in json.loads(capsys.readouterr().out)}
    assert {bot.name for bot in find_game("classic").bots} - entrants == {"search"}
    assert status_of(["tournament", "--help"]) == 0
    assert "all but search]" in " ".join(capsys.readouterr().out.split())
