"""The three forms follow their libraries' conventions, and play the games that runs play."""

import copy
import pickle
import subprocess
import sys
import warnings
from collections import Counter
from pathlib import Path

import gymnasium
import numpy as np
import pettingzoo
import polars as pl
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, render_test, seed_test

import skipbo_sim as sim
from skipbo_sim import envs
from skipbo_sim.envs.codec import WAIT
from skipbo_sim.games import NAMES, find_game
from tests.envs.kit import SHORT, an_illegal_action, erratic, first_episodes, play_out
from tests.support import players_and_rules

ROOT = Path(__file__).parents[2]
every_game = pytest.mark.parametrize("name", NAMES)


@every_game
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each)")  # It is a dict.
def test_pettingzoos_checks_pass_with_the_fewest_and_the_most_players(name):
    counts = find_game(name).players
    for players in (counts[0], counts[-1]):
        api_test(envs.aec_env(name, players, SHORT[name]), num_cycles=200)
    seed_test(lambda: envs.aec_env(name, rules=SHORT[name]), num_cycles=50)


@every_game
def test_gymnasiums_checks_pass_without_a_warning(name):
    # With a spec, the checker also tests that seeds repeat, and renders.
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(f"skipbo_sim/{name}-v0", opponents="greedy").unwrapped)


@every_game
def test_a_policy_gets_the_same_results_in_the_environment_and_as_a_bot(name):
    opponents = ["random", "greedy", "random"][: find_game(name).players[0] - 1]
    rules = SHORT[name] | {"max_turns": 5 if name == "skipbuno" else 40}
    env = envs.vector_env(name, 7, opponents, rules, seat=2)
    bots = [opponents[0], envs.policy_bot(erratic), *opponents[1:]]
    run = sim.simulate(name, bots, 40, seed=5, rules=rules, rotate=False, jobs=1)
    winners = run.games.collect()["winner"].to_list()
    expected = [(winner == 2, winner is not None, winner is None) for winner in winners]
    assert first_episodes(env, 40, seed=5) == expected
    assert 0 < winners.count(2) < 40
    assert (None in winners) == (name != "skipbuno")  # Its turn limit only stops a round.


@every_game
def test_pettingzoo_rewards_the_winner_of_the_deal_that_new_game_gives(name):
    env, bot = envs.aec_env(name, 4, SHORT[name]), envs.policy_bot(erratic)
    env.reset(seed=3)
    for deal in range(3):
        state, rewards = sim.new_game(name, 4, 3, rules=SHORT[name], deal=deal), {}
        assert env.render() == str(state.view(state.seat))
        while not state.is_over:
            state = state.apply(bot(state.view(state.seat)))
        for agent in env.agent_iter():
            seen, rewards[agent], terminated, truncated, _ = env.last()
            ended = terminated or truncated
            env.step(None if ended else erratic(seen["observation"], seen["action_mask"]))
        assert rewards == {f"seat_{seat}": seat == state.winner for seat in range(1, 5)}
        assert (terminated, truncated) == (state.winner is not None, state.winner is None)
        env.reset()


@every_game
@settings(max_examples=20)
@given(st.data())
def test_under_any_rules_what_the_mask_allows_is_legal(name, data):
    players, rules = data.draw(players_and_rules(name))
    try:
        env = envs.vector_env(name, 4, "random", rules, players=players, strict=True)
    except sim.InputError:
        reject()
    observations, _ = env.reset(seed=0)
    for _ in range(50):
        observations, *_, info = env.step(list(map(erratic, observations, env.action_masks())))
        assert observations in env.observation_space
        assert not info["illegal_action"].any()


