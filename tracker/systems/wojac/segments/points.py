"""Action points and movement points: spending them, and what counts as moving (8-35, 466)."""

from collections.abc import Sequence

from tracker.engine.log.entries import Moved
from tracker.engine.numbers import figure, quantise, round_down
from tracker.engine.space.geometry import Point, length_of
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.hit_rolls import Stance, torque_penalty
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.segments.state import DEEPEST_DEBT, Fighter, WojacFight, WojacRules

# What a segment of the timeline can show. Of two deeds, the later in this list is shown.
DEEDS = "·░*w→+f!o×†"


def mark(fighter: Fighter, deed: str) -> None:
    if fighter.deeds and DEEDS.find(deed) > DEEDS.find(fighter.deeds[-1]):
        fighter.deeds = fighter.deeds[:-1] + deed


def spend_ap(fighter: Fighter, points: float) -> None:
    fighter.ap = max(DEEPEST_DEBT, quantise(fighter.ap - points))


def spend_mp(fighter: Fighter, points: float) -> None:
    fighter.mp = max(DEEPEST_DEBT, quantise(fighter.mp - points))
    fighter.stride = quantise(fighter.stride + points)


def attack_cost(rules: WojacRules, abilities: Abilities, means: Means, distance: float) -> float:
    base: float = getattr(rules.costs, means.pace)
    return quantise(base + torque_penalty(abilities, means, distance) * rules.costs.per_penalty)


def segments_of_debt(points: float) -> int:
    """How many segments must begin before these points are above 0."""
    return 0 if points > 0 else round_down(-points) + 1


def next_attack(fight: WojacFight, attacker: Fighter, cost: float, paid_in: int = 0) -> str:
    """'s4': when the points are above 0 again, after paying so many segments from now."""
    left = quantise(min(1, attacker.ap + paid_in) - cost)
    wait = max(1, paid_in + segments_of_debt(left))
    rounds, segment = divmod(fight.state.segments_gone + wait, 10)
    later = f"R{rounds + 1} " if rounds + 1 != fight.state.round else ""
    return f"{later}s{segment + 1}"


def segments_to_land(fight: WojacFight, target: Fighter) -> int:
    """A declared blow is paid for on its target's next turn, in this segment or the next."""
    is_to_come = target.id in (*fight.state.to_act, *fight.state.waiting)
    return 0 if is_to_come or not target.takes_turns else 1


def why_no_ap(fight: WojacFight, fighter: Fighter) -> str | None:
    if fighter.ap > 0:
        return None
    rounds, segment = divmod(fight.state.segments_gone + segments_of_debt(fighter.ap), 10)
    later = f"round {rounds + 1}, " if rounds + 1 != fight.state.round else ""
    return f"{fighter.name} has no action points until {later}segment {segment + 1}"


def why_not_walk(
    fight: WojacFight, fighter: Fighter, abilities: Abilities | None = None
) -> str | None:
    abilities = abilities or abilities_of(fight.rules, fighter)
    if abilities.stuck:
        return f"{fighter.name} is {abilities.stuck}"
    if fighter.entangling:
        return f"{fighter.name}'s cord is tangled"
    if abilities.speed.total <= 0:
        return f"{fighter.name} cannot walk under this load"
    if fighter.mp <= 0:
        return f"{fighter.name} has no movement points left"
    return None


def log_walk(fight: WojacFight, walker: Fighter, path: Sequence[Point], verb: str, to: str) -> None:
    mark(walker, "→")
    if not fight.quiet and (length := length_of(path)) >= 0.005:
        text = f"{walker.name} {verb} {figure(length, 1 if length >= 0.1 else 2)} m {to}".rstrip()
        moved = Moved(who=walker.id, path=[point.quantised() for point in path])
        fight.log(text, public=True, event=moved)


def _can_circle(fight: WojacFight, fighter: Fighter, needed: float, mp: float) -> bool:
    return fighter.footwork and mp >= needed and abilities_of(fight.rules, fighter).nimble


def do_footwork(fight: WojacFight, fighter: Fighter) -> None:
    """Circle on the spot for as long as it takes to count as moving."""
    if fighter.following:
        return
    needed = quantise(fight.rules.costs.footwork_mp - fighter.stride)
    if needed > 0 and _can_circle(fight, fighter, needed, fighter.mp):
        spend_mp(fighter, needed)


def stance_of(fight: WojacFight, target: Fighter, attacker: Fighter) -> Stance:
    """How the target would meet a blow now, once any footwork is done."""
    needed = quantise(fight.rules.costs.footwork_mp - target.stride)
    moving = target.following is not None or needed <= 0
    if not moving and fight.state.turn == target.id:
        moving = _can_circle(fight, target, needed, target.mp)
    return Stance(moving, attacker.follows(target))


def coming_stance(fight: WojacFight, target: Fighter) -> Stance:
    """How the target will meet a declared blow on his next turn, keeping to standing orders."""
    state = fight.state
    this_segment = state.phase == "setup" or target.id in (*state.to_act, *state.waiting)
    mp = target.mp if this_segment else min(1, target.mp + 1)
    circles = _can_circle(fight, target, fight.rules.costs.footwork_mp, mp)
    return Stance(target.following is not None or circles)
