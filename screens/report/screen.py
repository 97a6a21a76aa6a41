"""The after-action report: attacks, hits and luck, and each pool over time."""

import math
from functools import partial

from screens.panes.units import length
from screens.report.charts import Chart, chart_pool, draw_chart
from screens.toolkit.bars import draw_title_bar
from screens.toolkit.common_keys import COMMON_KEYS
from screens.toolkit.drawing.borders import draw_frames, draw_title
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit_name, width_of
from screens.toolkit.drawing.theme import side_style
from screens.toolkit.keys import Keys
from screens.toolkit.modes.mode import ModeArea, scrolled
from screens.toolkit.screen import BaseScreen
from tracker.analysis.recording import LineOfPlay
from tracker.analysis.report import FighterRecord, Report, report_on
from tracker.engine.errors import Refusal
from tracker.engine.numbers import figure, round_half_up
from tracker.engine.progress import describe
from tracker.engine.text import counted
from tracker.engine.views.elements import Line, Span, line

REPORT_KEYS = Keys(COMMON_KEYS)

LEAST_CHART_WIDTH, LEAST_CHART_HEIGHT = 50, 10
MOST_LUCK_CELLS = 24
# In hits. Without it, half a hit's bad luck could fill the bar.
LEAST_EXTREME_LUCK = 3
# The headings of a record's figures, with the cells that each takes.
LEFT, RIGHT = {"Fate": 11}, {"Attacks": 7, "Hits": 4, "Expected": 8, "Struck": 8}
LUCK_WIDTH = len("+10.0 very unlucky")


def open_report(screen: BaseScreen, name: str, played: LineOfPlay) -> None:
    board = played.view(played.last).board
    if board.phase == "setup" or not board.tokens:
        raise Refusal("There is nothing to report until the fight has started")
    describe("Working out the report")
    report = report_on(played)
    screen.close_all()
    screen.app.push_screen(ReportScreen(name, board.unit, report))


