"""The attributes and the thirteen combat skills (lines 3-21)."""

from typing import Literal, get_args

Attack = Literal["hand", "blunt", "edged", "projectile", "throw", "firearm", "uncommon"]
Weapon = Literal["blunt", "edged", "projectile", "firearm", "uncommon"]

ATTRIBUTES = ("physical", "mental", "value")
ATTACKS: tuple[str, ...] = get_args(Attack)
WEAPONS: tuple[Weapon, ...] = get_args(Weapon)
DEFENCES = ("evade", "object_defence", "hand_defence", "weapon_defence")  # The widest first.
AVERT, ESCAPE = "avert", "escape"
SKILLS = (*ATTACKS, *DEFENCES, AVERT, ESCAPE)
POOLS = (*ATTRIBUTES, *SKILLS)

PASS = "pass"  # Declared by someone who is busy or caught unawares. It has no dice.

# The weapons of which a skill needs one. Anything will do to throw, or to shelter behind.
NEEDS: dict[str, tuple[Weapon, ...]] = {
    **{weapon: (weapon,) for weapon in WEAPONS},
    "weapon_defence": ("blunt", "edged", "uncommon"),
}


def spoken(skill: str) -> str:
    return skill.replace("_", " ")
