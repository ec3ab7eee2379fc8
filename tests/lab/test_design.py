"""`design`: its search on made-up figures whose best is known, and the whole tool on real games."""

import json
import pickle
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.cli.reading import given_rules
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.design.search import Effort, Search, Targets, prospects
from skipbo_sim.lab.design.space import read_space
from skipbo_sim.lab.design.wants import read_wants, want_texts
from skipbo_sim.lab.measures import built_in_measures
from skipbo_sim.statistics.claims import largest_of, range_verdict
from skipbo_sim.statistics.intervals import Estimate
from tests.stores import games_played

JACKPOT = Setup("jackpot", "greedy", 1)
STOCKS = {"stock_size": [3, 5, 7, 9]}  # Games of about 5, 8.5, 12 and 16 turns.


def around(value, half_width):
    value = np.atleast_1d(np.array(value, float))
    return Estimate(value, value - half_width, value + half_width)


def searched(vary, truths, ranges, direction, tries, seed=0, noise=1):
    """A search whose figures are `truths(rules)` with the noise of so many games."""
    space, dice = read_space(replace(JACKPOT, players=2), vary), np.random.default_rng(seed)

    def figures(setting, games):
        truth, error = np.array(truths(**space.at(setting).rules), float), 20 / games**0.5
        value = truth + dice.normal(0, noise * error, truth.shape)
        return np.stack([value, value - 1.96 * error, value + 1.96 * error], axis=-1)[:, None]

    search = Search(space, Targets(ranges, direction, 6400), Effort(1600, tries, 3), seed, figures)
    return [space.at(one).rules for one in search.finalists()], search


def hill(orange_chips, slot_chips, wilds):
    """A length to keep in range, and a merit whose peak lies outside that range."""
    merit = -((orange_chips - 14) ** 2 + (slot_chips - 11) ** 2 + (wilds - 4) ** 2)
    return [2 * (orange_chips + slot_chips), merit]


@pytest.mark.parametrize("seed", [0, 1])
def test_the_search_finds_the_best_of_8000_settings_from_a_few(seed):
    vary = dict.fromkeys(["orange_chips", "slot_chips", "wilds"], range(20))
    finalists, search = searched(vary, hill, [(33, 39)], 1, tries=120, seed=seed)
    best = max(hill(*at)[1] for at in product(range(20), repeat=3) if 33 <= hill(*at)[0] <= 39)
    length, merit = hill(**finalists[0])
    assert 33 <= length <= 39 and merit >= best - 1
    assert len(search.games) == 120 and sum(search.games.values()) < 30 * 1600


def test_a_setting_whose_interval_reaches_back_into_a_want_keeps_its_chance():
    """Both look as far outside, and half_width as far away from the want."""
    figures = np.array([[3.9, 0.2, 6.1], [3.9, 3.5, 6.1]])[:, None, None]
    found = prospects(
        figures, np.array([750, 750]), Targets([(0, 1.5)], 0, 32000), Effort(12000, 2, 1)
    )
    assert found.gain[0] > 0.05 > 0.001 > found.gain[1]


def test_games_go_only_to_the_settings_that_may_win():
    finalists, search = searched(
        {"wilds": range(60)}, lambda wilds: [wilds] * 2, [(0, 30.9)], 1, 99
    )
    assert finalists[0] == {"wilds": 30}
    assert all(20 <= wilds <= 38 for (wilds,), games in search.games.items() if games > 100)


def test_a_finalist_is_safe_even_if_the_seed_flatters_every_setting():
    flattered, _ = searched(
        {"wilds": range(100)}, lambda wilds: [wilds / 10 - 0.7, wilds], [(0, 8)], 1, 400, noise=0
    )
    lengths = [rules["wilds"] / 10 for rules in flattered]
    assert lengths[0] > 8 - 0.49 > lengths[-1]  # The confirmation's interval reaches 0.49.


def test_where_nothing_meets_the_wants_the_nearest_are_the_finalists():
    finalists, _ = searched({"wilds": range(0, 60, 5)}, lambda wilds: [wilds], [(80, 90)], 0, 99)
    assert [rules["wilds"] for rules in finalists] == [55, 50, 45]


