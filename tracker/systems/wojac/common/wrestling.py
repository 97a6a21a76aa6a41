"""Trips, holds, ground fighting, disarming, restraining and escaping (160-166, 538-544)."""

from tracker.engine.actions.questions import Ask, Option, Rule, ask, roll_to_reach
from tracker.engine.numbers import round_down
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.burdens import put_down
from tracker.systems.wojac.common.checks import check, with_roll
from tracker.systems.wojac.common.hands import drop, tangled_weapon
from tracker.systems.wojac.common.hit_rolls import Stance, Strike, grappling, resisting
from tracker.systems.wojac.common.pits import chance_to_climb_out, climb_out
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.common.sheet import (
    HELD,
    IN_A_PIT,
    PINNED,
    PRONE,
    RESTRAINED,
    SNARED,
    TANGLED,
    Body,
    BodyFight,
)
from tracker.systems.wojac.common.wounds import knock_out, nick

BONDS = (HELD, SNARED, TANGLED, PINNED, IN_A_PIT)


def holder_of(fight: BodyFight, body: Body) -> Body | None:
    return next((other for other in fight.fighters if other.holding == body.id), None)


def entangler_of(fight: BodyFight, body: Body) -> Body | None:
    return next((other for other in fight.fighters if other.entangling == body.id), None)


def partner_of(fight: BodyFight, body: Body) -> Body | None:
    """Whoever this fighter is wrestling with."""
    if body.holding:
        return fight.find(body.holding)
    return holder_of(fight, body) if body.conditions else None


def restraint_of(fight: BodyFight, body: Body) -> str | None:
    items = fight.rules.items
    return next((name for name in body.carries if name in items and items[name].restrains), None)


def why_not_wrestle(fight: BodyFight, attacker: Body, target: Body, strike: Strike) -> str | None:
    attack = strike.means.attack
    if attack == "trip" and target.has(PRONE):
        return f"{target.name} is already prone"
    if strike.means.is_at_gear and not target.wields:
        return f"{target.name} holds nothing"
    if attack == "restrain":
        return _why_not_restrain(fight, attacker, target)
    if attack in ("hold", "takedown"):
        return _why_not_hold(attacker, target, strike)
    return _why_not_displace(fight, attacker, target, attack) if strike.means.displaces else None


def _why_not_displace(fight: BodyFight, attacker: Body, target: Body, attack: str) -> str | None:
    if target.has(PINNED):
        return f"{target.name} is pinned to the spot"
    if attacker.has(HELD):
        return f"{attacker.name} must escape first"
    weight = abilities_of(fight.rules, target).weight.total
    if attack == "throw" and weight > abilities_of(fight.rules, attacker).deadlift.total:
        return f"{target.name} is too heavy for {attacker.name} to throw"
    return None


def _why_not_hold(attacker: Body, target: Body, strike: Strike) -> str | None:
    has_hold = attacker.holding == target.id
    if strike.part:
        return None if has_hold else f"{attacker.name} must hold {target.name} to choke"
    if attacker.has(HELD):
        return f"{attacker.name} must escape first"
    if has_hold and (strike.means.attack == "hold" or target.has(PRONE)):
        return f"{attacker.name} already holds {target.name}"
    if not has_hold and target.has(HELD):
        return f"{target.name} is already held"
    return None


def _why_not_restrain(fight: BodyFight, attacker: Body, target: Body) -> str | None:
    """It takes a helper, or the ground, to get a restraint on someone who resists (541-542)."""
    if target.has(RESTRAINED):
        return f"{target.name} is already restrained"
    if not restraint_of(fight, attacker):
        return f"{attacker.name} carries nothing to bind with"
    alone = attacker.holding == target.id and not target.has(PRONE)
    if target.takes_turns and (alone or not target.has(HELD)):
        return f"{target.name} must be held on the ground, or by someone else"
    return None


def overpower(fight: BodyFight, attacker: Body, target: Body, strike: Strike) -> Rule[None]:
    """What a wrestling attack does when it succeeds."""
    attack = strike.means.attack
    if attack == "trip":
        target.gain(PRONE)
        release(fight, target)
        release(fight, attacker)
    elif attack == "disarm":
        yield from _disarm(fight, attacker, target)
    elif attack == "restrain":
        _restrain(fight, attacker, target)
    elif strike.part and target.takes_turns:
        choke = fight.rules.wrestling.choke
        if not (yield from check(fight, target, "endurance", choke, "to stay awake")):
            knock_out(fight, target)
    elif attack in ("hold", "takedown"):
        _take_hold(fight, attacker, target, to_ground=attack == "takedown" or target.has(PRONE))


def choose_held(attacker: Body, target: Body, text: str) -> Rule[str | None]:
    """A player chooses between two things held (543); anyone else takes the first."""

    def question() -> Ask | None:
        if not (attacker.player and target.wields):
            return None
        options = [Option(item, f"the {item}") for item in dict.fromkeys(target.wields)]
        return Ask("disarm", attacker, text, options, target.wields[0], public=text)

    return (yield from ask(question)) or next(iter(target.wields), None)


def _disarm(fight: BodyFight, attacker: Body, target: Body) -> Rule[None]:
    text = f"What does {attacker.name} make {target.name} drop?"
    if item := (yield from choose_held(attacker, target, text)):
        fight.log(f"{target.name} drops the {item}", public=True)
        drop(fight, target, item)


