"""Attacks that give their target the first blow (26, 28, 54, 505-517)."""

from tracker.engine.actions.questions import Ask, Option, Rule, ask
from tracker.engine.numbers import figure, percent
from tracker.systems.wojac.common import tug_of_war
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.reach import FOOT, Means
from tracker.systems.wojac.common.weapon_contact import (
    Counter,
    counter_sums,
    counters,
    has_sharp_sidearm,
    is_outmatched,
    meet_cord,
    outlengths,
)
from tracker.systems.wojac.segments.opportunity import in_range, offer_lunge, offer_opportunity
from tracker.systems.wojac.segments.opportunity_limits import openings, record_counter
from tracker.systems.wojac.segments.points import mark, spend_ap
from tracker.systems.wojac.segments.state import Fighter, WojacFight


def provoke(fight: WojacFight, attacker: Fighter, target: Fighter, means: Means) -> Rule[bool]:
    """Whatever the target may do first. False if that spoils the attack."""
    mine, theirs = abilities_of(fight.rules, attacker), abilities_of(fight.rules, target)
    if target.side == attacker.side or (means.is_missile and not target.follows(attacker)):
        return True
    weapon = fight.rules.weapons.get(means.weapon)
    if weapon and weapon.is_cord and means.family and not attacker.follows(target):
        spoiled = yield from _counter(fight, target, attacker, means.weapon)
        if spoiled is not None:
            return not spoiled
    # A tug at a tangled weapon pulls its point in (515).
    tugs = attacker.entangling == target.id and tug_of_war.has_tangled_point(fight, target)
    if is_outmatched(mine, theirs, means) or tugs:
        yield from offer_opportunity(fight, target, attacker, "first")
    elif target.follows(attacker):
        if in_range(fight, target, attacker):
            yield from offer_opportunity(fight, target, attacker, "first")
        else:
            yield from offer_lunge(fight, target, attacker, "first")
    elif not mine.armed and means.limb != FOOT and not attacker.follows(target):
        yield from offer_opportunity(fight, target, attacker, "first", feet_only=True)
    return True


def meet_the_pull(fight: WojacFight, owner: Fighter) -> Rule[None]:
    """Whoever has a point tangled in a cord may let it be pulled into its owner (515)."""
    caught = fight.find(owner.entangling)
    if caught is None or caught.opportunity == "never":
        return
    if tug_of_war.has_tangled_point(fight, caught) and openings(fight, caught, owner):
        tug_of_war.ride_the_pull(fight, caught, owner)
        yield from offer_opportunity(fight, caught, owner, "as the cord pulls")


def _counter(
    fight: WojacFight, defender: Fighter, attacker: Fighter, cord: str
) -> Rule[bool | None]:
    """A long weapon may meet a cord. True if that stopped it; None if it was not tried."""
    rules = fight.rules

    def open_counters() -> dict[Counter, int]:
        abilities = abilities_of(rules, defender)
        allowed = openings(fight, defender, attacker, at_any_odds=True)
        able = any(way.weapon and not way.is_missile for way, _ in allowed)
        return counters(rules.weapons[cord], abilities) if able else {}

    def question() -> Ask | None:
        if defender.opportunity != "ask" or not (found := open_counters()):
            return None
        both_abilities = abilities_of(rules, defender), abilities_of(rules, attacker)
        options = []
        for word, threshold in found.items():
            chance = rules.die.at_least(counter_sums(*both_abilities, threshold)[2])
            detail = f"{percent(chance)} · {figure(rules.costs.counter)} AP"
            options.append(Option(word, f"{word} the {cord}", detail))
        yes, *others = options
        options = [yes._replace(word="yes"), *others, Option("no", "hold back"), yes]
        text = f"{defender.name} may meet {attacker.name}'s {cord}"
        return Ask("opportunity", defender, text, options, "yes", public=text)

    answer = (yield from ask(question)) or ("yes" if defender.opportunity == "always" else "no")
    found = open_counters()
    counter = next((each for each in found if answer in (each, "yes")), None)
    if counter is None:
        if outlengths(abilities_of(rules, defender), rules.weapons[cord]):
            yield from offer_opportunity(fight, defender, attacker, "on the arm", part="arm")
        return None
    record_counter(fight, defender)
    spend_ap(defender, rules.costs.counter)
    outcome = yield from meet_cord(fight, defender, attacker, cord, counter, found[counter])
    mark(defender, "×" if outcome == "stopped" else "o")
    if outcome == "snared":
        yield from offer_opportunity(fight, attacker, defender, "while the arm is caught")
    elif outcome == "stopped" and not has_sharp_sidearm(abilities_of(rules, attacker)):
        yield from offer_opportunity(fight, defender, attacker, "past the cord")
    return outcome != "missed"
