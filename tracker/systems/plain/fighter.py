"""What every game's sheet has, and what is saved of a fight. A game adds its fields and pools."""

import re
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator, Field

from tracker.facade import State, Status, key, limits, walking

LONGEST_TEXT = 4_000
LONGEST_FORMULA = 100


def _number_or_dice(value: Any) -> Any:
    if type(value) in (int, float) or re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", str(value).strip()):
        if not abs(number := float(value)) <= limits.NUMBER:
            raise ValueError(f"it must be within {limits.NUMBER:,} of 0")
        return int(number) if number.is_integer() else number
    if not isinstance(value, str) or len(value) > LONGEST_FORMULA:
        raise ValueError("it must be a number, or dice such as 1d20+2")
    return "" if value.strip().casefold() == "none" else value.strip()


class Fighter(walking.Walker):
    init: Annotated[int | float | str, BeforeValidator(_number_or_dice)] = key(
        "sheet", "", "Initiative", "A number, or dice such as 1d20+2. With none, the game's dice."
    )
    pace: float = key("sheet", 9.0, "Pace", "The metres walked in a turn.", ge=0, le=1000)
    actions: str = key(
        "sheet",
        "",
        "Actions",
        "As in Bite: 1d20+4 to hit, 2d4+2 piercing; Howl: all within 30 ft. are frightened.",
        max_length=LONGEST_TEXT,
    )
    notes: str = key("sheet", "", "Notes", "Anything else.", max_length=LONGEST_TEXT)

    count: float | None = None  # This fight's initiative, once it is typed or rolled.
    felled: Status | None = None  # What the pools last made of them, so that it can lift.
    sized: list[str] = Field(default=[])  # The pools whose size is no longer a default.

    def number(self, name: str) -> int:
        value: int = getattr(self, name)
        return value


class FighterInFeet(Fighter):
    """The defaults are 30 ft and 5 ft."""

    pace: float = key("sheet", 9.144, "Pace", "The metres walked in a turn.", ge=0, le=1000)
    reach: float = key("sheet", 1.524, "Reach", "In metres, centre to centre.", ge=1, le=1000)


F = TypeVar("F", bound=Fighter)


class PlainState(State[F], Generic[F]):
    segment: int = 1  # Of the round, under a speed chart.
    moved: list[str] = Field(default=[])  # Those whose new initiative awaits its place.
