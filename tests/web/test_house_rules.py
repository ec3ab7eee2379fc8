"""A user's house rules at the table, in saved games, and in advise and review."""

import json

import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.coach.hint import hint
from skipbo_sim.coach.position import position_of

RULES = '''"""The rules at home."""
open({marker!r}, "w").close()

def allows(view, move):
    """Nobody throws a card
    away that is over 9.

    Unless it is all that they have."""
    if view.turn == {fails_in}:
        raise ValueError("a secret")
    return not (move.is_discard and move.number > 9 and min(view.hand) <= 9)

def on_discarded(view, event, referee):
    referee.give_chips(event.seat, 2)
    if event.card == 4:
        referee.end_game(event.seat)
'''
SEAT = {"stock_top": 7, "stock_size": 5, "orange": 0, "purple": 0}
POSITION = {"hand": "3 4 10", "piles": [{"needs": 1}] * 4, "seats": [SEAT, SEAT]}


@pytest.fixture
def write(tmp_path):
    def write(fails_in=0):
        file = tmp_path / f"home{fails_in}.py"
        file.write_text(RULES.format(marker=str(tmp_path / "ran"), fails_in=fails_in))
        return file

    return write


def discard(frame):
    return next(m["move"] for m in frame["moves"] if m["move"].startswith("discard"))


def test_they_are_offered_told_and_named_when_they_forbid(serve, write):
    client = serve(house_rules=write(), seed=1)
    jackpot, classic, _ = (game["house_rules"] for game in client.ask("offer")["games"])
    sentences = ["The rules at home.", "Nobody throws a card away that is over 9."]
    assert (jackpot, classic) == ({"name": "home0.py", "sentences": sentences}, None)
    game = client.start(house_rules=True)
    frame = client.ask(game)
    high = next(c for c in frame["scene"]["seats"][0]["spots"][1]["cards"] if 9 < c["code"] < 13)
    attempt = {"source": "hand", "card": high["code"], "target": "discards"}
    reason = client.ask(f"{game}/why-not", attempt)["reason"]
    assert reason == f"A house rule forbids it. {sentences[1]}"
    log = client.act(game, "move", discard(frame))["log"]
    assert log[0]["text"].endswith(". By a house rule, seat 1 gets 2 chips.")
    assert "home0.py" in frame["rules"][0]["title"]
    assert "home0.py" not in str(client.ask(client.start()))
    setup = {"game": "classic", "opponents": ["greedy"], "house_rules": True}
    assert "no house rules for Classic" in client.send("POST", "/api/games", setup).error


def test_a_saved_game_needs_the_same_rules_and_never_runs_any(serve, write, tmp_path):
    file, other = write(), write(9)
    client, without, edited = serve(house_rules=file), serve(), serve(house_rules=other)
    game = client.start(house_rules=True)
    saved, frame = client.ask(f"{game}/file"), client.ask(game)
    assert saved["house_rules"].keys() == {"name", "digest"}
    assert str(tmp_path) not in json.dumps(saved)
    assert serve(house_rules=file).ask(game) == frame
    (tmp_path / "ran").unlink()
    saved["house_rules"]["name"] = str(file)
    (tmp_path / "game.json").write_text(json.dumps(saved))
    assert "--house-rules" in without.send("GET", f"/api/{game}").error
    assert "--house-rules" in without.send("POST", "/api/uploads", saved).error
    assert "is not theirs" in edited.send("POST", "/api/uploads", saved).error
    for fields in ({"house_rules": str(file)}, {"House-Rules": str(file)}):
        assert client.send("POST", "/api/positions/jackpot", POSITION | fields).status == 400
        with pytest.raises(sim.InputError, match="never names code"):
            sim.advise(POSITION | fields)
    with pytest.raises(sim.InputError, match="doesn't keep their code"):
        sim.review(tmp_path / "game.json")
    assert not (tmp_path / "ran").exists()
    with pytest.raises(sim.InputError, match="is not theirs"):
        sim.review(tmp_path / "game.json", house_rules=other)
    with pytest.raises(sim.InputError, match="played without house rules"):
        sim.advise(sim.new_game(), house_rules=file)


@pytest.mark.parametrize("fails_in", [2, 3], ids=["in a bot's turn", "in the person's"])
def test_a_rule_that_raises_loses_no_game(serve, write, capsys, fails_in):
    client = serve(house_rules=write(fails_in), seed=1)
    game = client.start(house_rules=True)
    opening = client.ask(game)
    frame = client.act(game, "move", discard(opening))
    while "moves" not in frame and "error" not in frame:
        action = {"token": frame["token"], "do": "bot"}
        frame = json.loads(client.send("POST", f"/api/{game}/actions", action).body)
    assert "The house rules failed" in frame["error" if fails_in == 2 else "problem"]
    assert f"home{fails_in}.py, line 10" in capsys.readouterr().err
    assert b"secret" not in b"".join(client.heard)
    assert client.act(game, "take_back") == opening


def test_a_position_has_only_the_moves_that_they_allow(write):
    moves = {str(move) for move in position_of(POSITION, write()).legal_moves()}
    assert moves == {"discard 3", "discard 4"}


@pytest.mark.slow
def test_advice_hints_and_reviews_keep_to_them(serve, write, tmp_path, capsys):
    file, saved = write(), tmp_path / "game.json"
    advice = sim.advise(POSITION, playouts=20, bot="greedy", house_rules=file)
    assert advice.title == "Best: discard 4" and "home0.py" in advice.conditions
    state = position_of(POSITION, file)
    assert hint(state.view(1)).moves[0].reason == "Wins the game by a house rule."
    client = serve(house_rules=file, seed=1)
    game = client.start(house_rules=True)
    client.play_on(game, 1000)
    saved.write_text(json.dumps(client.ask(f"{game}/file")))
    assert status_of(["review", str(saved), "--house-rules", str(file)]) == 0
    assert "the house rules home0.py" in " ".join(capsys.readouterr().out.split())
    assert client.ask(f"{game}/review?seat=1")["luck"] == sim.review(saved, house_rules=file).luck
