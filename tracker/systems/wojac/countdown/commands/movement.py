"""Walking, circling, stopping, jumping, following and waiting."""

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import keyword, many, optional, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import POINT, number, whole
from tracker.engine.log.entries import Moved
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import Point
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.commands import require_another
from tracker.systems.wojac.common.pathfinding import way_through
from tracker.systems.wojac.common.strikes import closing_distance, favourite
from tracker.systems.wojac.countdown import movement_plans
from tracker.systems.wojac.countdown.movement import bring_up_short, stop_following
from tracker.systems.wojac.countdown.movement_plans import Plan
from tracker.systems.wojac.countdown.other_actions import begin_chore, why_barred
from tracker.systems.wojac.countdown.prices import STILL
from tracker.systems.wojac.countdown.state import MOST_POINTS, CountdownFight, Fighter, Task
from tracker.systems.wojac.countdown.tasks import begin_walk
from tracker.systems.wojac.countdown.travel import has_arrived
from tracker.systems.wojac.countdown.waits import wait_until

COMMANDS = Commands()

FOR = keyword("for_", FIGHTER, "NAME")


def why_not_divert(fighter: Fighter) -> str | None:
    if fighter.walk is None:
        return f"{fighter.name} is not on a path, and must wait for a turn"
    return f"{fighter.name} is in the air" if fighter.in_the_air else None


def _mover(fight: CountdownFight, named: Fighter | None) -> Fighter:
    """Whoever is on a path may change it out of turn (463)."""
    if named is None or named is fight.active:
        return fight.actor()
    if reason := why_not_divert(named):
        raise Refusal(reason)
    return named


def _go(fight: CountdownFight, walker: Fighter, plan: Plan, does: str, goal: Point) -> None:
    """When the GM overrules a bar, the walker is simply put at the goal."""
    reason = movement_plans.why_not_go(fight, walker, plan)
    fight.forbid(reason)
    if reason is None:
        begin_walk(fight, walker, plan, does)
        return
    bring_up_short(fight, walker)
    moved = Moved(who=walker.id, path=[walker.at, goal])
    walker.place(goal)
    fight.log(f"{walker.name} is moved", public=True, event=moved)


@COMMANDS.declare("move", many("waypoints", POINT, "X,Y..."), FOR, in_fight=True, open_to="for_")
def move(fight: CountdownFight, waypoints: list[Point], for_: Fighter | None = None) -> None:
    """Set off for a point, or through several. With for=, change someone's path out of turn."""
    walker = _mover(fight, for_)
    plan = movement_plans.plan_walk(fight, walker, way_through(fight, walker, waypoints))
    _go(fight, walker, plan, f"sets off on {figure(plan.length, 1)} m", waypoints[-1])


@COMMANDS.declare(
    "move to",
    required("target", FIGHTER, "NAME"),
    FOR,
    in_fight=True,
    open_to="for_",
    wording="move up to {target}",
)
def move_to(fight: CountdownFight, target: Fighter, for_: Fighter | None = None) -> None:
    """Walk until someone is within reach of the favourite attack."""
    walker = _mover(fight, for_)
    require_another(walker, target)
    gap = closing_distance(fight, walker, target) - movement_plans.SHORTEST
    plan = movement_plans.plan_approach(fight, walker, target, gap)
    if has_arrived(fight, walker, plan.walk):
        raise Refusal(f"{target.name} is already within {walker.name}'s reach")
    _go(fight, walker, plan, f"makes for {target.name}", target.at.toward(walker.at, gap))


@COMMANDS.declare(
    "move away", FOR, in_fight=True, open_to="for_", wording="move away from the foes"
)
def move_away(fight: CountdownFight, for_: Fighter | None = None) -> None:
    """Make for wherever is farthest from the nearest foe, for a round's worth of points."""
    walker = _mover(fight, for_)
    plan = movement_plans.plan_retreat(fight, walker)
    if not plan.walk.legs:
        cornered = "is cornered" if fight.foes_of(walker) else "has no foe to move away from"
        raise Refusal(movement_plans.why_not_walk(fight, walker) or f"{walker.name} {cornered}")
    _go(fight, walker, plan, "turns away", plan.path[-1])


