"""Jackpot's house rules: unequal seats, prices, more doors opened, and wilds that must be kept."""

import pytest

from skipbo_sim.native.records import plain
from skipbo_sim.positions.state import events_of
from skipbo_sim.support.errors import InputError
from tests.games.checks import after, assert_refused, choices_of, moves_of
from tests.games.jackpot.kit import position, read
from tests.games.jackpot.oracle import worth
from tests.support import imagined, opening, played

BUY_THE_7 = "buy with {} purple and play 8 from stock on pile 1"


def mover(state):
    return read(state).players[0]


def buys(state):
    return [move for move in moves_of(state) if move.startswith("buy")]


def priced(**of_number):
    """The printed prices, but for some such as `n7=2`."""
    return [of_number.get(f"n{number}", number) for number in range(1, 12)]


def test_each_seat_is_dealt_its_own_stock_size_and_hand_size():
    players = read(opening("jackpot", 3, stock_size=[4, 70, 1], hand_size=[2, 5, 9])).players
    assert [(len(one.stock), one.hand.total()) for one in players] == [(4, 2), (70, 5), (1, 9)]


def test_a_shorter_stock_begins_like_the_others():
    equal, unequal = (read(opening("jackpot", 2, stock_size=size)) for size in (9, [4, 9]))
    assert [one.stock[:4] for one in unequal.players] == [one.stock[:4] for one in equal.players]


def test_a_seat_draws_up_to_its_own_hand_size():
    state = opening("jackpot", 2, hand_size=[2, 6])
    for _ in range(4):
        assert len(state.view(state.seat).hand) == (2, 6)[state.seat - 1]
        state = state.apply(state.legal_moves()[-1])


def test_unequal_stocks_must_fit_the_deck_together():
    assert not read(opening("jackpot", 2, stock_size=[90, 4])).draw_pile
    with pytest.raises(InputError, match="stock_size add up to 94 at most"):
        opening("jackpot", 2, stock_size=[90, 5])


def test_prices_set_what_each_number_costs():
    state = position(stock="8 1", needs=[7], hand="1", prices=priced(n7=2))
    assert buys(state) == [BUY_THE_7.format(0), BUY_THE_7.format(1)]
    assert [state.view(1).cost(move) for move in buys(state)] == [2, 5]
    player = mover(state.apply(BUY_THE_7.format(1)))
    assert (worth(player.chips), player.record["chips_overpaid"]) == (7, 3)


@pytest.mark.parametrize(("flat", "affordable"), [(12, True), (13, False)])
def test_a_single_price_is_that_of_every_number(flat, affordable):
    state = position(hand="2 8", needs=[1, 7], prices=flat)
    assert state.view(1).rules.prices == [flat] * 11
    assert [state.view(1).can_afford(pile) for pile in (1, 2, 3, 4)] == [affordable] * 4
    assert len(buys(state)) == 4 * affordable


def test_a_price_of_0_is_still_a_buy_and_takes_no_chips():
    state = position(stock="8 1", needs=[7], hand="1", orange=0, prices=0)
    assert_refused(state, BUY_THE_7.format(1), "covered without")
    player = mover(state.apply(BUY_THE_7.format(0)))
    assert (worth(player.chips), player.record["buys"]) == (5, 1)
    assert not buys(position(stock="1 1", needs=[12] * 4, hand="1", prices=0))


def test_a_payment_has_at_most_three_purple_chips():
    rich = {"stock": "8 1", "needs": [7], "hand": "1", "purple": 9, "prices": 20}
    assert buys(position(**rich, orange=5)) == [BUY_THE_7.format(3)]
    assert not buys(position(**rich, orange=4))
    assert not position(**rich, orange=4).view(1).can_afford(1)


