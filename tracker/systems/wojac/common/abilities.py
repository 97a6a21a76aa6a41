"""What a body can do as it stands, after effort, boosts, fat, wounds and load."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from tracker.engine.dice.rolls import OpenDie
from tracker.engine.dice.sums import HOUSE, Source, Sum, Term
from tracker.engine.numbers import percent, quantise, round_half_up
from tracker.engine.rule_numbers.terms import added, source_of
from tracker.systems.wojac.common.anatomy import Anatomy
from tracker.systems.wojac.common.build import SCORES, Build, build_of, values_of
from tracker.systems.wojac.common.gear import INCH, Shield, Weapon
from tracker.systems.wojac.common.load import carrying_torque, travelling_torque, weight_of
from tracker.systems.wojac.common.reach import (
    Limbs,
    Means,
    ReachRange,
    guard_distance,
    guard_span,
    means_of,
)
from tracker.systems.wojac.common.sheet import (
    CARRIED,
    DRAGGED,
    HELD,
    IN_A_PIT,
    PINNED,
    PRONE,
    RESTRAINED,
    SNARED,
    TANGLED,
    UNAWARE,
    WINDED,
    Body,
)
from tracker.systems.wojac.common.tables import BodyRules, Part, at_size

GRAVITY = 9.81
MOST_KEPT = 4096

_latest: dict[str, tuple[BodyRules, object, "Abilities"]] = {}  # By fighter id.


def air_time(height: float) -> float:
    """Seconds, for a jump of so many metres, as printed (329)."""
    return math.sqrt(2 * height / GRAVITY)


def abilities_of(rules: BodyRules, body: Body) -> "Abilities":
    """This runs for every number that a rule reads, so an unchanged body is only looked up."""
    fields = body.__dict__
    values, latest = values_of(fields), _latest.get(fields["id"])
    if latest and latest[0] is rules and latest[1] == values:
        return latest[2]
    abilities = _shared_abilities(rules, build_of(rules, body))
    copied = tuple([each.copy() if type(each) is list else each for each in values])
    _latest[body.id] = rules, copied, abilities
    return abilities


@lru_cache(maxsize=MOST_KEPT)
def _shared_abilities(rules: BodyRules, build: Build) -> "Abilities":
    return Abilities(at_size(rules, build.anatomy.size), build)


@dataclass(frozen=True, eq=False)
class Abilities:
    """Bodies that are alike share one, so each value is worked out once."""

    rules: BodyRules  # With the frame of this body's size.
    build: Build

    @property
    def anatomy(self) -> Anatomy:
        return self.build.anatomy

    def sheet(self, score: str) -> int:
        return self.build.scores[SCORES.index(score)]

    def has(self, condition: str) -> bool:
        return condition in self.build.conditions

    # Attributes and skills

    @property
    def conserving(self) -> bool:
        return self.build.effort == "conserve" or self.has(WINDED)

    @property
    def die(self) -> OpenDie:
        return self.rules.effort_die(self.conserving)

    def _with_effort(self, label: str, score: int) -> Sum:
        total = Sum.of(label, Term("sheet", score))
        if self.conserving:
            return total.becomes(self.rules.conserved(score), "conserving")
        return total

    def skill(self, name: str) -> Sum:
        return self._with_effort(name.replace("_", " ").capitalize(), self.sheet(name))

    def exerted(self, label: str, score: int) -> Sum:
        """A bodily attribute, after effort, boosts, fat and a punctured lung."""
        build, rules, metabolism = self.build, self.rules, self.rules.metabolism
        lactate, pcr = build.lactate * metabolism.lactate_gain, rules.pcr_gain(score, build.pcr)
        total = self._with_effort(label, score).plus(
            Term(f"{build.lactate} lactate", lactate, source_of(metabolism, "lactate_gain")),
            Term(f"{build.pcr} PCr", pcr, source_of(metabolism, "pcr_thirds")),
            Term("fat", -self._fat_penalty(), source_of(rules.fat, "good_penalty", "bad_penalty")),
            Term("starving", -build.starved, source_of(rules.fat, "starving")),
        )
        if self.limbs_lost("lung") and total.total > 0:
            total = total.becomes(total.total // 2, "punctured lung", HOUSE)
        if rules.allows_negatives:
            return total
        return total.becomes(max(0, total.total), "never below 0", HOUSE)

    def grit(self, attribute: Literal["endurance", "willpower"]) -> int:
        """What a check adds to the die."""
        return max(0, self.sheet(attribute) - self.build.starved)

    def _fat_penalty(self) -> int:
        fat, good = self.rules.fat, self.build.good_fat_kg
        outside = max(0, fat.least_kg - good, good - fat.most_kg)
        penalty = outside * fat.good_penalty + self.build.bad_fat_kg * fat.bad_penalty
        return round_half_up(penalty) if self.rules.encumbrance else 0

    @cached_property
    def strength(self) -> Sum:
        return self.exerted("Strength", self.sheet("strength"))

    @cached_property
    def motor(self) -> Sum:
        full = self.exerted("Motor control", self.sheet("motor"))
        loaded = round_half_up(full.total * (1 - self.load))
        return full.becomes(min(full.total, loaded), self._load_label)

    @cached_property
    def melee(self) -> Sum:
        return self.skill("melee")

    @cached_property
    def missile(self) -> Sum:
        return self.skill("missile")

    # Load

    @cached_property
    def torque(self) -> Sum:
        build, span = self.build, self.guard_span
        shortening = (span.far - guard_distance(span, build.guard)) / INCH if span else 0
        fat = build.good_fat_kg + build.bad_fat_kg
        own = carrying_torque(self.rules, build.wields, build.worn, build.carried, fat, shortening)
        return own.plus(self._burden_torque)

    @property
    def drags(self) -> bool:
        return self.build.burden is not None and self.build.burden[1]

    @property
    def burden_weight(self) -> float:
        """The kilograms of someone else that this body bears."""
        kilograms = self.build.burden[0] if self.build.burden else 0
        return kilograms * self.rules.burdens.dragged if self.drags else kilograms

    @property
    def _burden_torque(self) -> Term:
        label = "someone dragged" if self.drags else "someone carried"
        torque = self.burden_weight * self.rules.load.least_lever
        return Term(label, torque, source_of(self.rules.creatures, "weight"))

    @cached_property
    def travel_torque(self) -> Sum:
        build = self.build
        gear = (*build.wields, *build.worn, *build.carried)
        own = travelling_torque(self.rules, gear, build.good_fat_kg + build.bad_fat_kg)
        return own.plus(self._burden_torque)

    @cached_property
    def weight(self) -> Sum:
        """To whoever has to lift this body, and all that is on it."""
        build, creatures, gear = self.build, self.rules.creatures, self.rules.gear()
        kilograms = round(creatures.weight * self.anatomy.size**3, 2)
        things = [
            Term(name, weight_of(gear[name]), source_of(gear[name], "weight"))
            for name in (*build.wields, *build.worn, *build.carried)
        ]
        return Sum.of(
            "Weight, kg", Term("body", kilograms, source_of(creatures, "weight")), *things
        )

    def _power(self, label: str, skill: str, factor: float, source: Source) -> Sum:
        """Strength plus a skill, scaled."""
        trained = Term(skill.replace("_", " "), self.skill(skill).total)
        total = Sum.of(label, Term("strength", self.strength.total), trained)
        step = f"times {factor:g}" if factor > 0.5 or not factor else f"over {1 / factor:g}"
        return total.becomes(max(0, total.total * factor), step, source)

    @cached_property
    def max_torque(self) -> Sum:
        load = self.rules.load
        source = source_of(load, "torque_factor")
        return self.on_its_legs(
            self._power("Maximum torque", "lifting", load.torque_factor, source)
        )

    def on_its_legs(self, most: Sum) -> Sum:
        """Four legs bear more than two."""
        if not self.anatomy.has_four_legs:
            return most
        times = added("four legs", self.rules.creatures, "four_legged_load")
        return most.becomes(most.total * times.value, times.label, times.source)

    @cached_property
    def deadlift(self) -> Sum:
        load = self.rules.load
        source = source_of(load, "deadlift_factor")
        return self.on_its_legs(
            self._power("Dead lift, kg", "lifting", load.deadlift_factor, source)
        )

    def share_of_most(self, torque: Sum) -> float:
        """A torque as a share of the maximum, at most 1."""
        if not self.rules.encumbrance:
            return 0.0
        most = self.max_torque.total
        return min(1.0, torque.total / most) if most else 1.0

    @cached_property
    def load(self) -> float:
        return self.share_of_most(self.torque)

    @property
    def _load_label(self) -> str:
        return f"load of {percent(self.load)}"

    # Moving

    def loaded(self, label: str, skill: str, divisor: str) -> Sum:
        """A speed or a height: strength plus a skill, over the named divisor, less the load."""
        movement = self.rules.movement
        factor = 1 / getattr(movement, divisor)
        full = self._power(label, skill, factor, source_of(movement, divisor))
        return full.becomes(full.total * (1 - self.load), self._load_label)

    @cached_property
    def hindrances(self) -> list[Term]:
        """What slows every kind of travel, each with the share of speed that it leaves."""
        movement = self.rules.movement
        limping = any(
            part in self._leg_parts and harm == "numb" for part, _, harm in self.build.harms
        )
        on_three_legs = self._legs_lost > 0 and not self.lame
        shares = [
            (Term("a numb leg", 0.5, HOUSE), limping),
            (added("on three legs", self.rules.creatures, "limping"), on_three_legs),
            (added("crawling", movement, "crawling"), self.has(PRONE) or self.lame),
            (added("dragging someone", movement, "dragging"), self.build.holding or self.drags),
        ]
        return [share for share, applies in shares if applies]

    @cached_property
    def speed(self) -> Sum:
        speed = self.loaded("Speed, m/s", "walking", "speed_divisor")
        for label, share, source in self.hindrances:
            speed = speed.becomes(speed.total * share, label, source)
        return speed

    @cached_property
    def jump_height(self) -> Sum:
        return self.loaded("Jump height, m", "jumping", "jump_height_divisor")

    @cached_property
    def jump_speed(self) -> Sum:
        return self.loaded("Jump speed, m/s", "jumping", "jump_speed_divisor")

    @cached_property
    def air_time(self) -> float:
        return air_time(self.jump_height.total)

    @cached_property
    def stuck(self) -> str | None:
        """Whatever keeps this body on the spot."""
        bonds = (RESTRAINED, HELD, PINNED, SNARED, TANGLED, CARRIED, DRAGGED, IN_A_PIT)
        return next((bond for bond in bonds if self.has(bond)), None)

    @cached_property
    def nimble(self) -> bool:
        """Whether it can dodge, lunge and jump."""
        hampered = self.stuck or self.hampered or self.lame or self.has(UNAWARE)
        return not hampered and self.build.fighting and self.speed.total > 0

    # Limbs and posture

    def limbs_lost(self, part: Part) -> set[int]:
        """Which of a pair cannot be used. A numb leg still bears weight."""
        mild = ("hurt", "numb") if part in self._leg_parts else ("hurt",)
        return {limb for hit, limb, harm in self.build.harms if hit == part and harm not in mild}

    @property
    def _leg_parts(self) -> tuple[Part, ...]:
        return ("arm", "leg") if self.anatomy.has_four_legs else ("leg",)

    @cached_property
    def _legs_lost(self) -> int:
        return sum(len(self.limbs_lost(part)) for part in self._leg_parts)

    @cached_property
    def forelimbs(self) -> int:
        return 2 - len(self.limbs_lost("arm"))

    @cached_property
    def hands(self) -> int:
        """Those that work, less one for anyone who is carried or dragged."""
        busy = 1 if self.build.burden else 0
        return max(0, self.forelimbs - busy) if self.anatomy.has_hands else 0

    @cached_property
    def can_grip(self) -> bool:
        return self.hands > 0 or self.anatomy.grips_with_jaws

    @cached_property
    def defenceless(self) -> bool:
        """Whether it is bound, or has lost all that it fights with."""
        maimed = self.anatomy.has_hands and not self.forelimbs and not self._natural_means
        return self.helpless or maimed

    @cached_property
    def lame(self) -> bool:
        """Four legs can spare one."""
        return self._legs_lost > (1 if self.anatomy.has_four_legs else 0)

    @cached_property
    def wrestling(self) -> bool:
        return self.build.holding or self.has(HELD)

    @cached_property
    def hampered(self) -> bool:
        return self.wrestling or self.has(PRONE) or self.has(PINNED)

    @cached_property
    def helpless(self) -> bool:
        return not self.build.fighting or self.has(RESTRAINED)

    @cached_property
    def alert(self) -> bool:
        """Whether it can strike out of turn: the wrestling, bound and unaware cannot (29, 520)."""
        return not (self.wrestling or self.helpless or self.has(UNAWARE))

    # Gear

    @cached_property
    def weapons(self) -> list[Weapon]:
        """The melee weapons in hand."""
        held = [self.rules.weapons.get(name) for name in self.build.wields]
        return [weapon for weapon in held if weapon and weapon.is_melee]

    @cached_property
    def holds_weapon(self) -> bool:
        return any(not weapon.flimsy for weapon in self.weapons)

    @cached_property
    def holds_curved_blade(self) -> bool:
        return any(weapon.curve > 0 for weapon in self.weapons)

    @cached_property
    def armed(self) -> bool:
        return self.holds_weapon or bool(self._natural_means)

    @property
    def _natural_means(self) -> list[Means]:
        return [way for way in self.means if way.is_natural]

    @cached_property
    def has_climbing_gear(self) -> bool:
        items, carried = self.rules.items, self.build.carried
        return self.anatomy.has_hands and any(
            name in items and items[name].climbs for name in carried
        )

    @cached_property
    def shields(self) -> dict[str, Shield]:
        shields = self.rules.shields
        return {name: shields[name] for name in self.build.wields if name in shields}

    @cached_property
    def guard_span(self) -> ReachRange | None:
        """The guard distances that can be chosen, with a pole or cord in hand."""
        two_hands = len(self.build.wields) == 1 and self.hands == 2
        spans = [guard_span(self.rules, weapon, two_hands) for weapon in self.weapons]
        return next((span for span in spans if span), None)

    @cached_property
    def means(self) -> tuple[Means, ...]:
        build = self.build
        limbs = Limbs(self.anatomy, self.forelimbs, self.lame, build.holding)
        return means_of(self.rules, build.wields, build.worn, self.hands, build.guard, limbs)

    @cached_property
    def melee_means(self) -> tuple[Means, ...]:
        return tuple(way for way in self.means if not way.is_ranged)

    @cached_property
    def reach(self) -> float:
        """The farthest melee attack of opportunity."""
        return max(way.guarded.far for way in self.melee_means)

    @cached_property
    def shoots(self) -> bool:
        return any(way.is_ranged for way in self.means)

    @cached_property
    def lunge(self) -> Sum:
        """The longest step into an attack, which grows with the sheet's scores (82, 493)."""
        table, leg = self.rules.lunge, self.rules.frame.leg * INCH
        prowess = self.sheet("strength") + self.sheet("motor") + self.sheet("melee")
        steps = max(0, prowess - table.grows_from) // table.step
        growth = quantise(steps * table.growth * leg)
        source = source_of(self.rules, "lunge", "frame.leg")
        lunge = Sum.of(
            "Lunge, m",
            Term("a leg", quantise(leg), source_of(self.rules.frame, "leg")),
            Term(f"strength + motor + melee of {prowess}", growth, source),
        )
        return lunge.becomes(min(lunge.total, table.longest * leg), "the longest", source)

    @cached_property
    def lunge_reach(self) -> float:
        return self.reach + self.lunge.total
