"""Rolling a formula that someone typed, and showing its working."""

import math
from fractions import Fraction
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.actions.questions import Rule, roll
from tracker.engine.dice.notation import Chain, Dice, Formula, Part
from tracker.engine.dice.rolls import Pool
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.errors import Refusal

LARGEST_TOTAL = 10**15  # A float still holds every whole number up to this.


class _Worked(NamedTuple):
    value: Fraction
    text: str


def roll_formula(formula: Formula) -> Rule[Sum]:
    """The dice are rolled from left to right, and the total is rounded down."""
    terms, exact = [], Fraction(0)
    for operator, part in formula.sum.parts:
        worked = yield from _work(part)
        value = -worked.value if operator == "-" else worked.value
        exact += value
        terms.append(Term("added" if isinstance(part, int) else worked.text, float(value)))
    return Sum.of(formula.label or "Roll", *terms).becomes(math.floor(exact), "rounded down")


def _work(part: Part) -> Rule[_Worked]:
    if isinstance(part, int):
        return _Worked(Fraction(part), str(part))
    if isinstance(part, Dice):
        faces = yield from _faces(part)
        return _Worked(Fraction(part.total(faces)), f"{part}: {' '.join(map(str, faces))}")
    return (yield from _work_chain(part))


def _work_chain(chain: Chain) -> Rule[_Worked]:
    value, words = Fraction(1 if chain.parts[0][0] == "*" else 0), []
    for operator, part in chain.parts:
        worked = yield from _work(part)
        value = _apply(value, operator, worked.value)
        words += [operator, worked.text if isinstance(part, int) else f"({worked.text})"]
    return _Worked(value, " ".join(words if words[0] == "-" else words[1:]))


def _apply(left: Fraction, operator: str, right: Fraction) -> Fraction:
    if operator == "+":
        result = left + right
    elif operator == "-":
        result = left - right
    elif operator == "*":
        result = left * right
    elif right == 0:
        raise Refusal("That roll divides by 0", "value")
    else:
        result = left / right
    if abs(result) > LARGEST_TOTAL:
        raise Refusal(f"A roll can come to at most {LARGEST_TOTAL:,}", "value")
    return result


def _faces(dice: Dice) -> Rule[list[int]]:
    """Each exploding die that shows its highest face earns one more, after the rest."""
    faces: list[int] = []
    wanted = dice.how_many
    while wanted:
        if len(faces) + wanted > limits.DICE:
            raise Refusal(f"{dice} exploded into more than {limits.DICE:,} dice", "value")
        rolled = yield from roll("free", None, Pool(dice.sides, wanted), "freely")
        faces += rolled.faces
        wanted = rolled.faces.count(dice.sides) if dice.explodes else 0
    return faces
