"""The arithmetic of `make bench`, on made-up timings."""

from types import SimpleNamespace

import pytest

from benchmarks import page
from benchmarks.timing import Case, Ratio, Timing, time_in_turns

HERE = SimpleNamespace(time=lambda case, games: case.measure(games))


def test_neither_a_fixed_cost_nor_a_slow_spell_bends_a_ratio():
    spells = [0, 0, 9]  # The third call is held up.

    def fast(games):
        return Timing(0.05 + games / 1e6 + (spells.pop(0) if spells else 0), games)

    cases = {"fast": Case(fast), "slow": Case(lambda games: Timing(games / 1e5, games))}
    ratio = Ratio("", "fast", ("slow",))
    found = time_in_turns(cases, [ratio], 5, 0.25, HERE)[1][ratio]
    assert sorted(found)[2] == pytest.approx(10, rel=0.06)


def test_a_section_measured_again_replaces_only_itself_and_each_keeps_its_machine(tmp_path):
    file, here, there = tmp_path / "figures.md", "On 2 cores of X.", "On 8 cores of Y."

    def put(title, text, machine):
        page.put_into(file, f"## {title}\n\n{text}\n\n{machine}\n", "ABC")
        return file.read_text("utf-8").partition("otherwise.\n")[2].split("\n\n")

    put("B", "old", here)
    put("A", "kept", here)
    assert put("C", "c", there) == [here, "## A", "kept", "## B", "old", "## C", "c", there + "\n"]
    assert put("B", "new", there) == [there, "## A", "kept", here, "## B", "new", "## C", "c\n"]
