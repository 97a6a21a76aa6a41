"""What the clock of segments adds to a body, a battlefield and the rules."""

from typing import Literal, TypeAlias

from pydantic import Field

from tracker.engine.fight import Fight
from tracker.engine.rule_numbers.rules import Rules, book, house
from tracker.engine.state import Model, OftenChanged, key
from tracker.systems.wojac.common.reach import Attack, Means
from tracker.systems.wojac.common.sheet import Battlefield, Body
from tracker.systems.wojac.common.strikes import parts_for
from tracker.systems.wojac.common.tables import BodyRules, Part

SEGMENTS = 10
DEEPEST_DEBT = -1000

Readiness = Literal["ask", "always", "never"]


class Costs(Rules):
    jab: float = house("A punch, finger strike, knife, shield bash or throw.", ge=0, le=100)
    blow: float = house("A sword, a thrust with a pole, or a kick.", ge=0, le=100)
    swing: float = house("A swing of a pole, bat, string or chain.", ge=0, le=100)
    shot: float = house("A shot.", ge=0, le=100)
    grapple: float = house("A trip, hold, takedown, disarm, binding or escape.", ge=0, le=100)
    per_penalty: float = house("Each point of torque penalty.", ge=0, le=100)
    guard: float = house("Changing the guard distance.", ge=0, le=100)
    block: float = house("Blocking with a shield.", ge=0, le=100)
    counter: float = house("Meeting a string or chain with a weapon.", ge=0, le=100)
    door: float = house("Opening or shutting a door.", ge=0, le=100)
    draw: float = house("Drawing something.", ge=0, le=100)
    pickup: float = house("Picking something up.", ge=0, le=100)
    stand: float = house("Standing up.", ge=0, le=100)
    stow: float = house("Stowing something.", ge=0, le=100)
    kick_mp: float = house("Movement points for a kick out of turn.", ge=0, le=100)
    jump_mp: float = house("Movement points for a jump, beyond its air time.", ge=0, le=100)
    footwork_mp: float = house("Movement points that count as moving.", ge=0, le=100)


class Opportunities(Rules):
    divisor: int = book("Skill + motor control over this is the limit for a round.", ge=1)
    per_segment: int = book("The most in a segment.", ge=0)
    by_hand: int = book("The most with the hands in a segment.", ge=0)
    by_foot: int = book("The most with the feet in a segment.", ge=0)
    lunges: int = book("The most lunges in a segment.", ge=0)
    closing_provokes: bool = house("Whether a follower's closing step provokes a longer weapon.")


class WojacRules(BodyRules):
    costs: Costs = house("Action points.")
    opportunities: Opportunities = book("The limits on attacks of opportunity.")


class Blow(Model):
    """A declared attack, waiting for its victim's turn."""

    target: str
    attack: Attack
    part: Part | None
    weapon: str
    cost: float  # As things stood when it was declared, for if the victim gets away (24).
    upright: bool = True  # Whether it was declared standing, and so ends with a fall (478).
    forced: bool = False  # The GM has overruled its range, or whatever else barred it.


class Following(OftenChanged):
    target: str
    gap: float  # The distance kept.
    struck: bool = False
    attack: Attack | None = None  # What the closing strike is to be, if that was said.
    part: Part | None = None
    weapon: str | None = None

    @property
    def names_attack(self) -> bool:
        return bool(self.attack or self.part or self.weapon)

    def allows(self, rules: BodyRules, means: Means) -> bool:
        return (
            self.attack in (None, means.attack)
            and self.weapon in (None, means.weapon)
            and (self.part is None or self.part in parts_for(rules, means))
        )


class Taken(Model):
    """An attack of opportunity that counts against the limits."""

    second: float
    target: str
    distance: float
    attack: Attack
    limb: int
    piece: str
    reach: float
    lunge: bool = False
    ranged: bool = False


class Fighter(Body):
    opportunity: Readiness = key(
        "order", "always", "Opportunities", "Whether to take them. Players are asked."
    )
    lunges: Readiness = key("order", "never", "Lunges", "Whether to make them. Players are asked.")
    least_odds: int = key(
        "order", 0, "Least odds", "Let an opportunity pass below this percentage.", ge=0, le=100
    )
    footwork: bool = key("order", True, "Footwork", "Circle on the spot, to defend as moving.")
    ap: float = key("fight", 1.0, "Action points", ge=DEEPEST_DEBT, le=100)
    mp: float = key("fight", 1.0, "Movement points", ge=DEEPEST_DEBT, le=100)

    stride: float = 0.0  # Movement points spent in the current or latest turn.
    blow: Blow | None = None
    following: Following | None = None
    taken: list[Taken] = Field(default=[])
    tied_rolls: list[int] = Field(default=[])
    lead: float | None = None  # When fleeing, the distance to the nearest foe a segment ago.
    unchased: int = 0  # Segments since anyone gained.
    deeds: str = ""  # A glyph for each recent segment, the present one last.

    def follows(self, other: Body) -> bool:
        return self.following is not None and self.following.target == other.id


class Turn(OftenChanged):
    """What has been done in the current turn."""

    acted: bool = False
    declared: bool = False
    blocked: list[str] = Field(default=[])  # Who has used a shield's one block.
    walks: int = 0
    equipped: bool = False  # Whether a pole or cord has just been taken in hand (66).
    # Spares `settle` a pass over a crowd after a turn's end. It never outlasts the command.
    is_tidy: bool = Field(default=False, exclude=True)

    def clear(self) -> None:
        """For the next turn. It is many times quicker than making another."""
        self.acted = self.declared = self.equipped = self.is_tidy = False
        self.blocked, self.walks = [], 0


class WojacState(Battlefield[Fighter]):
    segment: int = 0
    to_act: list[str] = Field(default=[])  # Those yet to be offered this segment's turn.
    waiting: list[str] = Field(default=[])
    passed: list[str] = Field(default=[])  # Waiters who have let this place go by.
    waiting_settled: bool = False
    this_turn: Turn = Field(default_factory=Turn)

    @property
    def segments_gone(self) -> int:
        return max(0, (self.round - 1) * SEGMENTS + self.segment - 1)


WojacFight: TypeAlias = Fight[WojacState, Fighter, WojacRules]
