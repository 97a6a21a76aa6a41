"""The after-action report: what decided the fight, how each fighter fared, and what it spent."""

import math
from functools import partial

from screens.panes.units import length
from screens.report.charts import Chart, chart_pool, draw_chart
from screens.report.opening import opening_lines
from screens.report.table import Figures
from screens.toolkit.bars import draw_title_bar
from screens.toolkit.common_keys import COMMON_KEYS
from screens.toolkit.drawing.borders import draw_frames, draw_title
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit_name, width_of, wrap_line
from screens.toolkit.drawing.theme import side_style
from screens.toolkit.keys import Keys
from screens.toolkit.modes.mode import ModeArea, scrolled
from screens.toolkit.screen import BaseScreen
from tracker.analysis.recording import LineOfPlay
from tracker.analysis.report import FighterRecord, Report, report_on
from tracker.engine.errors import Refusal
from tracker.engine.progress import describe
from tracker.engine.text import counted
from tracker.engine.views.board import Board
from tracker.engine.views.elements import Line, Span, line

REPORT_KEYS = Keys(COMMON_KEYS)

LEAST_CHART_WIDTH, LEAST_CHART_HEIGHT = 50, 10
LEAST_OPENING = 7  # In lines.
TALL = 36  # With so many rows, the opening and the charts are shown together.


def report_screen(name: str, played: LineOfPlay) -> "ReportScreen":
    board = played.view(played.last).board
    if board.phase == "setup" or not board.tokens:
        raise Refusal("There is nothing to report until the fight has started")
    describe("Working out the report")
    report = report_on(played)
    return ReportScreen(name, board, report)


