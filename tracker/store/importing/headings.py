"""Which key a heading means: "Motor Control", "MOTOR" and "Mot" are all `motor`."""

import difflib
import re
from typing import Any, get_args, get_origin

from tracker.engine.text import fold
from tracker.store.roster.export import OWN_GEAR
from tracker.store.roster.sheet_preview import SheetPreviewer

NAME, SYSTEM = "name", "system"
# These stand in only where no heading names the key outright.
OTHER_WORDS = {
    NAME: ("names", "character", "charactername", "charname", "fighter", "combatant", "creature"),
    "player": ("pc",),
    "side": ("team", "faction"),
    "wields": ("weapon", "weapons"),
}
SHORTEST_ABBREVIATION = 3
# These are taken for the name only in a table that has none of the above.
_KINDS = (
    "monster|npc|enem(?:y|ie)|foe|villain|hero(?:e)?|adventurer|character|creature|unit|mob|beast"
)
_SURELY_A_NAME = re.compile(
    rf"(?:{_KINDS}|pc|char|fighter|combatant|full)s?names?|nameof(?:the)?(?:{_KINDS})"
    "|nom|nombre|nome|naam|namn|navn|nimi|imię|jméno|név|имя|імя|όνομα|名前|姓名|이름"
)
_LIKELY_A_NAME = re.compile(rf"(?:{_KINDS})s?")


def squeezed(heading: str) -> str:
    """Letters and digits alone, in one case and one side of the Atlantic's spelling."""
    plain = re.sub(r"[\W_]", "", fold(heading))
    return plain.replace("armor", "armour").replace("defense", "defence")


def likely_names(headings: list[str]) -> list[int]:
    """The places of the headings that are most like "Monster" or "NPC name"."""
    for pattern in (_SURELY_A_NAME, _LIKELY_A_NAME):
        if found := [at for at, each in enumerate(headings) if pattern.fullmatch(squeezed(each))]:
            return found
    return []


class Headings:
    def __init__(self, previewer: SheetPreviewer) -> None:
        fields = previewer.system.fighter_type.model_fields
        self.numeric = {key for key in previewer.keys if _takes_numbers(fields[key].annotation)}
        renames = previewer.system.renames
        former = {old: renames.key_for(old) for old in renames.fighter}
        self._outright = {
            **{squeezed(old): new for old, new in former.items() if new in previewer.keys},
            **{squeezed(key.title): name for name, key in previewer.keys.items()},
            **{squeezed(name): name for name in (*previewer.keys, NAME, SYSTEM)},
        }
        if previewer.system.equipment:
            self._outright[squeezed(OWN_GEAR)] = OWN_GEAR
        self._meanings: dict[str, tuple[str, bool] | None] = {}

    def keys_for(self, headings: list[str]) -> list[str | None]:
        """The key of each of a record's headings. Two may have the same, which is a fault."""
        for heading in headings:
            if heading not in self._meanings:
                self._meanings[heading] = self._meaning(heading)
        meanings = [self._meanings[heading] or ("", False) for heading in headings]
        outright = {key for key, is_outright in meanings if is_outright}
        return [
            key if key and (is_outright or key not in outright) else None
            for key, is_outright in meanings
        ]

    def near(self, heading: str) -> str | None:
        """The key that an unknown heading may be a misspelling of."""
        close = difflib.get_close_matches(squeezed(heading[:100]), self._outright, n=1, cutoff=0.8)
        return self._outright[close[0]] if close else None

    def _meaning(self, heading: str) -> tuple[str, bool] | None:
        if key := self._outright.get(squeezed(heading)):
            return key, True
        without_unit = squeezed(re.sub(r"[(\[][^(\[]*[)\]]\s*$", "", heading))
        if key := self._outright.get(without_unit):
            return key, False
        for key, words in OTHER_WORDS.items():
            if without_unit in words and key in self._outright.values():
                return key, False
        # Only numbers go by abbreviations, or "Con" would be taken for `conditions`.
        begun = [key for key in self.numeric if "_" not in key and key.startswith(without_unit)]
        is_short_for = len(begun) == 1 and len(without_unit) >= SHORTEST_ABBREVIATION
        return (begun[0], False) if is_short_for else None


def _takes_numbers(annotation: Any) -> bool:
    if get_origin(annotation) in (list, dict, tuple):
        return False
    return annotation in (int, float) or any(map(_takes_numbers, get_args(annotation)))
