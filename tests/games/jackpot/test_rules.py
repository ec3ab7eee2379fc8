"""A test for each rule of Jackpot."""

from collections import Counter

import pytest

from skipbo_sim.support.errors import InputError
from tests.games.checks import after, assert_refused, moves_of
from tests.games.jackpot.kit import all_cards, cards, position, read
from tests.support import opening


def mover(state):
    return read(state).players[0]


def in_slot(state):
    return sum(read(state).piles[0].doors, Counter())


def first_pile_started_with(card):
    deals = (read(opening("jackpot", deal=deal)) for deal in range(1000))
    return next(deal for deal in deals if deal.piles[0].cards == cards(card))


def test_the_deck_has_eight_of_a_number_two_of_them_jackpot_cards_and_twelve_wilds():
    deck = all_cards(opening("jackpot"))
    assert (deck.total(), deck["wild"]) == (108, 12)
    assert {(deck[f"{n}"], deck[f"{n}J"]) for n in range(1, 13)} == {(6, 2)}


@pytest.mark.parametrize("players", [1, 5])
def test_the_game_is_for_two_to_four_players(players):
    with pytest.raises(InputError, match="2 to 4 players"):
        opening("jackpot", players)


def test_the_deal_must_fit_the_deck():
    assert read(opening("jackpot", stock_size=21)).draw_pile.total() == 0
    with pytest.raises(InputError, match="stock_size from 1 to 21"):
        opening("jackpot", stock_size=22)


def test_a_number_has_no_more_jackpot_cards_than_cards():
    with pytest.raises(InputError, match="from 0 to 8"):
        opening("jackpot", jackpot_cards_per_number=9)


def test_each_slot_starts_with_three_orange_chips_behind_two_doors():
    for pile in read(opening("jackpot")).piles:
        assert len(pile.doors) == 2 and sum(pile.doors, Counter()) == Counter(orange=3)


def test_each_player_starts_with_fifteen_in_stock_five_in_hand_and_twelve_in_chips():
    for player in read(opening("jackpot")).players:
        assert (len(player.stock), player.hand.total()) == (15, 5)
        assert player.chips == Counter(purple=1, orange=7)


def test_chips_can_be_given_seat_by_seat():
    players = read(opening("jackpot", 2, purple_chips=[0, 9], orange_chips=[50, 1])).players
    assert [player.chips for player in players] == [Counter(orange=50), Counter(purple=9, orange=1)]


def test_a_wild_starts_a_pile_as_a_one():
    assert first_pile_started_with("wild").piles[0].needs == 2


def test_a_twelve_closes_the_pile_that_it_starts():
    deal = first_pile_started_with("")
    assert deal.piles[0].needs == 1 and deal.set_aside.keys() & {"12", "12J"}


def test_a_jackpot_card_that_starts_a_pile_pays_nobody():
    pile = first_pile_started_with("5J").piles[0]
    assert (pile.needs, sum(pile.doors, Counter())) == (6, Counter(orange=3))


def test_seat_one_starts_and_play_goes_round_the_table():
    state, seats = opening("jackpot", 3), []
    for _ in range(4):
        seats.append(state.seat)
        state = state.apply(state.legal_moves()[-1])
    assert seats == [1, 2, 3, 1]


def test_a_turn_starts_by_drawing_up_to_five():
    state = position(hand="1 2 3").apply("discard 3")
    assert mover(state).hand == cards("1 2")
    assert mover(state.apply(state.legal_moves()[-1])).hand == cards("1 2 9 9 9")


def test_a_pile_takes_only_the_number_that_it_needs():
    state = position(hand="4 5", needs=[4])
    assert read(state.apply("play 4 from hand on pile 1")).piles[0].needs == 5
    assert_refused(state, "play 5 from hand on pile 1", "only the number that it needs")


def test_a_wild_is_whatever_the_pile_needs():
    state = position(hand="wild 2", needs=[1, 8]).apply("play wild from hand on pile 2")
    assert read(state).piles[1].needs == 9


