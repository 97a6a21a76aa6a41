"""The autopilot: one sensible command at a time.

A blow can be walked away from, so it follows first unless its target has no time to leave; and it
walks away from any blow that it cannot beat.
"""

from typing import NamedTuple

from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point, length_of
from tracker.engine.views.choices import Suggestion
from tracker.systems.wojac.common import autopilot
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.hands import empty_weapon
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.pathfinding import doors_near, way_away, way_through, way_to
from tracker.systems.wojac.common.reach import is_last_resort
from tracker.systems.wojac.common.rout import let_them_go
from tracker.systems.wojac.common.sheet import PRONE, UNAWARE
from tracker.systems.wojac.common.strike_words import attack_command, label
from tracker.systems.wojac.common.strikes import why_not_strike
from tracker.systems.wojac.common.tug_of_war import tangled_foe
from tracker.systems.wojac.common.wrestling import bond_of, why_not_stand
from tracker.systems.wojac.countdown import movement_plans
from tracker.systems.wojac.countdown.automatic_attacks import odds_and_price, preferred
from tracker.systems.wojac.countdown.blows import cost_from_here, strike_of
from tracker.systems.wojac.countdown.commands.attacks import why_not_attack
from tracker.systems.wojac.countdown.commands.movement import plan_following, why_not_follow
from tracker.systems.wojac.countdown.hit_rolls import HOPELESS
from tracker.systems.wojac.countdown.prices import change_cost
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter, Motion

END = Suggestion("end", "wait for whoever is next")
WAIT = Suggestion("wait", "wait out the round")
CLEAR = 0.3  # Metres beyond a blow's reach to which it steps.
AT_THE_DOOR = 0.05
MUCH_BETTER = 3  # An attack with this many times the worth repays a change of range.


def suggest(fight: CountdownFight) -> Suggestion | None:
    fighter = fight.active
    if fighter is None or fight.state.phase != "fighting":
        return None
    if not fight.state.acted and (boost := autopilot.take_party_boost(fight, "boost")):
        return boost
    return Pilot(fight, fighter, abilities_of(fight.rules, fighter)).play() or END


def step_out(fight: CountdownFight, me: Fighter, attacker: Fighter) -> movement_plans.Plan | None:
    """The walk that leaves a blow's reach before it lands, if there is one (791)."""
    task = attacker.task
    if not (task and task.blow and task.blow.target == me.id) or attacker.follows(me):
        return None
    if (strike := strike_of(fight, attacker, task.blow)) is None or strike.means.is_missile:
        return None
    short = strike.means.span.far - me.distance_to(attacker)
    plan = movement_plans.plan_walk(fight, me, way_away(fight, me, short + CLEAR, [attacker.at]))
    if short < 0 or movement_plans.why_not_go(fight, me, plan):
        return None
    is_clear = plan.path[-1].distance_to(attacker.at) > strike.means.span.far
    return plan if is_clear and fight.state.count - plan.cost.total > task.ends else None


