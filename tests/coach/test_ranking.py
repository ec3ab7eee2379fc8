"""One judge: the hint, `advise` and `view.win_chance` give one ranking."""

from itertools import islice, pairwise

import pytest

import skipbo_sim as sim
from skipbo_sim.bots.players import read_player
from skipbo_sim.coach.hint import hint
from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.judging.ranking import Ranking
from skipbo_sim.coach.position import position_of
from skipbo_sim.coach.tutoring.tutor import tutor_of
from tests.coach.positions import TABLES, positions


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("depth", [None, 1, 3])
def test_the_hint_advise_and_win_chance_give_one_ranking(table, depth):
    judge = f"master(depth={depth})" if depth else "master"
    for state in islice(positions(TABLES[table](), 120), depth or 0, None, 15):
        view, looks = state.view(state.seat), depth or tutor_of(state._game).depth
        chances = {str(move): view.win_chance(move, looks) for move in view.legal_moves()}
        advice = sim.advise(state, judge=judge)
        rows = list(zip(advice.table.move, advice.table.win_rate, strict=True))
        hinted = hint(view, judge).moves
        shown = 1 if Ranking(view, Judge(view, judge)).best.line.wins else 3
        assert [(str(one.move), one.chance) for one in hinted] == rows[:shown]
        assert rows == sorted(((move, chances[move]) for move, _ in rows), key=lambda row: -row[1])
        also = [text.split("; ") if text else [] for text in advice.table.also]
        assert sorted(sum(also, list(advice.table.move))) == sorted(chances)
        for (_, chance), moves in zip(rows, also, strict=True):
            assert all(chances[move] <= chance for move in moves)
        assert advice.conditions.endswith(f"at depth {looks}.")


@pytest.mark.parametrize(
    ("given", "depth"),
    [("master(depth=3)", 3), ("Master(level=2, Depth = 5) as coach", 5), ("master(level=2)", None)],
)
def test_a_named_depth_is_honoured_even_if_it_is_the_one_that_master_plays_at(given, depth):
    view = TABLES["jackpot"]().view(1)
    for judge in (given, read_player(view._game, given)):
        assert Judge(view, judge).depth == (depth or tutor_of(view._game).depth)


def short_sighted(view):
    return max(view.legal_moves(), key=lambda move: view.win_chance(move, depth=1))


def test_a_compiled_bot_can_name_a_depth(capsys):
    run = sim.simulate("jackpot", [short_sighted] * 2, 1, jobs=1, keep_moves=True)
    assert "plain Python" not in capsys.readouterr().err
    states = [run.state(0, move) for move in range(1, 21)]
    for state, after in pairwise(states):
        assert str(state.apply(short_sighted(state.view(state.seat)))) == str(after)
    with pytest.raises(sim.InputError, match="depth"):
        states[0].view(1).win_chance(states[0].legal_moves()[0], depth=99)


def _race(game, hand, **yours):
    seats = [{"stock_top": 5, "stock_size": 1} | yours, {"stock_top": 2, "stock_size": 6}]
    piles = [{"needs": needs} for needs in (3, 7, 10, 10)]
    chips = {"orange": 0, "purple": 0} if game == "jackpot" else {}
    return {"game": game, "hand": hand, "piles": piles, "seats": [s | chips for s in seats]}


SKIPBUNO = {"game": "skipbuno", "uno_pile": "blue 7", "has_drawn": True, "seats": [{}] * 4}
# Two plays on different piles, in either order.
EITHER_ORDER = [
    _race("classic", "3 7", stock_top=12),
    _race("jackpot", "3 7", stock_top=12),
    SKIPBUNO | {"hand": "red 1, blue 12, green 9, green 9, yellow 5"},
]


@pytest.mark.parametrize("position", EITHER_ORDER)
@pytest.mark.parametrize("how", [{"playouts": 4}, {"judge": "master"}])
def test_the_same_turn_in_another_order_is_one_row(position, how):
    table = sim.advise(position, **how).table
    plays = table[table.move.str.startswith("play")]
    # A judge may go on after one of the two, and stop after the other.
    turns = plays["turn"] if "judge" in how else [""]
    assert len(plays) == len({frozenset(turn.split(". ")) for turn in turns}) > 0


@pytest.mark.parametrize("table", TABLES)
def test_no_two_rows_are_the_same_moves(table):
    for state in islice(positions(TABLES[table](), 120), 5, None, 15):
        view = state.view(state.seat)
        turns = [
            tuple(sorted(map(str, c.line.moves))) for c in Ranking(view, Judge(view, "master"))
        ]
        assert len(set(turns)) == len(turns) or state._game.name == "skipbuno"


def test_turns_that_end_differently_keep_their_rows():
    """The same card from the hand or from a discard pile."""
    view = position_of(_race("classic", "3 4 9 9", discards=["3 12"], stock_size=9)).view(1)
    ranking = Ranking(view, Judge(view, "master"))
    threes = [move for move in view.legal_moves() if move.is_play]
    assert len({ranking.choice_of(move) for move in threes}) == len(threes) == 2


def test_all_ways_to_win_are_one_row_and_nothing_else_is_100_percent():
    advice = sim.advise(_race("classic", "3 4 wild 7 9"), judge="master")
    assert advice.sentences[0] == "It is a sure win."
    assert list(advice.table.win_rate == 1) == [True] + [False] * (len(advice.table) - 1)
    assert str(advice).count("100") == 1
