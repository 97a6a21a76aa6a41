"""WOJAC's gear as the engine sees it, and the part of handing it over that both editions share."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.engine.gear.catalogues import Catalogue, Equipment, GearKey, Piece
from tracker.engine.gear.giving import Gift
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import TOLERANCE
from tracker.systems.wojac.common import hands
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.gear import INCH, Armour, Item, Shield, Weapon
from tracker.systems.wojac.common.hit_rolls import hardness
from tracker.systems.wojac.common.reach import Means, is_last_resort
from tracker.systems.wojac.common.sheet import MOST_CARRIED, Body, BodyFight
from tracker.systems.wojac.common.terrain import can_touch, what_parts

WEAPONS = Catalogue("weapons", "weapon", Weapon, "sword", inches=("length", "head_length"))
SHIELDS = Catalogue("shields", "shield", Shield, "shield")
ARMOURS = Catalogue("armours", "armour", Armour, "mail")
ITEMS = Catalogue("items", "item", Item)
CATALOGUES = (WEAPONS, SHIELDS, ARMOURS, ITEMS)

KEYS = {
    "wields": GearKey([WEAPONS, SHIELDS]),
    "armour": GearKey([ARMOURS]),
    "carries": GearKey([ITEMS, WEAPONS, SHIELDS, ARMOURS]),
    "unloaded": GearKey([WEAPONS]),
}

# What an attack with this means costs, in an edition's own points.
Price = Callable[[Any, Abilities, Means], str]


def equipment_with(price: Price) -> Equipment:
    return Equipment(CATALOGUES, ITEMS, KEYS, partial(_work_out, price), code="value")


def _work_out(price: Price, fight: BodyFight, body: Body, piece: Piece) -> list[str]:
    bare = abilities_of(fight.rules, body)
    key = next(name for name, key in KEYS.items() if piece.catalogue in key.catalogues)
    setattr(body, key, [piece.name])
    laden = abilities_of(fight.rules, body)
    lines = []
    for means in laden.means:
        if means.weapon == piece.name and means.family and not is_last_resort(means):
            near, far = means.span
            span = f"{figure(near)} m to {figure(far)} m" if near else f"up to {figure(far)} m"
            hard = figure(hardness(laden, bare, means, far).total)
            lines += [
                f"{means.attack.capitalize()}: {span}",
                f"  hardness {hard}, costs {price(fight.rules, laden, means)}",
            ]
    added = laden.torque.total - bare.torque.total
    return [
        *lines,
        f"Torque {figure(added, 0)}, of at most {figure(laden.max_torque.total, 0)}",
        f"Speed {figure(laden.speed.total)} m a second (was {figure(bare.speed.total)} m)",
    ]


def to_give(_: BodyFight, giver: Body) -> list[str]:
    return [] if hands.why_handless(giver) else [*giver.carries, *giver.wields]


def why_not_part_with(fight: BodyFight, gift: Gift) -> str | None:
    giver, item, taker = gift
    if item not in to_give(fight, giver):
        return f"{giver.name} has no {item}"
    if item not in giver.carries and item == hands.tangled_weapon(fight.rules, giver):
        return f"The {item} is caught in a cord"
    if len(taker.carries) >= MOST_CARRIED:
        return f"{taker.name} cannot carry more than {MOST_CARRIED} things"
    return None


def why_out_of_touch(fight: BodyFight, gift: Gift) -> str | None:
    """Each holds out an arm, and the giver leans a step, as to pick something up."""
    giver, _, taker = gift
    frame = fight.rules.frame
    reach = (giver.size * (frame.leg + frame.arm) + taker.size * frame.arm) * INCH
    distance = giver.distance_to(taker)
    if distance > reach + TOLERANCE:
        return f"{taker.name} is {figure(distance)} m away, and must be within {figure(reach)} m"
    if not can_touch(fight, giver.at, taker.at):
        return f"A {what_parts(fight, giver.at, taker.at)} is in the way"
    return None


def change_hands(fight: BodyFight, gift: Gift) -> None:
    """A spare goes before the one in hand. It is taken in a free hand if it belongs there."""
    giver, item, taker = gift
    if item in giver.carries:
        giver.carries.remove(item)
    else:
        hands.let_go(giver, item)
    is_ready = taker.takes_turns and not hands.why_no_hand(fight, taker)
    if is_ready and hands.fits_hand(fight.rules, item):
        hands.take_in_hand(fight.rules, taker, item)
    else:
        taker.carries.append(item)
    if item in giver.unloaded:
        giver.unloaded.remove(item)
        taker.unloaded.append(item)
