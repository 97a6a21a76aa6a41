"""The two rolls of a strike, and the one of a wrestling attack (lines 167-201, 701-721)."""

from functools import lru_cache
from typing import NamedTuple

from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.numbers import round_down, round_half_up, round_up
from tracker.engine.rule_numbers.terms import added, source_of, taken_off
from tracker.systems.wojac.common.abilities import Abilities
from tracker.systems.wojac.common.gear import INCH, Weapon
from tracker.systems.wojac.common.load import HELD_TORQUE, cord_torque, held_torque
from tracker.systems.wojac.common.reach import Means, guard_span
from tracker.systems.wojac.common.sheet import PRONE, TANGLED, UNAWARE, UNSEEN
from tracker.systems.wojac.common.tables import BodyRules, Covering, Part, WoundRow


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
        at_gear = strike.means.is_at_gear
        chance = grappling(attacker, by_strength=not at_gear and strike.means.attack != "trip")
        against = resisting(target, stance, at_gear)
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
    return [added(name, attacker.rules.armours[name], "keenness") for name in attacker.build.worn]


def _natural_edge(attacker: Abilities, means: Means) -> list[Term]:
    grown = attacker.rules.natural.items()
    return [added(name, weapon, "keenness") for name, weapon in grown if name == means.attack]


def _hide(target: Abilities) -> list[Covering]:
    covering = target.rules.hides.get(target.anatomy.hide)
    return [covering] if covering else []


def _shape(weapon: Weapon, means: Means) -> Term:
    if means.family == "pierce":
        return taken_off("straight point" if weapon.curve < 0 else "curved point", weapon, "curve")
    if means.family == "slice":
        return added("straight edge" if weapon.curve < 0 else "curved edge", weapon, "curve")
    return Term("blunt", 0)


def _grip(attacker: Abilities, weapon: Weapon, means: Means) -> Term:
    both = weapon.kind == "pole" and means.two_hands and not means.is_missile
    return added("two hands", attacker.rules.hitting, "two_hands", when=both)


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
        unwieldy = source_of(rules, "load.one_hand_factor", "load.torque_per_point", *HELD_TORQUE)
        terms += [
            _shape(weapon, means),
            _grip(attacker, weapon, means),
            Term("torque in one hand", -torque_penalty(attacker, means, distance), unwieldy),
            taken_off("tangled", rules.cords, "tangled", when=dull),
        ]
        if means.is_missile:
            ranges = rules.missiles.shot if weapon.ranges == "shot" else rules.missiles.thrown
            beyond = max(0, distance - ranges.opportunity_far)
            source = source_of(rules, "hitting.per_metre", "missiles")
            terms.append(Term("range", -round_down(beyond * hitting.per_metre), source))
    for name, shield in attacker.shields.items():
        if name != means.weapon:
            terms.append(taken_off(f"behind a {name}", shield, "hindrance"))
    eyes_lost = len(attacker.limbs_lost("eye"))
    terms += [
        *_footwear(attacker, means),
        *_natural_edge(attacker, means),
        taken_off("prone", hitting, "from_the_ground", when=attacker.has(PRONE)),
        Term("lost sight", -hitting.lost_eye * eyes_lost, source_of(hitting, "lost_eye")),
    ]
    return Sum.of("Chance", *terms)


