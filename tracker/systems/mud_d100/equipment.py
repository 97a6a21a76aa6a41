"""Weapons and things to carry: what they come to, and handing them over."""

from tracker.engine.actions.questions import Rule
from tracker.engine.gear.catalogues import (
    MOST_CARRIED,
    Catalogue,
    Equipment,
    GearKey,
    Piece,
    PlainItem,
)
from tracker.engine.gear.giving import Gift, Giving, tell_of
from tracker.engine.gear.looting import Looting, Spoil
from tracker.engine.numbers import figure
from tracker.engine.walking import metres, spans
from tracker.systems.mud_d100 import fatigue
from tracker.systems.mud_d100.body import free_arms
from tracker.systems.mud_d100.dropped_weapons import Lying, change_hands
from tracker.systems.mud_d100.rules import Weapon
from tracker.systems.mud_d100.state import OWN_WEAPON, STUCK, D100Fight, Fighter
from tracker.systems.mud_d100.weapons import MOST_WEAPONS, arms_named, carried, droppable, is_beast

WEAPONS = Catalogue("weapons", "weapon", Weapon, "broadsword")
ITEMS = Catalogue("items", "item", PlainItem)


def _work_out(fight: D100Fight, fighter: Fighter, piece: Piece) -> list[str]:
    rules = fight.rules
    if piece.catalogue is ITEMS:
        before = figure(fatigue.fatigue_rate(rules, fighter))
        fighter.carries = [piece.name]
        load = fatigue.kilograms(fatigue.load_of(rules, fighter))
        return [
            f"Load {load}, of at most {fatigue.kilograms(fatigue.can_carry(rules, fighter))}",
            f"Fatigue rate {figure(fatigue.fatigue_rate(rules, fighter))} (was {before})",
        ]
    arms = arms_named(rules, fighter, piece.name)
    lesser = sum(each.weapon_class < arms.weapon_class for each in rules.weapons.values())
    grip = "Needs both arms" if arms.two_handed else "Needs one arm"
    return [
        f"Impact: the dice + {arms.impact}, {arms.family}",
        f"Outclasses {lesser} of the {len(rules.weapons) - 1} other weapons",
        grip if arms.held else "Part of the body",
    ]


def _to_give(fight: D100Fight, giver: Fighter) -> list[str]:
    return [*giver.carries, *droppable(fight.rules, giver)]


def _why_impossible(_: D100Fight, gift: Gift) -> str | None:
    giver, item, taker = gift
    if item in giver.carries:
        return f"{taker.name} can carry no more" if len(taker.carries) >= MOST_CARRIED else None
    if item == OWN_WEAPON and item in taker.weapons:
        return f"A sheet describes one weapon of its own, and {taker.name} has one"
    return f"{taker.name} can carry no more weapons" if len(taker.weapons) >= MOST_WEAPONS else None


def _why_barred(fight: D100Fight, gift: Gift) -> str | None:
    rules, (giver, item, taker) = fight.rules, gift
    if not spans(fight, giver.reach, giver.at, taker.at):
        return f"{taker.name} is {metres(giver.distance_to(taker))} away, out of reach"
    if not free_arms(rules, giver):
        return f"{giver.name} has no hand to give it with"
    if item in giver.carries:
        return None
    if is_beast(rules, taker):
        return f"{taker.name} has no hand to take it with"
    best = max(carried(giver), key=lambda name: arms_named(rules, giver, name).weapon_class)
    return f"The {item} is stuck fast" if giver.has(STUCK) and item == best else None


def _change_hands(fight: D100Fight, gift: Gift) -> None:
    giver, item, taker = gift
    if item in giver.carries:
        giver.carries.remove(item)
        taker.carries.append(item)
    else:
        change_hands(fight, taker, Lying(giver, item, giver.at))


def _hand_over(fight: D100Fight, gift: Gift) -> Rule[None]:
    _change_hands(fight, gift)
    tell_of(fight, gift)
    gift.giver.deeds[fight.state.round] = "give"
    yield from fight.system.end_turn(fight)


EQUIPMENT = Equipment(
    (WEAPONS, ITEMS),
    ITEMS,
    {
        "weapons": GearKey([WEAPONS], [OWN_WEAPON]),
        "carries": GearKey([ITEMS]),
        "barred": GearKey([WEAPONS], [OWN_WEAPON]),
    },
    _work_out,
    reserved=[OWN_WEAPON, "bare hands"],
    figures_by_name=("skill_with",),
)
GIVING = Giving(_to_give, lambda _, giver: "the turn", _why_impossible, _why_barred, _hand_over)


def _dropped(fight: D100Fight) -> list[Spoil]:
    return [
        Spoil(each.weapon, owner, is_on_the_ground=True)
        for owner in fight.fighters
        for each in owner.dropped
    ]


def _why_not_loot(fight: D100Fight, spoil: Spoil, taker: Fighter) -> str | None:
    if not free_arms(fight.rules, taker) or is_beast(fight.rules, taker):
        return f"{taker.name} has no hand to take it with"
    is_own = spoil.owner is taker
    return None if is_own else _why_impossible(fight, Gift(spoil.owner, spoil.item, taker))


def _loot(fight: D100Fight, spoil: Spoil, taker: Fighter) -> None:
    item, owner, is_on_the_ground = spoil
    if is_on_the_ground:
        owner.dropped.remove(next(each for each in owner.dropped if each.weapon == item))
    if owner is not taker:
        _change_hands(fight, Gift(owner, item, taker))


LOOTING = Looting(_dropped, _to_give, _why_not_loot, _loot)
