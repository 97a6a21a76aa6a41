"""How far a turn goes, and the system that counts it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, cast

from tracker.engine.actions.questions import Rule, nothing
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.fight import AnyFight, Fight
from tracker.engine.fight_log import S
from tracker.engine.fighters.orders import ARRIVED
from tracker.engine.marching.pace import Marching
from tracker.engine.numbers import quantise
from tracker.engine.rule_numbers.rules import R
from tracker.engine.space.geometry import Point
from tracker.engine.turn_by_turn import TurnByTurn
from tracker.engine.walking.walker import PRONE, W, Walker, foes_reaching

CRAWL = 0.25  # The share of a pace that is left to someone prone.


class MarchingOnFoot(Marching[AnyFight, Walker]):
    def seconds_for(self, fight: AnyFight, fighter: Walker, path: Sequence[Point]) -> float | None:
        if (pace := game_of(fight).allowance(fight, fighter).total) <= 0:
            return None
        cost = sum(start.distance_to(end) * toll for start, end, toll in stretches(fight, path))
        return cost / pace * self.step_seconds(fight)

    def ambush_range(self, fight: AnyFight, ambusher: Walker) -> float:
        return game_of(fight).allowance(fight, ambusher).total


class OnFoot(TurnByTurn[S, W, R]):
    order_kinds = ("walk", "attack", "hold", "ambush")
    marching = MarchingOnFoot()

    def allowance(self, fight: Fight[S, W, R], fighter: W) -> Sum:
        """The metres of open ground that a whole turn covers."""
        pace = Sum.of(f"{fighter.name}'s pace", Term("pace", fighter.pace, HOUSE))
        return pace.becomes(pace.total * CRAWL, "crawling", HOUSE) if fighter.has(PRONE) else pace

    def tolls(self, fight: Fight[S, W, R]) -> Mapping[str, float]:
        """By kind of terrain, what a metre of it costs. Where kinds overlap, the dearest counts."""
        return {}

    def worth_of(self, fight: Fight[S, W, R], spot: Point, foe: W) -> float:
        """How good a place this is to fight a foe from. Only the order of the values matters."""
        return 0

    def close_turn(self, fight: Fight[S, W, R], fighter: W) -> Rule[None]:
        """Someone fleeing is away once no foe could catch them in a turn."""
        fighter.walked = 0
        if fighter.status == "fleeing" and all(
            foe.distance_to(fighter) > self.allowance(fight, foe).total + foe.reach
            for foe in fight.foes_of(fighter)
        ):
            fight.set_status(fighter, "escaped")
        yield from nothing()

    def threats(self, fight: Fight[S, W, R], fighter: W) -> list[str]:
        return [foe.id for foe in foes_reaching(fight, fighter)]


def game_of(fight: AnyFight) -> OnFoot[Any, Any, Any]:
    return cast(OnFoot[Any, Any, Any], fight.system)


def stretches(fight: AnyFight, route: Sequence[Point]) -> Iterator[tuple[Point, Point, float]]:
    """The route, cut wherever the ground may change, with the cost of a metre of each piece."""
    tolls = game_of(fight).tolls(fight)
    slow = fight.state.terrain.only(*tolls)
    for start, end in pairwise(route):
        crossed = slow.along(start, end)
        cuts = sorted({0.0, start.distance_to(end), *(cut for span, _ in crossed for cut in span)})
        for near, far in pairwise(cuts):
            under = [tolls[patch.kind] for span, patch in crossed if span[0] <= near < span[1]]
            yield start.toward(end, near), start.toward(end, far), max(under, default=1)


def metres_left(fight: AnyFight, walker: Walker) -> float:
    return quantise(max(0, game_of(fight).allowance(fight, walker).total - walker.walked))


def why_not_walk(fight: AnyFight, walker: Walker) -> str | None:
    if metres_left(fight, walker) > ARRIVED:
        return None
    allowance = game_of(fight).allowance(fight, walker)
    if walker.walked or len(allowance.terms) == 1:
        return f"{walker.name} has no walking left this turn"
    return f"{walker.name} cannot walk: {allowance.terms[-1].label}"
