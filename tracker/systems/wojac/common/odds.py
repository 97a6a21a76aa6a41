"""The exact odds of an attack, and the autopilot's quick estimate of its worth."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from tracker.engine.dice.rolls import OpenDie
from tracker.engine.space.nearby import foes_within
from tracker.systems.wojac.common.abilities import Abilities
from tracker.systems.wojac.common.breaking import breaks_at
from tracker.systems.wojac.common.hit_rolls import Stance, Strike, hardness, prospect
from tracker.systems.wojac.common.sheet import Body, BodyFight
from tracker.systems.wojac.common.tables import BodyRules
from tracker.systems.wojac.common.wounds import FELLING, Impact, consequence

# After a hit, exactly one of these is true of the target.
FATES = ("dead", "unconscious", "broken", "fights_on")
SAMPLES = 12
_TOO_RARE_TO_SHOW = 1e-7

# To the autopilot, beside 1 for putting a foe out of the fight.
_WORTH = {"dead": 1.02, "unconscious": 1.01, "broken": 1.0}
_CRIPPLING = 0.4
_WRESTLING = {
    "trip": 0.15,
    "hold": 0.05,
    "takedown": 0.05,
    "disarm": 0.25,
    "restrain": 0.9,
    "shove": 0.0,
    "throw": 0.0,
    "break": 0.0,
}
_ALONE = 0.05
_HELPING_DISTANCE = 4.0  # Metres.


def odds(
    attacker: Abilities,
    target: Abilities,
    strike: Strike,
    distance: float,
    hit: float,
    hard_ground: bool,
) -> dict[str, float]:
    """The chance of `hit` and `miss`, of each fate after a hit, and of each harm."""
    rules = attacker.rules
    after: dict[str, float] = {}
    if strike.means.family:
        bonus = int(hardness(attacker, target, strike.means, distance).total)
        impact = Impact.of(target, strike, distance)
        after = _after_a_hit(rules, impact, bonus, attacker.die.chances().items(), hard_ground)
    elif strike.means.attack == "break" and target.build.wields:
        bonus = int(hardness(attacker, target, strike.means, distance).total)
        need = breaks_at(rules, target.build.wields[0]) - bonus
        after["weapon_breaks"] = attacker.die.at_least(need)
    elif strike.part:
        after["unconscious"] = 1 - _stays_awake_when_choked(target)
    return {"hit": hit, "miss": 1 - hit} | {name: hit * chance for name, chance in after.items()}


def chance_to_put_out(
    attacker: Abilities, target: Abilities, strike: Strike, distance: float
) -> float | None:
    """That a hit kills, stuns or breaks its target, as in `odds`. None for mere wrestling."""
    if strike.means.family:
        bonus = int(hardness(attacker, target, strike.means, distance).total)
        return _puts_out(attacker.rules, attacker.die, Impact.of(target, strike, distance), bonus)
    return 1 - _stays_awake_when_choked(target) if strike.part else None


@lru_cache(maxsize=4096)
def _puts_out(rules: BodyRules, die: OpenDie, impact: Impact, bonus: int) -> float:
    """Hard ground only turns some of the unconscious into the dead."""
    likely = [each for each in die.chances().items() if each[1] > _TOO_RARE_TO_SHOW]
    after = _after_a_hit(rules, impact, bonus, likely, hard_ground=False)
    return sum(after[fate] for fate in _WORTH)


def _stays_awake_when_choked(target: Abilities) -> float:
    return target.rules.die.at_least(target.rules.wrestling.choke - target.grit("endurance"))


def _after_a_hit(
    rules: BodyRules,
    impact: Impact,
    bonus: int,
    totals: Iterable[tuple[int, float]],
    hard_ground: bool,
) -> dict[str, float]:
    die, fatal = rules.die, rules.checks.fatal_fall / 100 if hard_ground else 0
    after = defaultdict(float, dict.fromkeys(FATES, 0.0))
    for total, chance in totals:
        effects, stay_awake, fight_on = consequence(rules, impact, bonus + total)
        if "dead" in effects:
            after["dead"] += chance
            continue
        for effect in effects:
            if effect not in FELLING:
                after[f"{impact.part}_{effect}"] += chance
        awake = die.at_least(stay_awake - impact.endurance) if stay_awake else 1.0
        killed = (1 - awake) * fatal if "knockout" in effects else 0
        steady = 1.0 if fight_on is None else die.at_least(fight_on - impact.willpower)
        after["dead"] += chance * killed
        after["unconscious"] += chance * (1 - awake - killed)
        after["broken"] += chance * awake * (1 - steady)
        after["fights_on"] += chance * awake * steady
    return dict(after)


@cache
def _samples(die: OpenDie) -> list[tuple[int, float]]:
    """A few equally likely totals that stand for the whole die."""
    samples: list[tuple[int, float]] = []
    below = 0.0
    for total, chance in sorted(die.chances().items()):
        below += chance
        while len(samples) + 0.5 < below * SAMPLES:
            samples.append((total, 1 / SAMPLES))
    return samples


@lru_cache(maxsize=16_384)
def _worth_of_an_impact(
    rules: BodyRules, die: OpenDie, impact: Impact, bonus: int, wielding: bool
) -> float:
    after = _after_a_hit(rules, impact, bonus, _samples(die), hard_ground=False)
    slight = ("leg_numb",) if wielding else ("leg_numb", "arm_numb")
    crippling = [name for name in after if name not in (*FATES, *slight)]
    harmed = max((after[name] for name in crippling), default=0)
    ended = sum(after[fate] * worth for fate, worth in _WORTH.items())
    return ended + after["fights_on"] * harmed * _CRIPPLING


def worth_of_a_hit(
    attacker: Abilities, target: Abilities, strike: Strike, distance: float
) -> float:
    """Roughly the chance that a hit puts its target out of the fight."""
    if strike.means.family:
        bonus = int(hardness(attacker, target, strike.means, distance).total)
        impact = Impact.of(target, strike, distance)
        return _worth_of_an_impact(
            attacker.rules, attacker.die, impact, bonus, bool(target.build.wields)
        )
    return 1 - _stays_awake_when_choked(target) if strike.part else _WRESTLING[strike.means.attack]


def worth(
    attacker: Abilities, target: Abilities, strike: Strike, distance: float, stance: Stance
) -> float:
    hit = prospect(attacker, target, strike, distance, stance).hit
    return hit * worth_of_a_hit(attacker, target, strike, distance)


def is_beset(fight: BodyFight, attacker: Body, target: Body) -> bool:
    """Whether another of the target's foes is near enough to join in."""
    return any(foe is not attacker for foe in foes_within(fight, target, _HELPING_DISTANCE))


def lasting_share(strike: Strike, is_helped: bool) -> float:
    """How much of its worth an attack keeps. A lone wrestler's foe is soon up or armed again."""
    lasts = is_helped or strike.part is not None or strike.means.attack == "restrain"
    return 1 if lasts else _ALONE