@pytest.mark.parametrize("bot", ["greedy", "planner", "spender", "expert", "master"])
def test_a_bot_buys_by_the_price_and_not_by_the_number(bot):
    poor = {"stock": "8 1 1", "needs": [7], "hand": "4", "purple": 0, "orange": 2}
    assert choices_of(bot, position(**poor, prices=priced(n7=1))) == [BUY_THE_7.format(0)]
    dear = position(**poor | {"stock": "3 1 1", "needs": [2]}, prices=priced(n2=3))
    assert choices_of(bot, dear) == ["discard 4"]


def test_planner_takes_the_cheaper_of_two_ways_whatever_the_numbers():
    ways = {"stock": "8 1", "needs": [7, 5], "hand": "6", "purple": 0, "orange": 20}
    assert choices_of("planner", position(**ways)) == [BUY_THE_7.format(0)]
    free_five = position(**ways, prices=priced(n5=0))
    assert choices_of("planner", free_five) == ["buy with 0 purple and play 6 from hand on pile 2"]


def test_miser_buys_nothing_even_for_free():
    columns = played("jackpot", ["miser(side_spending=true)", "expert"], 20, prices=0).columns
    assert not columns["seat1_buys"].any() and columns["seat2_buys"].any()


@pytest.mark.parametrize(
    ("doors_opened", "door", "left"),
    [(2, 1, [0, 0, 4]), (2, 3, [0, 2, 0]), (3, 2, [0, 0, 0]), (4, 2, [0, 0, 0])],
)
def test_doors_opened_are_the_one_picked_and_the_next_ones_each_once(doors_opened, door, left):
    slot = {"behind": [(1, 0), (2, 0), (4, 0)], "doors": 3, "doors_opened": doors_opened}
    state = position(hand="3J 5", needs=[3], **slot)
    state = state.apply(f"play 3J from hand on pile 1, door {door}")
    assert [worth(chips) for chips in read(state).piles[0].doors] == left
    record = mover(state).record
    assert (record["chips_won"], record["jackpots"]) == (7 - sum(left), min(doors_opened, 3))


def test_each_door_opened_is_told_and_known_to_be_empty():
    slot = {"behind": [(1, 0), (2, 0), (4, 0)], "doors": 3, "doors_opened": 2}
    start = opening("jackpot", 2, doors=3, doors_opened=2, jackpot_cards_per_number=8, wilds=0)
    state = position(hand="3J 5", needs=[3], **slot)
    move = next(move for move in state.legal_moves() if move.door == 3)
    story = state._game.words.story(move._code, plain(events_of(state.apply(move))))
    assert story.endswith("door 3 pays 4 orange; the next door pays 1 orange")

    move = next(move for move in start.legal_moves() if move.door == 3)
    real = start.apply(move)
    for seed in range(10):
        doors = read(imagined(real, seed)).piles[move.pile - 1].doors
        assert doors == read(real).piles[move.pile - 1].doors


def test_a_bot_that_aims_picks_the_doors_that_hold_most_together():
    slot = {"behind": [(0, 0), (0, 0), (3, 0), (3, 0)], "doors": 4, "doors_opened": 2}
    state = position(hand="3J 4J 9", needs=[3], **slot).apply("play 3J from hand on pile 1, door 1")
    assert choices_of("hunter", state) == ["play 4J from hand on pile 1, door 3"]


def test_without_discard_wilds_a_wild_cannot_be_discarded():
    assert "discard wild" in moves_of(position(hand="3 wild"))
    state = position(hand="3 wild", discard_wilds=False)
    assert_refused(state, "discard wild", "a wild can only be played")
    assert "discard 3" in moves_of(state)


def test_without_discard_wilds_a_hand_of_wilds_alone_must_be_played():
    state = position(hand="wild", stock="5 5", needs=[1] * 4, discard_wilds=False)
    assert_refused(state, "pass", "empty hand")
    assert all("play wild" in move for move in moves_of(state))
    assert state.view(1).discard_highest() is None
    assert "discard 9" in moves_of(after(state, "play wild from hand on pile 1"))
    for bot in ("greedy", "planner", "expert", "master"):
        assert choices_of(bot, state)[0] in moves_of(state)
