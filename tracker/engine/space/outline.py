"""Walls in one standard form, so that how they were pieced together tells players nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tracker.engine.numbers import quantise
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Segment, Shape

PIECES_KEPT = 8192

Span = tuple[float, float]


@lru_cache(maxsize=2)
def joined(shapes: frozenset[Shape]) -> list[Shape]:
    """The same ground in long pieces, whose order depends on that ground alone."""
    areas, lines = [], []
    for shape in shapes:
        if isinstance(shape, Segment):
            lines.append(_in_order(shape))
            continue
        area = Rect(*map(quantise, shape))
        if area.left < area.right and area.top < area.bottom:
            areas.append(area)
        else:
            lines.append(Segment(Point(area.left, area.top), Point(area.right, area.bottom)))
    return [*sorted(_joined_areas(areas)), *sorted(_joined_lines(lines))]


# In fog the same pieces are joined again at each step, with a few more.
@lru_cache(maxsize=PIECES_KEPT)
def _in_order(line: Segment) -> Segment:
    return Segment(*sorted(end.quantised() for end in line))


@lru_cache(maxsize=PIECES_KEPT)
def _is_straight(start: Point, middle: Point, end: Point) -> bool:
    return Segment(start, end).holds(middle)


def _joined_areas(areas: list[Rect]) -> Iterator[Rect]:
    """Going down the map, each stretch of wall is one piece for as long as its sides are level."""
    starting = defaultdict(list)
    for area in areas:
        starting[area.top].append(area)
    crossed: list[Rect] = []
    tops: dict[Span, float] = {}
    for y in sorted({edge for area in areas for edge in (area.top, area.bottom)}):
        crossed = [area for area in crossed if area.bottom > y] + starting[y]
        below = {span: tops.pop(span, y) for span in _spans(crossed)}
        yield from (Rect(left, top, right, y) for (left, right), top in tops.items())
        tops = below


def _spans(areas: Iterable[Rect]) -> list[Span]:
    spans: list[Span] = []
    for left, _, right, _ in sorted(areas):
        if spans and left <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(right, spans[-1][1])
        else:
            spans.append((left, right))
    return spans


def _joined_lines(lines: list[Segment]) -> list[Segment]:
    starts: defaultdict[Point, list[Point]] = defaultdict(list)  # Of the lines that end at a point.
    for start, end in sorted(lines):
        first = next((each for each in starts[start] if _is_straight(each, start, end)), None)
        if first is not None:
            starts[start].remove(first)
        starts[end].append(start if first is None else first)
    return [Segment(start, end) for end, found in starts.items() for start in found]
