"""Rolling a formula that someone typed, and showing its working."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeAlias

from tracker.engine import limits
from tracker.engine.actions.questions import Rule, roll
from tracker.engine.dice.notation import Chain, Dice, Formula, Part
from tracker.engine.dice.rolls import Pool, Rolled
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.errors import Refusal
from tracker.engine.state import Combatant

LARGEST_TOTAL = 10**15  # A float still holds every whole number up to this.


_Throw: TypeAlias = Callable[[Pool], Rule[Rolled]]


class _Worked(NamedTuple):
    value: Fraction
    text: str


def roll_formula(
    formula: Formula, key: str = "free", who: Combatant | None = None, purpose: str = "freely"
) -> Rule[Sum]:
    """The dice are rolled from left to right, and the total is rounded down."""
    throw = partial(roll, key, who, purpose=purpose)
    terms, exact = [], Fraction(0)
    for operator, part in formula.sum.parts:
        worked = yield from _work(part, throw)
        value = -worked.value if operator == "-" else worked.value
        exact += value
        terms.append(Term("added" if isinstance(part, int) else worked.text, float(value)))
    return Sum.of(formula.label or "Roll", *terms).becomes(math.floor(exact), "rounded down")


def _work(part: Part, throw: _Throw) -> Rule[_Worked]:
    if isinstance(part, int):
        return _Worked(Fraction(part), str(part))
    if isinstance(part, Dice):
        faces = yield from _faces(part, throw)
        return _Worked(Fraction(part.total(faces)), f"{part}: {' '.join(map(str, faces))}")
    return (yield from _work_chain(part, throw))


def _work_chain(chain: Chain, throw: _Throw) -> Rule[_Worked]:
    value, words = Fraction(1 if chain.parts[0][0] == "*" else 0), []
    for operator, part in chain.parts:
        worked = yield from _work(part, throw)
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


def _faces(dice: Dice, throw: _Throw) -> Rule[list[int]]:
    """Each exploding die that shows its highest face earns one more, after the rest."""
    faces: list[int] = []
    wanted = dice.how_many
    while wanted:
        if len(faces) + wanted > limits.DICE:
            raise Refusal(f"{dice} exploded into more than {limits.DICE:,} dice", "value")
        rolled = yield from throw(Pool(dice.sides, wanted))
        shown = rolled.faces or _faces_for(rolled.total, dice, wanted)
        faces += shown
        wanted = shown.count(dice.sides) if dice.explodes else 0
    return faces


def _faces_for(total: int, dice: Dice, how_many: int) -> tuple[int, ...]:
    """Even faces that stand in for a roll of which the table gave only the total."""
    if how_many > 1 and (dice.explodes or dice.kept):
        raise Refusal(f"Give each face of {dice}, since their total does not say enough", "value")
    low, higher = divmod(total, how_many)
    return (low + 1,) * higher + (low,) * (how_many - higher)
