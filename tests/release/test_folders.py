"""Every kind of folder that format 1's release wrote opens and resumes, and gives its figures.

That release wrote format_1/ and format_1.json with the calls in calls.py. Never edit either.
"""

import json
import shutil
import sys
from pathlib import Path

import pytest

import skipbo_sim as sim
from tests.release.calls import CALLS, point_estimates
from tests.release.own_bot import thrifty

FORMAT_1 = Path(__file__).with_name("format_1")
FIGURES = json.loads(FORMAT_1.with_suffix(".json").read_text(encoding="utf-8"))


def copy_of(kind, tmp_path):
    return Path(shutil.copytree(FORMAT_1 / kind, tmp_path / kind))


def parts_of(folder):
    return {path: (path.stat().st_ino, path.read_bytes()) for path in folder.rglob("*.parquet")}


def assert_same_figures(findings, released):
    for table, figures in zip(point_estimates(findings), released, strict=True):
        for name, values in figures.items():
            assert table[name] == pytest.approx(values, nan_ok=True), name


@pytest.mark.parametrize("kind", CALLS)
def test_a_folder_gives_its_released_figures_from_the_parts_that_it_has(kind, tmp_path):
    folder = copy_of(kind, tmp_path)
    before = parts_of(folder)
    assert_same_figures(CALLS[kind](folder), FIGURES[kind])
    assert parts_of(folder) == before


@pytest.mark.parametrize("kind", CALLS)
def test_a_folder_resumes_to_the_figures_of_a_fresh_start(kind, tmp_path):
    folder = copy_of(kind, tmp_path)
    before = parts_of(folder)
    assert_same_figures(CALLS[kind](folder, more=True), FIGURES[f"{kind}, more"])
    assert before.items() <= parts_of(folder).items()


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="a digest is of one Python's bytecode")
def test_a_run_of_a_users_bot_resumes(tmp_path):
    folder = copy_of("own_bot_run", tmp_path)
    before = parts_of(folder)
    run = sim.simulate("jackpot", [thrifty, "greedy"], 200, seed=5, out=folder)
    assert_same_figures([run.finding("bots")], FIGURES["own_bot_run, more"])
    assert before.items() < parts_of(folder).items()
