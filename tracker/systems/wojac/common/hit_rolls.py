"""The two rolls of a strike, and the one of a wrestling attack (lines 167-201, 701-721)."""

from functools import lru_cache
from typing import NamedTuple

from tracker.engine.dice.sums import BOOK, HOUSE, Sum, Term
from tracker.engine.numbers import round_down, round_up
from tracker.systems.wojac.common.abilities import Abilities
from tracker.systems.wojac.common.gear import INCH, Shield, Weapon
from tracker.systems.wojac.common.load import cord_torque, held_torque
from tracker.systems.wojac.common.reach import Means, guard_span
from tracker.systems.wojac.common.sheet import PRONE, TANGLED, UNAWARE, UNSEEN
from tracker.systems.wojac.common.tables import BodyRules, Part, WoundRow


class Strike(NamedTuple):
    """An attack and where it aims. Wrestling aims nowhere, save a hold on the neck."""

    means: Means
    part: Part | None


class Stance(NamedTuple):
    """What the clock knows of a defender."""

    moving: bool
    followed: bool = False  # By this attacker.


class Prospect(NamedTuple):
    """A roll to hit, before the die."""

    chance: Sum
    against: Sum
    need: int
    hit: float


def row_of(attacker: Abilities, strike: Strike) -> WoundRow | None:
    if strike.means.family is None or strike.part is None:
        return None
    return attacker.rules.rows(strike.means.family)[strike.part]


@lru_cache(maxsize=16_384)
def prospect(
    attacker: Abilities, target: Abilities, strike: Strike, distance: float, stance: Stance
) -> Prospect:
    if row := row_of(attacker, strike):
        chance = _chance(attacker, strike.means, distance)
        against = _defence(target, strike, distance, stance, row.threshold, attacker)
        need = round_up(against.total - chance.total)
    else:
        chance = grappling(attacker, strike.means.attack not in ("trip", "disarm"))
        against = resisting(target, stance, strike.means.attack == "disarm")
        need = round_down(against.total - chance.total) + 1  # It must be higher.
    return Prospect(chance, against, need, attacker.rules.die.at_least(need))


def _skill(attacker: Abilities, means: Means, distance: float) -> Term:
    """A cord may be a missile from a body's height away, and must be an arm beyond (73, 173)."""
    frame, weapon = attacker.rules.frame, attacker.rules.weapons.get(means.weapon)
    melee, missile = Term("melee", attacker.melee.total), Term("missile", attacker.missile.total)
    if weapon is None or not weapon.is_cord or distance < frame.height * INCH:
        return missile if means.is_missile else melee
    if distance > (frame.height + frame.arm) * INCH + 0.001:
        return missile
    return max(melee, missile, key=lambda skill: skill.value)


def _footwear(attacker: Abilities, means: Means) -> list[Term]:
    if means.attack != "kick":
        return []
    return [
        Term(name, attacker.rules.armours[name].keenness, HOUSE) for name in attacker.build.worn
    ]


def _shape(weapon: Weapon, means: Means) -> Term:
    if means.family == "pierce":
        return Term("straight point" if weapon.curve < 0 else "curved point", -weapon.curve)
    if means.family == "slice":
        return Term("straight edge" if weapon.curve < 0 else "curved edge", weapon.curve)
    return Term("blunt", 0)


def _grip(attacker: Abilities, weapon: Weapon, means: Means) -> Term:
    both = weapon.kind == "pole" and means.two_hands and not means.is_missile
    return Term("two hands", attacker.rules.hitting.two_hands if both else 0, HOUSE)


def _swung_torque(attacker: Abilities, weapon: Weapon, means: Means, distance: float) -> float:
    """A pole is gripped only as long as the distance needs (177-178)."""
    span = guard_span(attacker.rules, weapon, means.two_hands)
    return held_torque(attacker.rules, weapon, (span.far - distance) / INCH if span else 0)


