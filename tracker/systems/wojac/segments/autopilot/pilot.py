"""The fighter whom the autopilot plays, and the moves that all its plans are made of."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.space.geometry import Point, length_of
from tracker.engine.views.choices import Suggestion
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.pairings import kept_by_pairing
from tracker.systems.wojac.common.pathfinding import doors_near, way_to
from tracker.systems.wojac.common.reach import Means, is_last_resort
from tracker.systems.wojac.common.strike_words import attack_command, label
from tracker.systems.wojac.common.strikes import favourite, has_line, why_unable
from tracker.systems.wojac.segments.blows import why_not_declare
from tracker.systems.wojac.segments.commands.movement import why_not_act
from tracker.systems.wojac.segments.points import coming_stance, why_not_walk
from tracker.systems.wojac.segments.state import Fighter, WojacFight
from tracker.systems.wojac.segments.tactics import HOPELESS, detail, ranked

END = Suggestion("end", "end the turn")
MOST_WALKS = 2
SHORTEST_WALK = 0.02
STEP_BACK = 0.5
AS_GOOD = 0.9
# What a kick or punch keeps of its worth with a weapon in hand. It means going in past the foe's
# point, and staying where one's own is of no use.
BARE_BLOW = 0.4


class Pilot(NamedTuple):
    """Each method gives a command, or None if it sees nothing to do."""

    fight: WojacFight
    me: Fighter
    abilities: Abilities

    @property
    def can_act(self) -> bool:
        return self.me.ap > 0 and not why_not_act(self.fight, self.me, cost=1)

    @property
    def can_walk(self) -> bool:
        fresh = self.fight.state.this_turn.walks < MOST_WALKS and self.me.mp > SHORTEST_WALK
        return fresh and not why_not_walk(self.fight, self.me, self.abilities)

    def go(self, way: Sequence[Point], why: str, goal: Point | None = None) -> Suggestion | None:
        """Walk a way, and open the door that it stops at."""
        if not way:
            return None
        if length_of(way) > SHORTEST_WALK and self.can_walk:
            end = (goal or way[-1]).quantised()
            if goal or length_of(way_to(self.fight, self.me, end)) > SHORTEST_WALK:
                return Suggestion(f"move {end}", why)
        arrived = length_of(way) <= SHORTEST_WALK
        can_open = self.can_act and self.me.anatomy.has_hands
        if arrived and can_open and doors_near(self.fight, self.me, "door"):
            return Suggestion("open", "open the door")
        return None

    def usable(self, target: Fighter) -> list[Means]:
        """The means worth thinking of, at any distance."""
        return _usable(self.fight, self.me, target)

    def best(self, target: Fighter) -> tuple[float, Strike | None]:
        """The best attack that can be declared from here, and its worth."""
        fight, me, distance = self.fight, self.me, self.me.distance_to(target)
        ways = [way for way in self.usable(target) if way.span.holds(distance)]
        ways = [way for way in ways if has_line(fight, me, target, way)]
        rated = ranked(fight, me, target, ways, coming_stance(fight, target))
        rated = [each for each in rated if not why_unable(fight, me, target, each[1])]
        if me.favourite and ways:
            usual = favourite(fight.rules, me, ways)
            rated.sort(key=lambda each: each[1] != usual or each[0] < HOPELESS)
            return rated[0] if rated else (0.0, None)
        return self.pick(rated) if rated else (0.0, None)

    def pick(self, rated: list[tuple[float, Strike]]) -> tuple[float, Strike]:
        """The best attack, or by turns another that is about as good, for variety."""
        if self.abilities.holds_weapon and not rated[0][1].means.is_armed:
            rated = sorted(map(_with_weapon_in_hand, rated), key=lambda each: -each[0])
        most, best = rated[0]
        least = most * AS_GOOD
        alike = [each for each in rated if each[0] >= least and each[1].means == best.means]
        return alike[self.fight.state.segments_gone % len(alike)]

    def declare(self, target: Fighter) -> Suggestion | None:
        fight, me = self.fight, self.me
        if why_not_declare(fight, me) or (strike := self.best(target)[1]) is None:
            return None
        odds = (
            "" if fight.quiet else detail(fight, me, target, strike, coming_stance(fight, target))
        )
        told = f"{label(strike, self.abilities, target)} on {target.name}"
        return Suggestion(attack_command(me, target, strike), told, odds)


@kept_by_pairing
def _usable(fight: WojacFight, me: Fighter, target: Fighter) -> list[Means]:
    return [
        way
        for way in abilities_of(fight.rules, me).means
        if not is_last_resort(way)
        and (way.family is None or not why_unable(fight, me, target, Strike(way, None)))
    ]


def _with_weapon_in_hand(rated: tuple[float, Strike]) -> tuple[float, Strike]:
    worth, strike = rated
    is_bare_blow = strike.means.family and not strike.means.is_armed
    return (worth * BARE_BLOW if is_bare_blow else worth), strike
