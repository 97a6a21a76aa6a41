"""A technique's figures, each a sum of its user's stats and plain numbers (line 9)."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from tracker.engine.text import spelled_as
from tracker.systems.gezo.words import STATS_AND_VITALITY, StatOrVitality

_NUMBER = r"[0-9]{1,5}(?:\.[0-9]{1,3})?"
_PART = re.compile(rf"([+-])(?:({_NUMBER})|([a-z_]+)(?:\*({_NUMBER}))?)")
_WORDS = re.compile(r"[A-Za-z][A-Za-z_ ]*")
_BY_NAME: dict[str, StatOrVitality] = {stat: stat for stat in STATS_AND_VITALITY}


class Part(NamedTuple):
    """So many times a stat or, with no stat, a plain number."""

    times: float
    stat: StatOrVitality | None


@lru_cache(maxsize=512)
def parts_of(formula: str) -> tuple[Part, ...]:
    signed = formula if formula.startswith(("+", "-")) else f"+{formula}"
    found = _PART.findall(signed)
    if _PART.sub("", signed) or any(name and name not in _BY_NAME for _, _, name, _ in found):
        raise ValueError("write a sum of stats and numbers, such as spirit*1.5+control+10")
    return tuple(
        Part(float(sign + (number or times or "1")), _BY_NAME.get(name))
        for sign, number, name, times in found
    )


def _from_number(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


@lru_cache(maxsize=512)
def _tidied(typed: str) -> str:
    """'Attack Speed + 10' is kept as 'attack_speed+10'."""
    named = _WORDS.sub(lambda words: spelled_as(words[0], _BY_NAME) or _joined(words[0]), typed)
    formula = re.sub(r" *([+*-]) *", r"\1", named.strip())
    parts_of(formula)
    return formula


def _joined(words: str) -> str:
    return "_".join(words.lower().split())


def _tidied_if_given(typed: str) -> str:
    return "" if typed.strip().lower() in ("", "none") else _tidied(typed)


_Text = Annotated[str, Field(max_length=100), BeforeValidator(_from_number)]
Formula = Annotated[_Text, AfterValidator(_tidied)]
OptionalFormula = Annotated[_Text, AfterValidator(_tidied_if_given)]
