"""Dice as people write them: `2d6+1`, `4d6kh3`, `3d6!`, `4dF`, `(2W6+3)*10 gold`."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.text import counted, shorten

FATE_SIDES = 3
USUAL_SIDES = 6
DEEPEST_BRACKETS = 20

_NUMBER = re.compile(r"[0-9]{1,9}")
_DICE = re.compile(r"([0-9]{0,12})[dw]([0-9]{1,12}|%|f|)(!?)(?:(kh|kl)([0-9]{0,4}))?(!?)")
_BRACKETED_LABEL = re.compile(r"\[([^\[\]]*)\]")
# A word of letters begins the label, unless it begins as dice do, or as something done to them.
_NOTATION_WORD = re.compile(r"(?:d[fhl]?|[wfex]|k[hl]?|p[hl]?|r[roa]?[hl]?|m[ia])(?![^\W\d_])")
_OWN_RULE_WORDS = ("adv", "advantage", "dis", "disadvantage")

# What other rollers take and we do not, the longest first.
_NOT_TAKEN = {
    "//": "floor division (//); / rounds the total down",
    "rr": "rerolling (rr), which could go on for ever",
    "ro": "rerolling once (ro)",
    "ra": "rerolling and adding (ra)",
    "mi": "a minimum for each die (mi)",
    "ma": "a maximum for each die (ma)",
    "dh": "dropping dice (dh); keep the others with kl",
    "dl": "dropping dice (dl); keep the others with kh",
    "kh": "keeping (kh) twice, or from anything but one group of dice",
    "kl": "keeping (kl) twice, or from anything but one group of dice",
    "k": "keeping by face (k); kh keeps the highest and kl the lowest",
    "p": "dropping dice (p); keep the others with kh or kl",
    "r": "rerolling (r)",
    "e": "exploding on chosen faces (e), which could go on for ever; ! explodes on the highest",
    "x": "x; write * to multiply, or ! to explode",
    "!": "exploding (!) twice, or on anything but one group of dice",
    "%": "a remainder (%)",
    ",": "a set of rolls between commas",
    "<": "counting successes (<)",
    ">": "counting successes (>)",
    "=": "counting successes (=)",
}


class Dice(NamedTuple):
    """One group of like dice."""

    how_many: int
    sides: int
    is_fate: bool = False  # Faces 1, 2 and 3 are worth -1, 0 and +1.
    explodes: bool = False
    kept: int | None = None
    keeps_lowest: bool = False

    def __str__(self) -> str:
        text = f"d{'F' if self.is_fate else self.sides}"
        if self.how_many > 1:
            text = f"{self.how_many}{text}"
        if self.explodes:
            text += "!"
        if self.kept is not None:
            text += f"{'kl' if self.keeps_lowest else 'kh'}{self.kept}"
        return text

    def total(self, faces: Sequence[int]) -> int:
        kept = sorted(faces, reverse=not self.keeps_lowest)[: self.kept]
        return sum(face - 2 for face in kept) if self.is_fate else sum(kept)


class Chain(NamedTuple):
    """Parts worked from left to right, each with its operator: all + and -, or all * and /."""

    parts: tuple[tuple[str, "Part"], ...]


Part: TypeAlias = int | Dice | Chain


class Formula(NamedTuple):
    text: str
    sum: Chain
    label: str = ""


def read_formula(typed: str) -> Formula:
    """Spaces mean nothing within the formula. Words after it are its label."""
    labels = _BRACKETED_LABEL.findall(typed)
    words = _BRACKETED_LABEL.sub(" ", typed).split()
    end = next((n for n, word in enumerate(words) if n and _begins_label(word)), len(words))
    if end < len(words) and words[end].casefold() in _OWN_RULE_WORDS:
        raise Refusal("Write advantage as 2d20kh1, and disadvantage as 2d20kl1", "value")
    text = "".join(words[:end])
    label = " ".join([*words[end:], *labels])
    return Formula(text, _Reader(text).whole(), label)


def _begins_label(word: str) -> bool:
    return word[0].isalpha() and not _NOTATION_WORD.match(word.lower())


class _Reader:
    def __init__(self, text: str) -> None:
        self.typed = text
        self.rest = text.lower().replace("×", "*").replace("−", "-")
        self.dice = 0

    def whole(self) -> Chain:
        chain = self._sum(depth=0)
        if self.rest:
            raise self._refusal()
        return chain

    def _sum(self, depth: int) -> Chain:
        parts = [(self._take("+-") or "+", self._product(depth))]
        while operator := self._take("+-"):
            parts.append((operator, self._product(depth)))
        return Chain(tuple(parts))

    def _product(self, depth: int) -> Part:
        parts = [("*", self._single(depth))]
        while not self.rest.startswith("//") and (operator := self._take("*/")):
            parts.append((operator, self._single(depth)))
        return Chain(tuple(parts)) if len(parts) > 1 else parts[0][1]

    def _single(self, depth: int) -> Part:
        if self._take("("):
            if depth == DEEPEST_BRACKETS:
                raise Refusal(f"Brackets can be at most {DEEPEST_BRACKETS} deep", "value")
            inner = self._sum(depth + 1)
            if not self._take(")"):
                raise self._refusal() if self.rest else Refusal("A bracket is left open", "value")
            return inner
        # A d by itself is no dice, though 3d is.
        if (found := _DICE.match(self.rest)) and (found[1] or found[2]):
            self.rest = self.rest[found.end() :]
            return self._dice(found)
        if found := _NUMBER.match(self.rest):
            self.rest = self.rest[found.end() :]
            return int(found[0])
        raise self._refusal(expects_operator=False)

    def _dice(self, found: re.Match[str]) -> Dice:
        how_many, faces, explodes, keeps, kept, explodes_last = found.groups()
        named_sides = {"": USUAL_SIDES, "%": 100, "f": FATE_SIDES}
        dice = Dice(
            how_many=int(how_many or 1),
            sides=named_sides.get(faces) or int(faces),
            is_fate=faces == "f",
            explodes=bool(explodes or explodes_last),
            kept=int(kept or 1) if keeps else None,
            keeps_lowest=keeps == "kl",
        )
        self.dice += dice.how_many
        if self.dice > limits.DICE:
            raise Refusal(f"At most {limits.DICE:,} dice can be rolled at once", "value")
        _require_sense(dice)
        return dice

    def _take(self, marks: str) -> str:
        if not self.rest or self.rest[0] not in marks:
            return ""
        mark, self.rest = self.rest[0], self.rest[1:]
        return mark

    def _refusal(self, expects_operator: bool = True) -> Refusal:
        for start, what in _NOT_TAKEN.items():
            if expects_operator and self.rest.startswith(start):
                return Refusal(f"A roll cannot have {what}", "value")
        return Refusal(f'"{shorten(self.typed)}" is not a roll such as 2d6+1', "value")


def _require_sense(dice: Dice) -> None:
    if dice.explodes and dice.sides == 1:
        raise Refusal("An exploding d1 would roll for ever", "value")
    if not (dice.how_many and 2 <= dice.sides <= limits.DIE_SIDES):
        raise Refusal(f"Roll at least one die, of 2 to {limits.DIE_SIDES:,} sides", "value")
    if dice.kept is not None and not 1 <= dice.kept <= dice.how_many:
        among = counted(dice.how_many, "die", "dice")
        raise Refusal(f"Of {among}, {dice.kept} cannot be kept", "value")
