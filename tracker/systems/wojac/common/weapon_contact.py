"""How weapons meet: who may strike first, shields that block, and cords (481-517)."""

from functools import lru_cache, partial
from typing import Literal

from tracker.engine.actions.questions import Rule, roll_to_reach
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import round_up
from tracker.engine.rule_numbers.terms import source_of
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.anatomy import Anatomy, Natural
from tracker.systems.wojac.common.breaking import breaking_stakes
from tracker.systems.wojac.common.checks import with_roll
from tracker.systems.wojac.common.gear import INCH, Weapon
from tracker.systems.wojac.common.hands import let_go
from tracker.systems.wojac.common.hit_rolls import Stance, dodging, hooks_round
from tracker.systems.wojac.common.reach import FOOT, Limbs, Means, means_of
from tracker.systems.wojac.common.sheet import SNARED, TANGLED, Body, BodyFight
from tracker.systems.wojac.common.strike_results import expend, roll_hardness
from tracker.systems.wojac.common.tables import BodyRules, at_size
from tracker.systems.wojac.common.wounds import nick

Counter = Literal["parry", "tangle", "cut"]


def long_weapons_against(cord: Weapon, abilities: Abilities) -> list[Weapon]:
    """The weapons in hand that can meet a cord. A chain brushes a flimsy one aside (510-513)."""
    return [
        weapon
        for weapon in abilities.weapons
        if not weapon.is_cord
        and weapon.full_length >= abilities.rules.hitting.long_weapon
        and (cord.kind == "string" or not weapon.flimsy)
    ]


@lru_cache(maxsize=4096)
def guarding(striker: Abilities, target: Abilities) -> tuple[Means, ...]:
    """The means that may be used for an attack of opportunity on this target."""
    ways = [way for way in striker.means if way.guarded.near <= way.guarded.far]
    return tuple(way for way in ways if _threatens(striker, target, way))


def longest_guard(fight: BodyFight) -> float:
    """Nobody in this fight has an attack of opportunity that reaches farther."""
    kinds = {(tuple(each.wields), each.size, tuple(each.natural)) for each in fight.fighters}
    return max(_longest_guard_with(fight.rules, *kind) for kind in kinds)


def longest_lunge(fight: BodyFight) -> float:
    largest = max([each.size for each in fight.fighters])
    legs = fight.rules.lunge.longest * largest
    return longest_guard(fight) + legs * fight.rules.frame.leg * INCH


@lru_cache(maxsize=4096)
def _longest_guard_with(
    rules: BodyRules, wields: tuple[str, ...], size: float, natural: tuple[Natural, ...]
) -> float:
    """At the fullest guard, with one working hand or two."""
    rules, limbs = at_size(rules, size), Limbs(Anatomy(size, natural=natural))
    ways = [way for hands in (1, 2) for way in means_of(rules, wields, (), hands, 0, limbs)]
    return max(way.guarded.far for way in ways)


def _threatens(striker: Abilities, target: Abilities, means: Means) -> bool:
    weapon = striker.rules.weapons.get(means.weapon)
    if weapon and weapon.is_cord:
        return not long_weapons_against(weapon, target)
    if means.limb == FOOT:
        return bool(striker.build.wields) or not target.armed  # Lines 53-54.
    return True


def is_outmatched(attacker: Abilities, target: Abilities, means: Means) -> bool:
    """Whether an attack gives its armed target the first blow (505-508, 511)."""
    if means.is_missile or not target.armed:
        return False
    weapon = attacker.rules.weapons.get(means.weapon)
    if weapon and weapon.flimsy:
        return any(each.kind != "string" and not each.flimsy for each in target.weapons)
    return not attacker.armed


def blocking_shield(fight: BodyFight, bearer: Body, means: Means) -> str | None:
    """The shield that can stop an attack of opportunity outright (482-486)."""
    abilities, hooks = abilities_of(fight.rules, bearer), hooks_round(fight.rules, means)
    if (
        not bearer.blocks
        or hooks
        or means.family is None
        or abilities.helpless
        or abilities.wrestling
    ):
        return None
    return next((name for name, shield in abilities.shields.items() if shield.blocks), None)