@COMMANDS.declare(
    "circle",
    optional("centre", POINT, "X,Y"),
    optional("degrees", number(-720, 720)),
    FOR,
    in_fight=True,
    open_to="for_",
    wording="circle[ {degrees} degrees round][ a point {centre}]",
)
def circle(
    fight: CountdownFight,
    centre: Point | None = None,
    degrees: float | None = None,
    for_: Fighter | None = None,
) -> None:
    """Circle on the spot, to defend as moving; or walk round a centre, clockwise if positive."""
    walker, task = _mover(fight, for_), Task(deed="circle")
    if centre is None and degrees is not None:
        raise Refusal("A curve needs its centre, as in: circle 3,4 90", "syntax")
    fight.forbid(why_barred(fight, walker, task))
    if centre is not None:
        plan = movement_plans.plan_curve(fight, walker, centre, 180 if degrees is None else degrees)
        if not plan.walk.legs:
            raise Refusal(f"{walker.name} has no room for that curve")
        begin_walk(fight, walker, plan, f"sets off on a curve of {figure(plan.length, 1)} m")
    elif walker.motion.kind == "circle" and not walker.walk:
        raise Refusal(f"{walker.name} is already circling")
    else:
        begin_chore(fight, walker, task)


@COMMANDS.declare("stop", FOR, in_fight=True, open_to="for_", wording="stand still")
def stop(fight: CountdownFight, for_: Fighter | None = None) -> None:
    """Come to a standstill, which defends badly."""
    walker = _mover(fight, for_)
    if walker.motion == STILL and not walker.walk:
        raise Refusal(f"{walker.name} is already standing still")
    begin_chore(fight, walker, Task(deed="stop"))


@COMMANDS.declare(
    "jump",
    required("goal", POINT, "X,Y"),
    keyword("rise", number(-1000, 1000), "METRES"),
    FOR,
    in_fight=True,
    open_to="for_",
    wording="jump {goal}[, rising {rise} m]",
)
def jump(
    fight: CountdownFight, goal: Point, rise: float | None = None, for_: Fighter | None = None
) -> None:
    """Jump, farther from a run. Give the rise if the map does not show the landing's height."""
    jumper = _mover(fight, for_)
    fight.forbid(movement_plans.why_not_jump(fight, jumper, goal, rise))
    begin_walk(fight, jumper, movement_plans.plan_jump(fight, jumper, goal, rise), "springs")


def plan_following(fight: CountdownFight, follower: Fighter, target: Fighter) -> Plan:
    """To within reach of the favourite melee attack; from nearer, at the present distance."""
    ways = [way for way in abilities_of(fight.rules, follower).means if not way.is_missile]
    gap = movement_plans.striking_gap(favourite(fight.rules, follower, ways))
    plan = movement_plans.plan_approach(fight, follower, target, gap)
    plan.walk.follows = True
    return plan


def why_not_follow(
    fight: CountdownFight, follower: Fighter, target: Fighter, plan: Plan
) -> str | None:
    if follower.status != "active":
        return f"{follower.name} is {follower.status}"
    if not target.takes_turns:
        return f"{target.name} is {target.status}"
    if abilities_of(fight.rules, follower).hampered:
        return f"{follower.name} is in no state to follow"
    if not has_arrived(fight, follower, plan.walk):
        return movement_plans.why_not_go(fight, follower, plan)
    already = f"{follower.name} is already following {target.name}"
    return already if follower.follows(target) else movement_plans.why_not_walk(fight, follower)


@COMMANDS.declare(
    "follow", required("target", FIGHTER), in_fight=True, open_to=ACTOR, wording="follow {target}"
)
def follow(fight: CountdownFight, target: Fighter) -> None:
    """Close to within reach and then keep pace, so that the target cannot walk away from a blow."""
    follower = fight.actor()
    require_another(follower, target)
    plan = plan_following(fight, follower, target)
    if reason := why_not_follow(fight, follower, target, plan):
        raise Refusal(reason)
    begin_walk(fight, follower, plan, f"goes after {target.name}")


@COMMANDS.declare(
    "unfollow",
    required("follower", EACH_FIGHTER, "NAME"),
    in_fight=True,
    open_to="follower",
    wording="stop following",
)
def unfollow(fight: CountdownFight, follower: Fighter) -> None:
    """Stop following, on anyone's turn."""
    if follower.following is None:
        raise Refusal(f"{follower.name} is not following anyone")
    stop_following(fight, follower)
    fight.log(f"{follower.name} stops following", public=True)


@COMMANDS.declare(
    "wait",
    optional("points", whole(1, MOST_POINTS), "N"),
    in_fight=True,
    open_to=ACTOR,
    wording="wait[ for {points} points]",
)
def wait(fight: CountdownFight, points: int | None = None) -> None:
    """Let so many points pass, or the rest of the round."""
    fighter = fight.actor()
    wait_until(fight, fighter, max(0, fighter.mp - points) if points else 0)
