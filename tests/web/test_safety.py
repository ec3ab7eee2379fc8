"""The server is safe by default."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import skipbo_sim
from skipbo_sim.coach.saved import MAX_BYTES
from skipbo_sim.web.server import _listener

STATIC = Path(skipbo_sim.__file__).parent / "web" / "static"
SETUP = {"game": "jackpot", "opponents": ["greedy"]}


def test_it_listens_on_loopback_only():
    with _listener(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_port_that_is_taken_is_refused():
    with _listener(0) as taken, pytest.raises(skipbo_sim.InputError, match="another program"):
        _listener(taken.getsockname()[1])


def test_only_its_own_names_are_answered(serve):
    client = serve()
    for host in ("localhost:8712", "127.0.0.1"):
        assert client.send("GET", "/", host=host).status == 200
    for host in ("cards.example", "localhost.cards.example:80", "127.0.0.1.cards.example", ""):
        for path in ("/", "/api/games"):
            assert client.send("GET", path, host=host).status == 403


def test_another_sites_page_is_refused(serve):
    client = serve()
    for headers in (
        {"origin": "http://cards.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec_fetch_site": "cross-site"},
        {"sec_fetch_site": "same-site"},
    ):
        assert client.send("POST", "/api/games", SETUP, **headers).status == 403
        assert client.send("GET", "/api/games", **headers).status == 403
    assert client.send("POST", "/api/games", SETUP, content_type="text/plain").status == 403
    assert client.ask("games") == []
    own = {"origin": client.address.rstrip("/"), "sec_fetch_site": "same-origin"}
    assert client.send("POST", "/api/games", SETUP, **own).status == 200


def test_the_page_loads_nothing_from_the_network_and_makes_no_markup_of_text(serve):
    policy = serve().send("GET", "/").headers["content-security-policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    files = [file for file in STATIC.rglob("*") if file.is_file()]
    assert len(files) > 10
    for file in files:
        text = file.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?:|innerHTML|outerHTML|insertAdjacentHTML|\beval\(", text), file


def test_a_game_in_progress_gives_away_neither_its_seed_nor_its_past_frames(serve):
    seed = 7_654_321_987
    client = serve(seed=seed)
    game = client.start()
    client.ask("offer"), client.play_on(game, 8), client.ask("games")
    for path in ("past?moves=0", "past?moves=0&seat=2", "review?seat=1", "retry?moves=0", "result"):
        assert "still going on" in client.send("GET", f"/api/{game}/{path}").error
    for path, body in (("retry?moves=0", {"move": "pass"}), ("why-not?moves=3", {})):
        assert "still going on" in client.send("POST", f"/api/{game}/{path}", body).error
    assert not [body for body in client.heard if str(seed).encode() in body]
    assert client.ask(f"{game}/file")["seed"] == str(seed)


def test_nothing_from_the_browser_names_a_file_or_code(serve, tmp_path):
    bot, ran = tmp_path / "bot.py", tmp_path / "ran"
    bot.write_text(f"open({str(ran)!r}, 'w')\ndef bot(view): return view.greedy_move()")
    (tmp_path / "other.json").write_text("{}")
    client = serve()
    for name in (f"{bot}:bot", str(tmp_path), "search(playouts=1000000)"):
        answer = client.send("POST", "/api/games", SETUP | {"opponents": [name]})
        assert "Unknown opponent" in answer.error
    saved = client.ask(f"{client.start()}/file") | {"names": ["You", f"{bot}:bot"]}
    assert client.ask("uploads", saved)["has_ended"]
    answer = client.send("POST", "/api/positions/jackpot", {"house_rules": str(bot)})
    assert "house_rules must be true or false" in answer.error
    for path in ("/api/games/..%2F..%2Fother/file", "/api/games/run-0", "/../routes.py"):
        assert client.send("GET", path).status == 404
    assert not ran.exists()


def test_names_in_an_uploaded_game_come_back_as_they_are(serve):
    client, name = serve(), "<img src=x> \N{BLACK STAR}\u202e"
    saved = client.ask(f"{client.start()}/file") | {"names": ["You", name]}
    key = client.ask("uploads", saved)["key"]
    assert client.ask(f"games/{key}")["players"][1]["subtitle"] == name


def test_oversized_or_damaged_input_is_refused_with_its_cause(serve):
    client = serve()
    game = client.start()
    saved, token = client.ask(f"{game}/file"), client.ask(game)["token"]
    for path, body, status, cause in (
        ("uploads", b" " * (MAX_BYTES + 1), 413, "too large"),
        ("games", b" " * 100_001, 413, "too large"),
        ("uploads", b"\xff\x00\xff", 400, "no saved game"),
        ("uploads", saved | {"moves": ["pass"]}, 400, "Move 1"),
        ("games", b"[" * 50_000, 400, "damaged"),
        ("games", b"", 400, "damaged"),
        ("games", SETUP | {"seat": "first"}, 400, "at 'seat'"),
        ("games", SETUP | {"seat": 3}, 400, "from 1 to 2"),
        ("games", SETUP | {"opponents": []}, 400, "2 to 4 players"),
        ("games", SETUP | {"rules": {"doors": "9"}}, 400, "from 1 to 4"),
        ("games", SETUP | {"own_size": 0}, 400, "from 1 to 250"),
        ("positions/jackpot", b"[]", 400, "damaged"),
        ("positions/jackpot", {"hand": {"a": 1}}, 400, "“Hand”"),
        (f"{game}/actions", {"token": token, "do": "move", "move": "win"}, 400, "not a move"),
        (f"{game}/actions", {"token": token, "do": "move", "move": "pass"}, 400, "empty hand"),
        (f"{game}/actions", {"token": token, "do": "bot"}, 400, "No bot"),
    ):
        answer = client.send("POST", f"/api/{path}", body)
        assert (answer.status, cause in answer.error) == (status, True), answer.error
    assert client.ask(f"{game}/file") == saved and len(client.ask("games")) == 1


def test_a_move_that_is_sent_many_times_at_once_is_played_once(serve):
    client = serve(seed=1)
    game = client.start(rules={"wilds": "120"})
    frame = client.ask(game)
    # The hand has several wilds, so the same move would be legal again.
    assert [card["name"] for card in frame["scene"]["seats"][0]["spots"][1]["cards"][-2:]] == [
        *("wild", "wild")
    ]
    action = {"token": frame["token"], "do": "move", "move": "play wild from hand on pile 1"}
    with ThreadPoolExecutor(6) as tabs:
        answers = tabs.map(lambda _: client.send("POST", f"/api/{game}/actions", action), range(6))
    assert sorted(answer.status for answer in answers) == [200, *[409] * 5]
    assert client.ask(f"{game}/file")["moves"] == [action["move"]]


def test_a_second_program_on_the_same_folder_does_not_play_a_move_twice(serve):
    first, second = serve(), serve()
    game = first.start()
    frame = second.ask(game)
    action = {"token": frame["token"], "do": "move", "move": frame["moves"][0]["move"]}
    first.ask(f"{game}/actions", action)
    assert second.send("POST", f"/api/{game}/actions", action).status == 409
    assert second.ask(game) == first.ask(game)
