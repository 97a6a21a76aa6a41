"""The attributes and the thirteen combat skills (lines 3-21)."""

from typing import Literal, get_args

Attack = Literal["hand", "blunt", "edged", "projectile", "throw", "firearm", "uncommon"]

ATTRIBUTES = ("physical", "mental", "value")
ATTACKS: tuple[str, ...] = get_args(Attack)
DEFENCES = ("evade", "object_defence", "hand_defence", "weapon_defence")  # The widest first.
AVERT, ESCAPE = "avert", "escape"
SKILLS = (*ATTACKS, *DEFENCES, AVERT, ESCAPE)
POOLS = (*ATTRIBUTES, *SKILLS)

PASS = "pass"  # Declared by someone who is busy or caught unawares. It has no dice.


def spoken(skill: str) -> str:
    return skill.replace("_", " ")
