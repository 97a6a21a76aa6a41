"""The Map pane: true distances, round circles, and everyone findable."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

from screens.panes.camera import ROW, Camera, round_step
from screens.panes.content import PaneContent, brackets_of, is_standing
from screens.panes.fog import draw_fog
from screens.panes.framing import subject_of, whole_level
from screens.panes.rings import draw_dots, draw_tints
from screens.panes.terrain import SOLID, draw_terrain
from screens.panes.units import METRES_A_FOOT, length
from screens.panes.walls import walls_of
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import cells_of, fit_name, width_of
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import Point
from tracker.engine.views.board import Token
from tracker.engine.views.elements import Marker, Ring
from tracker.engine.views.timeline_marks import FALLEN, exit_mark

RULER_WIDTH = 3
LEAST_FOR_NAMES, LONGEST_NAME = 50, 16
# In a smaller pane, how far someone can go is shown only while they are choosing where.
LEAST_FOR_RANGE = 30
# Where a fighter or a marker is drawn when the cell is taken: the nearest free one.
NEARBY = sorted(
    ((across, down) for across in range(-6, 7) for down in range(-3, 4)),
    key=lambda shift: (math.hypot(shift[0], shift[1] * ROW), shift),
)
CELLS_TRIED = 6


def draw_map(
    canvas: Canvas,
    box: Box,
    content: PaneContent,
    camera: Camera,
    rings: Sequence[Ring],
    select: Callable[[str], object],
    is_overview: bool = False,
) -> None:
    board, overlay = content.board, content.overlay
    ground = box.inset(1, 0)
    if board.unit:
        ground = Box(
            box.x + RULER_WIDTH + 1, box.y + 1, box.width - RULER_WIDTH - 1, box.height - 1
        )
    camera.whole_tiles = board.unit == "tiles"
    walls = walls_of(board.ground)
    if is_overview and camera.follows:
        camera.take_in(ground, whole_level(content, walls), walls.square)
    else:
        camera.frame(ground, subject_of(content, walls))
    painter = _Painter(canvas, camera)
    if board.unit:
        painter.rulers(METRES_A_FOOT if content.feet and board.unit == "metres" else 1)
    draw_terrain(canvas, camera, board.ground)
    shows_range = ground.width >= LEAST_FOR_RANGE or overlay.cursor
    rings = [*(ring for ring in rings if shows_range or ring.kind != "range"), *overlay.rings]
    tinted = [ring for ring in rings if content.has_tints and ring.kind != "range"]
    dotted = [ring for ring in rings if ring not in tinted]
    draw_dots(canvas, camera, walls, dotted, [camera.cell(token.at) for token in board.tokens])
    for trail in overlay.trails:
        painter.path(trail, "dim")
    places = {token.id: token.at for token in board.tokens}
    for source, target, tone in board.links:
        painter.link(places[source], places[target], tone)
    painter.path(overlay.path, "good")
    painter.tokens_and_markers(content, select)
    if board.explored is not None:
        draw_fog(canvas, camera, board.explored, content.has_tints)
    draw_tints(canvas, camera, walls, tinted, painter.fighters)
    for pointer in overlay.pointers:
        painter.pointer(pointer)
    if overlay.cursor:
        painter.cursor(overlay.cursor)
    if on_click := overlay.on_click:
        canvas.clicks.append((ground, lambda x, y: on_click(camera.rounded_point(x, y))))
    canvas.wheels.append((box, camera.zoom))


def bearings(content: PaneContent, token: Token) -> tuple[str, str]:
    """How far the fighter is from whoever's turn it is, or from the nearest foe; and how placed."""
    board = content.board
    others = [each for each in board.tokens if each.id == board.turn and each is not token]
    is_target = bool(others)
    others = others or [e for e in board.tokens if e.side != token.side and is_standing(e)]
    if not others or board.unit is None:
        return "", ""
    other = min(others, key=lambda each: token.at.distance_to(each.at))
    first, second = (other, token) if is_target else (token, other)
    apart = length(first.at.distance_to(second.at), board.unit, content.feet)
    can_fight = is_standing(first) and is_standing(second)
    relation = content.view.relation(first.id, second.id) if can_fight else ""
    return f"{first.mark} to {second.mark}: {apart}", relation


