"""The deck, drawing, the Uno pile and the Skip-Bo piles: a test for each rule."""

from collections import Counter

import pytest

from skipbo_sim.games.skipbuno.events import PASSED, TALLIED
from skipbo_sim.positions.state import unpacked
from skipbo_sim.support.errors import InputError
from tests.games.checks import after, assert_refused, moves_of
from tests.games.skipbuno import oracle
from tests.games.skipbuno.kit import all_cards, cards, position, read
from tests.support import opening

END = "end the turn"
UP_TO_11 = "b1 b2 b3 b4 g5 g6 g7 g8 r9 r10 r11"


def on_uno(*played):
    return [f"play {card} on the Uno pile" for card in cards(" ".join(played))]


def hand_sizes(state):
    return [hand.total() for hand in read(state).hands]


def test_three_decks_make_one_of_378_cards():
    deck = all_cards(opening("skipbuno"))
    assert deck == Counter(oracle.whole_deck())
    assert (deck.total(), deck["wild"], deck["blue Skip"], deck["green 5"]) == (378, 34, 6, 16)


@pytest.mark.parametrize("players", [4, 10])
def test_each_player_is_dealt_15_cards_and_the_skip_bo_places_are_empty(players):
    state = opening("skipbuno", players)
    assert hand_sizes(state) == [15] * players
    assert read(state).piles == [[], [], []]


@pytest.mark.parametrize("players", [3, 11])
def test_four_to_ten_play(players):
    with pytest.raises(InputError, match="4 to 10 players"):
        opening("skipbuno", players)


def test_a_deal_that_could_use_up_the_number_cards_is_refused():
    with pytest.raises(InputError, match="hand_size from 1 to 31"):
        opening("skipbuno", 10, hand_size=32)


def test_the_uno_pile_starts_with_one_number_card():
    for deal in range(60):
        (card,) = read(opening("skipbuno", deal=deal)).uno
        assert oracle.number(card) is not None


def test_the_uno_pile_takes_a_matching_colour_or_number_or_a_wild():
    state = position("r9 b5 g7 rS w", uno="r5")
    wilds = [f"play wild as {colour} on the Uno pile" for colour in oracle.COLOURS]
    assert [m for m in moves_of(state) if "Uno" in m] == sorted(on_uno("r9 b5 rS") + wilds)
    assert_refused(state, *on_uno("g7"), "top card's colour")


def test_an_action_card_matches_the_same_action():
    state = position("bS bR bD", uno="rS")
    assert [move for move in moves_of(state) if "play" in move] == on_uno("bS")


def test_a_wild_is_the_colour_that_its_player_names():
    state = after(position("w g7 r5 r1", uno="r5"), *on_uno("wg"))
    assert [move for move in moves_of(state) if "Uno" in move] == on_uno("g7")


def test_a_wild_makes_nobody_draw():
    state = after(position("w g7 g8"), *on_uno("wr"), END)
    assert (state.seat, hand_sizes(state)) == (2, [2, 15, 15, 15])


def test_any_number_of_plays_in_all_three_games_make_one_turn():
    state = position("r2 r3 b1 g7 y9 y9", uno="r5", groups=[("set", 3, "r7 b7 y7")])
    plays = *on_uno("r2"), "play blue 1 on pile 2", "play green 7 on group 1", *on_uno("r3")
    state = after(state, *plays)
    assert (state.seat, state.turn, hand_sizes(state)[0]) == (1, 1, 2)


def test_uno_plays_can_be_limited():
    state = after(position("r2 r3 r1 w", uno="r5", uno_plays_per_turn=2), *on_uno("r2 r3"))
    assert_refused(state, *on_uno("wr"), "are limited")
    assert "play red 1 on pile 1" in moves_of(state)


def test_action_cards_play_only_on_the_uno_pile():
    state = position("rS rR rD", uno="r5", groups=[("colour", 7, "r1 r2 r3 r4 r5 r6 r7")], phase=8)
    assert [move for move in moves_of(state) if "play" in move] == sorted(on_uno("rS rR rD"))


@pytest.mark.parametrize(
    ("played", "next_seat", "sizes"),
    [
        ("rS", 3, [15, 15, 15]),
        ("rS bS", 3, [15, 15, 15]),
        ("rD", 3, [17, 15, 15]),
        ("rD rS rD r1", 3, [19, 15, 15]),
        ("rR", 4, [15, 15, 15]),
        ("rR bR", 2, [15, 15, 15]),
        ("rD rR", 3, [15, 15, 17]),
    ],
)
def test_action_cards_act_when_the_turn_ends(played, next_seat, sizes):
    state = after(position(f"{played} g7 g8", uno="r5"), *on_uno(played))
    assert (state.seat, hand_sizes(state)[1:]) == (1, [15, 15, 15])
    state = state.apply(END)
    assert (state.seat, hand_sizes(state)[1:], state.turn) == (next_seat, sizes, 2)


def test_action_cards_lapse_when_their_player_goes_out():
    state = after(position("rD", uno="r5", others=["r1", "r1", "r1"]), *on_uno("rD"))
    assert read(state).scores == [0, 5, 5, 5]


