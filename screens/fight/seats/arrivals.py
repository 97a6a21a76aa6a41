"""Showing what players and the non-players have done, without disturbing the GM."""

import time
from collections.abc import Sequence

from screens.fight.digest import Digest
from screens.fight.routine import Skip
from screens.fight.seats.hosted_type import HostedFight
from screens.fight.seats.key_guard import Turn
from screens.fight.status_text import folded
from screens.toolkit.modes.finder import Finder
from screens.toolkit.modes.question import OfferPrompt
from tracker.engine.fight import AnyFight
from tracker.engine.log.entries import Entry
from tracker.table.news import Sighting, entries_since

MESSAGE_SECONDS = 2  # One that is younger than this outlasts an arrival.


class Arrivals:
    def __init__(self, hosted: HostedFight) -> None:
        self.hosted, self.screen, self.table = hosted, hosted.screen, hosted.table
        self.shown = Sighting.of(self.table)
        self._offers_due_since: AnyFight | None = None

    def note_shown(self) -> None:
        self.shown = Sighting.of(self.table)

    def show_from_the_seats(self) -> bool:
        """False if it is no player's doing: another window has taken something back."""
        if entries_since(self.shown, self.table) is None:
            self.hosted.non_players.pause("another window took something back")
            return False
        self.screen.routine.halt()
        question, passed = self.table.question, list[Skip]()
        self.screen.keep_mode_for(question)
        is_a_players = question and self.hosted.is_played_from_a_seat(question.who_id)
        if self.screen.skips_routine and not is_a_players:
            passed += self.screen.routine.pass_over([], self.screen.run_quietly).passed
        self.show(passed)
        return True

    def show(self, passed: Sequence[Skip]) -> None:
        screen, hosted, before = self.screen, self.hosted, self.shown.fight
        log = entries_since(self.shown, self.table) or []
        self.note_shown()
        if time.monotonic() - hosted.guard.pressed_at > MESSAGE_SECONDS:
            screen.message = None
        screen.hint = ""
        self._close_what_is_outdated(before)
        self._keep_the_place_in_the_log(log)
        screen.reveals.note(log, has_travelled=False)
        screen.follow_ups.note(log, has_travelled=False)
        screen.modes = [each for each in screen.modes if not isinstance(each, Digest)]
        self._offers_due_since = self._offers_due_since or before
        if self.make_offers():
            screen.news.tell(log, passed, has_travelled=False)
        hosted.non_players.note(before, log)
        hosted.guard.note_change()

    def make_offers(self) -> bool:
        """They wait until the GM has nothing open. True if their time had come."""
        screen, before = self.screen, self._offers_due_since
        if before is None or not screen.viewer.gm or not self.hosted.is_at_rest:
            return False
        self._offers_due_since = None
        screen.make_offers(before, was_played=True)
        return True

    def _close_what_is_outdated(self, before: AnyFight) -> None:
        """A menu of one fighter's actions goes when they act, or their turn ends."""
        screen, fight = self.screen, self.table.fight
        if Turn.of(before) == Turn.of(fight) and before.decider == fight.decider:
            return
        if isinstance(screen.mode, Finder):
            screen.mode.renew()
        first = next((i for i, mode in enumerate(screen.modes) if mode.is_for_one_turn), None)
        if first is None:
            return
        closing = [mode for mode in screen.modes[first:] if not mode.holds_typing]
        screen.modes = [mode for mode in screen.modes if mode not in closing]
        if before.decider and closing and not isinstance(closing[0], OfferPrompt):
            screen.say(f"{before.decider.name} has acted, so that menu has closed")

    def _keep_the_place_in_the_log(self, log: Sequence[Entry]) -> None:
        """The cursor counts back from the latest line."""
        panes = self.screen.panes
        if panes.focus == "log" and panes.log.cursor:
            panes.log.cursor += len(folded(self.table.fight, log))
