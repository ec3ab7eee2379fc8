import json
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.bots.network import files
from skipbo_sim.bots.network.examples import Example
from skipbo_sim.bots.network.weights import network_bot, shipped_weights
from skipbo_sim.cli import status_of
from skipbo_sim.games import find_game
from skipbo_sim.lab.training import descent, practice
from skipbo_sim.lab.training.course import tables_of
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.scorekeeping import scorekeepers
from skipbo_sim.support.messages import said_once

SHORT = {"stock_size": 4, "orange_chips": 0, "purple_chips": 0}


def train(out, **changes):
    return sim.train(**{"games": 1024, "rules": SHORT, "out": out, "jobs": 1} | changes)


def weights(folder):
    return files.read_arrays(Path(folder, files.FILE_NAME), "rows")[0]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return train(tmp_path_factory.mktemp("bots") / "pupil")


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained.bot, tmp_path / "copy")


@pytest.mark.parametrize(
    ("game", "rules"),
    [("jackpot", SHORT), pytest.param("classic", {"stock_size": 3}, marks=pytest.mark.slow)],
)
def test_it_learns_from_nothing(game, rules, tmp_path):
    found = train(tmp_path, game=game, rules=rules, games="10k", jobs=2)
    curve = found.table
    assert curve["low"].iloc[-1] > curve["high"].iloc[0]
    assert "more than before the training" in found.sentences[1]
    assert pickle.loads(pickle.dumps(found)).bot == str(tmp_path)


@pytest.mark.slow
def test_the_folder_has_a_scorekeeper_for_its_rules_that_runs_use(trained, folder):
    game, path = find_game("jackpot"), folder / scorekeepers.FILE_NAME
    own, shipped = scorekeepers.scorekeeper_for(game, [folder]), scorekeepers.scorekeeper_for(game)
    assert own.network.tables == ((2, SHORT),) and own.network.digest != shipped.network.digest
    run = sim.simulate(bots=[folder, "planner"], games=20, rules=SHORT)
    assert run._stored.plan.scorekeeper == own.identity
    path.write_bytes(b"damaged")
    with pytest.raises(sim.InputError, match="repeat the command that trained it"):
        sim.simulate(bots=[folder, "planner"], games=20, rules=SHORT)
    train(folder, jobs=2)
    assert scorekeepers.scorekeeper_for(game, [folder]).identity == own.identity


@pytest.mark.slow
def test_skipbuno_learns_what_its_first_guess_leaves_out(tmp_path):
    """The guess gives a player who is level with three others an even chance, and not a quarter."""
    rules = {"rounds": 3, "uno_plays_per_turn": 2}
    train(tmp_path, game="skipbuno", rules=rules)
    openings = [sim.new_game("skipbuno", rules=rules, deal=deal) for deal in range(20)]
    chances = [sim.advise(state, judge=tmp_path).table["win_rate"][0] for state in openings]
    assert 0.15 < np.mean(chances) < 0.4


def test_a_target_is_the_outcome_blended_with_the_seats_later_values_less_its_luck():
    examples = np.zeros(5, Example.dtype)
    examples["game"], examples["seat"] = [0, 0, 0, 1, 1], [0, 1, 0, 0, 1]
    examples["luck"], examples["chance"] = [-0.1, 0, 0, 0.25, 0], [0.5, 0.5, 0.7, 0.5, 0.5]
    practice._compiled_targets(Example.dtype)(examples, np.array([0, -1], np.int32), 2, 0)
    first = 0.8 + practice._LAMBDA * (1 - 0.7)
    assert examples["target"] == pytest.approx([first, 0, 1, -0.25, 0])
    practice._compiled_targets(Example.dtype)(examples, np.array([0, -1], np.int32), 2, 50)
    assert examples["target"][0] == pytest.approx((first + 1.1) / 2)


@pytest.mark.parametrize("name", ["jackpot", "classic"])
def test_the_luck_that_is_taken_out_averages_zero_and_is_much_of_the_noise(name, monkeypatch):
    monkeypatch.setattr(practice, "_STRAYING", 0)
    game = find_game(name)
    (plan,) = tables_of(game, 2, {"stock_size": 10}, None, None, 1, 0)
    rows = shipped_weights(game).network_for(2).rows_for(network_bot(game).model.features)
    played = practice.Practice(Supervisor(), rows, 0, 0).play(plan, range(400))
    examples = practice.with_targets(plan, [played])
    firsts = examples[examples["seat"] == 0]
    by_game = np.bincount(firsts["game"], firsts["luck"])
    assert abs(by_game.mean()) < 3 * by_game.std() / 20
    errors = examples["target"] - examples["chance"]
    assert errors.var() < 0.7 * (errors + examples["luck"]).var()


