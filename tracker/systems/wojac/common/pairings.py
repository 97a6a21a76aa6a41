"""Keeping what is worked out about one fighter's attacks on another."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.sheet import B, BodyFight
from tracker.systems.wojac.common.wrestling import partner_of

MOST_KEPT = 16_384

F = TypeVar("F", bound=BodyFight)
T = TypeVar("T")
Rest = TypeVarTuple("Rest")


def kept_by_pairing(work: Callable[[F, B, B, *Rest], T]) -> Callable[[F, B, B, *Rest], T]:
    """For a function of a fight, an attacker and a target, whose result must not be changed.

    Of the fighters it may read only their abilities, and what `why_unable` reads.
    """
    kept: dict[Hashable, T] = {}

    @wraps(work)
    def look_up(fight: F, attacker: B, target: B, /, *rest: *Rest) -> T:
        if attacker.entangling or attacker.unloaded or partner_of(fight, attacker):
            return work(fight, attacker, target, *rest)
        rules = fight.rules
        key = abilities_of(rules, attacker), abilities_of(rules, target), rest
        if (found := kept.get(key)) is None:
            if len(kept) >= MOST_KEPT:
                kept.clear()
            found = kept[key] = work(fight, attacker, target, *rest)
        return found

    return look_up
