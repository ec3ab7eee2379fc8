"""Skip-Buno-10's house rules: unequal hands, and stacking Draw 2s."""

import pytest

from skipbo_sim.native.records import plain
from skipbo_sim.positions.state import events_of, unpacked
from skipbo_sim.support.errors import InputError
from tests.games.checks import after, assert_refused, choices_of, moves_of
from tests.games.skipbuno.kit import position
from tests.games.skipbuno.test_oracle import accepted_moves, play_both
from tests.games.skipbuno.test_piles import END, hand_sizes, on_uno
from tests.support import opening


def attacked(*others, plays="yD", **rules):
    """After seat 1's turn. Any seats but `others` hold two cards, and no Draw 2."""
    others = [*others, "r7 r8", "r7 r8", "r7 r8"][:3]
    state = position(f"{plays} b7 b8", others=others, **{"stack_draw_two": True} | rules)
    return after(state, *on_uno(plays), END)


def test_each_seat_is_dealt_its_own_hand_size_in_every_round():
    state = position("y1", hand_size=[3, 15, 1, 40])
    assert hand_sizes(opening("skipbuno", hand_size=[3, 15, 1, 40])) == [3, 15, 1, 40]
    assert hand_sizes(after(state, *on_uno("y1"))) == [3, 15, 1, 40]


def test_unequal_hands_must_leave_a_number_card_together():
    with pytest.raises(InputError, match="hand_size add up to 315 at most"):
        opening("skipbuno", 5, hand_size=[75, 75, 75, 75, 16])


def test_without_stack_draw_two_a_draw_2_cannot_be_answered():
    state = attacked("gD g5", stack_draw_two=False)
    assert (state.seat, hand_sizes(state)[1]) == (3, 4)


def test_a_draw_2_is_answered_only_with_another_or_by_drawing():
    state = attacked("gD y5 yS w r3 r3 r3 r4 r4 r4")
    assert moves_of(state) == accepted_moves(state) == ["draw", *on_uno("gD")]
    assert_refused(state, *on_uno("y5"), "answered with one that matches")
    view = state.view(2)
    assert (view.must_draw, view.will_draw, view.lay_phase()) == (2, 0, None)
    assert str(view.play_on_uno()) == on_uno("gD")[0]
    assert "Seat 2 must stack a Draw 2 or draw 2" in str(state)


def test_a_player_with_no_draw_2_draws_at_once_and_has_no_turn():
    state = attacked("y5 w")
    assert (state.seat, state.turn, hand_sizes(state)[1]) == (3, 2, 4)
    gaps = state._game.imagining_gaps(unpacked(state).table, plain(events_of(state)))
    assert gaps == ["which players had no Draw 2 to stack"]


def test_whoever_stacks_plays_on_and_the_first_who_does_not_draws_it_all():
    state = after(attacked("gD g5 r1 r2", "rD bD b1 b2"), *on_uno("gD"))
    assert "draw" not in moves_of(state) and on_uno("g5")[0] in moves_of(state)
    state = after(state, END, *on_uno("rD bD"), END)
    assert (state.seat, hand_sizes(state)) == (1, [2, 3, 2, 2 + 8])


def test_choosing_to_draw_takes_all_that_is_due_and_ends_the_turn():
    state = attacked("gD g5", "rD r5", plays="yD bD").apply("draw")
    assert (state.seat, hand_sizes(state)[1:3], state.view(3).must_draw) == (3, [6, 2], 0)


def test_a_covered_draw_2_is_answered_only_in_the_top_cards_colour():
    assert moves_of(attacked("gD yD g5", plays="yD y3")) == ["draw", *on_uno("yD")]
    assert attacked("gD g5", plays="yD y3").seat == 3


def test_a_skip_in_the_same_turn_allows_no_answer():
    state = attacked("gD g5", plays="yS yD")
    assert (state.seat, hand_sizes(state)[1]) == (3, 4)


def test_a_reverse_sends_the_stack_back():
    state = after(attacked("gD gR g5 g6"), *on_uno("gD gR"), END)
    assert (state.seat, hand_sizes(state)) == (4, [2 + 4, 2, 2, 2])


def test_a_stack_lapses_when_its_card_ends_the_round():
    state = after(attacked("gD", rounds=1), *on_uno("gD"))
    assert (state.winner, hand_sizes(state)) == (2, [2, 0, 2, 2])


def test_a_player_who_must_keep_their_cards_cannot_stack():
    assert attacked("gD g5", phase_to_go_out=True, down=True).seat == 3


def test_a_pause_counts_as_choosing_to_draw():
    state = attacked("gD g5", hesitate=[0, 1, 0, 0])
    assert (state.seat, hand_sizes(state)[1:3]) == (3, [4, 2])


@pytest.mark.parametrize("bot", ["greedy", "phaser", "planner", "master"])
def test_a_bot_stacks_the_draw_2_that_most_of_its_cards_can_follow(bot):
    assert choices_of(bot, attacked("rD gD bD g5 g7 b9")) == on_uno("gD")


@pytest.mark.parametrize(
    "manners", [{}, {"hesitate": [0, 0.2, 0.2, 0.2], "forget_uno": 1, "suggest": 0.1}]
)
def test_stacking_goes_as_the_oracle_says(manners):
    hand, due = "yD gD rD bD yS yR y5 g5", set()
    for seed in range(10):
        start = attacked(hand, hand, hand, seed=seed, **manners)
        due |= {at.turn.draw_twos for _, at in play_both(start, seed, 25) if at.turn.must_answer}
    assert len(due) > 2
