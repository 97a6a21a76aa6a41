"""Bodies that are not human: their shapes, natural weapons and hides (line 494)."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from tracker.engine.language.kinds import Kind, one_of
from tracker.engine.language.words import Word

Shape = Literal["biped", "quadruped", "handless"]
Natural = Literal["bite", "claws", "horns", "tusks", "hooves", "beak", "sting", "tail"]
Hide = Literal["skin", "fur", "thick", "scales", "shell"]

# Every shape has two pairs of limbs, which take the wounds of the rows for arms and legs.
_LIMB_NAMES: dict[Shape, dict[str, str]] = {
    "biped": {},
    "quadruped": {"arm": "foreleg", "hand": "forefoot", "leg": "hindleg", "foot": "hind foot"},
    "handless": {"arm": "forelimb", "hand": "forelimb"},
}
_OTHER_PART_WORDS = {"foreleg": "arm", "forelimb": "arm", "hindleg": "leg"}
# As other games' sheets give it.
SIZE_WORDS = {"tiny": 0.3, "small": 0.6, "medium": 1, "large": 1.7, "huge": 2.5, "gargantuan": 4}


class Anatomy(NamedTuple):
    size: float = 1
    shape: Shape = "biped"
    natural: tuple[Natural, ...] = ()
    hide: Hide = "skin"

    @property
    def has_hands(self) -> bool:
        return self.shape == "biped"

    @property
    def has_four_legs(self) -> bool:
        return self.shape == "quadruped"

    @property
    def grips_with_jaws(self) -> bool:
        return not self.has_hands and "bite" in self.natural

    def name_of(self, part: str) -> str:
        """What this body has where a human has that part."""
        return _LIMB_NAMES[self.shape].get(part, part)

    def describe(self) -> str:
        """'size 0.8 quadruped, fur'; nothing for a human."""
        if (self.size, self.shape, self.hide) == (1, "biped", "skin"):
            return ""
        covering = {"skin": "", "thick": ", thick hide"}.get(self.hide, f", {self.hide}")
        return f"size {self.size:g} {self.shape}{covering}"


HUMAN = Anatomy()


def part_among(parts: Sequence[str]) -> Kind:
    """One of these parts. A beast's limbs may be called by their own names."""
    known = one_of("part", parts)

    def read(fight: Any, word: Word) -> object:
        return _OTHER_PART_WORDS.get(word.text.casefold()) or known.read(fight, word)

    return known._replace(read=read)
