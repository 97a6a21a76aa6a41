"""A march: everyone conserves on the way, as at rest, and spends nothing until contact."""

import math
from collections.abc import Sequence

from tracker.engine.actions.questions import Rule
from tracker.engine.fight import AnyFight
from tracker.engine.marching.pace import Marching
from tracker.engine.space.geometry import Point
from tracker.engine.space.pathfinding import shortest_route
from tracker.engine.space.spatial_index import Index
from tracker.engine.space.terrain import Patch
from tracker.systems.wojac.common import terrain
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.heights import ledges_to_skirt, up_to_an_edge
from tracker.systems.wojac.common.pathfinding import TURNS, by_a_ramp
from tracker.systems.wojac.common.sheet import Body


class BodyMarching(Marching[AnyFight, Body]):
    def __init__(self, step: float) -> None:
        self.step = step

    def seconds_for(self, fight: AnyFight, fighter: Body, path: Sequence[Point]) -> float | None:
        abilities = abilities_of(fight.rules, fighter)
        if abilities.stuck or abilities.speed.total <= 0:
            return None
        return terrain.travel(fight, abilities, path, math.inf)[1]

    def ambush_range(self, fight: AnyFight, ambusher: Body) -> float:
        abilities = abilities_of(fight.rules, ambusher)
        first = abilities.means[0]
        return first.span.far if first.is_missile else abilities.lunge_reach

    def bars_the_way(self, fight: AnyFight, fighter: Body, patch: Patch) -> bool:
        return terrain.bars_the_way(abilities_of(fight.rules, fighter), patch, doors=False)

    def way(self, fight: AnyFight, fighter: Body, goal: Point, barriers: Index) -> list[Point]:
        skirted = ledges_to_skirt(fight, fighter.at, goal)
        route = shortest_route(fighter.at, goal, barriers, TURNS, skirted) or []
        if route and up_to_an_edge(fight, route) != route:
            route = by_a_ramp(fight, fighter.at, goal, barriers, skirted) or route
        return up_to_an_edge(fight, route)

    def step_seconds(self, fight: AnyFight) -> float:
        return self.step

    def pass_time(self, fight: AnyFight, steps: int) -> Rule[None]:
        if steps:
            yield from fight.system.rest(fight, steps * self.step, False)
