from pathlib import Path

import pypdf
import pytest

import skipbo_sim as sim
from skipbo_sim.lab.studies import duration
from skipbo_sim.lab.studies.study import seconds_to_finish
from skipbo_sim.runs.playing.workers import Workers

STUDY = """title = "Doors #1 $x$"
bots = "greedy"
games = "1k"
also_under = ["the strict reading"]

[rules]
stock_size = 6

[[question]]
ask = "Do doors matter?"
vary = { doors = [1, 2] }
measures = "payout"

[[question]]
show = "seats"
"""


def study(folder, text, encoding="utf-8", **more):
    path = folder / "my study é.toml"
    path.write_bytes(text.encode(encoding))
    return sim.study(path, **more)


def test_a_study_answers_its_questions_in_a_report(tmp_path):
    doors, seats = study(tmp_path, STUDY, report=tmp_path / "doors.pdf")
    assert seats.table.equals(
        sim.simulate(bots="greedy", games=1000, rules={"stock_size": 6}).table("seats")
    )
    assert "the strict reading" in str(doors)
    first_page = " ".join(pypdf.PdfReader(tmp_path / "doors.pdf").pages[0].extract_text().split())
    assert all(words in first_page for words in ("Doors #1 $x$", "Do doors matter?", doors.title))


def test_other_readings_are_one_table_and_can_have_smaller_runs_and_other_bots(tmp_path):
    text = 'also_games = 600\nalso_bots = "planner"\n' + STUDY.replace(
        '["the strict reading"]', '"all"'
    )
    _, seats = study(tmp_path, text, report=tmp_path / "a.pdf")
    strict = {"stock_size": 6, "must_play": True, "buy_held_number": False}
    run = sim.simulate(bots="planner", games=600, rules=strict)
    (readings,) = seats._variants
    found, _ = readings.by_name["the strict reading"].figures["Games won by seat 1"]
    assert found.value == run.table("seats")["win_rate"][0] and len(readings.by_name) == 10
    assert "Played by planner (600 games a run)" in str(seats)
    text = " ".join(page.extract_text() for page in pypdf.PdfReader(tmp_path / "a.pdf").pages)
    assert text.count("The figures under other readings") == 1


LEVELS = """note = "See #the guide."
bots = "planner"
games = 2000
rules = { stock_size = 5 }

[Levels]
Weak = { Bots = "greedy", games = 1000 }
Good = { bots = "planner", games = "1M" }

[[question]]
topic = "Seats"
ask = "Does the seat matter?"
show = "seats"
at_levels = true

[[question]]
ask = "How long is it?"
show = "length"
at_levels = ["weak"]
on_page_one = false
"""


def test_levels_of_play_stand_side_by_side_after_page_one(tmp_path):
    seats, length = study(tmp_path, LEVELS, report=tmp_path / "a.pdf", out=tmp_path / "runs")
    assert len(list((tmp_path / "runs").glob("jackpot-*"))) == 2  # Good is the question's own run.
    weak = sim.simulate(bots="greedy", games=1000, rules={"stock_size": 5}).table("seats")[
        "win_rate"
    ][0]
    pages = pypdf.PdfReader(tmp_path / "a.pdf").pages
    first, page = (" ".join(one.extract_text().split()) for one in pages[:2])
    row = f"Games won by seat 1 {weak:.0%} ±3 {seats.table['win_rate'][0]:.0%} ±2"
    assert row in page and "Weak is greedy (1,000 games a run)" in page
    assert "See #the guide." in first and "it helps to start" in first and length.title not in first


def test_a_study_knows_how_much_is_left_to_play(tmp_path, monkeypatch):
    monkeypatch.setattr(duration, "_seconds_for", lambda plan, games: games)
    out = tmp_path / "runs"

    def games_left():
        return seconds_to_finish(tmp_path / "my study é.toml", out) * Workers().threads

    study(tmp_path, LEVELS, out=out, most_games=500)
    assert games_left() == 1500 + 500
    study(tmp_path, LEVELS + '\n[[question]]\nshow = "balance"', out=out)
    assert games_left() == 0


