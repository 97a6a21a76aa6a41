"""Where each pane goes. The boxes include their frames, and neighbours share an edge."""

from typing import Literal, NamedTuple

from screens.panes.combatants import NOTES_WIDTH, least_width, notes_width, wanted_width
from screens.toolkit.drawing.canvas import Box
from screens.toolkit.drawing.cells import width_of
from tracker.engine.views.board import Board

Pane = Literal["timeline", "combatants", "map", "sheet", "pending", "log"]

LEAST_NAME, MOST_NAME = 7, 18
LEAST_TIMELINE, MOST_TIMELINE = 10, 30
MOST_FOR_GAUGES = 32  # On the narrowest screen.
LEAST_MAP = 23
DIAGRAM_SAVES = 8  # A map without distances needs no rulers, and less room.
# The mark in its brackets, and a space after the name.
AROUND_NAME = 4
ROOMY_WIDTH, ROOMY_ROWS_BELOW = 120, 25
WIDEST_COLUMN, TALLEST_SHEET, PENDING_ROWS = 90, 20, 4
LEAST_PENDING = 40
LEAST_BELOW = 5  # For the sheet and the log, where there is no map.
# The frame, and room for orders and for a line that wraps.
AROUND_SHEET = 4


class PaneLayout(NamedTuple):
    boxes: dict[Pane, Box]
    name_width: int


def lay_out(area: Box, board: Board, zoomed: Pane | None, sheet_rows: int) -> PaneLayout:
    longest = max((width_of(token.name) for token in board.tokens), default=0)
    names = min(max(longest, LEAST_NAME), MOST_NAME)
    if zoomed:
        return PaneLayout({zoomed: area}, names)
    rows = max(len(board.tokens), 3)
    if not board.has_map:
        return _without_a_map(area, board, names, rows)
    if area.width >= ROOMY_WIDTH and area.height - rows >= ROOMY_ROWS_BELOW:
        return _rows_across_the_top(area, board, names, rows, sheet_rows)
    return _map_beside_the_rows(area, board, names, rows)


def _rows_across_the_top(
    area: Box, board: Board, names: int, rows: int, sheet_rows: int
) -> PaneLayout:
    """With room to spare, every column shows, and the map has the lower right to itself."""
    gauges = wanted_width(board.columns)
    spare = area.width - names - AROUND_NAME - gauges - 3
    timeline = max(LEAST_TIMELINE, min(MOST_TIMELINE, spare // 10 * 10))
    top, below = area.one_above_the_other(rows + 3)
    first, second = top.side_by_side(names + timeline + AROUND_NAME + 2)
    column, ground = below.side_by_side(min(area.width // 2, WIDEST_COLUMN))
    sheet_height = min(sheet_rows + AROUND_SHEET, column.height * 3 // 5, TALLEST_SHEET)
    sheet, log = column.one_above_the_other(sheet_height)
    boxes: dict[Pane, Box] = {"timeline": first, "combatants": second, "sheet": sheet, "log": log}
    boxes["map"] = ground
    notes = max([NOTES_WIDTH, *map(notes_width, board.tokens)])
    # Room for the wider gaps, too, so that the columns hold still as the Now pane comes and goes.
    full = gauges + len(board.columns) + notes - NOTES_WIDTH + 2
    if board.pending and second.width - full > LEAST_PENDING:
        boxes["combatants"], boxes["pending"] = second.side_by_side(full)
    elif board.pending:
        height = min(len(board.pending), PENDING_ROWS) + 2
        boxes["pending"], boxes["log"] = log.one_above_the_other(height)
    return PaneLayout(boxes, names)


def _without_a_map(area: Box, board: Board, names: int, rows: int) -> PaneLayout:
    """The rows have the whole width, and the sheet and the log share what lies below."""
    spare = area.width - names - AROUND_NAME - wanted_width(board.columns) - 3
    timeline = max(LEAST_TIMELINE, min(MOST_TIMELINE, (spare - NOTES_WIDTH) // 10 * 10))
    top, below = area.one_above_the_other(min(rows + 3, area.height - LEAST_BELOW))
    first, second = top.side_by_side(names + timeline + AROUND_NAME + 2)
    sheet, log = below.side_by_side(min(area.width // 2, WIDEST_COLUMN))
    boxes: dict[Pane, Box] = {"timeline": first, "combatants": second, "sheet": sheet, "log": log}
    height = min(len(board.pending), PENDING_ROWS) + 2
    if board.pending and sheet.height - height >= LEAST_BELOW - 1:
        boxes["sheet"], boxes["pending"] = sheet.one_above_the_other(sheet.height - height + 1)
    return PaneLayout(boxes, names)


def _map_beside_the_rows(area: Box, board: Board, names: int, rows: int) -> PaneLayout:
    names, timeline, gauges = _widths(area.width, board, names)
    log_rows = max(3, (area.height - 7) // 5)
    least_sheet = 2 if area.height < 29 else 5
    # Three rules, a heading and the frame's foot take the other five rows.
    spare = area.height - 5 - log_rows - least_sheet
    # The sheet gives up a line if that brings everyone into view.
    rows = rows if rows == spare + 1 else min(rows, spare)
    spare = max(0, spare - rows)
    for_log = min(spare // 2, max(2, spare // 3))
    log_rows, spare = log_rows + for_log, spare - for_log

    top, log = area.one_above_the_other(area.height - log_rows - 1)
    first_width = names + timeline + AROUND_NAME + 2
    left, ground = top.side_by_side(first_width + gauges + 1)
    fighters, sheet = left.one_above_the_other(rows + 3)
    first, second = fighters.side_by_side(first_width)
    boxes: dict[Pane, Box] = {"timeline": first, "combatants": second, "map": ground, "log": log}
    boxes["sheet"] = sheet
    if board.pending and spare > 1:
        pending = min(len(board.pending), spare - 1, max(2, spare // 2))
        boxes["sheet"], boxes["pending"] = sheet.one_above_the_other(sheet.height - pending - 1)
    return PaneLayout(boxes, names)


def _widths(total: int, board: Board, names: int) -> tuple[int, int, int]:
    """Share out the columns beyond the least. The map takes a third, and whatever is left."""
    gauges = min(MOST_FOR_GAUGES, least_width(board.columns) + 1)
    spare = total - 4 - AROUND_NAME - LEAST_NAME - LEAST_TIMELINE - gauges - LEAST_MAP
    if board.unit is None:
        spare += DIAGRAM_SAVES
    else:
        spare -= spare // 3

    for_names = max(0, min(names - LEAST_NAME, max(3, spare // 3), spare))
    spare -= for_names
    lacking = wanted_width(board.columns) - gauges
    for_gauges = max(0, min(lacking, spare))
    spare -= for_gauges
    for_timeline = max(0, min(MOST_TIMELINE - LEAST_TIMELINE, spare // 10 * 10))
    return LEAST_NAME + for_names, LEAST_TIMELINE + for_timeline, gauges + for_gauges
