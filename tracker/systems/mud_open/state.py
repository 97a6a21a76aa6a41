"""The sheet, and the state of a fight."""

from typing import Literal, TypeAlias

from pydantic import Field

from tracker.engine import limits
from tracker.engine.dice.sums import Sum
from tracker.engine.fight import Fight
from tracker.engine.state import Model, State, key
from tracker.engine.walking import Walker
from tracker.systems.mud_open.rules import MOST, OpenRules, Size

Deed = Literal["hit", "glance", "miss", "stand", "walk"]

# The conditions that take effect.
STUNNED = "stunned"
UNAWARE = "unaware"
ADVANTAGED = "advantaged"
BLIND = "blind"

MOST_HP = 100_000


class Fighter(Walker):
    ob: int = key("sheet", 40, "OB", "Offensive bonus.", ge=-MOST, le=MOST)
    db: int = key("sheet", 75, "DB", "Defensive bonus, before Agility.", ge=-MOST, le=MOST)
    agility: int = key(
        "sheet", 0, "Agility bonus", "Adds to DB, and sets the order of turns.", ge=-100, le=100
    )
    weapon: str = key("sheet", "weapon", "Weapon", "Its name.", max_length=limits.NAME_LENGTH)
    size: Size = key("sheet", "medium", "Weapon size", "A larger weapon adds to OB.")
    damage: int = key("sheet", 6, "Damage", "The weapon's own, before the margin.", ge=0, le=MOST)
    armour: int = key("sheet", 0, "Armour", "Comes off the damage of each hit.", ge=0, le=MOST)
    body: Size = key("sheet", "medium", "Body size", "Counts only under the rule body_size.")
    max_hp: int = key("sheet", 30, "Full hit points", ge=1, le=MOST_HP)
    hp: int = key("pool", 30, "Hit points", "Down at 0.", ge=0, le=MOST_HP)
    deeds: dict[int, Deed] = Field(default_factory=dict)  # By round, for the timeline.


class Blow(Model):
    """An attack as it was settled, with all its working."""

    attacker: str
    target: str
    ob: Sum
    db: Sum
    roll: Sum
    margin: int
    damage: Sum | None  # None for a miss.


class OpenState(State[Fighter]):
    last_blow: Blow | None = None


OpenFight: TypeAlias = Fight[OpenState, Fighter, OpenRules]
