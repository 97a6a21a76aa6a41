"""Finding fighters by what the GM typed."""

import re
from collections.abc import Callable
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight, Fight
from tracker.engine.language.kinds import Kind
from tracker.engine.language.words import Word, quote
from tracker.engine.state import F
from tracker.engine.text import fold, pick, unaccented


def find_fighter(fight: Fight[Any, F, Any], word: Word) -> F:
    if word.has("*"):
        matches = find_fighters(fight, word)
        if len(matches) > 1:
            raise Refusal(f'"{word.text}" matches {len(matches)} fighters; name one', "name")
        return matches[0]
    name = word.text
    for fighter in fight.fighters:
        if fighter.name == name:
            return fighter
    by_name = {fighter.name: fighter for fighter in fight.fighters}
    return by_name[pick("fighter", name, by_name)]


def find_fighters(fight: Fight[Any, F, Any], word: Word) -> list[F]:
    """One fighter, or all who match a pattern with `*`."""
    if not word.has("*"):
        return [find_fighter(fight, word)]
    matches = _matching(fight, word, fold) or _matching(fight, word, unaccented)
    if not matches:
        raise Refusal(f'Nobody matches "{word.text}"', "name")
    return matches


def _matching(fight: Fight[Any, F, Any], word: Word, form: Callable[[str], str]) -> list[F]:
    first, *middle, last = (re.escape(form(part.text)) for part in word.split("*"))
    # Atomic groups keep a pattern of many stars from backtracking for ever.
    pattern = re.compile(first + "".join(f"(?>.*?{part})" for part in middle) + f".*{last}")
    return [fighter for fighter in fight.fighters if pattern.fullmatch(form(fighter.name))]


def fighter_names(fight: AnyFight) -> list[str]:
    """Names as they are quickest to type: without their spaces, and so mostly without quotes."""
    return [quote(fighter.name.replace(" ", "")) for fighter in fight.fighters]


FIGHTER = Kind(find_fighter, fighter_names)
FIGHTERS = Kind(find_fighters, fighter_names)
