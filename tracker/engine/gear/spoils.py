"""What a fight leaves to be taken."""

from collections import Counter
from collections.abc import Iterable

from tracker.engine.fight import AnyFight
from tracker.engine.fighters.aftermath import winners
from tracker.engine.gear.looting import Spoil
from tracker.engine.state import Combatant
from tracker.engine.text import listing


def spoils_of(fight: AnyFight) -> list[Spoil]:
    """What lies on the ground and on the fallen. A party that has won gathers its own unasked."""
    if (looting := fight.system.looting) is None:
        return []
    gatherers = {each.id for each in winners(fight)}
    found = [
        each for each in looting.dropped(fight) if not (each.owner and each.owner.id in gatherers)
    ]
    sides = {each.side for each in fight.fighters if each.player}
    for fighter in fight.fighters:
        is_beaten = fighter.status in ("unconscious", "yielded") and fighter.side not in sides
        if is_beaten or fighter.status == "dead":
            found += [Spoil(item, fighter) for item in looting.belongings(fight, fighter)]
    return found


def why_not_take(fight: AnyFight, spoil: Spoil, taker: Combatant) -> str | None:
    if taker.status != "active":
        return f"{taker.name} is {taker.status}, and can take nothing"
    looting = fight.system.looting
    return looting.why_not(fight, spoil, taker) if looting else None


def tally(spoils: Iterable[Spoil]) -> str:
    """Each item once, with how many there are."""
    counts = Counter(each.item for each in spoils)
    return listing(item if count == 1 else f"{item} ×{count}" for item, count in counts.items())
