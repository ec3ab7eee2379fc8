"""The few kinds of chart that findings use, in one look. Each is plain data until it is drawn."""

import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from skipbo_sim.findings.digits import Unit, rounded
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.messages import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's colours suit colour-blind readers. Markers and dashes tell series apart in grey.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#000000", "#56B4E9", "#D55E00")
_MARKERS = "osD^vPX*<>"
_DASHES = ("-", "--", "-.", ":")
GREY, _PALE = "#555555", "#BFDCEC"
MOST_SERIES = len(COLOURS)
MOST_DOTS = 60  # In all series together.
_MOST_INCHES, _LINE_INCHES = 7.5, 0.15  # A chart's height, and that of a line of its text.
_LINE_LETTERS = 34
_NARROW_INCHES = 6  # A narrower chart has its legend below it.
_LEAST_SPAN = 0.08  # Of an axis, as a share of its values. Then three digits tell its ticks apart.


def without_intervals(values: Array) -> Estimate:
    return Estimate(values, np.full(len(values), np.nan), np.full(len(values), np.nan))


def shortened(name: str, letters: int = _LINE_LETTERS - 5) -> str:
    """Cut in the middle, since versions of a bot differ at the end."""
    start = (letters - 3) // 2
    return name if len(name) <= letters else f"{name[:start]}...{name[start + 3 - letters :]}"


def short_names(names: Sequence[str]) -> list[str]:
    """With numbers, if what told them apart is cut."""
    short = list(map(shortened, names))
    if len(set(short)) < len(short):
        return [shortened(f"{number}: {name}") for number, name in enumerate(names, 1)]
    return short


def label(text: object, lines: int = 3, width: int = _LINE_LETTERS) -> str:
    """A name, folded so that a long one leaves room for the chart."""
    if "\n" in (name := printable(str(text))):
        return "\n".join(shortened(line, width) for line in name.split("\n")[:lines])
    for letters in range(lines * width, 0, -1):
        if len(folded := textwrap.wrap(shortened(name, letters), width)) <= lines:
            break
    return "\n".join(folded)


def _name_rows(axes: "Axes", names: Sequence[object], inches: float, margin: float) -> None:
    """Each row gets so many inches, or more for a long name, as far as a page has room."""
    room = (_MOST_INCHES - margin) / len(names)
    lines = int(np.clip(room / _LINE_INCHES - 0.4, 1, 3))
    labels = [label(name, lines) for name in names]
    if len(set(labels)) < len(set(map(str, names))):  # What told them apart was cut.
        labels = [label(f"{number}: {name}", lines) for number, name in enumerate(names, 1)]
    needed = _LINE_INCHES * (1.4 + max(text.count("\n") for text in labels))
    height = margin + len(names) * min(max(inches, needed), room)
    axes.figure.set_figheight(height)  # type: ignore[union-attr]
    every = math.ceil(_LINE_INCHES / room)
    axes.set_yticks(np.arange(len(names))[::every], labels[::every])


def _tick_format(unit: Unit) -> Callable[[float, object], str]:
    form = "{:zg}%" if unit == "percent" else "{:+zg}"

    def tick(value: float, _: object) -> str:
        text = form.format(round(100 * value, 9))
        # The axis may run past 100%, to leave room for a label.
        return "0" if text == "+0" else "" if value > 1.001 else text

    return tick


def _value_axis(axes: "Axes", side: str, name: str, unit: Unit) -> None:
    axis = getattr(axes, f"{side}axis")
    wide, tall = axes.figure.get_size_inches()  # type: ignore[union-attr]
    if side == "y":
        axis.set_label_text(label(name, 2 if tall > 3 else 3, min(_LINE_LETTERS, int(12 * tall))))
    else:
        axis.set_label_text(textwrap.fill(printable(name), min(56, int(9 * wide))))
    axis.grid(visible=True)
    ends = axis.get_view_interval()
    if (missing := _LEAST_SPAN * abs(ends).max() - np.ptp(ends)) > 0:
        getattr(axes, f"set_{side}lim")(ends[0] - missing / 2, ends[1] + missing / 2)
    axis.get_major_locator().set_params(steps=[1, 2, 5, 10])
    if unit in ("percent", "points"):
        axis.set_major_formatter(_tick_format(unit))


def _label_across(axes: "Axes", words: str) -> None:
    letters = int(13 * axes.figure.get_figwidth())  # type: ignore[union-attr]
    axes.set_xlabel(textwrap.fill(printable(words), letters))


def _error_bars(found: Estimate) -> Array:
    return np.nan_to_num([found.value - found.low, found.high - found.value]).clip(0)


