"""`rate`: players' levels from their games. `python -m benchmarks.levels` checks it at length."""

import functools
import json
import os
import pickle
from dataclasses import replace

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.cli import status_of
from skipbo_sim.coach import saved as saving
from skipbo_sim.coach.rating.finding import rating_of
from skipbo_sim.coach.rating.record import Entry, PlayerRecord, records_of
from skipbo_sim.coach.rating.scale import level_in, scale_of
from skipbo_sim.coach.rating.tally import Tally, judge_digest, tallies_of
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.statistics.claims import trends


@functools.cache
def game_by(bot, deal, name="jackpot", players=2, **rules):
    """As `play` saves it, with the bot in the person's place."""
    game = find_game(name)
    seating = [read_player(game, one) for one in (bot, *["casual"] * (players - 1))]
    steps = play_through(game, game.settle_rules(rules, players), seating, 9, deal)
    names, moves = ("You", *["casual"] * (players - 1)), tuple(step.move for step in steps)
    return SavedGame(game, rules, names, 9, deal, 1, moves)


def level(number):
    return f"master(level={number})"


def save(folder, games, names=None):
    """With their times in order."""
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"{name}.json" for name in names or "abcdefghijklmnop"[: len(games)]]
    for time, (file, game) in enumerate(zip(files, games, strict=True)):
        file.write_text(game.to_json(), encoding="utf-8")
        os.utime(file, (1e9 + time, 1e9 + time))
    return files


def level_of(games):
    tallies = np.sum([tallies_of(game, [1], with_costs=False)[1] for game in games], axis=0)
    return scale_of(games[0].game).level_at(Tally(*tallies).gap / Tally(*tallies).yardstick)


def invented(shortfalls, player="You"):
    tallies = [Tally(45, 0.5 * one, 0.5, 40, 0.2 * one) for one in shortfalls]
    return [Entry(player, "jackpot", str(deal), one) for deal, one in enumerate(tallies)]


@pytest.mark.parametrize("name", NAMES)
def test_the_scale_was_measured_with_todays_judge(name):
    """If not: python -m benchmarks.levels measure"""
    game = find_game(name)
    assert scale_of(game).judge == judge_digest(game)
    assert (np.diff(scale_of(game).shortfalls) < 0).all()


@pytest.mark.parametrize("number", [1, 4, 7, 10])
def test_a_known_level_is_found(number):
    assert abs(level_of([game_by(level(number), deal) for deal in range(16)]) - number) < 1.5


@pytest.mark.parametrize(
    ("name", "table", "games", "casual"),
    [
        ("jackpot", {"stock_size": 5}, 20, 4),
        ("jackpot", {"players": 4}, 8, 4),
        ("classic", {"players": 4, "partners": True, "stock_size": 10}, 4, 4),
        ("classic", {"target_score": 60, "stock_size": 6}, 3, 4),
        ("skipbuno", {"players": 4, "uno_plays_per_turn": 1, "rounds": 3}, 4, 3),
    ],
)
def test_the_level_is_the_same_at_other_tables(name, table, games, casual):
    played = [game_by("casual", deal, name, **table) for deal in range(games)]
    assert abs(level_of(played) - casual) < 1.5


def test_a_run_has_a_row_for_each_bot_and_says_how_much_of_it_was_judged():
    run = sim.simulate("jackpot", ["greedy", "expert"], 1000, jobs=1)
    found = sim.rate(run, games=12)
    expert, greedy = found.table.itertuples()
    assert list(found.table)[:6] == ["player", "decisions", "error", "low", "high", "level"]
    assert (expert.player, greedy.player, greedy.games) == ("expert", "greedy", 12)
    assert 0 <= greedy.low < greedy.error < greedy.high < 0.1
    assert expert.error < greedy.error
    assert expert.level > greedy.level + 3
    assert "The first 12 games stand for the run's 1,000." in str(found).replace("\n", " ")
    assert found.table["trend"].isna().all()
    assert str(pickle.loads(pickle.dumps(found))) == str(found)


def test_the_interval_counts_games_and_not_decisions():
    few = invented([0.5, 1.5, 1, 2])
    longer = [one._replace(tally=Tally(*np.multiply(one.tally, 100))) for one in few]
    (one,), (other,), (twice,) = map(records_of, (few, longer, few + few))
    assert one.error.low < one.error.value < one.error.high
    assert other.error.high == pytest.approx(one.error.high)
    assert twice.error.high == pytest.approx(one.error.high)  # The same deals again tell no more.


@pytest.mark.parametrize("games", [3, 10])
def test_the_interval_of_the_error_covers_the_truth(games):
    samples = np.random.default_rng(0).gamma(2, size=(500, games))
    errors = [PlayerRecord("You", "jackpot", invented(one)).error for one in samples]
    assert 0.925 < np.mean([one.low <= 2 * 0.2 / 40 <= one.high for one in errors]) < 0.985


