"""Games through the server: what is shown, taken back, kept, refused and watched."""

import json
import shutil
import signal
from pathlib import Path

import pytest

import skipbo_sim as sim
from skipbo_sim.coach.saved import of_run
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.positions.state import unpacked
from skipbo_sim.table import tables
from skipbo_sim.table.offer import Offer, Setup
from skipbo_sim.table.ongoing import OngoingGame
from tests.processes import PATIENCE, started
from tests.web.client import Client

PARTNERS = {"partners": "true"}


def new_match(name="jackpot", opponents=("greedy",), seed=1, **more):
    offer = Offer(find_game(name), seed=seed)
    saved = offer.deal(Setup(game=name, opponents=list(opponents), **more))
    return OngoingGame(saved, offer.bots_of(saved))


def step(match):
    match.play(str(match.state.legal_moves()[0])) if match.is_my_turn else match.let_a_bot_move()


@pytest.mark.parametrize(
    ("name", "rules"),
    [*((name, {}) for name in NAMES), ("classic", PARTNERS | {"target_score": "500"})],
)
def test_the_page_is_told_the_same_whatever_the_hidden_cards_are(name, rules):
    match, differed = new_match(name, ["greedy"] * 3, seat=2, rules=rules), 0
    for _ in range(60):
        step(match)
        real, frame = match.state, tables._frame(match)
        world = real.view(2).imagine()  # Its events lack the cards that the others drew.
        differed += unpacked(world).hands[3] != unpacked(real).hands[3]
        match.state = world
        assert tables._frame(match) == frame
        match.state = real
    assert differed > 20


def test_the_bots_play_as_in_a_run_of_that_seed():
    run = sim.simulate("jackpot", ["greedy"] * 2, games=1, seed=4)
    from_run, match = of_run(run, 0), new_match(seed=4)
    for move in from_run.moves:
        match.play(str(move)) if match.is_my_turn else match.let_a_bot_move()
    assert tuple(match.moves) == from_run.moves


def test_taking_back_undoes_the_bots_moves_and_their_luck():
    match = new_match(opponents=["random"])
    opening, discard = match.state, next(m for m in match.state.legal_moves() if m.is_discard)
    turns = []
    for _ in range(2):
        match.play(str(discard))
        while not match.is_my_turn:
            match.let_a_bot_move()
        turns.append(list(match.moves))
        match.take_back()
        assert (match.state, match.moves, match.can_take_back) == (opening, [], False)
    assert turns[0] == turns[1] and match.saved.peeked


@pytest.mark.parametrize(
    ("name", "words", "shows_a_card"),
    [
        ("jackpot", "play wild from hand on pile 1", False),
        ("jackpot", "discard wild", False),
        ("jackpot", "play wild from stock on pile 1", True),
        ("jackpot", "J from hand", True),
        ("classic", "from stock", True),
        ("classic", "on discard pile 1", False),
        ("skipbuno", "draw", True),
        ("skipbuno", "on the Uno pile", False),
    ],
)
def test_a_game_is_marked_if_a_move_taken_back_showed_something_hidden(name, words, shows_a_card):
    matches = (new_match(name, ["greedy"] * 3, seed) for seed in range(200))
    match, move = next((m, x) for m in matches for x in m.state.legal_moves() if words in str(x))
    match.play(str(move))
    match.take_back()
    assert match.saved.peeked == shows_a_card


def test_a_restart_loses_no_game_and_the_bots_go_on_as_they_would_have(serve):
    first = serve(seed=3)
    game = first.start(opponents=["random"])
    frame = first.play_on(game, 10)
    twin = "games/" + first.ask("uploads", first.ask(f"{game}/file"))["key"]
    restarted = serve()
    assert restarted.ask(twin) == frame
    assert restarted.play_on(twin, 10) == first.play_on(game, 10)


def test_the_games_that_a_release_kept_are_listed_and_played_on(serve, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "stored/format_1/games", tmp_path / "games")
    client = serve()
    playing, *ended = (f"games/{one['key']}" for one in client.ask("games"))
    assert ["won" in client.ask(f"{game}/result")["words"] for game in ended] == [True] * 3
    moves = client.ask(f"{playing}/file")["moves"]
    assert client.play_on(playing, 1000)["winners"]
    assert client.ask(f"{playing}/file")["moves"][: len(moves)] == moves


def test_a_users_bot_is_offered_and_its_game_waits_for_it(serve, capsys):
    def clumsy(view):
        if view.turn > 2:
            raise ValueError(f"I hold {sorted(set(view.hand))}")
        return view.greedy_move()

    client = serve(bots=clumsy, seed=1)
    assert client.ask("offer")["games"][0]["opponents"] == ["clumsy"]
    game = client.start(opponents=["clumsy"])
    with pytest.raises(AssertionError, match="clumsy in seat 2 failed to move"):
        client.play_on(game, 50)
    assert b"I hold" not in b"".join(client.heard) and "I hold" in capsys.readouterr().err
    assert client.act(game, "take_back")["moves"]
    assert "the same --bots" in serve().send("GET", f"/api/{game}").error


def test_a_handicap_changes_only_the_persons_stock(serve):
    client = serve()
    game = client.start(opponents=["greedy"] * 2, seat=2, own_size=6, rules={"stock_size": "9"})
    stocks = [seat["spots"][0]["count"] for seat in client.ask(game)["scene"]["seats"]]
    assert stocks == [9, 6, 9]


