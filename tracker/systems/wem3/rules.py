"""What each number in data/wem3/tables means."""

from typing import Literal

from pydantic import Field

from tracker.facade import Rules, book, house
from tracker.systems.wem3.skills import Attack

Grade = Literal["none", "significant", "critical", "fatal"]


class Building(Rules):
    skill_dice: int = book("The dice that a new character shares among the combat skills.")
    attribute_dice: int = house("The dice shared among the three attributes.")
    bystander_dice: int = house("The hand and evade of someone added with no skill.", ge=0, le=20)


class Wounds(Rules):
    critical_margin: int = book("The least margin of a critical wound.", ge=1)
    fatal_margin: int = book("The least margin that kills.", ge=1)
    critical_dice: int = book("What a critical wound takes from the skill and Physical.", ge=0)
    significant_dice: int = house("What a significant wound takes from the skill.", ge=0)
    significant_takes_both: bool = house("A significant wound costs Physical too.")
    firearm_kills: int = book("The faces of a d6 on which a firearm's hit is fatal.", ge=0, le=6)


class FreeShots(Rules):
    one_margin: int = house("The margin by which a defence earns a free shot.", ge=0)
    two_margin: int = house("The margin by which it earns two.", ge=0)


class Armour(Rules):
    against: list[Attack] = Field(description="The attacks that the armour may stop.")
    faces: int = Field(description="The faces of a d6 on which it does.", ge=0, le=6)
    softens: dict[Grade, Grade] = Field(description="What it then makes of this wound.")


class Armours(Rules):
    leather: Armour = book("Leather.")
    studded: Armour = house("Studded leather.")
    kevlar: Armour = house("Kevlar.")


class Wem3Rules(Rules):
    round_seconds: float = house("The length of a round.", ge=1, le=3600)
    escape_hurts: bool = house("Someone who fails to escape is wounded like any other loser.")
    blocks: dict[str, list[Attack]] = house("The attacks that a defence suits. Evade suits all.")
    building: Building
    wounds: Wounds
    free_shots: FreeShots
    armour: Armours
