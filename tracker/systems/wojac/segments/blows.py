"""Declared attacks, which land on their victim's turn (lines 18-25)."""

from collections.abc import Callable

from tracker.engine.actions.questions import Rule
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.sheet import PRONE, UNAWARE
from tracker.systems.wojac.common.strike_results import expend
from tracker.systems.wojac.common.strike_words import aim_of, noun, out_of_range
from tracker.systems.wojac.common.strikes import (
    parts_for,
    why_not_strike,
    why_out_of_range,
    why_unable,
)
from tracker.systems.wojac.segments.following import in_initiative_order, stop_following
from tracker.systems.wojac.segments.opportunity import strike_now
from tracker.systems.wojac.segments.points import attack_cost, mark, spend_ap, why_no_ap
from tracker.systems.wojac.segments.provoked_attacks import provoke
from tracker.systems.wojac.segments.state import Blow, Fighter, WojacFight


def why_not_declare(fight: WojacFight, attacker: Fighter) -> str | None:
    if attacker.status != "active":
        return f"{attacker.name} is {attacker.status}"
    if attacker.blow or fight.state.this_turn.declared:
        return f"{attacker.name} has already declared an attack"
    return why_no_ap(fight, attacker)


def why_not_attack(
    fight: WojacFight, attacker: Fighter, target: Fighter, strike: Strike
) -> str | None:
    if target.status in ("dead", "escaped"):
        return f"{target.name} {'is dead' if target.status == 'dead' else 'has escaped'}"
    return why_not_declare(fight, attacker) or why_not_strike(fight, attacker, target, strike)


def begin_action(
    fight: WojacFight, actor: Fighter, why_not: Callable[[], str | None]
) -> Rule[bool]:
    """Anything but walking lets the waiting blows land first. False if they prevent it."""
    fight.forbid(why_not())
    start_acting(fight, actor)
    if not (yield from land_blows(fight, actor)):
        return True
    if actor.takes_turns and not fight.forced and (reason := why_not()):
        fight.log(f"Too late: {reason}")
        return False
    return actor.takes_turns


def start_acting(fight: WojacFight, actor: Fighter) -> None:
    fight.state.this_turn.acted = True
    stop_following(fight, actor)
    if actor.conditions:
        actor.lose(UNAWARE)


def declare(fight: WojacFight, attacker: Fighter, target: Fighter, strike: Strike) -> Rule[None]:
    """Someone who takes no turns is struck at once."""
    means, was_prone = strike.means, attacker.has(PRONE)
    fight.state.this_turn.declared = True
    cost = attack_cost(
        fight.rules, abilities_of(fight.rules, attacker), means, attacker.distance_to(target)
    )
    if not target.takes_turns:
        yield from strike_now(fight, attacker, target, strike)
        return
    fight.nobody_has.discard("blow")
    attacker.blow = Blow(
        target=target.id,
        attack=means.attack,
        part=strike.part,
        weapon=means.weapon,
        cost=cost,
        upright=not was_prone,
    )
    if fight.forced:
        barred = attacker.status != "active" or why_not_strike(fight, attacker, target, strike)
        attacker.blow.forced = bool(barred)
    mark(attacker, "!")
    fight.log(f"{attacker.name} aims a {noun(strike)} at {aim_of(target, strike)}", public=True)
    if not (yield from provoke(fight, attacker, target, means)):
        _waste(fight, attacker, f"{attacker.name}'s {noun(strike)} is spoiled")
    elif attacker.has(PRONE) and not was_prone and attacker.takes_turns:
        _waste(fight, attacker, f"{attacker.name} is down, and the {noun(strike)} is lost")


def _waste(fight: WojacFight, attacker: Fighter, text: str) -> None:
    spend_ap(attacker, attacker.blow.cost if attacker.blow else 0)
    attacker.blow = None
    mark(attacker, "o")
    fight.log(text, public=True)


def strike_of(fight: WojacFight, attacker: Fighter, target: Fighter) -> Strike | None:
    """The declared blow, unless its weapon is gone. A pole uses whichever piece now reaches."""
    if (blow := attacker.blow) is None:
        return None
    ways = [
        way
        for way in abilities_of(fight.rules, attacker).means
        if (way.attack, way.weapon) == (blow.attack, blow.weapon)
        and blow.part in parts_for(fight.rules, way)
    ]
    ways.sort(key=lambda way: not way.span.holds(attacker.distance_to(target)))
    return Strike(ways[0], blow.part) if ways else None


def still_means_it(attacker: Fighter) -> bool:
    """Whoever has been broken or felled since declaring does not strike."""
    forced = attacker.blow is not None and attacker.blow.forced
    felled = attacker.blow is not None and attacker.blow.upright and attacker.has(PRONE)
    return attacker.takes_turns if forced else attacker.status == "active" and not felled


def lapse(fight: WojacFight, attacker: Fighter) -> None:
    """A blow that lapses is not paid for. Only a fall leaves that in need of saying."""
    if attacker.status == "active" and not still_means_it(attacker):
        fight.log(f"{attacker.name} is down, and the attack lapses", public=True)
    attacker.blow = None


def attackers_of(fight: WojacFight, target: Fighter) -> list[Fighter]:
    if not (aiming := fight.those_with("blow")):
        return []
    found = [each for each in aiming if each.blow and each.blow.target == target.id]
    return in_initiative_order(fight, found)


def land_blows(fight: WojacFight, target: Fighter) -> Rule[bool]:
    """True if there were any."""
    attackers = attackers_of(fight, target)
    for attacker in attackers:
        strike = strike_of(fight, attacker, target)
        bound = not (attacker.blow and attacker.blow.forced)
        if not (still_means_it(attacker) and target.takes_turns):
            lapse(fight, attacker)
        elif strike is None or (bound and why_unable(fight, attacker, target, strike)):
            attacker.blow = None
            fight.log(f"{attacker.name}'s attack on {target.name} comes to nothing", public=True)
        elif bound and why_out_of_range(fight, attacker, target, strike):
            _waste(fight, attacker, out_of_range(attacker, target, strike))
            expend(fight, attacker, target, strike.means)
        else:
            attacker.blow = None
            yield from strike_now(fight, attacker, target, strike)
    return bool(attackers)
