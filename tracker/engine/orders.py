"""Lasting orders end by themselves once they are carried out."""

from tracker.engine.fight import AnyFight
from tracker.engine.state import Combatant

# A walker this near the goal has arrived.
ARRIVED = 0.05


def drop_spent_orders(fight: AnyFight) -> None:
    for fighter in fight.state.combatants.values():
        if fighter.orders and _spent(fight, fighter):
            fighter.orders = None


def _spent(fight: AnyFight, fighter: Combatant) -> bool:
    if fighter.orders is None or fighter.status != "active":
        return True
    if fighter.orders.goal is not None:
        return fighter.at.distance_to(fighter.orders.goal) <= ARRIVED
    if fighter.orders.target is not None:
        target = fight.find(fighter.orders.target)
        return target is None or not target.takes_turns
    return False
