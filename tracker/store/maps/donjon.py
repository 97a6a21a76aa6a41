"""donjon's dungeons and caves: a grid of bit masks, and a list of what is in the rooms."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import Field

from tracker.engine.space.floor_plan import Feature, FloorPlan, Square
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.state import MapNote
from tracker.engine.text import counted
from tracker.store.files.file_kinds import DONJON
from tracker.store.maps.squares import (
    Items,
    Part,
    any_of,
    bounds_around,
    doors_counted,
    in_rock,
    note_at,
    one_line,
    read_part,
    require_few_squares,
)

TEN_FEET = 3.048
# A file's own `cell_bit` overrides these.
BITS = {
    "room": 2,
    "corridor": 4,
    "room_id": 0xFFC0,
    "arch": 1 << 16,
    "door": 1 << 17,
    "locked": 1 << 18,
    "trapped": 1 << 19,
    "secret": 1 << 20,
    "portcullis": 1 << 21,
    "stair_down": 1 << 22,
    "stair_up": 1 << 23,
}
# Where a cell has several, the last counts.
FEATURES: dict[str, Feature] = {
    "arch": "doorway",
    "door": "door",
    "locked": "door",
    "trapped": "door",
    "portcullis": "door",
    "secret": "secret door",
    "stair_down": "stairs",
    "stair_up": "stairs",
}


class Place(Part):
    col: int
    row: int


class Door(Part):
    desc: str = ""
    type: str = ""
    trap: str | None = None


class Contents(Part):
    summary: str | None = None
    detail: dict[str, Any] | None = None


class Room(Part):
    id: int
    contents: Contents | None = None
    doors: dict[str, Items[Door]] | None = None


class Settings(Part):
    name: str | None = None


class Dungeon(Part):
    cells: Items[Items[int]]
    cell_bit: dict[str, int] = Field(default_factory=dict)
    rooms: Items[Room | None] | None = None
    egress: Items[Place] | None = None
    settings: Settings | None = None
    corridor_features: dict[str, Any] | None = None
    wandering_monsters: dict[str, Any] | None = None
    details: dict[str, Any] | None = None


def read_donjon(document: Any) -> FloorPlan:
    dungeon = read_part(Dungeon, document)
    require_few_squares(sum(map(len, dungeon.cells)))
    bits = BITS | dungeon.cell_bit
    floor = {
        (x, y): cell
        for y, row in enumerate(dungeon.cells)
        for x, cell in enumerate(row)
        if cell & (bits["room"] | bits["corridor"])
    }
    having = {name: [each for each in floor if floor[each] & bits[name]] for name in FEATURES}
    features = {square: FEATURES[name] for name in FEATURES for square in having[name]}
    doors = [feature for feature in features.values() if feature != "stairs"]
    notes = list(_notes(dungeon, floor, bits["room_id"]))
    exits = [(each.col, each.row) for each in dungeon.egress or []]
    ways_in = [*having["stair_up"], *(each for each in exits if each in floor)]
    remarks = []
    if having["locked"] or having["trapped"] or having["portcullis"]:
        remarks.append("Locked and trapped doors and portcullises are plain doors; see the notes")
    return FloorPlan(
        format=DONJON,
        title=one_line((dungeon.settings or Settings()).name or ""),
        size=TEN_FEET,
        bounds=bounds_around(floor, 1),
        pieces=in_rock(floor, features),
        notes=notes,
        entrance=Point(*ways_in[0]) if ways_in else None,
        taken=[
            counted(len(floor), "floor square"),
            *doors_counted(doors),
            *any_of(len(features) - len(doors), "flight of stairs", "flights of stairs"),
            *any_of(len(notes), "note"),
        ],
        left_out=[
            *any_of(len(dungeon.corridor_features or {}), "corridor feature"),
            *(["wandering monsters"] if dungeon.wandering_monsters else []),
            *(["the general description"] if dungeon.details else []),
        ],
        remarks=remarks,
    )


def _notes(dungeon: Dungeon, floor: Mapping[Square, int], id_bits: int) -> Iterator[MapNote]:
    """Each lies on the square nearest to its room's middle, which in a cave may be rock."""
    squares: dict[int, list[Point]] = {}
    lowest_bit = id_bits & -id_bits
    for square, cell in floor.items():
        if cell & id_bits:
            squares.setdefault((cell & id_bits) // lowest_bit, []).append(Point(*square))
    for room in dungeon.rooms or []:
        if room and room.id in squares and (text := ". ".join(_sentences(room))):
            own = squares.pop(room.id)  # A room that is listed again gets no second note.
            middle = Rect.around(own).centre
            yield note_at(min(own, key=middle.distance_to), str(room.id), text)


def _sentences(room: Room) -> Iterator[str]:
    if contents := room.contents:
        if contents.summary:
            yield contents.summary
        for detail in (contents.detail or {}).values():
            parts = detail if isinstance(detail, list) else [detail]
            yield from (part for part in parts if isinstance(part, str) and part.strip("- "))
    for side, doors in (room.doors or {}).items():
        for door in doors:
            if door.desc and door.type != "arch":
                yield f"{side.capitalize()}: {door.desc}" + (f", {door.trap}" if door.trap else "")
