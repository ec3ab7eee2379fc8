"""Skip-Buno-10's levels. `python -m benchmarks.levels check` measures their steps."""

from skipbo_sim.bots.network.levels import Ladder, Rung

LADDER = Ladder(
    (
        Rung("beginner", {"cards_ahead": 1, "overlooks": 0.3}),
        Rung("beginner", {}),
        *(Rung("casual", {}, attention) for attention in (0, 14, 28, 42, 56, 70, 85)),
    )
)