def test_only_the_top_stock_card_can_be_played():
    state = position(stock="3 4 5", needs=[3, 4])
    assert_refused(state, "play 4 from stock on pile 2", "only the top card")
    state = after(state, "play 3 from stock on pile 1", "play 4 from stock on pile 2")
    assert mover(state).stock == ["5"]


def test_a_card_must_be_in_the_hand_to_be_played_or_discarded():
    state = position(hand="4J", needs=[4])
    assert_refused(state, "play 4 from hand on pile 1", "not in the hand")
    assert_refused(state, "discard 4", "not in the hand")


def test_a_buy_costs_the_number_bought_and_the_chips_go_into_that_slot():
    state = position(stock="5 1", needs=[4])
    state = state.apply("buy with 0 purple and play 5 from stock on pile 1")
    assert (mover(state).chips, in_slot(state)) == (Counter(purple=1, orange=3), Counter(orange=4))
    assert (read(state).piles[0].needs, read(state).piles[0].cards) == (6, cards("5"))


def test_an_empty_pile_is_started_by_buying_the_one():
    state = position(hand="2 9", needs=[1])
    state = state.apply("buy with 0 purple and play 2 from hand on pile 1")
    assert (read(state).piles[0].needs, in_slot(state)) == (3, Counter(orange=1))


def test_purple_chip_gives_no_change():
    state = position(stock="3 1", needs=[2])
    state = state.apply("buy with 1 purple and play 3 from stock on pile 1")
    assert (mover(state).chips, in_slot(state)) == (Counter(orange=7), Counter(purple=1))


def test_orange_chips_make_up_what_purple_ones_leave():
    state = position(stock="9 1", needs=[8])
    state = state.apply("buy with 1 purple and play 9 from stock on pile 1")
    assert in_slot(state) == Counter(purple=1, orange=3)


def test_no_purple_chip_is_paid_needlessly():
    state = position(stock="6 1", needs=[5], purple=3)
    assert_refused(state, "buy with 2 purple and play 6 from stock on pile 1", "covered without")


@pytest.mark.parametrize("purple", [0, 1, 2])
def test_a_buy_needs_the_chips(purple):
    state = position(stock="9 1", needs=[8], orange=2)
    assert_refused(
        state, f"buy with {purple} purple and play 9 from stock on pile 1", "must be paid in full"
    )


def test_twelve_cannot_be_bought():
    state = position(hand="wild", needs=[12])
    assert_refused(state, "buy with 1 purple and play wild from hand on pile 1", "12 can't be")


def test_two_numbers_in_a_row_cannot_be_bought():
    state = position(stock="4 1", needs=[2])
    assert_refused(state, "buy with 0 purple and play 4 from stock on pile 1", "the number after")


@pytest.mark.parametrize(
    ("option", "card"),
    [
        ("buy_for_hand", "4 from hand"),
        ("buy_for_wild", "wild from hand"),
        ("buy_for_wild", "wild from stock"),
        ("buy_held_number", "4 from hand"),
    ],
)
def test_a_buy_is_allowed_unless_its_option_is_off(option, card):
    given = {"hand": "3J 4 wild", "stock": "wild 1", "needs": [3]}
    move = f"buy with 0 purple and play {card} on pile 1"
    assert move in moves_of(position(**given))
    assert_refused(position(**given, **{option: False}), move, "at this table, ")


def test_holding_a_wild_is_not_holding_the_number():
    state = position(hand="wild 4", needs=[3], buy_held_number=False)
    assert "buy with 0 purple and play 4 from hand on pile 1" in moves_of(state)


@pytest.mark.parametrize("source", ["hand", "stock"])
def test_a_jackpot_card_wins_what_is_behind_the_door_chosen(source):
    state = position(hand="4J 9", stock="4J 9", needs=[4], behind=[(1, 0), (2, 1)])
    state = state.apply(f"play 4J from {source} on pile 1, door 2")
    assert (mover(state).chips, in_slot(state)) == (Counter(purple=2, orange=9), Counter(orange=1))


