"""Rolling for the hardness of a blow or a fall, and how much of the roll can matter."""

import math
from collections.abc import Callable

from tracker.engine.actions.questions import Rule, Stakes, roll
from tracker.engine.dice.rolls import Die
from tracker.engine.dice.sums import Sum
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.checks import with_roll
from tracker.systems.wojac.common.sheet import Body, BodyFight
from tracker.systems.wojac.common.tables import BodyRules, Part
from tracker.systems.wojac.common.wounds import Impact, consequence, inflict


def wound_stakes(rules: BodyRules, impact: Impact) -> Stakes:
    """Below every step, hardness changes nothing until it tries the nerve; nor once it kills."""
    row = rules.rows(impact.family)[impact.part]
    steps = [each.hardness + (impact.endurance if each.plus_endurance else 0) for each in row.steps]
    fatal = [each for each in steps if "dead" in consequence(rules, impact, each).effects]
    if (fight_on := consequence(rules, impact, row.shrugged).fight_on) is not None:
        steps.append(row.shrugged + fight_on + 1)
    return Stakes(min([*steps, rules.checks.torso_pin]), min(fatal, default=math.inf))


def roll_for_hardness(
    who: Body,
    die: Die,
    hardness: Callable[[], Sum],
    stakes: Callable[[], Stakes],
    key: str = "hardness",
    purpose: str = "for hardness",
) -> Rule[Sum]:
    """The hardness with the roll added to it. The stakes are those of that total."""

    def stakes_of_the_roll() -> Stakes:
        least, most = stakes()
        return Stakes(least - hardness().total, most - hardness().total)

    rolled = yield from roll(key, who, die, purpose, stakes=stakes_of_the_roll)
    return with_roll(hardness(), rolled)


def strike_the_ground(
    fight: BodyFight,
    victim: Body,
    part: Part,
    roller: Body,
    hardness: Callable[[], Sum],
    **wording: str,
) -> Rule[None]:
    """Or a wall."""

    def impact() -> Impact:
        return Impact.of_the_ground(abilities_of(fight.rules, victim), part)

    points = yield from roll_for_hardness(
        roller, fight.rules.die, hardness, lambda: wound_stakes(fight.rules, impact()), **wording
    )
    yield from inflict(fight, victim, impact(), points)
