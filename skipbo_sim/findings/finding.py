"""An answer that prints itself, shows in a notebook and draws its chart."""

from typing import TYPE_CHECKING

from skipbo_sim.findings.content import Content
from skipbo_sim.findings.formats import as_html, as_text
from skipbo_sim.support.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Finding(Content):
    """What a table, an experiment or a comparison found. Print it, or take `table` or `plot()`.

    To make your own, give a `title` and a polars or pandas `table`. In it, the columns `low` and
    `high` bound the column before them, and `x_low` and `x_high` bound `x`.
    """

    def plot(self) -> "Figure":
        """Its chart, as a matplotlib Figure."""
        from skipbo_sim.findings.figure import figure_of  # matplotlib is slow to import.

        if not (plot := self._plot()):
            raise InputError(
                'This finding has no chart. Make it with one, as in chart=sim.Chart("dots",'
                ' value="won", by="seat").'
            )
        return figure_of(plot.draw, self.title, self._caption)

    __str__ = __repr__ = as_text
    _repr_html_ = as_html
