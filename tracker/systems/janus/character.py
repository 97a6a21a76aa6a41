"""Building a character: stats, bananas, virtues and skills (lines 8-44)."""

import re

from tracker.facade import (
    EACH_FIGHTER,
    HOUSE,
    Commands,
    Kind,
    Sum,
    Term,
    listing,
    optional,
    quote,
    read_label,
    required,
    signed,
    source_of,
    whole,
)
from tracker.systems.janus.charts import pyramid
from tracker.systems.janus.rules import JanusRules
from tracker.systems.janus.state import MOST, PAIRS, STATS, Fighter, JanusFight

COMMANDS = Commands()

PRICE = re.compile(r":\s*([+-]?[0-9]{1,3})$")  # As in 'lucky:1'.


def known_skills(fight: JanusFight) -> list[str]:
    return sorted({skill for fighter in fight.fighters for skill in fighter.xp})


# The game lists no skills, so any name will do.
SKILL = Kind(
    lambda _, word: read_label(word.text).lower(), lambda fight: map(quote, known_skills(fight))
)


def skill_bonus(rules: JanusRules, fighter: Fighter, skill: str) -> int:
    return sum(fighter.xp.get(skill, 0) >= needed for needed in rules.building.skill_xp)


@COMMANDS.declare(
    "award",
    required("fighter", EACH_FIGHTER, "NAME"),
    required("skill", SKILL),
    optional("xp", whole(1, MOST)),
)
def award(fight: JanusFight, fighter: Fighter, skill: str, xp: int = 1) -> None:
    """Give someone experience in a skill: one point, unless you say."""
    fighter.xp[skill] = min(MOST, fighter.xp.get(skill, 0) + xp)
    bonus = signed(skill_bonus(fight.rules, fighter, skill))
    text = f"{fighter.name} has {fighter.xp[skill]} xp in {skill} ({bonus})"
    fight.log(text, public=fighter.numbers_or())


def stat_cost(value: int) -> int:
    """The steps cost 1, 2 and 3, and pay the same going down."""
    return pyramid(value) if value > 0 else -pyramid(-value)


def virtue_cost(rules: JanusRules, virtue: str) -> int:
    """'magic sensitive' costs what 'sensitive' does. One that the GM made up bears its price."""
    if priced := PRICE.search(virtue):
        return int(priced[1])
    costs = rules.building.virtues
    return costs.get(virtue, costs.get(virtue.replace("-", " ").rpartition(" ")[2], 0))


def bananas_spent(rules: JanusRules, fighter: Fighter) -> Sum:
    stats = [Term(stat, stat_cost(fighter.stat(stat)), HOUSE) for stat in STATS]
    source = source_of(rules.building, "virtues")
    virtues = [Term(virtue, virtue_cost(rules, virtue), source) for virtue in fighter.virtues]
    return Sum.of("Bananas spent", *stats, *virtues)


def broken_limits(rules: JanusRules, fighter: Fighter) -> list[str]:
    limits, broken = rules.building, []
    if (spent := bananas_spent(rules, fighter).total) > limits.bananas:
        broken.append(f"spends {spent:g} bananas, and has {limits.bananas}")
    if beyond := [stat for stat in STATS if abs(fighter.stat(stat)) > limits.extreme]:
        broken.append(f"{listing(beyond)} should be within ±{limits.extreme}")
    extremes = [stat for stat in STATS if abs(fighter.stat(stat)) >= limits.extreme]
    if len(extremes) > 1:
        broken.append(f"only one of {listing(extremes)} may be ±{limits.extreme}")
    for first, second in PAIRS:
        if abs(fighter.stat(first) - fighter.stat(second)) > limits.pair_gap:
            broken.append(f"{first} and {second} differ by more than {limits.pair_gap}")
    return broken