def _legend(axes: "Axes", handles: list[Any], names: Sequence[str]) -> None:
    figure: Any = axes.figure
    if len(handles) > 1 and figure.get_figwidth() < _NARROW_INCHES:
        labels = [label(name, 1) for name in names]
        fitting = int(figure.get_figwidth() / (0.4 + 0.07 * max(map(len, labels))))
        lines = math.ceil(len(labels) / max(fitting, 1))
        look = {"ncols": math.ceil(len(labels) / lines), "columnspacing": 1, "handletextpad": 0.3}
        figure.legend(handles, labels, loc="outside lower center", borderpad=0, **look)
        figure.set_figheight(figure.get_figheight() + 0.2 * lines)
    elif len(handles) > 1:
        labels = [label(name, 2 if len(names) < 5 else 1) for name in names]
        axes.legend(handles, labels, loc="upper left", bbox_to_anchor=(1, 1))
        least = 1.0 + 0.2 * sum(text.count("\n") + 1 for text in labels)
        figure.set_figheight(max(figure.get_figheight(), least))


def _dots(axes: "Axes", series: Mapping[str, Estimate], size: int) -> list[Any]:
    handles = []
    for nth, found in enumerate(series.values()):
        places = np.arange(len(found.value)) + 0.6 * ((nth + 0.5) / len(series) - 0.5)
        look: dict[str, Any] = {"color": COLOURS[nth % 7], "marker": _MARKERS[nth % 10], "ms": size}
        handles.append(axes.errorbar(found.value, places, xerr=_error_bars(found), ls="", **look))
    return handles


@dataclass(frozen=True)
class Dots:
    """A row per name, with a dot and its interval for each series."""

    names: Sequence[object]
    series: Estimate | Mapping[str, Estimate]
    across: str
    unit: Unit = "number"
    reference: tuple[float, str] | None = None  # Where a line stands, and its label.
    margin: float | None = None  # Shaded grey on both sides of zero.

    def draw(self, axes: "Axes") -> None:
        series = {"": self.series} if isinstance(self.series, Estimate) else self.series
        rows = np.arange(len(self.names))
        if self.margin is not None:
            axes.axvspan(-self.margin, self.margin, color="#E3E3E3", lw=0)
        handles = _dots(axes, series, size=5)
        if len(series) == 1 and (self.reference or self.unit == "percent"):
            start, (found,) = self.reference[0] if self.reference else 0, series.values()
            axes.use_sticky_edges = not self.reference
            axes.barh(rows, np.nan_to_num(found.value - start), 0.5, start, color=_PALE)
        if len(series) == 1 and len(rows) <= 40:
            self._write_values(axes, next(iter(series.values())))
        if self.reference:
            at, words = self.reference
            axes.axvline(at, color=GREY, ls="--", lw=1)
            axes.text(
                at, 1.01, words, transform=axes.get_xaxis_transform(), ha="center", color=GREY
            )
        left, right = axes.get_xlim()
        room = 1.2 / axes.figure.get_figwidth() * (len(series) == 1)  # type: ignore[union-attr]
        axes.set_xlim(left, right + room * (right - left))
        _name_rows(axes, self.names, 0.17 + 0.08 * len(series), margin=0.85)
        axes.set_ylim(len(rows) - 0.5, -0.5)
        _value_axis(axes, "x", self.across, self.unit)
        _legend(axes, handles, list(series))

    def _write_values(self, axes: "Axes", found: Estimate) -> None:
        # On white, or a line behind it could hide a minus sign.
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        start = self.reference[0] if self.reference else -np.inf  # No label lies on a bar.
        for row in np.flatnonzero(np.isfinite(found.value)):
            at = np.nanmax([found.high[row], found.value[row], start]), row
            words = rounded(found[row], self.unit).removesuffix(" points")
            axes.annotate(words, at, (7, 0), textcoords="offset points", va="center", bbox=backing)


@dataclass(frozen=True)
class Bars:
    """A distribution over whole numbers, with intervals."""

    places: Array
    found: Estimate
    across: str
    up: str
    unit: Unit = "percent"

    def draw(self, axes: "Axes") -> None:
        errors = _error_bars(self.found)
        axes.bar(self.places, self.found.value, yerr=errors, color=COLOURS[0], error_kw={"lw": 0.7})
        axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
        _label_across(axes, self.across)
        _value_axis(axes, "y", self.up, self.unit)


@dataclass(frozen=True)
class Lines:
    """A line for each series, in a band that is its interval."""

    places: Array
    series: Mapping[str, Estimate]
    across: str
    up: str
    unit: Unit = "number"
    from_zero: bool = False
    marks: Sequence[int] = ()  # All the values of a scale, to show the whole of it.

    def draw(self, axes: "Axes") -> None:
        places, handles = self.places, []
        for nth, found in enumerate(self.series.values()):
            colour, marker = COLOURS[nth % 7], _MARKERS[nth % 10] if len(places) <= 15 else ""
            axes.fill_between(places, found.low, found.high, color=colour, alpha=0.2, lw=0)
            handles += axes.plot(places, found.value, _DASHES[nth % 4] + marker, color=colour, ms=4)
        if np.issubdtype(np.asarray(places).dtype, np.integer):
            axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
        _label_across(axes, self.across)
        _value_axis(axes, "y", self.up, self.unit)
        _legend(axes, handles, list(self.series))
        if self.from_zero:
            axes.set_ylim(bottom=0)
        if self.marks:
            axes.set(yticks=self.marks, ylim=(self.marks[0] - 0.5, self.marks[-1] + 0.5))


