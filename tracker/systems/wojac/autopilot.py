"""The autopilot: one sensible command at a time.

A declared blow can be stepped away from, so it follows whenever it can, and when it is followed
it keeps its action points for afterwards.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.choices import Suggestion
from tracker.engine.geometry import Point, length_of
from tracker.engine.language.words import quote
from tracker.engine.routes import cut_short
from tracker.systems.wojac.blows import attackers_of, strike_of, why_not_declare
from tracker.systems.wojac.body.form import Form, form_of
from tracker.systems.wojac.body.ground import can_touch, travel
from tracker.systems.wojac.body.hands import why_no_hand, within_grasp
from tracker.systems.wojac.body.hitting import Strike
from tracker.systems.wojac.body.metabolism import why_not_boost
from tracker.systems.wojac.body.reach import Means, is_last_resort
from tracker.systems.wojac.body.striking import favourite, has_line, why_unable, words
from tracker.systems.wojac.body.ways import doors_near, way_away, way_to, way_within
from tracker.systems.wojac.body.wrestling import bond_of, partner_of
from tracker.systems.wojac.commands.handling import empty_weapon
from tracker.systems.wojac.commands.moving import HAIR, retreat, why_not_act, why_not_stand
from tracker.systems.wojac.following import MARGIN, closing_ways, stand_off, why_not_follow
from tracker.systems.wojac.initiative import anyone_to_wait_for, why_not_wait
from tracker.systems.wojac.points import coming_stance, why_not_walk
from tracker.systems.wojac.state import Fighter, WojacFight
from tracker.systems.wojac.tactics import HOPELESS, detail, label, ranked

END = Suggestion("end", "end the turn")
MOST_WALKS = 2
SHORTEST_WALK = 0.02
STEP_BACK = 0.5
CLOSE_QUARTERS = 3.0  # Metres at which a bow is given up for a sidearm.
BOOST_WITHIN = 6.0


def attack_command(attacker: Fighter, target: Fighter, strike: Strike) -> str:
    using = f" with={quote(strike.means.weapon)}" if len(attacker.wields) > 1 else ""
    return f"attack {quote(target.name)} {words(strike)}{using * bool(strike.means.weapon)}"


def suggest(fight: WojacFight) -> Suggestion | None:
    fighter = fight.active
    if fighter is None or fight.state.phase != "fighting":
        return None
    pilot = Pilot(fight, fighter, form_of(fight.rules, fighter))
    return pilot.play() or END


class Pilot(NamedTuple):
    """Each method gives a command, or None if it sees nothing to do."""

    fight: WojacFight
    me: Fighter
    form: Form

    def play(self) -> Suggestion | None:
        fight, me, orders = self.fight, self.me, self.me.orders
        if me.status == "fleeing":
            return self.flee()
        if self.form.helpless or not self.form.hands:
            return Suggestion("surrender", "surrender") if fight.foes_of(me) else None
        if me.conditions and (recovery := self.recover()):
            return recovery
        if orders and orders.goal:
            return self.go(way_to(fight, me, orders.goal), "keep walking", orders.goal)
        if self.form.has("unaware") and not orders and self.is_anyone_alert():
            return None
        if me.ap <= 0 and (step := self.dodge()):
            return step
        if (target := self.choose_target()) is None:
            return None
        if ready := self.boost(target) or self.arm(target):
            return ready
        if orders and orders.kind in ("hold", "ambush"):
            return self.declare(target) or self.lie_in_wait()
        return self.shoot(target) or self.engage(target)

    def is_anyone_alert(self) -> bool:
        return any(each.takes_turns and not each.has("unaware") for each in self.fight.fighters)

    @property
    def can_act(self) -> bool:
        return not why_not_act(self.fight, self.me, cost=1)

    @property
    def can_walk(self) -> bool:
        fresh = self.fight.state.this_turn.walks < MOST_WALKS and self.me.mp > SHORTEST_WALK
        return fresh and not why_not_walk(self.fight, self.me)

    def flee(self) -> Suggestion | None:
        if self.form.stuck or self.form.lame or self.form.speed.total <= 0:
            return Suggestion("surrender", "surrender")
        sets_off = self.can_walk and not self.fight.state.this_turn.walks
        if sets_off and not self.me.has("prone") and retreat(self.fight, self.me):
            return Suggestion("move away", "run")
        return self.recover()

    def recover(self) -> Suggestion | None:
        """Get up, or get free when there is no striking back."""
        fight, me = self.fight, self.me
        if not self.can_act:
            return None
        if me.has("prone") and not why_not_stand(fight, me):
            return Suggestion("stand", "stand up")
        if bond_of(me) and not any(self.best(foe)[0] > 0.2 for foe in fight.foes_of(me)):
            return Suggestion("escape", "get free")
        return None

    def go(self, way: Sequence[Point], why: str, goal: Point | None = None) -> Suggestion | None:
        """Walk a way, and open the door that it stops at."""
        if not way:
            return None
        if length_of(way) > SHORTEST_WALK and self.can_walk:
            end = (goal or way[-1]).quantised()
            if goal or length_of(way_to(self.fight, self.me, end)) > SHORTEST_WALK:
                return Suggestion(f"move {end}", why)
        arrived = length_of(way) <= SHORTEST_WALK
        if arrived and self.can_act and doors_near(self.fight, self.me, "door"):
            return Suggestion("open", "open the door")
        return None

    def dodge(self) -> Suggestion | None:
        """With no points to strike back, step out from under a declared blow."""
        fight, me = self.fight, self.me
        if not self.can_walk or (me.orders and me.orders.kind != "attack"):
            return None
        for attacker in attackers_of(fight, me):
            strike = strike_of(fight, attacker, me)
            short = strike.means.span.far + MARGIN - me.distance_to(attacker) if strike else 0
            if 0 < short <= me.mp * self.form.speed.total:
                way = way_away(fight, me, max(short, STEP_BACK), [attacker.at])
                return self.go(way, f"step back from {attacker.name}") if way else None
        return None

    def choose_target(self) -> Fighter | None:
        """The nearest foe by the way there. Those who have run out of reach are let go."""
        fight, me = self.fight, self.me
        if ordered := me.orders and fight.find(me.orders.target):
            return ordered
        if partner := partner_of(fight, me):
            return fight.find(partner.id)
        best, least = None, float("inf")
        for foe in sorted(fight.foes_of(me), key=me.distance_to):
            if (distance := me.distance_to(foe)) >= least:
                break
            if foe.status == "fleeing" and distance > self.form.lunge_reach:
                continue
            if not any(has_line(fight, me, foe, way) for way in self.form.means[:1]):
                way = way_to(fight, me, foe.at)
                distance = length_of([*way, foe.at]) if way else float("inf")
            if distance < least:
                best, least = foe, distance
        return best

    def boost(self, target: Fighter) -> Suggestion | None:
        """Players spend no PCr by standing order, and one point decides most duels."""
        me = self.me
        if not me.player or me.orders or me.pcr_in_force or me.effort == "conserve":
            return None
        if me.distance_to(target) > BOOST_WITHIN or why_not_boost(self.fight.rules, me, 0, 1):
            return None
        return Suggestion(f"boost {quote(me.name)} pcr=1", "spend a PCr point")

    def arm(self, target: Fighter) -> Suggestion | None:
        fight, me, weapons = self.fight, self.me, self.fight.rules.weapons
        if me.holding and not target.takes_turns:
            return Suggestion("release", "let go")
        if self.form.armed or not self.can_act or me.blow:
            return Suggestion("escape", "untangle") if me.entangling and self.can_act else None
        pressed = me.distance_to(target) < CLOSE_QUARTERS
        missile = next((way.weapon for way in self.form.means if way.is_missile), None)
        if missile and not pressed:
            return Suggestion("reload", "reload") if empty_weapon(me) else None

        def serves(item: str) -> bool:
            weapon = weapons.get(item)
            return weapon is not None and not weapon.flimsy and (weapon.is_melee or not pressed)

        spare = next(filter(serves, me.carries), None)
        if spare and missile:
            return Suggestion(f"drop {quote(missile)}", f"drop the {missile}")
        if why_no_hand(fight, me):
            return None
        if spare:
            return Suggestion(f"draw {quote(spare)}", f"draw the {spare}")
        lying = next(filter(serves, (thing.item for thing in within_grasp(fight, me))), None)
        return Suggestion(f"pickup {quote(lying)}", f"pick up the {lying}") if lying else None

    def usable(self, target: Fighter) -> list[Means]:
        """The means worth thinking of, at any distance."""
        return [
            way
            for way in self.form.means
            if not is_last_resort(way)
            and (
                way.family is None or not why_unable(self.fight, self.me, target, Strike(way, None))
            )
        ]

    def best(self, target: Fighter) -> tuple[float, Strike | None]:
        """The best attack that can be declared from here, and its worth."""
        fight, me, distance = self.fight, self.me, self.me.distance_to(target)
        ways = [way for way in self.usable(target) if way.span.holds(distance)]
        ways = [way for way in ways if has_line(fight, me, target, way)]
        rated = ranked(fight, me, target, ways, coming_stance(fight, target))
        rated = [each for each in rated if not why_unable(fight, me, target, each[1])]
        if me.favourite and ways:
            usual = favourite(fight.rules, me, ways)
            rated.sort(key=lambda each: each[1] != usual or each[0] < HOPELESS)
        return rated[0] if rated else (0.0, None)

    def declare(self, target: Fighter) -> Suggestion | None:
        fight, me = self.fight, self.me
        if why_not_declare(fight, me) or (strike := self.best(target)[1]) is None:
            return None
        odds = (
            "" if fight.quiet else detail(fight, me, target, strike, coming_stance(fight, target))
        )
        told = f"{label(strike, self.form)} on {target.name} ({odds})"
        return Suggestion(attack_command(me, target, strike), told)

    def lie_in_wait(self) -> Suggestion | None:
        """Let the foes move first, in case one of them ends within reach."""
        fight, me = self.fight, self.me
        if not me.orders or me.orders.kind != "ambush" or me.ap <= 0 or why_not_wait(fight, me):
            return None
        coming = any(foe.id in fight.state.to_act for foe in fight.foes_of(me))
        return (
            Suggestion("wait", "wait for a foe to come")
            if coming and anyone_to_wait_for(fight)
            else None
        )

    def shoot(self, target: Fighter) -> Suggestion | None:
        """Someone with a missile and a clear line stays put."""
        first, distance = self.form.means[0], self.me.distance_to(target)
        if not first.is_missile or not first.span.holds(distance):
            return None
        if not has_line(self.fight, self.me, target, first):
            return None
        if empty_weapon(self.me):
            return Suggestion("reload", "reload") if self.can_act else END
        if why_unable(self.fight, self.me, target, Strike(first, None)):
            return None
        return self.declare(target) or END

    def engage(self, target: Fighter) -> Suggestion | None:
        fight, me = self.fight, self.me
        distance, gap = me.distance_to(target), stand_off(fight, target)
        in_line = can_touch(fight, me.at, target.at)
        if me.blow or (target.follows(me) and closing_ways(fight, target, me)):
            return None
        if me.ap <= 0:
            return None if in_line and distance <= gap + MARGIN else self.approach(target, gap)
        melee = [way for way in self.usable(target) if not way.is_missile]
        rated = ranked(fight, me, target, melee, coming_stance(fight, target))
        if not rated:
            return None
        worth, (means, _) = rated[0]
        if in_line and distance < means.span.near and self.best(target)[0] < worth / 2:
            way = way_away(fight, me, means.span.near + MARGIN - distance, [target.at])
            if step := way and self.go(way, f"step back for a {means.attack}"):
                return step
        if in_line and (following := self.follow(target, means, gap)):
            return following
        if in_line and distance <= means.span.far:
            return self.declare(target)
        if distance > gap + MARGIN and not target.follows(me):
            return self.approach(target, gap) or self.declare(target)
        if in_line and me.mp < 1 and not why_not_follow(fight, me):
            return None  # It will follow with a full stride next time.
        return self.approach(target, means.span.far - HAIR) or self.declare(target)

    def follow(self, target: Fighter, means: Means, gap: float) -> Suggestion | None:
        fight, me = self.fight, self.me
        if why_not_follow(fight, me) or target.follows(me) or not self.form.nimble:
            return None
        distance = me.distance_to(target)
        if distance > gap + me.mp * self.form.speed.total:
            return None
        way = way_within(fight, me, target.at, gap)
        if not way or way[-1].distance_to(target.at) > gap + MARGIN:
            return None
        if travel(fight, self.form, way, me.mp)[1] >= me.mp - SHORTEST_WALK:
            return None
        if len(way) == 1 and me.mp >= 1 and means not in closing_ways(fight, me, target):
            return None
        if me.follows(target) and len(way) == 1:
            return Suggestion("end", f"keep following {target.name}")
        return Suggestion(f"follow {quote(target.name)}", f"follow {target.name}")

    def approach(self, target: Fighter, distance: float) -> Suggestion | None:
        if not (self.can_walk or self.can_act):
            return None
        way = way_within(self.fight, self.me, target.at, distance)
        if self.form.means[0].is_missile and len(way) > 2:
            way = cut_short(way, length_of(way[:2]) + MARGIN)  # Only as far as the next corner.
        blocked = not can_touch(self.fight, self.me.at, target.at)
        return self.go(way, f"close on {target.name}") if blocked or len(way) > 1 else None
