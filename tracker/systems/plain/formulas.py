"""Dice that may name a sheet's numbers, such as `1d20 + dex`."""

import re
from collections.abc import Mapping

from tracker.facade import Formula, Refusal, Sum, read_formula, shorten, unknown

_WORD = re.compile(r"\b[a-z][a-z0-9_]*")
_DICE = re.compile(r"[dw](?:[0-9]+|f)?(?:k[hl][0-9]*)?|k[hl][0-9]*")


def formula_of(text: str, numbers: Mapping[str, int]) -> Formula:
    def value(word: re.Match[str]) -> str:
        if word[0] in numbers:
            return str(numbers[word[0]]) if numbers[word[0]] >= 0 else f"({numbers[word[0]]})"
        if _DICE.fullmatch(word[0]):
            return word[0]
        fault = unknown("field", word[0], numbers).message
        raise Refusal(
            f'"{shorten(text)}" is not a number, or dice such as 1d20+2. {fault}', "value"
        )

    return read_formula(_WORD.sub(value, text.casefold()))


def has_dice(total: Sum) -> bool:
    return any(":" in term.label for term in total.terms)
