"""Rolling one skill against another, or against an object (lines 19-20, 40-41, 57-58)."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.facade import (
    EACH_FIGHTER,
    Commands,
    Result,
    Rule,
    Sum,
    Term,
    one_of,
    required,
    roll,
    whole,
)
from tracker.systems.wem3.chances import d6s, standing
from tracker.systems.wem3.rules import Wem3Rules
from tracker.systems.wem3.skills import ATTACKS, DEFENCES, PASS, POOLS, spoken
from tracker.systems.wem3.state import Contest, Effort, Fighter, Wem3Fight

COMMANDS = Commands()


class Win(NamedTuple):
    """A contest that somebody won."""

    contest: Contest
    winner: Fighter
    loser: Fighter
    winning: Effort
    losing: Effort

    @property
    def margin(self) -> int:
        return self.winning.total - self.losing.total


def skill_rolled(rules: Wem3Rules, declared: str, against: str) -> str:
    """A defence that does not suit the attack gives way to Evade."""
    if declared in DEFENCES and against in ATTACKS:
        return declared if against in rules.blocks.get(declared, ()) else "evade"
    return declared


def roll_pool(
    fighter: Fighter, pool: str, purpose: str, need: Callable[[], str] | None = None
) -> Rule[Effort]:
    """With no dice, the total is 0."""
    effort = Effort(who=fighter.id, skill=pool, dice=fighter.dice_in(pool))
    if effort.dice:
        rolled = yield from roll(
            pool, fighter, d6s(effort.dice), f"of {spoken(pool)} {purpose}", need
        )
        effort.total = rolled.total
    return effort


def lead(effort: Effort, other: Effort) -> bool | None:
    """Whether the first effort wins; None for a dead heat."""
    ours, theirs = standing(effort.total, effort.dice), standing(other.total, other.dice)
    return None if ours == theirs else ours > theirs


def _answer(fighter: Fighter, pool: str, foe: Fighter, effort: Effort) -> Rule[Effort]:
    def need() -> str:
        wins_ties = fighter.dice_in(pool) < effort.dice
        return f"{effort.total if wins_ties else effort.total + 1} or more"

    return roll_pool(fighter, pool, f"against {foe.name}", need)


def roll_contest(
    fight: Wem3Fight, first: Fighter, skill: str, second: Fighter, second_skill: str
) -> Rule[Contest]:
    """A dead heat is rolled again, unless neither has a die to roll."""
    while True:
        effort = yield from roll_pool(first, skill, f"against {second.name}")
        answer = yield from _answer(second, second_skill, first, effort)
        if lead(effort, answer) is not None or not effort.dice:
            return Contest(first=effort, second=answer)
        fight.log(f"{first.name} and {second.name} tie at {effort.total}, and roll again")


def holds_against(fight: Wem3Fight, win: Win, attribute: str) -> Rule[bool]:
    """The second stage of Avert and Escape: the winning total stands, and the loser rolls."""
    while True:
        answer = yield from _answer(win.loser, attribute, win.winner, win.winning)
        text = f"{describe(win.loser, answer)} rolls against {win.winning.total}"
        fight.log(text, sums=[working(win.loser, answer)])
        if (holds := lead(win.winning, answer)) is not None:
            return holds


def describe(fighter: Fighter, effort: Effort) -> str:
    """'Ada (edged 14)'."""
    skill = "unguarded" if effort.skill == PASS else spoken(effort.skill)
    return f"{fighter.name} ({skill} {effort.total})"


def working(fighter: Fighter, effort: Effort) -> Sum:
    dice = Term(f"{effort.dice}d6 of {spoken(effort.skill)}", effort.total)
    return Sum.of(f"{fighter.name}'s roll", dice)


def why_no_dice(fighter: Fighter, pool: str) -> str | None:
    if pool == PASS or fighter.dice_in(pool):
        return None
    if fighter.rating(pool) > 0:
        return f"{fighter.name} has no weapon for {spoken(pool)}"
    return f"{fighter.name} has no dice in {spoken(pool)}"


@COMMANDS.declare(
    "check",
    required("fighter", EACH_FIGHTER, "NAME"),
    required("pool", one_of("skill", POOLS), "SKILL"),
    required("total", whole()),
)
def check(fight: Wem3Fight, fighter: Fighter, pool: str, total: int) -> Rule[Result]:
    """Roll against a door, a rope or a trap. The value is true if the roll beats its total."""
    if fighter.status in ("unconscious", "dead"):
        fight.forbid(f"{fighter.name} is {fighter.status}")
    fight.forbid(why_no_dice(fighter, pool))
    effort = yield from roll_pool(fighter, pool, "at an object", lambda: f"{total + 1} or more")
    passed = effort.total > total
    text = f"{fighter.name} {'passes' if passed else 'fails'} the {spoken(pool)} check"
    fight.log(f"{text} ({effort.total} v {total})", public=text, sums=[working(fighter, effort)])
    return Result(passed)
