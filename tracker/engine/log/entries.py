"""Log entries: what happened, in the GM's words and the players', with the facts behind it."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from tracker.engine.dice.sums import Sum
from tracker.engine.space.geometry import Point
from tracker.engine.state import Model, Status
from tracker.engine.text import listing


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


def fighters_in(event: Event | None) -> list[str]:
    """The ids of those whom an event concerns."""
    if event is None or isinstance(event, Ruled):
        return []
    return [event.who, event.target] if isinstance(event, Attacked) else [event.who]


class Wording(NamedTuple):
    of: str  # A fighter's id, or a side.
    text: str


class Entry(Model):
    when: str
    text: str
    public: str | None = None
    event: Event | None = None
    sums: tuple[Sum, ...] = ()
    # Whom the public wording names, by id. Older files do not say.
    names: dict[str, str] | None = None
    joins: str | None = None  # The side, if it tells of their arrival.
    public_when: str | None = None  # If players read another time.
    working: tuple[str, ...] | None = None  # What a post shows of the sums.
    ends_post: bool | None = None  # Set if all before it has been published.
    own: Wording | None = None  # What this fighter's seat reads, while they are unseen.
    rivals_read: Wording | None = None  # Seats of any other side, in place of this one's numbers.
    rolls: tuple[Wording, ...] | None = None  # Those that led to it, for their fighters' seats.


def arrival(names: Sequence[str], side: str) -> str:
    if len(names) == 1:
        return f"{names[0]} joins {side}"
    shown = listing(names) if len(names) < 4 else f"{names[0]} to {names[-1]}"
    return f"{shown} join {side}"
