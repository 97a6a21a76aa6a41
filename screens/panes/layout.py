"""Where each pane goes. The boxes include their frames, and neighbours share an edge."""

from typing import Literal, NamedTuple

from screens.drawing.canvas import Box
from screens.drawing.cells import width_of
from screens.panes.combatants import wanted_width
from tracker.engine.board import Board

Pane = Literal["timeline", "combatants", "map", "sheet", "pending", "log"]

LEAST_NAME, MOST_NAME = 7, 18
LEAST_TIMELINE, MOST_TIMELINE = 10, 30
LEAST_GAUGES = 27
LEAST_MAP = 27
# The turn's arrow, the mark, and a space on either side of the name and after the timeline.
AROUND_NAME = 5
TAGS_WIDTH = 14


class Layout(NamedTuple):
    boxes: dict[Pane, Box]
    name_width: int


def lay_out(stage: Box, board: Board, zoomed: Pane | None) -> Layout:
    longest = max((width_of(token.name) for token in board.tokens), default=0)
    names = min(max(longest, LEAST_NAME), MOST_NAME)
    if zoomed:
        return Layout({zoomed: stage}, names)
    names, timeline, gauges = _widths(stage.width, board, names)
    log_rows = max(3, (stage.height - 8) // 4)
    least_sheet = 2 if stage.height < 30 else 7
    # Three rules, a heading and the frame's foot take the other five rows.
    spare = stage.height - 5 - log_rows - least_sheet
    rows = min(max(len(board.tokens), 3), spare)
    spare -= rows
    if stage.height < 30:
        log_rows, spare = log_rows + spare // 4, spare - spare // 4

    top = Box(stage.x, stage.y, stage.width, stage.height - log_rows - 1)
    first = Box(top.x, top.y, names + timeline + AROUND_NAME + 2, rows + 3)
    second = Box(first.right - 1, top.y, gauges + 2, first.height)
    below = Box(top.x, first.bottom - 1, second.right - top.x, top.bottom - first.bottom + 1)
    boxes: dict[Pane, Box] = {
        "timeline": first,
        "combatants": second,
        "map": Box(second.right - 1, top.y, top.right - second.right + 1, top.height),
        "sheet": below,
        "log": Box(stage.x, top.bottom - 1, stage.width, log_rows + 2),
    }
    if pending := min(len(board.pending), spare - 1, max(2, spare // 2)) * (spare > 1):
        boxes["sheet"] = below._replace(height=below.height - pending - 1)
        boxes["pending"] = below._replace(y=below.bottom - pending - 2, height=pending + 2)
    return Layout(boxes, names)


def _widths(total: int, board: Board, names: int) -> tuple[int, int, int]:
    """Share out the columns beyond the least. The map takes a third, and whatever is left."""
    spare = total - 4 - AROUND_NAME - LEAST_NAME - LEAST_TIMELINE - LEAST_GAUGES - LEAST_MAP
    if board.unit is not None:
        spare -= spare // 3
    gauges = min(LEAST_GAUGES, max(20, wanted_width(board.columns)))
    spare += LEAST_GAUGES - gauges + (0 if board.unit else 6)

    def grant(wanted: int, most: int) -> int:
        nonlocal spare
        given = max(0, min(wanted, most, spare))
        spare -= given
        return given

    names = LEAST_NAME + grant(names - LEAST_NAME, max(3, spare // 3))
    gauges += grant(wanted_width(board.columns) - gauges, spare * 2 // 3)
    timeline = LEAST_TIMELINE + grant(MOST_TIMELINE - LEAST_TIMELINE, spare // 2 // 5 * 5)
    gauges += grant(TAGS_WIDTH + wanted_width(board.columns) - gauges, spare)
    return names, timeline, gauges
