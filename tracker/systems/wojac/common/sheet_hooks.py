"""Keeping a sheet whole when the GM changes it, and reading off what follows from it."""

from collections.abc import Collection, Mapping
from typing import Any, get_args

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.errors import Refusal
from tracker.engine.tables.terms import source_of
from tracker.engine.text import exactly, listing
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.anatomy import HUMAN
from tracker.systems.wojac.common.burdens import put_down
from tracker.systems.wojac.common.hands import gather_dropped, why_handless
from tracker.systems.wojac.common.metabolism import (
    HOUR,
    aerobic_limit,
    lactate_reserve,
    refit_lactate,
)
from tracker.systems.wojac.common.reach import ATTACKS
from tracker.systems.wojac.common.sheet import (
    CARRIED,
    DRAGGED,
    HELD,
    IN_A_PIT,
    PINNED,
    PRONE,
    RESTRAINED,
    SKILLS,
    SNARED,
    TANGLED,
    UNAWARE,
    UNSEEN,
    Body,
    BodyFight,
)
from tracker.systems.wojac.common.tables import BodyRules, Part
from tracker.systems.wojac.common.terrain import depth_at, height_of
from tracker.systems.wojac.common.wounds import bear_wounds
from tracker.systems.wojac.common.wrestling import release, untangle

PARTS: tuple[Part, ...] = get_args(Part)
# Standing orders whose default depends on who plays the fighter: the GM, or a player.
ROLE_ORDERS: Mapping[str, tuple[Any, Any]] = {"auto_pcr": (1, 0), "broken": ("surrender", "ask")}


def adjust_body(
    fight: BodyFight,
    body: Body,
    keys: Collection[str],
    role_orders: Mapping[str, tuple[Any, Any]] = ROLE_ORDERS,
) -> None:
    """The shared part of `System.adjust`."""
    rules = fight.rules
    _require_room_for_gear(rules, body)
    _require_known_orders(body)
    body.natural = list(dict.fromkeys(body.natural))
    if "wields" in keys and body.wields and (reason := why_handless(body)):
        raise Refusal(f"{reason}; put the {body.wields[0]} in carries", "value")
    _require_known_scores(rules, body, keys)
    if "player" in keys:
        for name, (for_others, for_players) in role_orders.items():
            old, new = (for_others, for_players) if body.player else (for_players, for_others)
            if name not in keys and getattr(body, name) == old:
                setattr(body, name, new)
    if "lactate" in keys:
        body.full_lactate = lactate_reserve(rules, body)
    else:
        refit_lactate(rules, body)
    if "glycogen_debt" in keys and "debt_left" not in keys:
        body.debt_left = rules.metabolism.debt_hours * HOUR if body.glycogen_debt else 0
    if "status" in keys and "out_for" not in keys:
        body.out_for = 0
    if {"at", "x", "y"} & set(keys) and not depth_at(fight, body.at):
        body.lose(IN_A_PIT)
    bear_wounds(fight, body)


def fill_pools(rules: BodyRules, body: Body, given: Collection[str]) -> None:
    """The shared part of `System.arrive`."""
    if "glycogen" not in given:
        body.glycogen = rules.metabolism.glycogen_store
    if "pcr" not in given:
        body.pcr = rules.metabolism.pcr_reserve


def _require_room_for_gear(rules: BodyRules, body: Body) -> None:
    if len(body.wields) > 2:
        raise Refusal(f"{body.name} has only two hands; put the rest in carries", "value")
    if len(shod := [name for name in body.armour if rules.armours[name].boots != "no"]) > 1:
        raise Refusal(f"{body.name}'s feet can have the {listing(shod, 'or')}", "value")


def _require_known_scores(rules: BodyRules, body: Body, keys: Collection[str]) -> None:
    for rise in body.trained:
        exactly("attribute", rise, [*body.trainable, *body.skills], "value")
    for skill in body.earned_skills:
        exactly("skill", skill, body.skills, "value")
    for name in body.boosted:
        if name in keys and getattr(body, name) < 0 and not rules.allows_negatives:
            raise Refusal(f"{name} must be 0 or more, except under rule edition old", "value")


