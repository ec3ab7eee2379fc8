import pytest

from tests.games.checks import choices_of
from tests.games.classic.kit import position
from tests.support import played


def turn_of(state, bot="planner"):
    moves = []
    while state.seat == 1 and not state.is_over:
        moves += choices_of(bot, state)
        state = state.apply(moves[-1])
    return moves


def test_planner_wins_96_percent_against_greedy_with_stocks_of_twenty():
    first = played("classic", ["planner", "greedy"], 1500, 2024, stock_size=20).columns["winner"]
    second = played("classic", ["greedy", "planner"], 1500, 2024, stock_size=20).columns["winner"]
    assert ((first == 0).mean() + (second == 1).mean()) / 2 >= 0.96


@pytest.mark.parametrize(("players", "games"), [(2, 500), (3, 500), (4, 6000), (5, 500), (6, 3000)])
def test_planners_finish_their_games(players, games):
    assert (played("classic", ["planner"] * players, games).columns["winner"] < 0).mean() < 0.008


def test_with_nothing_to_draw_it_spends_a_wild_to_close_a_pile_rather_than_to_block():
    cards = {"hand": "wild 12 3", "stock": "8 8", "needs": [5, 11, 5, 5], "next_stock": "5"}
    assert turn_of(position(draw="", **cards))[:2] == [
        "play wild from hand on pile 2",
        "play 12 from hand on pile 2",
    ]
    assert "12" not in str(turn_of(position(**cards))[:-1])


def test_it_digs_through_a_discard_pile_for_its_stock_card():
    state = position(hand="3 11", stock="5", needs=[3, 8], discards=["8 4"])
    assert turn_of(state)[-1] == "play 5 from stock on pile 1"


def test_it_goes_past_twelve_to_its_stock_card():
    state = position(hand="12 wild 7", stock="2", needs=[5, 5, 5, 12])
    assert turn_of(state)[-1] == "play 2 from stock on pile 4"


def test_it_takes_the_way_that_spares_its_wild():
    state = position(hand="wild 2 3 4", stock="5", needs=[2, 8, 8, 8], discards=["wild"])
    assert [move.split()[1] for move in turn_of(state)] == ["2", "3", "4", "5"]


def test_it_does_not_play_up_to_the_next_stock_card():
    state = position(hand="4 11 11", needs=[4], next_stock="5")
    assert turn_of(state)[0].startswith("discard")
    assert turn_of(state, "planner(blocking=0)")[0] == "play 4 from hand on pile 1"


@pytest.mark.parametrize("cards", [{"hand": "wild 11"}, {"hand": "11", "stock": "wild 12"}])
def test_it_builds_past_the_next_stock_card(cards):
    move = turn_of(position(needs=[6, 6, 5, 6], next_stock="5", **cards))[0]
    assert move.startswith("play wild") and move.endswith("pile 3")


@pytest.mark.parametrize(("tops", "pile"), [("3 8 7 12", 3), ("3 12 6 8", 4)])
def test_it_discards_on_an_equal_card_or_else_the_next_higher(tops, pile):
    state = position(hand="7 wild", stock="2 2", needs=[11] * 4, discards=tops.split())
    assert turn_of(state) == [f"discard 7 on discard pile {pile}"]
