"""Destroying what someone holds, which is the other way to disarm (165)."""

from tracker.engine.actions.questions import Stakes
from tracker.engine.dice.sums import Sum
from tracker.systems.wojac.common.hands import destroy
from tracker.systems.wojac.common.sheet import Body, BodyFight
from tracker.systems.wojac.common.tables import BodyRules


def breaks_at(rules: BodyRules, item: str) -> int:
    """The hardness of a blow that breaks this weapon or shield."""
    if item in rules.shields:
        return rules.shields[item].breaks_at
    weapon = rules.weapons[item]
    return int(getattr(rules.breaking, "flimsy" if weapon.flimsy else weapon.kind))


def breaking_stakes(rules: BodyRules, item: str) -> Stakes:
    return Stakes(breaks_at(rules, item), breaks_at(rules, item))


def strain(fight: BodyFight, holder: Body, item: str, hardness: Sum) -> None:
    """A blow has met the thing. It breaks, or is none the worse."""
    if item not in holder.wields:
        return
    need = breaks_at(fight.rules, item)
    told = f"{holder.name}'s {item} {'breaks' if hardness.total >= need else 'holds'}"
    fight.log(f"{told} (hardness {hardness.total:g}, needed {need})", public=told, sums=[hardness])
    if hardness.total >= need:
        destroy(fight, holder, item)
