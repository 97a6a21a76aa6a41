"""Log entries: what happened, in the GM's words and the players', with the facts behind it."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.engine.geometry import Point
from tracker.engine.state import Model, Status
from tracker.engine.terms import Sum


class Attacked(Model):
    """An attack was settled. `chance` is the chance of a hit that it had beforehand."""

    kind: Literal["attack"] = "attack"
    who: str
    target: str
    chance: float
    hit: bool


class Moved(Model):
    kind: Literal["move"] = "move"
    who: str
    path: list[Point]


class Wounded(Model):
    kind: Literal["wound"] = "wound"
    who: str


class Fell(Model):
    """Someone's status changed: they fled, yielded, dropped or died, or came back."""

    kind: Literal["fall"] = "fall"
    who: str
    status: Status


class Boosted(Model):
    """Someone spent a scarce reserve."""

    kind: Literal["boost"] = "boost"
    who: str


class Ruled(Model):
    """The GM stepped in: a note, an override or a forced command."""

    kind: Literal["gm"] = "gm"


Event = Annotated[Attacked | Moved | Wounded | Fell | Boosted | Ruled, Field(discriminator="kind")]


class Entry(Model):
    when: str
    text: str
    public: str | None = None
    event: Event | None = None
    sums: tuple[Sum, ...] = ()
