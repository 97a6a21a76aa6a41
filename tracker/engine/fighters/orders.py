"""Lasting orders end by themselves once they are carried out, or have lost their point."""

from tracker.engine.fight import AnyFight
from tracker.engine.state import Combatant

# A walker this near the goal has arrived.
ARRIVED = 0.05


def drop_spent_orders(fight: AnyFight) -> None:
    for fighter in fight.those_with("orders"):
        if _spent(fight, fighter):
            fighter.orders = None


def make_allies(fight: AnyFight, fighter: Combatant) -> None:
    """Someone has changed sides, which ends what they and their new side meant for each other."""
    for ally in fight.fighters:
        if ally is not fighter and ally.side == fighter.side:
            _call_off(fight, fighter, ally)
            _call_off(fight, ally, fighter)


def _call_off(fight: AnyFight, fighter: Combatant, target: Combatant) -> None:
    if fighter.orders and fighter.orders.target == target.id:
        fighter.orders = None
        fight.log(f"{fighter.name}'s order to attack {target.name} lapses: they are allies")
    fight.system.call_off(fight, fighter, target)


def _spent(fight: AnyFight, fighter: Combatant) -> bool:
    if fighter.orders is None or fighter.status not in ("active", "dormant"):
        return True
    if fighter.orders.goal is not None:
        return fighter.at.distance_to(fighter.orders.goal) <= ARRIVED
    if fighter.orders.target is not None:
        target = fight.find(fighter.orders.target)
        return target is None or not (target.takes_turns or target.status == "dormant")
    return False