@pytest.mark.parametrize(("players", "seat", "opposite"), [(4, 1, 3), (4, 4, 2), (6, 5, 2)])
def test_a_partner_sits_opposite(players, seat, opposite):
    opponents = ["greedy"] * (players - 2)
    match = new_match("classic", opponents, seat=seat, partner="casual", rules=PARTNERS)
    assert (match.names.index("You") + 1, match.names.index("casual") + 1) == (seat, opposite)
    with pytest.raises(sim.InputError, match="Nobody has a partner"):
        new_match("classic", opponents, partner="casual")


def test_a_match_with_a_partner_and_ones_own_deck_is_hinted_saved_and_reviewed(serve):
    client = serve(seed=2)
    rules = PARTNERS | {"target_score": "60", "stock_size": "2", "wilds": "30"}
    game = client.start("classic", ["random"] * 2, partner="planner", rules=rules)
    frame = client.play_on(game, 5)
    twin = "games/" + client.ask("uploads", client.ask(f"{game}/file"))["key"]
    assert serve().ask(twin) == frame
    while not frame["has_ended"]:
        client.act(game, "move", client.ask(f"{game}/hint")["moves"][0]["gesture"]["move"])
        frame = client.play_on(game, 0)
    assert frame["winners"] == [1, 3] and len(frame["sheet"]["rounds"]) > 1
    assert client.ask(f"{game}/result")["words"].startswith("You and your partner won with")
    assert client.ask(f"{game}/review?seat=1")["result"] == 1


@pytest.mark.parametrize(
    ("given", "offered"),
    [
        ({"rounds": 2}, {"rounds": "2", "uno_plays_per_turn": "1", "starter": "random"}),
        ({"Uno-Plays-Per-Turn": 0}, {}),
        ({"starter": "winner"}, {"starter": "winner"}),
    ],
)
def test_the_fair_version_is_offered_unless_the_given_rules_say_otherwise(given, offered):
    assert Offer(find_game("skipbuno"), rules=given).described()["games"][2]["rules"] == offered


def test_the_rule_partners_alone_seats_four():
    classic = Offer(find_game("classic"), rules=PARTNERS).described()["games"][1]
    assert len(classic["opponents"]) == 3


def test_a_phase_can_be_laid_by_the_shortcut():
    matches = (new_match("skipbuno", ["greedy"] * 3, seed) for seed in range(50))
    match, move = next((m, x) for m in matches for x in m.state.legal_moves() if "lay" in str(x))
    match.play(str(move))
    match.take_shortcut()
    view = match.state.view(1)
    assert (view.to_lay, view.hand_size(), match.is_my_turn) == (0, 9, True)


def test_an_ended_game_shows_every_hand_and_takes_no_more_moves(serve):
    client = serve()
    game = client.start()
    token = client.play_on(game, 3)["token"]
    hands = [seat["spots"][1] for seat in client.act(game, "end")["scene"]["seats"]]
    assert all(card["face"] for hand in hands for card in hand["cards"])
    action = {"token": token, "do": "take_back"}
    assert client.send("POST", f"/api/{game}/actions", action).status == 409
    assert [one["has_ended"] for one in client.ask("games")] == [True]
    assert client.send("DELETE", f"/api/{game}").status == 200 and client.ask("games") == []


@pytest.mark.parametrize("version", [1, 2])
def test_a_game_that_was_ended_early_is_saved_and_opened_as_ended(serve, tmp_path, version):
    client = serve()
    game = client.start()
    client.play_on(game, 3)
    client.act(game, "end")
    if version == 1:
        (file,) = tmp_path.rglob("ended/*.json")
        fields = json.loads(file.read_text()) | {"version": 1}
        del fields["ended_early"]
        file.write_text(json.dumps(fields))
    opened = client.ask("uploads", client.ask(f"{game}/file"))
    assert opened["has_ended"] and client.ask(f"games/{opened['key']}")["has_ended"]
    assert "ended early" in client.ask(f"games/{opened['key']}/review?seat=1")["verdict"]


def test_a_damaged_game_on_disk_says_so_and_harms_no_other(serve, tmp_path):
    client = serve()
    damaged, sound = client.start(), client.start()
    (tmp_path / "games" / "playing" / f"{damaged.split('/')[1]}.json").write_text("{")
    assert "not JSON" in client.send("GET", f"/api/{damaged}").error
    assert len(client.ask("games")) == 2 and client.ask(sound)["moves"]


def test_a_stored_run_is_watched_as_it_was_played(serve, tmp_path):
    run = sim.simulate("jackpot", ["greedy"] * 2, games=4, out=tmp_path / "run")
    client, row = serve(watched=run._stored), run.games.collect().row(3, named=True)
    end = client.ask("games/run-3")
    assert (*end["winners"], end["total"], end["turn"]) == (
        row["winner"],
        row["moves"],
        row["turns"],
    )
    assert client.ask("games/run-3/past?moves=0")["log"] == []
    assert "from 0 to 3" in client.send("GET", "/api/games/run-4").error


def test_the_command_prints_its_address_and_stops_when_told_to(tmp_path):
    given = "--game", "classic", "--bots", "greedy,planner", "--rule", "stock_size=7"
    with started("play", "--no-browser", "--port", 0, "--out", tmp_path, *given) as table:
        offer = Client(table.stdout.readline().strip()).ask("offer")
        table.send_signal(signal.SIGINT)
        assert table.wait(PATIENCE) == 0
    classic = next(game for game in offer["games"] if game["name"] == offer["first"] == "classic")
    assert (classic["opponents"], classic["rules"]) == (["greedy", "planner"], {"stock_size": "7"})
