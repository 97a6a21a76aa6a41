"""Declared attacks: what they provoke, what spoils them, and how they land (476-480, 788-791)."""

from tracker.engine.actions.questions import Ask, Option, Rule, ask
from tracker.engine.dice.sums import Sum
from tracker.engine.numbers import percent
from tracker.systems.wojac.common import tug_of_war, weapon_contact
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.reach import is_last_resort
from tracker.systems.wojac.common.sheet import PRONE
from tracker.systems.wojac.common.strike_results import expend
from tracker.systems.wojac.common.strike_words import aim_of, label, noun, out_of_range
from tracker.systems.wojac.common.strikes import (
    favourite,
    parts_for,
    striking_distance,
    why_out_of_range,
    why_unable,
)
from tracker.systems.wojac.common.tables import Part
from tracker.systems.wojac.common.weapon_contact import Counter
from tracker.systems.wojac.countdown import movement
from tracker.systems.wojac.countdown.automatic_attacks import is_alert, offer_automatic, price
from tracker.systems.wojac.countdown.hit_rolls import roll_attack
from tracker.systems.wojac.countdown.movement_plans import Plan, plan_approach, striking_gap
from tracker.systems.wojac.countdown.prices import attack_cost, effort_cost, with_steadying
from tracker.systems.wojac.countdown.state import Blow, CountdownFight, Fighter, Task
from tracker.systems.wojac.countdown.tasks import begin_task, begin_walk


def blow_of(target: Fighter, strike: Strike) -> Blow:
    means = strike.means
    return Blow(target=target.id, attack=means.attack, part=strike.part, weapon=means.weapon)


def strike_of(fight: CountdownFight, attacker: Fighter, blow: Blow) -> Strike | None:
    """None if its weapon is gone. A pole uses whichever piece of it now reaches."""
    distance = attacker.distance_to(fight.state.combatants[blow.target])
    found = [
        Strike(way, blow.part)
        for way in abilities_of(fight.rules, attacker).means
        if way.attack == blow.attack and way.weapon == blow.weapon
        if blow.part in parts_for(fight.rules, way)
    ]
    return min(found, key=lambda each: not each.means.span.holds(distance), default=None)


def cost_from_here(
    fight: CountdownFight, attacker: Fighter, target: Fighter, strike: Strike
) -> Sum:
    rules, distance = fight.rules, striking_distance(strike.means, attacker.distance_to(target))
    cost = attack_cost(rules, abilities_of(rules, attacker), strike, distance)
    return with_steadying(rules, attacker, cost)


def plan_charge(
    fight: CountdownFight, attacker: Fighter, target: Fighter, strike: Strike
) -> Plan | None:
    """The walk that a melee attack from beyond its reach begins with (496)."""
    too_near = attacker.distance_to(target) < strike.means.span.near
    if strike.means.is_missile or too_near or not why_out_of_range(fight, attacker, target, strike):
        return None
    plan = plan_approach(fight, attacker, target, striking_gap(strike))
    plan.walk.blow = blow_of(target, strike)
    plan.walk.blow_cost = price(fight, attacker, target, strike)
    return plan


def begin_blow(
    fight: CountdownFight, attacker: Fighter, target: Fighter, strike: Strike, forced: bool = False
) -> Rule[None]:
    if not attacker.follows(target):
        movement.stop_following(fight, attacker)
    task = Task(
        deed="attack", blow=blow_of(target, strike), at_foe=target.takes_turns, forced=forced
    )
    cost = cost_from_here(fight, attacker, target, strike)
    begin_task(fight, attacker, task, cost, f"aims a {noun(strike)} at {aim_of(target, strike)}")
    yield from _provoke(fight, attacker, target, strike)


def _provoke(
    fight: CountdownFight, attacker: Fighter, target: Fighter, strike: Strike
) -> Rule[None]:
    rules, means = fight.rules, strike.means
    if target.side == attacker.side or means.is_missile:
        return
    weapon = rules.weapons.get(means.weapon)
    theirs = abilities_of(rules, target)
    # A tug at a tangled weapon pulls its point in (515).
    tugs = attacker.entangling == target.id and tug_of_war.has_tangled_point(fight, target)
    if tugs or weapon_contact.is_outmatched(abilities_of(rules, attacker), theirs, means):
        yield from strike_first(fight, target, attacker, "first")
    elif weapon and weapon.is_cord and means.family and not rules.is_old:
        yield from _meet_the_cord(fight, target, attacker, means.weapon)


def meet_the_pull(fight: CountdownFight, owner: Fighter) -> Rule[None]:
    """Whoever has a point tangled in a cord may let it be pulled into its owner (515)."""
    caught = fight.find(owner.entangling)
    if caught and is_alert(fight, caught) and tug_of_war.has_tangled_point(fight, caught):
        tug_of_war.ride_the_pull(fight, caught, owner)
        yield from strike_first(fight, caught, owner, "as the cord pulls")


def strike_first(
    fight: CountdownFight, striker: Fighter, target: Fighter, moment: str, part: Part | None = None
) -> Rule[None]:
    """An automatic attack, and whatever it does to the action that provoked it."""
    was_prone = target.has(PRONE)
    if (yield from offer_automatic(fight, striker, target, moment, part)):
        yield from _stagger(fight, target, was_prone)


