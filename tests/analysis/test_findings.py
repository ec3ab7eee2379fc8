"""Findings are data: they survive pickling, and users can make their own."""

import copy
import io
import pickle
import sys

import pandas as pd
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.findings.formats import FORMATS, cells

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
    others = (
        sim.sweep({"doors": [1, 2]}, **small),
        sim.sensitivity(**small),
        sim.balance(players=2, **small),
        sim.tactics("planner", **small),
        sim.advise(sim.new_game(), playouts=4),
        *(sim.experiment(name, **small) for name in ("chip_value", "catching_up")),
    )
    for result in (*map(run.finding, run.tables), tournament, comparison, tuned, charted, *others):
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


def test_a_users_finding_keeps_its_labels_and_whatever_is_no_interval():
    table = pd.DataFrame({"bot": ["a"], "low": [1], "high": [20001.0]}, index=["first"])
    assert cells(mine(table=table)).rows == [["first", "a", "1", "20,001"]]


def test_columns_of_other_types_become_text():
    finding = mine(table=pl.DataFrame({"hand": [[1, 2]], "day": pl.Series([0]).cast(pl.Date)}))
    assert all("1970" in form(finding) for form in FORMATS.values())


def test_a_users_chart_shows_the_columns_that_it_names():
    (line,) = mine(chart=sim.Chart("lines", value="won", by="wilds")).plot().axes[0].lines
    assert line.get_xydata().tolist() == [[0, 0.22], [1, 0.31]]


def test_a_finding_without_a_chart_says_how_to_give_it_one():
    with pytest.raises(sim.InputError, match="has no chart"):
        mine().plot()


def test_a_finding_prints_where_the_output_is_not_utf8(monkeypatch):
    printed = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", printed)
    print(mine(title="Żubr é"), flush=True)
    text = printed.buffer.getvalue().decode("cp1252")
    assert "\\u017bubr é" in text and "-----" in text and "?" not in text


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


def test_a_line_never_ends_inside_an_option():
    for letters in range(80, 100):
        assert "--house-rules" in str(mine(sentences=["a" * letters + " --house-rules mine.py"]))
