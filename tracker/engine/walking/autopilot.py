"""Where the autopilot walks and whom it may strike, under each lasting order."""

from itertools import islice

from tracker.engine.fight import Fight
from tracker.engine.fight_log import S
from tracker.engine.language.words import quote
from tracker.engine.rule_numbers.rules import R
from tracker.engine.space.nearby import foes_by_distance, foes_within
from tracker.engine.views.choices import Suggestion
from tracker.engine.walking.on_foot import game_of, why_not_walk
from tracker.engine.walking.plans import (
    FOES_WEIGHED,
    Walk,
    approach,
    gets_anywhere,
    retreat,
    walk_to,
)
from tracker.engine.walking.walker import W, reaches


def targets(fight: Fight[S, W, R], walker: W) -> list[W]:
    """The foes in reach whom the walker's lasting orders allow them to strike, nearest first."""
    if walker.orders and walker.orders.kind == "walk":
        return []
    near = _ordered_foe(fight, walker) or foes_within(fight, walker, walker.reach)
    return sorted((foe for foe in near if reaches(fight, walker, foe)), key=walker.distance_to)


def _ordered_foe(fight: Fight[S, W, R], walker: W) -> list[W]:
    """The one whom the walker is to keep attacking, or nobody."""
    target = fight.find(walker.orders.target) if walker.orders else None
    return [target] if target and target.takes_turns and target.side != walker.side else []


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
    foes = targets(fight, walker) or _ordered_foe(fight, walker) or foes_by_distance(fight, walker)
    for foe in islice(foes, FOES_WEIGHED):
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
