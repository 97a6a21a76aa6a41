"""What the countdown adds to a body and a battlefield.

Every time here is a count: the movement points left in the round. A count below 0 falls in a later
round.
"""

from typing import Literal, TypeAlias

from pydantic import Field

from tracker.engine.dice.sums import Sum
from tracker.engine.fight import Fight
from tracker.engine.improvisation import Attempt
from tracker.engine.rule_numbers.terms import added
from tracker.engine.space.geometry import Point
from tracker.engine.state import Model, key
from tracker.systems.wojac.common.reach import Attack
from tracker.systems.wojac.common.sheet import LEAST, MOST, SKILLS, Battlefield, Body, attribute
from tracker.systems.wojac.common.tables import BodyRules, Part
from tracker.systems.wojac.countdown.tables import CountdownRules

DEEPEST_DEBT = -10_000
MOST_POINTS = 100_000

Deed = Literal[
    "attack",
    "draw",
    "stow",
    "drop",
    "pickup",
    "give",
    "carry",
    "drag",
    "reload",
    "guard",
    "stand",
    "escape",
    "reel",
    "open",
    "shut",
    "circle",
    "stop",
    "improvise",
]


class Motion(Model):
    """How someone is moving, which sets the price of moving otherwise."""

    kind: Literal["still", "straight", "circle"] = "still"
    heading: float | None = None  # Radians. Circling on the spot has none.
    centre: Point | None = None
    clockwise: bool = False
    landed: bool = False  # Fresh from a jump.


class Blow(Model):
    target: str
    attack: Attack
    part: Part | None
    weapon: str


class Task(Model):
    """An action that has been paid for, and takes effect when the count reaches its end."""

    deed: Deed
    ends: int = 0
    blow: Blow | None = None
    item: str = ""
    who: str | None = None  # The id of whoever is to be carried or dragged.
    taker: str | None = None  # To whom the item is being given, by id.
    distance: float = 0.0
    attempt: Attempt | None = None
    at_foe: bool = False  # Its target was in the fight; if that changes, it is broken off.
    forced: bool = False  # The GM has overruled whatever barred it.


class Leg(Model):
    path: list[Point]  # The points yet to be reached.
    turn: int = 0  # The points that changing direction onto it costs.


class Walk(Model):
    """A path, on which each point of the count is a point's travel."""

    motion: Motion
    legs: list[Leg]
    resumes: int = 0  # Above this count the walker is still changing direction.
    ends: int = 0  # As foreseen. The difference is settled when it does end.
    flight: float | None = None  # Metres for each point, if it is a jump.
    landing: int = 0
    drop: float = 0.0  # Metres by which a jump lands lower.
    target: str | None = None  # Coming within the gap of this fighter ends it early.
    gap: float = 0.0
    follows: bool = False
    blow: Blow | None = None  # Begun on arrival.
    blow_cost: int = 0  # Owed even if it is cancelled on the way (479).
    braved: list[str] = Field(default=[])  # Those whose reach lay across it knowingly.


class Following(Model):
    target: str
    gap: float


class Fighter(Body):
    trainable = ("strength", "motor", "movement", "endurance")
    skills = (*SKILLS, "navigation", "biking", "boating")
    boosted = ("strength", "motor", "movement")

    # The old edition lets these three be negative (658).
    strength: int = attribute("Strength", "Hardness, speed and lifting.", least=LEAST)
    motor: int = attribute("Motor control", "Initiative, chance to hit and defence.", least=LEAST)
    movement: int = attribute("Movement", "Points in a round, initiative and speed.", least=LEAST)
    navigation: int = key("sheet", 150, "Navigation", ge=LEAST, le=MOST)
    biking: int = key("sheet", 100, "Biking", ge=LEAST, le=MOST)
    boating: int = key("sheet", 100, "Boating", ge=LEAST, le=MOST)
    opportunity: Literal["ask", "always", "never"] = key(
        "order", "always", "Automatic attacks", "Whether to make them. Players are asked."
    )
    wary: Literal["ask", "always", "never"] = key(
        "order", "never", "Wary", "Whether to halt short of an unforeseen reach. Players are asked."
    )
    footwork: bool = key("order", True, "Footwork", "Circle on the spot rather than stand still.")
    second_winds: int = key(
        "pool", 0, "Second winds", "Endurance times already outlasted.", ge=0, le=100
    )
    mp: int = key(
        "fight", 0, "Movement points", "Below 0 they are debt.", ge=DEEPEST_DEBT, le=MOST_POINTS
    )

    allowance: int = 0  # The points that this round gave, before debt.
    motion: Motion = Field(default_factory=Motion)
    task: Task | None = None
    walk: Walk | None = None
    following: Following | None = None
    trail: list[Point] = Field(default=[])  # Ground covered and not yet logged.
    last_turn: int = 0  # The number of the latest turn in which they acted, this round.
    blocked: bool = False  # Whether the shield has blocked since their latest turn began.
    tie_rolls: list[int] = Field(default=[])
    lead: float | None = None  # When fleeing, the distance to the nearest foe a round ago.
    # For this round's timeline: each change of activity, and each hit or miss, with its count.
    doings: list[tuple[int, str]] = Field(default=[])
    marks: list[tuple[int, str]] = Field(default=[])

    def lactate_threshold(self, rules: BodyRules) -> int:
        if isinstance(rules, CountdownRules) and rules.is_old:
            return rules.old.lactate_threshold
        scores = max(0, self.strength + self.motor + self.movement)
        return scores // rules.metabolism.threshold_divisor

    def threshold_working(self, rules: BodyRules) -> Sum:
        if isinstance(rules, CountdownRules) and rules.is_old:
            return Sum.of("Lactate threshold", added("everyone's", rules.old, "lactate_threshold"))
        return super().threshold_working(rules)

    @property
    def busy(self) -> bool:
        return self.task is not None or self.walk is not None

    @property
    def blow(self) -> Blow | None:
        """The attack that is under way, or that a walk will end in."""
        action = self.task or self.walk
        return action.blow if action else None

    @property
    def in_the_air(self) -> bool:
        return self.walk is not None and self.walk.flight is not None

    def follows(self, other: Body) -> bool:
        return self.following is not None and self.following.target == other.id

    def spend(self, points: float) -> None:
        self.mp = min(MOST_POINTS, max(DEEPEST_DEBT, self.mp - int(points)))


class CountdownState(Battlefield[Fighter]):
    points: int = 0  # What the round began with.
    count: int = 0
    settled: bool = False  # Whether the turn was given at this very count.
    acted: bool = False  # Until anyone has, a boost still gives points (417).
    seen_points: int | None = None  # What the round began with, leaving out the hidden.


CountdownFight: TypeAlias = Fight[CountdownState, Fighter, CountdownRules]
