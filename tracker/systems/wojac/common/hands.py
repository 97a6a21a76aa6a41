"""What is in a fighter's hands, and what lies on the ground."""

from tracker.engine.errors import Refusal
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import TOLERANCE, Point
from tracker.engine.text import fold, listing, pick
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.gear import INCH
from tracker.systems.wojac.common.reach import ReachRange
from tracker.systems.wojac.common.sheet import MOST_CARRIED, TANGLED, Body, BodyFight, Dropped
from tracker.systems.wojac.common.tables import BodyRules
from tracker.systems.wojac.common.terrain import can_touch

GUARD_LEEWAY = 0.01  # Metres, since distances are shown and typed to the centimetre.


def fits_hand(rules: BodyRules, item: str) -> bool:
    return item in rules.weapons or item in rules.shields


def why_handless(body: Body) -> str | None:
    return None if body.anatomy.has_hands else f"{body.name} has no hands"


def why_no_hand(fight: BodyFight, body: Body) -> str | None:
    if len(body.wields) >= abilities_of(fight.rules, body).hands:
        return why_handless(body) or f"{body.name} has no hand free"
    return None


def why_not_pick_up(fight: BodyFight, body: Body) -> str | None:
    """Even what goes into the pack takes a hand, or jaws (219)."""
    if not abilities_of(fight.rules, body).can_grip:
        return why_handless(body) or f"Neither of {body.name}'s hands works"
    return None


def take_in_hand(rules: BodyRules, body: Body, item: str) -> None:
    """A weapon goes before a shield, which is where a blow to the arm finds it."""
    body.wields = sorted([*body.wields, item], key=lambda name: name in rules.shields)


def let_go(body: Body, item: str) -> None:
    body.wields.remove(item)
    if not body.wields:
        body.guard = 0.0


def drop(fight: BodyFight, body: Body, item: str, at: Point | None = None) -> None:
    """Let something fall: from the hand if it is there, or else from the pack."""
    if item == tangled_weapon(fight.rules, body):
        body.lose(TANGLED)
    if item in body.wields:
        let_go(body, item)
    else:
        body.carries.remove(item)
    unloaded = item in body.unloaded
    if unloaded:
        body.unloaded.remove(item)
    place = (at or body.at).quantised()
    fight.state.dropped.append(Dropped(item=item, at=place, unloaded=unloaded, owner=body.id))


def destroy(fight: BodyFight, body: Body, item: str) -> None:
    """Something in the hand is gone for good."""
    drop(fight, body, item)
    fight.state.dropped.pop()


def within_grasp(fight: BodyFight, body: Body) -> list[Dropped]:
    """What lies within a step, the nearest first."""
    step, gear = fight.rules.frame.leg * body.size * INCH + TOLERANCE, fight.rules.gear()
    near = [
        thing
        for thing in fight.state.dropped
        if thing.at.distance_to(body.at) <= step
        and thing.item in gear
        and can_touch(fight, body.at, thing.at)
    ]
    return sorted(near, key=lambda thing: thing.at.distance_to(body.at))


def pick_up(fight: BodyFight, body: Body, thing: Dropped) -> None:
    """Into a free hand if it belongs there, or else into the pack."""
    fight.state.dropped.remove(thing)
    if fits_hand(fight.rules, thing.item) and not why_no_hand(fight, body):
        take_in_hand(fight.rules, body, thing.item)
    else:
        body.carries.append(thing.item)
    if thing.unloaded:
        body.unloaded.append(thing.item)


def gather_dropped(fight: BodyFight, body: Body) -> None:
    """Take back all that this fighter dropped or threw, wherever it lies."""
    gear, gathered = fight.rules.gear(), []
    for thing in list(fight.state.dropped):
        if thing.owner == body.id and thing.item in gear and len(body.carries) < MOST_CARRIED:
            pick_up(fight, body, thing)
            gathered.append(f"the {thing.item}")
    if gathered:
        fight.log(f"{body.name} picks up {listing(gathered)}", public=True)


def require_not_natural(body: Body, word: str | None) -> None:
    gear = [fold(item) for item in body.wields + body.carries]
    if word and fold(word) in body.natural and fold(word) not in gear:
        raise Refusal(f"The {fold(word)} cannot be parted from {body.name}'s body")


def item_meant(word: str | None, items: list[str], whose: str) -> str:
    """The item that a word means among these, or else the first."""
    if not items:
        raise Refusal(f"{whose} nothing")
    if word is None:
        return items[0]
    if not any(fold(item).startswith(fold(word)) for item in items):
        raise Refusal(f"{whose} only: {listing(dict.fromkeys(items))}", "name")
    return pick("item", word, dict.fromkeys(items))


def require_room(fighter: Body) -> None:
    if len(fighter.carries) >= MOST_CARRIED:
        raise Refusal(f"{fighter.name} cannot carry more than {MOST_CARRIED} things")


def empty_weapon(fighter: Body) -> str | None:
    return next((name for name in fighter.wields if name in fighter.unloaded), None)


def why_not_reload(fighter: Body) -> str | None:
    return None if fighter.ammunition else f"{fighter.name} has no ammunition left"


def reload(fighter: Body, weapon: str) -> None:
    fighter.unloaded = [name for name in fighter.unloaded if name != weapon]
    fighter.ammunition = max(0, fighter.ammunition - 1)


def require_guard_within(span: ReachRange, distance: float) -> None:
    if not span.near - GUARD_LEEWAY <= distance <= span.far + GUARD_LEEWAY:
        raise Refusal(f"The guard can be {figure(span.near)} m to {figure(span.far)} m", "value")


def hold_guard(body: Body, span: ReachRange, distance: float) -> None:
    """A guard at full length is kept as 0."""
    body.guard = 0.0 if distance >= span.far - GUARD_LEEWAY else distance


def tangled_weapon(rules: BodyRules, body: Body) -> str | None:
    """The one that a cord is wound round: the first that is long enough to have met it."""
    if not body.has(TANGLED):
        return None
    held = [(name, rules.weapons[name]) for name in body.wields if name in rules.weapons]
    long = rules.hitting.long_weapon
    able = [
        name
        for name, each in held
        if each.is_melee and not each.is_cord and each.full_length >= long
    ]
    return able[0] if able else None
