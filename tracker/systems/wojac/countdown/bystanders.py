"""Whom an action may have changed, so that in a crowd the clock can pass over the rest."""

from tracker.engine.space.nearby import everyone_within
from tracker.systems.wojac.common.weapon_contact import longest_guard
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter

SMALL_FIGHT = 12  # Up to this many, looking at everyone is quicker than picking some out.
MARGIN = 2.0  # Metres beyond any weapon's reach, for a follower's lead.


def touched_by(
    fight: CountdownFight, actor: Fighter | None, target: Fighter | None = None
) -> list[Fighter]:
    """Those near the actor or the target, and whoever was after one of them who has fallen."""
    fighters = fight.fighters
    if actor is None or len(fighters) <= SMALL_FIGHT:
        return fighters
    if (distance := fight.reach_of_actions) is None:
        fight.reach_of_actions = longest_guard(fight) + MARGIN
        return fighters
    if target:
        distance += actor.distance_to(target)
    near = everyone_within(fight, actor.at, distance)
    fallen = {each.id for each in near if each.allowance and not each.takes_turns}
    if not fallen:
        return near
    ids = {each.id for each in near}
    ids.update(
        each.id
        for each in fighters
        for aim in (each.blow, each.following, each.walk)
        if aim and aim.target in fallen
    )
    return [each for each in fighters if each.id in ids]
