"""`search`, in every game."""

from itertools import islice

import pytest
from scipy import stats

from skipbo_sim.bots.players import find_bot, read_player, seated
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.games.classic.bots import search as classic
from skipbo_sim.games.jackpot.bots import search as jackpot
from skipbo_sim.games.skipbuno.bots import search as skipbuno
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import unpacked
from skipbo_sim.positions.steps import steps_of
from tests.support import imagined, opening, played, random_positions


def policy_of(game):
    return find_bot(game, "search").policy.name


def choice(game, bot, state):
    agent = seated(game, read_player(game, bot), 1, 0, state.seat - 1)
    return steps_of(game.engine).ask(state._data, agent)


def positions(game, count):
    seating = [read_player(game, policy_of(game))] * game.players[0]
    rules = game.settle_rules({}, len(seating))
    steps = (step for deal in range(count) for step in play_through(game, rules, seating, 2, deal))
    return (step.before for step in islice(steps, count))


@pytest.mark.parametrize("name", NAMES)
def test_search_makes_the_same_move_when_the_hidden_cards_differ(name):
    game, bot, own_moves = find_game(name), "search(playouts=120,doubt=0)", 0
    for seed, state in enumerate(positions(game, 3000)):
        twin, move = imagined(state, seed), choice(game, bot, state)
        assert twin != state and choice(game, bot, twin) == move
        own_moves += move != choice(game, policy_of(game), state)
        if own_moves >= 3 and seed >= 50:
            break
    assert own_moves >= 3  # So the playouts had a say.


@pytest.mark.parametrize("name", NAMES)
def test_search_follows_its_policy_when_the_budget_can_show_nothing(name):
    game = find_game(name)
    usual, searched = (
        played(name, [bot] * game.players[0], 2).columns
        for bot in (policy_of(game), "search(playouts=4)")
    )
    assert all((usual[column] == searched[column]).all() for column in usual)


@pytest.mark.parametrize("name", NAMES)
def test_the_policy_can_take_over_in_any_position(name):
    """Playouts start from moves that it would never have made."""
    game = find_game(name)
    starts = [opening(name), *islice(positions(game, 120), 0, None, 12)]
    for seed, start in enumerate(starts):
        for state in random_positions(start, seed, 40):
            if not state.is_over:
                assert Move(game, choice(game, policy_of(game), state)) in state.legal_moves()


@pytest.mark.parametrize(
    ("name", "judge", "to_go", "clear_lead"),
    [
        ("jackpot", jackpot.chance_to_win, "stock_size", 5),
        ("classic", classic.lead, "stock_size", 3),
        ("skipbuno", skipbuno.lead, "score", 1),
    ],
)
def test_search_judges_that_a_clear_leader_stands_better(name, judge, to_go, clear_lead):
    compared = 0
    for state in map(unpacked, islice(positions(find_game(name), 600), 0, None, 10)):
        left = [int(getattr(seat, to_go)) for seat in state.table.seats[: state.table.players]]
        if max(left) - min(left) >= clear_lead:
            compared += 1
            assert judge(state, left.index(min(left))) > judge(state, left.index(max(left)))
    assert compared >= 5


@pytest.mark.slow
def test_search_beats_the_bot_that_it_follows_at_jackpot():
    """Without the search, the two would win exactly half each: they play every deal both ways."""
    deals, bot = 160, "search"  # Enough to show its 61% nine times in ten.
    first = played("jackpot", [bot, "expert"], deals).columns["winner"]
    second = played("jackpot", ["expert", bot], deals).columns["winner"]
    both, neither = ((first == 0) & (second == 1)).sum(), ((first == 1) & (second == 0)).sum()
    assert stats.binomtest(both, both + neither, alternative="greater").pvalue < 0.01
