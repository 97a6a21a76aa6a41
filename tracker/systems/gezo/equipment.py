"""Weapons and things to carry: what they come to, and handing them over."""

from tracker.engine.actions.questions import Rule, nothing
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
from tracker.engine.text import counted, fold
from tracker.systems.gezo.mobility.tiles import tiles_to, walled_off
from tracker.systems.gezo.offence import attack_means
from tracker.systems.gezo.offence.holds import REACH
from tracker.systems.gezo.rules import Weapon
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.turns import actions

WEAPONS = Catalogue("weapons", "weapon", Weapon, "sword")
ITEMS = Catalogue("items", "item", PlainItem)


def _work_out(fight: GezoFight, fighter: Fighter, piece: Piece) -> list[str]:
    if piece.catalogue is ITEMS:
        return ["It can be carried and handed over. No rule weighs it."]
    weapon = attack_means.by_weapon(fight, piece.name)
    return [
        f"Range {counted(attack_means.range_of(fight, fighter, weapon), 'tile')}",
        f"Speed {figure(attack_means.speed_of(fight, fighter, weapon).total)}",
        f"Damage {figure(attack_means.power_of(fight, fighter, weapon).total)}",
        f"At worst a {attack_means.cap_of(fight, fighter, weapon)} wound",
    ]


def _to_give(_: GezoFight, giver: Fighter) -> list[str]:
    return [*giver.carries, *(name for name in giver.weapons if name not in giver.hurled)]


def _why_impossible(_: GezoFight, gift: Gift) -> str | None:
    giver, item, taker = gift
    if not taker.on_the_field:
        return f"{taker.name} has not joined the fight yet"
    if item in giver.carries:
        return f"{taker.name} can carry no more" if len(taker.carries) >= MOST_CARRIED else None
    if item in taker.hurled:
        return f"{taker.name} must first pick up their own {item}"
    if any(fold(technique.name) == fold(item) for technique in taker.techniques):
        return f"{taker.name} has a technique named {item}"
    return None


def _why_barred(fight: GezoFight, gift: Gift) -> str | None:
    giver, _, taker = gift
    if (tiles := tiles_to(fight, giver, taker.at, taker.altitude)) > REACH:
        return f"{taker.name} is {tiles} tiles away, and must be on the next"
    if walled_off(fight, giver.at, taker.at):
        return "A wall is in the way"
    return actions.why_locked(fight, giver) or actions.why_no_action(giver)


def _hand_over(fight: GezoFight, gift: Gift) -> Rule[None]:
    if gift.giver.actions_left:
        actions.spend_action(gift.giver)
    _change_hands(gift)
    tell_of(fight, gift)
    yield from nothing()


def _change_hands(gift: Gift) -> None:
    giver, item, taker = gift
    key = "carries" if item in giver.carries else "weapons"
    getattr(giver, key).remove(item)
    getattr(taker, key).append(item)
    if key == "weapons" and item in giver.weapon_bonuses:
        taker.weapon_bonuses.setdefault(item, giver.weapon_bonuses[item])
        if item not in giver.weapons:
            del giver.weapon_bonuses[item]
    if item in giver.jammed and item not in giver.weapons:
        giver.jammed.remove(item)
        taker.jammed = list(dict.fromkeys([*taker.jammed, item]))


EQUIPMENT = Equipment(
    (WEAPONS, ITEMS),
    ITEMS,
    {"weapons": GearKey([WEAPONS]), "carries": GearKey([ITEMS])},
    _work_out,
    reserved=[each.name for each in attack_means.ALWAYS_TO_HAND],
    marks=("jammed",),
)
GIVING = Giving(_to_give, lambda _, giver: "1 Action", _why_impossible, _why_barred, _hand_over)


def _thrown(fight: GezoFight) -> list[Spoil]:
    return [
        Spoil(name, each, is_on_the_ground=True) for each in fight.fighters for name in each.hurled
    ]


def _why_not_loot(fight: GezoFight, spoil: Spoil, taker: Fighter) -> str | None:
    is_own = spoil.owner is taker
    return None if is_own else _why_impossible(fight, Gift(spoil.owner, spoil.item, taker))


def _loot(_: GezoFight, spoil: Spoil, taker: Fighter) -> None:
    if spoil.is_on_the_ground:
        del spoil.owner.hurled[spoil.item]
    _change_hands(Gift(spoil.owner, spoil.item, taker))


LOOTING = Looting(_thrown, _to_give, _why_not_loot, _loot)
