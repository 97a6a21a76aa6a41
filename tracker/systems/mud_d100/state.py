"""The sheet, and the state of a fight."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field, StringConstraints

from tracker.engine import limits
from tracker.engine.fight import Fight
from tracker.engine.gear.catalogues import MOST_CARRIED
from tracker.engine.space.geometry import Point
from tracker.engine.state import Model, State, key
from tracker.engine.walking import Walker
from tracker.systems.mud_d100.rules import MOST, D100Rules, Points
from tracker.systems.mud_d100.words import Aspect, Check, Defence, Family, Region

# In a list of weapons, this names the one that the sheet's own keys describe.
OWN_WEAPON = "weapon"
MOST_POINTS = 1_000_000

# The conditions that take effect.
STUNNED = "stunned"
STUCK = "stuck"
ENTANGLED = "entangled"

Deed = Literal["strike", "miss", "walk", "stand", "pickup", "give", "bind", "breathe"]
Armour: TypeAlias = Points | Literal["same"]
WeaponName = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=limits.NAME_LENGTH)
]
Skill = Annotated[int, Field(ge=0, le=MOST)]


def _attribute(title: str, about: str) -> Any:
    return key("sheet", 10, title, about, ge=1, le=100)


def _armour(part: str) -> Any:
    return key("sheet", "same", f"{part} armour", "Where it differs from the rest.")


class Wound(Model):
    region: Region
    points: int = Field(ge=0, le=MOST_POINTS)
    aspect: Family
    bound: bool = False


class Dropped(Model):
    weapon: str
    at: Point


class Fighter(Walker):
    in_plain_sight = (*Walker.in_plain_sight, "weapons")

    skill: int = key("sheet", 60, "Weapon skill", "To strike and to block.", ge=0, le=MOST)
    skill_with: dict[WeaponName, Skill] = key(
        "sheet", {}, "Skill by weapon", "Where it differs, as in dagger:45,spear:70."
    )
    unarmed: int = key("sheet", 40, "Unarmed skill", "Used without a weapon.", ge=0, le=MOST)
    strength: int = _attribute("Strength", "What can be lifted.")
    endurance: int = _attribute("Endurance", "Against shock, blood loss and fatigue.")
    agility: int = _attribute("Agility", "Dodging, keeping one's feet, and the order of turns.")
    dexterity: int = _attribute("Dexterity", "Keeping hold of a weapon.")

    weapons: list[str] = key(
        "sheet", [OWN_WEAPON], "Weapons", "From the table; `weapon` is the one described below."
    )
    impact: int = key("sheet", 4, "Impact", "Of the sheet's own weapon.", ge=0, le=MOST)
    aspect: Aspect = key("sheet", "edge", "Aspect", "Of the sheet's own weapon.")
    weapon_class: int = key("sheet", 0, "Class", "Of the sheet's own weapon.", ge=0, le=MOST)
    two_handed: bool = key("sheet", False, "Two-handed", "Of the sheet's own weapon.")
    barred: list[str] = key("sheet", [], "Barred", "Weapons that nobody may use on this fighter.")
    carries: list[str] = key(
        "sheet", [], "Carries", "Other things. They add to the load.", max_length=MOST_CARRIED
    )

    armour: int = key("sheet", 0, "Armour", "Comes off each impact.", ge=0, le=MOST)
    head_armour: Armour = _armour("Head")
    neck_armour: Armour = _armour("Neck")
    arm_armour: Armour = _armour("Arm")
    chest_armour: Armour = _armour("Chest")
    abdomen_armour: Armour = _armour("Abdomen")
    leg_armour: Armour = _armour("Leg")
    load: int = key("sheet", 10_000, "Load", "In grams. It sets the fatigue rate.", ge=0)
    encumbrance: int = key("sheet", 0, "Encumbrance", "Comes off every skill.", ge=0, le=MOST)

    defence: Defence = key("order", "block", "Defence", "Used against every attack.")

    wounds: list[Wound] = key("pool", [], "Wounds")
    blood: int = key("pool", 0, "Bleeding points", "The blood lost so far.", ge=0)
    fatigue: float = key("pool", 0.0, "Fatigue", "Whole points come off every skill.", ge=0)
    rounds_fought: int = key("pool", 0, "Rounds fought", "Since fatigue was last added.", ge=0)

    picks_defence: bool = False  # Nobody has set one, so the autopilot may.
    advantage: list[str] = Field(default=[])  # Over these fighters, by id.
    dropped: list[Dropped] = Field(default=[])
    binding: str | None = None  # Whose wound is being bound, by id.
    fought: bool = False  # In this round.
    recovering: bool = False  # From a stun, which the end of this turn ends.
    drained: bool = False  # The status is owed to blood loss, and follows it back.
    deeds: dict[int, Deed] = Field(default_factory=dict)  # By round, for the timeline.
    struck: dict[int, int] = Field(default_factory=dict)  # The injury taken, likewise.


class Due(Model):
    """A roll that someone must make."""

    who: str
    check: Check
    cause: str = ""
    modifier: int = 0


class Throw(Model):
    roll: int
    target: int
    level: str


class Exchange(Model):
    """The exchange under way, or else the last one, as the timeline tells it."""

    attacker: str
    defender: str
    defence: Defence
    stage: Literal["attack", "defence", "location", "impact", "rolls", "over"] = "attack"
    attack_throw: Throw | None = None
    defence_throw: Throw | None = None
    results: list[str] = Field(default=[])


class D100State(State[Fighter]):
    exchange: Exchange | None = None
    due: list[Due] = Field(default=[])


D100Fight: TypeAlias = Fight[D100State, Fighter, D100Rules]
