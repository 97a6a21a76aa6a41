"""What a game says of a march: where it can go, how long it takes, and what the time does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.numbers import quantise, round_up
from tracker.engine.space.corners import Clearance
from tracker.engine.space.geometry import Point
from tracker.engine.space.pathfinding import shortest_route
from tracker.engine.space.spatial_index import Index
from tracker.engine.space.terrain import Patch
from tracker.engine.state import Combatant

if TYPE_CHECKING:
    from tracker.engine.fight import AnyFight

G = TypeVar("G", bound="AnyFight")
F = TypeVar("F", bound=Combatant)


class Marching(ABC, Generic[G, F]):
    clearance = Clearance(0.3)

    @abstractmethod
    def seconds_for(self, fight: G, fighter: F, path: Sequence[Point]) -> float | None:
        """How long this walk takes. None if the fighter cannot make it, and must be carried."""

    @abstractmethod
    def ambush_range(self, fight: G, ambusher: F) -> float:
        """How near someone in ambush lets the party come."""

    def bars_the_way(self, fight: G, fighter: F, patch: Patch) -> bool:
        """Judged by its kind and level alone. A shut door does not, since it can be opened."""
        return patch.kind == "wall"

    def way(self, fight: G, fighter: F, goal: Point, barriers: Index) -> list[Point]:
        """It may end short of the goal, and is empty if there is none."""
        return shortest_route(fighter.at, goal, barriers, self.clearance) or []

    def spot(self, point: Point) -> Point:
        """The nearest place at which someone can stand."""
        return point.quantised()

    def step_seconds(self, fight: G) -> float:
        """A march takes a whole number of these."""
        seconds: float = fight.system.round_seconds(fight.rules)
        return seconds

    def steps_in(self, fight: G, seconds: float) -> int:
        return max(1, round_up(quantise(seconds / self.step_seconds(fight))))

    def pass_time(self, fight: G, steps: int) -> Rule[None]:
        """So many steps of the clock go by on the way."""
        yield from self.advance(fight, steps)

    def advance(self, fight: G, steps: int) -> Rule[None]:
        """By the game's own clock, everyone passing."""
        until = quantise(fight.state.seconds + steps * self.step_seconds(fight))
        while fight.anyone_left and fight.state.seconds < until:
            yield from fight.system.advance(fight)
            yield from fight.system.settle(fight)

    def meet(self, fight: G) -> Rule[None]:
        """The march has ended in contact, and the clock is about to take its next step."""
        yield from nothing()
