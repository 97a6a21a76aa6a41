"""Shoving a foe, and throwing one who is held: into a wall, or over an edge (162, 700)."""

from typing import Literal, NamedTuple

from tracker.engine.actions.questions import Ask, Option, Rule, ask
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.log.entries import Moved
from tracker.engine.numbers import figure, round_down, round_up
from tracker.engine.rule_numbers.terms import source_of
from tracker.engine.space.geometry import TOLERANCE, Point, circle_entry
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.gear import INCH
from tracker.systems.wojac.common.hardness_rolls import strike_the_ground
from tracker.systems.wojac.common.heights import fall
from tracker.systems.wojac.common.pits import points_around
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.common.sheet import IN_A_PIT, PRONE, Body, BodyFight
from tracker.systems.wojac.common.terrain import RAMPS, SOLID, blocks, depth_at, height_at, is_on
from tracker.systems.wojac.common.wrestling import holder_of, release

STEP = 0.05  # Metres between the places at which the ground is looked at.
OVERSHOOT = 0.3  # Metres past an edge at which a fall ends, and short of a wall.

# From the worst for the victim to the least.
Ending = Literal["pit", "ledge", "wall", "ground"]
WHERE: dict[Ending, str] = {
    "pit": "into the pit",
    "ledge": "off the ledge",
    "wall": "into the wall",
    "ground": "",
}


class Landing(NamedTuple):
    ending: Ending
    at: Point
    metres: float = 0  # Of the drop, or those still to go when a wall was met.


def landings(fight: BodyFight, attacker: Body, target: Body, means: Means) -> dict[Ending, Landing]:
    """Where a foe can be sent, the worst first. A shove goes straight on, and a throw any way."""
    shoving = fight.rules.shoving
    scale = min(shoving.most_times, attacker.size / target.size)
    if means.attack == "shove":
        start, goals = target.at, [_beyond(attacker, target, shoving.shove * scale)]
    else:
        start, length = attacker.at, shoving.throw * scale
        ahead = start.toward(_beyond(attacker, target, length), length)
        goals = [ahead, *points_around(start, length)]
    found: dict[Ending, Landing] = {}
    for goal in goals:
        landing = _land(
            fight, target, start, _short_of_others(fight, attacker, target, start, goal)
        )
        found.setdefault(landing.ending, landing)
    return {ending: found[ending] for ending in WHERE if ending in found}


def _beyond(attacker: Body, target: Body, length: float) -> Point:
    gap = attacker.distance_to(target)
    if gap <= TOLERANCE:
        return Point(target.x + length, target.y)
    x, y = (target.x - attacker.x) / gap, (target.y - attacker.y) / gap
    return Point(target.x + x * length, target.y + y * length)


def _short_of_others(
    fight: BodyFight, attacker: Body, target: Body, start: Point, goal: Point
) -> Point:
    """Whoever stands in the way stops it, unhurt."""
    width = fight.rules.frame.shoulders * INCH
    standing = [
        each
        for each in fight.fighters
        if each is not attacker and each is not target and each.takes_turns
        if not (each.hidden or each.has(PRONE) or each.has(IN_A_PIT))
    ]
    entries = [circle_entry(start, goal, each.at, width) for each in standing]
    met = [entry for entry in entries if entry is not None]
    return start.toward(goal, min(met)) if met else goal


def _floor_at(fight: BodyFight, point: Point) -> float:
    return height_at(fight, point) - depth_at(fight, point)


