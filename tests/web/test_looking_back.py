"""Ended games through the server: their results, trying a mistake again, and the level."""

import json
import threading
import time
from types import SimpleNamespace

import pytest

import skipbo_sim as sim
from skipbo_sim.coach.saved import read_saved
from skipbo_sim.table import progress
from skipbo_sim.table.retry import verdict_on
from tests.processes import PATIENCE
from tests.web.client import badly_played


def rating(client):
    deadline = time.monotonic() + PATIENCE
    while (found := client.ask("progress")) is None:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_a_mistake_is_tried_again_with_the_same_knowledge_and_the_game_stays(serve, tmp_path):
    client = serve(seed=1)
    game, frames = badly_played(client)
    (file,) = tmp_path.rglob("ended/*.json")
    before, mistake = file.read_bytes(), client.ask(f"{game}/review?seat=1")["mistakes"][0]
    at = mistake["moves_before"]
    frame = client.ask(f"{game}/retry?moves={at}")
    assert all(frame[part] == frames[at][part] for part in ("scene", "moves", "log", "sheet"))

    def attempt(move):
        return client.ask(f"{game}/retry?moves={at}", {"move": move})

    played, better = (attempt(mistake[one]["gesture"]["move"]) for one in ("played", "better"))
    assert (played["grade"], better["grade"]) == ("same", "best")
    assert mistake["better"]["words"] not in json.dumps(played)
    assert (
        "empty hand" in client.send("POST", f"/api/{game}/retry?moves={at}", {"move": "pass"}).error
    )
    assert client.ask(f"{game}/why-not?moves={at}", {"target": "pass"})["reason"]
    assert "must be" in client.send("GET", f"/api/{game}/retry?moves=99999").error
    assert file.read_bytes() == before and len(client.ask("games")) == 1


@pytest.mark.parametrize(
    ("cost", "missed", "grade"),
    [
        (0, "", "best"),
        (0.002, "", "best"),
        (0.002, "a sure win", "better"),
        (0.03, "", "better"),
        (0.075, "", "same"),
        (0.2, "", "worse"),
    ],
)
def test_a_try_is_graded_against_the_best_move_and_the_one_made(cost, missed, grade):
    assert verdict_on(cost, SimpleNamespace(cost=0.08, margin=0.01, missed=missed))[0] == grade


def test_a_result_names_the_winner_and_in_classic_the_points(serve):
    client = serve(seed=1)
    classic, _ = badly_played(client, "classic", ["planner"])
    left = client.ask(classic)["scene"]["seats"][0]["spots"][0]["count"]
    words = f"You lost. Seat 2 (planner) won with {25 + 5 * left} points, to your 0."
    assert client.ask(f"{classic}/result") == {"has_won": False, "words": words}
    won = client.start(opponents=["random"], rules={"stock_size": "40"}, own_size=1)
    client.play_on(won, 1000)
    assert client.ask(f"{won}/result") == {"has_won": True, "words": "You won."}
    early = client.start()
    client.act(early, "end")
    assert "Ended early" in client.ask(f"{early}/result")["words"]


def test_the_level_is_that_of_rate_and_each_game_is_judged_once(serve, tmp_path, monkeypatch):
    client = serve(seed=1)
    assert rating(client)["kinds"] == []
    games = [client.start(opponents=["planner"]) for _ in range(4)]
    for game in games[:3]:
        client.play_on(game, 1000)
    client.play_on(games[3], 5)
    (tmp_path / "games" / "ended" / f"{'0' * 16}.json").write_text("{")
    (kind,), rated = rating(client)["kinds"], sim.rate(tmp_path / "games")
    assert kind["words"].startswith(f"You play like level {rated.table['level'][0]}.")
    history = rated.history[rated.history["player"] == "You"]
    assert kind["games"][2]["recent"] == pytest.approx(history["recent"].iloc[2])
    monkeypatch.delattr(progress, "tallies_of")
    restarted = serve()
    assert rating(restarted)["kinds"] == [kind]
    restarted.send("DELETE", f"/api/{games[0]}")
    assert len(rating(restarted)["kinds"][0]["games"]) == 2


def test_nothing_waits_for_the_rating(serve, monkeypatch):
    client, may_end = serve(), threading.Event()
    monkeypatch.setattr(progress, "_rated", lambda *_: {"done": may_end.wait(PATIENCE)})
    assert client.ask("progress") is None and client.ask(client.start())["moves"]
    may_end.set()
    assert rating(client) == {"done": True}


def test_a_review_lists_all_that_cost_something_and_calls_no_bot_you(serve, tmp_path):
    client = serve(seed=1)
    game, _ = badly_played(client, opponents=["random"])
    file = tmp_path / "game.json"
    file.write_text(json.dumps(client.ask(f"{game}/file")))
    mine, theirs = (client.ask(f"{game}/review?seat={seat}") for seat in (1, 2))
    review = sim.review(file)
    assert mine["verdict"] == review.verdict and len(mine["mistakes"]) == len(review.mistakes) > 5
    assert "you" not in theirs["verdict"].lower() and not theirs["is_own"]
    assert len(mine["chances"]) == len(read_saved(file.read_bytes()).moves) + 1
