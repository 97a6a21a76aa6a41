"""Starting the fight, passing its time and closing it."""

from tracker.engine import limits, turn_conditions
from tracker.engine.actions.perform import verdict, verdict_is_public
from tracker.engine.actions.questions import Rule
from tracker.engine.durations import DURATION, time_at_rest
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.aftermath import regroup_winners
from tracker.engine.language.arguments import flag, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import whole

COMMANDS = Commands()


@COMMANDS.declare("start")
def start(fight: AnyFight) -> Rule[None]:
    """Start the fight."""
    if fight.state.phase != "setup":
        raise Refusal("The fight has already started")
    if not fight.anyone_left:
        raise Refusal("There is nobody to fight; add someone first")
    fight.state.phase = "fighting"
    fight.leave_dormant(fight.fighters)
    fight.log("The fight begins", public=True)
    yield from fight.system.start(fight)


@COMMANDS.declare("end", in_fight=True, open_to=ACTOR, wording="end the turn")
def end(fight: AnyFight) -> Rule[None]:
    """End the current turn."""
    require_someone(fight)
    yield from fight.system.end_turn(fight)


@COMMANDS.declare("advance", required("times", whole(1, limits.ADVANCE), "N"), in_fight=True)
def advance(fight: AnyFight, times: int) -> Rule[None]:
    """Move the clock on N segments (or rounds, in a game without segments), everyone passing."""
    require_someone(fight)
    for _ in range(times):
        if fight.anyone_left:
            yield from fight.system.advance(fight)
            yield from fight.system.settle(fight)


@COMMANDS.declare("rest", required("seconds", DURATION, "DURATION"), flag("sleep"))
def rest(fight: AnyFight, seconds: float, sleep: bool = False) -> Rule[None]:
    """Everyone rests, or sleeps. Given a minute, the winners get up and gather their things."""
    verb = "sleeps" if sleep else "rests"
    fight.log(f"Everyone {verb} for {time_at_rest(fight, seconds)}", public=True)
    regroup_winners(fight, seconds)
    if seconds >= fight.system.round_seconds(fight.rules):
        turn_conditions.end_all(fight)
    yield from fight.system.rest(fight, seconds, sleep)


@COMMANDS.declare("finish", in_fight=True)
def finish(fight: AnyFight) -> None:
    """Close the fight, by victory or truce."""
    fight.state.phase = "finished"
    fight.begin_turn(None)
    ending = "The fight is over" if fight.state.announced else verdict(fight)
    fight.log(ending, public=verdict_is_public(fight) or "The fight is over", about=())


def require_someone(fight: AnyFight) -> None:
    if not fight.anyone_left:
        raise Refusal("Nobody is left who can take a turn")