def test_a_small_network_grows_large_and_plays_as_before(trained, tmp_path):
    model = network_bot(find_game("jackpot")).model
    small = descent.as_floats(weights(trained.bot))
    large, told = descent.widened(small, model, 256, 0), np.arange(1, 900, 15)
    values = [rows[-2:] @ rows[told].sum(axis=0).clip(0) for rows in (small, large)]
    assert values[0] == pytest.approx(values[1], abs=1e-5) and large[told, 128:].any()
    grown = train(tmp_path / "large", start=trained.bot, size=" Large", games=256).bot
    assert weights(grown).shape == (len(small), 256)
    with pytest.raises(sim.InputError, match="can't be made small"):
        train(tmp_path / "small", start=grown, size="small")


def test_the_weights_depend_on_the_seed_and_not_on_the_jobs(trained, tmp_path):
    assert (weights(train(tmp_path / "a", jobs=3).bot) == weights(trained.bot)).all()
    assert (weights(train(tmp_path / "b", seed=1).bot) != weights(trained.bot)).any()


@pytest.mark.parametrize("writes", [1, 4])
def test_a_training_that_was_stopped_resumes_to_the_same_bot(
    writes, trained, tmp_path, monkeypatch
):
    write, done = files.write_whole, []

    def write_then_stop(*arguments, **named):
        write(*arguments, **named)
        done.append(1)
        if len(done) == writes:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(files, "write_whole", write_then_stop)
        train(tmp_path)
    assert train(tmp_path).table.equals(trained.table)
    assert (weights(tmp_path) == weights(trained.bot)).all()


def test_a_finished_training_is_not_played_again(trained, folder, monkeypatch):
    monkeypatch.delattr(practice.Practice, "play")
    (folder / files.FILE_NAME).write_bytes(b"damaged")
    assert train(folder).table.equals(trained.table)
    assert (weights(folder) == weights(trained.bot)).all()


def stop_at_the_second_checkpoint(folder, monkeypatch):
    write = files.write_arrays

    def write_or_stop(path, **arrays):
        write(path, **arrays)
        if arrays.get("generations") == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(files, "write_arrays", write_or_stop)
        train(folder)


def test_a_finished_bot_stays_until_it_is_trained_again(trained, folder, monkeypatch, capsys):
    (folder / "checkpoint.npz").unlink()
    stop_at_the_second_checkpoint(folder, monkeypatch)
    assert (weights(folder) == weights(trained.bot)).all()
    sim.simulate("jackpot", folder, 2, players=2, rules=SHORT)
    assert "partly trained" not in capsys.readouterr().err


def test_a_bot_whose_training_was_stopped_comes_with_a_warning(tmp_path, monkeypatch, capsys):
    bot, small = tmp_path / "early", {"games": 8, "rules": SHORT}
    stop_at_the_second_checkpoint(bot, monkeypatch)
    warning = "The bot early is partly trained: 512 of 1,024 games"
    sim.simulate("jackpot", [bot, "greedy"], out=tmp_path / "run", **small)
    assert warning in capsys.readouterr().err
    assert warning in str(sim.tournament([bot, "greedy"], **small).finding())
    assert warning in str(sim.compare(bot, "greedy", rules=SHORT, margin=0.4))
    said_once.clear()
    capsys.readouterr()
    assert status_of(["run", "--bots", f"{bot},greedy", "--games", "8", "--format", "csv"]) == 0
    assert capsys.readouterr().err.count(warning) == 1
    train(bot)
    assert warning in str(sim.load(tmp_path / "run").finding("bots"))
    assert "partly" not in str(sim.simulate("jackpot", [bot, "greedy"], **small).finding("bots"))


def test_a_network_that_does_not_say_is_known_as_unfinished_by_its_journal(capsys):
    (bot,) = Path(__file__).parents[1].glob("stored/*/half_trained")
    said_once.clear()
    sim.simulate("jackpot", [bot, "greedy"], 2, rules=SHORT)
    assert "half_trained is partly trained" in capsys.readouterr().err


def test_more_cores_than_pieces_give_the_same_weights(trained, tmp_path):
    assert np.array_equal(weights(train(tmp_path, jobs=20).bot), weights(trained.bot))


def test_it_goes_on_from_a_trained_bot_against_named_ones(tmp_path):
    found = train(tmp_path, start="master", against=["greedy", "planner"], games=256)
    assert found.table["low"][0] > 1 / 3
    assert "greedy and planner" in found.title


def test_it_learns_several_settings_at_once(tmp_path, capsys):
    train(tmp_path, vary={"players": [2, 3], "doors": [1, 2]}, games=256)
    sim.simulate("jackpot", tmp_path, 1, players=3, rules=SHORT | {"doors": 1})
    assert "not trained" not in capsys.readouterr().err
    sim.simulate("jackpot", tmp_path, 1, players=4, rules=SHORT)
    assert "not trained" in capsys.readouterr().err


