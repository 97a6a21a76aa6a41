"""Building a character: seven dice of attributes, and twenty-one of skills (line 21)."""

from tracker.facade import Sum, Term, listing
from tracker.systems.wem3.rules import Wem3Rules
from tracker.systems.wem3.skills import ATTRIBUTES, SKILLS, spoken
from tracker.systems.wem3.state import Fighter


def skill_dice_spent(fighter: Fighter) -> Sum:
    """Throwing starts at -1, so its first die only brings it to 0."""
    terms = [
        Term(spoken(skill), max(0, fighter.full_rating(skill) - _untrained(skill)))
        for skill in SKILLS
    ]
    return Sum.of("Skill dice spent", *terms)


def _untrained(skill: str) -> int:
    return int(Fighter.model_fields[skill].default)


def broken_limits(rules: Wem3Rules, fighter: Fighter) -> list[str]:
    limits, broken = rules.building, []
    if (spent := skill_dice_spent(fighter).total) > limits.skill_dice:
        broken.append(f"spends {spent:g} dice on skills, and has {limits.skill_dice}")
    if (spent := sum(map(fighter.full_rating, ATTRIBUTES))) > limits.attribute_dice:
        broken.append(f"spends {spent} dice on attributes, and has {limits.attribute_dice}")
    if empty := [name for name in ATTRIBUTES if fighter.full_rating(name) < 1]:
        broken.append(f"{listing(empty)} should have at least 1 die")
    if fighter.full_rating("physical") <= rules.wounds.critical_dice:
        broken.append(f"one critical wound kills at Physical {rules.wounds.critical_dice} or less")
    return broken
