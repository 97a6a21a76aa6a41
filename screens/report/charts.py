"""Charts on the canvas. Only the report imports this, so only it pays for the plotting library."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual_plotext import Plot

from screens.toolkit.drawing.canvas import Box, Canvas
from tracker.analysis.report import FighterRecord, PoolReading, Report
from tracker.engine.numbers import figure, round_half_up

CELLS_A_TICK = 10
BARELY = 0.1
LEAST_HEIGHT_FOR_OTHERS = 12


class Chart(NamedTuple):
    """Two plots on the same axes, as rows of text."""

    chosen: Sequence[str]
    others: Sequence[str]


def chart_pool(report: Report, pool: str, chosen: FighterRecord, box: Box) -> Chart:
    """One fighter's pool over the fight, and given room, everyone else's behind it."""
    own = [chosen.pools[pool]] if pool in chosen.pools else []
    others = [e.pools[pool] for e in report.fighters if pool in e.pools and e is not chosen]
    if own and box.height < LEAST_HEIGHT_FOR_OTHERS:
        others = []
    readings = [reading for series in own + others for reading in series]

    def plotted(all_series: list[list[PoolReading]], marker: str, is_filled: bool) -> list[str]:
        if not all_series:
            return []
        plot = _axes(report, readings, box)
        for series in all_series:
            plot.plot(*_stairs(series), marker=marker, fillx=is_filled)
        return Text.from_ansi(plot.build()).plain.splitlines()

    # An area would make a pool look nearly empty on an axis that does not begin at 0.
    from_zero = bool(readings) and _span(readings)[0] <= 0
    # Braille would be finer than quarter blocks, but many terminal fonts lack it.
    return Chart(plotted(own, "hd", from_zero), plotted(others, "·", False))


def _axes(report: Report, readings: Sequence[PoolReading], box: Box) -> Plot:
    plot = Plot()
    plot.plotsize(box.width, box.height)
    plot.theme("clear")
    plot.frame(False)
    low, high = _span(readings)
    middle = (low + high) / 2
    ticks = [low, round_half_up(middle) if high - low >= 2 else middle, high]
    labels = [figure(tick, 0 if high - low >= 10 else 1) for tick in ticks]
    plot.ylim(low, high)
    plot.yticks(ticks, [f"{label:>5} " for label in labels])
    first = min(report.times.values())
    plot.xlim(first, max(report.steps, first + 1))
    times = _spaced_times(report, (report.steps - first) * CELLS_A_TICK / box.width)
    plot.xticks([report.times[each] for each in times], times)
    return plot


def _span(readings: Sequence[PoolReading]) -> tuple[float, float]:
    """The whole pool; or, for one so deep that a fight barely dents it, the part that was used."""
    least = min(each.value for each in readings)
    full = max(max(each.value, each.most) for each in readings)
    if 0 < full - least < BARELY * full:
        return least - (full - least) / 4, full
    return min(0, least), max(full, 1e-6)


def _stairs(readings: Sequence[PoolReading]) -> tuple[list[int], list[float]]:
    """A pool holds its value until the next reading."""
    positions: list[int] = []
    values: list[float] = []
    for position, value, _ in readings:
        if values and values[-1] != value:
            positions.append(position)
            values.append(values[-1])
        positions.append(position)
        values.append(value)
    return positions, values


def _spaced_times(report: Report, least_gap: float) -> list[str]:
    times: list[str] = []
    for time, position in report.times.items():
        if not times or position - report.times[times[-1]] >= least_gap:
            times.append(time)
    return times


def draw_chart(canvas: Canvas, box: Box, chart: Chart, style: str) -> None:
    for rows, curve_style in ((chart.others, "faint"), (chart.chosen, style)):
        for y, row in enumerate(rows[: box.height], box.y):
            for x, glyph in enumerate(row[: box.width], box.x):
                if glyph != " ":
                    canvas.put(x, y, glyph, "dim" if glyph.isascii() else curve_style)
