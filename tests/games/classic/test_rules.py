"""A test for each rule of classic Skip-Bo."""

from collections import Counter

import pytest

from skipbo_sim.support.errors import InputError
from tests.games.checks import after, assert_refused, moves_of
from tests.games.classic.kit import all_cards, position, read
from tests.support import opening, played


def mover(state):
    return read(state).players[0]


def without_playing(state, turns):
    for _ in range(turns):
        state = state.apply(state.legal_moves()[-1])
    return state


def test_the_deck_has_twelve_of_each_number_and_eighteen_wilds():
    assert all_cards(opening("classic")) == Counter(list(map(str, range(1, 13))) * 12, wild=18)


@pytest.mark.parametrize("players", [1, 7])
def test_the_game_is_for_two_to_six_players(players):
    with pytest.raises(InputError, match="2 to 6 players"):
        opening("classic", players)


@pytest.mark.parametrize(("players", "size"), [(2, 30), (4, 30), (5, 20), (6, 20)])
def test_stocks_have_thirty_cards_or_twenty_from_five_players_on(players, size):
    dealt = read(opening("classic", players)).players
    assert [(len(one.stock), len(one.hand)) for one in dealt] == [(size, 5)] * players


def test_the_deal_must_fit_the_deck():
    assert read(opening("classic", 6, stock_size=22)).draw_pile.total() == 0
    with pytest.raises(InputError, match="stock_size from 1 to 22"):
        opening("classic", 6, stock_size=23)


def test_building_piles_and_discard_piles_start_empty():
    start = read(opening("classic"))
    assert start.piles == start.players[0].discards == [[], [], [], []]


def test_seat_one_starts_and_play_goes_round_the_table():
    assert [without_playing(opening("classic", 3), n).seat for n in range(4)] == [1, 2, 3, 1]


def test_a_turn_starts_by_drawing_up_to_five():
    assert mover(without_playing(position(hand="2 3 4"), 2)).hand == ["2", "3", "9", "9", "9"]


def test_a_pile_takes_only_the_number_that_it_needs():
    state = position(hand="1 2")
    assert read(state.apply("play 1 from hand on pile 3")).piles[2] == ["1"]
    assert_refused(state, "play 2 from hand on pile 3", "only the number that it needs")


def test_a_wild_is_any_number():
    state = position(hand="wild 3 7", needs=[2])
    state = after(state, "play wild from hand on pile 1", "play 3 from hand on pile 1")
    assert read(state).piles[0] == ["1", "wild", "3"]


def test_only_the_top_stock_card_can_be_played():
    state = position(stock="1 2 5", needs=[1, 2])
    assert_refused(state, "play 2 from stock on pile 2", "only the top card of the stock")
    assert "play 2 from stock on pile 2" in moves_of(state.apply("play 1 from stock on pile 1"))


def test_only_the_top_of_a_discard_pile_can_be_played():
    state = position(discards=["", "1 2"], needs=[1, 2])
    assert_refused(state, "play 2 from discard pile 2 on pile 2", "only the top card")
    assert mover(state.apply("play 1 from discard pile 2 on pile 1")).discards[1] == ["2"]


def test_another_players_discards_cannot_be_played():
    state = position(hand="1").apply("discard 1 on discard pile 1")
    assert_refused(state, "play 1 from discard pile 1 on pile 1", "one's own discard pile")


def test_a_card_must_be_in_the_hand_to_be_played_or_discarded():
    state = position(hand="2", stock="1 1", discards=["1"])
    assert_refused(state, "play 1 from hand on pile 1", "not in the hand")
    assert_refused(state, "discard 1 on discard pile 2", "not in the hand")


def test_any_card_goes_on_any_discard_pile_and_ends_the_turn():
    state = position(hand="8 1", discards=["3"]).apply("discard 8 on discard pile 1")
    assert (mover(state).discards[0], state.seat) == (["8", "3"], 2)


def test_a_discarded_wild_stays_wild():
    state = position(hand="wild", needs=[7]).apply("discard wild on discard pile 4")
    assert "play wild from discard pile 4 on pile 1" in moves_of(without_playing(state, 1))


def test_the_oldest_copy_of_a_card_leaves_the_hand():
    state = position(hand="5 1 7 1 8").apply("play 1 from hand on pile 1")
    assert mover(state).hand == ["5", "7", "1", "8"]


def test_a_pile_that_reaches_twelve_is_set_aside():
    now = read(position(hand="wild 3", needs=[12]).apply("play wild from hand on pile 1"))
    assert (now.piles[0], now.set_aside) == ([], Counter(map(str, range(1, 12)), wild=1))


def test_a_play_that_empties_the_hand_draws_five_and_the_turn_goes_on():
    state = position(hand="1").apply("play 1 from hand on pile 1")
    assert (mover(state).hand, state.seat) == (["9"] * 5, 1)


def test_a_discard_that_empties_the_hand_draws_nothing():
    assert mover(position(hand="1").apply("discard 1 on discard pile 1")).hand == []


def test_an_empty_draw_pile_is_remade_from_the_closed_piles():
    state = position(hand="1", draw="7", set_aside="4 4 4 4 4").apply("play 1 from hand on pile 1")
    assert (mover(state).hand, read(state).draw_pile) == (list("74444"), Counter("4"))


def test_with_too_few_cards_a_player_draws_short():
    state = position(hand="1", draw="7", discards=["3 4"]).apply("play 1 from hand on pile 1")
    assert mover(state).hand == ["7"]


def test_only_a_player_with_an_empty_hand_may_pass():
    state = position(hand="1", draw="")
    assert_refused(state, "pass", "only a player with an empty hand")
    assert after(state, "play 1 from hand on pile 1", "pass").seat == 2


def test_the_first_to_empty_their_stock_wins():
    state = position(hand="5", stock="1").apply("play 1 from stock on pile 1")
    assert (state.is_over, state.winner) == (True, 1)


def test_the_winner_alone_scores_25_and_5_for_each_card_in_the_other_stocks():
    rows = played("classic", ["greedy"] * 3, 500).columns
    left = sum(rows[f"seat{seat}_stock_left"] for seat in (1, 2, 3))
    assert (rows["seat2_score"] == (25 + 5 * left) * (rows["winner"] == 1)).all()


def test_two_rounds_with_nothing_played_and_nothing_to_draw_end_the_game_unfinished():
    state = without_playing(position(hand="5 6", draw=""), 4)
    assert (state.is_over, state.winner, state.turn) == (True, None, 4)


def test_a_play_starts_the_two_rounds_again():
    state = without_playing(position(hand="1 5 6", draw=""), 2).apply("play 1 from hand on pile 1")
    assert [without_playing(state, turns).is_over for turns in (4, 5)] == [False, True]


def test_a_game_that_reaches_the_turn_limit_is_unfinished():
    state = without_playing(position(hand="5", max_turns=3), 3)
    assert (state.is_over, state.winner, state.turn) == (True, None, 3)
