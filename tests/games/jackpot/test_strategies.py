"""Each of Jackpot's strategy bots does what its sentence says."""

import itertools
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skipbo_sim.bots.players import built_in, find_bot, read_player, seated
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.games.jackpot.game import GAME
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State
from skipbo_sim.positions.steps import steps_of
from skipbo_sim.support.errors import InputError
from tests.support import option_values, played, players_and_rules

STRICT = {"must_play": True, "buy_held_number": False}
PLANNERS = ("planner", "miser", "spender", "hunter", "blocker", "expert")


def table(hand, stock, needs, orange=0, purple=0, rival=12, slots=(), **rules):
    """Piles not in `needs` need 12, and the next player has no chips."""
    piles = [{"needs": number, "orange": 0, "purple": 0} for number in [*needs, 12, 12, 12][:4]]
    for pile, slot in zip(piles, slots, strict=False):
        pile |= slot
    in_slots = sum(pile["orange"] for pile in piles)
    seats = [
        {"stock_top": stock, "stock_size": 9, "orange": orange, "purple": purple},
        {"stock_top": rival, "stock_size": 9, "orange": 0, "purple": 0},
    ]
    rules |= {"slot_chips": 0, "orange_chips": [orange, in_slots], "purple_chips": [purple, 0]}
    fields = {"hand": hand, "piles": piles, "seats": seats, "rules": rules}
    return State(GAME, GAME.read_position(fields).tobytes())


def choice(bot, state, seed=0):
    agent = seated(GAME, read_player(GAME, bot), seed, 0, 0)
    move = Move(GAME, steps_of(GAME.engine).ask(state._data, agent))
    assert move in state.legal_moves()
    return str(move)


def win_rate(bot, other, players, deals):
    lineups = [[other] * seat + [bot] + [other] * (players - 1 - seat) for seat in range(players)]
    winners = [played("jackpot", bots, deals, seed=11).columns["winner"] for bots in lineups]
    return np.mean([winner == seat for seat, winner in enumerate(winners)])


def positions(bot, deals=3, **rules):
    seating, settled = [read_player(GAME, bot)] * 2, GAME.settle_rules(rules, 2)
    return [step for deal in range(deals) for step in play_through(GAME, settled, seating, 5, deal)]


def test_planner_builds_up_to_its_stock_card_on_the_pile_that_gets_there():
    assert choice("planner", table("2 5 6 10", 7, [2, 5])) == "play 5 from hand on pile 2"


def test_planner_finds_a_way_through_a_closing_pile():
    assert choice("planner", table("11 12 1 7", 2, [7, 11, 5, 5])) == "play 11 from hand on pile 2"


def test_planner_fills_a_gap_with_whichever_costs_less_of_chips_and_a_wild():
    state = table("4 wild 9", 5, [3], orange=7)
    assert choice("planner", state) == "buy with 0 purple and play 4 from hand on pile 1"
    assert choice("planner(wild_cost=2)", state) == "play wild from hand on pile 1"


def test_planner_buys_the_cheaper_of_two_gaps_in_a_row():
    state = table("wild 9", 6, [4], orange=7)
    assert choice("planner", state) == "buy with 0 purple and play wild from hand on pile 1"
    state = table("wild 9", 6, [4], orange=7, buy_for_wild=False)
    assert choice("planner", state) == "play wild from hand on pile 1"


def test_planner_counts_on_no_change_from_a_purple_chip():
    assert choice("planner", table("2 9", 4, [1], purple=1)).startswith("discard")
    assert choice("planner", table("2 9", 4, [1], purple=1, orange=1)).startswith("buy with 0")


def test_planner_holds_back_a_wild_that_gets_it_nowhere_unless_it_must_play():
    assert choice("planner", table("wild 9", 7, [2])) == "discard 9"
    assert choice("planner", table("wild 9", 7, [2], must_play=True)).startswith("play wild")


def test_planner_does_not_leave_the_next_stock_card_playable():
    assert choice("planner", table("3 11", 9, [3], rival=8)) == "play 3 from hand on pile 1"
    assert choice("planner", table("3 11", 9, [3], rival=4)).startswith("discard")


def can_reach_stock(state):
    """By trying every play, short of those that draw a new hand."""
    mover = state._fields["table"]["seats"][state.seat - 1]
    plays = [str(move) for move in state.legal_moves() if "play" in str(move)]
    if any("from stock" in play for play in plays):
        return True
    return mover["hand_size"] > 1 and any(can_reach_stock(state.apply(p)) for p in plays)


