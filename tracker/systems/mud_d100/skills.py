"""Who fights with what, and at what effective skill (lines 60-87)."""

from typing import NamedTuple

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import round_down
from tracker.engine.rule_numbers.terms import added, source_of
from tracker.engine.text import unknown
from tracker.engine.walking import PRONE, foes_reaching, reaches
from tracker.systems.mud_d100.body import free_arms, injury
from tracker.systems.mud_d100.fatigue import is_spent
from tracker.systems.mud_d100.levels import clamped
from tracker.systems.mud_d100.state import OWN_WEAPON, STUNNED, D100Fight, Fighter
from tracker.systems.mud_d100.weapons import Arms, pick_weapon
from tracker.systems.mud_d100.words import AimZone, Defence


class Bout(NamedTuple):
    """The terms on which one attack is fought."""

    attacker: Fighter
    defender: Fighter
    zone: AimZone
    weapon: Arms
    defence: Defence
    guard: Arms  # The defender's weapon.

    @property
    def guard_class(self) -> int:
        return self.guard.weapon_class if self.defence in ("block", "counter") else 0


def bout_of(
    fight: D100Fight,
    attacker: Fighter,
    defender: Fighter,
    zone: AimZone = "middle",
    setting: Defence | None = None,
) -> Bout:
    """The bout under the defender's standing defence, or under another setting."""
    weapon = pick_weapon(fight.rules, attacker, defender)
    defence = _possible_defence(fight, attacker, weapon, defender, setting or defender.defence)
    guard = pick_weapon(fight.rules, defender, attacker if defence == "counter" else None)
    return Bout(attacker, defender, zone, weapon, defence, guard)


def _possible_defence(
    fight: D100Fight, attacker: Fighter, weapon: Arms, defender: Fighter, defence: Defence
) -> Defence:
    """A counterstrike that cannot be made gives way to a block, and a block to a dodge."""
    rules = fight.rules
    if not defender.takes_turns:
        return "ignore"
    if defence == "counter" and (
        is_spent(rules, defender) or not reaches(fight, defender, attacker)
    ):
        defence = "block"
    if defence != "block":
        return defence
    flail = rules.optional.fencing and "flail" in weapon.traits
    too_light = flail and "fencing" in pick_weapon(rules, defender).traits
    return "dodge" if too_light or not free_arms(rules, defender) else "block"


def standing_foes(fight: D100Fight, fighter: Fighter) -> list[Fighter]:
    """The foes who are on their feet with this fighter in their reach."""
    return [foe for foe in foes_reaching(fight, fighter) if not foe.has(PRONE)]


def penalties(fighter: Fighter) -> tuple[Term, Term, Term]:
    return (
        Term("injury", -injury(fighter)),
        Term("fatigue", -round_down(fighter.fatigue)),
        Term("encumbrance", -fighter.encumbrance),
    )


def physical_penalty(fighter: Fighter) -> Sum:
    return Sum.of(f"{fighter.name}'s physical penalty", *penalties(fighter))


def mastery(fighter: Fighter, arms: Arms) -> Term:
    """The weapon is picked first, and then its skill is found (lines 62-65)."""
    if arms.bare:
        return Term("Unarmed", fighter.unarmed)
    if (skill := fighter.skill_with.get(arms.name.lower())) is None:
        return Term("skill", fighter.skill)
    # A condition that changes `skill` changes it with every weapon.
    return Term(f"{arms.name} skill", max(0, skill + fighter.modified_by.get("skill", 0)))


def skills_without_a_weapon(fight: D100Fight, fighter: Fighter) -> list[str]:
    """A warning for each. It is no refusal, since a skill may outlast the GM's own gear."""
    known = [OWN_WEAPON, *(name.lower() for name in fight.rules.weapons)]
    strays = [name for name in fighter.skill_with if name not in known]
    return [f"a skill is not used. {unknown('weapon', name, known).message}" for name in strays]


def dodge_mastery(fight: D100Fight, fighter: Fighter) -> Term:
    table = fight.rules.skill
    source = source_of(table, "dodge_per_agility")
    return Term("Dodge", table.dodge_per_agility * fighter.agility, source)


def own_skill(fighter: Fighter, purpose: str, base: Term) -> Sum:
    """A skill before anything that depends on an opponent."""
    halved = base.value // 2 - base.value if fighter.has(STUNNED) else 0
    return Sum.of(f"{fighter.name}'s {purpose}", base, Term("stunned", halved), *penalties(fighter))


def attack_skill(fight: D100Fight, bout: Bout) -> Sum:
    rules, attacker = fight.rules, bout.attacker
    skill = own_skill(attacker, "attack", mastery(attacker, bout.weapon)).plus(
        added(f"aiming {bout.zone}", rules.skill, "aim", when=bout.zone != "middle"),
        *_against(fight, attacker, bout.defender, bout.weapon.weapon_class - bout.guard_class),
    )
    return clamped(rules, skill)


def defence_skill(fight: D100Fight, bout: Bout) -> Sum:
    rules, defender = fight.rules, bout.defender
    dodging = bout.defence == "dodge"
    base = dodge_mastery(fight, defender) if dodging else mastery(defender, bout.guard)
    parries = rules.optional.fencing and bout.defence == "block" and "fencing" in bout.guard.traits
    skill = own_skill(defender, bout.defence, base).plus(
        added("fencing weapon", rules.optional, "fencing_bonus", when=parries),
        *_against(fight, defender, bout.attacker, bout.guard_class - bout.weapon.weapon_class),
    )
    return clamped(rules, skill)


def _against(fight: D100Fight, fighter: Fighter, foe: Fighter, class_lead: int) -> list[Term]:
    table = fight.rules.skill
    extra_foes = max(0, len(standing_foes(fight, fighter)) - 1)
    return [
        added("prone foe", table, "prone_foe", when=foe.has(PRONE)),
        Term("outnumbered", table.extra_foe * extra_foes, source_of(table, "extra_foe")),
        Term("weapon class", table.per_class * max(0, class_lead), source_of(table, "per_class")),
        added("tactical advantage", table, "advantage", when=foe.id in fighter.advantage),
    ]
