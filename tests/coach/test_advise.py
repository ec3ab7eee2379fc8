import copy
import json
import re

import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from tests.support import imagined, opening

FILE = """\
hand = ["3", "5J", "wild", 9, 12]
piles = [{ needs = 3 }, { needs = 5, orange = 6, empty_door = 1 }, { needs = 8 }, { needs = 11 }]

[[seats]]
stock_top = 7
stock_size = 6
orange = 6
purple = 0

[[seats]]
stock_top = "10J"
stock_size = 5
orange = 4
purple = 1
"""
# Seat 2 wins on its turn whatever seat 1 does. Seat 1 wins first if its 3J pays it the chip
# that it lacks to buy the 4, and that chip is as likely behind one door as the other.
COIN_TOSS = {
    "hand": "3J 9",
    "piles": [{"needs": 3, "orange": 1}, *[{"needs": 11, "orange": 0}] * 3],
    "seats": [
        {"stock_top": 5, "stock_size": 1, "orange": 3, "purple": 0},
        {"stock_top": "wild", "stock_size": 1, "orange": 0, "purple": 0},
    ],
    "rules": {"slot_chips": 0, "orange_chips": 2, "purple_chips": 0},
}
TOO_MANY = "1 2 4 6 8 10 11 " * 6 + "3 5 7 9 12 " * 5 + "1J 2J 3J 4J 6J 7J 8J 9J w w w w w " * 2
DOOR_1, DOOR_2 = (f"play 3J from hand on pile 1, door {door}" for door in (1, 2))


def advice_on(text, tmp_path):
    (tmp_path / "my täble.toml").write_bytes(text.encode())
    return sim.advise(tmp_path / "my täble.toml", playouts=200).table


def test_chances_are_those_that_can_be_worked_out():
    advice = sim.advise(COIN_TOSS, playouts=4000)
    rows = advice.table.set_index("move")
    assert rows.win_rate[DOOR_1] == pytest.approx(0.5, abs=0.03)
    assert rows.win_rate[["discard 3J", "discard 9"]].tolist() == [0, 0]
    assert advice.title == f"Best: {DOOR_1}" and DOOR_2 not in rows.index


@pytest.mark.slow
def test_intervals_cover_the_true_chance_and_equal_moves_are_seldom_told_apart():
    def allows(view, move):  # Under any house rule, each door has its row.
        return True

    given = {"playouts": 256, "jobs": 1, "house_rules": allows}
    tables = [sim.advise(COIN_TOSS, seed=seed, **given).table for seed in range(200)]
    assert tables[0].win_rate.sum() == pytest.approx(1)  # Both doors open in the same worlds.
    rows = [table.set_index("move").loc[DOOR_1] for table in tables]
    assert 0.91 <= sum(row.low < 0.5 < row.high for row in rows) / 200 <= 0.99
    assert sum(table.may_be_best.sum() == 1 for table in tables) / 200 <= 0.08


def test_a_door_known_to_be_empty_is_avoided():
    position = copy.deepcopy(COIN_TOSS)
    position["piles"][0]["empty_door"] = 1
    advice = sim.advise(position, playouts=100)
    assert advice.title == f"Best: {DOOR_2}" and advice.table.win_rate.tolist() == [1, 0, 0, 0]


def test_advice_is_the_same_for_any_jobs_and_any_hidden_cards():
    state = opening("jackpot", 2)
    one = sim.advise(state, playouts=700, jobs=1).table
    assert one.equals(sim.advise(imagined(state, 9), playouts=700, jobs=2).table)
    assert set(one.move) <= set(map(str, state.legal_moves()))


CLASSIC = {
    "game": "classic",
    "hand": "1 9",
    "piles": [{"needs": 1}, {"needs": 4}, {"needs": 1}, {"needs": 1}],
    "seats": [
        {"stock_top": 6, "stock_size": 3, "discards": ["4 11", "4 12", "4 11"]},
        {"stock_top": 9, "stock_size": 3},
    ],
}
JACKPOT = COIN_TOSS | {
    "hand": "3J",
    "piles": [
        {"needs": 3, "orange": 1},
        {"needs": 3, "orange": 1},
        {"needs": 3, "orange": 1, "empty_door": 1},
        {"needs": 3, "orange": 0},
    ],
    "rules": COIN_TOSS["rules"] | {"orange_chips": 3},
}
SKIPBUNO = {
    "game": "skipbuno",
    "hand": "red 1, green 8",
    "uno_pile": "blue 7",
    "has_drawn": True,
    "seats": [{}] * 4,
}


