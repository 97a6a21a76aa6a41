"""Declaring an action. It is paid for at once, and takes effect when its points have passed."""

from tracker.engine.dice.sums import Sum
from tracker.systems.wojac.common.sheet import UNAWARE
from tracker.systems.wojac.countdown.automatic_attacks import provoked_by
from tracker.systems.wojac.countdown.movement import break_off, stop_following, when
from tracker.systems.wojac.countdown.movement_plans import Plan
from tracker.systems.wojac.countdown.prices import steadied
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter, Task


def note_acting(fight: CountdownFight, actor: Fighter) -> None:
    fight.state.acted = True
    if actor is fight.active:
        actor.last_turn = fight.state.turns


def _declare(fight: CountdownFight, actor: Fighter, cost: Sum, does: str) -> int:
    """The count at which it will end. Nothing takes no time, so the count always moves on."""
    points = max(1, int(cost.total))
    actor.spend(points)
    actor.lose(UNAWARE)
    note_acting(fight, actor)
    ends, told = fight.state.count - points, f"{actor.name} {does}"
    fight.log(f"{told} ({points} MP, done {when(ends)})", public=told, sums=[cost])
    return ends


def begin_task(fight: CountdownFight, actor: Fighter, task: Task, cost: Sum, does: str) -> None:
    """`does` reads on from the actor's name."""
    break_off(fight, actor)
    if task.deed in ("circle", "stop"):
        stop_following(fight, actor)
    else:
        actor.motion = steadied(fight.rules, actor)
    task.ends = _declare(fight, actor, cost, does)
    actor.task = task


def begin_walk(fight: CountdownFight, walker: Fighter, plan: Plan, does: str) -> None:
    break_off(fight, walker)
    stop_following(fight, walker)
    walk = plan.walk
    walk.braved = [foe.id for foe in provoked_by(fight, walker, plan.path)]
    walk.ends = _declare(fight, walker, plan.cost, does)
    first = int(plan.cost.terms[0].value)
    walk.resumes = fight.state.count - (first if walk.legs else max(1, first))
    walker.walk = walk
