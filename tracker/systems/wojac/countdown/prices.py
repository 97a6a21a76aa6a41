"""What attacks, changes of direction and jumps cost (lines 678-682, 733-758)."""

import math

from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.numbers import round_down, round_half_up, round_up
from tracker.engine.rule_numbers.terms import added, source_of
from tracker.engine.space.geometry import Point
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.hit_rolls import Strike, torque_penalty
from tracker.systems.wojac.countdown.state import Fighter, Motion
from tracker.systems.wojac.countdown.tables import MOST, Chore, CountdownRules

COST = "Movement points"
STILL = Motion()
ON_THE_SPOT = Motion(kind="circle")


def _saving(rules: CountdownRules, score: float) -> int:
    """A point for each full five, either side of 0."""
    return int(score / rules.prices.per_point)


def called_shot(rules: CountdownRules, strike: Strike) -> int:
    """The penalty for aiming at a harder part than the easiest. Tripled rolls triple it (681)."""
    if strike.means.family is None or strike.part is None:
        return 0
    rows = rules.rows(strike.means.family)
    easiest = min(row.threshold for row in rows.values())
    penalty = rows[strike.part].threshold - easiest
    return penalty * rules.old.factor if rules.is_old else penalty


def called_shot_cost(rules: CountdownRules, penalty: int) -> int:
    return round_up(penalty / rules.prices.called_shot)


def attack_cost(
    rules: CountdownRules, abilities: Abilities, strike: Strike, distance: float
) -> Sum:
    prices, means = rules.prices, strike.means
    skill = abilities.missile if means.is_missile else abilities.melee
    unwieldy = round_down(torque_penalty(abilities, means, distance) * prices.per_penalty)
    for_weapon = prices.weapons.get(means.pace, 0) if means.weapon else 0
    for_aim = called_shot_cost(rules, called_shot(rules, strike))
    rows = "wounds" if rules.wounds.get(means.family or "punch") else "printed_wounds"
    cost = Sum.of(
        COST,
        added("an attack", prices, "attack"),
        Term(skill.label.lower(), -_saving(rules, skill.total), source_of(prices, "per_point")),
        Term(means.weapon, for_weapon, source_of(prices, "weapons")),
        Term("torque in one hand", unwieldy, source_of(prices, "per_penalty")),
        Term("called shot", for_aim, source_of(rules, "prices.called_shot", rows)),
    )
    return cost.becomes(max(1, cost.total), "at least 1")


def effort_cost(rules: CountdownRules, abilities: Abilities) -> Sum:
    """Escaping a hold, or meeting a cord, costs as much as a bare attack."""
    points = max(1, rules.prices.attack - _saving(rules, abilities.melee.total))
    return Sum.of(COST, Term("as an attack", points, HOUSE))


def chore_cost(rules: CountdownRules, chore: Chore, times: float = 1) -> Sum:
    points = round_half_up(rules.prices.chores.get(chore, 0) * times)
    return Sum.of(COST, Term(chore, min(MOST, max(1, points)), source_of(rules.prices, "chores")))


def base_cost(rules: CountdownRules, fighter: Fighter, jumping: bool = False) -> int:
    base = rules.prices.jumping if jumping else rules.prices.turning
    return max(1, base - _saving(rules, abilities_of(rules, fighter).motor.total))


def heading(start: Point, end: Point) -> float:
    return round(math.atan2(end.y - start.y, end.x - start.x), 6)


def _turned(was: Motion, will: Motion) -> float:
    """The share of a half turn between two headings. On the spot, any way will do."""
    if was.heading is None or will.heading is None:
        return 0.0
    return abs(math.remainder(will.heading - was.heading, math.tau)) / math.pi


def _change(rules: CountdownRules, was: Motion, will: Motion) -> tuple[str, float]:
    changes, turned = rules.changes, _turned(was, will)
    by_angle = round_half_up(turned * changes.reverse)
    if was.kind == will.kind == "still":
        return "standing", 0
    if was.kind == "still":
        return "starting", changes.start_or_stop
    if will.kind == "still":
        return "stopping", changes.jump if was.landed else changes.start_or_stop
    if was.kind == will.kind == "straight":
        return "turning", by_angle
    if was.kind != will.kind:
        return "curving" if will.kind == "circle" else "straightening", max(changes.curve, by_angle)
    if will.centre is None or (will.centre, will.clockwise) == (was.centre, was.clockwise):
        return "circling on", 0
    if will.centre == was.centre:
        return "circling back", changes.reverse
    return ("a yin-yang", changes.curve) if turned <= 0.5 else ("a y-turn", changes.y_turn)


def change_cost(
    rules: CountdownRules, fighter: Fighter, will: Motion, was: Motion | None = None
) -> Term:
    label, times = _change(rules, was or fighter.motion, will)
    source = source_of(rules, "prices.turning", "changes")
    return Term(label, round_up(times * base_cost(rules, fighter)), source)


def take_off_cost(rules: CountdownRules, jumper: Fighter, will: Motion) -> Term:
    """A circle counts as a straight line in its last direction (745)."""
    by_angle = round_half_up(_turned(jumper.motion, will) * rules.changes.reverse)
    times = max(rules.changes.jump, by_angle)
    source = source_of(rules, "prices.jumping", "changes")
    return Term("taking off", round_up(times * base_cost(rules, jumper, jumping=True)), source)


def landing_cost(rules: CountdownRules, jumper: Fighter, rise: float) -> Term:
    changes, highest = rules.changes, abilities_of(rules, jumper).jump_height.total
    share = rise / highest if highest else 0.0
    if share < 0:
        times = -share * changes.fall
    elif share < 0.5:
        times = 0
    else:
        times = changes.high_landing if share <= 0.75 else changes.highest_landing
    points = min(MOST, round_up(times * base_cost(rules, jumper, jumping=True)))
    return Term("landing", points, source_of(rules, "prices.jumping", "changes"))


def steadied(rules: CountdownRules, fighter: Fighter) -> Motion:
    """How someone moves once a path is over. Nobody can keep to a straight line on the spot."""
    motion = fighter.motion
    if motion.kind == "straight":
        circles = fighter.footwork and not motion.landed and abilities_of(rules, fighter).nimble
        return ON_THE_SPOT if circles else STILL
    return ON_THE_SPOT if motion.kind == "circle" else STILL


def with_steadying(rules: CountdownRules, fighter: Fighter, cost: Sum) -> Sum:
    return cost.plus(change_cost(rules, fighter, steadied(rules, fighter)))
