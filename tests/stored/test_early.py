"""The folders of 670f72d, which lack later options and have other keys, open and resume."""

import hashlib
import json

import numpy as np
import pytest

import skipbo_sim as sim
from tests.stored import kit
from tests.stored.early_calls import CALLS, TABLES
from tests.stored.inputs.own_bot import thrifty
from tests.stored.kit import assert_same_figures, figures_in, of_its_python, parts_of
from tests.stores import add_options, games_played

FIGURES = figures_in("format_1_early.json")

# cma ranks equal win rates by numpy's unstable sort, whose order depends on the CPU and on numpy.
_TIES = np.argsort([0.0, 1, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 1]).tolist()
_SORTS_OTHERWISE = pytest.mark.skipif(
    _TIES != [0, 2, 6, 5, 14, 11, 10, 8, 7, 4, 1, 3, 9, 12, 13, 15],
    reason="numpy orders ties otherwise here than where the tuning was made",
)
KINDS = [
    pytest.param(kind, marks=[_SORTS_OTHERWISE] * (kind == "tuning"))
    for kind in CALLS
    if kind != "classic_run"
]


def copy_of(kind, tmp_path):
    return kit.copy_of(f"early/{kind}", tmp_path)


@pytest.mark.parametrize("has_new_options", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_a_folder_gives_its_released_figures_with_no_game_played_again(
    kind, has_new_options, tmp_path, monkeypatch
):
    folder, played = copy_of(kind, tmp_path), games_played(monkeypatch)
    before = parts_of(folder)
    if has_new_options:
        add_options(monkeypatch)
    assert_same_figures(CALLS[kind](folder), FIGURES[kind])
    assert (played, parts_of(folder)) == ([], before)


def test_a_run_of_classics_first_planner_opens_and_is_not_extended(tmp_path):
    folder = copy_of("classic_run", tmp_path)
    run, before = sim.load(folder), parts_of(folder)
    unreplayed = [
        (name, kept)
        for name, kept in zip(TABLES["classic"].split(), FIGURES["classic_run"], strict=True)
        if name != "comebacks"
    ]
    assert_same_figures(
        [run.finding(name) for name, _ in unreplayed], [kept for _, kept in unreplayed]
    )
    with pytest.raises(sim.InputError, match="version 1 of planner"):
        CALLS["classic_run"](folder, more=True)
    assert parts_of(folder) == before


def lose_the_last_run(folder):
    """Leave it as a kill does before a run's first part. Returns how many games that lacks."""
    path = max(folder.rglob("manifest.json"))
    manifest = json.loads(path.read_bytes())
    (path.parent / "parts" / manifest["parts"][0]).unlink()
    path.write_text(json.dumps(manifest | {"parts": []}), encoding="utf-8")
    return manifest["games"]


def lose_the_last_results(folder):
    """Leave it as a kill does before the last version's four stages of 150 games."""
    path = folder / "tuning.json"
    journal = json.loads(path.read_bytes())
    journal["results"] = dict(list(journal["results"].items())[:-4])
    checked = json.dumps([journal["settings"], journal["results"]])
    journal["sha256"] = hashlib.sha256(checked.encode()).hexdigest()
    path.write_text(json.dumps(journal), encoding="utf-8")
    return 600


@pytest.mark.parametrize("kind", KINDS)
def test_a_half_finished_folder_plays_only_what_it_lacks(kind, tmp_path, monkeypatch):
    folder, played = copy_of(kind, tmp_path), games_played(monkeypatch)
    lacking = (lose_the_last_results if kind in ("tuning", "tactics") else lose_the_last_run)(
        folder
    )
    before = parts_of(folder)
    add_options(monkeypatch)
    assert_same_figures(CALLS[kind](folder), FIGURES[kind])
    assert sum(played) == lacking
    assert before.items() <= parts_of(folder).items()


@pytest.mark.parametrize("kind", KINDS)
def test_a_folder_resumes_to_the_figures_of_a_fresh_start(kind, tmp_path):
    folder = copy_of(kind, tmp_path)
    before = parts_of(folder)
    assert_same_figures(CALLS[kind](folder, more=True), FIGURES[f"{kind}, more"])
    assert before.items() <= parts_of(folder).items()


@of_its_python
def test_a_run_of_a_users_bot_resumes(tmp_path):
    folder = copy_of("own_bot_run", tmp_path)
    before = parts_of(folder)
    run = sim.simulate("jackpot", [thrifty, "greedy"], 200, seed=5, out=folder)
    assert_same_figures([run.finding("bots")], FIGURES["own_bot_run, more"])
    assert before.items() < parts_of(folder).items()
