"""A check: the die plus an attribute, which succeeds on equal or better."""

from typing import Literal

from tracker.engine.actions.questions import Rule, roll_to_reach
from tracker.engine.dice.rolls import Rolled
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.sheet import Body, BodyFight


def with_roll(total: Sum, rolled: Rolled) -> Sum:
    """A sum with its die in front."""
    label = " ".join(["die", *map(str, rolled.faces)])
    return Sum.of(total.label, Term(label, rolled.total, HOUSE), *total.terms)


def check(
    fight: BodyFight,
    body: Body,
    attribute: Literal["endurance", "willpower"],
    against: int,
    purpose: str,
) -> Rule[bool]:
    """The purpose reads on from 'Ada rolls', as 'to fight on' does."""

    def need() -> int:
        return against - abilities_of(fight.rules, body).grit(attribute)

    rolled = yield from roll_to_reach(attribute, body, fight.rules.die, purpose, need)
    passed = rolled.total >= need()
    if not fight.quiet:
        bonus = Sum.of(f"Check against {against}", Term(attribute, against - need()))
        told = f"{body.name} {'passes' if passed else 'fails'} the {attribute} check"
        text = f"{told} (rolled {rolled.total}, needed {need()})"
        fight.log(text, public=told, sums=[with_roll(bonus, rolled)])
    return passed
