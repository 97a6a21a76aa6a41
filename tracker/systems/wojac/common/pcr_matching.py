"""Non-players who spend as much PCr as a foe has, in time for it to count (86, 417-419).

One point more than a foe decides most duels, and buys the turns in which he could have answered.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.views.choices import RULING, Choice, Menu
from tracker.systems.wojac.common.metabolism import boost, waits_in_the_fog, why_not_boost
from tracker.systems.wojac.common.sheet import UNAWARE, Body, BodyFight

MATCH_WITHIN = 12.0  # Metres at which a foe who has spent more may be upon them in two segments.


class Shortfall(NamedTuple):
    body: Body
    foe: Body
    points: int


def points_to_match(fight: BodyFight, body: Body, foe: Body, within: float = MATCH_WITHIN) -> int:
    """Or as many as there are left."""
    behind = min(foe.pcr_in_force - body.pcr_in_force, body.pcr)
    if behind <= 0 or not _is_willing(fight, body) or body.distance_to(foe) > within:
        return 0
    if waits_in_the_fog(fight, body) and not fight.party_sight.is_clear(body.at, foe.at):
        return 0
    return 0 if why_not_boost(fight.rules, body, 0, behind) else behind


def _is_willing(fight: BodyFight, body: Body) -> bool:
    """Someone who has spent none is keeping them on purpose, unless it was for this."""
    saves_it = fight.rules.metabolism.match_pcr or waits_in_the_fog(fight, body)
    was_waiting = saves_it and body.auto_pcr and not body.conserving
    return bool(body.pcr_in_force or was_waiting)


def _shortfalls(fight: BodyFight, within: float) -> Iterator[Shortfall]:
    """Each looks to the nearest foe alone, so one player cannot drain a whole company."""
    standing = [each for each in fight.fighters if each.takes_turns]
    most = max([each.pcr_in_force for each in standing], default=0)
    for body in standing:
        if body.player or body.pcr_in_force == most or not body.pcr or body.has(UNAWARE):
            continue
        foes = [each for each in fight.foes_of(body) if not each.hidden]
        foe = min(foes, key=body.distance_to, default=None)
        if foe and (points := points_to_match(fight, body, foe, within)):
            yield Shortfall(body, foe, points)


def match_pcr(fight: BodyFight, within: float) -> bool:
    """Under the house rule, whoever has been outspent catches up. True if anyone did."""
    if not fight.rules.metabolism.match_pcr:
        return False
    matched = False
    while shortfalls := list(_shortfalls(fight, within)):
        for body, _, points in shortfalls:
            boost(fight, [body], lactate=0, pcr=points)
        matched = True
    return matched


def offer_matching(fight: BodyFight, within: float) -> Choice | None:
    """The house rule is offered when it would first make a difference."""
    if fight.rules.metabolism.match_pcr:
        return None
    if (first := next(_shortfalls(fight, within), None)) is None:
        return None
    text = f"{first.foe.name} has spent more PCr than {first.body.name}. Do non-players match it?"
    rule = Choice("match it", "rule metabolism.match_pcr on", "now, and all fight", key="y")
    return Choice("match PCr", Menu(text, lambda: [rule]), by=RULING)