def test_the_vector_form_restarts_as_gymnasiums_own_does():
    def make(form, *count):
        return form("jackpot", *count, "greedy", SHORT["jackpot"])

    ours, theirs = make(envs.vector_env, 1), SyncVectorEnv([lambda: make(envs.gym_env)])
    step, ends = ours.reset(seed=4), 0
    assert data_equivalence(step, theirs.reset(seed=4), exact=True)
    for nth in range(300):
        actions = [erratic(step[0][0], ours.action_masks()[0]) if nth % 50 else 1]
        step = ours.step(actions)
        assert data_equivalence(step, theirs.step(actions), exact=True)
        ends += step[2][0]
    assert ends > 5
    assert ours.metadata["autoreset_mode"] is theirs.metadata["autoreset_mode"]


def test_gymnasiums_wrapper_counts_the_vector_forms_wins():
    env = envs.vector_env("jackpot", 8, "random", SHORT["jackpot"])
    counting, wins = RecordEpisodeStatistics(env, buffer_length=1000), 0
    observations, _ = counting.reset(seed=0)
    for _ in range(100):
        observations, rewards, *_ = counting.step(
            list(map(erratic, observations, env.action_masks()))
        )
        assert observations in env.observation_space
        wins += rewards.sum()
    assert sum(counting.return_queue) == wins > 0


def test_a_seed_repeats_its_episodes_and_no_seed_gives_others():
    env, other = (envs.gym_env("jackpot", "random", SHORT["jackpot"]) for _ in range(2))
    first, second = play_out(env, seed=9), play_out(env)
    assert data_equivalence([first, second], [play_out(env, seed=9), play_out(env)], exact=True)
    assert (first[0][1]["deal"], second[0][1]["deal"]) == (0, 1)
    unseeded = envs.gym_env("jackpot", "random", SHORT["jackpot"])
    assert not data_equivalence(play_out(other), play_out(unseeded))


def test_every_seating_is_as_likely_unless_the_seat_is_fixed():
    env = envs.vector_env("jackpot", 1200, ["greedy", "random"])
    _, info = env.reset(seed=0)
    orders = env._episodes.records["order"][:, :3]
    assert (orders[np.arange(1200), info["seat"] - 1] == 0).all()
    counts = Counter(map(bytes, orders))
    assert len(counts) == 6
    assert all(abs(count - 200) < 50 for count in counts.values())  # Four standard deviations.
    _, info = envs.vector_env("jackpot", 50, "greedy", players=3, seat=3).reset(seed=0)
    assert set(info["seat"]) == {3}


def test_a_game_that_ends_before_the_learner_moves_still_counts():
    env = envs.gym_env("jackpot", "greedy", {"stock_size": 1}, seat=2)
    episodes = [play_out(env, seed=None if deal else 0) for deal in range(20)]
    early = [steps for steps in episodes if steps[0][1]["action_mask"][WAIT]]
    assert early
    for _, (_, reward, terminated, _, info) in early:
        assert (reward, terminated, info["illegal_action"]) == (0, True, False)


def test_the_turn_limit_truncates():
    *_, (_, *outcome, _) = play_out(envs.gym_env("classic", "greedy", {"max_turns": 4}), seed=0)
    assert outcome == [0, False, True]


def test_a_classic_game_that_nobody_can_play_on_in_is_terminated():
    rules = {"stock_size": 25, "max_turns": 150}
    bots = [envs.policy_bot(erratic), *["greedy"] * 4]
    games = sim.simulate("classic", bots, 12, seed=1, rules=rules, rotate=False, jobs=1).games
    dead = games.collect().filter(pl.col("winner").is_null(), pl.col("turns") < 150)["deal"]
    ends = first_episodes(envs.vector_env("classic", 4, bots[1:], rules, seat=1), 12, seed=1)
    assert {ends[deal] for deal in dead} == {(0, True, False)}


@pytest.mark.slow
def test_under_house_rules_points_below_zero_and_memory_are_observed_and_an_end_is_final():
    def on_turn_began(view, event, referee):
        referee.add_points(event.seat, -20)
        referee.remember(3, -123_456_789)
        if event.turn == 6:
            referee.end_game(0)

    env = envs.gym_env("skipbuno", "random", house_rules=on_turn_began)
    steps = play_out(env, seed=0)
    assert all(step[0] in env.observation_space for step in steps)
    (last,) = steps[-1][0].view(env.observation_parts)
    assert last["score"].min() < 0
    assert np.allclose(last["remembered"][3], [-678.9, -1234.5])
    assert steps[-1][1:4] == (0, True, False)


