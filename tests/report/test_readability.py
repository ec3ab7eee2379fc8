"""What makes a report read like a log: too many digits, one phrase over and over, empty pages."""

import re
from collections import Counter
from pathlib import Path

import polars as pl
import pypdf
import pytest

import skipbo_sim as sim

PUBLISHED = sorted((Path(__file__).parents[2] / "reports").glob("*.pdf"))
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


def long_figures(text):
    """Counts are whole numbers, so they have no point and no percent sign."""
    figures = re.findall(r"(?<![\d.,])\d[\d,]*(?:\.\d+(?!\.?\d)|%)", text)
    return [one for one in figures if len(re.sub(r"\D", "", one).lstrip("0")) >= 5]


def repeated_phrases(text):
    """Numbers count as alike, or a sentence would pass by changing its figures."""
    words = re.findall(
        r"[^\W\d][\w'\N{RIGHT SINGLE QUOTATION MARK}-]*|#", NUMBER.sub("#", text.lower())
    )
    phrases = Counter(zip(*(words[start:] for start in range(6)), strict=False))
    # A table's row, with its label and figures, is no phrase.
    return [" ".join(p) for p, n in phrases.items() if n >= 6 and p.count("#") < 2]


def share_used(page):
    """How far down the text reaches, above the footer."""
    heights = []

    def note(text, matrix, text_matrix, *_):
        if text.strip():
            heights.append(pypdf.mult(text_matrix, matrix)[5] / page.mediabox.height)

    page.extract_text(visitor_text=note)
    return 1 - min(height for height in heights if height > 0.055)


def prose_of(page):
    """Without the labels of pictures and headline figures, which repeat on purpose."""
    found = []

    def note(text, matrix, text_matrix, font, size):
        if font and "Serif" in font["/BaseFont"]:
            found.append(text)

    page.extract_text(visitor_text=note)
    assert found
    return " ".join(found)


def assert_readable(path):
    pages = pypdf.PdfReader(path).pages
    for number, page in enumerate(pages, 1):
        text = page.extract_text()
        assert long_figures(text) == [], number
        assert repeated_phrases(prose_of(page)) == [], number


def test_the_checks_find_what_they_look_for():
    assert long_figures("0.72807 of 1,000,000, 29.4% or 1,234.5, 0.00078, v0.1.0, 12345%") == [
        "0.72807",
        "1,234.5",
        "12345%",
    ]
    sentences = [f"Under reading {n}: the first seat wins 2{n}.5% of games." for n in range(6)]
    assert repeated_phrases(" ".join(sentences)) and not repeated_phrases(" ".join(sentences[1:]))


@pytest.mark.parametrize("path", PUBLISHED, ids=lambda path: path.stem)
def test_a_published_report_is_readable(path):
    assert_readable(path)


@pytest.mark.parametrize(
    ("game", "rules"), [("jackpot", {"max_turns": 40}), ("skipbuno", {"rounds": 10})]
)
def test_a_fresh_runs_report_is_readable_and_its_pages_are_full(game, rules, tmp_path):
    run = sim.simulate(game, "planner,planner,greedy,greedy", 2400, rules=rules)
    path = run.report(tmp_path / "run.pdf")
    assert_readable(path)
    assert min(map(share_used, pypdf.PdfReader(path).pages[1:-1])) > 0.7


def test_a_charts_ticks_have_three_digits_however_close_its_figures_are():
    table = {"n": [1, 2], "x": [1234.001, 1234.002], "low": [1234.0] * 2, "high": [1234.003] * 2}
    for kind in ("dots", "lines"):
        chart = sim.Chart(kind, value="x", by="n")
        axes = sim.Finding(title="", table=pl.DataFrame(table), chart=chart).plot().axes[0]
        ticks = axes.get_xticks() if kind == "dots" else axes.get_yticks()
        assert len(ticks) > 2 and not (ticks % 10).any()
