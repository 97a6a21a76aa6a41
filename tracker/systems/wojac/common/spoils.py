"""What can be taken once a fight is over. It goes into the pack, and weighs there."""

from tracker.engine.gear.looting import Looting, Spoil
from tracker.systems.wojac.common import hands
from tracker.systems.wojac.common.sheet import MOST_CARRIED, Body, BodyFight


def _dropped(fight: BodyFight) -> list[Spoil]:
    gear = fight.rules.gear()
    return [
        Spoil(thing.item, fight.find(thing.owner), is_on_the_ground=True)
        for thing in fight.state.dropped
        if thing.item in gear
    ]


def _belongings(_: BodyFight, body: Body) -> list[str]:
    """A beast's armour is its hide."""
    worn = body.armour if body.anatomy.has_hands else []
    return [*body.wields, *worn, *body.carries]


def _why_not(fight: BodyFight, _: Spoil, taker: Body) -> str | None:
    if len(taker.carries) >= MOST_CARRIED:
        return f"{taker.name} cannot carry more than {MOST_CARRIED} things"
    return hands.why_not_pick_up(fight, taker)


def _take(fight: BodyFight, spoil: Spoil, taker: Body) -> None:
    item, owner, is_on_the_ground = spoil
    if not is_on_the_ground and item in owner.armour:
        owner.armour.remove(item)
    else:
        if not is_on_the_ground:
            hands.drop(fight, owner, item)
        thing = next(
            each
            for each in reversed(fight.state.dropped)
            if each.item == item and fight.find(each.owner) is owner
        )
        fight.state.dropped.remove(thing)
        if thing.unloaded:
            taker.unloaded.append(item)
    taker.carries.append(item)


LOOTING = Looting(_dropped, _belongings, _why_not, _take)
