"""Charts stay legible up to the limits of the tools that make them."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import skipbo_sim as sim
from skipbo_sim.lab.contests.standings import Standings, Tournament
from skipbo_sim.lab.contests.tournament import MAX_BOTS


def assert_legible(figure):
    FigureCanvasAgg(figure).draw()
    axes, page = figure.axes[0], figure.bbox.padded(1)
    assert axes.bbox.width > 0.35 * figure.bbox.width
    legend = axes.get_legend().get_texts() if axes.get_legend() else []
    for texts in (axes.get_yticklabels(), legend):
        boxes = [text.get_window_extent() for text in texts]
        assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
        assert len({text.get_text() for text in texts}) == len(texts)
    for box in (axes.get_tightbbox(), axes.xaxis.label.get_window_extent()):
        assert page.contains(*box.p0) and page.contains(*box.p1)


def league(bots):
    names = [
        f"expert(aim_doors=false, block=true, caution={n}, look_ahead=3, save=true)"
        for n in range(bots)
    ]
    wins = np.random.default_rng(0).binomial(10, 0.5, (16, bots, bots)) * (
        1 - np.eye(bots, dtype=int)
    )
    games = wins + wins.swapaxes(1, 2)
    mixed = {size: (wins.sum(axis=2), size * games.sum(axis=2)) for size in (3, 4)}
    return Tournament(Standings(names, wins, games, mixed, "Made up.", [], 160))


@pytest.mark.parametrize("bots", [14, MAX_BOTS])
def test_a_tournament_of_many_bots_with_long_names(bots):
    found = league(bots)
    for name in found.tables:
        assert_legible(found.plot(name))


@pytest.mark.parametrize(("stocks", "chips"), [(3, 20), (4, 7), (3, 7)])
def test_a_sweep_of_two_settings(stocks, chips):
    vary = {"stock_size": range(1, stocks + 1), "orange_chips": range(chips)}
    assert_legible(sim.sweep(vary, games=10, measures="turns", jobs=1).plot())
