"""Laying phases, adding to them, drawing from them and swapping wilds: a test for each rule."""

import pytest

from skipbo_sim.games.skipbuno.rules import MAX_SPLITS
from skipbo_sim.native.records import editable
from skipbo_sim.positions.state import State
from tests.games.checks import after, assert_refused, moves_of
from tests.games.skipbuno.kit import cards, position, read

END = "end the turn"
SEVENS = ("set", 3, "r7 b7 w")
ONE_TO_NINE = ("run", 4, "b1 b2 w3 b4 g5 g6 g7 g8 r9")
REDS = ("colour", 7, "r1 r1 r3 r5 r9 r12 w w")


def lay(text):
    return [f"lay {card}" for card in cards(text)]


def starting(verb, state):
    return [move for move in moves_of(state) if move.startswith(verb)]


@pytest.mark.parametrize(
    ("phase", "hand", "name"),
    [
        (1, "r2 b2 g2 r9 r9 y9", "a set of 2s and a set of 9s"),
        (2, "r2 b2 g2 r0 y1 b2 g3", "a set of 2s and a run from 0"),
        (3, "r2 b2 g2 g2 r9 y10 b11 g12", "a set of 2s and a run from 9"),
        (4, "r1 b2 g3 g4 r5 y6 b7", "a run from 1"),
        (5, "r1 b2 g3 g4 r5 y6 b7 b8", "a run from 1"),
        (6, "g4 r5 y6 b7 b8 r9 r10 r11 r12", "a run from 4"),
        (7, "r2 b2 g2 g2 r9 r9 y9 b9", "a set of 2s and a set of 9s"),
        (8, "g0 g2 g2 g5 g5 g9 g12", "a green group"),
        (9, "r9 r9 y9 b9 g9 r2 b2", "a set of 9s and a set of 2s"),
        (10, "r9 r9 y9 b9 g9 r2 b2 b2", "a set of 9s and a set of 2s"),
    ],
)
def test_each_phase_is_laid_only_when_complete(phase, hand, name):
    state = position(f"{hand} gS gS", phase=phase)
    assert starting("lay", state) == [f"lay {name}"]
    at = read(after(state, f"lay {name}", *lay(hand)))
    assert (at.down[0], at.hands[0].total()) == (True, 2)
    assert_refused(position(f"{hand.split(' ', 1)[1]} gS", phase=phase), f"lay {name}", "complete")


def test_only_the_phase_of_the_round_is_laid():
    assert_refused(position("r1 b2 g3 g4 r5 y6 b7"), "lay a run from 1", "not this round's phase")


def test_a_phase_is_laid_whole_at_exactly_its_size_and_once():
    state = position("r2 r2 r2 r2 r2 r2 r2 r9 r9 r9 r9 r9 r9", uno="r5")
    state = after(state, "lay a set of 2s and a set of 9s", *lay("r2 r2 r2"))
    assert moves_of(state) == lay("r9")
    assert_refused(state, END, "laid whole")
    state = after(state, *lay("r9 r9 r9"))
    assert_refused(state, "lay a set of 2s and a set of 9s", "only once")
    assert "play red 2 on group 1" in moves_of(state)


def test_no_card_is_laid_that_would_leave_the_phase_incomplete():
    state = position("r5 g5 w w b4 b6 b7 gS", phase=2).apply("lay a set of 5s and a run from 4")
    assert starting("lay", after(state, *lay("w w"))) == lay("g5 r5")
    state = position("r5 w w w b4 b6 b7", phase=2).apply("lay a set of 5s and a run from 4")
    assert_refused(after(state, *lay("w w")), "lay wild", "a number card in each group")


def test_each_group_needs_a_number_card():
    assert starting("lay", position("w w w w w r5 rS")) == []
    assert starting("lay", position("w w w w r5 b5")) == ["lay a set of 5s and a set of 5s"]


def test_runs_lie_within_0_to_12():
    assert starting("lay", position("r12 w w w w w w", phase=4)) == ["lay a run from 6"]
    state = position("w r9", groups=[("run", 4, "r0 r1 r2 r3"), ("run", 4, "r9 r10 r11 r12")])
    assert [move for move in moves_of(state) if "group" in move] == [
        "play wild as 4 on group 1",
        "play wild as 8 on group 2",
    ]


