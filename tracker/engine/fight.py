"""A fight in progress: what every rule is handed."""

from typing import TYPE_CHECKING, Any, Generic, TypeAlias

from tracker.engine.errors import Refusal
from tracker.engine.fight_log import FightLog, S
from tracker.engine.fog.party_sight import PartySight
from tracker.engine.log.entries import (
    Fell,
    Ruled,
)
from tracker.engine.numbers import quantise, round_down
from tracker.engine.rule_numbers.rules import R
from tracker.engine.space.geometry import Point
from tracker.engine.space.terrain import ERASER, Patch
from tracker.engine.state import (
    IN_THE_FIGHT,
    Combatant,
    Condition,
    F,
    LastingOrder,
    Reminder,
    Status,
)

if TYPE_CHECKING:
    from tracker.engine.library import Library
    from tracker.engine.system import System

_BECOMES: dict[Status, str] = {
    "active": "is back in the fight",
    "fleeing": "flees",
    "yielded": "yields",
    "unconscious": "falls unconscious",
    "dead": "dies",
    "escaped": "escapes",
    "dormant": "goes dormant",
}


class Fight(FightLog[S, F], Generic[S, F, R]):
    """A system names its own kind once: `JanusFight = Fight[JanusState, Fighter, JanusRules]`."""

    def __init__(self, system: "System[S, F, R]", state: S, rules: R, library: "Library") -> None:
        super().__init__(state)
        self.system = system
        self.rules = rules
        self.library = library
        self.forced = False
        self.was_reminded = False
        # Fields that a search found empty on every sheet, so that a crowd is not searched at every
        # turn. Whatever fills such a field takes its name out.
        self.nobody_has: set[str] = set()
        self._none_due_at: float | None = None

    @property
    def active(self) -> F | None:
        """Whoever's turn it is."""
        state = self.state
        fighter: F | None = state.combatants.get(state.turn or "")
        return fighter

    @property
    def decider(self) -> F | None:
        """Whoever the fight is waiting for, even in a game without turns."""
        return self.system.decider(self) if self.state.phase == "fighting" else None

    def those_with(self, field: str) -> list[F]:
        """For a field that is mostly empty. See `nobody_has`."""
        if field in self.nobody_has:
            return []
        found = [each for each in self.state.combatants.values() if getattr(each, field)]
        if not found:
            self.nobody_has.add(field)
        return found

    def give_orders(self, fighter: Combatant, orders: LastingOrder | None) -> None:
        fighter.orders = orders
        self.nobody_has.discard("orders")

    def actor(self) -> F:
        """Whoever a command without a name acts for."""
        if (fighter := self.active) is None:
            raise Refusal("It is nobody's turn")
        return fighter

    def attacker_of(self, target: F) -> F:
        if (attacker := self.actor()) is target:
            raise Refusal("Nobody can attack themselves")
        return attacker

    def foes_of(self, fighter: F) -> list[F]:
        """Those of other sides who are still in the fight."""
        side, everyone = fighter.side, self.state.combatants.values()
        return [foe for foe in everyone if foe.side != side and foe.status in IN_THE_FIGHT]

    @property
    def anyone_left(self) -> bool:
        if (active := self.active) and active.status in IN_THE_FIGHT:
            return True
        return any(each.status in IN_THE_FIGHT for each in self.state.combatants.values())

    def sides_left(self) -> list[str]:
        return list(dict.fromkeys(each.side for each in self.fighters if each.takes_turns))

    @property
    def decided(self) -> bool:
        """Whether the fight is finished, or has begun and is won or has nobody left."""
        if self.state.phase != "fighting":
            return self.state.phase == "finished"
        if not self.system.has_victory:
            return not self.anyone_left
        everyone = self.state.combatants.values()
        for first in everyone:
            if first.status in IN_THE_FIGHT:
                break
        # Sides are mostly added one after another, so a foe is found soonest from the other end.
        for other in reversed(everyone):
            if other.status in IN_THE_FIGHT and other.side != first.side:
                return False
        return True

    def terrain_at(self, point: Point) -> list[Patch]:
        """The terrain under a point, the last painted first."""
        return [each for each in reversed(self.state.terrain.at(point)) if each.kind != ERASER]

    @property
    def party_sight(self) -> PartySight:
        return PartySight(self.state, self.system.opaque_terrain)

    def stamp(self) -> str:
        return self.system.stamp(self)

    def public_stamp(self) -> str:
        return self.system.public_stamp(self)

    def forbid(self, reason: str | None) -> None:
        """Refuse for this reason, if there is one, unless the GM is forcing the command.

        For what cannot be done at all, raise a Refusal.
        """
        if reason is None:
            return
        if not self.forced:
            raise Refusal(f"{reason} (force overrides this)")
        self.log(f"Overruled: {reason}", event=Ruled())

    def begin_turn(self, fighter: F | None) -> None:
        """Pass the turn. A system without turns passes it to nobody, once a round."""
        self.state.turn = fighter.id if fighter else None
        self.state.turns += 1
        self.end_conditions()

    def pass_time(self, seconds: float) -> None:
        """Move the clock, ending the conditions that run out."""
        self.state.seconds = quantise(self.state.seconds + seconds)
        self.end_conditions(between_rounds=True)

    def end_conditions(self, between_rounds: bool = False) -> None:
        """End those that have run out, and give the reminders that are due.

        Between rounds, no place in the next has been reached.
        """
        now = self.state.seconds
        for reminder in self.state.reminders.copy():
            if reminder.until <= now and self._has_run_out(reminder, between_rounds):
                self._remind(reminder)
        # A new condition ends in the future, so if none is due, none is until the clock moves.
        if self._none_due_at == now:
            return
        due = [
            (fighter, condition)
            for fighter in self.fighters
            for condition in fighter.conditions
            if condition.until is not None and condition.until <= now
        ]
        self._none_due_at = None if due else now
        for fighter, condition in due:
            if self._has_run_out(condition, between_rounds):
                fighter.lose(condition.label)
                text = f"{fighter.name} is no longer {condition.label}"
                self.log(text, public=not condition.secret)
                if condition.modifiers:
                    self.system.adjust(self, fighter, ["conditions"])

    def _remind(self, reminder: Reminder) -> None:
        """One that came round several times during a rest is given once."""
        text, reminders = f"Reminder: {reminder.text}", self.state.reminders
        if reminder.every is None:
            reminders.remove(reminder)
        else:
            times = round_down((self.state.seconds - reminder.until) / reminder.every) + 1
            reminder.until = quantise(reminder.until + times * reminder.every)
            reminders.sort(key=lambda each: each.until)
            if times > 1:
                text += f" ({times:,} times)"
        self.was_reminded = True
        self.log(text, event=Ruled())

    def _has_run_out(self, due: Condition | Reminder, between_rounds: bool) -> bool:
        place, state = due.place, self.state
        if due.until != state.seconds or place is None or state.phase != "fighting":
            return True
        return not between_rounds and self.system.has_reached(self, place)

    def set_status(self, fighter: F, status: Status, how: str = "") -> None:
        """Change a status and log it; `how` reads on from 'Ada dies'."""
        if fighter.status != status:
            fighter.status = status
            if not self.quiet:
                text = f"{fighter.name} {_BECOMES[status]} {how}".rstrip()
                self.log(text, public=True, event=Fell(who=fighter.id, status=status))
            self.note_decision()

    def note_decision(self) -> None:
        """Keep the round in which the fight is decided, since the clock may move on at once."""
        if not self.decided:
            self.state.decided_in = None
        elif self.state.decided_in is None and not self.state.announced:
            self.state.decided_in = self.state.round


AnyFight: TypeAlias = Fight[Any, Any, Any]
