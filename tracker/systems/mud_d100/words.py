"""The game's own words."""

from collections.abc import Mapping
from typing import Literal, get_args

Defence = Literal["block", "dodge", "ignore", "counter"]
AimZone = Literal["middle", "high", "low"]
Check = Literal["kill", "shock", "fumble", "stumble"]
Part = Literal["head", "neck", "arm", "chest", "abdomen", "leg"]
Region = Literal[
    "head", "neck", "left arm", "right arm", "chest", "abdomen", "left leg", "right leg"
]
Family = Literal["blunt", "edge", "pierce", "fire"]
Aspect = Literal["blunt", "squeeze", "edge", "bite", "tear", "claw", "pierce", "fire", "frost"]
Trait = Literal["natural", "fencing", "flail", "whip", "bolas"]

DEFENCES: tuple[Defence, ...] = get_args(Defence)
ZONES: tuple[AimZone, ...] = get_args(AimZone)
CHECKS: tuple[Check, ...] = get_args(Check)
REGIONS: tuple[Region, ...] = get_args(Region)
ARMS: tuple[Region, Region] = ("left arm", "right arm")
LEGS: tuple[Region, Region] = ("left leg", "right leg")
VITALS: tuple[Region, ...] = ("head", "neck", "chest", "abdomen")

# Line 102.
FAMILIES: Mapping[Aspect, Family] = {
    "blunt": "blunt",
    "squeeze": "blunt",
    "edge": "edge",
    "bite": "edge",
    "tear": "edge",
    "claw": "edge",
    "pierce": "pierce",
    "fire": "fire",
    "frost": "fire",
}
SHARP: tuple[Family, ...] = ("edge", "pierce")
