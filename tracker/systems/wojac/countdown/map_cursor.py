"""The map cursor: where it stops, and what it says of a walk, a curve or a jump."""

from functools import partial

from tracker.engine.language.words import quote
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import Point, bearing
from tracker.engine.text import listing
from tracker.engine.views.choices import Aim, Preview, Stop
from tracker.engine.views.elements import Ring
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.pathfinding import way_through
from tracker.systems.wojac.common.strikes import closing_distance
from tracker.systems.wojac.common.terrain import areas
from tracker.systems.wojac.common.views import with_landing
from tracker.systems.wojac.countdown import movement_plans
from tracker.systems.wojac.countdown.automatic_attacks import provoked_by
from tracker.systems.wojac.countdown.autopilot import CLEAR, step_out
from tracker.systems.wojac.countdown.movement import when
from tracker.systems.wojac.countdown.movement_plans import Plan
from tracker.systems.wojac.countdown.other_actions import why_not_circle
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter

VISITED = 3


def for_whom(fight: CountdownFight, mover: Fighter) -> str:
    return "" if mover is fight.active else f" for={quote(mover.name)}"


def _preview(
    fight: CountdownFight, mover: Fighter, command: str, plan: Plan, refusal: str | None
) -> Preview:
    command += for_whom(fight, mover)
    if refusal:
        return Preview(command, "", refusal=refusal)
    points, (change, *_) = int(plan.cost.total), plan.cost.terms
    text = f"{figure(plan.length, 1)} m · {points} MP"
    if change.value:
        text += f" ({change.value:g} {change.label})"
    text += f" · done {when(fight.state.count - points)}"
    foes = provoked_by(fight, mover, plan.path)
    rings = [Ring(foe.at, abilities_of(fight.rules, foe).reach, foe.name, "threat") for foe in foes]
    warning = f"provokes {listing(foe.name for foe in foes)}" if foes else ""
    return Preview(command, text, plan.path, rings, warning)


def _stops(mover: Fighter, found: list[tuple[str, Point]], last: str) -> list[Stop]:
    stops = [Stop(label, Point(round(at.x, 2), round(at.y, 2))) for label, at in found]
    elsewhere = [stop for stop in stops if stop.at.distance_to(mover.at) > 0.05]
    return elsewhere or [Stop(last, mover.at)]


def _nearest_foes(fight: CountdownFight, mover: Fighter) -> list[Fighter]:
    return sorted(fight.foes_of(mover), key=mover.distance_to)[:VISITED]


def _places(
    fight: CountdownFight, mover: Fighter, label: str, *kinds: str
) -> list[tuple[str, Point]]:
    centres = sorted((area.centre for area in areas(fight, kinds)), key=mover.at.distance_to)
    return [
        (f"{label} {mover.at.distance_to(centre):.1f} m {bearing(mover.at, centre)}", centre)
        for centre in centres[:VISITED]
    ]


def walk_aim(fight: CountdownFight, walker: Fighter) -> Aim:
    def preview(goal: Point) -> Preview:
        way = way_through(fight, walker, [goal.quantised()])
        plan = movement_plans.plan_walk(fight, walker, way)
        refusal = movement_plans.why_not_go(fight, walker, plan)
        return _preview(fight, walker, f"move {goal}", plan, refusal)

    return Aim(f"{walker.name} walks", preview, partial(_goals, fight, walker))


def _goals(fight: CountdownFight, walker: Fighter) -> list[Stop]:
    """First, anywhere that escapes a blow in time."""
    found = [
        (f"clear of {foe.name}'s blow", plan.path[-1])
        for foe in fight.foes_of(walker)
        if (plan := step_out(fight, walker, foe))
    ]
    away = ("away", movement_plans.plan_retreat(fight, walker).path[-1])
    for foe in _nearest_foes(fight, walker):
        outside = abilities_of(fight.rules, foe).reach + CLEAR
        within = closing_distance(fight, walker, foe) - movement_plans.INSIDE
        found.append((f"outside {foe.name}'s reach", foe.at.toward(walker.at, outside)))
        found.append((f"my reach of {foe.name}", foe.at.toward(walker.at, within)))
    found += _places(fight, walker, "the door", "door", "doorway")
    found += [(f"the {thing.item}", thing.at) for thing in fight.state.dropped[-VISITED:]]
    return _stops(walker, [away, *found] if walker.status == "fleeing" else [*found, away], "here")


def curve_aim(fight: CountdownFight, walker: Fighter, degrees: int) -> Aim:
    def preview(centre: Point) -> Preview:
        plan = movement_plans.plan_curve(fight, walker, centre.quantised(), degrees)
        refusal = why_not_circle(fight, walker) or movement_plans.why_not_go(fight, walker, plan)
        return _preview(fight, walker, f"circle {centre} {degrees}", plan, refusal)

    def centres() -> list[Stop]:
        found = [(f"round {foe.name}", foe.at) for foe in _nearest_foes(fight, walker)]
        return _stops(walker, found, "here")

    return Aim(f"{walker.name} circles a centre", preview, centres)


def jump_aim(fight: CountdownFight, jumper: Fighter) -> Aim:
    longest = partial(movement_plans.longest_jump, fight, jumper)

    def preview(goal: Point) -> Preview:
        plan = movement_plans.plan_jump(fight, jumper, goal.quantised())
        refusal = movement_plans.why_not_jump(fight, jumper, goal.quantised())
        shown = with_landing(fight, jumper, _preview(fight, jumper, f"jump {goal}", plan, refusal))
        return shown._replace(rings=[Ring(jumper.at, longest(), "jump", "range"), *shown.rings])

    def landings() -> list[Stop]:
        marks = _places(fight, jumper, "over the gap", "pit", "water")
        marks += _places(fight, jumper, "toward the ledge", "ledge")
        marks += [(f"toward {foe.name}", foe.at) for foe in _nearest_foes(fight, jumper)]
        length = max(0, longest() - 0.01)
        return _stops(jumper, [(label, jumper.at.toward(at, length)) for label, at in marks], "up")

    return Aim(f"{jumper.name} jumps", preview, landings)
