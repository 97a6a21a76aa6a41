"""The game's own words, shared by the sheet and the tables."""

from typing import Literal, get_args

Stat = Literal[
    "strength",
    "reflex",
    "durability",
    "attack_speed",
    "speed",
    "control",
    "intelligence",
    "spirit_defense",
    "mental_resistance",
    "physical_skill",
    "spirit",
    "mental",
]
StatOrVitality = Literal[Stat, "vitality"]
Resistance = Literal["durability", "spirit_defense", "mental_resistance"]
Pool = Literal["pain", "stamina", "physical", "spiritual"]
Reserve = Literal["physical", "spiritual"]
Rank = Literal["d", "c", "b", "a", "s"]
Severity = Literal["minor", "medium", "major", "lethal"]
Cap = Literal["minor", "medium", "major", "lethal", "beyond"]
# A plain arm or leg is one whose side has not been said.
Part = Literal["torso", "head", "neck", "shoulder", "arm", "leg", "eyes", "organs", "mind"]
Limb = Literal["left arm", "right arm", "left leg", "right leg"]
Region = Literal[Part, Limb]
Piece = Literal["head", "torso", "arms", "legs"]
Suit = Literal["heavy", "plain"]  # A set for the whole body.
OuterPiece = Literal["head", "arms", "legs"]  # Those that may have figures of their own.
BandName = Literal["full-miss", "near-miss", "narrow", "pressured", "near-hit", "full-hit"]
Style = Literal[
    "unarmed", "grab", "crush", "melee", "dexterity", "power", "mechanical", "technique"
]
BasicDefence = Literal["dodge", "parry", "graze", "block", "redirect"]
Compass = Literal["e", "se", "s", "sw", "w", "nw", "n", "ne"]  # Clockwise.
Tag = Literal["safeguard", "stratagem", "chain", "link", "trap"]
Perk = Literal[
    "armoury",
    "battle-instinct",
    "fish-lycanus",
    "fist-hardening",
    "free-runner",
    "heavy-armour",
    "lethal-legs",
    "strategist",
    "transitionist",
]

SUITS: tuple[Suit, ...] = get_args(Suit)
STATS: tuple[Stat, ...] = get_args(Stat)
STATS_AND_VITALITY: tuple[StatOrVitality, ...] = get_args(StatOrVitality)
PERKS: tuple[Perk, ...] = get_args(Perk)
LIMBS: tuple[Limb, ...] = get_args(Limb)
RESISTANCES: tuple[Resistance, ...] = get_args(Resistance)
POOLS: tuple[Pool, ...] = get_args(Pool)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
CAPS: tuple[Cap, ...] = get_args(Cap)
REGIONS: tuple[Region, ...] = get_args(Region)
COMPASS: tuple[Compass, ...] = get_args(Compass)
BANDS: tuple[BandName, ...] = get_args(BandName)

PART_OF: dict[Region, Part] = {part: part for part in get_args(Part)} | {
    "left arm": "arm",
    "right arm": "arm",
    "left leg": "leg",
    "right leg": "leg",
}

# Far above any character, and low enough that no sum of them outgrows a saved number.
MOST = 100_000


def title(word: str) -> str:
    """As the rulebook prints it: 'Attack Speed', 'Near Miss'."""
    return word.replace("_", " ").replace("-", " ").title()


def gravity(cap: Cap) -> int:
    """The place of a severity on the scale, for comparing two."""
    return CAPS.index(cap)
