"""What is saved of a fight, whatever its rules. A system adds to these models.

Validators are structural only, so that loading a fight runs no rules.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from tracker.engine import limits
from tracker.engine.numbers import quantise
from tracker.engine.severity import Severity, worst
from tracker.engine.space.cells import CELL, Cells
from tracker.engine.space.geometry import Point, new_tuple
from tracker.engine.space.terrain import Layout, Patch

Status = Literal["active", "fleeing", "yielded", "unconscious", "dead", "escaped", "dormant"]
IN_THE_FIGHT: tuple[Status, ...] = ("active", "fleeing")
Phase = Literal["setup", "fighting", "finished"]
Group = Literal["sheet", "order", "pool", "fight"]
OrderKind = Literal["walk", "attack", "hold", "ambush"]
Row = Annotated[str, Field(pattern=r"^-?[0-9]{1,6}$")]
Runs = Annotated[str, Field(pattern=r"^(-?[0-9]{1,6}:-?[0-9]{1,6}( |$))*$")]


class Model(BaseModel):
    # Schemas are built on first use, so that start-up pays only for the system in play.
    # A list's default is `[]`, which is copied: pydantic is slow to inspect `default_factory=list`.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class OftenChanged(Model):
    """Pydantic notes each field that is assigned to, which is slow, and nothing here asks."""

    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__  # Python assigns directly only if both are its own.


def key(group: Group, default: Any, title: str, about: str = "", **bounds: Any) -> Any:
    """Declare a key that `add`, `get`, `set`, the forms and the importer all offer.

    The roster keeps the groups `sheet` (the character), `order` (standing orders) and `pool`
    (wounds and reserves), and drops `fight`. A field declared in any other way is internal.
    """
    return Field(
        default, title=title, description=about, json_schema_extra={"group": group}, **bounds
    )


class PlaceInRound(Model):
    """How far a round has gone, where the clock's seconds move only as it ends."""

    turn: str | None = None  # Whose turn it is, by id.
    count: int  # How many turns came before that, or the count in a game that counts down.


class TurnEdge(Model):
    """The start or the end of someone's next turn."""

    who: str  # By id.
    at: Literal["start", "end"]
    has_begun: bool = False


class Condition(Model):
    label: str = Field(frozen=True)
    until: float | None = None  # The second of the fight's clock at which it ends.
    place: PlaceInRound | None = None  # Where it ends, in the round that opens at that second.
    edge: TurnEdge | None = None  # Where it ends, if at a turn and not at a time.
    secret: bool = False
    modifiers: dict[str, float] = Field(default_factory=dict)  # What it adds, by key.


class Reminder(Model):
    text: str
    until: float  # These two say when it falls due, as they say when a condition ends.
    place: PlaceInRound | None = None
    every: float | None = Field(default=None, gt=0)  # Seconds.


class MapNote(Model):
    """What a map's file says of a room. It is the GM's alone."""

    at: Point
    label: str
    text: str

    @property
    def sign(self) -> str:
        return f"*{self.label}"


class Fog(Model):
    """What the party remembers of the map."""

    on: bool = False
    seen: dict[Row, Runs] = Field(default_factory=dict)  # The ground, as `Cells.stored` writes it.
    as_last_seen: list[Patch] = Field(default=[])  # Doors since opened or shut unseen.

    @property
    def ground(self) -> Cells:
        return Cells.read(self.seen)

    def take_in(self, ground: Cells) -> None:
        self.seen = ground.added_to(self.seen)
        # A door lies up to a cell beyond the last one that is seen.
        out_of_date = (e for e in self.as_last_seen if not ground.within(e.area.grown(1.5 * CELL)))
        self.as_last_seen = list(out_of_date)

    def forget(self, ground: Cells) -> None:
        self.seen = (self.ground - ground).stored


class LastingOrder(Model):
    """What the autopilot does for a fighter, turn after turn, until it is done or dropped."""

    kind: OrderKind
    target: str | None = None
    goal: Point | None = None


