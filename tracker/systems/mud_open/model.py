"""The sheet, the state of a fight, and the tables."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tracker.engine import limits
from tracker.engine.fight import Fight
from tracker.engine.rules import Rules, book, house
from tracker.engine.state import Model, State, key
from tracker.engine.terms import Sum
from tracker.engine.walking import Walker

Size = Literal["tiny", "small", "medium", "large", "huge"]
Deed = Literal["hit", "glance", "miss", "stand", "walk"]

MOST = 1_000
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


class OpenRoll(Rules):
    low: int = house("A first roll up to this subtracts another.", ge=0, le=20)
    high: int = house("A roll from this up adds another.", ge=81, le=100)


class Hindrances(Rules):
    stunned: int = house("To the OB of someone stunned.", ge=-MOST, le=MOST)
    prone: int = house("To the OB of someone prone.", ge=-MOST, le=MOST)
    stunned_and_prone: int = house("To the OB of someone who is both.", ge=-MOST, le=MOST)
    unaware: int = book("To the OB of someone unaware.", ge=-MOST, le=MOST)
    advantage: int = house("To the OB of whoever faces an advantaged foe.", ge=-MOST, le=MOST)
    blind_ob: int = book("To the OB of someone blind.", ge=-MOST, le=MOST)
    blind_db: int = book("To the DB of someone blind.", ge=-MOST, le=MOST)


class Ground(Rules):
    ob: int = book("To the OB of whoever stands in it.", ge=-MOST, le=MOST)
    agility: float = book("The share of the Agility bonus that still counts.", ge=0, le=1)
    toll: float = house("The metres of a walk that each metre of it costs.", ge=1, le=100)


Modifier: TypeAlias = Annotated[int, Field(ge=-MOST, le=MOST)]


class OpenRules(Rules):
    round_seconds: float = house("The length of a round.", ge=1, le=3600)
    open_roll: OpenRoll = house("When the d100 is rolled again.")
    margin_step: int = book("Each full step of the margin adds 1 damage.", ge=1, le=MOST)
    agility_factor: int = house("DB for each point of Agility bonus.", ge=0, le=100)
    weapon_sizes: dict[Size, Modifier] = house("To OB, by the size of the weapon.")
    body_size: bool = house("Whether the size of the body counts.")
    body_sizes: dict[Size, Modifier] = house("Added to OB and taken from DB, by body size.")
    hindrances: Hindrances = house("What a fighter's state does to OB and DB.")
    helpless_defence: bool = house("Whether stunned, prone, unaware and advantage lower DB too.")
    ground: dict[str, Ground] = book("What each kind of terrain does.")
    higher_ground: int = book("To OB and DB against someone lower.", ge=-MOST, le=MOST)
    light: dict[str, Modifier] = book("To OB, by the light.")
    fog: dict[str, Modifier] = book("To OB, by the fog.")
    weather: dict[str, Modifier] = book("To OB and DB, for those without shelter.")


OpenFight: TypeAlias = Fight[OpenState, Fighter, OpenRules]
