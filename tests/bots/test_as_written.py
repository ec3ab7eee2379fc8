"""A bot plays as Python would play it, compiled or not, and its errors name its line."""

import textwrap
from pathlib import Path

import pytest

import skipbo_sim as sim
from skipbo_sim.games import find_game
from skipbo_sim.native.user_code import stand_ins
from tests.bots.random_bots import defined, outcome, source_of, verdict
from tests.support import played

JACKPOT = find_game("jackpot")
HERE = Path(__file__).parent


def bot_of(body):
    """The body starts in line 4."""
    head = "import math, numpy as np\ndef bot(view):\n    moves = view.legal_moves()\n"
    return defined(head + textwrap.indent(body, "    "))


def picking(number):
    return bot_of(f"return moves[int({number}) % len(moves)]")


@pytest.mark.slow
def test_bots_written_at_random_play_as_in_python():
    verdicts = [verdict(defined(source_of(seed)))[0] for seed in range(4)]
    assert verdicts.count("compiled") >= 2  # Or the test would hold Python against itself.


@pytest.mark.parametrize(
    "body",
    [
        "return sorted(list(moves) * 4, key=lambda move: move.is_play)[len(moves)]",
        "row = list(moves) * 4\nrow.sort(key=lambda m: view.cost(m), reverse=True)\nreturn row[3]",
        "return moves[np.array([view.cost(move) ** 0.5 for move in moves]).argmax()]",
    ],
)
def test_ties_fall_as_in_python_and_stay_compiled(body):
    assert verdict(bot_of(body))[0] == "compiled"


@pytest.mark.parametrize(
    ("number", "why"),
    [
        ("view.turn * 10**18 % 7", "more than 64 bits"),
        ("8 * 2 ** -view.seat", "write 2.0 ** n"),
        ("(2**53 + view.turn) / 1 % 7", "too large to be a float"),
        ("list({view.turn, 8, 17})[0]", "their order is Python's own"),
        ("~(view.turn > 3)", "write not"),
        ("np.argsort(np.zeros(40))[20]", "write sorted("),
    ],
)
def test_what_could_differ_is_left_to_python_with_the_reason_and_the_line(number, why):
    how, said = verdict(picking(number))
    assert how in ("plain", "partly compiled")
    assert why in said
    assert "line 4: return moves" in said


@pytest.mark.parametrize("place", ["0", "view.seat", ":2"])
def test_a_fraction_for_the_memory_is_refused_by_compiled_code_too(place):
    how, error = verdict(bot_of(f"view.memory[{place}] = view.turn / 4\nreturn moves[0]"))
    assert (how, "holds whole numbers, not 0.25" in error) == ("fails alike", True)


def test_a_write_through_another_name_is_not_lost():
    body = "rows = [[0] for _ in moves]\nfor row in rows:\n    row[0] = view.turn\n"
    assert verdict(bot_of(body + "return moves[rows[0][0] % len(moves)]"))[0] == "compiled"


def test_a_move_that_python_makes_again_starts_from_the_same_memory_and_luck():
    body = "view.memory[3] += 1 + view.random_below(5)\nbig = int(view.memory[3]) * 10**18\n"
    assert verdict(bot_of(body + "return moves[big % 11 % len(moves)]"))[0] == "partly compiled"


def test_trial_games_catch_a_fault_of_the_compiler(monkeypatch, capsys):
    monkeypatch.setitem(stand_ins.FORMS, max, stand_ins.FORMS[min])
    bot = bot_of("return max(moves, key=lambda move: move.is_play + move.from_stock)")
    right, _ = outcome(bot, is_compiled=False)
    assert outcome(bot, is_compiled=True)[0] != right
    assert played("jackpot", [bot] * 2, 2, max_turns=30).state.tobytes() == right[0]
    assert "in a trial game, compiled, it gave" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("if view.turn > 99: move = moves[0]\nreturn move", "Give it a value before.* line 5"),
        ("view.memory[0] += 0.5\nreturn moves[0]", "holds whole numbers, not 0.5.* line 4"),
        ("return sorted([(1, move) for move in moves])[0][1]", r"max\(moves, key=.* line 4"),
        ("view.hand[4]\nreturn view.greedy_move()", r"check len\(...\) first.* line 4"),
        ("return view.discard(view.hand.index(20))", "ValueError.* line 4"),
    ],
)
def test_an_error_names_the_line_and_what_to_write(body, words):
    with pytest.raises(sim.BotError, match=words):
        sim.simulate("jackpot", bot_of(body), 20, jobs=1)


def test_counting_in_an_empty_dict_plays_and_says_what_would_compile():
    body = "seen = {}\nfor card in view.hand:\n    seen[card] = seen.get(card, 0) + 1\n"
    how, said = verdict(bot_of(body + "return moves[len(seen) % len(moves)]"))
    assert how == "plain"
    assert "counts = [0] * 14" in said
    assert "line 6" in said


@pytest.mark.parametrize(
    "line",
    [
        "bot.count = getattr(bot, 'count', 0) + 1",
        "bot.count += 1",
        "setattr(bot, 'count', getattr(bot, 'count', 0) + 1)",
        "bot.__dict__['count'] = view.turn",
    ],
)
def test_state_between_games_is_refused(line):
    with pytest.raises((sim.InputError, sim.BotError), match=r"view\.memory"):
        sim.simulate("jackpot", bot_of(f"{line}\nreturn moves[0]"), 2, jobs=1)


@pytest.mark.parametrize("reading", ["bot.on", "getattr(bot, 'on', False)"])
def test_a_setting_on_the_function_is_kept(reading):
    bot, rows = bot_of(f"return view.greedy_move() if {reading} else moves[-1]"), []
    for bot.on in (True, False):
        rows.append(outcome(bot, is_compiled=True)[0])
    assert rows[0] == outcome("greedy", is_compiled=True)[0] != rows[1]


def test_a_list_put_into_a_slice_of_itself_is_copied_first_as_in_python():
    def bot(view):
        row = view.hand * 3
        row[1:3] = [1, 2, 3]
        if view.turn > 2:
            row[1:3] = row
        view.memory[0] = sum([place * card for place, card in enumerate(row)])
        return view.legal_moves()[view.memory[0] % len(view.legal_moves())]

    how, said = verdict(bot)
    assert how == "partly compiled" and "slice of itself" in said
