"""Walking, jumping, standing up and doors."""

from collections.abc import Callable, Iterator

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import flag, many, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import POINT
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import TOLERANCE, Point
from tracker.systems.wojac.common import pathfinding
from tracker.systems.wojac.common.abilities import abilities_of, air_time
from tracker.systems.wojac.common.hands import why_handless
from tracker.systems.wojac.common.heights import fall, height_to_clear, landing_share, rise_to
from tracker.systems.wojac.common.sheet import PRONE, RESTRAINED
from tracker.systems.wojac.common.strikes import closing_distance
from tracker.systems.wojac.common.terrain import height_at
from tracker.systems.wojac.common.wrestling import why_not_stand
from tracker.systems.wojac.segments.blows import begin_action, start_acting
from tracker.systems.wojac.segments.movement import go_regardless, walk
from tracker.systems.wojac.segments.points import mark, spend_ap, spend_mp, why_no_ap, why_not_walk
from tracker.systems.wojac.segments.state import Fighter, WojacFight

COMMANDS = Commands()

HAIR = 0.001  # Metres inside a reach, so that rounding never leaves anyone out of it.


def _go(fight: WojacFight, walker: Fighter, way: list[Point], straight: list[Point]) -> Rule[None]:
    """When the GM overrules a bar, the walker goes the whole way, straight, for nothing."""
    reason = why_not_walk(fight, walker) or pathfinding.why_no_way(walker, way)
    fight.forbid(reason)
    start_acting(fight, walker)
    if reason:
        yield from go_regardless(fight, walker, [walker.at, *straight], "moves")
    else:
        yield from walk(fight, walker, way)


@COMMANDS.declare("move", many("waypoints", POINT, "X,Y..."), in_fight=True, open_to=ACTOR)
def move(fight: WojacFight, waypoints: list[Point]) -> Rule[None]:
    """Walk to a point, or through several, round walls and foes, while movement points last."""
    walker = fight.actor()
    yield from _go(fight, walker, pathfinding.way_through(fight, walker, waypoints), waypoints)


@COMMANDS.declare(
    "move to",
    required("target", FIGHTER, "NAME"),
    in_fight=True,
    open_to=ACTOR,
    wording="move up to {target}",
)
def move_to(fight: WojacFight, target: Fighter) -> Rule[None]:
    """Walk until someone is within reach of the favourite attack."""
    walker = fight.actor()
    distance = closing_distance(fight, walker, target) - HAIR
    way = pathfinding.way_within(fight, walker, target.at, distance)
    if way == [walker.at] and walker.distance_to(target) <= distance + HAIR:
        raise Refusal(f"{target.name} is already within {walker.name}'s reach")
    yield from _go(fight, walker, way, [target.at.toward(walker.at, distance)])


def retreats(fight: WojacFight, walker: Fighter) -> Iterator[list[Point]]:
    """The best comes last."""
    length = abilities_of(fight.rules, walker).speed.total * max(0, walker.mp)
    foes = [foe.at for foe in fight.foes_of(walker)]
    return pathfinding.ever_safer_ways(fight, walker, length, foes)


def retreat(fight: WojacFight, walker: Fighter) -> list[Point]:
    ways = list(retreats(fight, walker))
    return ways[-1] if ways else []


@COMMANDS.declare("move away", in_fight=True, open_to=ACTOR, wording="move away from the foes")
def move_away(fight: WojacFight) -> Rule[None]:
    """Walk as far from the nearest foe as the movement points and the walls allow."""
    walker = fight.actor()
    if not (way := retreat(fight, walker)):
        cornered = "is cornered" if fight.foes_of(walker) else "has no foe to move away from"
        raise Refusal(why_not_walk(fight, walker) or f"{walker.name} {cornered}")
    yield from _go(fight, walker, way, way[1:])


def jump_speed(fight: WojacFight, jumper: Fighter) -> float:
    """From a running start it is the running speed (337)."""
    abilities = abilities_of(fight.rules, jumper)
    running = fight.state.this_turn.walks and jumper.stride >= fight.rules.costs.footwork_mp
    return max(abilities.speed.total * running, abilities.jump_speed.total)


def longest_jump(fight: WojacFight, jumper: Fighter) -> float:
    return jump_speed(fight, jumper) * abilities_of(fight.rules, jumper).air_time