def test_action_cards_make_no_group():
    assert starting("lay", position("rS bS gS r2 r2 r2")) == []
    assert starting("lay", position("r1 r2 r3 r4 r5 r6 rS", phase=8)) == []


def test_cards_are_added_to_any_group_once_the_phase_is_down():
    hand, groups = "g7 y0 y10 r4 b12", [SEVENS, ONE_TO_NINE, REDS]
    assert [m for m in starting("play", position(hand, groups=groups)) if "group" in m] == [
        "play green 7 on group 1",
        "play red 4 on group 3",
        "play yellow 0 on group 2",
        "play yellow 10 on group 2",
    ]
    assert_refused(position(hand, groups=groups, down=False), "play green 7 on group 1", "is down")


def test_cards_are_drawn_from_a_phase_only_once_the_phase_is_down():
    assert_refused(
        position("gS", groups=[ONE_TO_NINE], down=False), "take red 9 from group 1", "is down"
    )


@pytest.mark.parametrize(
    ("group", "card"), [(SEVENS, "red 7"), (("run", 4, "r1 r2 r3 r4"), "red 4")]
)
def test_drawing_leaves_no_orphans(group, card):
    assert_refused(position("gS", groups=[group]), f"take {card} from group 1", "at least the size")


def test_a_longer_set_or_colour_group_gives_any_card():
    state = position("gS", groups=[("set", 3, "r7 w w w"), REDS])
    taken = [f"take {card} from group 2" for card in cards("r1 r3 r5 r9 r12 w")]
    taken += ["take red 7 from group 1", "take wild from group 1"]
    assert starting("take", state) == sorted(taken)
    assert read(state.apply("take red 7 from group 1")).groups[0].cards == ["wild"] * 3


def test_a_run_of_1_to_9_gives_its_ends_or_splits_for_its_5():
    state = position("y5 y5 gS", groups=[ONE_TO_NINE])
    assert starting("take", state) == [f"take {card} from group 1" for card in cards("b1 g5 r9")]
    state = state.apply("take green 5 from group 1")
    halves = [(run.key, len(run.cards), run.least) for run in read(state).groups]
    assert halves == [(1, 4, 4), (6, 4, 4)]
    for half in (1, 2):
        assert_refused(state, f"play green 5 on group {half}", "can't go back")


def test_the_halves_of_a_run_never_merge():
    state = position("y5 y5 gS", groups=[ONE_TO_NINE]).apply("take green 5 from group 1")
    state = after(state, "play yellow 5 on group 1", "play yellow 5 on group 2")
    assert [(run.key, len(run.cards)) for run in read(state).groups] == [(1, 5), (5, 5)]


def test_the_table_has_room_for_only_so_many_splits():
    state = position("gS", groups=[ONE_TO_NINE])
    whole = editable(state._game.engine.state, state._data)
    whole["table"]["splits"] = MAX_SPLITS
    state = State(state._game, whole.tobytes())
    assert_refused(state, "take green 5 from group 1", "room for 20 splits")
    assert "take red 9 from group 1" in moves_of(state)


def test_a_wild_is_swapped_only_for_the_card_that_it_stands_for():
    state = position("g7 y3 y4 r0 rS", groups=[SEVENS, ONE_TO_NINE, REDS])
    assert starting("swap", state) == [
        "swap green 7 for a wild in group 1",
        "swap red 0 for a wild in group 3",
        "swap yellow 3 for a wild in group 2",
    ]
    assert_refused(state, "swap yellow 4 for a wild in group 2", "stands for")


def test_a_swap_needs_the_phase_down():
    state = position("g7", groups=[SEVENS], down=False)
    assert_refused(state, "swap green 7 for a wild in group 1", "is down")


def test_a_freed_wild_is_the_very_next_card_played_anywhere():
    state = position("g7 y2 y3", groups=[SEVENS]).apply("swap green 7 for a wild in group 1")
    assert read(state).groups[0].cards == cards("b7 g7 r7")
    assert_refused(state, END, "very next card")
    assert_refused(state, "play yellow 2 on the Uno pile", "very next card")
    places = {move.split(" on ")[1] for move in moves_of(state)}
    assert places == {"the Uno pile", "pile 1", "pile 2", "pile 3", "group 1"}
    assert END in moves_of(state.apply("play wild on pile 1"))
