import pytest

from skipbo_sim.runs.playing import play


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(play, "MAX_PIECE_GAMES", 100)