def torque_penalty(attacker: Abilities, means: Means, distance: float) -> int:
    """For a pole or bat in one hand. It makes the attack slower too (177, 190)."""
    weapon, load = attacker.rules.weapons.get(means.weapon), attacker.rules.load
    if weapon is None or weapon.kind not in ("pole", "bat"):
        return 0
    if means.two_hands or means.is_missile or means.family is None:
        return 0
    torque = _swung_torque(attacker, weapon, means, distance)
    return round_down(torque * load.one_hand_factor / load.torque_per_point)


def _chance(attacker: Abilities, means: Means, distance: float) -> Sum:
    rules, hitting = attacker.rules, attacker.rules.hitting
    terms = [Term("motor control", attacker.motor.total), _skill(attacker, means, distance)]
    if weapon := rules.weapons.get(means.weapon):
        dull = means.family == "blunt" and attacker.has(TANGLED)
        terms += [
            _shape(weapon, means),
            _grip(attacker, weapon, means),
            Term("torque in one hand", -torque_penalty(attacker, means, distance)),
            Term("tangled", -rules.cords.tangled if dull else 0, HOUSE),
        ]
        if means.is_missile:
            ranges = rules.missiles.shot if weapon.ranges == "shot" else rules.missiles.thrown
            beyond = max(0, distance - ranges.opportunity_far)
            terms.append(Term("range", -round_down(beyond * hitting.per_metre), HOUSE))
    for name, shield in attacker.shields.items():
        if name != means.weapon:
            terms.append(Term(f"behind a {name}", -shield.hindrance, HOUSE))
    terms += [
        *_footwear(attacker, means),
        Term("prone", -hitting.from_the_ground if attacker.has(PRONE) else 0, HOUSE),
        Term("lost sight", -hitting.lost_eye * len(attacker.limbs_lost("eye")), HOUSE),
    ]
    return Sum.of("Chance", *terms)


