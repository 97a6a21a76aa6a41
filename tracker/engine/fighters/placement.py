"""Places on the floor for newcomers: near their own side, and out of the enemy's room."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import chain, product

from tracker.engine.fight import AnyFight
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import bounds_of
from tracker.engine.space.terrain import WAYS_THROUGH, Layout
from tracker.engine.state import Combatant

# In metres, or in tiles.
WALL_CLEARANCE = 0.3
ELBOW_ROOM = 0.9
BEYOND_REACH = 3.0
DOORWAY = 1.4
# What a place costs, beside the steps that lead to it.
PAST_A_DOOR = 100
BY_A_FOE = 50
IN_A_FOES_ROOM = 10_000

SAFE_TO_STAND_ON = ("ledge", "stairs", "water")  # Of the ground's own layer.
MOST_SEARCHED = 20_000
FOES_HEEDED = 30
THICKEST_WALL = 30
STEPS = [step for step in product((0, 1, -1), repeat=2) if any(step)]


class Floor:
    """The map as it is for someone who looks for a place to stand."""

    def __init__(self, fight: AnyFight, newcomers: Sequence[Combatant]) -> None:
        terrain: Layout = fight.state.terrain
        self.walls = terrain.only("wall", "slit").index
        self.partitions = terrain.only("wall", *WAYS_THROUGH).index
        kinds = fight.system.terrain
        unsafe = [name for name, kind in kinds.items() if kind.layer == "ground"]
        self.unsafe = terrain.only(*(name for name in unsafe if name not in SAFE_TO_STAND_ON)).index
        corners = [corner for each in self.walls.shapes for corner in bounds_of(each).corners]
        self.bounds = Rect.around(corners) if corners else None
        self.entrance: Point | None = fight.state.entrance

        coming, side = {each.id for each in newcomers}, newcomers[0].side
        self.others = [each for each in fight.fighters if each.id not in coming]
        standing = [each for each in self.others if each.takes_turns or each.status == "dormant"]
        self.allies: list[Point] = [each.at for each in standing if each.side == side]
        self.foes: list[Point] = [each.at for each in standing if each.side != side]
        self.is_party = any(each.player for each in newcomers)
        self.is_under_way = fight.state.phase != "setup"

    def is_indoors(self, point: Point) -> bool:
        """Whether it is in no wall, and has a wall or a door to every side."""
        if self.bounds is None or self.walls.at(point):
            return False
        (x, y), (left, top, right, bottom) = point, self.bounds.grown(1)
        edges = Point(left, y), Point(right, y), Point(x, top), Point(x, bottom)
        return self.bounds.holds(point) and all(self.partitions.blocks(point, e) for e in edges)

    def shares_a_room(self, point: Point, others: Sequence[Point]) -> bool:
        return any(not self.partitions.blocks(point, other) for other in others)

    def can_stand_at(self, point: Point) -> bool:
        near = self.partitions.near(Rect(*point, *point).grown(WALL_CLEARANCE))
        shapes = (self.partitions.shapes[number] for number in near)
        is_cramped = any(shape.distance_to(point) < WALL_CLEARANCE for shape in shapes)
        return not (is_cramped or self.unsafe.at(point))

    def is_narrow(self, point: Point) -> bool:
        """Walls stand close on two opposite sides, as in a doorway that has no door."""
        x, y = point
        return any(
            self.walls.blocks(point, Point(x - across, y - down))
            and self.walls.blocks(point, Point(x + across, y + down))
            for across, down in ((DOORWAY, 0), (0, DOORWAY))
        )

    def gathering_place(self) -> Point | None:
        """Where their side is, or else where it might begin. None if the map does not say."""
        latest_first = [each for each in reversed(self.allies) if not self.walls.at(each)]
        indoors = [each for each in latest_first if self.is_indoors(each)]
        if allies := indoors or (latest_first if self.is_under_way else []):
            apart = (each for each in allies if not self.shares_a_room(each, self.foes))
            return next(apart, allies[0])
        if self.is_party and self.entrance:
            return self.entrance
        return self._empty_room() or next(iter(latest_first), None)

    def _empty_room(self) -> Point | None:
        """The first room from the entrance that holds no foe. The party will need the entrance."""
        taken = [*self.foes, self.entrance] if self.entrance else self.foes
        indoors = (each for each in self.foes if self.is_indoors(each))
        start = self.entrance or next(indoors, None) or self._somewhere_indoors()
        if start is None:
            return None
        corridor = None
        for point in self.spread(start, []):
            if self.can_stand_at(point) and not self.shares_a_room(point, taken):
                around = (Point(point.x + across, point.y + down) for across, down in STEPS)
                if all(self.can_stand_at(each) for each in around):
                    return point
                corridor = corridor or point
        return corridor

    def _somewhere_indoors(self) -> Point | None:
        for shape in self.walls.shapes:
            for corner, (across, down) in product(bounds_of(shape).corners, STEPS):
                point = Point(round(corner.x + across), round(corner.y + down))
                if self.can_stand_at(point) and self.is_indoors(point):
                    return point
        return None

    def far_from_the_foes(self) -> Point | None:
        """For a map with no room to spare: the other end of the one that the foes are in."""
        if (start := next(filter(self.is_indoors, self.foes), None)) is None:
            return None
        floor = filter(self.can_stand_at, self.spread(start, []))
        return max(floor, key=start.distance_to, default=None)

    def nearest_to(self, start: Point) -> Point | None:
        """The nearest free place, on the map if it has any near."""
        steps = product(range(-THICKEST_WALL, THICKEST_WALL + 1), repeat=2)
        near = [Point(round(start.x) + across, round(start.y) + down) for across, down in steps]
        near.sort(key=start.distance_to)
        on_the_map = (each for each in near if self.bounds and self.bounds.holds(each))
        return next(filter(self._is_free, chain(on_the_map, near)), None)

    def _is_free(self, point: Point) -> bool:
        taken = (each.at for each in self.others if each.status != "escaped")
        return self.can_stand_at(point) and all(point.distance_to(e) >= ELBOW_ROOM for e in taken)

    def places_around(self, start: Point) -> Iterator[Point]:
        foes = sorted(self.foes, key=start.distance_to)[:FOES_HEEDED]
        return filter(self._is_free, self.spread(start, foes))

    def spread(self, start: Point, foes: Sequence[Point]) -> Iterator[Point]:
        """The points of a grid that can be walked to, the best first. None leads out of doors."""
        keeps_indoors = self.is_indoors(start)
        unmet = [each for each in foes if self.partitions.blocks(start, each)]
        queue, reached = [(0.0, 0, start)], {start}
        while queue and len(reached) < MOST_SEARCHED:
            cost, _, point = heapq.heappop(queue)
            yield point
            is_in_the_open = not self.is_narrow(point)
            for across, down in STEPS:
                beside = Point(point.x + across, point.y + down).quantised()
                if beside in reached or self.walls.blocks(point, beside):
                    continue
                reached.add(beside)
                further = cost + point.distance_to(beside)
                enters_a_gap = is_in_the_open and self.is_narrow(beside)
                if enters_a_gap or self.partitions.blocks(point, beside):
                    further += PAST_A_DOOR
                if self.shares_a_room(beside, unmet):
                    further += IN_A_FOES_ROOM
                if any(beside.distance_to(each) < BEYOND_REACH for each in foes):
                    further += BY_A_FOE
                if not keeps_indoors or self.partitions.at(beside) or self.is_indoors(beside):
                    heapq.heappush(queue, (further, len(reached), beside))


def places_near_own_side(fight: AnyFight, newcomers: Sequence[Combatant]) -> Iterator[Point]:
    """The best first. There are none in a game without a map, nor for a side's first in a field."""
    floor = Floor(fight, newcomers)
    if fight.system.views.unit and (start := floor.gathering_place()):
        yield from floor.places_around(start)


