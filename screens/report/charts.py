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
    """A title, and two plots on the same axes, as rows of text."""

    title: str
    chosen: Sequence[str]
    others: Sequence[str]


def chart_pool(report: Report, pool: str, chosen: FighterRecord, box: Box) -> Chart:
    """One fighter's pool over the fight, and given room, the others' behind it. None is flat."""
    changed = [each for each in report.fighters if each.changed(pool)]
    deep = _is_deep(report, pool)
    series = _spent if deep else list
    own = [series(each.pools[pool]) for each in changed if each is chosen]
    others = [series(each.pools[pool]) for each in changed if each is not chosen]
    if own and box.height < LEAST_HEIGHT_FOR_OTHERS:
        others = []
    readings = [reading for each in own + others for reading in each]

    def plotted(all_series: list[list[PoolReading]], marker: str, is_filled: bool) -> list[str]:
        if not all_series:
            return []
        plot = _axes(report, _span(readings, deep), box)
        for series in all_series:
            plot.plot(*_stairs(series), marker=marker, fillx=is_filled)
        return Text.from_ansi(plot.build()).plain.splitlines()

    # Braille would be finer than quarter blocks, but many terminal fonts lack it.
    return Chart(_title(pool, deep, chosen), plotted(own, "hd", True), plotted(others, "·", False))


def _is_deep(report: Report, pool: str) -> bool:
    """Whether the fight barely dented it. Its level would be a flat line, so its use is charted."""
    everyone = [each.pools[pool] for each in report.fighters if each.changed(pool)]
    return all(0 <= e.value < BARELY * e.most for readings in everyone for e in _spent(readings))


def _spent(readings: Sequence[PoolReading]) -> list[PoolReading]:
    return [each._replace(value=readings[0].value - each.value) for each in readings]


def _title(pool: str, deep: bool, chosen: FighterRecord) -> str:
    subject = f"{pool} spent" if deep else pool
    if not chosen.changed(pool):
        return f"{subject} · the others; no change for {chosen.name}"
    first, last = chosen.pools[pool][0], chosen.pools[pool][-1]
    change, most = last.value - first.value, figure(last.most, 1)
    if deep:
        return f"{pool} · {chosen.name} spent {figure(-change, 1)} of {most}"
    ending = f"{pool} · {chosen.name} ends at {figure(last.value, 1)} of {most}"
    return f"{ending}, down {figure(-change, 1)}" if change < 0 else ending


def _axes(report: Report, span: tuple[float, float], box: Box) -> Plot:
    plot = Plot()
    plot.plotsize(box.width, box.height)
    plot.theme("clear")
    plot.frame(False)
    low, high = span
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


def _span(readings: Sequence[PoolReading], deep: bool) -> tuple[float, float]:
    """The whole pool, or all that was spent of a deep one."""
    values = [each.value for each in readings]
    whole = 0 if deep else max(each.most for each in readings)
    return min(0, *values), max(whole, *values, 1e-6)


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
