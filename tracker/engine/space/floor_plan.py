"""A map as a file gave it, for no game in particular. Its unit is the file's square."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

from pydantic import Field

from tracker.engine.space.geometry import Point, Rect
from tracker.engine.state import MapNote, Model

Feature = Literal["wall", "door", "doorway", "secret door", "water", "stairs"]
Square = tuple[int, int]  # Column and row.
Kind = TypeVar("Kind", bound=str)


class Piece(NamedTuple):
    """A rectangle from corner to corner, or a line from end to end."""

    feature: Feature
    start: Point
    end: Point
    is_line: bool = False


class FloorPlan(Model):
    format: str  # As in 'a donjon map'.
    title: str = ""
    size: float = Field(default=1.5, gt=0)  # Of a square's side, in metres.
    bounds: Rect
    pieces: list[Piece]
    notes: list[MapNote] = Field(default=[])
    entrance: Point | None = None
    # Characters of a text map that only the game or the fight can explain.
    marks: dict[str, list[Square]] = Field(default_factory=dict)
    legend: dict[str, str] = Field(default_factory=dict)
    taken: list[str] = Field(default=[])
    left_out: list[str] = Field(default=[])
    remarks: list[str] = Field(default=[])


def blocks(ground: Mapping[Square, Kind]) -> Iterator[tuple[Kind, Square, Square]]:
    """Rectangles that cover the ground: runs along each row, joined to the same run above.

    The squares must come in reading order.
    """
    tops: dict[tuple[Kind, int, int, int], int] = {}  # By kind, left, right and bottom.
    for (kind, row, _), run in groupby(
        enumerate(ground), lambda each: (ground[each[1]], each[1][1], each[1][0] - each[0])
    ):
        columns = [column for _, (column, _) in run]
        span = kind, columns[0], columns[-1]
        tops[*span, row] = tops.pop((*span, row - 1), row)
    for (kind, left, right, bottom), top in tops.items():
        yield kind, (left, top), (right, bottom)