def test_a_designs_verdict_is_in_the_words_of_the_game(tmp_path):
    text = """games = 300
        [[question]]
        show = "design"
        want = "turns<=9"
        vary = { stock_size = [2, 15] }"""
    (found,) = study(tmp_path, text)
    assert found.title == "Play with stocks of 2. The game then meets every want for 4 players"
    assert (
        "The number of turns in a finished game should be at most 9, and is" in found.sentences[1]
    )


def test_a_study_as_people_save_it_gives_the_same_findings(tmp_path):
    messy = STUDY.replace("games", "Games").replace("[[question]]", "\n[[ Question ]]")
    messy = messy.replace('"seats"', '" Seats "').replace("stock_size", "Stock-Size")
    found = study(tmp_path, messy.replace("\n", "\r\n"), "utf-8-sig")
    assert list(map(str, found)) == list(map(str, study(tmp_path, STUDY)))


def test_a_study_goes_on_from_its_finished_runs(tmp_path):
    out = tmp_path / "runs"
    first = list(map(str, study(tmp_path, STUDY, out=out)))
    lost, *kept = sorted(out.glob("*/parts/*"))
    assert len(list(out.glob("jackpot-*"))) == 4  # `seats` shares the runs with two doors.
    lost.unlink()
    written = [part.stat().st_mtime_ns for part in kept]
    assert list(map(str, study(tmp_path, STUDY, out=out))) == first
    assert [part.stat().st_mtime_ns for part in kept] == written


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    with pytest.raises(sim.InputError, match="holds other files"):
        study(tmp_path, STUDY, out=tmp_path)
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"seats"', '"seets"', "question 2: Unknown thing to show 'seets'. Did you mean 'seats'"),
        ("measures", "mesures", "question 1: Unknown key 'mesures'. Did you mean 'measures'"),
        ("[1, 2]", "[1, 9]", "question 1: doors must be a whole number from 1 to 4"),
        ('"seats"', '"luck"', "question 2: The table `luck` needs different bots"),
        ('"seats"', '"seats"\nat_levels = true', "question 2: `at_levels` needs levels"),
        ('show = "seats"', "", "question 2: Give either `vary`"),
        ("title", "format_version = 2\ntitle", "newer format"),
        ('"1k"', "1k", "not valid TOML.*line 3"),
    ],
)
def test_a_slip_is_named_before_anything_is_played(tmp_path, old, new, message):
    with pytest.raises(sim.InputError, match=message):
        study(tmp_path, STUDY.replace(old, new), out=tmp_path / "runs")
    assert not (tmp_path / "runs").exists()


def test_a_report_that_cannot_be_written_is_refused_before_anything_is_played(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(sim.InputError, match="Can't write"):
        study(tmp_path, STUDY, out=tmp_path / "runs", report=tmp_path / "file" / "a.pdf")
    assert not (tmp_path / "runs").exists()


def test_a_reading_that_the_question_overrides_is_left_out_with_the_reason(tmp_path):
    text = STUDY.replace("the strict reading", "one door a slot").replace("[1, 2]", "[2, 4]")
    doors, seats = (" ".join(str(found).split()) for found in study(tmp_path, text))
    assert "Reading" in seats and "one door a slot" in seats and "Reading" not in doors
    assert '"one door a slot" is left out: this question sets doors itself' in doors


def test_an_answer_on_page_one_carries_the_conditions_that_differ_from_the_pages(tmp_path):
    text = (
        STUDY + '\n[[question]]\nshow = "luck"\nbots = "planner,greedy"\nrules = {stock_size = 15}'
    )
    doors, _, luck = study(tmp_path, text, report=tmp_path / "a.pdf")
    page = " ".join(pypdf.PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
    assert (
        "four players, with stocks of 6." in page and f"{doors.title}. (4 greedy players)" in page
    )
    assert f"{luck.title}. (planner and greedy in rotated seats, stock_size=15)" in page


@pytest.mark.parametrize("name", ["jackpot", "classic", "skipbuno"])
@pytest.mark.slow
def test_the_published_studies_run(name, tmp_path):
    path = Path(__file__).parents[2] / "analyses" / f"{name}.toml"
    findings = sim.study(path, most_games=24, report=tmp_path / "study.pdf")
    assert len(findings) == path.read_text(encoding="utf-8").count("[[question]]")
    assert len(pypdf.PdfReader(tmp_path / "study.pdf").pages) > len(findings) / 4