@pytest.mark.parametrize("rules", [{}, STRICT, {"buy_for_hand": False}, {"buy_for_wild": False}])
def test_planner_plays_its_stock_card_whenever_any_line_of_plays_gets_there(rules):
    steps, reachable = positions("planner", jackpot_cards_per_number=0, **rules), 0
    for _, turn in itertools.groupby(steps, lambda step: (step.before.turn, step.before.seat)):
        turn = list(turn)
        for nth, step in enumerate(turn):
            if can_reach_stock(step.before):
                reachable += 1
                assert any("from stock" in str(later.move) for later in turn[nth:]), step.before
    assert reachable > 50


def test_miser_never_buys():
    columns = played("jackpot", ["miser(side_spending=true)", "planner"], 500).columns
    assert columns["seat1_buys"].sum() == 0 < columns["seat2_buys"].sum()


@pytest.mark.parametrize("rules", [{}, STRICT, {"buy_for_hand": False, "buy_for_wild": False}])
def test_spender_buys_whenever_it_can(rules):
    steps = positions("spender", **rules)
    could = [step for step in steps if any("buy" in str(m) for m in step.before.legal_moves())]
    assert len(could) > 10 and all("buy" in str(step.move) for step in could)


def test_spender_keeps_to_its_top_price():
    state = table("6 11", 9, [5], orange=7)
    assert choice("spender(top_price=5)", state).startswith("buy")
    assert choice("spender(top_price=4)", state).startswith("discard")


@pytest.mark.parametrize("empty", [1, 2])
def test_hunter_opens_the_richest_door_of_the_richest_slot(empty):
    state = table("4J 11", 9, [4, 4], slots=[{"orange": 9}, {"orange": 7, "empty_door": empty}])
    moves = {choice("hunter", state, seed) for seed in range(8)}
    assert moves == {f"play 4J from hand on pile 2, door {3 - empty}"}


def test_hunter_puts_even_its_stock_card_off_for_a_rich_door():
    state = table("4J 11", 9, [4, 9], slots=[{"orange": 14}])  # 7 behind a door, on average.
    assert choice("hunter(pounce_at=7)", state).startswith("play 4J from hand on pile 1")
    assert choice("hunter(pounce_at=7.5)", state) == "play 9 from stock on pile 2"


def test_hunter_saves_a_jackpot_card_when_the_slot_is_empty():
    assert choice("hunter", table("4J 11", 9, [4], rival=10)) == "discard 11"


def test_hunter_wins_more_from_a_door_than_planner():
    columns = played("jackpot", ["hunter", "planner"], 2000).columns
    hunter, planner = (
        columns[f"seat{seat}_chips_won"].sum() / columns[f"seat{seat}_jackpots"].sum()
        for seat in (1, 2)
    )
    assert hunter > 1.2 * planner


def test_blocker_spends_a_wild_to_build_past_the_next_stock_card():
    state = table("wild 2 3", 10, [6], rival=6)
    assert choice("blocker", state) == "play wild from hand on pile 1"
    assert choice("planner", state).startswith("discard")


def test_blocker_keeps_the_number_of_the_next_stock_card():
    state = table("2 8", 10, [4], rival=2)
    assert (choice("blocker", state), choice("planner", state)) == ("discard 8", "discard 2")


@pytest.mark.parametrize(
    ("bot", "other", "players", "least"),
    [
        ("planner", "greedy", 2, 0.88),
        ("planner", "greedy", 4, 0.50),
        ("expert", "greedy", 2, 0.90),
        ("expert", "planner", 2, 0.60),
    ],
)
def test_strength(bot, other, players, least):
    assert win_rate(bot, other, players, 20_000 // players**2 * 2) >= least


@pytest.mark.parametrize("bot", PLANNERS)
@pytest.mark.parametrize("rules", [{}, STRICT, {"hand_size": 1}, {"wilds": 0, "stock_size": 12}])
def test_games_are_legal_and_seldom_stall(bot, rules):
    assert (played("jackpot", [bot] * 4, 300, **rules).columns["winner"] < 0).mean() <= 0.02


@settings(max_examples=150)
@given(players_and_rules("jackpot"), st.sampled_from(PLANNERS), st.data())
def test_any_parameters_play_legally_under_any_rules(seats_and_rules, name, data):
    players, rules = seats_and_rules
    values = {one.name: option_values(one, 0) for one in find_bot(GAME, name).parameters}
    bot = built_in(GAME, name, data.draw(st.fixed_dictionaries(values))).name
    with suppress(InputError):  # The options don't go together.
        assert played("jackpot", [bot] * players, 20, **rules | {"max_turns": 200}).games == 20
