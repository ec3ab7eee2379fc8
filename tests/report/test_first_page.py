"""The first page's answers are those of its tables, also where the usual ones would be wrong."""

import re

import pypdf
import pytest

import skipbo_sim as sim
from skipbo_sim.report.first_page.numbers import in_100, whole
from skipbo_sim.report.first_page.page import page_as_text
from skipbo_sim.report.first_page.skill import _series
from skipbo_sim.report.of_runs import _on_a_run
from skipbo_sim.statistics.intervals import Estimate

START, LENGTH, SKILL = "Does it matter", "How long", "How much is luck"
WRONG = "Is anything wrong"
JARGON = re.compile(
    r"\b(interval|edge|points|seed|bots?|p [<=]|greedy|planner|casual|master|nan|\w+_\w+)\b|%"
)


def page_of(*arguments, **more):
    run = sim.simulate(*arguments, **more)
    page, _ = _on_a_run(run._stored, "Title", None)
    words = [*page.introduction, *page_as_text(page).split("\n\n")[1:]]
    assert not JARGON.search(" ".join(words))
    return run, page


def answer_to(page, question):
    return next((one for one in page.answers if one.question.startswith(question)), None)


def test_a_runs_report_opens_with_the_questions_that_its_games_can_answer(tmp_path):
    run, page = page_of("jackpot", "greedy", 12000, rules={"stock_size": 9})
    assert [one.question[:8] for one in page.answers] == ["Does it ", "How long", "Where do"]
    first, *_, last = 100 * run.table("seats")["win_rate"]
    health, doors = (run.table(n).set_index("measure")["value"] for n in ("health", "jackpots"))
    text = " ".join(pypdf.PdfReader(run.report(tmp_path / "a.pdf")).pages[0].extract_text().split())
    for expected in (
        "with stocks of 9",
        "so we guessed: 8 cards of each number",
        f"first player wins {first:.0f} games in 100 and the last player wins {last:.0f}",
        "Take turns to start",
        f"About {health['median_minutes']:.0f} minutes",
        f"{doors['mean_payout']:.1f} chips on average",
    ):
        assert expected in text


@pytest.mark.parametrize("game", ["jackpot", "classic", "skipbuno"])
def test_a_few_games_give_no_verdict(game):
    _, page = page_of(game, "greedy,planner,greedy,greedy", 8)
    assert {one.verdict for one in page.answers} == {"Too few games to tell."}
    assert not any(one.figure for one in page.answers)


def test_a_small_run_says_how_far_off_it_could_be_and_gives_no_advice_on_seats():
    start = answer_to(page_of("jackpot", "greedy", 60)[1], START)
    assert start.figure.startswith("about") and "give or take" in start.sentences[0]
    assert start.verdict == "Too few games to tell." and "more games" in start.to_do


def test_games_without_a_winner_are_a_fault_and_are_not_hidden_in_the_other_answers():
    run, page = page_of("jackpot", "greedy", 4000, rules={"max_turns": 25})
    of_finished = run.table("seats")["of_finished"][0]
    assert f"{100 * of_finished:.0f} finished games in 100" in answer_to(page, START).sentences[0]
    assert "got no winner" in " ".join(answer_to(page, LENGTH).sentences)
    assert "get stuck" in answer_to(page, WRONG).verdict
    _, page = page_of("jackpot", "greedy", 100, rules={"max_turns": 1})
    assert answer_to(page, START).verdict.startswith("No game was finished")
    assert answer_to(page, WRONG).figure == "100 in 100"


def test_a_seat_with_other_rules_is_not_put_down_to_starting():
    _, page = page_of("jackpot", "greedy", 2000, players=2, rules={"stock_size": [15, 5]})
    start = answer_to(page, START)
    assert "differ in their rules" in start.verdict and "Move one seat" in start.to_do


def test_unequal_players_in_fixed_seats_answer_neither_seats_nor_skill():
    _, page = page_of("jackpot", "planner,greedy", 500, rotate=False)
    assert not answer_to(page, START) and not answer_to(page, SKILL)
    assert "can't tell seat from skill" in page.warnings[0]


def test_skill_is_that_of_the_better_player_whoever_is_named_first():
    run, page = page_of("classic", "greedy,planner,greedy,planner", 400, rules={"partners": True})
    skill, wins = answer_to(page, SKILL), run.table("bots")["win_rate"][0]
    assert skill.verdict.startswith("Mostly skill")
    assert skill.sentences[0].startswith(
        f"A pair of practised players against two simple players wins {whole(wins)} games in 100"
    )
    assert "all luck, a practised player would win 50" in skill.sentences[0]
    assert "the first pair" in answer_to(page, START).sentences[0]


def test_where_lots_decide_who_starts_the_advice_is_not_to_draw_them():
    for starter, advice in (("rotate", "Draw lots"), ("random", "Keep drawing lots")):
        _, page = page_of("skipbuno", "planner", 500, rules={"starter": starter})
        assert answer_to(page, START).to_do.startswith(advice)
        assert "starter wins too often" in answer_to(page, WRONG).verdict


def test_only_none_and_all_read_as_0_and_100():
    assert list(map(whole, (0, 0.004, 0.006, 0.996, 1))) == ["0", "under 1", "1", "over 99", "100"]
    assert in_100(Estimate(0.3, 0.21, 0.38), "game") == "30 games in 100 (give or take 9)"


def test_a_series_is_long_enough_for_the_better_player_to_lead_nine_times_in_ten():
    # At 80 to 20, the better player leads after three games 89.6% of the time, after five 94.2%.
    assert (_series(0.95, 0.05), _series(0.8, 0.2), _series(0.3, 0.3)) == (1, 5, None)