def test_a_want_is_met_only_by_a_whole_interval():
    verdicts = [range_verdict(around(value, 1), 18, 22) for value in (20, 21.5, 22.5, 23.5, np.nan)]
    assert verdicts == ["met", "unclear", "unclear", "missed", "unclear"]
    assert range_verdict(around([20, 21.5], 1), 18, 22) == "unclear"


def test_finalists_just_past_a_limit_give_few_false_passes_in_all():
    draws = np.random.default_rng(0).normal(size=(1000, 10))
    passes = [any(range_verdict(around(x, 1.96), -99, 0, 10) == "met" for x in d) for d in draws]
    assert 25 <= sum(passes) <= 70  # One by one, 22% would pass.


@pytest.mark.parametrize("truth", [[0] * 8, [0] * 7 + [1], [0] * 7 + [6]])
def test_the_interval_of_the_largest_covers_it(truth):
    found = [
        largest_of(around(d, 1.96)) for d in np.random.default_rng(0).normal(truth, 1, (1000, 8))
    ]
    assert sum(one.low <= max(truth) <= one.high for one in found) >= 945


def test_the_best_rules_are_reported_from_fresh_deals_as_single_runs_give_them():
    found = sim.design(
        STOCKS, bots="greedy", games=400, want="turns=7..14", maximise="turns", best=2, seed=5
    )
    assert found.meets_wants and found.rules == {"stock_size": 7}
    table = found.table
    assert table["stock_size"].tolist() == [7, 5, 15]
    assert table["meets"].tolist() == ["yes", "yes", "no"]
    run = sim.simulate(bots="greedy", games=1600, seed=6, rules=found.rules)
    assert table["turns"][0] == pytest.approx(run.games.select("turns").mean().collect().item())
    assert table["unfairness"][0] == pytest.approx(run.table("seats")["edge"].abs().max())
    assert pickle.loads(pickle.dumps(found)).rule_sets == [{"stock_size": 7}, {"stock_size": 5}]
    assert len(found.plot().axes) == 2


def test_it_says_so_when_no_rules_meet_the_wants():
    found = sim.design(STOCKS, bots="greedy", games=100, want=["turns>=100", "turns<=200"], best=1)
    assert found.title == "No rules were found that meet turns=100..200. The nearest: stock_size=9"
    assert not found.meets_wants and found.table["misses"][0] == "turns=100..200"


@pytest.mark.slow
def test_a_want_that_the_games_are_too_few_for_is_not_met():
    rules = {"starter": "random", "rounds": 1}  # Fair by symmetry.
    few, enough = (
        sim.design(bots="greedy", game="skipbuno", want="unfairness<=4", confirm=games, rules=rules)
        for games in (100, 4000)
    )
    assert few.table["meets"].tolist() == ["unclear"] and not few.meets_wants
    assert enough.title == "These rules meet unfairness<=4"


def test_an_undecided_finalist_that_could_come_first_plays_on():
    def size(run):  # Its interval reaches 1 at 400 games, and a quarter of that at 1600.
        value, half_width = run.rules["stock_size"], 400 / len(run.games.collect())
        return value, value - half_width, value + half_width

    def design(**more):
        given = {"want": "size<=7.5", "maximise": "turns", "measures": [size], "best": 3}
        return sim.design(
            {"stock_size": [3, 5, 7]}, bots="greedy", games=100, **given, **more
        ).table[:3]

    rows = design()[["stock_size", "games", "meets"]].values.tolist()
    assert rows == [[7, 1600, "yes"], [5, 400, "yes"], [3, 400, "yes"]]
    assert design(confirm=400)["meets"].tolist() == ["yes", "yes", "unclear"]


def test_rules_under_which_nobody_wins_are_not_fair():
    found = sim.design(
        {"max_turns": [1, 2]}, bots="greedy", games=50, want="unfairness<=5", minimise="turns"
    )
    assert not found.meets_wants and "unfinished" in found.warnings[0]
    found.plot()


