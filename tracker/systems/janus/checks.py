"""Rolls against a difficulty, and head to head (line 18)."""

from tracker.facade import (
    EACH_FIGHTER,
    FIGHTER,
    HOUSE,
    Commands,
    Kind,
    Refusal,
    Result,
    Rule,
    Sum,
    Term,
    Word,
    flag,
    keyword,
    one_of,
    required,
    roll,
    whole,
)
from tracker.systems.janus.character import SKILL, skill_bonus
from tracker.systems.janus.charts import penalty
from tracker.systems.janus.naturals import NO_ROLL, TWO_D6, follow_up, margin, margin_chances
from tracker.systems.janus.rules import JanusRules
from tracker.systems.janus.state import MOST, STATS, Fighter, JanusFight

COMMANDS = Commands()

STAT = one_of("stat", STATS)
MODIFIER = whole(-MOST, MOST)
BONUS = keyword("bonus", MODIFIER)

NAMED_DIFFICULTY = one_of("difficulty", lambda fight: fight.rules.difficulty)


def _read_difficulty(fight: JanusFight, word: Word) -> int:
    """The total to reach, by its name or as a number."""
    if word.text.lstrip("+-")[:1].isdigit() and word.text not in fight.rules.difficulty:
        return int(MODIFIER.read(fight, word))
    return fight.rules.difficulty[NAMED_DIFFICULTY.read(fight, word)]


def roll_bonus(rules: JanusRules, fighter: Fighter, stat: str, skill: str = "") -> Sum:
    """What someone adds to 2d6."""
    return Sum.of(
        f"{fighter.name}'s roll",
        Term(stat, fighter.stat(stat)),
        Term(f"{skill} skill", skill_bonus(rules, fighter, skill)),
        *penalty(rules, fighter).terms,
    )


def circumstances(bonus: int) -> Term:
    return Term("the GM's bonus", bonus, HOUSE)


def why_not_roll(fighter: Fighter) -> str | None:
    return f"{fighter.name} is {fighter.status}" if fighter.helpless else None


def why_untrained(fighter: Fighter, skill: str) -> str | None:
    return None if fighter.xp.get(skill) else f"{fighter.name} has no experience in {skill}"


def check_chance(rules: JanusRules, bonus: Sum, difficulty: str) -> float:
    edge = _edge(bonus, rules.difficulty[difficulty])
    return min(1.0, sum(margin_chances(rules.naturals, edge, opposed=False).values()))


def _edge(bonus: Sum, target: int) -> float:
    # To equal a difficulty is to beat the number below it.
    return bonus.total - (target - 1)


@COMMANDS.declare(
    "check",
    required("fighter", EACH_FIGHTER, "NAME"),
    required("stat", STAT),
    required("target", Kind(_read_difficulty, NAMED_DIFFICULTY.offer), "DIFFICULTY"),
    keyword("skill", SKILL, "SKILL"),
    BONUS,
    flag("trained"),
)
def check(
    fight: JanusFight,
    fighter: Fighter,
    stat: str,
    target: int,
    skill: str = "",
    bonus: int = 0,
    trained: bool = False,
) -> Rule[Result]:
    """Roll against easy, medium, hard or any number. A `trained` check needs xp in its skill."""
    if trained and not skill:
        raise Refusal("A trained check needs its skill, as in skill=climbing", "syntax")
    fight.forbid(why_not_roll(fighter))
    if trained:
        fight.forbid(why_untrained(fighter, skill))
    return Result((yield from roll_check(fight, fighter, stat, target, skill, bonus)))


def roll_check(
    fight: JanusFight, fighter: Fighter, stat: str, target: int, skill: str = "", bonus: int = 0
) -> Rule[bool]:
    def added() -> Sum:
        return roll_bonus(fight.rules, fighter, stat, skill).plus(circumstances(bonus))

    def need() -> str:
        return f"{target - added().total:g} or more"

    rolled = yield from roll("check", fighter, TWO_D6, f"for {skill or stat}", need)
    luck = yield from follow_up(fight, fighter, rolled.total)
    passed = margin(luck, NO_ROLL, _edge(added(), target)) > 0
    score = luck.plus(added())
    text = f"{fighter.name} {'passes' if passed else 'fails'} the {skill or stat} check"
    fight.log(f"{text} ({score.total:g}, needed {target})", public=text, sums=[score])
    return passed


@COMMANDS.declare(
    "contest",
    required("fighter", FIGHTER, "NAME"),
    required("stat", STAT),
    required("rival", FIGHTER),
    required("rival_stat", STAT, "STAT"),
    keyword("skill", SKILL, "SKILL"),
    BONUS,
    keyword("rival_skill", SKILL, "SKILL"),
    keyword("rival_bonus", MODIFIER),
)
def contest(
    fight: JanusFight,
    fighter: Fighter,
    stat: str,
    rival: Fighter,
    rival_stat: str,
    skill: str = "",
    bonus: int = 0,
    rival_skill: str = "",
    rival_bonus: int = 0,
) -> Rule[Result]:
    """Roll head to head. The value is true if the first named beats the rival."""
    if rival is fighter:
        raise Refusal("A contest takes two")
    fight.forbid(why_not_roll(fighter) or why_not_roll(rival))
    first = yield from roll("contest", fighter, TWO_D6, f"for {stat}")
    second = yield from roll("contest", rival, TWO_D6, f"for {rival_stat}")
    luck = yield from follow_up(fight, fighter, first.total)
    rival_luck = yield from follow_up(fight, rival, second.total)
    added = roll_bonus(fight.rules, fighter, stat, skill).plus(circumstances(bonus))
    rival_own = roll_bonus(fight.rules, rival, rival_stat, rival_skill or skill)
    rival_added = rival_own.plus(circumstances(rival_bonus))
    won = margin(luck, rival_luck, added.total - rival_added.total) > 0
    scores = luck.plus(added), rival_luck.plus(rival_added)
    text = f"{fighter.name} {'beats' if won else 'does not beat'} {rival.name} at {skill or stat}"
    fight.log(f"{text} ({scores[0].total:g} v {scores[1].total:g})", public=text, sums=scores)
    return Result(won)
