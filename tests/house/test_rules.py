"""What users' house rules do to a game."""

import pickle
from importlib import import_module
from pathlib import Path

import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.positions.state import unpacked

EXAMPLES = Path(__file__).parents[2] / "analyses" / "house_rules"
PRICES = [3, 0, 9, 2, 2, 7, 1, 12, 4, 4, 6]


def allows(view, move):
    return not (move.is_discard and move.is_wild)


def price(view, number):
    return PRICES[number - 1]


def rows(run):
    own = pl.selectors.ends_with("fallbacks", "house_chips")
    return run._stored.stored_rows().drop(own).collect()


def positions(game, players, house_rules, seed=0, **rules):
    state = sim.new_game(game, players, seed, rules=rules, house_rules=house_rules)
    yield state
    while not state.is_over:
        view = state.view(state.seat)
        moves = view.legal_moves()
        state = state.apply(view.greedy_move() if view.greedy_move() in moves else moves[-1])
        yield state


@pytest.mark.parametrize(
    ("game", "rule", "option"),
    [
        ("jackpot", price, {"prices": PRICES}),
        ("jackpot", allows, {"discard_wilds": False}),
        ("classic", allows, {"discard_wilds": False}),
    ],
)
def test_a_rule_that_restates_an_option_gives_its_rows(game, rule, option, capsys):
    short = {"stock_size": 5, "max_turns": 300}
    ruled = sim.simulate(game, "random", 200, rules=short, house_rules=rule)
    assert rows(ruled).equals(rows(sim.simulate(game, "random", 200, rules=short | option)))
    assert not rows(ruled).equals(rows(sim.simulate(game, "random", 200, rules=short)))
    assert "plain Python" not in capsys.readouterr().err


def test_a_forbidden_move_is_not_listed_and_says_why():
    def allows(view, move):
        return not move.is_discard or move.number == min(view.hand)

    state, usual = sim.new_game(house_rules=allows), sim.new_game()
    gone = set(map(str, usual.legal_moves())) - set(map(str, state.legal_moves()))
    assert gone == {str(m) for m in usual.legal_moves() if not allows(usual.view(1), m)} != set()
    with pytest.raises(sim.IllegalMoveError, match="a house rule forbids it"):
        state.apply(gone.pop())
    assert state.view(1).discard_highest() is None


def test_a_hand_written_bot_falls_back_and_the_run_counts_it():
    def allows(view, move):
        return not move.is_buy

    run = sim.simulate("jackpot", "planner,random", 100, house_rules=allows)
    by_bot = run.players.group_by("bot").agg(pl.col("fallbacks", "buys").sum()).collect()
    counts = {bot: (fallbacks, buys) for bot, fallbacks, buys in by_bot.rows()}
    assert counts["random"] == (0, 0)
    assert counts["planner"][0] > 100
    assert counts["planner"][1] == 0
    finding = run.finding("bots")
    assert f"{counts['planner'][0]:,} forbidden moves replaced" in finding.conditions
    assert "the house rules allows" in finding.conditions
    assert any("planner chose what the house rules forbid" in one for one in finding.warnings)


def payout(view, chips):
    return 2 * chips + 1


def on_turn_began(view, event, referee):
    if event.turn % 3 == 0:
        referee.drop_chips(referee.roll(4), referee.take_chips(event.seat, 2))
        referee.add_to_stock(event.seat, 1)
        referee.draw_cards(view.next_seat, 2)
    if event.turn % 5 == 0:
        referee.give_chips(event.seat, 3)
        referee.take_from_stock(event.seat, 2)
        referee.remember(0, view.remembered(0) + 1)


def test_chips_stay_counted():
    run = sim.simulate(bots="greedy", games=300, house_rules=[payout, on_turn_began])
    seats = run.players.collect()
    given = seats["chips_won"] + seats["house_chips"] - seats["chips_spent"]
    assert (seats["chips_left"] == 12 + given).all()
    assert seats["house_chips"].min() < 0 < seats["house_chips"].max()
    assert (run.table("chips")["started"][1:] == 12).all()
    payouts = run._stored.tallies["payouts"].sum(axis=0)
    assert payouts[0:100:2].sum() == 0 < payouts.sum() == seats["jackpots"].sum()
    assert run.moves().select(pl.col("payout").sum()).collect().item() == seats["chips_won"].sum()
    assert "by a house rule, seat 3 pays 2 chips and slot " in run.replay(0)


def classic_rules():
    def on_discarded(view, event, referee):
        referee.draw_cards(event.seat, 3)
        referee.add_to_stock(event.seat, referee.roll(2) - 1)
        referee.take_from_stock(event.seat, event.turn % 2)

    return on_discarded


def skipbuno_rules():
    def on_turn_began(view, event, referee):
        referee.draw_cards(view.next_seat, 1)

    return on_turn_began


