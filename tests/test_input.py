"""Input as people write it gives the clean result, or a message that names the cause."""

import re

import numpy as np
import pandas as pd
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.cli.reading import given_rules, varied_settings
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.support.options import Option, spelled
from skipbo_sim.support.separators import SYNTAX
from tests.processes import ROOT, assert_same_games


def refused(message):
    return pytest.raises(sim.InputError, match=re.escape(message))


def rule(text, players=2):
    name, _, value = text.partition("=")
    game = find_game("skipbuno" if name == "hesitate" else "jackpot")
    return game.settle_rules({name: value}, players)[name]


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("orange_chips=1,000", 2),
        ("orange_chips=1,000", 4),
        ("purple_chips=1,050", 2),
        ("orange_chips=1,000,7", 3),
        ("orange_chips=[1,000,7]", 3),
        ("orange_chips=1.000,7", 2),
        ("orange_chips=7 8", 2),
        ("prices=1,000", 2),
        ("max_turns=2.000", 2),
        ("max_turns=200.000", 2),
        ("max_turns=1.500", 2),
        ("max_turns=1,5", 2),
        ("hesitate=0,1", 4),
        ("hesitate=0,05", 4),
        ("hesitate=0,01,0,01", 4),
    ],
)
def test_a_number_with_two_readings_is_refused(text, players):
    with refused(SYNTAX):
        rule(text, players)


@pytest.mark.parametrize(
    ("text", "players", "value"),
    [
        ("orange_chips=7,7,8,9", 4, [7, 7, 8, 9]),
        ("orange_chips=(7, 7, 8, 9)", 4, [7, 7, 8, 9]),
        ("orange_chips=3,217", 2, [3, 217]),
        ("orange_chips=[1,200]", 2, [1, 200]),
        ("orange_chips=1, 200", 2, [1, 200]),
        ("max_turns=2,000", 2, 2000),
        ("max_turns=2.0", 2, 2),
        ("hesitate=0.050", 4, 0.05),
        ("hesitate=1.000", 4, 1.0),
        ("hesitate=[0,1,0,0]", 4, [0.0, 1.0, 0.0, 0.0]),
        ("hesitate=0,0.05,0,1", 4, [0.0, 0.05, 0.0, 1.0]),
    ],
)
def test_a_number_with_one_reading_is_read_and_so_is_our_spelling_of_it(text, players, value):
    assert rule(text, players) == value
    assert rule(f"{text.partition('=')[0]}={spelled(value)}", players) == value


@pytest.mark.parametrize("kind", [lambda values: values, np.array, pd.Series, pl.Series])
def test_the_seats_values_may_come_from_any_kind_of_array(kind):
    chips = kind(range(3))
    assert find_game("jackpot").settle_rules({"orange_chips": chips}, 3)["orange_chips"] == [
        0,
        1,
        2,
    ]


def test_a_row_of_a_pandas_table_gives_the_games_of_its_whole_numbers():
    row = pd.DataFrame({"players": [3], "seed": [7], "chips": [5], "rate": [0.5]}).iloc[0]
    runs = [
        sim.simulate(games=5, players=players, seed=seed, rules={"orange_chips": chips})
        for players, seed, chips in ((row.players, row.seed, np.array(row.chips)), (3, 7, 5))
    ]
    assert_same_games(*runs)
    with refused("seed must be a whole number"):
        sim.simulate(seed=row.rate)


def test_a_parameter_with_decimals_takes_a_point():
    weight = Option("weight", 1.0, "", 0, 10_000)
    assert weight.read("1.125", 0) == 1.125
    with refused(SYNTAX):
        weight.read("0,5", 0)
    with refused(SYNTAX):
        weight.read("1,125", 0)


