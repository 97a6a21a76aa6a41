"""Carrying torque, in kilogram-inches (lines 119-159)."""

from collections.abc import Sequence

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.rule_numbers.terms import source_of
from tracker.systems.wojac.common.gear import INCH, Armour, Item, Shield, Weapon
from tracker.systems.wojac.common.tables import BodyRules

SHIELD_GRIP = 3  # Inches (153).
# The numbers that go into the torque of a weapon in the hand.
HELD_TORQUE = ("weapons.weight", "weapons.length", "frame.arm")


def held_torque(rules: BodyRules, weapon: Weapon, shortening: float = 0) -> float:
    """A weapon held out at arm's length; a pole may be gripped some inches short of its end."""
    arm, least = rules.frame.arm, rules.load.least_lever * weapon.full_weight
    if weapon.is_cord:
        return least
    full = weapon.weight * (weapon.length + arm) / 2
    full += weapon.head_weight * (arm + weapon.full_length)
    if weapon.kind != "pole" or shortening <= 0:
        return full
    if weapon.head_weight:
        # The book gives it at full length and at the shortest grip (150); between them is a line.
        shortest = (
            weapon.head_weight * (arm + weapon.head_length) - weapon.weight * weapon.length / 2
        )
        return max(least, abs(full + (shortest - full) * min(1, shortening / weapon.length)))
    # The book gives a staff's torque at its end and at its middle; between them is a line.
    toward_middle = min(1, shortening / (weapon.length / 2))
    return full + (weapon.weight * arm - full) * toward_middle


def cord_torque(weapon: Weapon, distance: float) -> float:
    """A string or chain swung at something this many metres off (175)."""
    inches = distance / INCH
    return inches * weapon.weight / weapon.length / 2 + inches * weapon.head_weight


def carrying_torque(
    rules: BodyRules,
    wields: Sequence[str],
    worn: Sequence[str],
    carried: Sequence[str],
    fat_kg: float,
    shortening: float,
) -> Sum:
    """The combat figure, with whatever is wielded held on guard."""
    frame, lever, gear = rules.frame, rules.load.least_lever, rules.gear()
    terms = [
        Term("body fat", fat_kg * frame.leg, source_of(rules, "fat.points_per_kg", "frame.leg"))
    ]
    for name in wields:
        if weapon := rules.weapons.get(name):
            torque = held_torque(rules, weapon, shortening)
            terms.append(Term(name, torque, source_of(rules, *HELD_TORQUE)))
        else:
            torque = (SHIELD_GRIP + frame.arm / 2) * gear[name].weight
            terms.append(Term(name, torque, source_of(rules, "shields.weight", "frame.arm")))
    for name in worn:
        armour = rules.armours[name]
        torque = armour.weight * (lever if armour.boots == "no" else frame.leg)
        terms.append(Term(name, torque, source_of(armour, "weight")))
    terms += [_stowed(f"{name}, stowed", gear[name], lever) for name in carried]
    return Sum.of("Carrying torque", *terms)


def travelling_torque(rules: BodyRules, names: Sequence[str], fat_kg: float) -> Sum:
    """The figure outside combat, with everything close to the body (128-134)."""
    lever, gear = rules.load.least_lever, rules.gear()
    terms = [_stowed(name, gear[name], lever) for name in names]
    fat = Term("body fat", fat_kg * lever, source_of(rules.fat, "points_per_kg"))
    return Sum.of("Travelling torque", fat, *terms)


def _stowed(label: str, item: Weapon | Shield | Armour | Item, lever: float) -> Term:
    return Term(label, weight_of(item) * lever, source_of(item, "weight"))


def weight_of(item: Weapon | Shield | Armour | Item) -> float:
    return item.full_weight if isinstance(item, Weapon) else item.weight
