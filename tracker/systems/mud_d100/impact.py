"""Where a strike lands, and what is left of it after armour (lines 98-111)."""

from typing import NamedTuple

from tracker.engine.dice.rolls import Pool
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.systems.mud_d100.rules import LOCATION_SIDES, D100Rules
from tracker.systems.mud_d100.words import ARMS, LEGS, SHARP, AimZone, Family, Region

LOCATION_DIE = Pool(LOCATION_SIDES)


class Harm(NamedTuple):
    points: int
    aspect: Family


def region_struck(rules: D100Rules, roll: int, zone: AimZone) -> Region:
    table = rules.locations
    shift = {"high": table.high, "middle": 0, "low": table.low}[zone]
    aimed = min(LOCATION_SIDES, max(1, roll + shift))
    _, part = min((top, part) for part, top in table.up_to.items() if aimed <= top)
    side = 0 if roll % 2 else 1
    if part == "arm":
        return ARMS[side]
    return LEGS[side] if part == "leg" else part


def through_armour(rules: D100Rules, impact: int, aspect: Family, armour: int) -> Harm:
    if not armour:
        return Harm(impact if aspect == "blunt" else max(impact, rules.injuries.bare_least), aspect)
    left = max(0, impact - armour)
    turned = aspect in SHARP and left < rules.injuries.penetrating
    return Harm(left, "blunt" if turned else aspect)


def working(impact: Sum, armour: int, harm: Harm) -> Sum:
    """The steps from an impact to the injury that it did."""
    if not armour:
        return impact.becomes(harm.points, "the least on bare skin")
    return impact.plus(Term("armour", -armour)).becomes(harm.points, "never below 0", HOUSE)
