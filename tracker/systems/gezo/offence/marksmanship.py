"""The dice of an attack: jams and accuracy (lines 120-132)."""

from typing import NamedTuple

from tracker.engine.actions.questions import Ask, Rule, roll
from tracker.engine.dice.rolls import Pool
from tracker.engine.numbers import round_half_up
from tracker.systems.gezo.offence.attack_means import Means
from tracker.systems.gezo.offence.blows import Blow
from tracker.systems.gezo.questions import judge, yes_or_no
from tracker.systems.gezo.rules import at_tier
from tracker.systems.gezo.sheet import BOUND, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import movement, stat
from tracker.systems.gezo.turns.rerolls import screws_the_dice


class Check(NamedTuple):
    """A die that the attacker must roll at least `need` on."""

    key: str
    purpose: str
    sides: int
    need: int

    @property
    def chance(self) -> float:
        return (self.sides - self.need + 1) / self.sides


def jam_check(fight: GezoFight, attacker: Fighter, means: Means) -> Check | None:
    """A 1 jams."""
    sides = at_tier(fight.rules.marksmanship.jams, attacker.weapon_tier)
    if means.style != "mechanical" or not sides:
        return None
    return Check("jam", "against a jam", sides, 2)


def accuracy_check(fight: GezoFight, blow: Blow) -> Check | None:
    """The highest face lands. It is needed for a fine aim, or a target too fast to follow."""
    sides = at_tier(fight.rules.marksmanship.accuracy, blow.attacker.marksman_tier)
    resists = blow.target.takes_turns and not blow.target.has(BOUND)
    if sides == 1 or not resists or not (blow.precise or _outruns_aim(fight, blow)):
        return None
    return Check("accuracy", "for accuracy", sides, sides)


def _outruns_aim(fight: GezoFight, blow: Blow) -> bool:
    if not (blow.means.ranged and blow.target.in_motion) or blow.means.is_area:
        return False
    reflex = stat(fight, blow.attacker, "reflex")
    return round_half_up(movement(fight, blow.target).total - reflex.total) > 0


def must_aim(fight: GezoFight, blow: Blow) -> Rule[bool]:
    """Whether a moving target calls for aiming depends on the scene (line 124)."""
    if blow.precise:
        return True
    text = f"{blow.target.name} is moving too fast to follow. Must {blow.attacker.name} aim?"
    options = yes_or_no("check accuracy", "the shot needs no aiming")
    return (yield from judge(fight, lambda: Ask("aiming", None, text, options, "yes"))) == "yes"


def astray(fight: GezoFight, blow: Blow) -> Blow:
    """A precise melee blow that has missed its spot."""
    within = fight.rules.part(blow.region).within
    return blow._replace(precise=False, region=blow.region if within == "none" else within)


def passes(fight: GezoFight, attacker: Fighter, check: Check, target: Fighter | None) -> Rule[bool]:
    """Roll the check. Whichever side it goes against may spend Fate to have it rolled again."""
    die = Pool(check.sides)
    need = f"{check.need} or more" if check.need < check.sides else str(check.need)
    while True:
        rolled = yield from roll(check.key, attacker, die, check.purpose, lambda: need)
        fight.log(f"{attacker.name} rolls {rolled.total} on a {die} {check.purpose}; needs {need}")
        passed = rolled.total >= check.need
        result = f"{attacker.name} {'passes' if passed else 'fails'} the {check.key} roll"
        loser = target if passed else attacker
        if loser is None or not (yield from screws_the_dice(fight, loser, result)):
            return passed


def jams(
    fight: GezoFight, attacker: Fighter, means: Means, target: Fighter | None = None
) -> Rule[bool]:
    """Whether the weapon jams, as it is fired at someone or, with no target, at an object."""
    check = jam_check(fight, attacker, means)
    if check is None or (yield from passes(fight, attacker, check, target)):
        return False
    attacker.jammed.append(means.name)
    return True