class ReportScreen(BaseScreen):
    KEYS = REPORT_KEYS

    def __init__(self, name: str, unit: str | None, report: Report) -> None:
        super().__init__()
        self.fight_name, self.unit, self.report = name, unit, report
        self.sides = list(dict.fromkeys(each.side for each in self.report.fighters))
        self.index = 0
        self.top = 0
        self.first_pool = 0
        self._plots: dict[tuple[str, int, Box], Chart] = {}

    @property
    def chosen(self) -> FighterRecord:
        return self.report.fighters[self.index]

    def choose(self, index: int) -> None:
        self.index = index % len(self.report.fighters)

    def footer(self) -> list[str]:
        return ["next_record", *["next_pool"] * (len(self.report.pools) > 1), "leave", "help"]

    def explanation(self) -> tuple[str, list[Line]]:
        return "Help: the report", [
            line("Expected is the sum of the chances that a fighter's attacks had beforehand."),
            line("Luck is hits less that: lucky past one standard deviation, and very past two."),
            line("Struck is how many of the attacks on them hit."),
            line(
                "A chart shows the chosen fighter as an area and, given room, the others as lines."
            ),
        ]

    def paint(self, canvas: Canvas, box: Box) -> ModeArea:
        report, rounds = self.report, Span(counted(self.report.rounds, "round"), "dim")
        draw_title_bar(canvas, box.row(0), self.fight_name, "report", report.outcome, rounds)
        body = Box(box.x, box.y + 1, box.width, box.height - 1)
        most = body.height - LEAST_CHART_HEIGHT + 1 if body.height < 30 else body.height // 2
        height = min(len(report.fighters) + 3, most) if report.pools else body.height
        table = body._replace(height=height)
        charts = self._charts(Box(body.x, table.bottom - 1, body.width, body.height - height + 1))
        draw_frames(canvas, [table, *charts.values()])
        self._draw_table(canvas, table)
        for pool, frame in charts.items():
            self._draw_chart(canvas, frame, pool, is_one_of_many=len(charts) < len(report.pools))
        return ModeArea(body, body)

    def paint_prompt(self, canvas: Canvas, box: Box) -> None:
        record = self.chosen
        deeds = [counted(record.wounded, "wound") if record.wounded else "unwounded"]
        deeds += [counted(record.boosts, "boost")] * bool(record.boosts)
        deeds += [
            f"moved {length(record.moved, self.unit, self.lunge.config.units == 'feet')}"
        ] * bool(record.moved)
        about = [Span(record.name, "strong"), Span(f"  {record.side} · {' · '.join(deeds)}", "dim")]
        canvas.write_line(box.x, box.y, about, box.width)
        canvas.write(box.x, box.y + 1, "; ".join(record.wounds), "warn", box.width)

    def _style(self, record: FighterRecord) -> str:
        return side_style(self.sides.index(record.side))

    def _draw_table(self, canvas: Canvas, frame: Box) -> None:
        fighters, inside = self.report.fighters, frame.inset(1, 1)
        rows = inside.height - 1
        self.top = scrolled(self.top, self.index, len(fighters), rows)
        aside = f"{self.index + 1} of {len(fighters)}" if len(fighters) > rows else ""
        draw_title(canvas, frame, "Attacks and luck", aside=aside)
        names = min(frame.width // 4 - 2, max(8, *(width_of(each.name) for each in fighters)))
        headings = {heading: heading for heading in self.chosen.figures()}
        _draw_figures(canvas, inside.row(0), inside.x + names + 3, headings, "dim")
        extreme = max(LEAST_EXTREME_LUCK, *(abs(each.luck) for each in fighters))
        for number, record in enumerate(fighters[self.top : self.top + rows]):
            row = inside.row(number + 1)
            canvas.write(row.x + 1, row.y, fit_name(record.name, names), self._style(record))
            x = _draw_figures(canvas, row, row.x + names + 3, record.figures(), "plain")
            _draw_luck(canvas, Box(x, row.y, row.right - x - 1, 1), record, extreme)
            canvas.on_click(row, partial(self.choose, self.top + number))
            if record is self.chosen:
                canvas.write(row.x, row.y, "›", "accent")
                canvas.shade(row, "selected")
        canvas.wheels.append((frame, lambda step: self.choose(self.index + step)))

    def _charts(self, area: Box) -> dict[str, Box]:
        """As many pools as there is room for, in frames that share their edges."""
        pools = self.report.pools
        if not pools:
            return {}
        most_rows = max(1, area.height // LEAST_CHART_HEIGHT)
        count = min(len(pools), most_rows * max(1, area.width // LEAST_CHART_WIDTH))
        rows = min(most_rows, count)
        columns = math.ceil(count / rows)
        rows = math.ceil(count / columns)
        charts = {}
        for index in range(count):
            row, column = divmod(index, columns)
            in_row = min(columns, count - row * columns)
            left, right = ((area.width - 1) * each // in_row for each in (column, column + 1))
            top, bottom = ((area.height - 1) * each // rows for each in (row, row + 1))
            box = Box(area.x + left, area.y + top, right - left + 1, bottom - top + 1)
            charts[pools[(self.first_pool + index) % len(pools)]] = box
        return charts

    def _draw_chart(self, canvas: Canvas, frame: Box, pool: str, is_one_of_many: bool) -> None:
        pools, record, inside = self.report.pools, self.chosen, frame.inset(2, 1)
        aside = f"← {pools.index(pool) + 1} of {len(pools)} →" if is_one_of_many else ""
        title = f"{pool} · {record.name}"
        # The chart of a deep pool shows only its top, and so would make it look nearly spent.
        if readings := record.pools.get(pool):
            title += f" ends at {figure(readings[-1].value, 1)} of {figure(readings[-1].most, 1)}"
        draw_title(canvas, frame, title, aside=aside)
        if (key := (pool, self.index, inside)) not in self._plots:
            self._plots[key] = chart_pool(self.report, pool, record, inside)
        draw_chart(canvas, inside, self._plots[key], self._style(record))


def _draw_figures(canvas: Canvas, row: Box, x: int, figures: dict[str, str], style: str) -> int:
    cells = [figures[heading].ljust(width) for heading, width in LEFT.items()]
    cells += [figures[heading].rjust(width) for heading, width in RIGHT.items()]
    text = f"{' '.join(cells)}  {figures['Luck']:<{LUCK_WIDTH}}"
    return canvas.write(x, row.y, text[: row.right - x], style)


def _draw_luck(canvas: Canvas, box: Box, record: FighterRecord, extreme: float) -> None:
    """A bar to the left for bad luck and to the right for good, where there is room."""
    half = min(MOST_LUCK_CELLS, (box.width - 1) // 2)
    if half < 3:
        return
    cells, middle = round_half_up(half * abs(record.luck) / extreme), box.x + half
    canvas.write(middle, box.y, "│", "frame")
    start, style = (middle + 1, "good") if record.luck > 0 else (middle - cells, "bad")
    canvas.write(start, box.y, "■" * cells, "faint" if record.fortune == "fair" else style)


@REPORT_KEYS.on("next_record", "down", label="fighter")
def next_record(screen: ReportScreen) -> None:
    """Chart the next fighter."""
    screen.choose(screen.index + 1)


@REPORT_KEYS.on("previous_record", "up", label="previous fighter")
def previous_record(screen: ReportScreen) -> None:
    """Chart the fighter before."""
    screen.choose(screen.index - 1)


@REPORT_KEYS.on("next_pool", "right", "tab", label="pool")
def next_pool(screen: ReportScreen) -> None:
    """Chart the next pool."""
    screen.first_pool += 1


@REPORT_KEYS.on("previous_pool", "left", "shift+tab")
def previous_pool(screen: ReportScreen) -> None:
    """Chart the pool before."""
    screen.first_pool -= 1


@REPORT_KEYS.on("close", "escape")
def close(screen: ReportScreen) -> None:
    """Go back."""
    screen.lunge.leave_screen()
