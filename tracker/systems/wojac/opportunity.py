"""Attacks of opportunity and lunges: offering them, and making them (16-28, 74-83, 481-517)."""

from tracker.engine.geometry import TOLERANCE, length_of
from tracker.engine.numbers import figure, percent
from tracker.engine.questions import Ask, Option, Rule, ask
from tracker.systems.wojac.body.form import form_of
from tracker.systems.wojac.body.gear import INCH
from tracker.systems.wojac.body.ground import can_shoot, can_touch, travel
from tracker.systems.wojac.body.hitting import Strike
from tracker.systems.wojac.body.provoking import (
    Counter,
    block,
    blocking_shield,
    counter_sums,
    counters,
    is_outmatched,
    meet_cord,
)
from tracker.systems.wojac.body.reach import FOOT, Means
from tracker.systems.wojac.body.striking import resolve
from tracker.systems.wojac.body.ways import straight_way
from tracker.systems.wojac.limits import is_alert, left_this_round, openings, record, this_segment
from tracker.systems.wojac.points import (
    attack_cost,
    do_footwork,
    log_walk,
    mark,
    spend_ap,
    spend_mp,
    stance_of,
)
from tracker.systems.wojac.state import Fighter, WojacFight
from tracker.systems.wojac.tactics import Offer, choose_strike


def strike_now(fight: WojacFight, attacker: Fighter, target: Fighter, strike: Strike) -> Rule[None]:
    """Pay for an attack and roll it."""
    form, distance = form_of(fight.rules, attacker), attacker.distance_to(target)
    spend_ap(attacker, attack_cost(fight.rules, form, strike.means, distance))
    if target is fight.active:
        do_footwork(fight, target)
    hit = yield from resolve(fight, attacker, target, strike, stance_of(fight, target, attacker))
    mark(attacker, "×" if hit else "o")


def take(
    fight: WojacFight, striker: Fighter, target: Fighter, strike: Strike, lunge: bool = False
) -> Rule[None]:
    """Make an attack of opportunity. A tall, clear shield stops one in each turn (482)."""
    record(fight, striker, target, strike.means, lunge)
    if strike.means.limb == FOOT:
        spend_mp(striker, fight.rules.costs.kick_mp)
    shield = blocking_shield(fight, target, strike.means)
    if shield is None or fight.state.this_turn.blocked:
        yield from strike_now(fight, striker, target, strike)
        return
    fight.state.this_turn.blocked = True
    form, distance = form_of(fight.rules, striker), striker.distance_to(target)
    spend_ap(striker, attack_cost(fight.rules, form, strike.means, distance))
    spend_ap(target, fight.rules.costs.block)
    mark(striker, "o")
    yield from block(fight, striker, target, strike.means, shield)


def in_range(fight: WojacFight, striker: Fighter, target: Fighter) -> list[Means]:
    """The means with which an opportunity could be taken as the two stand."""
    distance = striker.distance_to(target)
    ways = [way for way, span in openings(fight, striker, target) if span.holds(distance)]
    if not ways or not target.takes_turns or not can_shoot(fight, striker.at, target.at):
        return []
    touches = can_touch(fight, striker.at, target.at)
    return [way for way in ways if touches or way.is_missile]


def _allowance(fight: WojacFight, striker: Fighter, target: Fighter, ways: list[Means]) -> str:
    if fight.quiet or striker.follows(target):
        return ""
    return f" ({left_this_round(fight, striker, ways[0].is_missile).total:g} left this round)"


def offer_opportunity(
    fight: WojacFight, striker: Fighter, target: Fighter, when: str, feet_only: bool = False
) -> Rule[bool]:
    """False if it was there to take, and was declined."""

    def ways() -> list[Means]:
        found = in_range(fight, striker, target)
        return [way for way in found if way.limb == FOOT] if feet_only else found

    if striker.opportunity == "never" or not (found := ways()):
        return True
    text = f"{striker.name} may strike {target.name} {when}"
    aside = _allowance(fight, striker, target, found)
    offer = Offer("opportunity", text, lambda: striker.opportunity, ways, aside)
    if strike := (yield from choose_strike(fight, striker, target, offer)):
        yield from take(fight, striker, target, strike)
    return strike is not None


# Lunges


def _leap(fight: WojacFight, fighter: Fighter) -> float:
    """How far a jumping lunge goes, if the movement points cover it (34, 81)."""
    form = form_of(fight.rules, fighter)
    affordable = fighter.mp >= form.air_time + fight.rules.costs.jump_mp
    return form.jump_speed.total * form.air_time * affordable


def lunge_length(fight: WojacFight, fighter: Fighter) -> float:
    """The farther of a step and a jump (82-83), or 0 for someone who cannot lunge now."""
    form = form_of(fight.rules, fighter)
    made = sum(each.lunge for each in this_segment(fight, fighter))
    if fighter.mp <= 0 or not form.nimble or made >= fight.rules.opportunities.lunges:
        return 0.0
    step = min(fight.rules.frame.leg * INCH, fighter.mp * form.speed.total)
    return max(step, _leap(fight, fighter))


def room_to_close(fight: WojacFight, fighter: Fighter, target: Fighter) -> float:
    """How far straight toward the target the movement points left will go."""
    form = form_of(fight.rules, fighter)
    covered, _ = travel(fight, form, straight_way(fight, fighter, target.at), fighter.mp)
    return length_of(covered)


