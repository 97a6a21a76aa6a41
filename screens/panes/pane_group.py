"""The panes together: which has the focus, who is picked out, and how far each is scrolled."""

from collections.abc import Callable, Sequence
from functools import partial

from screens.panes.camera import Camera
from screens.panes.combatants import draw_headings, draw_state, place_columns
from screens.panes.content import PaneContent, is_standing
from screens.panes.layout import LEAST_TIMELINE, MOST_TIMELINE, Pane, PaneLayout, lay_out
from screens.panes.log import LogPane
from screens.panes.map import bearings, draw_map
from screens.panes.sheet import sheet_lines, sheet_title
from screens.panes.timeline import draw_legend, draw_name
from screens.panes.walls import walls_of
from screens.toolkit.drawing.borders import draw_frames, draw_title, scroll_note
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit, wrap_line, wrap_within
from screens.toolkit.modes.mode import ModeArea, scrolled
from tracker.engine.views.board import Board, Detail, Token
from tracker.engine.views.elements import Ring

FOCUS_ORDER: tuple[Pane, ...] = ("timeline", "combatants", "map", "sheet", "log")
# From this width the distance fits in the map's caption, and leaves its frame to others.
WIDE_MAP = 50
# Terrain this far out of view makes the overview worth naming.
FAR_OFF = 8


