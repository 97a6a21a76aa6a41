"""Where the autopilot walks and whom it may strike, under each lasting order."""

from tracker.engine.choices import Suggestion
from tracker.engine.fight import Fight, S
from tracker.engine.language.words import quote
from tracker.engine.rules import R
from tracker.engine.walking.pace import why_not_walk
from tracker.engine.walking.plans import FOES_WEIGHED, approach, gets_anywhere, retreat, walk_to
from tracker.engine.walking.reach import W, nearest_foes, reaches


def targets(fight: Fight[S, W, R], walker: W) -> list[W]:
    """The foes in reach whom the walker's lasting orders allow them to strike, nearest first."""
    if walker.orders and walker.orders.kind == "walk":
        return []
    return [foe for foe in _quarry(fight, walker) if reaches(fight, walker, foe)]


def _quarry(fight: Fight[S, W, R], walker: W) -> list[W]:
    foes = nearest_foes(fight, walker)
    ordered = [foe for foe in foes if walker.orders and walker.orders.target == foe.id]
    return ordered or foes


def footwork(fight: Fight[S, W, R], walker: W) -> Suggestion | None:
    """The autopilot's walk, if it should take one before it strikes.

    Under `hold` it never does, and under `ambush` only to strike in this very turn.
    """
    orders = walker.orders
    if why_not_walk(fight, walker) or (orders and orders.kind == "hold"):
        return None
    if walker.status == "fleeing":
        return Suggestion("move away", "flee") if gets_anywhere(retreat(fight, walker)) else None
    if orders and orders.goal is not None:
        onward = gets_anywhere(walk_to(fight, walker, orders.goal))
        return Suggestion(f"move {orders.goal}", f"walk on to {orders.goal}") if onward else None
    if walker.walked and targets(fight, walker):
        return None
    for foe in (targets(fight, walker) or _quarry(fight, walker))[:FOES_WEIGHED]:
        walk = approach(fight, walker, foe)
        if walk is None or (orders and orders.kind == "ambush" and not walk.arrives):
            continue
        if not gets_anywhere(walk):
            return None
        verb = "find better ground by" if reaches(fight, walker, foe) else "close with"
        return Suggestion(f"move to {quote(foe.name)}", f"{verb} {foe.name}")
    return None