def dodging(target: Abilities, stance: Stance) -> list[Term]:
    """The defence that a body has without its gear."""
    hitting = target.rules.hitting
    if target.helpless:
        return [Term("helpless", hitting.helpless, HOUSE)]
    if stance.moving and not target.hampered and not target.has(UNAWARE):
        agility = Term("motor control, moving", target.motor.total, HOUSE)
    else:
        agility = Term("a third of motor control, still", target.motor.total // 3, HOUSE)
    grounded = target.wrestling and target.has(PRONE)
    return [
        agility,
        Term("melee", target.melee.total, HOUSE),
        Term("scale", -hitting.defence_offset, HOUSE),
        Term("followed", -hitting.followed if stance.followed else 0, HOUSE),
        Term("prone or wrestling", -hitting.hampered if target.hampered else 0, HOUSE),
        Term("wrestling on the ground", -hitting.grounded if grounded else 0, HOUSE),
    ]


def _defence(
    target: Abilities,
    strike: Strike,
    distance: float,
    stance: Stance,
    threshold: int,
    attacker: Abilities,
) -> Sum:
    rules, means = attacker.rules, strike.means
    weapon = rules.weapons.get(means.weapon)
    printed = means.family and strike.part in rules.printed_wounds.get(means.family, {})
    source = BOOK if printed and means.attack != "bash" else HOUSE
    volley = means.is_missile and target.has(UNSEEN)
    terms = [
        Term(f"{means.attack} {strike.part}", threshold, source),
        *dodging(target, stance),
        Term("unseen", rules.hitting.volley if volley else 0, HOUSE),
    ]
    if not target.helpless and not target.has(UNAWARE):
        if not means.is_missile and _on_guard(target, distance):
            terms.append(Term("weapon on guard", rules.hitting.on_guard, HOUSE))
        covers = [
            Term(name, _cover(rules, shield, means, volley), HOUSE)
            for name, shield in target.shields.items()
        ]
        terms += sorted(covers, key=lambda cover: cover.value)[-1:]
    if means.family in ("pierce", "slice", "finger") and not (weapon and weapon.ignores_armour):
        hard = max((rules.armours[name].hard for name in target.build.worn), default=0)
        terms.append(Term("hard armour", hard, HOUSE))
    return Sum.of("Defence", *terms)


def hooks_round(rules: BodyRules, means: Means) -> bool:
    """Whether an attack curves round a shield (486)."""
    weapon = rules.weapons.get(means.weapon)
    return weapon is not None and (weapon.hooks or weapon.is_cord) and means.piece == "head"


def _cover(rules: BodyRules, shield: Shield, means: Means, volley: bool) -> int:
    """An opaque shield spoils an aim, and a clear one shows a volley coming (491)."""
    if means.is_missile and shield.clear != volley:
        return round_down(shield.defence * rules.hitting.wrong_shield)
    return shield.against_hooks if hooks_round(rules, means) else shield.defence


def _on_guard(target: Abilities, distance: float) -> bool:
    """Any melee weapon but a cord helps against an attack from within its reach (72)."""
    weapons = target.rules.weapons
    return any(
        way.weapon in weapons
        and not weapons[way.weapon].is_cord
        and not way.is_missile
        and distance <= way.guarded.far + 0.001
        for way in target.means
    )


def hardness(attacker: Abilities, target: Abilities, means: Means, distance: float) -> Sum:
    """The second roll, before the die."""
    rules = attacker.rules
    weapon = rules.weapons.get(means.weapon)
    power = Term("strength", attacker.strength.total)
    if weapon and weapon.strength:
        power = Term(f"the {means.weapon}'s strength", weapon.strength, HOUSE)
    terms = [power, _skill(attacker, means, distance)]
    if weapon:
        free_hand = weapon.kind == "blade" and means.attack == "slice" and means.two_hands
        terms += [
            _shape(weapon, means),
            _grip(attacker, weapon, means),
            _torque_bonus(attacker, "torque", _striking_torque(attacker, weapon, means, distance)),
            Term("a free hand", rules.hitting.free_hand if free_hand else 0, HOUSE),
        ]
    if means.attack == "kick":
        worn = [rules.armours[name] for name in attacker.build.worn]
        one_boot = sum(each.weight for each in worn if each.boots != "no") / 2
        terms.append(_torque_bonus(attacker, "boot", one_boot * rules.frame.leg))
    terms += _footwear(attacker, means)
    if not (weapon and weapon.ignores_armour):
        soft = max((rules.armours[name].soft for name in target.build.worn), default=0)
        share = rules.hitting.soft_on_sharp if means.family in ("pierce", "slice") else 1
        terms.append(Term("soft armour", -round_down(soft * share), HOUSE))
    return Sum.of("Hardness", *terms)


def _torque_bonus(attacker: Abilities, label: str, torque: float) -> Term:
    return Term(label, round_down(torque / attacker.rules.load.torque_per_point))


def _striking_torque(attacker: Abilities, weapon: Weapon, means: Means, distance: float) -> float:
    if weapon.kind == "launcher":
        return 0
    if weapon.is_cord:
        return cord_torque(weapon, distance)
    if weapon.kind == "blade" or means.attack in ("stab", "throw"):
        return weapon.full_weight * attacker.rules.load.least_lever
    return _swung_torque(attacker, weapon, means, distance) * (2 if means.two_hands else 1)


def grappling(wrestler: Abilities, by_strength: bool) -> Sum:
    """A trip leans on motor control, and a hold on strength."""
    motor, strength = wrestler.motor.total, wrestler.strength.total
    if by_strength:
        body = Term("(motor + 2 strength) / 3", (motor + 2 * strength) / 3, HOUSE)
    else:
        body = Term("(2 motor + strength) / 3", (2 * motor + strength) / 3, HOUSE)
    return Sum.of("Wrestling", Term("melee", wrestler.melee.total), body)


def resisting(target: Abilities, stance: Stance, disarming: bool = False) -> Sum:
    rules = target.rules.wrestling
    if target.helpless:
        return Sum.of("Defence", Term("helpless", 0, HOUSE))
    if target.wrestling:
        footing = Term("holding or held", rules.touching, HOUSE)
    elif stance.moving and not target.hampered:
        footing = Term("moving", rules.moving, HOUSE)
    else:
        footing = Term("standing still", rules.still, HOUSE)
    grip = Term("keeping a grip", rules.disarm if disarming else 0, HOUSE)
    return Sum.of("Defence", *grappling(target, by_strength=False).terms, footing, grip)
