"""The Map pane: true distances, round circles, and everyone findable."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from screens.panes.camera import ROW, Camera, round_step
from screens.panes.content import PaneContent, brackets_of, is_standing
from screens.panes.terrain import draw_terrain, outer_corners
from screens.panes.units import METRES_A_FOOT, length
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import cells_of, fit_name, width_of
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import Point
from tracker.engine.views.board import Token
from tracker.engine.views.elements import Ring
from tracker.engine.views.timeline_marks import FALLEN, exit_mark

RULER_WIDTH = 3
MOST_RING_DOTS = 800
LEAST_FOR_NAMES, LONGEST_NAME = 50, 16
# Each kind's style, and how many columns lie between two of its dots.
RINGS = {"range": ("faint", 3.0), "threat": ("warn", 1.6), "reach": ("accent bold", 0.7)}
# Dots at three heights make rounder circles than one does. Braille would be finer still, but
# many terminal fonts lack it.
DOTS = "˙·."
# Where a fighter or a marker is drawn when the cell is taken: the nearest free one.
NEARBY = sorted(
    ((across, down) for across in range(-6, 7) for down in range(-3, 4)),
    key=lambda shift: (math.hypot(shift[0], shift[1] * ROW), shift),
)


def draw_map(
    canvas: Canvas,
    box: Box,
    content: PaneContent,
    camera: Camera,
    rings: Sequence[Ring],
    select: Callable[[str], object],
) -> None:
    board, overlay = content.board, content.overlay
    ground = box.inset(1, 0)
    if board.unit:
        ground = Box(
            box.x + RULER_WIDTH + 1, box.y + 1, box.width - RULER_WIDTH - 1, box.height - 1
        )
    camera.whole_tiles = board.unit == "tiles"
    camera.frame(ground, _points_to_fit(content), overlay.cursor)
    painter = _Painter(canvas, camera)
    if board.unit:
        painter.rulers(METRES_A_FOOT if content.feet and board.unit == "metres" else 1)
    for ring in sorted([*rings, *overlay.rings], key=lambda ring: list(RINGS).index(ring.kind)):
        painter.ring(ring)
    draw_terrain(canvas, camera, board.ground)
    for trail in overlay.trails:
        painter.path(trail, "dim")
    places = {token.id: token.at for token in board.tokens}
    for source, target, tone in board.links:
        painter.link(places[source], places[target], tone)
    painter.path(overlay.path, "good")
    painter.tokens_and_markers(content, select)
    if overlay.cursor:
        painter.cursor(overlay.cursor)
    if on_click := overlay.on_click:
        canvas.clicks.append((ground, lambda x, y: on_click(camera.rounded_point(x, y))))
    canvas.wheels.append((box, camera.zoom))


def _points_to_fit(content: PaneContent) -> list[Point]:
    board = content.board
    if board.unit is None:
        return [token.at for token in board.tokens] + [marker.at for marker in board.markers]
    standing = [token for token in board.tokens if is_standing(token)]
    fighting = [token for token in standing if token.status == "active"]
    # While two sides fight on, keeping a runaway in view would shrink them to a few cells.
    is_contested = len({token.side for token in fighting}) > 1
    points = [token.at for token in (fighting if is_contested else standing)]
    if board.phase == "setup":
        points += outer_corners(tuple(board.ground))
    if content.spotlight:
        points.append(content.spotlight.at)
    return points or [token.at for token in board.tokens]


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

    def ring(self, ring: Ring) -> None:
        style, spacing = RINGS[ring.kind]
        (x, y), radius = ring.centre, ring.radius
        around = math.tau * radius / self.camera.scale
        dots = min(MOST_RING_DOTS, 4 * max(2, round(around / spacing / 4)))
        best: dict[tuple[int, int], tuple[float, str]] = {}
        for angle in (math.tau * index / dots for index in range(dots)):
            column, row = self.camera.place(
                x + radius * math.cos(angle), y + radius * math.sin(angle)
            )
            cell, height = (math.floor(column), math.floor(row)), row % 1
            # Of the dots that fall in one cell, the one nearest to its middle is the truest.
            dot = math.hypot(column % 1 - 0.5, height - 0.5), DOTS[int(height * 3) % 3]
            best[cell] = min(dot, best.get(cell, dot))
        for cell, (_, glyph) in best.items():
            self.dot(cell, glyph, style)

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

    def take_cell(self, at: Point) -> tuple[int, int] | None:
        """The free cell nearest to a point that is in view."""
        x, y = self.camera.cell(at)
        if self.box.holds(x, y):
            for cell in ((x + across, y + down) for across, down in NEARBY):
                if cell not in self.taken and self.box.holds(*cell):
                    self.taken.add(cell)
                    return cell
        return None

    def tokens_and_markers(self, content: PaneContent, select: Callable[[str], object]) -> None:
        """Captions lie beneath the fighters, and things such as dropped weapons beside them."""
        for marker in content.board.markers:
            if len(marker.glyph) > 1:
                self.caption(marker.at, marker.glyph)
        self.tokens(content, select)
        for marker in content.board.markers:
            if len(marker.glyph) == 1 and (cell := self.take_cell(marker.at)):
                self.dot(cell, marker.glyph, "dim")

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
