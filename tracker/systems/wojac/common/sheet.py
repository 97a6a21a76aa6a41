"""A character sheet, and the field on which it fights."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from pydantic import Field, NonNegativeInt, field_validator

from tracker.engine import limits
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.fight_log import Public
from tracker.engine.fog.party_sight import PartySight
from tracker.engine.log.entries import Event
from tracker.engine.rule_numbers.terms import source_of
from tracker.engine.severity import Severity
from tracker.engine.space.geometry import Point
from tracker.engine.space.terrain import Patch
from tracker.engine.state import Combatant, Model, State, Status, key
from tracker.systems.wojac.common.anatomy import SIZE_WORDS, Anatomy, Hide, Natural, Shape
from tracker.systems.wojac.common.tables import BodyRules, Harm, Part

LEAST = -500
MOST = 10_000
MOST_ENDURANCE = 1_000
MOST_CARRIED = 100
MOST_RISES = 2_000

Trainable = Literal[
    "strength",
    "motor",
    "movement",
    "endurance",
    "melee",
    "missile",
    "lifting",
    "flexibility",
    "walking",
    "jumping",
    "climbing",
    "gear_climbing",
    "swimming",
    "navigation",
    "biking",
    "boating",
]
SKILLS: tuple[Trainable, ...] = (
    *("melee", "missile", "lifting", "flexibility", "walking"),
    *("jumping", "climbing", "gear_climbing", "swimming"),
)

# The conditions that take effect.
PRONE = "prone"
HELD = "held"
PINNED = "pinned"
IN_A_PIT = "in a pit"
CARRIED = "carried"
DRAGGED = "dragged"
RESTRAINED = "restrained"
TANGLED = "tangled"
SNARED = "snared"
UNAWARE = "unaware"
UNSEEN = "unseen"
WINDED = "winded"
ENDED_WITH_FIGHT = (HELD, CARRIED, DRAGGED, IN_A_PIT, PINNED, TANGLED, SNARED, UNAWARE, UNSEEN)

CONDITIONS = {
    PRONE: "Defends badly, attacks badly and crawls, until standing up.",
    HELD: "Cannot walk or take opportunities, and defends badly, until escaping.",
    PINNED: "Is stuck to the spot by a point, until escaping.",
    IN_A_PIT: "Cannot walk, until escaping by a climb or a leap.",
    CARRIED: "Goes with a bearer, until put down or standing up.",
    DRAGGED: "Is pulled along, until put down or standing up.",
    RESTRAINED: "Is bound and helpless.",
    TANGLED: "Has a weapon caught in a cord, and cannot walk until letting go or escaping.",
    SNARED: "Has an arm caught in a cord, and cannot walk until escaping.",
    UNAWARE: "Is off guard and takes no opportunities, until attacked or acting.",
    UNSEEN: "Is lost in smoke or darkness, so that missiles can only be a volley.",
    WINDED: "Is past the aerobic limit, and must conserve until rested.",
}


def attribute(title: str, about: str, most: int = MOST, least: int = 0) -> Any:
    return key("sheet", 63, title, about, ge=least, le=most)


def _skill(title: str, default: int = 100) -> Any:
    return key("sheet", default, title, ge=LEAST, le=MOST)


def _pool(default: int, title: str, about: str = "") -> Any:
    return key("pool", default, title, about, ge=0)


class Boost(Model):
    lactate: int = Field(ge=0, frozen=True)
    pcr: int = Field(ge=0, frozen=True)
    left: float = Field(ge=0)  # Seconds.


class Wound(Model):
    part: Part = Field(frozen=True)
    harm: Harm = Field(frozen=True)
    points: int = 0  # The hardness of the blow.
    limb: int = Field(default=0, ge=0, le=1, frozen=True)  # Which of a pair; 0 is the weapon arm.
    left: float | None = Field(default=None, ge=0)  # Seconds, if it passes by itself.


class Meal(Model):
    points: int = Field(ge=0)
    left: float = Field(ge=0)


class Burden(Model):
    """Someone fallen, who is carried or dragged."""

    who: str
    dragged: bool = Field(frozen=True)
    kilograms: float = Field(ge=0, frozen=True)  # Kept here, so that a load follows from one sheet.


class Body(Combatant):
    in_plain_sight = ("wields", "size", "shape", "natural")
    # The attributes that can be trained. Only the countdown editions have movement.
    trainable: ClassVar[tuple[Trainable, ...]] = ("strength", "motor", "endurance")
    skills: ClassVar[tuple[Trainable, ...]] = SKILLS
    boosted: ClassVar[tuple[str, ...]] = ("strength", "motor")

    strength: int = attribute("Strength", "Hardness, speed and lifting.")
    motor: int = attribute("Motor control", "Initiative, chance to hit and defence.")
    endurance: int = attribute("Endurance", "Reserves, and staying awake.", MOST_ENDURANCE)
    willpower: int = attribute("Willpower", "Fighting on after a hit.")
    melee: int = _skill("Melee combat", 150)
    missile: int = _skill("Missile combat")
    lifting: int = _skill("Lifting")
    flexibility: int = _skill("Flexibility")
    walking: int = _skill("Walking", 150)
    jumping: int = _skill("Jumping")
    climbing: int = _skill("Climbing without gear")
    gear_climbing: int = _skill("Climbing with gear")
    swimming: int = _skill("Swimming")
    wields: list[str] = key("sheet", [], "Wields", "What is in each hand, as in sword,shield.")
    armour: list[str] = key("sheet", [], "Armour", "What is worn, boots included.")
    carries: list[str] = key("sheet", [], "Carries", "What is stowed.", max_length=MOST_CARRIED)
    size: float = key("sheet", 1.0, "Size", "Times a human's height and limbs.", ge=0.1, le=10)
    shape: Shape = key("sheet", "biped", "Body shape", "Only a biped has hands.")
    natural: list[Natural] = key(
        "sheet", [], "Natural weapons", "Part of the body; each is an attack.", max_length=20
    )
    hide: Hide = key("sheet", "skin", "Hide", "It softens blows, and may turn blades.")

    effort: Literal["aerobic", "conserve"] = key(
        "order", "aerobic", "Effort", "Conserving halves attributes and skills, and the cost."
    )
    auto_lactate: Literal["max"] | int = key(
        "order", "max", "Lactate each round", "Spent whenever the last has run out."
    )
    auto_pcr: int = key("order", 1, "PCr each round", "Players 0, others 1.", ge=0, le=100)
    broken: Literal["ask", "surrender", "flee"] = key(
        "order", "surrender", "When broken", "After a failed willpower check. Players are asked."
    )
    favourite: str = key(
        "order", "", "Favourite attack", "Such as stab leg; or left to the weapon.", max_length=40
    )
    blocks: bool = key("order", True, "Blocks", "Whether to block with a shield that can.")

    glycogen: int = _pool(25_000, "Glycogen")
    lactate: int = _pool(0, "Lactate reserve", "Full unless given.")
    pcr: int = key("pool", 3, "PCr", "Phosphocreatine points.", ge=0, le=100)
    good_fat: int = _pool(60_000, "Good fat")
    bad_fat: int = _pool(0, "Bad fat")
    glycogen_debt: int = _pool(0, "Glycogen debt", "What was spent with none left.")
    fat_debt: int = _pool(0, "Fat debt", "What was burnt with none left. It wastes the body.")
    out_for: float = _pool(0, "Out for", "Seconds until someone knocked out comes round.")
    debt_left: float = _pool(0, "Debt lingers", "Seconds for which debt still spoils sleep.")
    pcr_waited: float = _pool(0, "PCr waited", "Seconds toward the next PCr point.")
    exertion: float = _pool(0, "Exertion", "Aerobic rounds not yet rested off.")
    earned_power: int = _pool(0, "Earned power", "Points toward strength and motor control.")
    earned_endurance: int = _pool(0, "Earned endurance", "Points toward endurance.")
    earned_skills: dict[Trainable, NonNegativeInt] = key(
        "pool", {}, "Earned skills", "Points awarded toward each, as in melee:100,walking:50."
    )
    trained: list[Trainable] = key(
        "pool", [], "Trained", "Each rise bought.", max_length=MOST_RISES
    )
    boosts: list[Boost] = key("pool", [], "Boosts in force")
    meals: list[Meal] = key("pool", [], "Meals being digested")
    wounds: list[Wound] = key("pool", [], "Wounds")
    ammunition: int = _pool(20, "Ammunition", "Spare arrows, bolts or bullets; one for a reload.")
    unloaded: list[str] = key("pool", [], "Unloaded", "Weapons that need reloading.")

    guard: float = key(
        "fight", 0.0, "Guard distance", "Metres, for a pole or cord; 0 is full.", ge=0, le=1000
    )
    holding: str | None = None  # Whom this fighter holds in wrestling.
    burden: Burden | None = None
    entangling: str | None = None  # Whom this fighter's cord is wound round.
    lactate_spent: int = 0  # This and the next are what this fight has taken.
    glycogen_spent: int = 0
    full_lactate: int = 0  # The reserve when the sheet last changed, so that full stays full.

    @field_validator("size", mode="before")
    @classmethod
    def _read_size(cls, size: Any) -> Any:
        return SIZE_WORDS.get(size.strip().casefold(), size) if isinstance(size, str) else size

    def lactate_threshold(self, rules: BodyRules) -> int:
        return (self.strength + self.motor) // rules.metabolism.threshold_divisor

    def threshold_working(self, rules: BodyRules) -> Sum:
        """The lactate threshold, for `why`."""
        scores = [Term(name, getattr(self, name)) for name in self.boosted]
        step = f"over {rules.metabolism.threshold_divisor}, rounded down"
        source = source_of(rules.metabolism, "threshold_divisor")
        total = Sum.of("Lactate threshold", *scores)
        return total.becomes(self.lactate_threshold(rules), step, source)

    @property
    def anatomy(self) -> Anatomy:
        return Anatomy(self.size, self.shape, tuple(self.natural), self.hide)

    @property
    def lactate_in_force(self) -> int:
        points = 0
        for boost in self.boosts:  # There are so few that a loop is twice as fast as `sum`.
            points += boost.lactate
        return points

    @property
    def pcr_in_force(self) -> int:
        points = 0
        for boost in self.boosts:
            points += boost.pcr
        return points

    @property
    def conserving(self) -> bool:
        return self.effort == "conserve" or self.has(WINDED)

    def gain_points(self, pool: Literal["glycogen", "good_fat", "bad_fat"], points: int) -> None:
        """Fat that is eaten first makes good what was lacking."""
        if pool != "glycogen":
            repaid = min(points, self.fat_debt)
            self.fat_debt, points = self.fat_debt - repaid, points - repaid
        setattr(self, pool, min(limits.NUMBER, getattr(self, pool) + points))


B = TypeVar("B", bound=Body)


class Dropped(Model):
    """Something lying on the map."""

    item: str
    at: Point
    unloaded: bool = False
    owner: str | None = None  # Who dropped or threw it, by id.


class Battlefield(State[B], Generic[B]):
    of_the_place = (*State.of_the_place, "dropped")

    dropped: list[Dropped] = Field(default=[])


S = TypeVar("S", bound="Battlefield[Any]")
R = TypeVar("R", bound=BodyRules)


class BodyFight(Protocol):
    """As much of any edition's fight as the shared rules need."""

    quiet: bool
    forced: bool

    @property
    def rules(self) -> BodyRules: ...

    @property
    def state(self) -> "Battlefield[Any]": ...

    @property
    def fighters(self) -> Sequence[Body]: ...

    @property
    def active(self) -> Body | None: ...

    @property
    def decided(self) -> bool: ...

    @property
    def party_sight(self) -> PartySight: ...

    def actor(self) -> Body: ...

    def find(self, fighter_id: str | None) -> Body | None: ...

    def foes_of(self, fighter: Any) -> Sequence[Body]: ...

    def terrain_at(self, point: Point) -> list[Patch]: ...

    def any_hidden(self, fighter_ids: Iterable[str]) -> bool: ...

    def forbid(self, reason: str | None) -> None: ...

    def set_status(self, fighter: Any, status: Status, how: str = "") -> None: ...

    def log(
        self,
        text: str,
        *,
        public: Public = False,
        event: Event | None = None,
        sums: Sequence[Sum] = (),
        as_felt: str = "",
    ) -> None: ...

    def log_wound(
        self,
        victim: Any,
        text: str,
        *,
        public: Public,
        sums: Sequence[Sum] = (),
        seems: Severity = "wounded",
    ) -> None: ...

    def log_healing(self, patient: Any, text: str, *, public: Public) -> None: ...