def _arrow(start: Point, end: Point) -> str:
    across, down = end.x - start.x, end.y - start.y
    if abs(across) >= abs(down):
        return "→" if across > 0 else "←"
    return "↓" if down > 0 else "↑"


def _look_of(content: PaneContent, token: Token) -> tuple[str, str]:
    """A glyph and its style. Someone who yielded or escaped keeps their mark, but faint."""
    style = content.style_of(token)
    if is_standing(token):
        style += " bold"
    if token is content.spotlight:
        style += " reverse"
    if token.hidden:
        style += " underline"
    has_fallen = not is_standing(token) and exit_mark(token.status) == FALLEN
    return FALLEN if has_fallen else token.mark, style


class _Painter:
    def __init__(self, canvas: Canvas, camera: Camera) -> None:
        self.canvas, self.camera, self.box = canvas, camera, camera.box
        self.taken: set[tuple[int, int]] = set()
        self.fighters: dict[tuple[int, int], Point] = {}  # Where each truly is, by their cell.

    def dot(self, cell: tuple[int, int], glyph: str, style: str) -> None:
        if self.box.holds(*cell):
            self.canvas.put(*cell, glyph, style)

    def rulers(self, unit: float) -> None:
        box, area, scale = self.box, self.camera.area, self.camera.scale
        step = round_step(max(scale * 5 / unit, 1 if self.camera.whole_tiles else 0))
        across = self._ticks(area.left / unit, area.right / unit, step)
        down = self._ticks(area.top / unit, area.bottom / unit, step)
        for tick in across:
            x, label = self.camera.cell(Point(tick * unit, 0))[0], figure(tick)
            if x + len(label) <= box.right:
                self.canvas.write(x - 1 if tick < 0 else x, box.y - 1, label, "faint")
        for tick in down:
            y, label = self.camera.cell(Point(0, tick * unit))[1], figure(tick)
            if len(label) <= RULER_WIDTH + 1:
                gap = 1 if len(label) <= RULER_WIDTH else 0
                self.canvas.write_right(box.x - gap, y, label, "faint")

    @staticmethod
    def _ticks(low: float, high: float, step: float) -> list[float]:
        return [each * step for each in range(math.ceil(low / step), math.floor(high / step) + 1)]

    def path(self, points: Sequence[Point], style: str) -> None:
        for start, end in pairwise(points):
            for cell in self._cells_along(start, end):
                self.dot(cell, _arrow(start, end), style)

    def link(self, start: Point, end: Point, style: str) -> None:
        """A dotted line, whose last cell short of the target is its head."""
        cells = list(self._cells_along(start, end))[:-1]
        for cell in cells:
            self.dot(cell, _arrow(start, end) if cell == cells[-1] else "·", style)

    def _cells_along(self, start: Point, end: Point) -> Iterator[tuple[int, int]]:
        if crossing := self.camera.area.grown(self.camera.scale).crossing(start, end):
            (x1, y1), (x2, y2) = (self.camera.cell(start.toward(end, each)) for each in crossing)
            count = max(abs(x2 - x1) // 2, abs(y2 - y1), min(2, abs(x2 - x1)))
            for index in range(1, count + 1):
                yield x1 + round((x2 - x1) * index / count), y1 + round((y2 - y1) * index / count)

    def caption(self, at: Point, text: str) -> None:
        x, y = self.camera.cell(at)
        narrow = [cell for cell in cells_of(text) if cell]
        start = max(self.box.x, min(x - len(narrow) // 2, self.box.right - len(narrow)))
        if self.box.holds(x, y):
            for column, cell in enumerate(narrow, start):
                self.dot((column, y), cell, "dim")

    def caption_apart(self, at: Point, text: str) -> None:
        """With a gap on each side or not at all, since half of `*2` would pass for Guard 2."""
        x, y = self.camera.cell(at)
        if not self.box.holds(x, y):
            return
        width = width_of(text)
        start = max(self.box.x, min(x - width // 2, self.box.right - width))
        for row in (y, y - 1, y + 1):
            wanted = {(column, row) for column in range(start - 1, start + width + 1)}
            is_clear = self.box.holds(x, row) and (row == y or not self._is_wall(x, row))
            if is_clear and self.taken.isdisjoint(wanted):
                self.taken |= {(column, row) for column in range(start, start + width)}
                self.canvas.write(start, row, text, "dim", self.box.width)
                return

    def pointer(self, marker: Marker) -> None:
        """Its sign is at the very place, or beside whoever stands there. The name is by it."""
        if (cell := self.take_cell(marker.at)) is None:
            return
        (x, y), sign, name = cell, marker.glyph[0], marker.glyph[1:]
        self.canvas.write(x, y, sign, "accent reverse")
        for start in (x + 1, x - width_of(name)):
            wanted = {(column, y) for column in range(start, start + width_of(name))}
            if all(self.box.holds(*each) for each in wanted) and self.taken.isdisjoint(wanted):
                self.taken |= wanted
                self.canvas.write(start, y, name, "accent")
                return

    def take_cell(self, at: Point) -> tuple[int, int] | None:
        """The free cell nearest to a point that is in view, and out of the walls if it can be."""
        x, y = self.camera.cell(at)
        if not self.box.holds(x, y):
            return None
        if (x, y) not in self.taken:
            self.taken.add((x, y))
            return x, y
        around = ((x + across, y + down) for across, down in NEARBY)
        free = (cell for cell in around if cell not in self.taken and self.box.holds(*cell))
        nearest = list(islice(free, CELLS_TRIED))
        clear = [each for each in nearest if each == (x, y) or not self._is_wall(*each)]
        if cell := next(iter(clear or nearest), None):
            self.taken.add(cell)
        return cell

    def _is_wall(self, x: int, y: int) -> bool:
        return self.canvas.cells[y][x] == SOLID

    def tokens_and_markers(self, content: PaneContent, select: Callable[[str], object]) -> None:
        """On a diagram, captions lie beneath the fighters. Everything else makes way for them."""
        markers, is_diagram = content.board.markers, content.board.unit is None
        captions = [marker for marker in markers if len(marker.glyph) > 1]
        for marker in captions if is_diagram else ():
            self.caption(marker.at, marker.glyph)
        self.tokens(content, select)
        for marker in markers:
            if len(marker.glyph) == 1 and (cell := self.take_cell(marker.at)):
                self.dot(cell, marker.glyph, "dim")
        for marker in () if is_diagram else captions:
            self.caption_apart(marker.at, marker.glyph)

    def tokens(self, content: PaneContent, select: Callable[[str], object]) -> None:
        cells = {}
        # Those who matter most keep their true cells.
        for token in sorted(
            content.board.tokens,
            key=lambda each: (each is not content.spotlight, not is_standing(each)),
        ):
            has_left = token.status == "escaped" and content.board.unit
            if has_left or (cell := self.take_cell(token.at)) is None:
                continue
            self.dot(cell, *_look_of(content, token))
            self.canvas.on_click(Box(*cell, 1, 1), partial(select, token.id))
            cells[cell] = token
            self.fighters[cell] = token.at
        if not content.has_colour:
            for cell, token in cells.items():
                if is_standing(token):
                    self.bracket(cell, brackets_of(content.board, token.side))
        # A map without distances has nothing else to show, and so has room for names.
        if content.board.unit is None and self.box.width >= LEAST_FOR_NAMES:
            for cell, token in cells.items():
                self.name_beneath(cell, token.name, content.style_of(token))

    def bracket(self, cell: tuple[int, int], brackets: str) -> None:
        """In a crowd one of the two may find no room, and the other still tells the side."""
        for across, bracket in zip((-1, 1), brackets, strict=True):
            if (beside := (cell[0] + across, cell[1])) not in self.taken:
                self.taken.add(beside)
                self.dot(beside, bracket, "plain")

    def name_beneath(self, cell: tuple[int, int], name: str, style: str) -> None:
        name = fit_name(name, LONGEST_NAME)
        width, y = width_of(name), cell[1] + 1
        start = max(self.box.x, min(cell[0] - width // 2, self.box.right - width))
        wanted = {(x, y) for x in range(start, start + width)}
        if y < self.box.bottom and self.taken.isdisjoint(wanted):
            self.taken |= wanted
            self.canvas.write(start, y, name, style)

    def cursor(self, at: Point) -> None:
        x, y = self.camera.cell(at)
        if self.box.holds(x, y):
            under = self.canvas.cells[y][x]
            self.dot((x, y), under if under.isalnum() else "+", "good bold reverse")
