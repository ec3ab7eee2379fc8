import io

import matplotlib.style
import pandas as pd
import polars as pl
import pypdf
import pytest
from matplotlib.figure import Figure

import skipbo_sim as sim
from skipbo_sim.report.of_runs import report_runs


def test_a_report_says_what_was_played_found_and_assumed(tmp_path):
    run = sim.simulate(bots="greedy", games=2000, seed=3, rules={"doors": 3})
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


def test_several_runs_get_a_first_page_each_with_its_own_warning(tmp_path):
    runs = [
        sim.simulate(bots="greedy", games=100, rules={"max_turns": turns})._stored
        for turns in (20, 2000)
    ]
    pages = pypdf.PdfReader(report_runs(runs, tmp_path / "a.pdf")).pages
    one, two = (page.extract_text() for page in pages[:2])
    assert "run 1" in one and "Warning:" in one and "run 2" in two and "Warning:" not in two


def test_the_same_run_gives_the_same_report(tmp_path):
    one, two = (
        sim.simulate(bots="greedy", games=300).report(tmp_path / name / "a.pdf") for name in "ab"
    )
    assert one.read_bytes() == two.read_bytes()


def test_a_report_overwrites_no_other_kind_of_file(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    with pytest.raises(sim.InputError, match=r"goes to a \.pdf file"):
        sim.simulate(bots="greedy", games=10).report(notes)
    assert notes.read_text() == "mine"


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(path).pages).split())


def test_a_users_report_has_their_parts_in_order_and_their_text_as_text(tmp_path):
    run, figure = sim.simulate(bots="greedy", games=200), Figure()
    figure.add_subplot(title="My own chart").plot([1, 2])
    markup = '#read("secret") *bold* $x$ <a> @b = ü'
    mine = sim.estimate(run.players, "buys", by="seat")
    tables = pd.DataFrame({"_who_": ["#panic()"]}), pl.LazyFrame({"counted": [1234]})
    parts = {"= First": [markup, run.finding("seats"), figure], "Second": [*tables, mine]}
    path = sim.write_report(parts, str(tmp_path / "new" / "mine.pdf"), title="#Mine")
    assert path == tmp_path / "new" / "mine.pdf"
    expected = "#Mine", "= First", markup, run.finding("seats").title, "My own chart", "Second"
    expected += "_who_", "#panic()", "1234", mine.title
    places = list(map(text_of(path).index, expected))
    assert places == sorted(places)


GAMES = pd.DataFrame({"bot": ["a", "a", "b"], "seat": [1, 2, 1], "turns": [123456, 20001, 7]})


@pytest.mark.parametrize(
    ("table", "printed"),
    [
        (GAMES[["turns"]].describe(), "turns count 3 mean 47821.3 std 66260 min 7 25% 10004"),
        (GAMES.tail(1), "bot seat turns 2 b 1 7"),
        (GAMES.set_index("bot", drop=False), "bot bot seat turns a a 1 123456"),
        (GAMES.groupby(["bot", "seat"]).agg(["max"]), "bot seat turns max a 1 123456 a 2 20001"),
        (pd.crosstab(GAMES["bot"], GAMES["seat"]), "seat bot 1 2 a 1 1 b 1 0"),
        (pd.Series({"all": 20000001.0, "none": None}), "all 20000001 none NaN"),
        (pl.DataFrame({"bot": ["a"], "low": [1], "high": [2]}), "bot low high a 1 2"),
        (pl.DataFrame({"n": [5], "low": [1], "high": [9]}), "n low high 5 1 9"),
        (pl.DataFrame({"unit": ["percent"], "p_value": [1e-5]}), "unit p_value percent 1e-05"),
    ],
)
def test_a_users_table_is_printed_as_in_a_notebook(table, printed, tmp_path):
    assert printed in text_of(sim.write_report([table], tmp_path / "a.pdf"))


@pytest.mark.parametrize(
    "style",
    [
        "dark_background",
        "seaborn-v0_8-poster",
        {"text.usetex": True, "font.sans-serif": "STIXGeneral", "savefig.transparent": True},
        {"savefig.bbox": "tight", "svg.image_inline": False, "axes.unicode_minus": False},
    ],
)
def test_reports_and_charts_look_the_same_whatever_the_users_settings(style, tmp_path):
    seats = sim.simulate(bots="greedy", games=200).finding("seats")

    def looks():
        chart, image = seats.plot(), io.BytesIO()
        chart.savefig(image, format="png")
        return sim.write_report(seats, tmp_path / "a.pdf").read_bytes(), image.getvalue()

    usual = looks()
    with matplotlib.style.context(style):
        before = dict(matplotlib.rcParams.find_all("^(text|font|savefig|axes)"))
        assert looks() == usual
        assert before == dict(matplotlib.rcParams.find_all("^(text|font|savefig|axes)"))


def test_a_wide_table_loses_no_column_and_a_long_text_no_word(tmp_path):
    wide = pl.DataFrame({f"column_{n}": [1000 + n] for n in range(40)})
    long = sim.Finding(title="Long", table=wide, sentences=["word"] * 5000 + ["\ud800 end"])
    text = text_of(sim.write_report(long, tmp_path / "a.pdf"))
    assert all(f"1,0{n:02}" in text for n in range(40)) and text.count("word") >= 5000
    assert "\\ud800 end" in text


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ([], "nothing in the report"),
        (["fine", 3], "3, in part 2 of the report, can't go into a report"),
        ([pl.LazyFrame({"x": range(100_000)})], "more than 50,000 cells"),
    ],
)
def test_what_cannot_go_into_a_report_is_named(parts, message, tmp_path):
    with pytest.raises(sim.InputError, match=message):
        sim.write_report(parts, tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())
