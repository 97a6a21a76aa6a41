"""A character: the sheet, the wounds, and what the current or coming turn has left."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tracker.engine.gear.catalogues import MOST_CARRIED
from tracker.engine.numbers import quantise
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant, Group, Model, key
from tracker.systems.gezo.free_text import AnyPerk, Name, Prose
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.words import (
    MOST,
    PART_OF,
    Cap,
    Compass,
    Limb,
    OuterPiece,
    Piece,
    Pool,
    Rank,
    Region,
    Reserve,
    Resistance,
    Severity,
    Stat,
    StatOrVitality,
    Suit,
    gravity,
)

# The conditions that take effect.
UNAWARE = "unaware"
BOUND = "bound"
CORNERED = "cornered"
FLYING = "flying"
UNDERWATER = "underwater"
CHOKED = "choked"
CONCEALED = "concealed"

MARKS_KEPT = 24

# The keys that hold each pool's size and what has gone from it.
_POOL_KEYS: dict[Pool, tuple[str, str]] = {
    "pain": ("pain_tolerance", "pain_spent"),
    "stamina": ("stamina", "stamina_spent"),
    "physical": ("physical_reserve", "physical_spent"),
    "spiritual": ("spiritual_reserve", "spiritual_spent"),
}


def _amount(group: Group, default: float, title: str, about: str = "") -> Any:
    return key(group, default, title, about, ge=0, le=MOST)


def _stat(title: str, about: str) -> Any:
    return _amount("sheet", 10.0, title, about)


def _tier(default: int, most: int, title: str, about: str) -> Any:
    return key("sheet", default, title, about, ge=0, le=most)


class Wound(Model):
    region: Region
    points: int = Field(ge=0)
    severity: Severity
    spot: int = 0  # Wounds of one region stack when they share this.
    treated: int = Field(default=0, ge=0)  # The strongest natural healing that it has had.

    @property
    def is_injury(self) -> bool:
        return gravity(self.severity) >= gravity("major")


class Buff(Model):
    name: str
    stat: StatOrVitality
    amount: float
    turns: int | None  # Left to run.
    upkeep: float
    reserve: Reserve
    is_imposed: bool = False  # By a hit, so that its bearer cannot drop it.


class Binding(Model):
    name: str
    strength: float
    broken_by: Stat
    turns: int | None


class Affliction(Model):
    """Damage over time."""

    name: str
    damage: float
    region: Region
    against: Resistance
    cap: Cap
    turns: int | None


class Summoning(Model):
    """The technique that keeps a summon in the fight."""

    name: str
    summoner: str
    turns: int | None
    upkeep: float
    reserve: Reserve


class Assault(Model):
    """How a turn's attacks on one foe have gone, which decides the pressure that they leave."""

    feints: int = 0
    real: bool = False
    evaded: bool = False
    caught: bool = False
    relieved: bool = False


class Riposte(Model):
    target: str
    penalty: int


class Turn(Model):
    """A fighter's current turn or, between turns, the coming one, on which reactions draw."""

    opened: bool = False
    spent: int = 0
    no_offence: str = ""  # Why it has no more attacks, reading on from the fighter's name.
    techniques: list[str] = Field(default=[])
    slots: list[Reserve | Literal["either"]] = Field(default=[])
    chaining: bool = False  # Whether the last action was a technique.
    stratagem: bool = False
    power_thrown: bool = False
    moved: float = 0  # Speed spent.
    heading: Point | None = None  # The direction of the last line run, as a step of one tile.
    assaults: dict[str, Assault] = Field(default_factory=dict)
    riposte: Riposte | None = None
    parried: bool = False
    harried: bool = False  # Whether anyone has attacked since the last turn.
    endured: list[Region] = Field(default=[])
    cost_free: bool = False
    # The part of `spent` and `slots` that went on Traps, which players are not shown.
    trap_actions: int = 0
    trap_slots: list[Reserve | Literal["either"]] = Field(default=[])


