"""Watabou's One Page Dungeon: rectangles of floor, whose walls are implied."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from pydantic import Field

from tracker.engine import limits
from tracker.engine.space.floor_plan import Feature, FloorPlan, Piece, Square
from tracker.engine.space.geometry import Point
from tracker.engine.text import counted
from tracker.store.files.file_kinds import WATABOU
from tracker.store.maps.squares import (
    Items,
    Part,
    Position,
    any_of,
    bounds_around,
    doors_counted,
    in_rock,
    note_at,
    one_line,
    read_part,
    require_few_squares,
)

WAY_IN, PORTCULLIS = 3, 4
# By a door's type. Any other is a shut door.
DOORS: dict[int, Feature] = {
    0: "doorway",
    2: "doorway",
    WAY_IN: "stairs",
    6: "secret door",
    8: "stairs",
    9: "stairs",
}
COLUMN_WIDTH = 0.3


class Cell(Part):
    x: int = Field(ge=-limits.COORDINATE, le=limits.COORDINATE)
    y: int = Field(ge=-limits.COORDINATE, le=limits.COORDINATE)

    @property
    def square(self) -> Square:
        return self.x, self.y


class Room(Cell):
    w: int = Field(ge=1)
    h: int = Field(ge=1)
    rotunda: bool = False

    def squares(self) -> Iterator[Square]:
        for across, down in product(range(self.w), range(self.h)):
            offset = Point((2 * across + 1) / self.w - 1, (2 * down + 1) / self.h - 1)
            if not self.rotunda or offset.distance_to(Point(0, 0)) <= 1:
                yield self.x + across, self.y + down


class Door(Cell):
    type: int = 1


class Note(Part):
    text: str
    ref: str = ""
    pos: Position


class Dungeon(Part):
    title: str | None = None
    story: str | None = None
    rects: Items[Room]
    doors: Items[Door] | None = None
    water: Items[Cell] | None = None
    columns: Items[Position] | None = None
    notes: Items[Note] | None = None


def read_watabou(document: Any) -> FloorPlan:
    dungeon = read_part(Dungeon, document)
    doors, columns = dungeon.doors or [], dungeon.columns or []
    require_few_squares(sum(room.w * room.h for room in dungeon.rects))
    floor = {square for room in dungeon.rects for square in room.squares()}
    floor |= {door.square for door in doors}
    water = {cell.square for cell in dungeon.water or []}
    openings: dict[Square, Feature] = {each.square: DOORS.get(each.type, "door") for each in doors}
    features: dict[Square, Feature] = dict.fromkeys(water, "water")
    pieces = in_rock(floor, features | openings)
    half = COLUMN_WIDTH / 2
    pieces += [Piece("wall", _shifted(each, -half), _shifted(each, half)) for each in columns]
    notes = [
        note_at(_shifted(note.pos), note.ref or str(number), note.text)
        for number, note in enumerate(dungeon.notes or [], 1)
    ]
    remarks = [f"Its story: {one_line(dungeon.story, 400)}"] if dungeon.story else []
    if dry := len(water - (floor - openings.keys())):
        remarks.append(f"Of the water, {counted(dry, 'square')} in rock or doors stayed dry")
    if any(door.type == PORTCULLIS for door in doors):
        remarks.append("A portcullis is a shut door")
    return FloorPlan(
        format=WATABOU,
        title=one_line(dungeon.title or ""),
        bounds=bounds_around(floor, 1),
        pieces=pieces,
        notes=notes,
        entrance=next((Point(*door.square) for door in doors if door.type == WAY_IN), None),
        taken=[
            counted(len(floor), "floor square"),
            *doors_counted(openings.values()),
            *any_of(len(water), "water square"),
            *any_of(len(columns), "column"),
            *any_of(len(notes), "note"),
        ],
        remarks=remarks,
    )


def _shifted(position: Position, by: float = 0) -> Point:
    """Watabou measures from a square's corner, and a floor plan from its centre."""
    return Point(position.x - 0.5 + by, position.y - 0.5 + by)
