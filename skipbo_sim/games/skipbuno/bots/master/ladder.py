"""Skip-Buno-10's levels. `python -m benchmarks.levels check` measures their steps."""

from skipbo_sim.bots.network.levels import Ladder, Rung

LADDER = Ladder(
    (
        Rung("beginner", {"cards_ahead": 1, "overlooks": 0.3}),
        Rung("beginner", {}),
        Rung("casual", {}),
        Rung("casual", {}, by_teacher=13),
        Rung("casual", {}, by_teacher=28),
        Rung("casual", {}, by_teacher=45),
        Rung("casual", {}, by_teacher=66),
        Rung("casual", {}, by_teacher=88),
        Rung("casual", {}, by_teacher=50, by_network=48),
    )
)