class ReportScreen(BaseScreen):
    KEYS = REPORT_KEYS

    def __init__(self, name: str, board: Board, report: Report) -> None:
        super().__init__()
        self.fight_name, self.unit, self.report = name, board.unit, report
        self.in_feet = board.in_feet
        self.sides = list(dict.fromkeys(each.side for each in self.report.fighters))
        self.index = 0
        self.top = 0
        self.page = 0
        self.pools = report.pools
        self._plots: dict[tuple[str, int, Box], Chart] = {}

    @property
    def chosen(self) -> FighterRecord:
        return self.report.fighters[self.index]

    def is_game_in_feet(self) -> bool:
        return self.in_feet

    def choose(self, index: int) -> None:
        self.index = index % len(self.report.fighters)

    def footer(self) -> list[str]:
        paging = ["next_pool"] if self.pools else []
        return ["next_record", *paging, "leave", "help"]

    def explanation(self) -> tuple[str, list[Line]]:
        return "Help: the report", [
            line("Hits is how many of a fighter's attacks hit; Struck, of the attacks on them."),
            line("Expected is the sum of the chances that their attacks had beforehand."),
            line("Luck is hits less that: lucky past one standard deviation, and very past two."),
            line("Only pools that changed are charted: the chosen fighter's as an area, and"),
            line("given room, the others' as lines."),
        ]

    def paint(self, canvas: Canvas, box: Box) -> ModeArea:
        report, rounds = self.report, Span(counted(self.report.rounds, "round"), "dim")
        draw_title_bar(canvas, box.row(0), self.fight_name, "report", report.outcome, rounds)
        body = Box(box.x, box.y + 1, box.width, box.height - 1)
        # Frames share their edges, so each below the first takes one row for its border.
        table_rows = len(report.fighters) + 2
        chart_rows = LEAST_CHART_HEIGHT - 1 if self.pools else 0
        spare = body.height - 2 - table_rows - (chart_rows if body.height >= TALL else 0)
        opening = opening_lines(report.write_up, body.width - 4, max(LEAST_OPENING, spare))
        together = body.height >= TALL or len(opening) + chart_rows <= spare
        # Without room for both, the opening is the first page and each chart is another.
        first_chart = self.page if together else self.page % (len(self.pools) + 1) - 1
        has_opening, has_charts = together or first_chart < 0, bool(self.pools) and first_chart >= 0
        top, table = body.one_above_the_other(len(opening) + 2 if has_opening else 1)
        charts = {}
        if has_charts:
            most = min(table.height - chart_rows, body.height // 2)
            table, below = table.one_above_the_other(min(table_rows + 1, most))
            charts = self._charts(below, first_chart)
        draw_frames(canvas, [*([top] if has_opening else []), table, *charts.values()])
        if has_opening:
            self._draw_opening(canvas, top, opening, hides_charts=bool(self.pools) and not charts)
        self._draw_table(canvas, table)
        for pool, frame in charts.items():
            self._draw_chart(canvas, frame, pool, is_one_of_many=len(charts) < len(self.pools))
        return ModeArea(body, body)

    def paint_prompt(self, canvas: Canvas, box: Box) -> None:
        record = self.chosen
        deeds = [counted(record.wounded, "wound") if record.wounded else "unwounded"]
        if record.boosts:
            deeds.append(counted(record.boosts, "boost"))
        if record.moved:
            deeds.append(f"moved {length(record.moved, self.unit, self.feet)}")
        about = [Span(record.name, "strong"), Span(f"  {record.side} · {' · '.join(deeds)}", "dim")]
        wounds = Span("; ".join(record.wounds), "warn")
        lines: list[Line] = [about, [wounds]]
        if width_of(wounds.text) > box.width:
            lines = wrap_line([Span(f"{record.name}: ", "strong"), wounds], box.width)
        canvas.write_lines(box, lines)

    def _style(self, record: FighterRecord) -> str:
        return side_style(self.sides.index(record.side))

    def _draw_opening(
        self, canvas: Canvas, frame: Box, opening: list[Line], hides_charts: bool
    ) -> None:
        aside = f"{counted(len(self.pools), 'chart')} →" if hides_charts else ""
        draw_title(canvas, frame, "Turning points", aside=aside)
        canvas.write_lines(frame.inset(2, 1), opening)

    def _draw_table(self, canvas: Canvas, frame: Box) -> None:
        fighters, inside = self.report.fighters, frame.inset(1, 1)
        rows = inside.height - 1
        self.top = scrolled(self.top, self.index, len(fighters), rows)
        aside = f"{self.index + 1} of {len(fighters)}" if len(fighters) > rows else ""
        draw_title(canvas, frame, "Fighters", aside=aside)
        names = min(frame.width // 4 - 2, max(8, *(width_of(each.name) for each in fighters)))
        left = inside.x + names + 3
        beside = Box(left, inside.y, inside.right - left - 1, inside.height)
        figures = Figures(self.report, beside.width)
        figures.draw_headings(canvas, beside.row(0))
        for number, record in enumerate(fighters[self.top : self.top + rows]):
            row = inside.row(number + 1)
            canvas.write(row.x + 1, row.y, fit_name(record.name, names), self._style(record))
            figures.draw(canvas, beside.row(number + 1), record)
            canvas.on_click(row, partial(self.choose, self.top + number))
            if record is self.chosen:
                canvas.write(row.x, row.y, "›", "accent")
                canvas.shade(row, "selected")
        canvas.wheels.append((frame, lambda step: self.choose(self.index + step)))

    def _charts(self, area: Box, first: int) -> dict[str, Box]:
        """As many pools as there is room for, in frames that share their edges."""
        pools = self.pools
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
            charts[pools[(first + index) % len(pools)]] = box
        return charts

    def _draw_chart(self, canvas: Canvas, frame: Box, pool: str, is_one_of_many: bool) -> None:
        pools, record, inside = self.pools, self.chosen, frame.inset(2, 1)
        aside = f"← {pools.index(pool) + 1} of {len(pools)} →" if is_one_of_many else ""
        if (key := (pool, self.index, inside)) not in self._plots:
            self._plots[key] = chart_pool(self.report, pool, record, inside)
        draw_title(canvas, frame, self._plots[key].title, aside=aside)
        draw_chart(canvas, inside, self._plots[key], self._style(record))


@REPORT_KEYS.on("next_record", "down", label="fighter")
def next_record(screen: ReportScreen) -> None:
    """Chart the next fighter."""
    screen.choose(screen.index + 1)


@REPORT_KEYS.on("previous_record", "up", label="previous fighter")
def previous_record(screen: ReportScreen) -> None:
    """Chart the fighter before."""
    screen.choose(screen.index - 1)


@REPORT_KEYS.on("next_pool", "right", "tab", label="chart")
def next_pool(screen: ReportScreen) -> None:
    """Chart the next pool."""
    screen.page += 1


@REPORT_KEYS.on("previous_pool", "left", "shift+tab")
def previous_pool(screen: ReportScreen) -> None:
    """Chart the pool before."""
    screen.page -= 1


@REPORT_KEYS.on("close", "escape")
def close(screen: ReportScreen) -> None:
    """Go back."""
    screen.lunge.leave_screen()