def block(fight: BodyFight, attacker: Body, bearer: Body, means: Means, shield: str) -> Rule[None]:
    """The blow is stopped for certain, but a hard one breaks the shield (488)."""
    fight.log(f"{bearer.name} blocks {attacker.name} with the {shield}", public=True)
    if means.is_armed:
        stakes = partial(breaking_stakes, fight.rules, shield)
        points = yield from roll_hardness(fight, attacker, bearer, means, stakes)
        fight.log(f"The blow has a hardness of {points.total:g}", sums=[points])
        if points.total >= fight.rules.shields[shield].breaks_at and shield in bearer.wields:
            let_go(bearer, shield)
            fight.log(f"{bearer.name}'s {shield} breaks", public=True)
    expend(fight, attacker, bearer, means)


def counters(cord: Weapon, defender: Abilities) -> dict[Counter, int]:
    """What a defender may do to a cord as it comes, each with its threshold (513, 517)."""
    rules, weapons = defender.rules.cords, long_weapons_against(cord, defender)
    if not weapons:
        return {}
    found: dict[Counter, int] = {"parry": rules.parry, "tangle": rules.tangle}
    if cord.kind == "string" and any(weapon.has_edge for weapon in weapons):
        found["cut"] = rules.cut
    elif cord.kind == "string" and any(weapon.has_point for weapon in weapons):
        found["cut"] = rules.cut_with_point
    return found


def outlengths(defender: Abilities, cord: Weapon) -> bool:
    """Whether a sturdy weapon in hand is longer than a cord, and can strike its hand (509)."""
    sturdy = [each for each in defender.weapons if not (each.flimsy or each.is_cord)]
    return any(each.full_length > cord.full_length for each in sturdy)


def has_sharp_sidearm(abilities: Abilities) -> bool:
    """A blade in the other hand, or on a boot, covers a cord that has been stopped (513)."""
    return any(
        way.family in ("pierce", "slice")
        and not way.is_missile
        and not (way.weapon and abilities.rules.weapons[way.weapon].is_cord)
        for way in abilities.means
    )


def counter_sums(defender: Abilities, attacker: Abilities, threshold: int) -> tuple[Sum, Sum, int]:
    """The chance, what it is against, and the least die."""
    chance = Sum.of(
        "Chance", Term("motor control", defender.motor.total), Term("melee", defender.melee.total)
    )
    source = source_of(attacker.rules.cords, "parry", "tangle", "cut", "cut_with_point")
    cord = Term("the cord", threshold, source)
    against = Sum.of("Defence", cord, *dodging(attacker, Stance(moving=True)))
    return chance, against, round_up(against.total - chance.total)


def meet_cord(
    fight: BodyFight, defender: Body, attacker: Body, cord: str, counter: Counter, threshold: int
) -> Rule[Literal["stopped", "missed", "snared"]]:
    rules = fight.rules

    def sums() -> tuple[Sum, Sum, int]:
        return counter_sums(abilities_of(rules, defender), abilities_of(rules, attacker), threshold)

    aim = f"to {counter} {attacker.name}'s {cord}"
    rolled = yield from roll_to_reach("counter", defender, rules.die, aim, lambda: sums()[2])
    chance, against, need = sums()
    told = f"{defender.name} {'manages' if rolled.total >= need else 'fails'} {aim}"
    text = f"{told} (rolled {rolled.total}, needed {need})"
    fight.log(text, public=told, sums=[with_roll(chance, rolled), against])
    if rolled.total >= need:
        if counter == "tangle":
            attacker.entangling = defender.id
            defender.gain(TANGLED)
        elif counter == "cut" and cord in attacker.wields:
            let_go(attacker, cord)
        return "stopped"
    fumble = rules.cords.tangle_fumble if counter == "tangle" else rules.cords.fumble
    if need - rolled.total < fumble:
        return "missed"
    attacker.entangling = defender.id
    defender.gain(SNARED)
    fight.log(f"The {cord} snares {defender.name}'s arm", public=True)
    if rules.weapons[cord].head != "blunt":
        yield from nick(fight, defender, cord)
    return "snared"
