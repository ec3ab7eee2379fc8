"""Runs that were stored in format 1 still open. The values were read from their parts directly."""

from pathlib import Path

import pytest

import skipbo_sim as sim
from tests.processes import contents

FORMAT_1 = Path(__file__).with_name("format_1")

# 64 games of one random and three greedy bots: wins by seat, all turns, and one tally's total.
KNOWN = {
    "jackpot": ([13, 18, 10, 23], 1367, "payouts", 774),
    "classic": ([22, 12, 16, 14], 3390, "plays", 6058),
    "skipbuno": ([13, 22, 15, 14], 3635, "phase_dealt", 1312),
}


@pytest.mark.parametrize("game", KNOWN)
def test_a_stored_run_opens_whole_and_gives_its_known_values(game):
    wins, turns, tally, total = KNOWN[game]
    before, run = contents(FORMAT_1), sim.load(FORMAT_1 / game)
    assert not run.is_partial
    assert run.games.collect()["game"].to_list() == list(range(64))
    assert run.games.collect()["turns"].sum() == turns
    assert run.table("seats")["win_rate"].tolist() == [won / 64 for won in wins]
    by_bot = run.table("bots").set_index("bot")["win_rate"].to_dict()
    assert by_bot == pytest.approx({"greedy": 1 / 3, "random": 0})
    assert run._stored.tallies[tally].sum() == total
    assert contents(FORMAT_1) == before


def test_rules_players_and_phases_come_back_as_stored():
    jackpot = sim.load(FORMAT_1 / "jackpot")
    assert jackpot.players.collect()["jackpots"].sum() == 774
    assert jackpot.rules["orange_chips"] == [7, 7, 8, 9]
    dealt = sim.load(FORMAT_1 / "skipbuno").table("phases")["dealt"]
    assert dealt.head(3).tolist() == [196 / 256, 216 / 256, 160 / 256]


@pytest.mark.parametrize("game", KNOWN)
def test_a_stored_game_replays_unless_the_rules_have_a_new_version(game):
    run = sim.load(FORMAT_1 / game)
    if run._stored.play_version == run._stored.plan.game.play_version:
        winner = run.games.collect()["winner"][63]
        assert f"Seat {winner} won after" in run.replay(63)
    else:
        with pytest.raises(sim.InputError, match="its rules were version"):
            run.replay(63)
