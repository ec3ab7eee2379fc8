"""master never misses a win that the cards in its sight make sure, and calls only that 100%."""

from pathlib import Path

import pytest

import skipbo_sim as sim
from benchmarks.sure_wins import count, master_wins
from skipbo_sim.coach.judging.sure_wins import winning_line
from skipbo_sim.coach.saved import read_saved
from tests.bots import by_trial
from tests.games.classic import kit as classic
from tests.games.jackpot import kit as jackpot
from tests.games.skipbuno import kit as skipbuno

FAIR = {"uno_plays_per_turn": 1}


def saved(name):
    return read_saved(Path(__file__).with_name("saved").joinpath(name).read_bytes()).states()[-1]


def chances(state):
    return {str(move): state.view(state.seat).win_chance(move) for move in state.legal_moves()}


def sure_moves(state):
    return {move for move, chance in chances(state).items() if chance == 1}


def line_of(state):
    return [str(move) for move in winning_line(state.view(state.seat)).moves]


@pytest.mark.parametrize("game", ["classic", "jackpot", "skipbuno"])
def test_it_agrees_with_trying_everything(game):
    counts = count(game, 40)
    assert (counts["missed"], counts["chances wrong"]) == (0, 0)
    assert counts["chances checked"] > 20


@pytest.mark.parametrize("depth", [1, 3, 8])
def test_it_digs_six_moves_deep_for_the_last_stock_card(depth):
    discards = ["10 1 9", "7 7 5 8", "2", "3 3"]
    state = classic.position("4 5 9 7 8", "3", needs=(1, 1, 8, 1), discards=discards)
    assert master_wins(state, f"master(depth={depth})")
    assert sure_moves(state) == {"play 8 from hand on pile 3"}
    assert len(line_of(state)) == 6


def test_it_swaps_for_the_wild_that_takes_it_out():
    state = saved("missed-going-out.json")
    assert master_wins(state)
    by_move = chances(state)
    assert max(by_move, key=by_move.get) == "swap green 6 for a wild in group 8"
    assert not sure_moves(state)  # It is the first round of four.


def test_a_door_on_the_way_makes_no_gamble_of_a_win():
    state = saved("sure-win-called-a-gamble.json")
    assert sure_moves(state) == {"buy with 0 purple and play wild from hand on pile 4"}
    assert line_of(state)[-1] == "play 12 from stock on pile 4"


@pytest.mark.parametrize(("doors", "is_sure"), [(1, True), (2, False)])
def test_a_door_counts_for_the_least_that_it_can_pay(doors, is_sure):
    chips = {"purple": 0, "orange": 0, "behind": [(20, 0)], "doors": doors}
    state = jackpot.position("2J 9", "4", needs=(2,), **chips)
    assert bool(sure_moves(state)) == is_sure


def test_both_doors_of_a_slot_pay_all_that_it_holds():
    state = jackpot.position("2J 3J 9", "5", needs=(2,), purple=0, orange=0, behind=[(4, 0)])
    assert len(sure_moves(state)) == 2 and master_wins(state)
    after = state.apply("play 2J from hand on pile 1, door 2")
    assert sure_moves(after) == {"play 3J from hand on pile 1, door 1"}


@pytest.mark.parametrize(("hand", "is_sure"), [("wild wild wild 9", True), ("wild wild 5", False)])
def test_the_next_stock_card_may_not_matter(hand, is_sure):
    state = classic.position(hand, "1 6", needs=(1, 4, 7, 10))
    assert ("play 1 from stock on pile 1" in sure_moves(state)) == is_sure


@pytest.mark.parametrize(("target", "is_sure"), [(30, True), (31, False)])
def test_a_round_is_sure_only_if_it_wins_the_match(target, is_sure):
    state = classic.position("1 2 9", "3", target_score=target)
    assert master_wins(state) and bool(sure_moves(state)) == is_sure


