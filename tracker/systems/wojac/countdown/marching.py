"""A march goes at the pace of a journey on foot, as `pace` gives it."""

from collections.abc import Sequence

from tracker.engine.actions.questions import Rule
from tracker.engine.fight import AnyFight
from tracker.engine.space.geometry import Point, length_of
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.marching import BodyMarching
from tracker.systems.wojac.common.sheet import Body
from tracker.systems.wojac.common.tables import ROUND_SECONDS
from tracker.systems.wojac.countdown import rates


class CountdownMarching(BodyMarching):
    def __init__(self) -> None:
        super().__init__(step=ROUND_SECONDS)

    def seconds_for(self, fight: AnyFight, fighter: Body, path: Sequence[Point]) -> float | None:
        walker, rules = fight.state.combatants[fighter.id], fight.rules
        a_round = rates.rate(rules, walker).total * rates.allowance(rules, walker).total
        if a_round <= 0 or abilities_of(rules, fighter).stuck:
            return None
        return length_of(path) / a_round * ROUND_SECONDS

    def advance(self, fight: AnyFight, steps: int) -> Rule[None]:
        """A rest opens a fresh round, and nobody is said to have waited out the last."""
        yield from self.pass_time(fight, steps)
