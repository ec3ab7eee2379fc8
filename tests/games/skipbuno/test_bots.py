"""What each bot does, on small positions and over many games."""

import functools

import numpy as np
import pytest

from skipbo_sim.bots.players import read_players, seated
from skipbo_sim.positions.steps import steps_of
from tests.games.skipbuno import oracle
from tests.games.skipbuno.kit import position, read
from tests.support import opening, played

END = "end the turn"


def turn_of(bot, state):
    """The bot's moves until its turn is over, and the state then."""
    game, moves, turn = state._game, [], state.turn
    agent = seated(game, *read_players(game, bot), 0, 0, state.seat - 1)
    while state.turn == turn:
        moves.append(game.words.move(steps_of(game.engine).ask(state._data, agent)))
        state = state.apply(moves[-1])
    return moves, state


def goes_out(bot, state):
    moves, end = turn_of(bot, state)
    return read(end).times_out[0] == 1 and "draw" not in moves


def share_of_rounds(batch, column):
    return batch.columns[column].sum() / batch.columns["rounds"].sum()


def test_greedy_lays_then_adds_then_builds_then_matches_and_plays_wilds_last():
    state = position("r2 b2 g2 r9 r9 y9 y9 b1 y4 w g7 g8 bS", uno="y0")
    moves, _ = turn_of("greedy", state)
    assert moves[0] == "lay a set of 2s and a set of 9s"
    assert moves[7:] == [
        "play yellow 9 on group 2",
        "play blue 1 on pile 1",
        "play yellow 4 on the Uno pile",
        "play wild as green on the Uno pile",
        "play green 8 on the Uno pile",
        "play green 7 on the Uno pile",
        END,
    ]


def test_greedy_draws_only_when_it_cannot_play():
    assert turn_of("greedy", position("gS g9", draw="y5"))[0] == [
        "draw",
        "play yellow 5 on the Uno pile",
        END,
    ]


def test_phaser_keeps_the_cards_of_its_phase_and_takes_one_that_helps():
    state = position("y2 y2 y9 y9 y5 yS", uno="y0 y9")
    assert turn_of("phaser", state)[0] == [
        "take yellow 9 from the Uno pile",
        "play yellow Skip on the Uno pile",
        "play yellow 5 on the Uno pile",
        END,
    ]


def test_phaser_swaps_for_a_wild():
    state = position("g7 bS bS", groups=[("set", 3, "r7 b7 w")])
    assert goes_out("phaser", state)


@pytest.mark.parametrize("bot", ["phaser", "planner"])
def test_a_run_is_split_for_the_card_that_bridges_a_gap(bot):
    run = ("run", 4, "b1 b2 b3 b4 g5 g6 g7 g8 r9")
    state = position("r6", groups=[run], piles=["b1 b2 b3 b4"])
    assert turn_of(bot, state)[0] == [
        "take green 5 from group 1",
        "play green 5 on pile 1",
        "play red 6 on pile 1",
    ]


def test_planner_uses_all_three_games_to_go_out():
    state = position("r8 r8 g8 b11 b11 g11 g11 b1 w g3 yS bS", uno="y9", uno_plays_per_turn=3)
    assert goes_out("planner", state)
    assert not goes_out("greedy", state)


def test_planner_with_no_budget_to_speak_of_misses_a_chain():
    state = position("r3 r5 g3 g9 b9 bS", uno="r7")
    assert goes_out("planner", state)
    assert not goes_out("planner(budget=1)", state)


def test_planner_lays_a_phase_that_a_forced_draw_completes():
    state = position("r8 r8 g8 b11 b11 bS", draw="g11", uno_plays_per_turn=1)
    assert turn_of("planner", state)[0][:2] == ["draw", "lay a set of 8s and a set of 11s"]


def has_uno_chain(hand, top):
    """By trying every order. A wild may be followed by anything."""

    @functools.cache
    def from_here(cards, top):
        return not cards or any(
            from_here(cards[:at] + cards[at + 1 :], card)
            for at, card in enumerate(cards)
            if "wild" in (card, top)
            or oracle.colour(card) == oracle.colour(top)
            or oracle.face(card) == oracle.face(top)
        )

    return from_here(tuple(sorted(hand.elements())), top)


def test_planner_goes_out_whenever_a_chain_on_the_uno_pile_would():
    chains = 0
    for deal in range(150):
        state = opening("skipbuno", deal=deal, hand_size=10)
        at = read(state)
        if has_uno_chain(at.hands[0], at.uno[-1]):
            chains += 1
            assert goes_out("planner", state), state
    assert chains > 50


def test_planner_wins_most_rounds_in_their_first_turn():
    batch = played("skipbuno", ["planner"] * 4, 300)
    assert share_of_rounds(batch, "first_turn_rounds") > 0.78


@pytest.mark.parametrize(
    ("bot", "rules"),
    [
        ("planner", {}),
        ("planner", {"uno_plays_per_turn": 1}),
        ("planner", {"phase_to_go_out": True}),
        ("phaser", {"phase_to_go_out": True}),
    ],
)
def test_a_better_bot_beats_three_greedy_players(bot, rules):
    batch = played("skipbuno", [bot, *["greedy"] * 3], 200, starter="random", **rules)
    assert np.mean(batch.columns["winner"] == 0) > 0.55


@pytest.mark.parametrize("bot", ["greedy", "phaser", "planner"])
@pytest.mark.parametrize(
    "rules",
    [
        {"hand_size": 31, "uno_plays_per_turn": 1},
        {"hand_size": 31, "suggest": 0.3, "hesitate": 0.1},
        {"hand_size": 2, "phase_to_go_out": True, "forget_uno": 1.0, "uno_plays_per_turn": 2},
    ],
)
def test_bots_play_legally_at_a_crowded_table(bot, rules):
    batch = played("skipbuno", [bot, bot, "random"] * 3 + [bot], 10, max_turns=100, **rules)
    assert batch.columns["rounds"].sum() == 100
