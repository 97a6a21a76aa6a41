"""The non-players, running by themselves between the players' decisions.

Each step is the suggested command, as if the GM had pressed Enter, so it is undone like any other.
"""

import math
import time
from collections.abc import Sequence

from textual.timer import Timer

from screens.fight.seats.hosted_type import HostedFight
from screens.fight.status_text import folded, suggestion_for
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.log.entries import Entry
from tracker.engine.log.story import Weight, weight_of
from tracker.engine.views.choices_by_viewer import opening_for
from tracker.engine.views.routine import waiting_player
from tracker.engine.views.viewer import GM
from tracker.table.saved_encounter import MOVED_ON

LOOK_EVERY_SECONDS = 0.03
# Pauses are counted in lines, each of which is given the configured `pace` in seconds.
MOST_LINES = 4
LINES_AFTER_A_KEY = 1.5


class NonPlayers:
    def __init__(self, hosted: HostedFight) -> None:
        self.hosted, self.screen, self.table = hosted, hosted.screen, hosted.table
        self.why_paused = ""  # If it was not by the GM's key.
        self._timer: Timer | None = None
        self._due_at = 0.0
        self._quiet_since = 0.0  # By the fight's clock.

    @property
    def are_running(self) -> bool:
        return self._timer is not None

    @property
    def have_the_turn(self) -> bool:
        """A player under lasting orders runs with them."""
        fight = self.table.fight
        if not self.are_running or fight.state.phase != "fighting":
            return False
        if fight.decided or self.table.question:
            return False
        if (decider := fight.decider) is None or decider.orders:
            return True
        return not (decider.player or self.hosted.player_of(decider.id))

    def run(self) -> None:
        system = self.table.fight.system
        if not system.has_autopilot:
            raise Refusal(f"{system.title} has no autopilot, so every turn is yours to play")
        self.why_paused, self._due_at = "", 0.0
        self.hosted.guard.pressed_at = -math.inf  # This key is no reason to wait.
        self._quiet_since = self.table.fight.state.seconds
        self._timer = self._timer or self.screen.set_interval(LOOK_EVERY_SECONDS, self.go_on)

    def pause(self, why: str = "") -> None:
        if self._timer:
            self._timer.stop()
            self._timer, self.why_paused = None, why

    def note(self, before: AnyFight, log: Sequence[Entry], has_travelled: bool = False) -> None:
        """Leave time to read what has just happened, whoever did it.

        Only what is public counts, or players could tell the hidden by the clock.
        """
        fight = self.table.fight
        if has_travelled and fight is not before:  # Or they would at once do it again.
            self.pause("you took something back")
        public = [each for each in log if each.public]
        lines = len(folded(fight, public))
        if fight.state.round != before.state.round and opening_for(fight, GM):
            lines = MOST_LINES  # For players to take what is offered.
        self._due_at = max(self._due_at, time.monotonic() + self._seconds(min(lines, MOST_LINES)))
        if waiting_player(before) or any(weight_of(each) != Weight.DETAIL for each in public):
            self._quiet_since = fight.state.seconds
        if any(each.until <= fight.state.seconds for each in before.state.reminders):
            self.pause("a reminder came")
        elif fight.state.seconds > self._quiet_since + fight.system.round_seconds(fight.rules):
            self.pause("nothing happened for a round")

    def go_on(self) -> None:
        if not self.have_the_turn or self._is_held():
            return
        screen = self.screen
        if screen.reveals.is_unanswered:
            if screen.viewer.gm:  # It would give the secret away to those who are looking on.
                with screen.handling("Offering to reveal someone"):
                    screen.reveals.offer_again()
                    self.hosted.guard.note_change()
            return
        with screen.handling("Playing the non-players"):
            try:
                self._take_a_step()
            except BaseException:
                self.pause("they could not go on")
                raise

    def _take_a_step(self) -> None:
        screen = self.screen
        if (suggestion := suggestion_for(self.table.fight)) is None:
            self.pause("the autopilot has nothing to suggest")
            return
        screen.routine.halt()
        reply = self.table.run(suggestion.command, as_seen=True)
        if reply.refusal and reply.refusal.message == MOVED_ON:
            screen.catch_up()
            return
        if reply.refusal:
            raise reply.refusal
        played = screen.routine.pass_over([], screen.run_quietly) if screen.skips_routine else None
        self.hosted.arrivals.show(played.passed if played else ())

    def _is_held(self) -> bool:
        """By the pace, or by whatever the GM is doing or has yet to answer."""
        screen, hosted = self.screen, self.hosted
        after_the_key = hosted.guard.pressed_at + self._seconds(LINES_AFTER_A_KEY)
        return (
            time.monotonic() < max(self._due_at, after_the_key)
            or screen.app.screen is not screen
            or not hosted.is_at_rest
            or any(each.kind == "action" for each in hosted.requests)
        )

    def _seconds(self, lines: float) -> float:
        return lines * self.screen.lunge.config.pace