def _land(fight: BodyFight, target: Body, start: Point, goal: Point) -> Landing:
    length, step = start.distance_to(goal), fight.rules.movement.highest_step
    clear = blocks(fight, SOLID).clear_for(start, goal)
    room = length if clear is None else max(0, clear - STEP)
    # Someone caught in a jump over a pit is still level with its rim.
    height = _floor_at(fight, start) if target.has(IN_A_PIT) else height_at(fight, start)
    last = start
    for count in range(1, round_up(room / STEP) + 1):
        point = start.toward(goal, min(room, count * STEP))
        rise = _floor_at(fight, point) - height
        is_edge = is_on(fight, point, "pit") or not (
            is_on(fight, last, *RAMPS) or is_on(fight, point, *RAMPS)
        )
        if is_edge and rise > step:
            clear = start.distance_to(last)
            break
        if is_edge and (rise < -step or (is_on(fight, point, "pit") and not target.has(IN_A_PIT))):
            ending: Ending = "pit" if is_on(fight, point, "pit") else "ledge"
            return Landing(ending, _past_the_edge(fight, last, point), -rise)
        last, height = point, height + rise
    if clear is None:
        return Landing("ground", goal)
    return Landing("wall", start.toward(goal, max(0, clear - OVERSHOOT)), length - clear)


def _past_the_edge(fight: BodyFight, above: Point, below: Point) -> Point:
    """A little farther on, if the ground there is no different."""
    scale = OVERSHOOT / above.distance_to(below)
    on = Point(below.x + (below.x - above.x) * scale, below.y + (below.y - above.y) * scale)
    is_clear = blocks(fight, SOLID).clear_for(below, on) is None
    return on if is_clear and _floor_at(fight, on) == _floor_at(fight, below) else below


def where_to(fight: BodyFight, attacker: Body, target: Body, means: Means) -> str:
    """'into the pit', if this attack could end anywhere worse than on open ground."""
    if not (means.displaces and means.span.holds(attacker.distance_to(target))):
        return ""
    return WHERE[next(iter(landings(fight, attacker, target, means)))]


def displace(fight: BodyFight, attacker: Body, target: Body, means: Means) -> Rule[None]:
    """What a shove or a throw does when it succeeds."""

    def question() -> Ask | None:
        found = landings(fight, attacker, target, means)
        if not attacker.player or len(found) < 2:
            return None
        text = f"Where does {attacker.name} throw {target.name}?"
        options = [Option(ending, WHERE[ending] or "to the ground") for ending in found]
        return Ask("throw", attacker, text, options, options[0].word, public=text)

    answer = yield from ask(question)
    found = list(landings(fight, attacker, target, means).values())
    landing = next((each for each in found if each.ending == answer), found[0])
    for wrestler in (target, holder_of(fight, target)):
        if wrestler:
            release(fight, wrestler)
    _send(fight, target, landing, is_thrown=means.attack == "throw")
    if landing.ending == "wall":
        yield from _hit_the_wall(fight, attacker, target, means, landing.metres)
    else:
        yield from fall(fight, target, landing.metres)


def _send(fight: BodyFight, target: Body, landing: Landing, is_thrown: bool) -> None:
    path = [target.at, landing.at.quantised()]
    target.place(landing.at)
    metres = figure(path[0].distance_to(path[1]), 1)
    text = f"{target.name} {'flies' if is_thrown else 'staggers'} {metres} m"
    fight.log(text, public=True, event=Moved(who=target.id, path=path))
    if where := WHERE[landing.ending]:
        fight.log(f"{target.name} goes {where}", public=True)
    if is_on(fight, target.at, "pit"):
        target.gain(IN_A_PIT)
    else:
        target.lose(IN_A_PIT)
    if is_thrown or landing.ending in ("pit", "ledge"):
        target.gain(PRONE)


def _hit_the_wall(
    fight: BodyFight, attacker: Body, target: Body, means: Means, metres: float
) -> Rule[None]:
    """It strikes as a blunt weapon: the shoved on the arm, and the thrown on the head."""
    rules = fight.rules

    def hardness() -> Sum:
        points = round_down(metres * rules.shoving.wall)
        return Sum.of(
            "Hardness",
            Term("strength", abilities_of(rules, attacker).strength.total),
            Term(f"{figure(metres, 1)} m still to go", points, source_of(rules.shoving, "wall")),
        )

    part: Literal["head", "arm"] = "head" if means.attack == "throw" else "arm"
    yield from strike_the_ground(fight, target, part, attacker, hardness)