class WoundTime(Model):
    """When a wound was taken, as the log stamps it."""

    when: str
    public_when: str | None = None  # If players read of it.


class WithNumbers(NamedTuple):
    """A log entry's `public`, where its text gives this fighter's numbers."""

    fighter: "Combatant"
    otherwise: str  # For whoever may not read that sheet. If it is empty, they read nothing.


class Combatant(OftenChanged):
    in_plain_sight: ClassVar[tuple[str, ...]] = ()  # The game's keys that anyone can tell.

    id: str
    name: str = key("sheet", "", "Name", max_length=limits.NAME_LENGTH)
    side: str = key(
        "sheet", "foes", "Side", "Allies share one.", min_length=1, max_length=limits.NAME_LENGTH
    )
    player: bool = key("sheet", False, "Player character")
    dice: Literal["auto", "table"] = key(
        "order", "auto", "Dice", "Rolled by the program, or typed in from the table."
    )
    alias: str = key(
        "sheet",
        "",
        "Alias",
        "The name that players see, if another.",
        max_length=limits.NAME_LENGTH,
    )
    hidden: bool = key("fight", False, "Hidden", "Kept out of the players' view.")
    status: Status = key("pool", "active", "Status", "Only the active and fleeing take turns.")
    conditions: list[Condition] = key("pool", [], "Conditions")
    x: float = key("fight", 0.0, "X", ge=-limits.COORDINATE, le=limits.COORDINATE)
    y: float = key("fight", 0.0, "Y", ge=-limits.COORDINATE, le=limits.COORDINATE)
    orders: LastingOrder | None = None
    kept_mark: str = Field(default="", max_length=1)  # Their mark in the fight before.
    # What conditions have added to each key. The key holds the sum, which is what rules read.
    modified_by: dict[str, float] = Field(default_factory=dict)
    seems: Severity = "none"  # How hurt the public log has said they are.
    wound_times: list[WoundTime] = Field(default=[])  # The latest, for the timeline.
    # With fog on: whether the party sees them now, did once or never has, and by what name.
    sight: Literal["seen", "lost", "unmet"] = "seen"
    seen_as: str = ""
    seen_since: str = ""  # When they last came into view, as the log stamps it.

    @model_validator(mode="after")
    def _modifies_numbers(self) -> Self:
        for name in [*self.modified_by, *(key for c in self.conditions for key in c.modifiers)]:
            field = type(self).model_fields.get(name)
            if field is None or field.annotation not in (int, float):
                raise ValueError(f"a condition modifies {name}, which is not a number of the sheet")
        return self

    @property
    def at(self) -> Point:
        return new_tuple(Point, (self.x, self.y))

    @property
    def public_name(self) -> str:
        return self.seen_as or self.alias or self.name

    @property
    def unseen(self) -> bool:
        """By players, whether hidden by the GM or by the fog."""
        return self.hidden or self.sight != "seen"

    @property
    def takes_turns(self) -> bool:
        return self.status in IN_THE_FIGHT

    @property
    def shows_numbers(self) -> bool:
        """Whether players may read this sheet, while the fighter is in sight."""
        return self.player

    def numbers_or(self, otherwise: str = "") -> WithNumbers:
        return WithNumbers(self, otherwise)

    def place(self, point: Point) -> None:
        """The map has an edge, far beyond any fight, and nobody passes it."""
        edge, x, y = limits.COORDINATE, quantise(point.x), quantise(point.y)
        self.x = x if -edge <= x <= edge else math.copysign(edge, x)
        self.y = y if -edge <= y <= edge else math.copysign(edge, y)

    def distance_to(self, other: "Combatant") -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def show_wound(self, severity: Severity) -> None:
        """Players have just been told of a wound this bad, unless they cannot see the fighter."""
        if not self.unseen:
            self.seems = worst(self.seems, severity)

    def drop_from_sight(self) -> None:
        """Hiding may take back what the log has said, so nothing of it is shown again."""
        self.seems = "none"
        self.wound_times = [WoundTime(when=each.when) for each in self.wound_times]

    def has(self, label: str) -> bool:
        conditions = self.conditions
        return bool(conditions) and any(each.label == label for each in conditions)

    def condition(self, label: str) -> Condition | None:
        return next((each for each in self.conditions if each.label == label), None)

    def gain(
        self,
        label: str,
        until: float | None = None,
        secret: bool = False,
        place: PlaceInRound | None = None,
        modifiers: Mapping[str, float] | None = None,
    ) -> None:
        self.lose(label)
        self.conditions.append(Condition(label=label, until=until, place=place, secret=secret))
        if modifiers:
            self.conditions[-1].modifiers = dict(modifiers)
            self.apply_modifiers()

    def lose(self, label: str) -> None:
        self.conditions = [other for other in self.conditions if other.label != label]
        if self.modified_by:
            self.apply_modifiers()

    def unmodified(self, name: str) -> Any:
        """A key's value on the sheet, without what conditions add."""
        if name not in self.modified_by:
            return getattr(self, name)
        return self._in_range(name, getattr(self, name) - self.modified_by[name])

    def apply_modifiers(self) -> None:
        """Call this after changing the list of conditions other than by `gain` and `lose`."""
        self.lift_modifiers()
        totals: defaultdict[str, float] = defaultdict(float)
        for condition in self.conditions:
            for name, amount in condition.modifiers.items():
                totals[name] += amount
        for name, amount in totals.items():
            own = getattr(self, name)
            setattr(self, name, self._in_range(name, own + amount))
            self.modified_by[name] = quantise(getattr(self, name) - own)

    def lift_modifiers(self) -> None:
        for name in self.modified_by:
            setattr(self, name, self.unmodified(name))
        self.modified_by = {}

    def with_conditions(self, conditions: list[Condition]) -> Self:
        """A shallow copy that has these in place of its own."""
        copy = self.model_copy(update={"conditions": conditions})
        copy.apply_modifiers()
        return copy

    def _in_range(self, name: str, value: float) -> float:
        field = type(self).model_fields[name]
        for bound in field.metadata:
            value = max(value, getattr(bound, "ge", value))
            value = min(value, getattr(bound, "le", value))
        return round(value) if field.annotation is int else quantise(value)


