"""Where the autopilot walks and whom it may strike, under each lasting order."""

from tracker.engine.choices import Suggestion
from tracker.engine.fight import Fight, S
from tracker.engine.language.words import quote
from tracker.engine.rules import R
from tracker.engine.walking.pace import game_of, why_not_walk
from tracker.engine.walking.plans import (
    FOES_WEIGHED,
    Walk,
    approach,
    gets_anywhere,
    retreat,
    walk_to,
)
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
    return None if walker.walked and targets(fight, walker) else _closing(fight, walker)


def _closing(fight: Fight[S, W, R], walker: W) -> Suggestion | None:
    orders = walker.orders
    for foe in (targets(fight, walker) or _quarry(fight, walker))[:FOES_WEIGHED]:
        walk = approach(fight, walker, foe)
        if walk is None or (orders and orders.kind == "ambush" and not walk.arrives):
            continue
        if not gets_anywhere(walk):
            return None
        if orders is None and _had_better_wait(fight, walker, foe, walk):
            return Suggestion("end", f"keep the better ground, and let {foe.name} come")
        verb = "find better ground by" if reaches(fight, walker, foe) else "close with"
        return Suggestion(f"move to {quote(foe.name)}", f"{verb} {foe.name}")
    return None


def _had_better_wait(fight: Fight[S, W, R], walker: W, foe: W, walk: Walk) -> bool:
    """Whether to stay on better ground than the foe's, which only one of the two can have."""
    game = game_of(fight)
    here = game.worth_of(fight, walker.at, foe)
    if here <= max(game.worth_of(fight, walk.path[-1], foe), game.worth_of(fight, foe.at, walker)):
        return False
    free_to_come = foe.status == "active" and foe.orders is None and not why_not_walk(fight, foe)
    return free_to_come and not targets(fight, foe)