def test_the_wants_must_hold_for_every_number_of_players():
    def design(players):
        return sim.design(
            STOCKS,
            bots="greedy",
            games=200,
            want="turns>=12.5",
            minimise="turns",
            players=players,
            best=2,
        )

    both, two = design("4, 2"), design(2)  # With stocks of 7, two take 14 turns, and four 11.
    assert (both.rules, two.rules) == ({"stock_size": 9}, {"stock_size": 7})
    assert both.table["players"].tolist() == [2, 4] * 3


def test_the_fewest_changes_and_one_seats_value():
    vary = {"doors": [1, 2], "Seat2 Stock-Size": [3, 15], "stock_size": [15, 99]}
    found = sim.design(
        vary, bots="greedy", games=100, want="turns<=15", minimise="changes", players=2, best=2
    )
    assert found.title.endswith("fewest changes: stock_size=15,3")
    assert found.table["changes"].tolist() == [1, 2, 0]
    assert "4 more can't be played" in found.conditions


def test_house_rules_are_searched_as_an_option_is(tmp_path):
    file = tmp_path / "Sudden.py"
    file.write_text(
        "def on_turn_began(view, event, referee):\n"
        "    if view.turn == 4:\n"
        "        referee.end_game(event.seat)\n",
        encoding="utf-8",
    )
    vary = {"house_rules": ["none", file], "stock_size": [12, 15]}
    found = sim.design(vary, games=50, want="turns<=5", minimise="changes", best=2, save=tmp_path)
    assert found.title.endswith("fewest changes: house_rules=Sudden.py")
    assert found.table["house_rules"].tolist() == ["Sudden.py", "Sudden.py", "none"]
    assert (
        "--house-rules" in " ".join(found.sentences) and "house rules" not in found.conditions[:60]
    )
    assert (
        given_rules([], tmp_path / "rules-1.toml", "jackpot") == found.rules == {"stock_size": 15}
    )
    run = sim.simulate(games=200, seed=1, rules=found.rules, house_rules=found.house_rules)
    assert found.table["turns"][0] == run.games.collect()["turns"].mean() <= 4


def test_skill_is_the_edge_of_one_strong_player():
    found = sim.design(
        bots="greedy",
        want="skill>=5",
        skill_bots="greedy,random",
        confirm=400,
        rules={"stock_size": 3},
    )
    run = sim.simulate(bots="greedy,random,random,random", games=400, seed=1, rules=found.rules)
    assert found.table["skill"][0] == pytest.approx(run.table("bots")["win_rate"][0] - 0.25)


def test_the_best_place_in_a_round_and_comebacks_in_a_game_of_rounds():
    def figures(rounds):
        wants = ["place_edge<=3", "comebacks>=1%"]
        return sim.design(
            bots="greedy", game="skipbuno", want=wants, confirm=300, rules={"rounds": rounds}
        ).table

    one, two = (
        sim.simulate("skipbuno", bots="greedy", games=300, seed=1, rules={"rounds": n})
        for n in (1, 2)
    )
    half_way = one.players.filter(pl.col("score") == pl.col("score").min().over("game"))
    leaders = half_way.filter(pl.len().over("game") == 1).select("game", "seat")
    won = leaders.join(two.players, on=["game", "seat"]).select("won").mean().collect().item()
    assert figures(2)["comebacks"][0] == pytest.approx(1 - won)
    assert figures(2)["place_edge"][0] == pytest.approx(two.table("starter")["edge"].max())


def test_comebacks_in_a_race_are_the_leaders_who_lose():
    table = sim.sweep(
        {"doors": [1, 2]}, bots="greedy", games=200, measures="comebacks,leader_wins"
    ).table
    assert table.groupby("doors")["value"].sum().tolist() == pytest.approx([1, 1])


