import pypdf
import pytest

import skipbo_sim as sim
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.design.head_start import head_start_job
from skipbo_sim.lab.jobs import carry_out
from skipbo_sim.lab.rules_file import game_in, rules_in


@pytest.mark.parametrize("game", NAMES)
def test_the_file_to_fill_in_has_the_usual_rules_and_every_guess(game, tmp_path):
    file = sim.new_box(tmp_path / "mine.toml", game)
    rules, played = rules_in(file, game), find_game(game)
    assert game_in(file) == game
    assert {one.name for one in played.options if one.basis == "guess"} <= set(rules)
    for players in played.players:
        assert not played.changed_rules(played.settle_rules(rules, players), players)


def test_a_users_file_is_never_replaced(tmp_path):
    (file := tmp_path / "mine.toml").write_text("doors = 3")
    with pytest.raises(sim.InputError, match="is there already"):
        sim.new_box(file)
    assert file.read_text() == "doors = 3"


@pytest.mark.parametrize(
    ("text", "message"),
    [(None, "--new"), ("dors = 3", "Did you mean 'doors'"), ("players = 3", "--players")],
)
def test_a_slip_is_named_before_anything_is_written(text, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if text:
        (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(sim.InputError, match=message):
        sim.box("mine.toml")
    assert len(list(tmp_path.iterdir())) == bool(text)


def test_an_owner_gets_six_answers_for_their_counts_on_one_page_and_resumes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text("doors = 4\nwilds = 12")
    found = sim.box("mine.toml", players=2, most_games=400)
    page = " ".join(pypdf.PdfReader("mine.pdf").pages[0].extract_text().split())
    assert page.count("Details: page") == 6 and "two players, with 12 wilds and 4 doors" in page
    assert "we guessed: 8 cards of each number and 2 Jackpot cards of each number." in page
    doors = sim.simulate("jackpot", "casual", 400, players=2, rules={"doors": 4}).table("jackpots")
    assert f"A jackpot pays {doors['value'][1]:.1f} chips" in page
    lost, *kept = sorted((tmp_path / "mine-games").glob("*/parts/*"))
    lost.unlink()
    written = [part.stat().st_mtime_ns for part in kept]
    assert str(sim.box("mine.toml", players=2, most_games=400)) == str(found)
    assert [part.stat().st_mtime_ns for part in kept] == written


def test_a_head_start_is_the_deal_that_comes_nearest_to_a_fair_share_in_any_seat():
    setup = Setup("jackpot", ["greedy", "planner"], 4000)
    fewer = carry_out(head_start_job(setup), setup).table["cards_fewer"].iloc[-1]

    def from_fair(stock):
        wins = 0
        for seat, way in enumerate((1, -1)):
            rules = {"stock_size": [stock, 15][::way]}
            run = sim.simulate(
                "jackpot", setup.bots[::way], 4000, seed=9, rules=rules, rotate=False
            )
            wins += run.table("seats")["win_rate"][seat] / 2
        return abs(wins - 0.5)

    assert fewer > 1 and from_fair(15 - fewer) < min(from_fair(13 - fewer), from_fair(17 - fewer))


def test_a_study_names_the_house_rule_that_mends_a_fault_and_its_price(tmp_path):
    text = """game = "skipbuno"\nbots = "casual"\ngames = 300
        [[question]]\nshow = "health"
        [[question]]\nshow = "health"\nrules = { stack_draw_two = true }"""
    mend = '\n[[question]]\nshow = "health"\nrules = { uno_plays_per_turn = 1 }'
    pages = []
    for more in ("", mend):
        (tmp_path / "a.toml").write_text(text + more)
        sim.study(tmp_path / "a.toml", report=tmp_path / "a.pdf")
        pages.append(" ".join(pypdf.PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split()))
    assert "None of the house rules that we tried" in pages[0]
    assert "Play with at most 1" in pages[1] and "A game takes about" in pages[1]
