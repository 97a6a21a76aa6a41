"""What a sheet takes in the player's own words: perks, a race, notes and descriptions."""

from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

from tracker.engine import limits
from tracker.engine.text import printable, spelled_as
from tracker.systems.gezo.words import PERKS, Perk, title

PROSE_LENGTH = 2_000
# As the rulebook spells them (lines 264 and 266).
_LONG_NAMES = {
    "Heavy Armor": "heavy-armour",
    "Heavy Armor Proficiency": "heavy-armour",
    "Heavy Armour Proficiency": "heavy-armour",
    "Armory": "armoury",
    "Personal Armory": "armoury",
    "Personal Armoury": "armoury",
}
_PERK_OF = {title(perk): perk for perk in PERKS} | _LONG_NAMES


def _on_one_line(text: str) -> str:
    line = printable(" ".join(text.split()))
    return "" if line.casefold() == "none" else line


@lru_cache(maxsize=512)
def as_perk(text: str) -> str:
    """The word by which the rules know it, or else the text as it is."""
    return _PERK_OF.get(spelled_as(text, _PERK_OF) or "") or printable(" ".join(text.split()))


def perk_title(perk: str) -> str:
    return title(perk) if perk in PERKS else perk


Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(_on_one_line)]
Prose = Annotated[str, Field(max_length=PROSE_LENGTH), AfterValidator(_on_one_line)]
AnyPerk = Annotated[
    Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)] | Perk,
    AfterValidator(as_perk),
]