def test_measures_of_your_own():
    def left(run):
        return sim.estimate(run.players.filter(~pl.col("won")), "stock_left")

    own = {
        "long": pl.col("turns") > 10,
        "left": left,
        "size": lambda r: (r.rules["stock_size"],) * 3,
    }
    found = sim.design(
        STOCKS,
        bots="greedy",
        games=200,
        want="long<=45, size>=4",
        maximise="left",
        measures=own,
        best=1,
    )
    assert found.rules == {"stock_size": 5} and "long<=45%" in str(found)
    expected = left(sim.simulate(bots="greedy", games=800, seed=1, rules=found.rules)).table
    assert found.table[["left", "left_low"]].values[0].tolist() == [*expected.values[0][:2]]


def test_a_measure_that_rests_on_a_few_deals_gives_no_verdict_and_keeps_its_warnings():
    def early(run):
        return sim.estimate(run.games.filter(pl.col("deal") < 12), "turns")

    found = sim.design(want="early<=500", measures=[early], confirm=400, rules={"stock_size": 3})
    assert found.table["meets"].tolist() == ["unclear"] and not found.meets_wants
    (warning,) = found.warnings
    assert warning.startswith("The measure early") and "fewer than 30 deals" in warning


def test_a_built_in_measure_needs_enough_deals_too():
    few, enough = (sim.design(want="turns<=500", confirm=games) for games in (12, 40))
    assert (few.table["meets"][0], enough.table["meets"][0]) == ("unclear", "yes")
    assert "fewer than 30 deals" in few.warnings[0] and not enough.warnings


def test_rows_that_a_measure_leaves_out_are_told_though_it_has_a_verdict():
    own = {"long": pl.when(pl.col("deal") % 2 == 0).then("turns")}
    found = sim.design(want="long<=500", measures=own, confirm=200, rules={"stock_size": 3})
    assert found.meets_wants and "100 of 200 rows have no value" in found.warnings[0]


def test_the_result_is_the_same_for_any_jobs_and_resumes_without_playing(tmp_path, monkeypatch):
    def design(**more):
        vary = {"stock_size": range(2, 9), "must_play": [True, False], "doors": [1, 2]}
        found = sim.design(
            vary, games=200, want="turns<=9", maximise="buys", tries=8, best=1, **more
        )
        return found.table.drop(columns="file"), found.games_played

    played = games_played(monkeypatch)
    table, games = design(jobs=1)
    assert games == sum(played)
    assert table.equals(design(jobs=2, out=tmp_path)[0])
    played.clear()
    assert table.equals(design(out=tmp_path)[0]) and not played


