"""A march: a turn's tiles each round, and initiative afresh on contact."""

from collections.abc import Sequence

from tracker.engine.actions.questions import Rule
from tracker.engine.marching.pace import Marching
from tracker.engine.space.corners import Clearance
from tracker.engine.space.geometry import Point, length_of
from tracker.systems.gezo.mobility.tiles import HALF_A_TILE, tile
from tracker.systems.gezo.sheet import BOUND, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import movement
from tracker.systems.gezo.turns.initiative import rank_sides


class GezoMarching(Marching[GezoFight, Fighter]):
    clearance = Clearance(HALF_A_TILE, on_tiles=True)

    def seconds_for(
        self, fight: GezoFight, fighter: Fighter, path: Sequence[Point]
    ) -> float | None:
        tiles = movement(fight, fighter).total
        if tiles <= 0 or fighter.has(BOUND):
            return None
        return length_of(path) / tiles * self.step_seconds(fight)

    def ambush_range(self, fight: GezoFight, ambusher: Fighter) -> float:
        return movement(fight, ambusher).total

    def spot(self, point: Point) -> Point:
        return tile(point)

    def pass_time(self, fight: GezoFight, steps: int) -> Rule[None]:
        """Whoever was added along the way has long since arrived."""
        for fighter in fight.fighters:
            if fighter.status == "dormant":
                fighter.joins_in = 0
        yield from super().pass_time(fight, steps)

    def meet(self, fight: GezoFight) -> Rule[None]:
        fight.state.sides = yield from rank_sides(fight)
