"""The tables of a game that is played in rounds: phases, rounds, piles, events and starter."""

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.bots.players import read_players
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.games import find_game
from tests.games.skipbuno import oracle
from tests.games.skipbuno.kit import read
from tests.support import opening

TABLES = ("seats", "starter", "phases", "rounds", "piles", "events")


def simulate(bot="greedy", games=300, **rules):
    return sim.simulate("skipbuno", [bot] * 4, games=games, seed=1, rules=rules, jobs=1)


def measures(run):
    return run.table("rounds").set_index("measure")["value"]


@pytest.fixture(scope="module")
def run():
    return simulate()


def test_dealt_is_the_share_of_opening_hands_that_can_lay():
    deals = [read(opening("skipbuno", seed=1, deal=deal, hand_size=11)) for deal in range(25)]
    can_lay = [
        any(oracle.can_finish(hand, groups) for _, groups in oracle.announcements(1))
        for deal in deals
        for hand in deal.hands
    ]
    (dealt,) = simulate(games=25, rounds=1, hand_size=11).table("phases")["dealt"]
    assert 0 < dealt == pytest.approx(np.mean(can_lay))


def test_no_hand_too_small_for_a_phase_is_dealt_it():
    phases = simulate(hand_size=7).table("phases").set_index("phase")
    assert list(phases.index[phases["dealt"] == 0]) == [3, 5, 6, 7, 10]


def test_a_required_phase_is_down_in_every_round_won():
    phases = simulate(phase_to_go_out=True, rounds=2).table("phases")
    assert list(phases["winner_laid"]) == [1, 1]
    assert (phases["laid_first_turn"] < phases["laid"]).all() and (phases["turn_laid"] > 1).all()


def test_the_tables_count_what_a_replay_shows():
    game, games = find_game("skipbuno"), 12
    rules, bots = game.settle_rules({"rounds": 1}, 4), read_players(game, ["greedy"] * 4)
    replays = [list(play_through(game, rules, bots, 1, deal)) for deal in range(games)]
    moves = [str(step.move) for steps in replays for step in steps]
    run = simulate(games=games, rounds=1)

    cards = run.table("piles").set_index(["flow", "place"])["cards"]
    assert cards["shed", "Uno pile"] == sum("on the Uno pile" in move for move in moves)
    assert cards["shed", "Skip-Bo piles"] == sum("on pile" in move for move in moves)
    assert cards["shed", "adding to phases"] == sum("on group" in move for move in moves)
    assert cards["drawn", "draw pile"] == moves.count("draw")
    assert run.table("phases")["laid"][0] * 4 * games == sum("lay a " in move for move in moves)

    turns = [steps[-1].before.turn for steps in replays]
    seats = [{step.before.seat for step in steps} for steps in replays]
    assert measures(run)["turns"] == pytest.approx(np.mean(turns))
    assert measures(run)["median_turns"] == sorted(turns)[(games - 1) // 2]
    assert measures(run)["first_turn_rounds"] == turns.count(1) / games
    assert measures(run)["short_rounds"] == np.mean([len(played) < 4 for played in seats])
    winners = np.bincount([steps[-1].before.seat - 1 for steps in replays], minlength=4)
    assert list(run.table("starter")["win_rate"]) == list(winners / games)


def test_seats_gives_single_rounds_too(run):
    seats, starter = run.table("seats"), run.table("starter")
    assert list(seats["from_starter"]) == list(starter["win_rate"])
    assert seats["round_win_rate"].sum() == pytest.approx(1)
    assert starter["low"][0] > 0.25 and starter["is_real"][0]


def test_rounds_at_the_turn_limit_show_in_every_table():
    run = simulate(max_turns=2)
    capped = run.games.collect()["capped_rounds"].sum()
    assert measures(run)["capped_rounds"] == capped / 3000
    assert run.table("starter")["win_rate"].sum() == pytest.approx(1 - capped / 3000)
    for name in (*TABLES, "bots"):
        found = run.finding(name)
        assert f"{capped:,} of 3,000 rounds stopped" in found.conditions
        assert any("turn limit" in warning for warning in found.warnings)


@pytest.mark.parametrize("name", TABLES)
def test_each_table_has_words_and_a_chart_even_when_nothing_happens(run, name):
    for one in (run, simulate(games=1), simulate(games=2, hesitate=1.0, max_turns=3)):
        found = one.finding(name)
        assert "nan" not in str(found).lower()
        assert found.plot().axes[0].has_data()


@pytest.mark.parametrize(("name", "claim"), [("piles", "largest"), ("events", "commonest event")])
def test_one_game_names_no_favourite(run, name, claim):
    assert claim in run.finding(name).title
    assert claim not in simulate(games=1).finding(name).title