def land_blow(fight: CountdownFight, attacker: Fighter, blow: Blow, forced: bool) -> Rule[None]:
    target, strike = fight.state.combatants[blow.target], strike_of(fight, attacker, blow)
    if strike is None or (not forced and why_unable(fight, attacker, target, strike)):
        fight.log(f"{attacker.name}'s attack on {target.name} comes to nothing", public=True)
    elif not forced and why_out_of_range(fight, attacker, target, strike):
        fight.log(out_of_range(attacker, target, strike), public=True)
        attacker.marks.append((fight.state.count, "o"))
        expend(fight, attacker, target, strike.means)
    else:
        was_prone, was_at = target.has(PRONE), target.at
        if strike.means.displaces:
            movement.log_trail(fight, target)
        yield from roll_attack(fight, attacker, target, strike)
        if target.at != was_at:
            movement.bring_up_short(fight, target)
        yield from _stagger(fight, target, was_prone)


def call_off(fight: CountdownFight, attacker: Fighter, why: str) -> None:
    """An attack that is lost or cancelled is still paid for (479)."""
    attacker.task = None
    fight.log(f"{attacker.name} {why}", public=True)


def _stagger(fight: CountdownFight, victim: Fighter, was_prone: bool) -> Rule[None]:
    """A fall ends a walk or an attack, and a lost weapon leaves a choice (478)."""
    is_felled = victim.has(PRONE) and not was_prone
    if is_felled or not victim.takes_turns:
        yield from movement.knock_down(fight, victim)
    if victim.status != "active":
        return
    if is_felled:
        if victim.blow:
            call_off(fight, victim, "is down, and the attack is lost")
    elif victim.blow and strike_of(fight, victim, victim.blow) is None:
        yield from _press_on_or_cancel(fight, victim, victim.blow)


def _press_on_or_cancel(fight: CountdownFight, attacker: Fighter, blow: Blow) -> Rule[None]:
    rules, target = fight.rules, fight.state.combatants[blow.target]

    def fallback() -> Strike:
        ways = [way for way in abilities_of(rules, attacker).means if not is_last_resort(way)]
        return favourite(rules, attacker, ways)

    def provokes() -> bool:
        return weapon_contact.is_outmatched(
            abilities_of(rules, attacker), abilities_of(rules, target), fallback().means
        )

    def question() -> Ask | None:
        if attacker.opportunity != "ask":
            return None
        text = f"{attacker.name} is disarmed. Go on with the attack?"
        going_on = f"go on: {label(fallback(), abilities_of(rules, attacker))}"
        options = [
            Option("yes", going_on, f"{target.name} strikes first" if provokes() else ""),
            Option("no", "cancel it", "its points are spent all the same"),
        ]
        return Ask("disarmed", attacker, text, options, "no" if provokes() else "yes", text)

    answer = (yield from ask(question)) or ("no" if provokes() else "yes")
    strike, walk = fallback(), attacker.walk
    if answer == "no":
        if walk:
            movement.break_off(fight, attacker)
            attacker.spend(walk.blow_cost)
        call_off(fight, attacker, "cancels the attack")
    elif walk and (charge := plan_charge(fight, attacker, target, strike)):
        begin_walk(fight, attacker, charge, f"charges on for a {noun(strike)}")
    elif walk:
        yield from begin_blow(fight, attacker, target, strike)
    elif attacker.task:
        attacker.task.blow = blow_of(target, strike)
        yield from _provoke(fight, attacker, target, strike)


def _meet_the_cord(
    fight: CountdownFight, defender: Fighter, attacker: Fighter, cord: str
) -> Rule[None]:
    """A long weapon may knock a string or chain aside, tangle it or cut it (513-517)."""
    rules = fight.rules

    def open_to() -> dict[Counter, int]:
        found = weapon_contact.counters(rules.weapons[cord], abilities_of(rules, defender))
        return found if is_alert(fight, defender) else {}

    def option(word: str, counter: Counter) -> Option:
        mine, theirs = abilities_of(rules, defender), abilities_of(rules, attacker)
        *_, need = weapon_contact.counter_sums(mine, theirs, open_to()[counter])
        chance = rules.die.at_least(need)
        detail = f"{percent(chance)} · {effort_cost(rules, mine).total:g} MP"
        return Option(word, f"{counter} the {cord}", detail)

    def question() -> Ask | None:
        if defender.opportunity != "ask" or not open_to():
            return None
        rarer = [option(each, each) for each in open_to() if each != "parry"]
        options = [option("yes", "parry"), *rarer, Option("no", "hold back")]
        text = f"{defender.name} may meet {attacker.name}'s {cord}"
        return Ask("opportunity", defender, text, options, "yes", text)

    answer = (yield from ask(question)) or "yes"
    counter = next((each for each in open_to() if answer in (each, "yes")), None)
    if counter is None:
        if weapon_contact.outlengths(abilities_of(rules, defender), rules.weapons[cord]):
            yield from strike_first(fight, defender, attacker, "on the arm", part="arm")
        return
    defender.spend(effort_cost(rules, abilities_of(rules, defender)).total)
    outcome = yield from weapon_contact.meet_cord(
        fight, defender, attacker, cord, counter, open_to()[counter]
    )
    defender.marks.append((fight.state.count, "×" if outcome == "stopped" else "o"))
    if outcome == "missed":
        return
    call_off(fight, attacker, f"loses the attack with the {cord}")
    if outcome == "snared":
        yield from strike_first(fight, attacker, defender, "while the arm is caught")
    elif not weapon_contact.has_sharp_sidearm(abilities_of(rules, attacker)):
        yield from strike_first(fight, defender, attacker, "past the cord")