class Panes:
    def __init__(self, open_log_line: Callable[[], object]) -> None:
        self.open_log_line = open_log_line
        self.focus: Pane = "timeline"
        self.zoomed = False
        self.selected: str | None = None
        self._camera = Camera()
        # The overview has a camera of its own, so that the other is found as it was left.
        self.overview: Camera | None = None
        self.overview_key = self.help_key = ""
        self.log = LogPane()
        self.top_row = 0
        self.sheet_top = 0
        # Of all that have been shown, so that the panes hold still from one fighter to the next.
        self.longest_sheet = 0
        # Whether the last drawing had room for what is pending; if not, the prompt may say it.
        self.shows_pending = False
        self.has_map = True  # As last drawn.

    @property
    def camera(self) -> Camera:
        return self.overview or self._camera

    def toggle_overview(self) -> None:
        self.overview = None if self.overview else Camera()

    def spotlight(self, board: Board, pointed_out: str | None = None) -> Token | None:
        """Whoever a mode points out, or the user has picked, or whose turn it is."""
        tokens = {token.id: token for token in board.tokens}
        wishes = (pointed_out, self.selected, board.turn)
        found = next((tokens[each] for each in wishes if each in tokens), None)
        return found or next(iter(tokens.values()), None)

    def select(self, token_id: str) -> None:
        self.selected, self.sheet_top = token_id, 0

    def select_next(self, board: Board, step: int) -> None:
        if current := self.spotlight(board):
            place = board.tokens.index(current) + step
            place = place % len(board.tokens) if abs(step) == 1 else place
            self.select(board.tokens[max(0, min(place, len(board.tokens) - 1))].id)

    def move_focus(self, step: int) -> None:
        self.overview = None
        self.focus = FOCUS_ORDER[(FOCUS_ORDER.index(self.focus) + step) % len(FOCUS_ORDER)]
        if self.focus == "map" and not self.has_map:
            self.move_focus(step)

    def scroll(self, pane: Pane, board: Board, rows: int) -> None:
        if pane == "map":
            self.camera.pan(0, 1 if rows > 0 else -1)
        elif pane == "log":
            self.log.move(rows)
        elif pane == "sheet":
            self.sheet_top = max(0, self.sheet_top + rows)
        else:
            self.select_next(board, rows)

    def return_to_the_present(self) -> None:
        """After the fight moves on: follow the turn, and show the latest of the log."""
        self.selected, self.sheet_top, self.log.cursor = None, 0, 0
        self.overview = None
        if self.focus == "log" and not self.zoomed:
            self.focus = "timeline"

    def draw(self, canvas: Canvas, box: Box, content: PaneContent) -> ModeArea:
        self.has_map = content.board.has_map
        if not self.has_map:
            self.overview = None
            self.focus = "timeline" if self.focus == "map" else self.focus
        zoomed = self.focus if self.zoomed else None
        zoomed = "map" if self.overview or (zoomed and content.overlay.cursor) else zoomed
        detail = content.view.detail(content.spotlight.id) if content.spotlight else None
        self.longest_sheet = max(self.longest_sheet, len(detail.sheet) if detail else 0)
        layout = lay_out(box, content.board, zoomed, self.longest_sheet)
        boxes = layout.boxes
        draw_frames(canvas, list(boxes.values()))
        for pane, frame in boxes.items():
            if pane in FOCUS_ORDER:
                canvas.on_click(frame, partial(setattr, self, "focus", pane))
                canvas.wheels.append((frame, partial(self.scroll, pane, content.board)))
        timelines = self._draw_fighters(canvas, layout, content)
        if "sheet" in boxes:
            self._draw_sheet(canvas, boxes["sheet"], content, detail)
        if "log" in boxes:
            is_focused = self.focus == "log"
            self._title(canvas, boxes["log"], "log", "Log")
            self.log.draw(canvas, boxes["log"].inset(1, 1), content, is_focused, self._click_log)
        if "map" in boxes:
            self._draw_map(canvas, boxes["map"], content, detail.rings if detail else [])
        self.shows_pending = "pending" in boxes
        if self.shows_pending:
            _draw_pending(canvas, boxes["pending"], content.board)
        if "timeline" in boxes:
            draw_legend(canvas, box.row(box.height - 1), content.board, timelines, self.help_key)
        beside_map = box
        if "map" in boxes and not zoomed:
            beside_map = box._replace(width=boxes["map"].x + 1 - box.x)
        room = ModeArea(box, beside_map, rows_end=0 if zoomed else boxes["timeline"].bottom - 1)
        return room._replace(log=boxes["log"].inset(1, 1)) if "log" in boxes else room

    def _title(self, canvas: Canvas, box: Box, pane: Pane, title: str, aside: str = "") -> None:
        style = "accent bold underline" if pane == self.focus else "strong"
        draw_title(canvas, box, title, style, aside)

    def _click_log(self, index: int) -> None:
        self.focus, self.log.cursor = "log", index
        self.open_log_line()

    def _draw_fighters(self, canvas: Canvas, layout: PaneLayout, content: PaneContent) -> list[str]:
        """One row for each fighter runs across the Timeline and the Combatants.

        It gives their timelines as text, with that of whoever is picked out first.
        """
        timeline, combatants = layout.boxes.get("timeline"), layout.boxes.get("combatants")
        if (named := timeline or combatants) is None:
            return []
        board, first, last = content.board, named.inset(1, 1), (combatants or named).inset(1, 1)
        after_name = first.x + layout.name_width + 4
        width = max(LEAST_TIMELINE, min(first.right - after_name, 2 * MOST_TIMELINE))
        gauges = last if timeline else last._replace(x=after_name, width=last.right - after_name)
        placed = place_columns(board.columns, gauges.x, gauges.width)
        tokens, unseen = self._tokens_in_view(content, first.height - 1)
        if timeline:
            self._title(canvas, timeline, "timeline", "Timeline", "" if combatants else unseen)
            canvas.write_line(after_name, first.y, content.view.heading(width), width)
        if combatants:
            self._title(canvas, combatants, "combatants", "Combatants", unseen)
            draw_headings(canvas, gauges.row(0), placed)
        timelines: list[str] = []
        for number, token in enumerate(tokens, 1):
            row = content.view.row(token.id, width)
            place = 0 if token is content.spotlight else len(timelines)
            timelines.insert(place, "".join(span.text for span in row.timeline))
            draw_name(canvas, first.row(number), content, token, layout.name_width)
            if timeline:
                canvas.write_line(after_name, first.y + number, row.timeline, width)
            if combatants:
                draw_state(canvas, gauges.row(number), placed, token, row.gauges)
            across = first.row(number)._replace(width=last.right - first.x)
            canvas.on_click(across, partial(self.select, token.id))
            if token is content.spotlight:
                canvas.shade(across._replace(width=after_name - first.x - 1), "selected")
        return timelines

    def _tokens_in_view(self, content: PaneContent, rows: int) -> tuple[Sequence[Token], str]:
        """The rows around the spotlight, and a note of how many lie above and below them."""
        tokens = content.board.tokens
        index = tokens.index(content.spotlight) if content.spotlight else 0
        if self.selected is None and not self.top_row <= index < self.top_row + rows:
            # Turning a whole page at once spares the terminal a scroll at every turn.
            self.top_row = index
        self.top_row = top = scrolled(self.top_row, index, len(tokens), rows)
        below = max(0, len(tokens) - top - rows)
        return tokens[top : top + rows], scroll_note(top, below)

    def _draw_sheet(
        self, canvas: Canvas, box: Box, content: PaneContent, detail: Detail | None
    ) -> None:
        token, inside = content.spotlight, box.inset(2, 1)
        if token is None or detail is None:
            self._title(canvas, box, "sheet", "Sheet")
            canvas.write(inside.x, inside.y, "Nobody is here yet", "dim")
            return
        lines = sheet_lines(content, token, detail, inside.width, inside.height)
        self.sheet_top = max(0, min(self.sheet_top, len(lines) - inside.height))
        below = len(lines) - self.sheet_top - inside.height
        aside = f"{token.side} · ↓ {below} more" if below > 0 else token.side
        self._title(canvas, box, "sheet", sheet_title(token), aside)
        canvas.write_lines(inside, lines[self.sheet_top :])

    def _draw_map(
        self, canvas: Canvas, box: Box, content: PaneContent, rings: Sequence[Ring]
    ) -> None:
        board, inside = content.board, box.inset(1, 1)
        apart, relation = bearings(content, content.spotlight) if content.spotlight else ("", "")
        if apart and inside.width >= WIDE_MAP:
            apart, relation = "", " · ".join(filter(None, [apart, relation]))
        captions = [] if board.unit is None else [relation]
        captions += wrap_within(board.scene, inside.width - 1, 2) if board.scene else []
        if self.overview:
            captions, rings = [], []
        ground = inside._replace(height=inside.height - len(captions))
        draw_map(canvas, ground, content, self.camera, rings, self.select, bool(self.overview))
        title = "Overview" if self.overview else "Map"
        self._title(canvas, box, "map", title, self._map_aside(content))
        for y, caption in enumerate(captions, ground.bottom):
            canvas.write(inside.x + 1, y, caption, "dim", inside.width - 1)
        if apart:
            canvas.write_right(box.right - 2, box.bottom - 1, fit(f" {apart} ", box.width - 4))

    def _map_aside(self, content: PaneContent) -> str:
        """The unit, or else the key that shows what is out of view."""
        board, camera = content.board, self.camera
        if not camera.follows:
            return "0 fits"
        walls = walls_of(board.ground)
        if walls and self.overview_key and not self.overview:
            if unseen := sum(is_standing(e) and not camera.shows(e.at) for e in board.tokens):
                return f"{self.overview_key} {unseen} more"
            around = camera.area.grown(FAR_OFF)
            if walls.extent and not all(map(around.holds, walls.extent.corners)):
                return f"{self.overview_key} overview"
        return "feet" if content.feet and board.unit == "metres" else board.unit or ""


def _draw_pending(canvas: Canvas, box: Box, board: Board) -> None:
    inside, lines = box.inset(2, 1), board.pending
    unseen = len(lines) - inside.height
    title = "Now" if board.next_up else "Last exchange"
    draw_title(canvas, box, title, aside=f"and {unseen} more" if unseen > 0 else "")
    wrapped = [part for each in lines for part in wrap_line(each, inside.width)]
    shown = wrapped if len(wrapped) <= inside.height else lines
    canvas.write_lines(inside, shown)
