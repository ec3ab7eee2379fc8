import pytest

from skipbo_sim.bots.own import notes, player


@pytest.fixture(autouse=True)
def a_user_who_has_played_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(notes, "user_cache_dir", lambda *_, **__: tmp_path / "cache")
    player.KNOWN.clear()