def dodging(target: Abilities, stance: Stance) -> list[Term]:
    """The defence that a body has without its gear."""
    hitting = target.rules.hitting
    if target.helpless:
        return [added("helpless", hitting, "helpless")]
    if stance.moving and not target.hampered and not target.has(UNAWARE):
        agility = Term("motor control, moving", target.motor.total, HOUSE)
    else:
        agility = Term("a third of motor control, still", target.motor.total // 3, HOUSE)
    grounded = target.wrestling and target.has(PRONE)
    return [
        agility,
        Term("melee", target.melee.total, HOUSE),
        taken_off("scale", hitting, "defence_offset"),
        taken_off("followed", hitting, "followed", when=stance.followed),
        taken_off("prone or wrestling", hitting, "hampered", when=target.hampered),
        taken_off("wrestling on the ground", hitting, "grounded", when=grounded),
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
    # The printed rows are for bare hands and feet; that anything held borrows one is ours.
    source = source_of(rules, "printed_wounds" if printed and not means.weapon else "wounds")
    volley = means.is_missile and target.has(UNSEEN)
    terms = [
        Term(f"{means.attack} {strike.part}", threshold, source),
        *dodging(target, stance),
        added("unseen", rules.hitting, "volley", when=volley),
    ]
    if not target.helpless and not target.has(UNAWARE):
        if not means.is_missile and _on_guard(target, distance):
            terms.append(added("weapon on guard", rules.hitting, "on_guard"))
        covers = [_cover(rules, name, means, volley) for name in target.shields]
        terms += sorted(covers, key=lambda cover: cover.value)[-1:]
    if means.family in ("pierce", "slice", "finger") and not (weapon and weapon.ignores_armour):
        hard = max((rules.armours[name].hard for name in target.build.worn), default=0)
        terms.append(Term("hard armour", hard, source_of(rules, "armours.hard")))
        terms += [added("hide", hide, "hard") for hide in _hide(target)]
    return Sum.of("Defence", *terms)


def hooks_round(rules: BodyRules, means: Means) -> bool:
    """Whether an attack curves round a shield (486)."""
    weapon = rules.weapons.get(means.weapon)
    return weapon is not None and (weapon.hooks or weapon.is_cord) and means.piece == "head"


def _cover(rules: BodyRules, name: str, means: Means, volley: bool) -> Term:
    """An opaque shield spoils an aim, and a clear one shows a volley coming (491)."""
    shield = rules.shields[name]
    if means.is_missile and shield.clear != volley:
        source = source_of(rules, "shields.defence", "hitting.wrong_shield")
        return Term(name, round_down(shield.defence * rules.hitting.wrong_shield), source)
    return added(name, shield, "against_hooks" if hooks_round(rules, means) else "defence")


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


@lru_cache(maxsize=16_384)
def hardness(attacker: Abilities, target: Abilities, means: Means, distance: float) -> Sum:
    """The second roll, before the die."""
    rules = attacker.rules
    weapon = rules.weapons.get(means.weapon)
    power = Term("strength", attacker.strength.total)
    if weapon and weapon.strength:
        power = added(f"the {means.weapon}'s strength", weapon, "strength")
    terms = [power, _skill(attacker, means, distance)]
    if weapon:
        free_hand = weapon.kind == "blade" and means.attack == "slice" and means.two_hands
        torque = _striking_torque(attacker, weapon, means, distance)
        terms += [
            _shape(weapon, means),
            _grip(attacker, weapon, means),
            _torque_bonus(rules, "torque", torque, *HELD_TORQUE),
            added("a free hand", rules.hitting, "free_hand", when=free_hand),
            taken_off("flimsy", rules.hitting, "flimsy", when=weapon.flimsy),
        ]
    if means.attack == "kick":
        worn = [rules.armours[name] for name in attacker.build.worn]
        one_boot = sum(each.weight for each in worn if each.boots != "no") / 2
        torque = one_boot * rules.frame.leg
        terms.append(_torque_bonus(rules, "boot", torque, "armours.weight", "frame.leg"))
    terms += [*_footwear(attacker, means), *_natural_edge(attacker, means)]
    if not (means.is_at_gear or (weapon and weapon.ignores_armour)):
        soft = max((rules.armours[name].soft for name in target.build.worn), default=0)
        share = rules.hitting.soft_on_sharp if means.family in ("pierce", "slice") else 1
        source = source_of(rules, "armours.soft", "hitting.soft_on_sharp")
        terms.append(Term("soft armour", -round_down(soft * share), source))
        terms += [taken_off("hide", hide, "soft") for hide in _hide(target)]
    return Sum.of("Hardness", *terms)


def _torque_bonus(rules: BodyRules, label: str, torque: float, *made_of: str) -> Term:
    source = source_of(rules, "load.torque_per_point", *made_of)
    return Term(label, round_down(torque / rules.load.torque_per_point), source)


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
    return Sum.of("Wrestling", Term("melee", wrestler.melee.total), body, bulk(wrestler))


def bulk(wrestler: Abilities) -> Term:
    creatures = wrestler.rules.creatures
    points = round_half_up((wrestler.anatomy.size - 1) * creatures.wrestling)
    return Term("size", points, source_of(creatures, "wrestling"))


def sure_footing(target: Abilities) -> Term:
    stands_on_four = target.anatomy.has_four_legs and not target.hampered
    return added("four legs", target.rules.creatures, "sure_footed", when=stands_on_four)


def resisting(target: Abilities, stance: Stance, disarming: bool = False) -> Sum:
    rules = target.rules.wrestling
    if target.helpless:
        return Sum.of("Defence", Term("helpless", 0, HOUSE))
    if target.wrestling:
        footing = added("holding or held", rules, "touching")
    elif stance.moving and not target.hampered:
        footing = added("moving", rules, "moving")
    else:
        footing = added("standing still", rules, "still")
    grip = added("keeping a grip", rules, "disarm", when=disarming)
    return Sum.of(
        "Defence", *grappling(target, by_strength=False).terms, footing, sure_footing(target), grip
    )