def risk_accident(
    fight: BodyFight, attacker: Body, target: Body, means: Means, margin: int
) -> Rule[None]:
    """Wrestling with a sharp pole may cut the loser, and with a sharp cord either (500-501)."""
    weapon, rules = fight.rules.weapons.get(means.weapon), fight.rules.wrestling
    if weapon is None or weapon.head == "blunt" or means.is_at_gear:
        return
    if margin >= rules.graze:
        yield from nick(fight, target, means.weapon)
    elif weapon.is_cord and -margin >= rules.mishap:
        yield from nick(fight, attacker, means.weapon)


def _take_hold(fight: BodyFight, attacker: Body, target: Body, to_ground: bool) -> None:
    for wrestler in (attacker, target, holder_of(fight, target)):
        if wrestler and (wrestler is not attacker or attacker.holding != target.id):
            release(fight, wrestler)
    attacker.holding = target.id
    target.gain(HELD)
    if to_ground:
        attacker.gain(PRONE)
        target.gain(PRONE)


def _restrain(fight: BodyFight, attacker: Body, target: Body) -> None:
    if device := restraint_of(fight, attacker):
        attacker.carries.remove(device)
    target.gain(RESTRAINED)
    for item in list(target.wields):
        drop(fight, target, item)
    if target.takes_turns:
        fight.set_status(target, "yielded")


def release(fight: BodyFight, holder: Body) -> None:
    if held := fight.find(holder.holding):
        held.lose(HELD)
        fight.log(f"{holder.name} no longer holds {held.name}", public=True)
    holder.holding = None


def let_go_of_anyone(fight: BodyFight, body: Body) -> None:
    release(fight, body)
    put_down(fight, body)


def untangle(fight: BodyFight, entangler: Body) -> None:
    if caught := fight.find(entangler.entangling):
        caught.lose(TANGLED)
        caught.lose(SNARED)
        fight.log(f"{caught.name} is free of {entangler.name}'s cord", public=True)
    entangler.entangling = None


def bond_of(body: Body) -> str | None:
    """What an escape would be from."""
    return next((bond for bond in BONDS if body.has(bond)), None)


def captor_of(fight: BodyFight, body: Body) -> Body | None:
    """Whoever an escape must beat. A cord's owner must beat the one it is wound round."""
    return holder_of(fight, body) or entangler_of(fight, body) or fight.find(body.entangling)


def escape_need(fight: BodyFight, body: Body, captor: Body) -> int:
    mine = grappling(abilities_of(fight.rules, body), by_strength=True)
    theirs = resisting(abilities_of(fight.rules, captor), Stance(moving=True))
    return round_down(theirs.total - mine.total) + 1


def is_climbing_out(fight: BodyFight, body: Body) -> bool:
    """Whether a pit is all that is left to escape from."""
    return bond_of(body) == IN_A_PIT and captor_of(fight, body) is None


def chance_to_escape(fight: BodyFight, body: Body) -> float:
    if captor := captor_of(fight, body):
        return fight.rules.die.at_least(escape_need(fight, body, captor))
    return chance_to_climb_out(fight, body) if is_climbing_out(fight, body) else 1


def escape(fight: BodyFight, body: Body) -> Rule[None]:
    """A hold's own roll, reversed. A bond that nobody keeps up only takes the time."""
    if is_climbing_out(fight, body):
        yield from climb_out(fight, body)
        return
    if (captor := captor_of(fight, body)) is None:
        body.lose(bond_of(body) or "")
        fight.log(f"{body.name} pulls free", public=True)
        return

    def need() -> int:
        return escape_need(fight, body, captor)

    purpose = f"to break free of {captor.name}"
    die = abilities_of(fight.rules, body).die
    rolled = yield from roll_to_reach("escape", body, die, purpose, need)
    free = rolled.total >= need()
    told = f"{body.name} {'breaks' if free else 'fails to break'} free of {captor.name}"
    sums = [
        with_roll(grappling(abilities_of(fight.rules, body), by_strength=True), rolled),
        resisting(abilities_of(fight.rules, captor), Stance(moving=True)),
    ]
    fight.log(f"{told} (rolled {rolled.total}, needed {need()})", public=told, sums=sums)
    if free and captor.holding == body.id:
        release(fight, captor)
    elif free:
        untangle(fight, captor if captor.entangling == body.id else body)


def loosen(fight: BodyFight, body: Body) -> None:
    """End a hold or a tangle that this fighter can no longer keep up."""
    if body.holding:
        held, abilities = fight.find(body.holding), abilities_of(fight.rules, body)
        can_hold = body.status == "active" and abilities.can_grip and not abilities.helpless
        resists = held and held.has(HELD) and held.status not in ("dead", "escaped")
        if not (held and can_hold and resists and body.distance_to(held) <= abilities.lunge_reach):
            release(fight, body)
    if body.entangling:
        caught, abilities = fight.find(body.entangling), abilities_of(fight.rules, body)
        has_cord = body.takes_turns and any(weapon.is_cord for weapon in abilities.weapons)
        wound_on = caught and (caught.has(SNARED) or tangled_weapon(fight.rules, caught))
        if not (caught and has_cord and wound_on and caught.takes_turns):
            untangle(fight, body)


def why_not_stand(fight: BodyFight, fighter: Body) -> str | None:
    abilities = abilities_of(fight.rules, fighter)
    if abilities.lame:
        return f"{fighter.name} cannot stand on a useless leg"
    if abilities.wrestling or fighter.has(PINNED):
        return f"{fighter.name} must get free first"
    return None