def test_only_a_door_that_the_slot_has_can_be_opened():
    state = position(hand="4J", needs=[4], doors=3)
    assert "play 4J from hand on pile 1, door 3" in moves_of(state)
    assert_refused(state, "play 4J from hand on pile 1, door 4", "that the slot has")


def test_a_payment_drops_before_the_door_opens():
    state = position(stock="8J 1", needs=[7], doors=1)
    state = state.apply("buy with 1 purple and play 8J from stock on pile 1, door 1")
    assert (mover(state).chips, in_slot(state)) == (Counter(purple=1, orange=7), Counter())


def test_a_discarded_jackpot_card_pays_nothing_and_ends_the_turn():
    state = position(hand="4J 9", needs=[4], behind=[(3, 0), (3, 0)]).apply("discard 4J")
    assert (in_slot(state), read(state).set_aside) == (Counter(orange=6), cards("4J"))
    assert state.seat == 2


def test_a_pile_that_reaches_twelve_is_set_aside():
    state = position(hand="11 wild 3")
    now = read(after(state, "play 11 from hand on pile 1", "play wild from hand on pile 1"))
    assert (now.piles[0].needs, now.piles[0].cards) == (1, Counter())
    assert now.set_aside == cards("11 wild")


def test_a_play_that_empties_the_hand_draws_five_and_the_turn_goes_on():
    state = position(hand="11").apply("play 11 from hand on pile 1")
    assert (mover(state).hand, state.seat) == (cards("9 9 9 9 9"), 1)


def test_a_discard_that_empties_the_hand_draws_nothing():
    assert mover(position(hand="11").apply("discard 11")).hand == Counter()


@pytest.mark.parametrize("playable", [{"hand": "2 11"}, {"hand": "2", "stock": "wild 1"}])
def test_playing_is_optional_unless_must_play(playable):
    assert "discard 2" in moves_of(position(**playable))
    assert_refused(position(**playable, must_play=True), "discard 2", "no discarding while")


def test_must_play_forces_no_buy():
    moves = moves_of(position(hand="3", needs=[2], must_play=True))
    assert {"discard 3", "buy with 0 purple and play 3 from hand on pile 1"} <= set(moves)


def test_an_empty_draw_pile_is_remade_from_discards_and_closed_piles():
    state = position(hand="12", needs=[12], draw="1", set_aside="2 3 4")
    state = state.apply("play 12 from hand on pile 1")
    assert (mover(state).hand, read(state).set_aside) == (cards("1 2 3 4 12"), Counter())


def test_nothing_is_reshuffled_until_a_card_must_be_drawn():
    state = position(hand="11", draw="1 2 3 4 5", set_aside="7")
    assert read(state.apply("play 11 from hand on pile 1")).set_aside == cards("7")


def test_with_too_few_cards_a_player_draws_short():
    state = position(hand="11", draw="1", set_aside="2").apply("play 11 from hand on pile 1")
    assert mover(state).hand == cards("1 2")


def test_only_a_player_with_an_empty_hand_may_pass():
    state = position(hand="11", stock="5 5", draw="")
    assert_refused(state, "pass", "only a player with an empty hand")
    assert after(state, "play 11 from hand on pile 1", "pass").seat == 2


def test_emptying_the_stock_wins_at_once_and_a_last_jackpot_card_still_pays():
    state = position(hand="5", stock="4J", needs=[4], behind=[(2, 0)])
    state = state.apply("play 4J from stock on pile 1, door 1")
    assert (state.is_over, state.winner, mover(state).chips["orange"]) == (True, 1, 9)


def test_a_game_that_reaches_the_turn_limit_is_unfinished():
    state = position(hand="5", max_turns=2).apply("discard 5")
    assert not state.is_over
    state = state.apply(state.legal_moves()[-1])
    assert (state.is_over, state.winner, state.turn) == (True, None, 2)