@pytest.mark.parametrize("make", [envs.gym_env, lambda: envs.vector_env(num_envs=3), envs.aec_env])
def test_the_deals_follow_np_random(make):
    def dealt(generator):
        env.np_random = generator
        return [(env.reset(), env.render())[1] for _ in range(3)]

    env = make()
    first = dealt(np.random.default_rng(5))
    assert len(set(first)) == 3
    saved = copy.deepcopy(env.np_random)
    following = dealt(env.np_random)
    assert first != dealt(np.random.default_rng(6))
    assert following == dealt(saved) != first
    assert first == dealt(np.random.default_rng(5))
    others = [dealt(np.random.Generator(np.random.MT19937(seed))) for seed in (1, 1, 2)]
    assert others[0] == others[1] != others[2]


@pytest.mark.parametrize("make", [envs.gym_env, lambda: envs.vector_env(num_envs=3)])
def test_the_seed_that_gymnasium_drew_repeats_the_episode(make):
    env = make()
    first = env.reset()
    assert data_equivalence(first, env.reset(seed=env.np_random_seed), exact=True)


def test_each_library_makes_an_environment_from_its_id():
    name = "skipbo_sim.envs:skipbo_sim/jackpot-v0"
    single = gymnasium.make(name, render_mode="rgb_array")  # As SB3's make_vec_env calls it.
    single.reset(seed=0)
    assert single.render().shape == (540, 960, 3)
    assert single.render().min() < single.render().max()
    many = gymnasium.make_vec(name.partition(":")[2], 3)
    assert many.reset(seed=0)[0].shape[0] == 3
    assert many.autoreset_mode is gymnasium.vector.AutoresetMode.NEXT_STEP  # TorchRL reads this.
    assert len(pettingzoo.make("aec", "skipbo_sim/jackpot-v0", players=3).possible_agents) == 3


def test_every_render_mode_works(capsys):
    render_test(envs.aec_env)
    capsys.readouterr()
    shown, told = (envs.gym_env(render_mode=mode) for mode in ("human", "ansi"))
    shown.reset(seed=0)
    told.reset(seed=0)
    assert capsys.readouterr().out.strip() == told.render()


@pytest.mark.parametrize("action", [None, WAIT, -1, 10**6, 256 + 42])
def test_an_illegal_action_loses_and_no_move_is_made(action):
    env = envs.gym_env("jackpot", "greedy")
    before, info = env.reset(seed=0)
    assert not info["illegal_action"]
    after, *outcome, info = env.step(
        an_illegal_action(env.action_masks()) if action is None else action
    )
    assert (outcome, info["illegal_action"]) == ([0, True, False], True)
    assert (after == before).all()
    with pytest.raises(ResetNeeded):
        env.step(WAIT)


def test_in_pettingzoo_the_others_share_the_win_after_an_illegal_action():
    env = envs.aec_env("jackpot", 3)
    env.reset(seed=0)
    env.step(an_illegal_action(env.last()[0]["action_mask"]))
    assert env.rewards == {"seat_1": 0, "seat_2": 0.5, "seat_3": 0.5}
    assert [info["illegal_action"] for info in env.infos.values()] == [True, False, False]
    assert all(env.terminations.values())


def test_strict_raises_and_leaves_every_game_as_it_was():
    env = envs.vector_env("jackpot", 3, "greedy", strict=True)
    env.reset(seed=0)
    before, legal = env.render(), env.action_masks().argmax(axis=1)
    with pytest.raises(
        sim.IllegalMoveError, match=r"66 \(pass\) is illegal in environment 2.*allows"
    ):
        env.step([*legal[:2], 66])
    assert env.render() == before
    assert not env.step(legal)[4]["illegal_action"].any()