@pytest.mark.parametrize(("score", "wins"), [(4, True), (5, True), (6, False)])
def test_going_out_is_sure_if_the_cheapest_cards_would_be_enough(score, wins):
    seats = {"score": [score, 0, 90, 90]}  # A tie goes to whoever went out more often.
    state = skipbuno.position("y5 r1", others=["b9"], rounds=1, seats=seats)
    assert master_wins(state) and bool(sure_moves(state)) == wins


def test_a_draw_keeps_the_win_sure_if_any_card_could_be_played():
    assert "draw" in sure_moves(skipbuno.position("w y5", rounds=1))
    assert "draw" not in sure_moves(skipbuno.position("y5", rounds=1))


def test_it_does_not_go_out_to_lose_the_game():
    state = skipbuno.position("y5", others=["b9"], rounds=1, seats={"score": [26, 0, 90, 90]})
    assert chances(state)["play yellow 5 on the Uno pile"] == 0
    assert not master_wins(state)


def test_it_plays_a_freed_wild_even_to_lose():
    table = {"groups": [("set", 3, "r9 r9 w")], "seats": {"score": [26, 0, 90, 90]}}
    state = skipbuno.position("g9", others=["b9"], rounds=1, **table)
    assert not master_wins(state)
    assert master_wins(state.apply("swap green 9 for a wild in group 1"))


def test_a_pause_could_stop_it_so_it_goes_out_without_being_sure():
    state = skipbuno.position("y5 r1", rounds=1, hesitate=1e-9)
    assert master_wins(state) and not sure_moves(state)
    assert sure_moves(skipbuno.position("y5", rounds=1, hesitate=1e-9))


def test_a_taken_wild_goes_back_to_its_pile_by_way_of_a_swap():
    table = {"uno": "y0", "piles": ["r1 r2 w"], "groups": [("set", 3, "r9 r9 r9")], **FAIR}
    assert master_wins(skipbuno.position("g3 g5 g9", **table))
    assert winning_line(skipbuno.position("g3 g5", **table).view(1)) is None


def allows(view, move):
    return not (move.is_buy and move.from_stock)


def price(view, number):
    return 1 if view.hand_size() < 5 else number


def on_played(view, event, referee):
    if event.seat:
        referee.take_chips(event.seat, 1)


def written(hand, stock, house_rules):
    fields = {
        "game": "jackpot",
        "hand": hand,
        "piles": [{"needs": need} for need in (2, 11, 11, 11)],
        "seats": [
            {"stock_top": stock, "stock_size": 1, "orange": 3, "purple": 0},
            {"stock_top": "12", "stock_size": 9, "orange": 7, "purple": 1},
        ],
    }
    return sim.read_position(fields, house_rules=house_rules).view(1)


def test_it_foresees_a_house_rules_bans_and_prices():
    assert winning_line(written("2 9 9 9 9", "4", None))
    assert winning_line(written("2 9 9 9 9", "4", [allows])) is None
    assert winning_line(written("2 4 6 9 9", "8", None)) is None
    assert winning_line(written("2 4 6 9 9", "8", [price])).is_sure


def test_a_house_rules_reaction_leaves_a_win_in_doubt():
    assert not winning_line(written("2 9 9 9 9", "4", [on_played])).is_sure


def test_with_its_memory_of_the_turn_it_ends_none_that_could_go_out():
    table = {"rules": FAIR | {"rounds": 3}, "seed": 3}
    moves = sim.simulate("skipbuno", "master", 6, **table).moves().collect()
    for deal in range(6):
        state, could = sim.new_game("skipbuno", deal=deal, **table), False
        for move in moves.filter(game=deal)["words"]:
            view = state.view(state.seat)
            if view.hand_size() < 6 and view.round < 3:
                could = could or by_trial.SkipBuno(state).wins()
            assert not (could and move == "end the turn")
            before, state = state, state.apply(move)
            could &= state.turn == before.turn
