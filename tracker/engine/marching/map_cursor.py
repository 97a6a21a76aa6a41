"""Choosing where the party marches: the places worth going to, and the way to each."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fog.dormant_foes import dormant_among
from tracker.engine.fog.known_terrain import explored, explored_areas
from tracker.engine.marching.plans import barriers_for, doors_on, lead_way, party_of
from tracker.engine.numbers import figure, round_half_up
from tracker.engine.space.cells import CELL, Cells
from tracker.engine.space.geometry import Point, Rect, bearing, length_of
from tracker.engine.state import Combatant
from tracker.engine.text import counted, shorten
from tracker.engine.views.choices import Aim, Preview, Stop

BEYOND = 1.0
APART = 4.0  # Nearer stops would be much the same.
MOST_EDGES = 3
MOST_PLACES = 5
MOST_ROUTES = 10


def march_aim(fight: AnyFight) -> Aim:
    return Aim("The party marches to", partial(_preview, fight), partial(_stops, fight))


def distance_in_words(fight: AnyFight, distance: float) -> str:
    if fight.system.views.unit == "tiles":
        return counted(round_half_up(distance), "tile")
    return f"{figure(distance, 1)} m"


def _preview(fight: AnyFight, goal: Point) -> Preview:
    command = f"march {goal}"
    try:
        leader, way = lead_way(fight, goal)
    except Refusal as refusal:
        return Preview(command, "", refusal=refusal.message)
    doors = len(doors_on(fight, way))
    through = f", through {counted(doors, 'shut door')}" if doors else ""
    text = f"{distance_in_words(fight, length_of(way))}{through}, behind {leader.name}"
    return Preview(command, f"{text}. It halts on contact", way)


def _stops(fight: AnyFight) -> list[Stop]:
    """What is still to explore. A corner is often only a step away, so those come last."""
    if not (party := [each for each in party_of(fight) if each.player]):
        return []
    here = party[0].at
    doors = list(_doors(fight, party[0]))
    near = sorted([*doors, *_rooms(fight)], key=lambda stop: here.distance_to(stop.at))
    foes = sorted(dormant_among(fight.fighters), key=party[0].distance_to)[:1]
    places = [*near[:MOST_ROUTES], *(Stop(f"where {foe.name} is", foe.at) for foe in foes)]
    stops = _by_way(fight, places)[:MOST_PLACES] + _by_way(fight, _edges(fight, party[0], doors))
    entrance = fight.state.entrance
    if entrance and all(each.at != entrance for each in party):
        stops.append(Stop("the entrance", entrance))
    return stops or [Stop("where it is: no way leads anywhere new", here)]


def _by_way(fight: AnyFight, stops: list[Stop]) -> list[Stop]:
    """Those that can be reached, the nearest first."""
    ways = {stop: way for stop in stops if (way := _preview(fight, stop.at).path)}
    return sorted(ways, key=lambda stop: length_of(ways[stop]))


def _is_new(fight: AnyFight, point: Point) -> bool:
    return not _is_in(explored(fight), point)


def _is_in(ground: Cells, point: Point) -> bool:
    return bool(ground.within(Rect(*point, *point).grown(CELL / 2)))


def _doors(fight: AnyFight, walker: Combatant) -> Iterator[Stop]:
    """Just beyond each that is shut, or that leads where the party has not seen."""
    barriers = barriers_for(fight, walker)
    for door in fight.state.terrain.only("door", "doorway"):
        centre = door.area.centre
        sides = [e for e in _around(door.area) if not barriers.blocks(centre, e)]
        new = [each for each in sides if _is_new(fight, each)] if fight.state.fog.on else []
        is_known = len(new) < len(sides)
        beyond = new or (sides if door.kind == "door" and not fight.state.fog.on else [])
        if beyond and is_known and not door.secret:
            label = f"the {door.kind} to the {bearing(walker.at, centre)}"
            yield Stop(label, max(beyond, key=walker.at.distance_to))


def _around(area: Rect) -> list[Point]:
    (x, y), (left, top, right, bottom) = area.centre, area.grown(BEYOND)
    return [Point(left, y), Point(right, y), Point(x, top), Point(x, bottom)]


def _edges(fight: AnyFight, walker: Combatant, doors: list[Stop]) -> list[Stop]:
    """The nearest places at which the floor runs on out of what the party knows."""
    if not fight.state.fog.on:
        return []
    walls, barriers = fight.party_sight.walls, barriers_for(fight, walker)
    seen = explored(fight)
    steps = [step for area in explored_areas(fight) for step in _steps_out_of(area)]
    edges: list[Stop] = []
    for known, beyond in sorted(steps, key=lambda step: walker.at.distance_to(step[1])):
        if _is_in(seen, beyond) or barriers.at(beyond) or walls.blocks(known, beyond):
            continue
        if all(beyond.distance_to(each.at) >= APART for each in (*doors, *edges)):
            edges.append(Stop(f"the unknown to the {bearing(walker.at, beyond)}", beyond))
            if len(edges) == MOST_EDGES:
                break
    return edges


def _steps_out_of(area: Rect) -> Iterator[tuple[Point, Point]]:
    """From a cell along its edge to a point outside."""
    left, top, right, bottom = area.grown(-CELL / 2)
    for x in (left + each for each in range(int(right - left) + 1)):
        yield Point(x, top), Point(x, top - BEYOND)
        yield Point(x, bottom), Point(x, bottom + BEYOND)
    for y in (top + each for each in range(int(bottom - top) + 1)):
        yield Point(left, y), Point(left - BEYOND, y)
        yield Point(right, y), Point(right + BEYOND, y)


def _rooms(fight: AnyFight) -> Iterator[Stop]:
    for note in fight.state.map_notes:
        if not fight.state.fog.on or _is_new(fight, note.at):
            yield Stop(f"{note.sign} {shorten(note.text, 30)}", note.at)
