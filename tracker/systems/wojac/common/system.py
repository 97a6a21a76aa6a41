"""What the engine asks of a system, as far as every edition answers alike."""

from collections.abc import Collection
from typing import Any

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.fight import Fight
from tracker.engine.rule_numbers.terms import source_of
from tracker.engine.system import System
from tracker.systems.wojac.common import sheet
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.anatomy import HUMAN
from tracker.systems.wojac.common.burdens import put_down
from tracker.systems.wojac.common.hands import gather_dropped
from tracker.systems.wojac.common.menus import OTHER_WORDS
from tracker.systems.wojac.common.metabolism import aerobic_limit, lactate_reserve
from tracker.systems.wojac.common.recovery import pcr_given_back
from tracker.systems.wojac.common.sheet import B, Body, BodyFight, R, S
from tracker.systems.wojac.common.sheet_hooks import ROLE_ORDERS, adjust_body
from tracker.systems.wojac.common.spoils import LOOTING
from tracker.systems.wojac.common.tables import ROUND_SECONDS
from tracker.systems.wojac.common.terrain import TERRAIN, height_of
from tracker.systems.wojac.common.wrestling import release, untangle


class BodySystem(System[S, B, R]):
    other_words = OTHER_WORDS
    has_seconds = True
    conditions = sheet.CONDITIONS
    terrain = TERRAIN
    looting = LOOTING
    order_kinds = ("walk", "attack", "hold", "ambush")
    role_orders = ROLE_ORDERS

    def round_seconds(self, rules: R) -> float:
        return ROUND_SECONDS

    def rest_gives(self, fight: Fight[S, B, R], seconds: float) -> str:
        return pcr_given_back(fight.rules, seconds)

    def arrive(self, fight: Fight[S, B, R], fighter: B, given: Collection[str]) -> None:
        if "glycogen" not in given:
            fighter.glycogen = fight.rules.metabolism.glycogen_store
        if "pcr" not in given:
            fighter.pcr = fight.rules.metabolism.pcr_reserve

    def adjust(self, fight: Fight[S, B, R], fighter: B, keys: Collection[str]) -> None:
        adjust_body(fight, fighter, keys, self.role_orders)

    def leave(self, fight: Fight[S, B, R], fighter: B) -> None:
        for other in fight.fighters:
            if other is fighter or other.holding == fighter.id:
                release(fight, other)
            if other is fighter or other.entangling == fighter.id:
                untangle(fight, other)
            if other.burden and (other is fighter or other.burden.who == fighter.id):
                put_down(fight, other)
        for other in fight.fighters:
            self.call_off(fight, other, fighter)

    def call_off(self, fight: Fight[S, B, R], fighter: B, target: B) -> None:
        _release_ally(fight, fighter, target)

    def passing_conditions(self, fight: Fight[S, B, R], fighter: B) -> Collection[str]:
        if fighter.status in ("unconscious", "dead") or abilities_of(fight.rules, fighter).lame:
            return sheet.ENDED_WITH_FIGHT
        return [*sheet.ENDED_WITH_FIGHT, sheet.PRONE]

    def regroup(self, fight: Fight[S, B, R], fighter: B) -> None:
        for other in fight.fighters:
            _release_ally(fight, other, fighter)
        put_down(fight, fighter)
        fighter.lose(sheet.RESTRAINED)
        gather_dropped(fight, fighter)

    def warnings(self, fight: Fight[S, B, R], fighter: B) -> list[str]:
        """The limits on a new human (603-604, 611). What was earned may go beyond them."""
        if fighter.anatomy != HUMAN:
            return []
        warnings = []
        for attribute in (each for each in fighter.trainable if each != "endurance"):
            start = getattr(fighter, attribute) - sum(rise == attribute for rise in fighter.trained)
            if not 26 <= start <= 100:
                warnings.append(f"{attribute} starts between 26 and 100")
        for skill in sheet.SKILLS:
            least = -100 if skill in ("melee", "missile") else -500
            if not least <= getattr(fighter, skill) - fighter.trained.count(skill) <= 300:
                warnings.append(f"{skill} starts between {least} and 300")
        return warnings

    def derived(self, fight: Fight[S, B, R], fighter: B) -> dict[str, Any]:
        rules, abilities = fight.rules, abilities_of(fight.rules, fighter)
        return {
            "strength": abilities.strength,
            "motor": abilities.motor,
            **{skill: abilities.skill(skill) for skill in sheet.SKILLS},
            "speed": abilities.speed,
            "torque": abilities.torque,
            "max_torque": abilities.max_torque,
            "load": round(abilities.load, 4),
            "weight": abilities.weight,
            "deadlift": abilities.deadlift,
            "reach": _reach_working(abilities),
            "lunge": abilities.lunge,
            "height": height_of(fight, fighter),
            "jump_height": abilities.jump_height,
            "jump_speed": abilities.jump_speed,
            "lactate_threshold": fighter.threshold_working(rules),
            "lactate_reserve": lactate_reserve(rules, fighter),
            "aerobic_limit": aerobic_limit(rules, fighter),
        }

    def faults(self, fight: Fight[S, B, R]) -> list[str]:
        return [
            f"{fighter.name} {fault}"
            for fighter in fight.fighters
            for fault, is_so in self.invariants(fight, fighter).items()
            if is_so
        ]

    def invariants(self, fight: Fight[S, B, R], fighter: B) -> dict[str, bool]:
        """Each fault that a fighter might have, and whether this one has it."""
        hands = abilities_of(fight.rules, fighter).hands
        threshold = fighter.lactate_threshold(fight.rules)
        return {
            "holds more than the hands can": len(fighter.wields) > hands,
            "is over the lactate threshold": fighter.lactate_in_force > threshold,
        }


def _release_ally(fight: BodyFight, body: Body, ally: Body) -> None:
    if body.holding == ally.id:
        release(fight, body)
    if body.entangling == ally.id:
        untangle(fight, body)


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
