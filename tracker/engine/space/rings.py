"""Whether a ring of walls parts two points, found by following the walls and not the floor.

It does if some loop of shapes that touch crosses the line between them an odd number of times.
"""

from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Segment, Shape, bounds_of
from tracker.engine.space.spatial_index import Index


class Rings:
    def __init__(self, index: Index) -> None:
        self.index = index
        self._joints: dict[int, list[tuple[int, Point]]] = {}

    def part(self, start: Point, end: Point) -> bool:
        """Neither point may be in a shape."""
        crossed = {number for number, _ in self.index.along(start, end)}
        # For each shape, whether the way to it along the walls has crossed the line an odd time.
        is_odd: dict[int, bool] = {}
        for first in crossed:
            waiting = [] if first in is_odd else [first]
            is_odd.setdefault(first, False)
            while waiting:
                number = waiting.pop()
                for other, joint in self._joints_of(number):
                    odd = is_odd[number]
                    if number in crossed or other in crossed:
                        for each in (number, other):
                            middle = bounds_of(self.index.shapes[each]).centre
                            odd ^= _cross(middle, joint, start, end)
                    if other not in is_odd:
                        is_odd[other] = odd
                        waiting.append(other)
                    elif is_odd[other] != odd:
                        return True
        return False

    def _joints_of(self, number: int) -> list[tuple[int, Point]]:
        """The shapes that touch this one, each with a point at which it does."""
        if (joints := self._joints.get(number)) is None:
            shapes = self.index.shapes
            joints = self._joints[number] = [
                (other, joint)
                for other in self.index.near(bounds_of(shapes[number]))
                if other != number and (joint := _joint(shapes[number], shapes[other]))
            ]
        return joints


def _joint(one: Shape, other: Shape) -> Point | None:
    """Their bounds are known to meet."""
    if isinstance(one, Segment):
        span = other.crossing(*one)
        return one.start.toward(one.end, span[0]) if span else None
    if isinstance(other, Rect):
        return Point(max(one.left, other.left), max(one.top, other.top))
    return _joint(other, one)


def _cross(near: Point, far: Point, start: Point, end: Point) -> bool:
    """A point that is on a line counts as on one side, so a path through it crosses just once."""
    is_straddled = _is_left(start, end, near) != _is_left(start, end, far)
    return is_straddled and _is_left(near, far, start) != _is_left(near, far, end)


def _is_left(start: Point, end: Point, point: Point) -> bool:
    return (end.x - start.x) * (point.y - start.y) < (end.y - start.y) * (point.x - start.x)
