"""Keeping a key from landing on something that appeared too late for the GM to have seen it."""

import math
import time
from typing import NamedTuple

from screens.fight.seats.hosted_type import HostedFight
from screens.fight.status_text import suggestion_for
from screens.toolkit.keys import shown
from screens.toolkit.modes.mode import Mode
from screens.toolkit.modes.text_popup import BriefPopup
from tracker.engine.fight import AnyFight

REACTION_SECONDS = 0.5
# What these keys do, as with the game's own, depends on how the fight stands.
MOVING_ON = {"end", "suggested", "onward", "auto", "back", "do"}
MOVING_ON |= {"allow", "change", "refuse", "refuse_with_reason"}


class Turn(NamedTuple):
    phase: str
    number: int
    decider: str | None

    @classmethod
    def of(cls, fight: AnyFight) -> "Turn":
        return cls(fight.state.phase, fight.state.turns, fight.decider and fight.decider.id)


class Meaning(NamedTuple):
    """All that decides what a key does."""

    turn: Turn
    mode: Mode | None
    question: str
    request: str
    suggestion: str


class KeyGuard:
    def __init__(self, hosted: HostedFight) -> None:
        self.hosted, self.screen = hosted, hosted.screen
        self.pressed_at = -math.inf
        self._changed_at = -math.inf
        self._shown: Meaning | None = None
        self._meant: Meaning | None = None  # What was shown before the change.

    def note_shown(self) -> None:
        self._shown = self._meaning()

    def note_change(self) -> None:
        """Call this after whatever the GM did not do, and before it is drawn."""
        if self._shown and self._shown != self._meaning():
            if not self._is_too_soon():
                self._meant = self._shown
            self._changed_at = time.monotonic()

    def takes(self, key: str) -> bool:
        """True if the key came too soon, and so was dropped, or did what it was meant to."""
        self.pressed_at = time.monotonic()
        meant, now = self._meant, self._meaning()
        if meant is None or not self._is_too_soon():
            return False
        declared = next((each for each in self.screen.keymap() if key in each.keys), None)
        if meant.mode and meant.mode is now.mode:
            if key != "enter" or meant.turn == now.turn:
                return False
        elif meant.mode:
            self._changed_at = self.pressed_at  # The GM may be typing, and not looking.
        elif declared and declared.id not in MOVING_ON and declared.group != "This turn":
            self._meant = None
            self.screen.modes = [e for e in self.screen.modes if not isinstance(e, BriefPopup)]
            declared.action(self.screen)
            return True
        self.screen.say(f"The fight moved on as you pressed {shown(key)}; look, and press again")
        return True

    def _is_too_soon(self) -> bool:
        return time.monotonic() - self._changed_at < REACTION_SECONDS

    def _meaning(self) -> Meaning:
        table, request = self.screen.table, self.hosted.request
        question = table.question
        is_suggesting = table.fight.state.phase == "fighting" and question is None
        suggestion = suggestion_for(table.fight) if is_suggesting else None
        return Meaning(
            Turn.of(table.fight),
            self.screen.mode_beneath(),
            question.text if question else "",
            request.id if request else "",
            suggestion.command if suggestion else "",
        )
