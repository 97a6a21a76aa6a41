"""A check: the die plus an attribute, which succeeds on equal or better."""

from tracker.engine.actions.questions import Rule, roll_to_reach
from tracker.engine.dice.rolls import Rolled
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.sheet import Body, BodyFight


def with_roll(total: Sum, rolled: Rolled) -> Sum:
    """A sum with its die in front."""
    label = " ".join(["die", *map(str, rolled.faces)])
    return Sum.of(total.label, Term(label, rolled.total, HOUSE), *total.terms)


def _score(abilities: Abilities, name: str) -> int:
    if name == "endurance":
        return abilities.grit("endurance")
    if name == "willpower":
        return abilities.grit("willpower")
    attributes = {"strength": abilities.strength, "motor": abilities.motor}
    return int((attributes.get(name) or abilities.skill(name)).total)


def check(fight: BodyFight, body: Body, attribute: str, against: int, purpose: str) -> Rule[bool]:
    """The purpose reads on from 'Ada rolls', as 'to fight on' does."""

    def need() -> int:
        return against - _score(abilities_of(fight.rules, body), attribute)

    rolled = yield from roll_to_reach(attribute, body, fight.rules.die, purpose, need)
    passed = rolled.total >= need()
    if not fight.quiet:
        bonus = Sum.of(f"Check against {against}", Term(attribute, against - need()))
        told = f"{body.name} {'passes' if passed else 'fails'} the {attribute} check"
        text = f"{told} (rolled {rolled.total}, needed {need()})"
        fight.log(text, public=told, sums=[with_roll(bonus, rolled)])
    return passed