def test_the_command_writes_rules_files_and_replaces_only_its_own(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    command = ["design", "--vary", "stock_size=3,5", "--want", "turns<=7", "--games", "50"]
    command += ["--rule", "orange_chips=1,2,3,4", "--rule", "must_play=true", "--format", "json"]
    command += ["--bots", "greedy"]
    assert status_of(command) == 0
    first, second, _ = json.loads(capsys.readouterr().out)
    rules = {"orange_chips": [1, 2, 3, 4], "stock_size": 3, "must_play": True}
    assert given_rules([], Path(first["file"]), "jackpot") == rules
    assert "did not confirm turns<=7" in Path(second["file"]).read_text(encoding="utf-8")
    assert status_of([*command, "--best", "1"]) == 0 and not Path(second["file"]).exists()
    Path(first["file"]).write_text("doors = 1", encoding="utf-8")
    assert status_of(command) == 2 and "was not written by" in capsys.readouterr().err
    assert Path(first["file"]).read_text(encoding="utf-8") == "doors = 1"


def test_a_rules_file_that_was_copied_or_edited_is_the_users(tmp_path):
    def search():
        return sim.design({"stock_size": [3, 5]}, want="turns<=7", games=50, best=2, save=tmp_path)

    first = Path(search().table["file"][0])
    written = first.read_bytes()
    theirs = {"rules-8.toml": written, "rules-9.toml": written + b"doors = 1\n"}
    for name, text in theirs.items():
        (tmp_path / name).write_bytes(text)
    first.write_bytes(written.replace(b"\n", b"\r\n"))
    search()
    assert {name: (tmp_path / name).read_bytes() for name in theirs} == theirs

    first.write_bytes(theirs["rules-9.toml"])
    with pytest.raises(sim.InputError, match=r"rules-1\.toml .* would be replaced"):
        search()
    assert first.read_bytes() == theirs["rules-9.toml"]

    mark = "# Written by `skipbo-sim design`, and replaced by its next search. Copy it to keep it."
    first.write_text(f"{mark}\ndoors = 3")
    search()
    assert (tmp_path / "rules-1-kept-1.toml").read_text().endswith("doors = 3")


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        (" Turns = 18 .. 22.5 ", 18, 22.5),
        ("unfairness≤0.5", -np.inf, 0.005),
        ("first seat edge=-1..1 points", -0.01, 0.01),
        ("comebacks=0.5..40%", 0.005, 0.4),
        ("unfinished<1", -np.inf, 0.01),
        ("skill>=10, skill<=20", 0.1, 0.2),
    ],
)
def test_wants_as_people_type_them(text, least, most):
    (want,) = read_wants(want_texts(text), built_in_measures(JACKPOT))
    assert (want.least, want.most) == pytest.approx((least, most))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"want": "turns"}, "keep the quotes"),
        ({"want": "turns=20"}, "Write a range or a limit"),
        ({"want": "unfairness<=1,5"}, "no want that can be read"),
        ({"want": "turns<=1.000"}, "read in two ways"),
        ({"want": "comebacks>=0.4"}, "could mean 0.4% or 40%"),
        ({"want": "turns<=20%"}, "plain number"),
        ({"want": "turns=22..18"}, "low end first"),
        ({"want": "unfairnes<=1"}, "Did you mean 'unfairness'"),
        ({"want": {"turns": (1, 2)}}, "as texts"),
        ({"want": []}, "Say what the rules should achieve"),
        ({"maximise": "skill", "minimise": "turns"}, "not both"),
        ({"vary": {"players": [2, 3]}}, "give players as 4,6,8"),
        ({"vary": {"doors": [1, 9]}}, "from 1 to 4"),
        ({"vary": {"doors": [1], "Doors": [2]}}, "varied twice"),
        ({"vary": {"max_turns": range(1, 10**9)}}, "10,000 values"),
        ({"vary": {"stock_size": [50, 60]}}, "No setting was found that can be played"),
        ({"vary": {"seat5_stock_size": [5]}}, "seats are 1 to 4"),
        ({"players": [2, 9]}, "2 to 4 players"),
        ({"skill_bots": "greedy"}, "two different bots"),
        ({"measures": {"turns": pl.col("moves")}}, "is taken"),
        ({"measures": [lambda run: 1]}, "no name for a measure"),
        ({"measures": pl.col("moves")}, "needs a name"),
    ],
)
def test_bad_input_is_refused_before_any_game(given, message, monkeypatch):
    played = games_played(monkeypatch)
    with pytest.raises(sim.InputError, match=message):
        sim.design(**{"vary": STOCKS, "want": "turns<=9", **given})
    assert not played


def test_a_measure_without_an_interval_is_refused_after_one_small_run(monkeypatch):
    played = games_played(monkeypatch)
    with pytest.raises(sim.InputError, match="judged by an interval"):
        sim.design(
            STOCKS, bots="greedy", games=1600, want="mine<=1", measures={"mine": lambda run: 0.5}
        )
    assert sum(played) == 100


def test_a_study_can_hold_a_design_and_a_handicap(tmp_path):
    (tmp_path / "s.toml").write_text(
        'games = 100\n[[question]]\nshow = "design"\nvary = {stock_size = [3, 9]}\nbest = 1\n'
        'want = "turns<=7"\nplayers = [2, 3]\n'
        '[[question]]\nshow = "handicap"\nbots = "greedy,miser"\nrules = {stock_size = 5}\n',
        encoding="utf-8",
    )
    design, handicap = sim.study(tmp_path / "s.toml", report=tmp_path / "s.pdf")
    assert (
        design.title == "Play with stocks of 3. The game then meets every want for 2 and 3 players"
    )
    assert (
        handicap.rules
        == sim.handicap(bots="greedy,miser", games=100, rules={"stock_size": 5}).rules
    )