def step_in(fight: WojacFight, fighter: Fighter, target: Fighter, to: float, verb: str) -> None:
    """Go straight toward the target until this far from him."""
    if (length := fighter.distance_to(target) - to) > TOLERANCE:
        path = [fighter.at, fighter.at.toward(target.at, length)]
        path, spent = travel(fight, form_of(fight.rules, fighter), path, fighter.mp)
        fighter.place(path[-1])
        spend_mp(fighter, spent)
        log_walk(fight, fighter, path, verb, f"toward {target.name}")


def _lunge_in(fight: WojacFight, fighter: Fighter, target: Fighter, to: float) -> None:
    form, length = form_of(fight.rules, fighter), fighter.distance_to(target) - to
    if length <= min(fight.rules.frame.leg * INCH, room_to_close(fight, fighter, target)) + 0.001:
        step_in(fight, fighter, target, to, "lunges")
        return
    path = [fighter.at, fighter.at.toward(target.at, length)]
    fighter.place(path[-1])
    spend_mp(fighter, min(fighter.mp, length / form.jump_speed.total + fight.rules.costs.jump_mp))
    log_walk(fight, fighter, path, "leaps", f"at {target.name}")


def offer_lunge(fight: WojacFight, striker: Fighter, target: Fighter, when: str) -> Rule[bool]:
    """True if one was made."""
    reaches: dict[Means, float] = {}

    def ways() -> list[Means]:
        clear = length_of(straight_way(fight, striker, target.at))
        walked = room_to_close(fight, striker, target)
        length = min(lunge_length(fight, striker), max(walked, min(clear, _leap(fight, striker))))
        distance = striker.distance_to(target)
        reaches.clear()
        if length and target.takes_turns and can_touch(fight, striker.at, target.at):
            for way, span in openings(fight, striker, target):
                if not way.is_missile and span.far < distance <= span.far + length + TOLERANCE:
                    reaches[way] = span.far
        return list(reaches)

    if striker.lunges == "never" or not (found := ways()):
        return False
    text = f"{striker.name} may lunge at {target.name} {when}"
    offer = Offer(
        "lunge", text, lambda: striker.lunges, ways, _allowance(fight, striker, target, found)
    )
    if strike := (yield from choose_strike(fight, striker, target, offer)):
        _lunge_in(fight, striker, target, reaches[strike.means])
        yield from take(fight, striker, target, strike, lunge=True)
    return strike is not None


# Attacks that provoke


def provoke(fight: WojacFight, attacker: Fighter, target: Fighter, means: Means) -> Rule[bool]:
    """Whatever the target may do first. False if that spoils the attack."""
    mine, theirs = form_of(fight.rules, attacker), form_of(fight.rules, target)
    if target.side == attacker.side or means.is_missile:
        return True
    weapon = fight.rules.weapons.get(means.weapon)
    if weapon and weapon.is_cord and means.family and not attacker.follows(target):
        spoiled = yield from _counter(fight, target, attacker, means.weapon)
        if spoiled is not None:
            return not spoiled
    # A tug at a tangled weapon pulls its point in (515).
    tugs = attacker.entangling == target.id and any(each.has_point for each in theirs.weapons)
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


def _counter(
    fight: WojacFight, defender: Fighter, attacker: Fighter, cord: str
) -> Rule[bool | None]:
    """A long weapon may meet a cord. True if that stopped it; None if it was not tried."""
    rules = fight.rules

    def open_counters() -> dict[Counter, int]:
        form = form_of(rules, defender)
        able = is_alert(form, defender) and left_this_round(fight, defender).total > 0
        return counters(rules.weapons[cord], form) if able else {}

    def question() -> Ask | None:
        if defender.opportunity != "ask" or not (found := open_counters()):
            return None
        forms = form_of(rules, defender), form_of(rules, attacker)
        options = [
            Option(
                word, f"{word} the {cord}", f"{percent(chance)} · {figure(rules.costs.counter)} AP"
            )
            for word, threshold in found.items()
            for chance in [rules.die.at_least(counter_sums(*forms, threshold)[2])]
        ]
        yes, *others = options
        options = [yes._replace(word="yes"), *others, Option("no", "hold back"), yes]
        text = f"{defender.name} may meet {attacker.name}'s {cord}"
        return Ask("opportunity", defender, text, options, "yes", public=text)

    answer = (yield from ask(question)) or ("yes" if defender.opportunity == "always" else "no")
    found = open_counters()
    counter = next((each for each in found if answer in (each, "yes")), None)
    if counter is None:
        return None
    spend_ap(defender, rules.costs.counter)
    outcome = yield from meet_cord(fight, defender, attacker, cord, counter, found[counter])
    mark(defender, "×" if outcome == "stopped" else "o")
    if outcome == "snared":
        yield from offer_opportunity(fight, attacker, defender, "while the arm is caught")
    elif outcome == "stopped" and not _has_sharp_sidearm(fight, attacker):
        yield from offer_opportunity(fight, defender, attacker, "past the cord")
    return outcome != "missed"


def _has_sharp_sidearm(fight: WojacFight, fighter: Fighter) -> bool:
    return any(
        way.family in ("pierce", "slice")
        and not way.is_missile
        and not (way.weapon and fight.rules.weapons[way.weapon].is_cord)
        for way in form_of(fight.rules, fighter).means
    )