def test_a_copy_plays_on_alike_and_alone():
    env = envs.vector_env("jackpot", 4, "random", SHORT["jackpot"])
    observations, _ = env.reset(seed=0)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for _ in range(40):
        actions = list(map(erratic, observations, env.action_masks()))
        step = env.step(actions)
        assert all(data_equivalence(step, twin.step(actions), exact=True) for twin in twins)
        observations = step[0]


def test_a_policy_can_be_an_opponent_and_its_illegal_action_is_an_error():
    env = envs.gym_env("jackpot", {"sloppy": envs.policy_bot(lambda observation, mask: 66)}, seat=2)
    with pytest.raises(sim.BotError, match=r"sloppy in seat 1, in deal 0 of seed 7.*66 \(pass\)"):
        env.reset(seed=7)
    with pytest.raises(ResetNeeded):
        env.step(WAIT)


def test_an_opponents_illegal_move_is_an_error_and_no_win():
    def passer(view):
        return next(words for words in ["pass"])  # A generator, which spares a compile.

    with pytest.raises(sim.BotError, match=r"passer in seat 1.*illegal move \(pass\): only a"):
        envs.gym_env("jackpot", passer, seat=2).reset(seed=0)


def test_an_opponent_reads_the_same_history_as_in_a_run(monkeypatch):
    def historian(view):
        moves, turns = view.legal_moves(), sum(event.turn for event in view.history)
        return moves[turns % len(moves)]

    monkeypatch.setattr("skipbo_sim.envs.episodes._FIRST_LOG_ROOM", 128)  # So that logs must grow.
    rules, bots = {"stock_size": 3, "max_turns": 80}, [envs.policy_bot(erratic), historian]
    run = sim.simulate("jackpot", bots, 6, rules=rules, rotate=False, jobs=1)
    env = envs.gym_env("jackpot", historian, rules, seat=1)
    for deal, moves in enumerate(run.games.collect()["moves"]):
        play_out(env, seed=None if deal else 0)
        assert env._episodes._states["table"]["moves"][0] == moves
        env = copy.deepcopy(env)
    assert len(env._episodes._logs[0]) > 128


def test_a_policy_enters_a_tournament_under_its_name():
    bots = [envs.policy_bot(erratic), "greedy"]
    result = sim.tournament(bots, games=20, rules=SHORT["jackpot"], jobs=1)
    assert "erratic" in str(result)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: envs.gym_env("chess"), "Unknown game"),
        (lambda: envs.gym_env(opponents=[]), "0 opponents.*Name 1 to 3"),
        (lambda: envs.gym_env("skipbuno", ["greedy"] * 2), "2 opponents.*Name 3 to 9"),
        (lambda: envs.gym_env(opponents="greedy,random", players=4), "Name 3,"),
        (lambda: envs.gym_env(players=5), "2 to 4 players"),
        (lambda: envs.gym_env(seat=0), "seat must be a whole number from 1 to 2"),
        (lambda: envs.aec_env(rules={"door": 1}), "Did you mean 'doors'"),
        (lambda: envs.aec_env(render_mode="video"), "'ansi'"),
        (lambda: envs.aec_env().reset(seed=-1), "seed must be"),
        (lambda: envs.vector_env("jackpot", 10**9), "num_envs must be"),
        (lambda: envs.policy_bot("model.zip"), "A policy is a function"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(sim.InputError, match=words):
        call()


@pytest.mark.parametrize("actions", [[1], [1.0, 2.0], [[1], [2]], None, ["pass", "pass"]])
def test_actions_of_the_wrong_shape_or_type_are_refused(actions):
    env = envs.vector_env("jackpot", 2, "greedy")
    env.reset(seed=0)
    with pytest.raises(sim.InputError, match="Give 2 whole numbers"):
        env.step(actions)


def test_without_the_extra_the_import_says_how_to_install_it():
    program = "import sys; sys.modules['gymnasium'] = None; from skipbo_sim import envs"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert "pip install" in done.stderr
    assert f"{ROOT}[rl]" in done.stderr