def test_a_skip_bo_pile_starts_at_0_or_1():
    state = position("r0 b1 g2", uno="y9")
    assert [m for m in moves_of(state) if "pile 1" in m] == [
        "play blue 1 on pile 1",
        "play red 0 on pile 1",
    ]
    assert_refused(state.apply("play red 0 on pile 1"), "play green 2 on pile 1", "next number")


def test_a_wild_starts_a_pile_as_1_and_a_pile_counts_up_in_any_colour():
    plays = (f"play {card} on pile 3" for card in cards("w y2 w r4"))
    state = after(position("w w y2 r4 r9"), *plays)
    assert [number for number, _ in read(state).piles[2]] == [1, 2, 3, 4]


def test_a_pile_is_dead_at_12_and_its_place_starts_again():
    state = position("y12 r0 r9", piles=[UP_TO_11]).apply("play yellow 12 on pile 1")
    assert read(state).dead == Counter(cards(f"{UP_TO_11} y12"))
    assert "play red 0 on pile 1" in moves_of(state)


def test_a_card_may_be_drawn_from_the_draw_pile_the_uno_pile_or_a_live_pile():
    state = position("gS", uno="r5 r6", piles=["b1 y2"])
    assert moves_of(state) == ["draw", "take red 6 from the Uno pile", "take yellow 2 from pile 1"]
    at = read(state.apply("take yellow 2 from pile 1"))
    assert (at.hands[0], at.piles[0]) == (Counter(cards("gS y2")), [(1, "blue 1")])
    assert_refused(state, "take blue 1 from pile 1", "not on top")


@pytest.mark.parametrize("first", ["draw", "play red 2 on the Uno pile"])
def test_drawing_comes_once_and_only_first(first):
    state = position("r2 r3", uno="r5 r6", piles=["b1"]).apply(first)
    assert_refused(state, "draw", "first act")
    assert_refused(state, "take blue 1 from pile 1", "first act")


def test_drawing_is_optional_and_so_is_playing():
    state = position("r2 r3 r4", uno="r5")
    assert after(state, *on_uno("r2"), END).seat == after(state, "draw", END).seat == 2
    assert_refused(state, END, "a draw or a play")


def test_a_player_who_cannot_play_must_draw_and_may_play_that_card():
    state = position("gS", uno="r5", draw="r9")
    assert moves_of(state) == ["draw"]
    assert moves_of(state.apply("draw")) == [END, *on_uno("r9")]


def test_a_player_who_can_neither_draw_nor_play_passes():
    state = position("gS g9", uno="r5", draw="")
    assert moves_of(state) == [END]
    assert state.apply(END).seat == 2
    assert unpacked(state.apply(END)).counts.events[list(TALLIED).index(PASSED)] == 1


def test_the_uno_pile_keeps_a_card():
    assert_refused(position("gS", uno="r5"), "take red 5 from the Uno pile", "must keep a card")


def test_an_uncovered_wild_has_its_colour_again():
    state = position("g7 r7", uno="r5 wg b2").apply("take blue 2 from the Uno pile")
    assert moves_of(state) == [END, *on_uno("g7")]


def test_an_uncovered_action_card_does_not_act_again():
    state = after(position("g7", uno="rD r2"), "take red 2 from the Uno pile", END)
    assert (state.seat, hand_sizes(state)[1]) == (2, 15)


def test_a_taken_card_cannot_go_back_in_that_turn():
    state = position("g9", uno="r5 r1").apply("take red 1 from the Uno pile")
    assert_refused(state, *on_uno("r1"), "can't go back")
    assert "play red 1 on pile 1" in moves_of(state)
    state = position("g9", piles=["b1 b2"]).apply("take blue 2 from pile 1")
    assert_refused(state, "play blue 2 on pile 1", "can't go back")


def test_the_twin_of_a_taken_card_can_go_there():
    state = position("r1 g9", uno="r5 r1").apply("take red 1 from the Uno pile")
    assert_refused(after(state, *on_uno("r1")), *on_uno("r1"), "can't go back")
    assert on_uno("r1")[0] in moves_of(state.apply("play red 1 on pile 1"))


def test_a_taken_wild_is_free_again():
    state = position("g9", uno="r5 wb", piles=["b1 b2"]).apply("take wild from the Uno pile")
    assert read(state.apply("play wild on pile 1")).piles[0][-1] == (3, "wild")


def test_an_empty_draw_pile_is_remade_from_the_uno_pile_and_not_from_dead_piles():
    state = position("y12 gS gS", uno="r5 wb b2", piles=[UP_TO_11], draw="")
    at = read(after(state, "play yellow 12 on pile 1", END, "draw"))
    drawn = at.hands[1] - read(state).hands[1]
    assert (at.uno, drawn + Counter(at.draw_pile)) == (["blue 2"], Counter(cards("r5 w")))
    assert at.dead.total() == 12


def test_with_nothing_to_remake_it_from_players_draw_short():
    state = after(position("rD gS gS", uno="r5", draw=""), *on_uno("rD"), END)
    assert hand_sizes(state)[1] == 16
