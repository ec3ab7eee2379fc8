"""Classic Skip-Bo's house rules: unequal stocks, and wilds that must be kept."""

import pytest

from skipbo_sim.support.errors import InputError
from tests.games.checks import assert_refused, choices_of, moves_of
from tests.games.classic.kit import position, read
from tests.support import opening


def test_each_seat_is_dealt_its_own_stock_size():
    sizes = [1, 2, 3, 4, 46, 76]
    dealt = read(opening("classic", 6, stock_size=sizes))
    assert [len(player.stock) for player in dealt.players] == sizes
    assert not dealt.draw_pile


def test_unequal_stocks_must_fit_the_deck_together():
    with pytest.raises(InputError, match="stock_size add up to 147 at most"):
        opening("classic", 3, stock_size=[76, 71, 1])


def test_without_discard_wilds_a_wild_cannot_be_discarded():
    move = "discard wild on discard pile 1"
    assert move in moves_of(position(hand="3 wild"))
    state = position(hand="3 wild", discard_wilds=False)
    assert_refused(state, move, "a wild can only be played")
    assert "discard 3 on discard pile 1" in moves_of(state)


@pytest.mark.parametrize("bot", ["greedy", "planner", "planner(positions=1)", "master"])
def test_without_discard_wilds_a_hand_of_wilds_alone_must_be_played(bot):
    state = position(hand="wild wild", discard_wilds=False)
    assert moves_of(state) == [f"play wild from hand on pile {pile}" for pile in (1, 2, 3, 4)]
    assert choices_of(bot, state)[0] in moves_of(state)


def test_planner_keeps_a_card_to_discard_rather_than_be_left_with_wilds():
    hand = "1 wild wild"
    assert choices_of("planner", position(hand=hand))[0].startswith("play 1")
    assert choices_of("planner", position(hand=hand, discard_wilds=False))[0].startswith(
        "discard 1"
    )
