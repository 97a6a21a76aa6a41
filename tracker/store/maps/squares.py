"""What the readers share: squares of floor in solid rock, and the words that count things."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.space.floor_plan import Feature, Piece, Square, blocks
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.state import MapNote
from tracker.engine.text import counted, printable, shorten
from tracker.engine.validation import validated

LONGEST_NOTE = 2_000
DOOR_WORDS: dict[Feature, str] = {
    "door": "shut",
    "secret door": "secret",
    "doorway": "open",
    "stairs": "with stairs",
}

Item = TypeVar("Item")
# Only the first fault is told, and a report of every one in a large file would take gigabytes.
Items: TypeAlias = Annotated[list[Item], Field(fail_fast=True)]


class Part(BaseModel):
    """Of another program's file, which may hold more than Lunge reads."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)


class Position(Part):
    x: float = Field(ge=-limits.COORDINATE, le=limits.COORDINATE)
    y: float = Field(ge=-limits.COORDINATE, le=limits.COORDINATE)

    @property
    def point(self) -> Point:
        return Point(self.x, self.y)


P = TypeVar("P", bound=Part)


def read_part(model: type[P], document: Any) -> P:
    try:
        return validated(model, document)
    except Refusal as fault:
        # Pydantic names our class, which means nothing to a GM.
        plain = re.sub(r"a valid dictionary( or instance of \w+)?", "an object", fault.message)
        raise Refusal(plain) from None


def require_few_squares(count: int) -> None:
    if count > limits.MAP_SQUARES:
        raise Refusal(f"It has {count:,} squares, and the limit is {limits.MAP_SQUARES:,}")


def bounds_around(squares: Collection[Square], margin: int = 0) -> Rect:
    if not squares:
        raise Refusal("It has no floor")
    return Rect.around([Point(*each) for each in squares]).grown(margin + 0.5)


def in_rock(floor: Collection[Square], features: Mapping[Square, Feature]) -> list[Piece]:
    """Everything but the floor is wall, to a square beyond it on every side."""
    left, top, right, bottom = map(int, bounds_around(floor, 1).grown(-0.5))
    require_few_squares((right - left - 1) * (bottom - top - 1))
    ground: dict[Square, Feature] = {}
    for y in range(top, bottom + 1):
        for x in range(left, right + 1):
            if (x, y) not in floor:
                ground[x, y] = "wall"
            elif (x, y) in features:
                ground[x, y] = features[x, y]
    return pieces_of(ground)


def pieces_of(ground: Mapping[Square, Feature]) -> list[Piece]:
    return [
        Piece(feature, Point(left - 0.5, top - 0.5), Point(right + 0.5, bottom + 0.5))
        for feature, (left, top), (right, bottom) in blocks(ground)
    ]


def doors_counted(doors: Iterable[Feature]) -> list[str]:
    """['13 doors (11 shut, 2 secret)'], or nothing."""
    counts = Counter(doors)
    parts = [f"{counts[each]} {word}" for each, word in DOOR_WORDS.items() if counts[each]]
    return [f"{counted(counts.total(), 'door')} ({', '.join(parts)})"] if counts else []


def any_of(count: int, one: str, many: str = "") -> list[str]:
    return [counted(count, one, many)] if count else []


def one_line(text: str, length: int = limits.NAME_LENGTH) -> str:
    return shorten(printable(" ".join(text.split())), length)


def note_at(at: Point, label: str, text: str) -> MapNote:
    return MapNote(at=at, label=one_line(label, 4), text=one_line(text, LONGEST_NOTE))