@pytest.fixture
def rules_of(tmp_path):
    def read(text):
        (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
        given = given_rules(None, tmp_path / "rules.toml", "jackpot")
        game = find_game("jackpot")
        return game.changed_rules(game.settle_rules(given, 4), 4)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "[rules]\ndoors = 3\nwilds = 9",
        "\ufeffdoors = 3\rwilds = 9\r",
        "doors = 3\n[Rules]\nwilds = 9",
        "rules = { doors = 3, wilds = 9 }",
        'game = "Skip-Bo Jackpot"\ndoors = 3\nwilds = 9',
        '[rules]\ngame = "jackpot"\ndoors = 3\nwilds = 9',
        'title = "A study"\nseed = 4\n[rules]\ndoors = 3\nwilds = 9\n[[question]]\nshow = "seats"',
        'hand = "3 4"\n[[seats]]\nstock_size = 2\n[rules]\ndoors = 3\nwilds = 9',
    ],
)
def test_a_rules_file_may_have_the_shape_of_our_other_files(text, rules_of):
    assert rules_of(text) == {"doors": 3, "wilds": 9}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('game = "classic"\nstock_size = 5', "Give --game classic"),
        ("players = 3\n[rules]\ndoors = 3", "Give it as --players"),
        ("[house]\ndoors = 3", "only heading may be [rules]"),
        ("doors = 1\n[rules]\ndoors = 3", "given twice"),
        ('[[question]]\nshow = "seats"', "has no [rules] table"),
        ("max_turns = 2.000", SYNTAX),
        ("```toml\ndoors = 3\n```", "in '```toml'"),
        ("wilds = 9\ndoors =\xa03", r"in 'doors =\xa03', where \xa0 is a no-break space"),
        ("max_turns = 2,000", "numbers as in 1000"),
    ],
)
def test_a_rules_file_that_is_unclear_is_refused(text, message, rules_of):
    with refused(message):
        rules_of(text)


def test_an_empty_rules_file_is_not_passed_over_in_silence(rules_of, capsys):
    assert rules_of("") == {}
    assert "sets no rules" in capsys.readouterr().err


ADVISE_PAGE = (ROOT / "docs" / "advise.md").read_text(encoding="utf-8")
POSITION = re.search(r"```toml\n(.*?)```", ADVISE_PAGE, re.DOTALL)[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (POSITION + 'set_aside = "3 4"', "set_aside stands below [[seats]]"),
        (POSITION + "rules = { doors = 3 }", "rules stands below [[seats]]"),
        (POSITION + '[rules]\ndoors = 3\nSet-Aside = "3"', "set_aside stands below [rules]"),
        ('[[piles]]\nneeds = 1\nhand = "3"', "It belongs at the top of the file"),
        ("doors = 3\n" + POSITION, "put it below a line [rules]"),
    ],
    ids=["seats", "rules in seats", "rules", "piles", "a rule at the top"],
)
def test_a_misplaced_line_of_a_position_is_told_where_it_belongs(text, message, tmp_path):
    (tmp_path / "table.toml").write_text(text, encoding="utf-8")
    with refused(message):
        sim.advise(tmp_path / "table.toml")


@pytest.mark.parametrize("name", NAMES)
def test_a_game_is_found_by_the_title_that_we_print(name):
    game = find_game(name)
    for typed in (game.title, game.title.upper().replace("-", " "), game.title.replace("-", "")):
        assert find_game(typed) is game


def test_plain_skip_bo_is_the_classic_game():
    assert [find_game(typed).name for typed in ("Skip-Bo", "Skip-Buno")] == ["classic", "skipbuno"]


@pytest.mark.parametrize(
    "values",
    [
        *["1-4", "1 to 4", "1...4", "1..2,4", "0.1..0.5", "4..1", "2..2", "1;2;3", "10/5,10/8"],
        *["", "2,2", "500,1,000", "0,05,0,1", "0,1,0,2"],
    ],
)
def test_a_list_to_vary_that_is_unclear_is_refused(values):
    with refused(SYNTAX):
        varied_settings([f"doors={values}"])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1 .. 3", [1, 2, 3]),
        ("0, 100,200,", ["0", "100", "200"]),
        ("0,0.05,1e-3", ["0", "0.05", "1e-3"]),
        ("[7,7],[7,8]", ["[7,7]", "[7,8]"]),
        ("b.py:b(x=1,y=[2,3]),greedy", ["b.py:b(x=1,y=[2,3])", "greedy"]),
        ("1-2.py:a,../b.py:b(x=1,y=2)", ["1-2.py:a", "../b.py:b(x=1,y=2)"]),
    ],
)
def test_a_list_to_vary_is_read(text, values):
    assert list(varied_settings([f"setting={text}"])["setting"]) == values


@pytest.mark.parametrize(
    "line",
    [
        "report run --out r.pdf --title caf\udce9",
        "run --bots bot.py:bot(mood=caf\udce9)",
        "run --games 10 --out caf\udce9",
        "analyze caf\udce9",
    ],
)
def test_an_argument_that_is_not_utf8_is_refused(line, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert status_of(line.split()) == 2
    assert re.search(r"caf\?.* is not UTF-8", capsys.readouterr().err)
    assert list(tmp_path.iterdir()) == []
