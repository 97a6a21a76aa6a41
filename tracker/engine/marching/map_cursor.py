"""Choosing where the party marches: the places worth going to, and the way to each."""

import math
from collections.abc import Iterator
from functools import partial

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fog.dormant_foes import dormant_among
from tracker.engine.fog.known_terrain import explored
from tracker.engine.marching.plans import barriers_for, doors_on, lead_way, party_of
from tracker.engine.numbers import figure, round_half_up
from tracker.engine.space.cells import CELL
from tracker.engine.space.geometry import Point, Rect, length_of
from tracker.engine.state import Combatant
from tracker.engine.text import counted, shorten
from tracker.engine.views.choices import Aim, Preview, Stop

BEYOND_A_DOOR = 1.0
MOST_STOPS = 9
MOST_ROUTES = 14
COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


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
    """What is still to explore, the shortest way first."""
    if not (party := [each for each in party_of(fight) if each.player]):
        return []
    here = party[0].at
    places = [*_doors(fight, party[0]), *_rooms(fight)]
    near = sorted(places, key=lambda stop: here.distance_to(stop.at))[:MOST_ROUTES]
    foes = sorted(dormant_among(fight.fighters), key=party[0].distance_to)[:1]
    near += [Stop(f"where {foe.name} is", foe.at) for foe in foes]
    ways = {stop: way for stop in near if (way := _preview(fight, stop.at).path)}
    stops = sorted(ways, key=lambda stop: length_of(ways[stop]))[:MOST_STOPS]
    entrance = fight.state.entrance
    if entrance and all(each.at != entrance for each in party):
        stops.append(Stop("the entrance", entrance))
    return stops or [Stop("", here)]


def _is_new(fight: AnyFight, point: Point) -> bool:
    return not explored(fight).within(Rect(*point, *point).grown(CELL / 2))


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
            label = f"the {door.kind} to the {_bearing(walker.at, centre)}"
            yield Stop(label, max(beyond, key=walker.at.distance_to))


def _around(door: Rect) -> list[Point]:
    (x, y), (left, top, right, bottom) = door.centre, door.grown(BEYOND_A_DOOR)
    return [Point(left, y), Point(right, y), Point(x, top), Point(x, bottom)]


def _rooms(fight: AnyFight) -> Iterator[Stop]:
    for note in fight.state.map_notes:
        if not fight.state.fog.on or _is_new(fight, note.at):
            yield Stop(f"{note.sign} {shorten(note.text, 30)}", note.at)


def _bearing(start: Point, end: Point) -> str:
    angle = math.atan2(end.y - start.y, end.x - start.x)
    return COMPASS[round(angle / math.tau * len(COMPASS)) % len(COMPASS)]