class Fighter(Combatant):
    in_plain_sight = ("lost",)

    strength: float = _stat("Strength", "Physical damage, holds, throws and jumps.")
    reflex: float = _stat("Reflex", "Set against the speed of an attack.")
    durability: float = _stat("Durability", "Comes off physical damage.")
    attack_speed: float = _stat("Attack Speed", "Set against the target's Reflex.")
    speed: float = _stat("Speed", "Initiative, and tiles moved in a turn.")
    control: float = _stat("Control", "Keeps a gesture from being interrupted.")
    intelligence: float = _stat("Intelligence", "Keeps a chant from being interrupted.")
    spirit_defense: float = _stat("Spirit Defense", "Comes off energy damage.")
    mental_resistance: float = _stat("Mental Resistance", "Comes off mental damage.")
    physical_skill: float = _stat("Physical Skill", "Added to the parry score.")
    spirit: float = _stat("Spirit", "The power of spiritual techniques.")
    mental: float = _stat("Mental", "The power of mental techniques.")
    vitality: float = key(
        "sheet", 100.0, "Vitality", "Scales the severities. A non-Bearer has 10.", ge=1, le=MOST
    )
    rank: Rank = key("sheet", "d", "Skill Rank", "Caps a Riposte.")
    actions: int = key("sheet", 2, "Actions", "In each turn.", ge=0, le=10)

    martial_tier: int = _tier(1, 4, "Martial Arts tier", "Caps bare blows and crushes.")
    weapon_tier: int = _tier(0, 3, "Weapon tier", "Caps weapons, and makes jams rarer.")
    marksman_tier: int = _tier(0, 3, "Marksman tier", "Caps throws, and sets accuracy.")
    durability_tier: int = _tier(0, 10, "Durability tier", "From 3, a blow can do nothing.")
    endurance_tier: int = _tier(0, 10, "Endurance tier", "Puts off a knockout.")
    air_tier: int = _tier(0, 10, "Mid Air Combatant tier", "Tiles of an air dodge.")
    perks: list[AnyPerk] = key(
        "sheet", [], "Perks", "Any at all. Those that the rules name take effect."
    )
    regeneration: int = _amount("sheet", 0, "Regeneration", "Healed as each turn starts.")
    techniques: list[Technique] = key(
        "sheet", [], "Techniques", "Attacks, buffs, heals and the rest."
    )
    race: Name = key("sheet", "", "Race", "In your own words. A Fish Lycanus is at home in water.")
    notes: Prose = key("sheet", "", "Notes", "Anything else. Other players do not see it.")

    weapons: list[str] = key("sheet", [], "Weapons", "Those worn, the favourite first.")
    weapon_bonus: float = _amount(
        "sheet", 1.0, "Weapon bonus", "Added to the damage of a weapon that has none of its own."
    )
    weapon_bonuses: dict[str, Annotated[float, Field(ge=-MOST, le=MOST)]] = key(
        "sheet", {}, "Each weapon's bonus", "As in sword:12,bow:3."
    )
    armour: list[Piece | Suit] = key(
        "sheet", ["plain"], "Armour", "A plain or heavy set, or light pieces. It needs HP to count."
    )
    armour_durability: float = _amount(
        "sheet", 0.0, "Armour Durability", "Of the set, or of each piece."
    )
    armour_hp: int = _amount("pool", 0, "Armour HP", "Of the set, or of each piece.")
    piece_durability: dict[OuterPiece, Annotated[float, Field(ge=0, le=MOST)]] = key(
        "sheet", {}, "Pieces' Durability", "Where it differs from the torso's, as in head:20."
    )
    piece_hp: dict[OuterPiece, Annotated[int, Field(ge=0, le=MOST)]] = key(
        "pool", {}, "Pieces' HP", "Where it differs from the torso's, as in head:40,legs:0."
    )
    shield_durability: float = _amount("sheet", 0.0, "Shield Durability", "Soaks a block.")
    shield_hp: int = _amount("pool", 0, "Shield HP")
    rings: list[str] = key("sheet", [], "Rings", "Write their bonuses into the stats.")
    carries: list[str] = key(
        "sheet", [], "Carries", "Things other than weapons.", max_length=MOST_CARRIED
    )

    pain_tolerance: float = _amount("sheet", 0.0, "Pain Tolerance")
    stamina: float = _amount("sheet", 1000.0, "Stamina", "Drained by holding breath.")
    physical_reserve: float = _amount("sheet", 100.0, "Physical reserve")
    spiritual_reserve: float = _amount("sheet", 100.0, "Spiritual reserve")
    pain_spent: float = _amount("pool", 0.0, "Pain Tolerance spent")
    stamina_spent: float = _amount("pool", 0.0, "Stamina spent")
    physical_spent: float = _amount("pool", 0.0, "Physical reserve spent")
    spiritual_spent: float = _amount("pool", 0.0, "Spiritual reserve spent")
    fate: int = _amount("pool", 0, "Fate Rejections")
    wounds: list[Wound] = key("pool", [], "Wounds")
    lost: list[Limb] = key("pool", [], "Lost limbs")
    jammed: list[str] = key("pool", [], "Jammed weapons")

    defence: Literal["ask", "best"] = key(
        "order", "best", "Defence", "Ask about defences and reactions, as players are, or not."
    )
    lead: bool = key("fight", False, "Lead attacker", "Otherwise a side's fastest leads it.")
    facing: Compass | Literal["foe"] = key(
        "fight", "foe", "Facing", "A point of the compass, or toward the nearest foe."
    )
    altitude: int = _amount("fight", 0, "Altitude", "Tiles above the ground.")
    joins_in: int = key("fight", 0, "Joins in", "Turns still to wait.", ge=0, le=100)
    parry_wear: int = key("fight", 0, "Parry wear", ge=0)

    turn: Turn = Field(default_factory=Turn)
    acted: bool = False  # In this round.
    pressure: dict[str, int] = Field(default_factory=dict)  # By attacker.
    buffs: list[Buff] = Field(default=[])
    binding: Binding | None = None
    afflictions: list[Affliction] = Field(default=[])
    summoning: Summoning | None = None
    cooldowns: dict[str, int] = Field(default_factory=dict)  # Turns still to end, by technique.
    hurled: dict[str, Point] = Field(default_factory=dict)  # Where each thrown weapon lies.
    in_motion: bool = False
    fall_speed: int = 0
    jumped: bool = False
    breath_held: int = 0  # In turns, as are the next two.
    breathless: int = 0
    eluded: int | None = None  # None until an escape has had a turn.
    worst_quarter: int = 0  # The most that they have been hurt, in quarters of a knockout.
    fated_foes: list[str] = Field(default=[])
    marks: str = ""  # A glyph for each thing lately done or suffered.
    fogged_marks: int = 0  # How many of those, from the oldest, date from before they were in view.

    @property
    def shows_numbers(self) -> bool:
        return self.player and not self.has(CONCEALED)

    @property
    def present(self) -> bool:
        """Whether they are on the field and on their feet."""
        return self.takes_turns and not self.joins_in

    @property
    def on_the_field(self) -> bool:
        """Whether they can be harmed, even if they have fallen or yielded."""
        return self.status not in ("dead", "escaped") and not self.joins_in

    @property
    def actions_left(self) -> int:
        return max(0, self.actions - self.turn.spent)

    @property
    def current_vitality(self) -> float:
        """With whatever techniques have done to it (line 217)."""
        if not self.buffs:
            return self.vitality
        bonus = sum(buff.amount for buff in self.buffs if buff.stat == "vitality")
        return max(1.0, self.vitality + bonus)

    def bonus_of(self, weapon: str) -> float:
        return self.weapon_bonuses.get(weapon, self.weapon_bonus)

    def lost_count(self, part: str) -> int:
        return sum(PART_OF[limb] == part for limb in self.lost)

    def lacks(self, region: str) -> bool:
        """A plain arm or leg is lacking once both are lost."""
        return bool(self.lost) and (region in self.lost or self.lost_count(region) == 2)

    def size_of(self, pool: Pool) -> float:
        size: float = getattr(self, _POOL_KEYS[pool][0])
        return size

    def left_in(self, pool: Pool) -> float:
        spent: float = getattr(self, _POOL_KEYS[pool][1])
        return max(0.0, quantise(self.size_of(pool) - spent))

    def draw_on(self, pool: Pool, amount: float) -> None:
        left = max(0.0, self.left_in(pool) - amount)
        setattr(self, _POOL_KEYS[pool][1], quantise(self.size_of(pool) - left))

    def refill(self, pool: Pool) -> None:
        setattr(self, _POOL_KEYS[pool][1], 0.0)

    def worst_wound(self, region: Region | None = None) -> Wound | None:
        wounds = [wound for wound in self.wounds if region in (None, wound.region)]
        return max(wounds, key=lambda wound: (gravity(wound.severity), wound.points), default=None)

    def mark(self, glyph: str) -> None:
        watched = len(self.marks) - self.fogged_marks + 1 if self.sight == "seen" else 0
        self.marks = (self.marks + glyph)[-MARKS_KEPT:]
        self.fogged_marks = max(0, len(self.marks) - watched)
