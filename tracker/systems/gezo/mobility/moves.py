"""Moving and jumping, which cost no Action (lines 231-243)."""

from itertools import pairwise

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import flag, keyword, optional, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import POINT, whole
from tracker.engine.log.entries import Moved
from tracker.engine.numbers import round_half_up
from tracker.engine.space.geometry import Point
from tracker.engine.text import counted, listing
from tracker.systems.gezo.mobility.facing import bearing, facing_of
from tracker.systems.gezo.mobility.hazards import knock_back
from tracker.systems.gezo.mobility.run_plans import (
    beside,
    heading_of,
    plan_run,
    refuge,
    why_not_move,
)
from tracker.systems.gezo.mobility.tiles import NO_MAP, tiles_between, tiles_to
from tracker.systems.gezo.offence.holds import REACH, holds_of
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import stat, swims
from tracker.systems.gezo.techniques import traps
from tracker.systems.gezo.turns.actions import why_locked
from tracker.systems.gezo.words import MOST

COMMANDS = Commands()


def tiles_along(path: list[Point]) -> str:
    return counted(sum(tiles_between(start, end) for start, end in pairwise(path)), "tile")


@COMMANDS.declare(
    "move",
    required("goal", POINT, "X,Y"),
    flag("strafe"),
    in_fight=True,
    open_to=ACTOR,
    wording="run {goal}[, at a {strafe}]",
)
def move(fight: GezoFight, goal: Point, strafe: bool = False) -> Rule[None]:
    """Run toward a tile, as far as Speed allows. With `strafe`, the runner does not turn,
    and goes half as far backwards or sideways."""
    mover = fight.actor()
    fight.forbid(why_not_move(fight, mover))
    run = plan_run(fight, mover, goal, strafe)
    if not run.goes:
        raise Refusal(f"{mover.name} can get no nearer to {goal} this turn")
    trap, path = traps.first_on(fight, mover, run.path) or (None, run.path)
    verb = "swims" if swims(fight, mover) else "strafes" if strafe else "runs"
    mover.facing = facing_of(fight, mover) if strafe else bearing(path[-2], path[-1])
    mover.place(path[-1])
    mover.turn.moved += run.cost
    mover.turn.heading = heading_of(path[-2], path[-1])
    mover.in_motion = True
    mover.mark("→")
    moved = Moved(who=mover.id, path=path)
    fight.log(f"{mover.name} {verb} {tiles_along(path)}", public=True, event=moved)
    if trap:
        yield from traps.spring(fight, trap, mover)


@COMMANDS.declare(
    "move to",
    required("target", FIGHTER, "NAME"),
    in_fight=True,
    open_to=ACTOR,
    wording="run up to {target}",
)
def move_to(fight: GezoFight, target: Fighter) -> Rule[None]:
    """Run up to someone."""
    mover = fight.actor()
    if not fight.rules.distance:
        raise Refusal(NO_MAP)
    if (goal := beside(fight, mover, target)) == mover.at or target is mover:
        raise Refusal(f"{mover.name} is already there")
    yield from move(fight, goal)


@COMMANDS.declare("move away", in_fight=True, open_to=ACTOR, wording="run from the foes")
def move_away(fight: GezoFight) -> Rule[None]:
    """Run as far from the foes as a straight line allows."""
    mover = fight.actor()
    fight.forbid(why_not_move(fight, mover))
    if (goal := refuge(fight, mover)) == mover.at:
        raise Refusal(f"{mover.name} can get no further away")
    yield from move(fight, goal)


def jump_height(fight: GezoFight, fighter: Fighter) -> int:
    height = stat(fight, fighter, "strength").total * fight.rules.mobility.jump
    return min(MOST, round_half_up(height))


def why_not_jump(fight: GezoFight, fighter: Fighter, height: int) -> str | None:
    if not fight.rules.distance:
        return NO_MAP
    if fighter.altitude:
        return f"{fighter.name} is already in the air"
    if holds_of(fight, fighter):
        return f"{fighter.name} is in a clinch"
    most = jump_height(fight, fighter)
    if most < 1:
        return f"{fighter.name} has too little Strength to jump"
    if height > most:
        return f"{fighter.name} can jump {counted(most, 'tile')}"
    return why_locked(fight, fighter)


@COMMANDS.declare(
    "jump",
    optional("height", whole(1, MOST)),
    in_fight=True,
    open_to=ACTOR,
    wording="jump[ to a height of {height}]",
)
def jump(fight: GezoFight, height: int | None = None) -> None:
    """Jump, up to half of Strength. Moving afterwards makes it a long jump."""
    fighter = fight.actor()
    height = height or jump_height(fight, fighter)
    fight.forbid(why_not_jump(fight, fighter, height))
    fighter.altitude, fighter.jumped, fighter.in_motion = height, True, True
    fighter.mark("↑")
    fight.log(f"{fighter.name} jumps {counted(height, 'tile')} into the air", public=True)


@COMMANDS.declare(
    "knockback",
    required("target", EACH_FIGHTER),
    required("tiles", whole(1, 1000)),
    keyword("from_", POINT, "X,Y"),
    in_fight=True,
)
def knockback(
    fight: GezoFight, target: Fighter, tiles: int, from_: Point | None = None
) -> Rule[None]:
    """Send someone flying from a tile, or from whoever's turn it is. A collision hurts."""
    yield from knock_back(fight, target, from_ or fight.actor().at, tiles)


def within_grasp(fight: GezoFight, fighter: Fighter) -> list[str]:
    return [name for name, at in fighter.hurled.items() if tiles_to(fight, fighter, at) <= REACH]


@COMMANDS.declare("pickup", in_fight=True, open_to=ACTOR, wording="pick up what was thrown")
def pickup(fight: GezoFight) -> None:
    """Pick up one's thrown weapons from this tile or the next."""
    fighter = fight.actor()
    if not (names := within_grasp(fight, fighter)):
        raise Refusal(f"No thrown weapon of {fighter.name}'s lies within reach")
    for name in names:
        del fighter.hurled[name]
    fight.log(f"{fighter.name} picks up the {listing(names)}", public=True)
