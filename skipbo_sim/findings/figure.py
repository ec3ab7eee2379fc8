"""The figure that a chart is drawn on. It looks the same whatever the user's settings."""

import io
import textwrap
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from skipbo_sim.findings.charts import GREY
from skipbo_sim.support.messages import printable

_STYLE = {
    "text.parse_math": False,  # A dollar sign in a bot's name is a dollar sign.
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#E3E3E3",
    "legend.frameon": False,
    "svg.hashsalt": "skipbo-sim",  # The same chart gives the same bytes.
}


def _our_look() -> AbstractContextManager[None]:
    kept: Any = matplotlib.rcParams.find_all("fonttype")  # How text is stored, not how it looks.
    return matplotlib.style.context(["default", _STYLE, kept])


class ChartFigure(Figure):
    """matplotlib reads its settings again when it draws and when it saves."""

    def draw(self, renderer: Any) -> None:
        with _our_look():
            super().draw(renderer)

    def savefig(self, *arguments: Any, **named: Any) -> None:
        with _our_look():
            super().savefig(*arguments, **named)

    def _repr_png_(self) -> bytes:
        """Shows in a notebook without pyplot, which would keep every figure alive."""
        image = io.BytesIO()
        self.savefig(image, format="png", dpi=110)
        return image.getvalue()


def figure_of(
    draw: Callable[[Axes], None],
    title: str = "",
    caption: str = "",
    inches: tuple[float, float] = (6.8, 2.9),
) -> Figure:
    """A chart with a row for each name takes the height that it needs."""
    with _our_look():
        figure = ChartFigure(figsize=inches, layout="constrained")
        draw(figure.add_subplot())
        if title:
            figure.set_figheight(figure.get_figheight() + 0.8)
            lines = textwrap.fill(printable(title), 72)
            figure.suptitle(lines, x=0.01, ha="left", weight="bold", size=11)
            lines = textwrap.fill(printable(caption), 120)
            figure.supxlabel(lines, x=0.01, ha="left", size=7, color=GREY)
    return figure
