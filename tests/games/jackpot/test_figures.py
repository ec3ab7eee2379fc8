"""`greedy` in every seat, against 3 million games of an independent implementation."""

import pytest

from tests.games.checks import assert_reproduces
from tests.support import played

THEIR_GAMES = 3_000_000
MEANS = ("turns", "moves", "buys", "chips_spent", "chips_won", "jackpots")
FIGURES = {
    2: (32.77, 102.60, 8.74, 47.25, 40.47, 15.79),
    4: (29.58, 124.65, 12.71, 69.28, 59.90, 21.01),
}
WIN_RATES = {2: {0: 0.5251}, 4: {0: 0.2773, 3: 0.2249, -1: 0.00018}}  # -1 is unfinished.


@pytest.mark.parametrize("players", FIGURES)
def test_greedy_reproduces_the_reference_figures(players):
    columns = played("jackpot", ["greedy"] * players, 200_000).columns
    for name, figure in zip(MEANS, FIGURES[players], strict=True):
        per_game = sum(values for column, values in columns.items() if column.endswith(name))
        assert_reproduces(per_game, figure, THEIR_GAMES, rounded_to=0.01)
    for seat, rate in WIN_RATES[players].items():
        assert_reproduces(columns["winner"] == seat, rate, THEIR_GAMES, rounded_to=0.00001)
