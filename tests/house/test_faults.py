"""House rules that go wrong, and files that are none."""

import re

import pytest

import skipbo_sim as sim

ALLOWS = "def allows(view, move):\n"


@pytest.fixture
def file_with(tmp_path):
    def write(text, name="myrules.py"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("    if view.turn == 30:\n        return False\n    return True", 3, "no legal move"),
        ("    while view.turn == 30:\n        pass\n    return True", "[23]", "has not returned"),
        ("    turn = view.turn\n    return 1 // (30 - turn) < 5", 3, "ZeroDivisionError"),
        ("    if view.turn < 30:\n        return True", 2, "returned None"),
        ("    return view.random() < 2", 2, "has no view.random"),
        ("    return True\ndef price(view, number):\n    return 19 - view.turn", 4, "returned -1"),
        (
            "    return True\ndef on_played(view, event, referee):\n"
            "    referee.give_chips(1 + view.turn // 7, 1)",
            4,
            "A seat must be from 1",
        ),
    ],
)
def test_a_fault_names_the_line_and_the_game_to_replay(file_with, tmp_path, code, line, words):
    with pytest.raises(sim.BotError) as caught:
        sim.simulate(
            bots="greedy",
            games=20,
            jobs=1,
            house_rules=file_with(ALLOWS + code),
            out=tmp_path / "run",
        )
    message = str(caught.value)
    assert words in message
    assert re.search(rf"myrules.py, line {line}: ", message)
    assert "Game 0 (deal 0)" in message
    assert message.endswith(f"skipbo-sim replay {tmp_path / 'run'} 0")
    assert words in sim.load(tmp_path / "run").replay(0).splitlines()[-1]


def test_a_turn_that_never_ends_is_stopped():
    def on_played(view, event, referee):
        referee.draw_cards(view.seat, 25)
        referee.add_to_stock(view.seat, 1)

    with pytest.raises(sim.BotError, match="let a turn go on for 10,000 moves"):
        sim.simulate(games=1, rules={"wilds": 120}, house_rules=on_played)


def test_a_rule_may_keep_nothing_between_games(file_with):
    file = file_with("seen = []\n" + ALLOWS + "    seen.append(1)\n    return True")
    with pytest.raises(sim.BotError, match="changes a variable outside itself"):
        sim.simulate(games=1, house_rules=file)


@pytest.mark.parametrize(
    ("game", "code", "words"),
    [
        ("jackpot", "def allow(view, move): return True", "Did you mean 'allows'"),
        ("jackpot", "def Allows(view, move): return True", "Call it allows"),
        ("jackpot", "def on_pile_close(v, e, r): pass", "Did you mean 'on_pile_closed'"),
        ("classic", "def price(view, number): return 1", "Nothing would call the function price"),
        ("jackpot", "\ndef price(view): return 1", r"line 2, write def price\(view, number\)"),
        ("jackpot", "x = 1", "has no house rules"),
        ("jackpot", "def allows(view, move) return", "line 1 is not valid Python"),
        ("jackpot", f"import random\n{ALLOWS}    return random.random()", "referee.roll"),
        ("jackpot", "#" * 1_000_001, "too many for house rules"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_meant_is_refused(file_with, game, code, words):
    with pytest.raises(sim.InputError, match=words):
        sim.simulate(game, games=1, house_rules=file_with(code))


def test_other_things_are_not_taken_for_house_rules(file_with):
    for given, words in [
        (file_with("doors = 1", "rules.toml"), "use --rules"),
        ("nowhere.py", "There is no file"),
        ({"doors": 1}, "use rules="),
        ([], "a list of functions"),
    ]:
        with pytest.raises(sim.InputError, match=words):
            sim.simulate(games=1, house_rules=given)


def test_a_file_saved_on_windows_is_the_same_rules(file_with):
    clean = ALLOWS + "    return not move.is_buy\n"
    saved = b"\xef\xbb\xbf# Mine\r\n\r\n" + clean.replace("\n", "\r\n").encode()
    one, other = (sim.new_game(house_rules=file_with(text))._game for text in (clean, saved))
    assert one.house_digest == other.house_digest
