"""What an attack is made with, and the speed, power, range and cap that each gives."""

from typing import NamedTuple

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import round_half_up
from tracker.engine.rule_numbers.terms import added, source_of
from tracker.systems.gezo.mobility.tiles import apart
from tracker.systems.gezo.offence.holds import REACH
from tracker.systems.gezo.rules import Weapon, at_tier
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import stat, worked_out
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.turns.actions import why_not_afford
from tracker.systems.gezo.words import Cap, Resistance, Style, gravity


class Means(NamedTuple):
    name: str
    style: Style
    weapon: Weapon | None = None
    technique: Technique | None = None

    @property
    def ranged(self) -> bool:
        if self.technique:
            return self.technique.range > REACH
        return self.style in ("dexterity", "power", "mechanical")

    @property
    def against(self) -> Resistance:
        return self.technique.against if self.technique else "durability"

    @property
    def radius(self) -> int:
        return self.technique.radius if self.technique else 0

    @property
    def is_area(self) -> bool:
        return self.technique is not None and self.technique.is_area

    @property
    def wounds(self) -> bool:
        return self.technique is None or self.technique.wounds

    @property
    def noun(self) -> str:
        """As it reads after "Ada's"."""
        return {"unarmed": "blow", "junk": "thrown junk"}.get(self.name, self.name)


UNARMED = Means("unarmed", "unarmed")
GRAB = Means("grab", "grab")
CRUSH = Means("crush", "crush")
JUNK = Means("junk", "power")
ALWAYS_TO_HAND = (UNARMED, GRAB, CRUSH, JUNK)


def by_weapon(fight: GezoFight, name: str) -> Means:
    weapon = fight.rules.weapons[name]
    return Means(name, "dexterity" if weapon.style == "bow" else weapon.style, weapon)


def by_technique(technique: Technique) -> Means:
    return Means(technique.name, "technique", technique=technique)


def basic_means(fight: GezoFight, fighter: Fighter) -> list[Means]:
    """The weapons that they have on them, the favourite first, and then their bare hands."""
    held = [name for name in dict.fromkeys(fighter.weapons) if name not in fighter.hurled]
    weapons = [by_weapon(fight, name) for name in held]
    if fighter.lost:
        weapons = [means for means in weapons if not why_short_of_arms(fighter, means)]
    return [*weapons, UNARMED]


def why_short_of_arms(fighter: Fighter, means: Means) -> str | None:
    """The armless can still kick, and use techniques."""
    if not fighter.lost or means.style in ("unarmed", "technique"):
        return None
    if fighter.lacks("arm"):
        return f"{fighter.name} has no arms"
    needs_both = means.weapon is not None and means.weapon.style == "bow"
    return f"The {means.name} needs two arms" if needs_both and fighter.lost_count("arm") else None


def technique_means(fighter: Fighter) -> list[Means]:
    return [by_technique(technique) for technique in fighter.techniques if technique.strikes]


def close_means(fight: GezoFight, fighter: Fighter) -> Means:
    """What they strike with at close quarters."""
    return next(means for means in basic_means(fight, fighter) if not means.ranged)


def speed_of(fight: GezoFight, attacker: Fighter, means: Means) -> Sum:
    if means.technique:
        return worked_out(fight, attacker, "Speed of the attack", means.technique.speed)
    if means.weapon and means.style == "mechanical":
        return Sum.of("Speed of the attack", added(means.name, means.weapon, "limit"))
    speed = stat(fight, attacker, "strength" if means.style == "power" else "attack_speed")
    return _within_draw(speed, means)


def power_of(fight: GezoFight, attacker: Fighter, means: Means) -> Sum:
    if means.technique:
        return worked_out(fight, attacker, "Damage", means.technique.power)
    if means.weapon and means.style == "mechanical":
        return Sum.of("Damage", added(means.name, means.weapon, "limit"))
    power = stat(fight, attacker, "strength")._replace(label="Damage")
    if means.weapon:
        power = power.plus(Term(means.name, attacker.bonus_of(means.name)))
    return _within_draw(power, means)


def _within_draw(total: Sum, means: Means) -> Sum:
    """A bow gives no more than its tensile strength (line 119)."""
    if means.weapon and means.weapon.style == "bow" and total.total > means.weapon.limit:
        return total.becomes(
            means.weapon.limit, "the bow's limit", source_of(means.weapon, "limit")
        )
    return total


def range_of(fight: GezoFight, attacker: Fighter, means: Means) -> int:
    if means.technique:
        return means.technique.reach
    if means.style not in ("dexterity", "power"):
        return max(REACH, means.weapon.reach) if means.weapon else REACH
    strength = stat(fight, attacker, "strength").total
    if means.style == "power":
        return round_half_up(strength)
    if means.weapon and means.weapon.reach:
        return means.weapon.reach
    return round_half_up(strength * fight.rules.marksmanship.dexterity_range)


def cap_of(fight: GezoFight, attacker: Fighter, means: Means) -> Cap:
    rules = fight.rules
    if means.technique:
        return means.technique.cap
    # A chain or a chakram goes by its own proficiency, for those who have it (line 109).
    styled = means.style == "dexterity" and means.weapon is not None and means.weapon.own_style
    if means.style in ("melee", "mechanical") or (styled and attacker.weapon_tier):
        return at_tier(rules.damage.weapon_caps, attacker.weapon_tier)
    if not means.ranged:
        return at_tier(rules.damage.martial_caps, attacker.martial_tier)
    cap = at_tier(rules.marksmanship.caps, attacker.marksman_tier)
    return cap if means.weapon else min(cap, rules.marksmanship.junk_cap, key=gravity)


def leaves_the_hand(means: Means) -> bool:
    """Whether a Power throw parts them from it. Arrows and small missiles are not counted."""
    weapon = means.weapon
    return weapon is not None and (
        weapon.style == "melee" or (weapon.style == "dexterity" and weapon.reach > 0)
    )


def who_could_reach(fight: GezoFight, fighters: list[Fighter], target: Fighter) -> list[Fighter]:
    """Those with the target in range. Most of a crowd are ruled out by their weapons' names."""
    arms = {name: by_weapon(fight, name) for name in {n for each in fighters for n in each.weapons}}
    by_strength = {name for name, means in arms.items() if means.style in ("dexterity", "power")}
    fixed = [UNARMED, *(means for name, means in arms.items() if name not in by_strength)]
    farthest = max(range_of(fight, target, means) for means in fixed)
    found = []
    for fighter in fighters:
        tiles = apart(fighter, target)
        has_own_range = fighter.techniques or not by_strength.isdisjoint(fighter.weapons)
        if (has_own_range or tiles <= farthest) and tiles <= longest_range(fight, fighter):
            found.append(fighter)
    return found


def means_to_hand(fight: GezoFight, fighter: Fighter) -> list[Means]:
    """Their weapons, and the techniques that they can still pay for."""
    return [
        means
        for means in basic_means(fight, fighter) + technique_means(fighter)
        if not (means.technique and why_not_afford(fighter, means.technique))
    ]


def longest_range(fight: GezoFight, fighter: Fighter) -> int:
    return max(range_of(fight, fighter, means) for means in means_to_hand(fight, fighter))
