"""The terrain of a fight. It never changes in place, so what is worked out about it is kept."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from tracker.engine.json_text import to_json
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.outline import joined
from tracker.engine.space.shapes import Diagonal, Segment, Shape, shape_in
from tracker.engine.space.spatial_index import Index, index_of

ERASER = "clear"  # Painted like a kind of terrain, it leaves open ground.
# As secrets, these look like wall, and any other kind like floor. The eraser makes an opening.
WAYS_THROUGH = ("door", "doorway", "slit", ERASER)


@dataclass(frozen=True)
class Patch:
    """A piece of terrain: a rectangle, or the line that is one of its diagonals."""

    kind: str
    area: Rect
    level: float = 0.0
    diagonal: Diagonal | None = None
    secret: bool = False

    @classmethod
    def of(cls, kind: str, shape: Shape, level: float, secret: bool = False) -> "Patch":
        if isinstance(shape, Segment):
            return cls(kind, shape.bounds, level, shape.diagonal, secret)
        return cls(kind, shape, level, secret=secret)

    @property
    def name(self) -> str:
        kind = "opening" if self.kind == ERASER else self.kind
        return f"secret {kind}" if self.secret else kind

    @property
    def seems_a_wall(self) -> bool:
        return self.kind in WAYS_THROUGH if self.secret else self.kind == "wall"

    @cached_property
    def shape(self) -> Shape:
        return shape_in(self.area, self.diagonal)

    @cached_property
    def stored(self) -> dict[str, Any]:
        area = [float(edge) for edge in self.area]
        stored = {"kind": self.kind, "area": area, "level": float(self.level)}
        if self.diagonal:
            stored["diagonal"] = self.diagonal
        if self.secret:
            stored["secret"] = True
        return stored

    def without(self, hole: Shape) -> list["Patch"]:
        """What is left once the hole is cut out. A line cuts only what runs along it."""
        shape = self.shape
        if isinstance(shape, Segment):
            return [
                Patch.of(self.kind, rest, self.level, self.secret) for rest in shape.without(hole)
            ]
        if isinstance(hole, Segment):
            if hole.start.x != hole.end.x and hole.start.y != hole.end.y:
                return [self]
            hole = hole.bounds
        return [replace(self, area=rest) for rest in shape.without(hole)]


class Layout:
    """Patches, in the order in which they were painted. Every query keeps that order."""

    def __init__(self, patches: Iterable[Patch] = ()) -> None:
        self.patches = tuple(patches)
        self._of_kinds: dict[tuple[str, ...], Layout] = {}
        self._of_grades: dict[tuple[Patch, ...], Layout] = {}

    def __iter__(self) -> Iterator[Patch]:
        return iter(self.patches)

    def __len__(self) -> int:
        return len(self.patches)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def stored(self) -> list[dict[str, Any]]:
        """As plain JSON, which snapshots share."""
        return [patch.stored for patch in self.patches]

    @cached_property
    def digest(self) -> bytes:
        return blake2b(to_json(self.stored), digest_size=16).digest()

    @cached_property
    def index(self) -> Index:
        return index_of(tuple(patch.shape for patch in self.patches))

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(patch.kind for patch in self)

    @cached_property
    def secrets(self) -> "Layout":
        return Layout(patch for patch in self if patch.secret)

    @cached_property
    def as_it_seems(self) -> "Layout":
        """To players. Walls are joined whether or not they hide anything, or a seam would tell."""
        walls = joined(frozenset(patch.shape for patch in self if patch.seems_a_wall))
        others = [patch for patch in self if not (patch.secret or patch.seems_a_wall)]
        return Layout([*others, *(Patch.of("wall", shape, 1) for shape in walls)])

    def only(self, *kinds: str) -> "Layout":
        if (part := self._of_kinds.get(kinds)) is None:
            part = self._of_kinds[kinds] = Layout(each for each in self if each.kind in kinds)
        return part

    def where(self, test: Callable[[Patch], bool]) -> "Layout":
        """Those that pass a test of their kind and level, which is put to one of each grade."""
        passed = tuple(filter(test, self._one_of_each_grade))
        if (part := self._of_grades.get(passed)) is None:
            grades = {(patch.kind, patch.level) for patch in passed}
            part = Layout(patch for patch in self if (patch.kind, patch.level) in grades)
            self._of_grades[passed] = part
        return part

    @cached_property
    def _one_of_each_grade(self) -> list[Patch]:
        return list({(patch.kind, patch.level): patch for patch in self}.values())

    def at(self, point: Point) -> list[Patch]:
        return [self.patches[number] for number in self.index.at(point)]

    def within(self, point: Point, distance: float) -> list[Patch]:
        near = self.index.near(Rect(*point, *point).grown(distance * 2))
        patches = (self.patches[number] for number in near)
        return [patch for patch in patches if patch.shape.distance_to(point) <= distance]

    def along(self, start: Point, end: Point) -> list[tuple[tuple[float, float], Patch]]:
        """Those that a line touches, each with how far along it enters and leaves."""
        touched = sorted(self.index.along(start, end))
        return [(span, self.patches[number]) for number, span in touched]

    def with_kind(self, patch: Patch, kind: str) -> "Layout":
        """With one patch turned into another kind, as when a door opens, in plain sight."""
        turned = replace(patch, kind=kind, secret=False)
        return Layout(turned if each == patch else each for each in self)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, _: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        """It is stored as a list, and one that is already made is not validated again."""

        def read(value: Any, read_list: Callable[[Any], list[Patch]]) -> Layout:
            return value if isinstance(value, Layout) else Layout(read_list(value))

        return core_schema.no_info_wrap_validator_function(
            read,
            handler.generate_schema(list[Patch]),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda layout: layout.stored
            ),
        )