def in_a_wall(fight: AnyFight, fighters: Sequence[Combatant]) -> list[Combatant]:
    walls = fight.state.terrain.only("wall")
    return [each for each in fighters if walls.at(each.at)]


def move_onto_a_new_map(
    fight: AnyFight, placed: Sequence[Combatant], was_open_ground: bool
) -> list[Combatant]:
    """Move those whom the map has not placed. Gives who moved."""
    marked = {each.id for each in placed}
    others = [each for each in fight.fighters if each.id not in marked]
    stood = {each.id: each.at for each in others}
    if fight.state.phase == "setup":
        walled = in_a_wall(fight, others)
        # Places that were taken on open ground mean nothing among walls, so then everyone moves.
        everyone_moves = was_open_ground and (walled or fight.state.entrance)
        _place_by_sides(fight, others if everyone_moves else walled)
    for fighter in in_a_wall(fight, others):
        _move(fight, fighter, Floor(fight, [fighter]).nearest_to(fighter.at) or fighter.at)
    return [each for each in others if each.at != stood[each.id]]


def _place_by_sides(fight: AnyFight, fighters: Sequence[Combatant]) -> None:
    """As if they were new, and the party first."""
    waiting = sorted(fighters, key=lambda each: not each.player)
    while waiting:
        side = [each for each in waiting if each.side == waiting[0].side]
        # Those yet to move count as newcomers too, so that nobody heeds where they stand now.
        floor = Floor(fight, waiting)
        if start := floor.gathering_place() or floor.far_from_the_foes():
            for fighter, place in zip(side, floor.places_around(start), strict=False):
                _move(fight, fighter, place)
        waiting = [each for each in waiting if each.side != side[0].side]


def _move(fight: AnyFight, fighter: Combatant, place: Point) -> None:
    if fighter.at != place:
        fighter.place(place)
        fight.system.adjust(fight, fighter, ["at"])
