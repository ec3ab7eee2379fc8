"""Ways to list bots, and names of the user's choice."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.bots.players import read_players
from skipbo_sim.games import find_game

JACKPOT = find_game("jackpot")


def names(bots):
    return [bot.name for bot in read_players(JACKPOT, bots)]


@pytest.mark.parametrize("kind", [tuple, np.array, pd.Series, pd.Index, pl.Series])
def test_bots_in_any_sequence_are_read_as_a_list(kind):
    assert names(kind(["greedy", "miser"])) == ["greedy", "miser"]


@pytest.mark.parametrize(
    "bots",
    [
        "planner(caution=30, wild_cost=2) as Shy one, greedy",
        ["planner(caution=30,wild_cost=2)  AS  Shy one ", "greedy"],
        [{"Shy one": "planner(caution=30,wild_cost=2)"}, "greedy"],
        {"Shy one": "planner(caution=30,wild_cost=2)", "greedy": "greedy"},
    ],
)
def test_a_bot_can_be_named(bots):
    assert names(bots) == ["Shy one", "greedy"]
    assert read_players(JACKPOT, bots)[0].spec == "planner(wild_cost=2.0,caution=30.0) as Shy one"


def test_a_name_changes_no_game_and_lasts_in_a_stored_run(tmp_path):
    (tmp_path / "as is.py").write_text("def bot(view): return view.discard_highest()")
    bots = ["greedy", f"{tmp_path}/as is.py:bot"]
    named = [f"{bots[0]} as quick", f"{bots[1]} as idle"]
    sim.simulate("jackpot", named, 4, out=tmp_path / "run")
    run = sim.simulate("jackpot", named, 8, out=tmp_path / "run")
    assert run.games.collect()["moves"].equals(
        sim.simulate(bots=bots, games=8).games.collect()["moves"]
    )
    assert set(run.table("bots")["bot"]) == {"quick", "idle"}
    assert "(idle)" in sim.load(tmp_path / "run").replay(0)


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        ("planner as shy(caution=30)", "Give the parameters first"),
        ({"": "greedy"}, "1 to 40 characters"),
        ({3: "greedy"}, "can't be a bot's name"),
        ("greedy as \x1b[2J", "can't be a bot's name"),
        ({"greedy", "miser"}, "A set has no order"),
        (np.array([["greedy"]]), "A bot is a name"),
    ],
)
def test_a_bad_name_or_list_is_explained(bots, words):
    with pytest.raises(sim.InputError, match=words):
        names(bots)
