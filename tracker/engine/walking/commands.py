"""The commands that walk."""

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import POINT
from tracker.engine.log.entries import Moved
from tracker.engine.numbers import quantise
from tracker.engine.space.geometry import Point, length_of
from tracker.engine.walking.on_foot import why_not_walk
from tracker.engine.walking.plans import Walk, approach, gets_anywhere, plan, retreat, walk_to
from tracker.engine.walking.walker import PRONE, Walker, metres

COMMANDS = Commands()


def _take(fight: AnyFight, walker: Walker, walk: Walk, whither: str = "") -> None:
    fight.forbid(why_not_walk(fight, walker))
    if not gets_anywhere(walk):
        where = "is there already" if walk.arrives else "has no room to stand any nearer"
        raise Refusal(f"{walker.name} {where}")
    walker.place(walk.path[-1])
    walker.walked = quantise(walker.walked + walk.cost)
    verb = "crawls" if walker.has(PRONE) else "walks"
    text = f"{walker.name} {verb} {metres(length_of(walk.path))} {whither}".rstrip()
    event = Moved(who=walker.id, path=[point.quantised() for point in walk.path])
    fight.log(text, public=True, event=event)


@COMMANDS.declare("move", required("goal", POINT, "X,Y"), in_fight=True, open_to=ACTOR)
def move(fight: AnyFight, goal: Point) -> None:
    """Walk toward a point, round any walls, as far as this turn's pace allows."""
    walker = fight.actor()
    if (walk := walk_to(fight, walker, goal)) is None:
        fight.forbid(f"Walls leave no way to {goal}")
        walk = plan(fight, walker, [walker.at, goal])
    _take(fight, walker, walk)


@COMMANDS.declare(
    "move to",
    required("other", FIGHTER, "NAME"),
    in_fight=True,
    open_to=ACTOR,
    wording="move up to {other}",
)
def move_to(fight: AnyFight, other: Walker) -> None:
    """Walk to the best place with someone in reach, or else toward them."""
    if (walker := fight.actor()) is other:
        raise Refusal(f"{walker.name} is there already")
    if (walk := approach(fight, walker, other)) is None:
        raise Refusal(f"{walker.name} can find no way to {other.name}")
    _take(fight, walker, walk, f"{'to' if walk.arrives else 'toward'} {other.name}")


@COMMANDS.declare("move away", in_fight=True, open_to=ACTOR, wording="move away from the foes")
def move_away(fight: AnyFight) -> None:
    """Walk as far from the foes as this turn's pace allows."""
    walker = fight.actor()
    if (walk := retreat(fight, walker)) is None:
        cornered = f"{walker.name} can get no farther from any foe"
        raise Refusal(why_not_walk(fight, walker) or cornered)
    _take(fight, walker, walk, "away")
