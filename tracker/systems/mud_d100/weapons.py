"""Picking a weapon (lines 62-64), and losing one."""

from typing import NamedTuple

from tracker.engine.errors import Refusal
from tracker.systems.mud_d100.body import free_arms
from tracker.systems.mud_d100.rules import D100Rules, Weapon
from tracker.systems.mud_d100.state import OWN_WEAPON, STUCK, D100Fight, Dropped, Fighter
from tracker.systems.mud_d100.words import FAMILIES, Family, Trait

MOST_WEAPONS = 50


class Arms(NamedTuple):
    """What someone fights with."""

    name: str
    weapon_class: int
    impact: int
    family: Family
    two_handed: bool
    traits: tuple[Trait, ...] = ()
    bare: bool = False

    @property
    def held(self) -> bool:
        """Whether it can be dropped or broken."""
        return not self.bare and "natural" not in self.traits


def _from_table(name: str, weapon: Weapon) -> Arms:
    family, traits = FAMILIES[weapon.aspect], tuple(weapon.traits)
    return Arms(name, weapon.weapon_class, weapon.impact, family, weapon.two_handed, traits)


def arms_named(rules: D100Rules, fighter: Fighter, name: str) -> Arms:
    if name != OWN_WEAPON:
        return _from_table(name, rules.weapons[name])
    family = FAMILIES[fighter.aspect]
    return Arms(name, fighter.weapon_class, fighter.impact, family, fighter.two_handed)


def carried(fighter: Fighter) -> list[str]:
    """The sheet's weapons, less those on the ground."""
    names = list(fighter.weapons)
    for dropped in fighter.dropped:
        names.remove(dropped.weapon)
    return names


def can_wield(rules: D100Rules, fighter: Fighter, arms: Arms) -> bool:
    return not arms.held or free_arms(rules, fighter) >= (2 if arms.two_handed else 1)


def droppable(rules: D100Rules, fighter: Fighter) -> list[str]:
    names = dict.fromkeys(carried(fighter))
    return [name for name in names if arms_named(rules, fighter, name).held]


def is_beast(rules: D100Rules, fighter: Fighter) -> bool:
    """Whoever has only natural weapons has no hands."""
    weapons = [arms_named(rules, fighter, name) for name in fighter.weapons]
    return bool(weapons) and not any(arms.held for arms in weapons)


def pick_weapon(rules: D100Rules, fighter: Fighter, target: Fighter | None = None) -> Arms:
    """The highest class that can be used, on this target if there is one; else bare hands."""
    every = (arms_named(rules, fighter, name) for name in carried(fighter))
    usable = [arms for arms in every if can_wield(rules, fighter, arms)]
    usable.sort(key=lambda arms: -arms.weapon_class)
    if fighter.has(STUCK):
        usable = usable[1:]
    for arms in usable:
        if target is None or arms.name not in target.barred:
            return arms
    return _from_table("bare hands", rules.bare_hands)._replace(bare=True)


def let_fall(fight: D100Fight, fighter: Fighter, name: str) -> None:
    fighter.dropped.append(Dropped(weapon=name, at=fighter.at))
    fight.log(f"{fighter.name} drops the {name}", public=True)


def tidy(fighter: Fighter) -> None:
    """Refuse too many weapons, and forget a dropped one that the sheet has lost."""
    if max(len(fighter.weapons), len(fighter.barred)) > MOST_WEAPONS:
        raise Refusal(f"A list holds at most {MOST_WEAPONS} weapons", "value")
    owned, kept = list(fighter.weapons), []
    for dropped in fighter.dropped:
        if dropped.weapon in owned:
            owned.remove(dropped.weapon)
            kept.append(dropped)
    fighter.dropped = kept
