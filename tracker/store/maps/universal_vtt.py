"""Universal VTT, from Dungeondraft and others: walls and doors are lines at any angle."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.space.floor_plan import FloorPlan, Piece
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Segment
from tracker.engine.text import counted
from tracker.store.files.file_kinds import UNIVERSAL_VTT
from tracker.store.maps.squares import Items, Part, Position, any_of, doors_counted, read_part

# Objects are traced pixel by pixel. A point this near the last one kept, in squares, is dropped.
FINEST_DETAIL = 0.2


class Portal(Part):
    bounds: tuple[Position, Position]
    closed: bool = True


class Export(Part):
    line_of_sight: Items[Items[Position]] | None = None
    objects_line_of_sight: Items[Items[Position]] | None = None
    portals: Items[Portal] | None = None
    lights: Items[Any] | None = None
    image: str | None = None


def read_universal_vtt(document: Any) -> FloorPlan:
    export = read_part(Export, document)
    walls = _walls([each.point for each in line] for line in export.line_of_sight or [])
    outlines = [_coarse(each) for each in export.objects_line_of_sight or [] if each]
    doors = [
        Piece("door" if each.closed else "doorway", *_ends(each), is_line=True)
        for each in export.portals or []
    ]
    pieces = [*walls, *_walls(outlines), *doors]
    if not pieces:
        raise Refusal("It has no walls or doors, and Lunge cannot show its picture")
    return FloorPlan(
        format=UNIVERSAL_VTT,
        bounds=Rect.around([end for piece in pieces for end in (piece.start, piece.end)]),
        pieces=pieces,
        taken=[
            counted(len(walls), "wall segment"),
            *any_of(len(outlines), "object outline"),
            *doors_counted(door.feature for door in doors),
        ],
        left_out=[
            *([] if export.image is None else ["the image"]),
            *any_of(len(export.lights or []), "light"),
        ],
    )


def _ends(portal: Portal) -> Segment:
    return Segment(portal.bounds[0].point, portal.bounds[1].point)


def _walls(lines: Iterable[list[Point]]) -> list[Piece]:
    return [
        Piece("wall", start, end, is_line=True)
        for line in lines
        for start, end in pairwise(line)
        if start != end
    ]


def _coarse(outline: list[Position]) -> list[Point]:
    kept = [outline[0].point]
    for position in outline[1:-1]:
        if position.point.distance_to(kept[-1]) >= FINEST_DETAIL:
            kept.append(position.point)
    return [*kept, outline[-1].point]
