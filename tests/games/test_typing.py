"""mypy sees into the records that the rules work on."""

import re

import pytest
from mypy import api

from tests.processes import ROOT

MISSPELT = """
from skipbo_sim.games.jackpot.state import RawState
from skipbo_sim.games.skipbuno.state import Table
from skipbo_sim.native.memory import scratch

def rule(state: RawState) -> None:
    state.table.rules.doors
    state.table.rules.dors
    state.table.slots[0].doors[1].payed
    state.row.chips_wonn[0] += 1
    scratch(Table).turn.owes_wlid
"""


@pytest.mark.slow
def test_mypy_catches_a_misspelt_field_or_option(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    (tmp_path / "rule.py").write_text(MISSPELT, encoding="utf-8")
    said, _, _ = api.run([str(tmp_path / "rule.py")])
    assert re.findall(r'has no attribute "(\w+)"', said) == [
        "dors",
        "payed",
        "chips_wonn",
        "owes_wlid",
    ]
