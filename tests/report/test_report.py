import pypdf
import pytest

import skipbo_sim as sim
from skipbo_sim.report.of_runs import report_runs


def test_a_report_says_what_was_played_found_and_assumed(tmp_path):
    run = sim.simulate(games=2000, seed=3, rules={"doors": 3})
    pages = pypdf.PdfReader(run.report(tmp_path / "a.pdf")).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    for expected in (
        "4 greedy players, doors=3, 2,000 games",
        run.finding("jackpots").title,
        "A guess about the box: each slot has two doors",
        "greedy: Plays whatever it can",
        "--games 2000 --seed 3 --rule doors=3",
    ):
        assert expected in text


def test_a_warning_on_page_one_stands_under_its_own_run(tmp_path):
    runs = [sim.simulate(games=100, rules={"max_turns": turns})._stored for turns in (20, 2000)]
    page = pypdf.PdfReader(report_runs(runs, tmp_path / "a.pdf")).pages[0].extract_text()
    assert page.rindex("Run 1:") < page.rindex("Warning:") < page.rindex("Run 2:")


def test_the_same_run_gives_the_same_report(tmp_path):
    one, two = (sim.simulate(games=300).report(tmp_path / name / "a.pdf") for name in "ab")
    assert one.read_bytes() == two.read_bytes()


def test_a_report_overwrites_no_other_kind_of_file(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    with pytest.raises(sim.InputError, match=r"ends in \.pdf"):
        sim.simulate(games=10).report(notes)
    assert notes.read_text() == "mine"
