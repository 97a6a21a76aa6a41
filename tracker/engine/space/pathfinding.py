"""The shortest route between two points, found with as little searching as will do."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, sqrt

from tracker.engine.space.a_star import Search, SearchBack
from tracker.engine.space.corner_graph import Graph, graph_of
from tracker.engine.space.corners import Clearance
from tracker.engine.space.distances import Distances
from tracker.engine.space.geometry import TOLERANCE, Point, Rect, length_of
from tracker.engine.space.shapes import bounds_of
from tracker.engine.space.spatial_index import Index, index_of

ROUTES_KEPT = 256
DETOURS = (0.25, 1, 4)
MORE_DETOUR = 1.0
FEW_SHAPES = 40
VERY_FEW_SHAPES = 8
MANY_CORNERS = 100  # What a search has learned is kept if it passed this many.
FEW_AVOIDED = 8
NEARBY_START = 12  # From farther off, what an earlier search learned is a poor guide.


def shortest_route(
    start: Point, goal: Point, blocks: Index, clearance: Clearance, avoiding: Sequence[Rect] = ()
) -> list[Point] | None:
    """The shortest path that turns only at the blocks' corners; None if there is none.

    `avoiding` is what blocks this route alone, such as foes. Whoever starts inside a block may
    walk out of it.
    """
    passing = tuple(area for area in avoiding if not area.holds(start)) if avoiding else ()
    is_in_the_way = passing and any(area.crossing(start, goal) for area in passing)
    if not (is_in_the_way or blocks.blocks(start, goal)):
        return [start, goal]
    route = _route(start, goal, blocks, clearance, passing)
    return list(route) if route else None


@lru_cache(maxsize=ROUTES_KEPT)
def _route(
    start: Point, goal: Point, blocks: Index, clearance: Clearance, avoiding: tuple[Rect, ...]
) -> tuple[Point, ...] | None:
    if left := blocks.at(start):
        blocks = index_of(tuple(e for number, e in enumerate(blocks.shapes) if number not in left))
    passing = Index(avoiding)
    if blocks.at(goal) or passing.at(goal):
        return None
    if start == goal:
        return start, goal
    graph = graph_of(blocks, clearance)
    short_way = _short_way(graph, passing, start, goal) if graph.is_open else None
    route = short_way or _known_way(graph, passing, start, goal)
    return route or _new_way(graph, passing, start, goal)


def _new_way(graph: Graph, passing: Index, start: Point, goal: Point) -> tuple[Point, ...] | None:
    search, route, direct = Search(graph, passing, start, goal), None, dist(start, goal)
    # A walker's way is seldom more roundabout than it was a step ago.
    if (detour := graph.detours.get(goal)) is not None:
        search.keep_within(direct + detour + MORE_DETOUR)
        route = search.run()
    # At the very limit, rounding may have lost a route that ties.
    if route is None or length_of(route) > search.longest - TOLERANCE:
        search = Search(graph, passing, start, goal)
        route = search.run()
    if route:
        graph.note_detour(goal, length_of(route) - direct)
    if route and graph.is_two_way and not passing.shapes and len(search.passed) >= MANY_CORNERS:
        walked = {point: search.walked[point] for point in (*search.passed, goal)}
        graph.distances.appendleft(Distances(start, goal, walked))
    return route


def _known_way(graph: Graph, passing: Index, start: Point, goal: Point) -> tuple[Point, ...] | None:
    """The same route, if an earlier search from near this start came within sight of the goal.

    Its distances lead a search straight back from the goal. The route is then sought among the
    corners so found, so that of routes that tie it is the one that a new search would choose.
    """
    farthest = 0 if passing.shapes else NEARBY_START
    earlier = [each for each in graph.distances.copy() if dist(each.start, start) <= farthest]
    earlier.sort(key=lambda each: dist(each.start, start))
    if not earlier or len(passing.shapes) > FEW_AVOIDED:
        return None
    last_corners = graph.from_anywhere(goal).corners
    known = next(
        (each for each in earlier if not each.walked.keys().isdisjoint(last_corners)), None
    )
    if known is None:
        return None
    back = SearchBack(graph, passing, goal, start, known)
    if back.run() is None:
        return None
    search = Search(graph, passing, start, goal)
    search.keep_to(frozenset(back.passed))
    return search.run()


def _short_way(graph: Graph, passing: Index, start: Point, goal: Point) -> tuple[Point, ...] | None:
    """The same route, if it is nearly straight, without looking all round from each corner.

    A route of a given length keeps within an ellipse, so nothing outside that can matter.
    """
    direct, margin = dist(start, goal), graph.clearance.farthest
    # On the way to an earlier goal, most corners have been looked from already.
    most = VERY_FEW_SHAPES if goal in graph.detours else FEW_SHAPES
    for detour in DETOURS:
        longest = direct + detour
        width = sqrt(longest**2 - direct**2) / 2 + margin
        near = []
        for number in graph.index.near(Rect.around([start, goal]).grown(width)):
            bounds = bounds_of(shape := graph.index.shapes[number]).grown(margin)
            if bounds.distance_to(start) + bounds.distance_to(goal) <= longest:
                near.append(shape)
            if len(near) > most:
                return None
        route = Search(Graph(Index(near), graph.clearance), passing, start, goal).run()
        if route is None or length_of(route) <= longest:
            return route
    return None
