"""Choosing among a field's options by key: with the arrows, or by spelling one."""

from collections.abc import Sequence

from screens.toolkit.modes.mode import typed
from tracker.engine.text import unaccented
from tracker.engine.views.forms import SWITCH

STEPS = {"left": -1, "right": 1, "space": 1}
YES_AND_NO = {"yes": "on", "no": "off"}


class OptionChooser:
    """A first letter goes round the options that begin with it. More letters spell one out."""

    def __init__(self, options: Sequence[str]) -> None:
        self.options = list(options)
        self.by_spelling = {_spelling(option): option for option in options}
        if tuple(options) == SWITCH:
            self.by_spelling |= YES_AND_NO
        self.letters = ""

    def chosen_by(self, key: str, now: str) -> str | None:
        letter = _spelling(typed(key))
        if self.letters and letter and (spelled := self._beginning_with(self.letters + letter)):
            self.letters += letter
            return self.by_spelling.get(self.letters, spelled[0])
        place = self.options.index(now) if now in self.options else 0
        if key in STEPS or not letter:
            self.letters = ""
            return self.options[(place + STEPS[key]) % len(self.options)] if key in STEPS else None
        if len(set(self.letters)) > 1:
            return None  # A slip in the middle of a word must not choose something else.
        self.letters = letter
        following = self.options[place + 1 :] + self.options[: place + 1]
        return next((each for each in following if each in self._beginning_with(letter)), None)

    def _beginning_with(self, letters: str) -> list[str]:
        return [option for word, option in self.by_spelling.items() if word.startswith(letters)]


def _spelling(text: str) -> str:
    """Without case or accents, but with its spaces."""
    return "".join(unaccented(character) or character for character in text)
