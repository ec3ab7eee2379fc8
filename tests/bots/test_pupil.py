"""pupil plays by the guides, and the guides say all that pupil does."""

from pathlib import Path

import polars as pl
import pypdf
import pytest

import skipbo_sim as sim
from analyses.guides.content import content
from analyses.guides.guide import guide_names, read_guide
from analyses.guides.writing import write_guide
from skipbo_sim.games import NAMES, find_game

REPORTS = Path(__file__).parents[2] / "reports"
GUIDES = [read_guide(name) for name in guide_names()]


def rows(guide, bot, games, opponent="greedy"):
    bots = [bot, *[opponent] * (guide.players[0] - 1)]
    run = sim.simulate(guide.game, bots, games, rules=guide.rules, seed=1)
    return run.players.filter(pl.col("bot") != opponent).drop("bot").collect()


@pytest.mark.parametrize("game", NAMES)
def test_every_switch_of_pupil_is_a_rule_of_one_guide(game):
    pupil = next(bot for bot in find_game(game).bots if bot.name == "pupil")
    written = [rule.switch for guide in GUIDES if guide.game == game for rule in guide.rule]
    assert sorted(written) == sorted(option.name for option in pupil.parameters)


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.name)
def test_pupil_beats_greedy_and_each_rule_changes_its_play(guide):
    whole = rows(guide, "pupil", 400)
    assert whole["won"].mean() > (0.9 if guide.players[0] == 2 else 0.5)
    assert [r.switch for r in guide.rule if rows(guide, r.bot_without, 400).equals(whole)] == []


@pytest.mark.parametrize("game", ["jackpot", "classic"])
def test_with_four_players_pupil_holds_no_card_back_from_the_next(game):
    first, second = (
        sim.simulate(game, bot, 100).games.collect() for bot in ("pupil", "pupil(no_gifts=false)")
    )
    assert first.equals(second)


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.name)
def test_a_published_guide_is_short_and_has_todays_rules(guide):
    assert len(guide.rule) <= 10
    assert 2 <= len(pypdf.PdfReader(REPORTS / f"{guide.name}-guide.pdf").pages) <= 4
    text = (REPORTS / f"{guide.name}-guide.md").read_text(encoding="utf-8")
    assert [rule.switch for rule in guide.rule if rule.text not in text] == []


def small_guide(*switches, games):
    guide = read_guide("jackpot")
    rules = [rule for rule in guide.rule if rule.switch in switches]
    small = {"players": [2], "games": games, "yardsticks": {"greedy": 200}, "reviewed_games": 4}
    return guide.model_copy(update=small | {"rule": rules})


def test_a_guide_ranks_its_rules_by_their_measured_worth(tmp_path):
    guide = small_guide("buy", "other_door", "find_a_way", games=4000)
    pdf = write_guide("small", content(guide, tmp_path / "runs"), tmp_path)
    text = " ".join(page.extract_text() for page in pypdf.PdfReader(pdf).pages)
    assert "3. Open the door" in text
    assert "Do: Buy the" in text and len(list(tmp_path.glob("pictures/*.svg"))) == 3


def test_no_guide_is_written_with_a_rule_that_the_games_do_not_support(tmp_path):
    with pytest.raises(SystemExit, match="don't show that go_for_five helps"):
        content(small_guide("buy", "go_for_five", games=200), tmp_path)