class Pilot(NamedTuple):
    """Each method gives a command, or None if it sees nothing to do."""

    fight: CountdownFight
    me: Fighter
    abilities: Abilities

    def play(self) -> Suggestion | None:
        fight, me, orders = self.fight, self.me, self.me.orders
        if self.abilities.defenceless:
            return Suggestion("surrender", "surrender") if fight.foes_of(me) else WAIT
        if me.conditions and (recovery := self.recover()):
            return recovery
        if me.status == "fleeing":
            return self.flee()
        if orders and orders.goal:
            return self.go(orders.goal, "keep walking") or self.open_the_way(orders.goal) or WAIT
        if me.has(UNAWARE) and not orders and autopilot.is_anyone_alert(fight):
            return WAIT._replace(is_routine=True)
        if (found := autopilot.nearest_foe(fight, me, self.abilities)) is None:
            # It is for the players to say whether the fleeing are chased.
            return (let_them_go(fight) if me.player else None) or WAIT
        target = fight.state.combatants[found.id]
        if ready := self.boost(target) or self.arm(target):
            return ready
        if orders and orders.kind in ("hold", "ambush"):
            return self.hold(target, shoots=orders.kind == "hold")
        return self.engage(target)

    def boost(self, target: Fighter) -> Suggestion | None:
        """PCr gives points only before anyone acts, and ends with the round however late (421)."""
        state = self.fight.state
        is_near = self.me.distance_to(target) <= autopilot.BOOST_WITHIN
        in_time = not state.acted or (is_near and state.count * 2 >= state.points)
        first = autopilot.player_boost(self.fight, self.me) if in_time else None
        return (
            first
            or autopilot.matching_boost(self.fight, self.me, target)
            or autopilot.answering_boost(self.fight, self.me, target, "boost")
        )

    def flee(self) -> Suggestion | None:
        fight, me = self.fight, self.me
        if self.abilities.lame or movement_plans.why_not_walk(fight, me):
            return Suggestion("surrender", "surrender")
        if movement_plans.plan_retreat(fight, me).walk.legs:
            return Suggestion("move away", "run")
        return Suggestion("surrender", "surrender, cornered") if fight.foes_of(me) else WAIT

    def recover(self) -> Suggestion | None:
        """Get up, or get free when there is no striking back."""
        fight, me = self.fight, self.me
        if me.has(PRONE) and not why_not_stand(fight, me):
            return Suggestion("stand", "stand up")
        if bond_of(me) and not any(self.best(foe)[0] > 0.2 for foe in fight.foes_of(me)):
            return autopilot.get_free(fight, me)
        return None

    def arm(self, target: Fighter) -> Suggestion | None:
        if self.me.holding and not target.takes_turns:
            return Suggestion("release", "let go")
        if tangled_foe(self.fight, self.me):
            return Suggestion("reel", "reel the weapon in")
        if self.abilities.holds_weapon:
            return Suggestion("escape", "untangle") if self.me.entangling else None
        return autopilot.rearm(self.fight, self.me, target)

    def go(self, goal: Point, why: str) -> Suggestion | None:
        fight, me, goal = self.fight, self.me, goal.quantised()
        plan = movement_plans.plan_walk(fight, me, way_through(fight, me, [goal]))
        return (
            None if movement_plans.why_not_go(fight, me, plan) else Suggestion(f"move {goal}", why)
        )

    def open_the_way(self, goal: Point) -> Suggestion | None:
        way = way_to(self.fight, self.me, goal) if self.me.anatomy.has_hands else []
        if way and length_of(way) <= AT_THE_DOOR and doors_near(self.fight, self.me, "door"):
            return Suggestion("open", "open the door")
        return None

    def best(self, target: Fighter) -> tuple[float, Strike | None]:
        """The best attack from here, and its worth."""
        fight, me = self.fight, self.me
        ways = [
            way
            for way in self.abilities.means
            if way.span.holds(me.distance_to(target))
            and not is_last_resort(way)
            and not why_not_strike(fight, me, target, Strike(way, None))
        ]
        return preferred(fight, me, target, ways) or (0.0, None)

    def attack(self, target: Fighter, strike: Strike) -> Suggestion:
        odds = odds_and_price(self.fight, self.me, target, strike)
        told = f"{label(strike, self.abilities, target)} on {target.name}"
        return Suggestion(attack_command(self.me, target, strike), told, odds)

    def hold(self, target: Fighter, shoots: bool) -> Suggestion | None:
        """In ambush, a missile is kept loaded for an automatic attack."""
        strike = self.best(target)[1]
        if strike and (shoots or not strike.means.is_missile):
            return self.attack(target, strike)
        return (
            Suggestion("reload", "reload") if empty_weapon(self.me) and self.me.ammunition else None
        )

    def engage(self, target: Fighter) -> Suggestion | None:
        fight, me = self.fight, self.me
        worth, strike = self.best(target)
        lands = None
        if strike:
            lands = fight.state.count - int(cost_from_here(fight, me, target, strike).total)
        if dodge := self.dodge(lands):
            return dodge
        if strike is None or lands is None:
            return self.follow(target) or self.open_the_way(target.at)
        if strike.means.is_missile or me.follows(target):
            better = self.make_room(target, worth) or self.close_in(target, worth)
            return better or self.attack(target, strike)
        if worth < HOPELESS or self.could_leave(target, lands):
            return self.follow(target) or self.attack(target, strike)
        return self.attack(target, strike)

    def could_leave(self, target: Fighter, lands: int) -> bool:
        if movement_plans.why_not_walk(self.fight, target):
            return False
        setting_off = change_cost(self.fight.rules, target, Motion(kind="straight")).value
        return target.walk is not None or target.mp - setting_off > lands

    def dodge(self, lands: int | None) -> Suggestion | None:
        me, my_id = self.me, self.me.id
        aiming = [
            each
            for each in self.fight.fighters
            if (task := each.task) and (blow := task.blow) and blow.target == my_id
        ]
        for foe in aiming:
            is_foe = foe.side != me.side and foe.takes_turns
            beaten = foe.task and (lands is None or lands <= foe.task.ends)
            if is_foe and beaten and (plan := step_out(self.fight, me, foe)):
                return self.go(plan.path[-1], f"walk away from {foe.name}'s blow")
        return None

    def make_room(self, target: Fighter, worth: float) -> Suggestion | None:
        """Step back from someone who is inside the point, unless they would only follow."""
        fight, me, means = self.fight, self.me, self.abilities.means[0]
        cramped = means.span.near - me.distance_to(target)
        if cramped <= 0 or means.is_missile or target.follows(me):
            return None
        if (preferred(fight, me, target, [means]) or (0, None))[0] <= MUCH_BETTER * worth:
            return None
        way = way_away(fight, me, cramped + CLEAR, [target.at])
        has_room = way and way[-1].distance_to(target.at) > means.span.near
        return self.go(way[-1], f"step back for a {means.attack}") if has_room else None

    def close_in(self, target: Fighter, worth: float) -> Suggestion | None:
        """Charge with a shorter attack, when nothing that reaches has much hope."""
        fight, me = self.fight, self.me
        shorter = [way for way in self.abilities.means if way.span.far < me.distance_to(target)]
        if worth >= HOPELESS or not (best := preferred(fight, me, target, shorter)):
            return None
        is_better = best[0] > MUCH_BETTER * worth and not why_not_attack(fight, me, target, best[1])
        return self.attack(target, best[1]) if is_better else None

    def follow(self, target: Fighter) -> Suggestion | None:
        fight, me = self.fight, self.me
        if not why_not_follow(fight, me, target, plan := plan_following(fight, me, target)):
            points = f"{plan.cost.total:g} MP"
            return Suggestion(f"follow {quote(target.name)}", f"follow {target.name} ({points})")
        crawls = me.has(PRONE) and me.distance_to(target) > self.abilities.reach
        return self.go(target.at, f"crawl toward {target.name}") if crawls else None
