"""What one long search learned, which spares later searches from near its start most of theirs."""

from math import dist
from typing import NamedTuple

from tracker.engine.space.geometry import Point


class Distances(NamedTuple):
    """How far it is from a search's start to each corner that it passed, and to its goal."""

    start: Point
    goal: Point
    walked: dict[Point, float]

    def at_least(self, corner: Point) -> float:
        """From the start. Any nearer, and the search would have passed that corner too."""
        if (known := self.walked.get(corner)) is not None:
            return known
        return self.walked[self.goal] - dist(corner, self.goal)