def test_the_folder_is_a_bot_and_a_run_names_its_weights(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = sim.simulate("jackpot", f"{folder}(depth=2),greedy", 20, out="run")
    assert list(run.table("bots")["bot"]) == ["copy(depth=2)", "greedy"]
    assert str(tmp_path) not in (tmp_path / "run/manifest.json").read_text()
    assert len(sim.load("run").moves().collect()) == run.games.collect()["moves"].sum()
    assert len(sim.simulate("jackpot", "copy(depth=2),greedy", 40, out="run").games.collect()) == 40

    replay = sim.load("run").replay(0)
    shutil.copy(Path(train("other", seed=1).bot, files.FILE_NAME), folder)
    with pytest.raises(sim.InputError, match="another version of the bot copy"):
        sim.simulate("jackpot", "copy(depth=2),greedy", 60, out="run")
    with pytest.raises(sim.InputError, match="folder has changed or moved"):
        sim.what_if("run", "greedy")
    assert sim.load("run").replay(0) == replay


def rewrite(path, **changes):
    about, rows = files.read_arrays(path, "about", "rows")
    about = json.dumps(json.loads(str(about)) | changes)
    files.write_arrays(path, about=about, rows=changes.get("rows", rows))


def play_of(bot):
    return sim.simulate("jackpot", [{"it": bot}, "planner"], 60, rules=SHORT).games.collect()


def test_a_network_plays_by_the_width_and_the_features_that_its_file_says(folder, tmp_path):
    model = network_bot(find_game("jackpot")).model
    network = files.read_network(folder / files.FILE_NAME, "jackpot", model.features)
    spans = files._rows_by_feature(network.features)
    rows = network.rows.copy()
    rows[spans["chips"]], rows[:, 32:] = 0, 0
    files.write_network(folder / files.FILE_NAME, replace(network, rows=rows))
    # The same network, without its zeros, and with its features in another order.
    told = {name: sizes for name, sizes in reversed(network.features.items()) if name != "chips"}
    kept = np.concatenate([rows[:1], *(rows[spans[name]] for name in told), rows[-2:]])[:, :32]
    (small := tmp_path / "small").mkdir()
    files.write_network(small / files.FILE_NAME, replace(network, features=told, rows=kept))
    assert play_of(small).equals(play_of(folder))
    assert not play_of(small).equals(play_of("master"))
    further = weights(train(tmp_path / "further", start=small, games=256).bot)
    assert further.shape == (len(rows), 32)
    assert further[spans["chips"]].any()


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (flip_a_bit, "is damaged"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: np.savez(path, about=np.array([print]), rows=0), "is damaged"),
        (lambda path: rewrite(path, rows=[[1]]), "don't fit"),
        (lambda path: rewrite(path, features="other"), "is damaged"),
        (lambda path: rewrite(path, features={"chips": {"all": 9}}), "a feature, 'chips', that"),
        (lambda path: rewrite(path, units=64), "don't fit"),
        (lambda path: rewrite(path, format=1, features="other"), "don't fit"),
        (lambda path: rewrite(path, format=3), "format 3.*newer version"),
        (lambda path: rewrite(path, game="classic"), "trained for the game 'classic'"),
        (Path.unlink, "has no network.npz"),
        (lambda path: shutil.rmtree(path.parent), "There is no folder"),
    ],
)
def test_a_spoilt_folder_is_refused_with_the_reason(spoil, reason, folder):
    spoil(folder / files.FILE_NAME)
    with pytest.raises(sim.InputError, match=reason):
        sim.simulate("jackpot", folder, 1)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"games": 2048}, "games 1024, not 2048"),
        ({"start": "expert"}, "no network to start from"),
        ({"against": "greedy,planner", "players": 4}, "2 opponents are named for 4 players"),
        ({"vary": {"dors": [1, 2]}}, "Did you mean 'doors'"),
        ({"vary": {"stock_size": range(1, 10**9)}}, "1 to 64 settings"),
        ({"depth": 0}, "depth"),
        ({"size": "huge"}, "size"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(changes, reason, trained, folder):
    with pytest.raises(sim.InputError, match=reason):
        train(folder, **changes)
    assert (weights(folder) == weights(trained.bot)).all()


def test_the_command_prints_the_curve_as_rows(tmp_path, capsys):
    words = ["train", "--games", "256", "--rule", "stock_size=2", "--format", "json"]
    assert status_of([*words, "--out", str(tmp_path), "--chart", str(tmp_path / "curve.png")]) == 0
    assert [row["trained"] for row in json.loads(capsys.readouterr().out)] == [0, 256]