F = TypeVar("F", bound=Combatant)


class State(OftenChanged, Generic[F]):
    # The fields that the next fight takes over, if it is on the same map.
    of_the_place: ClassVar[tuple[str, ...]] = ("terrain", "map_notes", "entrance", "scene", "fog")

    phase: Phase = "setup"
    round: int = 0
    seconds: float = 0.0
    turn: str | None = None
    turns: int = 0  # How many have begun; a change means that the turn has passed.
    # It keeps the ids of the removed until it is next made, so that the turn can pass on from one.
    order: list[str] = Field(default=[])
    ranking: list[str] = Field(default=[])  # The order, once the GM has changed it.
    delayed: list[str] = Field(default=[])  # Whose turns have opened, and wait.
    announced: bool = False  # Whether the log has said that one side is left.
    decided_in: int | None = None  # The round of the deciding blow, until a later turn is played.
    combatants: dict[str, F] = Field(default_factory=dict)
    added: int = 0  # Ids are never reused.
    copies: dict[str, int] = Field(default_factory=dict)  # Nor are the numbers of copies.
    terrain: Layout = Field(default_factory=Layout)
    map_notes: list[MapNote] = Field(default=[])
    entrance: Point | None = None  # Of the map, if its file gave one.
    fog: Fog = Field(default_factory=Fog)
    scene: dict[str, str] = Field(default_factory=dict)
    notes: list[str] = Field(default=[])
    reminders: list[Reminder] = Field(default=[])  # The soonest first.

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        """Pydantic builds the schema of `State` to make `State[Fighter]`, and nothing uses it."""
        is_generic = bool(cls.__pydantic_generic_metadata__["parameters"])
        return None if is_generic else super().model_rebuild(**options)