@dataclass(frozen=True)
class HeatMap:
    """A square of rates, coloured by their distance from a half. Each cell has its figure."""

    names: Sequence[object]
    rates: Estimate
    is_bold: Array
    key: str

    def draw(self, axes: "Axes") -> None:
        names, rates = self.names, self.rates.value
        image = axes.imshow(100 * rates, cmap="PuOr", vmin=0, vmax=100, aspect="auto")
        for row, column in np.argwhere(np.isfinite(rates)):
            rate = rates[row, column]
            look: dict[str, Any] = {
                "color": "white" if abs(rate - 0.5) > 0.3 else "black",
                "weight": "bold" if self.is_bold[row, column] else "normal",
                "size": min(9, 170 / len(names)),
            }
            axes.text(column, row, f"{100 * rate:.0f}", ha="center", va="center", **look)
        if len(names) <= 8 and all(len(str(name)) <= 16 for name in names):
            labels = list(map(label, names))
            axes.set_xticks(range(len(names)), labels, rotation=30, ha="right")
        else:  # The columns go by number, and the rows give the names.
            numbers = range(1, len(names) + 1)
            labels = [f"{number}: {name}" for number, name in zip(numbers, names, strict=True)]
            axes.set_xticks(range(len(names)), map(str, numbers), size=min(9, 190 / len(names)))
        _name_rows(axes, labels, 0.3, margin=1.5)
        axes.spines[:].set_visible(False)
        axes.set_xlabel(self.key)
        if len(names) <= 8:  # In a larger one, the cells need the room.
            axes.figure.colorbar(image, ax=axes, format="%d%%")


@dataclass(frozen=True)
class Grid:
    """A colour for each pair of two settings, where lines or dots would be too many."""

    rows: Sequence[object]
    columns: Sequence[object]
    values: Array  # Indexed by [row, column].
    down: str
    across: str
    key: str
    unit: Unit

    def draw(self, axes: "Axes") -> None:
        image = axes.imshow(self.values, cmap="viridis", aspect="auto")
        _name_rows(axes, self.rows, 0.2, margin=1.8)
        places = range(0, len(self.columns), math.ceil(len(self.columns) / 25))
        labels = [shortened(printable(str(self.columns[at])), 20) for at in places]
        axes.set_xticks(places, labels, rotation=90 * (sum(map(len, labels)) > 45))
        axes.set_ylabel(self.down)
        axes.set_xlabel(self.across)
        key = axes.figure.colorbar(image, ax=axes, label=label(self.key, 2))
        if self.unit in ("percent", "points"):
            key.ax.yaxis.set_major_formatter(_tick_format(self.unit))


@dataclass(frozen=True)
class Panel:
    heading: str
    series: Mapping[str, Estimate]
    unit: Unit
    wanted: tuple[float, float] | None  # Shaded. An end may be infinite.


@dataclass(frozen=True)
class Panels:
    """The same rows in several small panels, to weigh one figure against another."""

    names: Sequence[object]
    panels: Sequence[Panel]

    def draw(self, axes: "Axes") -> None:
        lines = math.ceil(len(self.panels) / 4)
        across, figure = math.ceil(len(self.panels) / lines), axes.figure
        cells = axes.get_subplotspec().subgridspec(lines, across)  # type: ignore[union-attr]
        axes.set_subplotspec(cells[0])
        for nth, panel in enumerate(self.panels):
            axes = figure.add_subplot(cells[nth]) if nth else axes
            handles = self._draw_panel(axes, panel)
            axes.set_yticks(range(len(self.names)), list(map(label, self.names)))
            axes.tick_params(labelleft=nth % across == 0)
            if nth == across - 1:
                _legend(axes, handles, list(panel.series))
        inches = lines * (0.9 + len(self.names) * (0.15 + 0.04 * len(handles)))
        figure.set_figheight(min(inches, _MOST_INCHES))  # type: ignore[union-attr]

    def _draw_panel(self, axes: "Axes", panel: Panel) -> list[Any]:
        handles = _dots(axes, panel.series, size=4)
        if panel.wanted:
            axes.update_datalim([(end, 0) for end in panel.wanted if math.isfinite(end)])
        axes.margins(x=0.12)
        left, right = axes.set_xlim(axes.get_xlim())
        if panel.wanted:
            axes.axvspan(*np.clip(panel.wanted, left, right), color="#DCEFE3", lw=0, zorder=0)
        axes.set_ylim(len(self.names) - 0.5, -0.5)
        is_whole = all(np.all(one.low % 1 == 0) for one in panel.series.values())
        axes.locator_params("x", nbins=2, integer=is_whole and panel.unit == "number")
        _value_axis(axes, "x", "", panel.unit)
        axes.set_xlabel(textwrap.fill(printable(panel.heading), 22), size=8)
        return handles


Plot: TypeAlias = Dots | Bars | Lines | HeatMap | Grid | Panels