def test_one_game_has_no_interval_and_says_so(tmp_path):
    found = sim.rate(*save(tmp_path, [game_by("casual", 0)]))
    assert found.table[["low", "high"]].isna().all(axis=None)
    assert "One game can't tell how much play varies" in " ".join(found.sentences)
    assert found.plot()
    alone = level_in(game_by("casual", 0), 1)
    assert alone.low < alone.value == found.table["level"][0] < alone.high


def test_a_few_moves_tell_no_level_and_none_are_refused(tmp_path):
    begun, unplayed = (
        replace(game_by("casual", 0), moves=game_by("casual", 0).moves[:n]) for n in (6, 0)
    )
    files = save(tmp_path, [begun, unplayed])
    assert sim.rate(files).table["level"].isna().all()
    assert level_in(begun, 1) is None
    with pytest.raises(sim.InputError, match="nothing to rate"):
        sim.rate(files[1])


@pytest.mark.parametrize(
    ("shortfalls", "words"),
    [
        (np.linspace(2.5, 0, 8), "You are improving: from level "),
        (np.linspace(0, 2.5, 8), "You are playing worse than before: from level "),
        (np.linspace(1.001, 1, 8), "You are improving, though slowly."),
        ([1, 2, 0.5, 1.5, 0.2, 2.1], "Over 6 games, there is no clear sign"),
        ([3, 2, 1, 0], "It takes at least 5 games"),
    ],
)
def test_the_trend_is_told_in_words(shortfalls, words):
    assert rating_of(records_of(invented(shortfalls))).sentences[0].startswith(words)


@pytest.mark.parametrize("games", [5, 8, 30])
def test_a_steady_player_is_seldom_said_to_change(games):
    figures = np.random.default_rng(0).gamma(2, size=(400, games))
    assert np.mean([trends([one]) != [0] for one in figures]) < 0.075


def test_by_default_it_rates_your_ended_games_in_the_order_of_play(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(saving, "user_data_path", lambda *_, **__: tmp_path)
    assert status_of(["rate"]) == 2
    assert "no games to rate yet" in capsys.readouterr().err
    games = [game_by(level(n), deal) for deal, n in enumerate((1, 1, 2, 4, 4, 7, 7, 9, 10, 10))]
    files = save(tmp_path / "games/ended", games, [f"{7 * n % 10:016x}" for n in range(10)])
    save(tmp_path / "games/playing", [game_by("casual", 50)])
    assert status_of(["rate", "--format", "json", "--chart", str(tmp_path / "level.png")]) == 0
    you, other = json.loads(capsys.readouterr().out)
    assert (you["player"], you["games"], you["trend"]) == ("You", 10, "improving")
    assert (other["player"], other["trend"]) == ("casual", None)
    latest = sim.rate(sorted(files), games=2)
    assert latest.table["level"][0] == 10
    assert latest.history["number"].tolist() == [1, 2, 1, 2]


def test_an_order_that_was_chosen_stands_and_a_copy_counts_once(tmp_path):
    files = save(tmp_path, [game_by("greedy", 0), game_by("greedy", 0), game_by("master", 1)])
    levels = sim.rate(files[::-1]).history.query("player == 'You'")["level"].tolist()
    assert len(levels) == 2
    assert levels[0] > levels[1]


def test_each_kind_of_game_has_its_own_row(tmp_path):
    save(tmp_path, [game_by("casual", 0), game_by("casual", 0, "classic", stock_size=8)])
    found = sim.rate(tmp_path)
    assert found.table.query("player == 'You'")["game"].tolist() == ["classic", "jackpot"]
    assert "at Classic Skip-Bo and level" in found.title


def test_a_bad_file_is_refused_if_named_and_left_out_of_a_folder(tmp_path):
    good, bad = save(tmp_path, [game_by("casual", 0), game_by("casual", 1)])
    bad.write_bytes(bad.read_bytes()[:200])
    good.write_bytes(b"\xef\xbb\xbf" + good.read_bytes().replace(b"\n", b"\r\n"))
    with pytest.raises(sim.InputError, match=r"Can't rate .*b\.json.*not JSON"):
        sim.rate([good, bad])
    found = sim.rate(tmp_path)
    assert found.table["games"][0] == 1
    assert "b.json is left out" in found.warnings[0]
    good.unlink()
    with pytest.raises(sim.InputError, match="No game can be rated"):
        sim.rate(tmp_path)


@pytest.mark.parametrize(
    ("source", "words"),
    [(3, "A rating is of"), ([], "A rating is of"), ("gone.json", "Can't read"), (".", "no ended")],
)
def test_other_sources_are_refused(source, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(sim.InputError, match=words):
        sim.rate(source)