@pytest.mark.parametrize(
    ("game", "house_rules", "rules"),
    [
        ("jackpot", [payout, on_turn_began], {"max_turns": 60}),
        ("classic", classic_rules(), {"max_turns": 60}),
        ("skipbuno", skipbuno_rules(), {"rounds": 2}),
    ],
)
def test_cards_stay_counted_also_in_imagined_worlds(game, house_rules, rules):
    all_cards, deck = import_module(f"tests.games.{game}.kit").all_cards, None
    for state in positions(game, 4, house_rules, **rules):
        deck = deck or all_cards(state)
        assert all_cards(state) == all_cards(state.view(state.seat).imagine()) == deck
    assert any(event.kind == "house_draw_cards" for event in state.view(1).history)


def test_the_referee_remembers_and_a_state_pickles():
    *_, state = positions("jackpot", 2, [payout, on_turn_began], max_turns=20)
    assert state.view(1).remembered(0) == state.turn // 5 > 0
    assert pickle.loads(pickle.dumps(state)) == state


def test_a_rule_ends_the_game_and_names_the_winner():
    def on_turn_began(view, event, referee):
        if event.turn == 7:
            referee.end_game(2)

    games = sim.simulate(bots="greedy", games=50, house_rules=on_turn_began).games.collect()
    assert games.select("winner", "turns").unique().rows() == [(2, 7)]


def test_plain_python_plays_the_same_games(capsys):
    usual = globals()["on_turn_began"]

    def on_turn_began(view, event, referee):
        try:
            usual(view, event, referee)
        finally:
            pass

    compiled = sim.simulate(bots="greedy", games=12, house_rules=usual)
    assert "plain Python" not in capsys.readouterr().err
    assert rows(sim.simulate(bots="greedy", games=12, house_rules=on_turn_began)).equals(
        rows(compiled)
    )
    assert "runs as plain Python" in capsys.readouterr().err


def test_a_call_that_python_takes_over_is_not_carried_out_twice():
    def on_turn_began(view, event, referee):
        referee.give_chips(event.seat, 1)
        referee.remember(0, event.turn**30 % 7)

    run = sim.simulate(bots="greedy", games=20, house_rules=on_turn_began)
    given = run.players.select(pl.col("house_chips").sum()).collect().item()
    assert given == run.games.select(pl.col("turns").sum()).collect().item()


def test_the_pile_bonus_shortens_games():
    usual, bonus = (
        sim.simulate(
            "classic", bots="greedy", games=200, rules={"stock_size": 10}, house_rules=rules
        )
        for rules in (None, EXAMPLES / "pile_bonus.py")
    )
    turns = [run.games.select(pl.col("turns").median()).collect().item() for run in (usual, bonus)]
    assert turns[1] < 0.95 * turns[0]


def test_the_leader_pays_more():
    seen = set()
    for state in positions("jackpot", 2, EXAMPLES / "leader_tax.py"):
        view = state.view(state.seat)
        leads = view.stock_size() < view.stock_size(view.next_seat)
        if not state.is_over:
            seen.add((leads, view.rules.prices[3]))
    assert seen == {(False, 4), (True, 6)}


def test_sudden_death_counts_only_the_rounds_that_were_played():
    run = sim.simulate("skipbuno", "planner", 60, house_rules=EXAMPLES / "sudden_death.py")
    scores = run.players.group_by("game").agg(
        top=pl.col("score").max(),
        is_lowest=pl.col("score").filter("won").first() == pl.col("score").min(),
        rounds=pl.col("rounds_won").sum(),
    )
    scores, games = scores.sort("game").collect(), run.games.collect()
    assert scores["is_lowest"].all()
    assert scores["top"].min() >= 400
    assert games["rounds"].max() < 10
    assert scores["rounds"].to_list() == games["rounds"].to_list()


def test_points_after_the_last_round_decide_the_winner():
    def on_round_ended(view, event, referee):
        referee.add_points(3, -1000)

    *_, state = positions("skipbuno", 4, on_round_ended, rounds=1)
    assert state.winner == 3
    assert unpacked(state).table.seats[2].score < -500


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["search(playouts=20)", "master", "master(level=5)"])
def test_bots_that_look_ahead_never_fall_back(bot):
    def allows(view, move):
        return not (move.is_play and move.pile == 1) and move.door != 1

    run = sim.simulate("jackpot", [bot, "greedy"], 20, rules={"stock_size": 5}, house_rules=allows)
    sums = run.players.group_by("bot").agg(pl.col("fallbacks", "won").sum()).collect()
    counts = {name: (fallbacks, won) for name, fallbacks, won in sums.rows()}
    assert counts[bot][0] == 0 < counts["greedy"][0]
    assert counts[bot][1] > counts["greedy"][1]