@pytest.mark.parametrize("how", [{"playouts": 4}, {"judge": "master"}])
@pytest.mark.parametrize(
    ("position", "rows"),
    [
        (CLASSIC, {"play 1": 1, "play 4": 2, "discard 1": 3, "discard 9": 3}),
        (JACKPOT, {"play 3J": 4, "discard": 1}),
        (SKIPBUNO, {"play": 1, "end": 1}),
    ],
)
def test_moves_that_come_to_the_same_are_one_row(position, rows, how):
    moves = list(sim.advise(position, **how).table.move)
    assert {start: sum(move.startswith(start) for move in moves) for start in rows} == rows
    assert len(moves) == sum(rows.values())


def test_the_move_that_was_made_stands_for_its_equals():
    run = sim.simulate("classic", "random", 1, rules={"max_turns": 6})
    for move in range(1, 7):
        advice = sim.advise(run, 0, move, judge="master")
        assert "The move that was made" in " ".join(advice.sentences)


def test_a_move_of_a_stored_run_is_the_one_that_its_replay_numbers(tmp_path, capsys):
    run = sim.simulate("jackpot", ["greedy", "planner"], 4, out=tmp_path)
    verb, card = re.search(r" 2\. (\w+)s (\w+)", run.replay(3)).groups()
    advice = sim.advise(run, 3, 2, playouts=50)
    assert f"The move that was made, {verb} {card}" in " ".join(advice.sentences)
    assert status_of(["advise", str(tmp_path), "3", "2", "--playouts=50", "--format=json"]) == 0
    assert [row["move"] for row in json.loads(capsys.readouterr().out)] == list(advice.table.move)
    for game, move, reason in [
        (3, 9999, "A move of game 3 must be"),
        (4, 1, "game must"),
        (3, None, "Say"),
    ]:
        with pytest.raises(sim.InputError, match=reason):
            sim.advise(tmp_path, game, move)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + FILE.replace("\n", "\r\n\r\n"),
        FILE.replace("stock_top", "Stock-Top").replace("seats", "SEATS").replace("10J", " 10 j "),
        FILE.replace('["3", "5J", "wild", 9, 12]', '"12, 9 W  5j 3"'),
        FILE.replace("size = 6", 'size = " 6"').replace("wild", "Skip-Bo"),
        'Game = "Jackpot"\n' + FILE + "[rules]\nDoors = 2\n",
    ],
)
def test_a_file_as_people_write_it_reads_like_a_clean_one(tmp_path, text):
    assert advice_on(text, tmp_path).equals(advice_on(FILE, tmp_path))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"3", "5J", "wild"', '"5J", "5J", "5J"', "3 cards 5J, and the deck has 2"),
        ('"3"', '"13"', "hand 1: '13' is no card"),
        ('"3"', '"3", "3"', "seat 1's hand_size must be a whole number from 0 to 5, not 6"),
        ('"3", "5J", "wild", 9, 12', "", "an empty hand draws"),
        ("orange = 4", "orange = 40", "52 orange chips, and the game has 26"),
        ("orange = 4", "orange = -1", "seats 2 orange"),
        ("orange = 4", "orange = true", "seats 2 orange"),
        ("orange = 4", "", "seats 2 orange: it is missing"),
        ("orange = 4", "orange = 4\nOrange = 4", "given twice"),
        ("orange = 4", "ornage = 4", "Did you mean 'orange'"),
        (" }", ", purple = 0 }", "1 purple chip, and the game has 2"),
        ("size = 6", "size = 16", "from 1 to 15, not 16"),
        ("size = 6", "size = 0", "from 1 to 15, not 0"),
        ("needs = 8", "needs = 13", "piles 3 needs"),
        (", { needs = 11 }", "", "at least 4"),
        ("door = 1", "door = 3", "empty_door must be a whole number from 1 to 2"),
        ("purple = 1", "purple = 1\n[rules]\ndoors = 1", "has no other door"),
        ("hand =", f'set_aside = "{TOO_MANY}"\nhand =', "take 113 cards of 108"),
        ("hand =", 'game = "classic"\nhand =', "hand 2: '5J' is no card"),
        ("hand =", "#" * 10**6 + "\nhand =", "is over 1,000,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_an_impossible_position_is_refused_with_the_reason(tmp_path, old, new, reason):
    with pytest.raises(sim.InputError, match=reason):
        advice_on(FILE.replace(old, new), tmp_path)


def test_it_says_when_its_sampled_games_ignore_something_that_was_seen():
    state = sim.new_game(players=2, rules={"doors": 4, "jackpot_cards_per_number": 8})
    assert not sim.advise(state, playouts=4).warnings
    while state.turn < 6:
        state = state.apply(state.view(state.seat).greedy_move())
    assert "They ignore some of what the doors'" in sim.advise(state, playouts=4).warnings[0]
