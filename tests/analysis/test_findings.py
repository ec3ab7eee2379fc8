"""Findings are data: they survive pickling, and users can make their own."""

import copy
import pickle

import pandas as pd
import polars as pl
import pypdf
import pytest

import skipbo_sim as sim
from skipbo_sim.analysis.findings.formats import FORMATS, cells
from skipbo_sim.report.pdf import Chapter, Report, write_pdf

WILDS = {"wilds": [1, 0], "won": [0.31, 0.22], "low": [0.28, 0.19], "high": [0.34, 0.25]}


def mine(**more):
    return sim.Finding(**{"title": "Wilds", "table": pl.DataFrame(WILDS), **more})


def test_every_kind_of_result_survives_pickling_and_copying():
    small = {"games": 40, "rules": {"stock_size": 4}}
    run = sim.simulate(bots="planner,greedy", **small)
    tournament = sim.tournament("greedy,planner", **small)
    comparison, tuned = (
        sim.compare("greedy", "planner", **small),
        sim.tune(vary="caution", generations=1, confirm=40, **small),
    )
    charted = mine(chart=sim.Chart("dots", value="won", by="wilds"))
    for result in (*map(run.finding, run.tables), tournament, comparison, tuned, charted):
        for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
            assert type(twin) is type(result) and str(twin) == str(result)
    assert (
        pickle.loads(pickle.dumps(comparison)).plot()._repr_png_() == comparison.plot()._repr_png_()
    )


@pytest.mark.parametrize(
    "table", [pl.DataFrame(WILDS), pl.LazyFrame(WILDS), pd.DataFrame(WILDS).set_index("wilds")]
)
def test_a_users_table_prints_with_its_intervals(table):
    finding = mine(table=table, units={"won": "percent"}, sentences="Wilds help.")
    assert cells(finding).rows == [["1", "31% (28 to 34)"], ["0", "22% (19 to 25)"]]
    assert finding.table.to_dict("list") == WILDS and finding.sentences == ("Wilds help.",)


def test_columns_of_other_types_become_text():
    finding = mine(table=pl.DataFrame({"hand": [[1, 2]], "day": pl.Series([0]).cast(pl.Date)}))
    assert all("1970" in form(finding) for form in FORMATS.values())


def test_a_users_chart_shows_the_columns_that_it_names():
    (line,) = mine(chart=sim.Chart("lines", value="won", by="wilds")).plot().axes[0].lines
    assert line.get_xydata().tolist() == [[0, 0.22], [1, 0.31]]


def test_a_finding_without_a_chart_goes_into_a_report(tmp_path):
    report = Report("Mine", [], [Chapter("Hands", [mine()], [], [])], [], [])
    pages = pypdf.PdfReader(write_pdf(report, tmp_path / "mine.pdf")).pages
    assert "0.31" in " ".join(page.extract_text() for page in pages)
    with pytest.raises(sim.InputError, match="has no chart"):
        mine().plot()


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"table": [1, 2]}, "polars or pandas"),
        ({"headings": {"wins": "Wins"}}, "column 'wins'.*Choose from: wilds, won"),
        ({"units": {"won": "percnt"}}, "Did you mean 'percent'"),
        ({"chart": "dots"}, "sim.Chart or None"),
        ({"chart": sim.Chart("pie", value="won", by="wilds")}, "kind of chart"),
        ({"chart": sim.Chart("dots", value="won", by="seat")}, "column 'seat'"),
    ],
)
def test_a_slip_is_named_when_the_finding_is_made(slip, message):
    with pytest.raises(sim.InputError, match=message):
        mine(**slip)
