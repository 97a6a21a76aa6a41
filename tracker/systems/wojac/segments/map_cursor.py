"""The map cursor: where it stops, and what it says of a walk or a jump."""

from functools import partial

from tracker.engine.language.words import quote
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import TOLERANCE, Point, bearing, length_of
from tracker.engine.text import listing
from tracker.engine.views.choices import Aim, Preview, Stop
from tracker.engine.views.elements import Ring
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.pathfinding import way_to, way_within, why_no_way
from tracker.systems.wojac.common.strikes import closing_distance
from tracker.systems.wojac.common.terrain import areas, travel
from tracker.systems.wojac.common.views import with_landing
from tracker.systems.wojac.segments.commands.gear import why_not_toss
from tracker.systems.wojac.segments.commands.movement import (
    jump_cost,
    longest_jump,
    retreat,
    why_not_act,
    why_not_jump,
)
from tracker.systems.wojac.segments.following import MARGIN, stand_off
from tracker.systems.wojac.segments.movement import provoked_by
from tracker.systems.wojac.segments.points import why_not_walk
from tracker.systems.wojac.segments.state import Fighter, WojacFight

FOES_VISITED = 3
PLACES_VISITED = 3
INSIDE = 0.02  # Metres within a reach, which outlasts rounding to the centimetre.


def move_aim(fight: WojacFight, walker: Fighter) -> Aim:
    preview = partial(_walk, fight, walker)
    return Aim(f"{walker.name} walks", preview, partial(_stops, fight, walker))


def jump_aim(fight: WojacFight, jumper: Fighter) -> Aim:
    preview = partial(_jump, fight, jumper)
    return Aim(f"{jumper.name} jumps", preview, partial(_landings, fight, jumper))


def toss_aim(fight: WojacFight, thrower: Fighter, item: str) -> Aim:
    def preview(goal: Point) -> Preview:
        command, text = f"drop {quote(item)} {goal}", f"{figure(thrower.at.distance_to(goal), 1)} m"
        refusal = why_not_act(fight, thrower, 0) or why_not_toss(fight, thrower, goal)
        return Preview(command, text, [thrower.at, goal], refusal=refusal)

    def stops() -> list[Stop]:
        friends = [each for each in fight.fighters if each.side == thrower.side]
        friends.sort(key=lambda each: (each is thrower, thrower.distance_to(each)))
        return [Stop(f"at {each.name}'s feet", each.at) for each in friends]

    return Aim(f"{thrower.name} tosses the {item}", preview, stops)


def _rounded(point: Point) -> Point:
    return Point(round(point.x, 2), round(point.y, 2))


def _stops(fight: WojacFight, walker: Fighter) -> list[Stop]:
    ways: list[tuple[str, list[Point]]] = []
    for foe in sorted(fight.foes_of(walker), key=walker.distance_to)[:FOES_VISITED]:
        reach = closing_distance(fight, walker, foe) - INSIDE
        ways.append((f"my reach of {foe.name}", way_within(fight, walker, foe.at, reach)))
        for name, far in (
            ("reach", abilities_of(fight.rules, foe).reach + MARGIN),
            ("lunge", stand_off(fight, foe)),
        ):
            way = [walker.at, foe.at.toward(walker.at, far)]
            ways.append((f"outside {foe.name}'s {name}", way))
    doors = [area.centre for area in areas(fight, ["door", "doorway"])]
    doors.sort(key=walker.at.distance_to)
    for door in doors[:PLACES_VISITED]:
        label = f"the door {walker.at.distance_to(door):.1f} m {bearing(walker.at, door)}"
        ways.append((label, way_to(fight, walker, door)))
    lying = sorted(fight.state.dropped, key=lambda each: walker.at.distance_to(each.at))
    ways += [(f"the {thing.item}", [walker.at, thing.at]) for thing in lying[:PLACES_VISITED]]
    away = "away", retreat(fight, walker)
    ways = [away, *ways] if walker.status == "fleeing" else [*ways, away]
    stops = [Stop(label, _rounded(way[-1])) for label, way in ways if length_of(way) > MARGIN]
    return stops or [Stop("here", walker.at)]


def _danger(fight: WojacFight, walker: Fighter, path: list[Point]) -> tuple[list[Ring], str]:
    foes = provoked_by(fight, walker, path)
    rings = [Ring(foe.at, abilities_of(fight.rules, foe).reach, foe.name, "threat") for foe in foes]
    return rings, f"provokes {listing(foe.name for foe in foes)}" if foes else ""


def _walk(fight: WojacFight, walker: Fighter, goal: Point) -> Preview:
    command, way = f"move {goal}", way_to(fight, walker, goal.quantised())
    if refusal := why_not_walk(fight, walker) or why_no_way(walker, way):
        return Preview(command, "", refusal=refusal)
    path, cost = travel(fight, abilities_of(fight.rules, walker), way, walker.mp)
    walked, whole = length_of(path), length_of(way)
    text = f"{figure(walked, 1)} m · {figure(cost)} MP"
    if walked < whole - TOLERANCE:
        text = f"{figure(walked, 1)} m of {figure(whole, 1)} m · {figure(cost)} MP"
    elif way[-1].distance_to(goal) > MARGIN:
        text += " · then the way is blocked"
    return Preview(command, text, path, *_danger(fight, walker, path))


def _landings(fight: WojacFight, jumper: Fighter) -> list[Stop]:
    length = max(0, longest_jump(fight, jumper) - 0.01)
    marks = [(f"toward {foe.name}", foe.at) for foe in fight.foes_of(jumper)]
    marks += [("over the gap", area.centre) for area in areas(fight, ["pit", "water"])]
    marks += [("toward the ledge", area.centre) for area in areas(fight, ["ledge"])]
    marks.sort(key=lambda mark: jumper.at.distance_to(mark[1]))
    stops = [Stop(label, _rounded(jumper.at.toward(at, length))) for label, at in marks]
    return [*stops[:FOES_VISITED], Stop("straight up", jumper.at)]


def _jump(fight: WojacFight, jumper: Fighter, goal: Point) -> Preview:
    path = [jumper.at, goal.quantised()]
    low = length_of(path) > TOLERANCE
    command = f"jump {goal}{' low' if low else ''}"
    ring = Ring(jumper.at, longest_jump(fight, jumper), "jump", "range")
    if refusal := why_not_jump(fight, jumper, path[-1]):
        return Preview(command, "", rings=[ring], refusal=refusal)
    rings, warning = _danger(fight, jumper, path)
    text = f"{figure(length_of(path))} m · {figure(jump_cost(fight, jumper, goal, low))} MP"
    return with_landing(fight, jumper, Preview(command, text, path, [ring, *rings], warning))