def jump_cost(fight: WojacFight, jumper: Fighter, goal: Point, low: bool) -> float:
    """A low jump is only as long in the air as the distance and the ground need (327)."""
    abilities, length = abilities_of(fight.rules, jumper), jumper.at.distance_to(goal)
    air = abilities.air_time
    if low and TOLERANCE < length < longest_jump(fight, jumper):
        to_clear = max(0, height_to_clear(fight, jumper, goal))
        air = min(air, max(length / jump_speed(fight, jumper), air_time(to_clear)))
    landing = landing_share(rise_to(fight, jumper, goal), abilities.jump_height.total)
    return air + fight.rules.costs.jump_mp * (1 + landing)


def why_not_jump(fight: WojacFight, jumper: Fighter, goal: Point) -> str | None:
    if reason := why_not_walk(fight, jumper):
        return reason
    abilities = abilities_of(fight.rules, jumper)
    if abilities.hampered or abilities.lame:
        return f"{jumper.name} is in no state to jump"
    return pathfinding.why_not_leap(fight, jumper, goal, longest_jump(fight, jumper))


@COMMANDS.declare(
    "jump",
    required("goal", POINT, "X,Y"),
    flag("low"),
    in_fight=True,
    open_to=ACTOR,
    wording="jump[ {low}] {goal}",
)
def jump(fight: WojacFight, goal: Point, low: bool = False) -> Rule[None]:
    """Jump a gap, or onto or off a ledge; farther after a run-up. A `low` one costs less."""
    jumper = fight.actor()
    fight.forbid(why_not_jump(fight, jumper, goal))
    start_acting(fight, jumper)
    spend_mp(jumper, jump_cost(fight, jumper, goal, low))
    took_off = height_at(fight, jumper.at)
    if jumper.at.distance_to(goal) <= TOLERANCE:
        height = figure(abilities_of(fight.rules, jumper).jump_height.total)
        fight.log(f"{jumper.name} jumps {height} m up", public=f"{jumper.name} jumps up")
    yield from go_regardless(fight, jumper, [jumper.at, goal], "jumps")
    yield from fall(fight, jumper, took_off - height_at(fight, jumper.at))


def act(
    fight: WojacFight, cost: float, why_not: Callable[[], str | None] = lambda: None
) -> Rule[bool]:
    """Begin an action that is paid for at once. False if a blow lands first and prevents it."""
    actor = fight.actor()

    def barred() -> str | None:
        return why_not() or why_not_act(fight, actor, cost)

    if not (yield from begin_action(fight, actor, barred)):
        return False
    spend_ap(actor, cost)
    mark(actor, "+")
    return True


def why_not_act(fight: WojacFight, actor: Fighter, cost: float) -> str | None:
    if actor.has(RESTRAINED):
        return f"{actor.name} is restrained"
    return why_no_ap(fight, actor) if cost else None


@COMMANDS.declare("stand", in_fight=True, open_to=ACTOR, wording="stand up")
def stand(fight: WojacFight) -> Rule[None]:
    """Stand up."""
    fighter = fight.actor()
    if not fighter.has(PRONE):
        raise Refusal(f"{fighter.name} is not prone")
    if (yield from act(fight, fight.rules.costs.stand, lambda: why_not_stand(fight, fighter))):
        fighter.lose(PRONE)
        fight.log(f"{fighter.name} stands up", public=True)


@COMMANDS.declare("open", in_fight=True, open_to=ACTOR, wording="open the door")
def open_door(fight: WojacFight) -> Rule[None]:
    """Open the nearest door within a metre."""
    fighter = fight.actor()
    if not (doors := pathfinding.doors_near(fight, fighter, "door")):
        raise Refusal(f"No shut door is within {fighter.name}'s reach")
    if (yield from act(fight, fight.rules.costs.door, lambda: why_handless(fighter))):
        fight.state.terrain = fight.state.terrain.with_kind(doors[0], "doorway")
        fight.log(f"{fighter.name} opens a door", public=True)


@COMMANDS.declare("shut", in_fight=True, open_to=ACTOR, wording="shut the door")
def shut_door(fight: WojacFight) -> Rule[None]:
    """Shut the nearest open door within a metre."""
    fighter = fight.actor()
    if not (doors := pathfinding.doors_near(fight, fighter, "doorway")):
        raise Refusal(f"No open door is within {fighter.name}'s reach")

    def why_not() -> str | None:
        return why_handless(fighter) or pathfinding.why_not_shut(fight, doors[0])

    if (yield from act(fight, fight.rules.costs.door, why_not)):
        fight.state.terrain = fight.state.terrain.with_kind(doors[0], "door")
        fight.log(f"{fighter.name} shuts a door", public=True)
