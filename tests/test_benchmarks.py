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


def test_a_section_measured_again_replaces_only_itself(tmp_path):
    file = tmp_path / "figures.md"
    for text in ("## B\n\nold\n", "## A\n\nkept\n", "## B\n\nnew\n"):
        page.put_into(file, text, ["A", "B"])
    assert file.read_text("utf-8").endswith("\n## A\n\nkept\n\n## B\n\nnew\n")
