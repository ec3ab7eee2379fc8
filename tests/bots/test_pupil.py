"""pupil plays by the strategy guides, whose figures are from its games."""

from dataclasses import replace
from pathlib import Path

import pypdf
import pytest

import skipbo_sim as sim
from analyses.guides.content import content
from analyses.guides.figures import wins
from analyses.guides.guide import guide_names, read_guide
from analyses.guides.writing import write_guide
from skipbo_sim.lab.rules_of_thumb import jackpot

REPORTS = Path(__file__).parents[2] / "reports"
GUIDES = [read_guide(name) for name in guide_names()]


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.name)
def test_pupil_beats_greedy(guide):
    found = wins(replace(guide.main, bots="greedy", games=400))
    assert found.value > (0.9 if guide.players[0] == 2 else 0.5)


def test_pupils_stall_the_fair_game_only_if_all_of_them_take_cards_back():
    guide = read_guide("skipbuno-fair")
    other = f"pupil({', '.join(f'{switch}=false' for switch in guide.go_round)})"
    runs = (
        sim.simulate(guide.game, [bot, *["pupil"] * 3], 40, rules=guide.rules)
        for bot in ("pupil", other)
    )
    everybody, all_but_one = (run.games.collect()["capped_rounds"].sum() for run in runs)
    assert everybody > 20 and all_but_one == 0


@pytest.mark.parametrize("game", ["jackpot", "classic"])
def test_with_four_players_pupil_holds_no_card_back_from_the_next(game):
    first, second = (
        sim.simulate(game, bot, 100).games.collect() for bot in ("pupil", "pupil(no_gifts=false)")
    )
    assert first.equals(second)


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.name)
def test_a_published_guide_is_short_and_has_todays_rules(guide):
    assert len(guide.rules_of_thumb) <= 10
    assert 2 <= len(pypdf.PdfReader(REPORTS / f"{guide.name}-guide.pdf").pages) <= 4
    text = (REPORTS / f"{guide.name}-guide.md").read_text(encoding="utf-8")
    assert [rule.switch for rule in guide.rules_of_thumb if rule.text not in text] == []


def small_guide(monkeypatch, *switches, games):
    monkeypatch.setattr(jackpot, "RULES", [one for one in jackpot.RULES if one.switch in switches])
    sizes = {"games": {"casual": games, "planner": 200}, "reviewed_games": 8}
    yardsticks = {"beginner": 200, "master": 20}
    return read_guide("jackpot").model_copy(
        update={"players": [2], "yardsticks": yardsticks, **sizes}
    )


def test_a_guide_ranks_its_rules_by_their_measured_worth(tmp_path, monkeypatch):
    guide = small_guide(monkeypatch, "buy", "other_door", "find_a_way", games=4000)
    pdf = write_guide("small", content(guide, tmp_path / "runs"), tmp_path)
    text = " ".join(page.extract_text() for page in pypdf.PdfReader(pdf).pages)
    assert "3. Open the door" in text
    assert "Do: Buy the" in text and len(list(tmp_path.glob("pictures/*.svg"))) == 3


def test_no_guide_is_written_with_a_rule_that_the_games_do_not_support(tmp_path, monkeypatch):
    with pytest.raises(SystemExit, match="don't show that go_for_five helps"):
        content(small_guide(monkeypatch, "buy", "go_for_five", games=200), tmp_path)