def _require_known_orders(body: Body) -> None:
    if body.auto_lactate != "max" and body.auto_lactate < 0:
        raise Refusal("auto_lactate must be max, or 0 or more", "value")
    attack, _, part = " ".join(body.favourite.lower().split()).partition(" ")
    if attack in ("", "none"):
        body.favourite = ""
        return
    attack = exactly("attack", attack, ATTACKS, "value")
    body.favourite = f"{attack} {exactly('part', part, PARTS, 'value')}" if part else attack


def forget_body(fight: BodyFight, body: Body) -> None:
    """The shared part of `System.leave`."""
    for other in fight.fighters:
        if other is body or other.holding == body.id:
            release(fight, other)
        if other is body or other.entangling == body.id:
            untangle(fight, other)
        if other.burden and (other is body or other.burden.who == body.id):
            put_down(fight, other)


def release_ally(fight: BodyFight, body: Body, ally: Body) -> None:
    """The shared part of `System.call_off`."""
    if body.holding == ally.id:
        release(fight, body)
    if body.entangling == ally.id:
        untangle(fight, body)


def passing_conditions(fight: BodyFight, body: Body) -> list[str]:
    """`System.passing_conditions`, in every edition."""
    passing = [HELD, CARRIED, DRAGGED, IN_A_PIT, PINNED, TANGLED, SNARED, UNAWARE, UNSEEN]
    stays_down = body.status in ("unconscious", "dead") or abilities_of(fight.rules, body).lame
    return passing if stays_down else [*passing, PRONE]


def regroup_body(fight: BodyFight, body: Body) -> None:
    """`System.regroup`, in every edition."""
    for other in fight.fighters:
        release_ally(fight, other, body)
    put_down(fight, body)
    body.lose(RESTRAINED)
    gather_dropped(fight, body)


def derived_values(fight: BodyFight, body: Body) -> dict[str, Any]:
    rules, abilities = fight.rules, abilities_of(fight.rules, body)
    return {
        "strength": abilities.strength,
        "motor": abilities.motor,
        **{skill: abilities.skill(skill) for skill in SKILLS},
        "speed": abilities.speed,
        "torque": abilities.torque,
        "max_torque": abilities.max_torque,
        "load": round(abilities.load, 4),
        "weight": abilities.weight,
        "deadlift": abilities.deadlift,
        "reach": _reach_working(abilities),
        "lunge": abilities.lunge,
        "height": height_of(fight, body),
        "jump_height": abilities.jump_height,
        "jump_speed": abilities.jump_speed,
        "lactate_threshold": body.threshold_working(rules),
        "lactate_reserve": lactate_reserve(rules, body),
        "aerobic_limit": aerobic_limit(rules, body),
    }


def _reach_working(abilities: Abilities) -> Sum:
    melee = [way for way in abilities.means if not way.is_ranged]
    means = max(melee, key=lambda way: way.guarded.far)
    if means.weapon in abilities.rules.weapons:
        label, made_of = f"an arm and the {means.weapon}", ["frame.arm", "weapons.length"]
    elif means.is_natural:
        label, made_of = f"the {means.attack}", ["natural.reach"]
    elif means.attack == "kick":
        label, made_of = "a leg", ["frame.leg"]
    else:
        label, made_of = "an arm", ["frame.arm"]
    source = source_of(abilities.rules, *made_of)
    return Sum.of("Reach, m", Term(label, round(abilities.reach, 4), source))


def sheet_warnings(body: Body) -> list[str]:
    """The limits on a new human (603-604, 611). What was earned may go beyond them."""
    if body.anatomy != HUMAN:
        return []
    warnings = []
    for attribute in (each for each in body.trainable if each != "endurance"):
        start = getattr(body, attribute) - sum(rise == attribute for rise in body.trained)
        if not 26 <= start <= 100:
            warnings.append(f"{attribute} starts between 26 and 100")
    for skill in SKILLS:
        least = -100 if skill in ("melee", "missile") else -500
        if not least <= getattr(body, skill) - body.trained.count(skill) <= 300:
            warnings.append(f"{skill} starts between {least} and 300")
    return warnings
