"""The three grades of wound, firearms, armour, death and healing (lines 42-53)."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple, get_args

from tracker.facade import (
    EACH_FIGHTER,
    Commands,
    Refusal,
    Rule,
    Severity,
    one_of,
    optional,
    required,
    roll,
    whole,
)
from tracker.systems.wem3.chances import d6s
from tracker.systems.wem3.rules import Armour, Grade, Wem3Rules
from tracker.systems.wem3.skills import PASS, POOLS, SKILLS, spoken
from tracker.systems.wem3.state import MOST_DICE, Contest, Fighter, Wem3Fight

COMMANDS = Commands()

SEEMS: dict[Grade, Severity] = {"critical": "serious", "fatal": "grave"}

D6 = d6s(1)
GRADES: tuple[Grade, ...] = get_args(Grade)[1:]


class Blow(NamedTuple):
    """A hit that has yet to land. The wound comes off the skill that the victim used."""

    contest: Contest
    striker: Fighter
    attack: str
    victim: Fighter
    skill_used: str
    grade: Grade


def grade_of(rules: Wem3Rules, margin: int) -> Grade:
    if margin >= rules.wounds.fatal_margin:
        return "fatal"
    return "critical" if margin >= rules.wounds.critical_margin else "significant"


def armour_against(rules: Wem3Rules, victim: Fighter, attack: str, grade: Grade) -> Armour | None:
    """The victim's armour, if it can do anything about this wound."""
    armour: Armour | None = getattr(rules.armour, victim.armour, None)
    return armour if armour and attack in armour.against and grade in armour.softens else None


def final_grade(fight: Wem3Fight, blow: Blow) -> Rule[tuple[Grade, str]]:
    """A bullet is graded by a die, whatever the margin. Then armour has its chance.

    The grade comes with what happened, in words.
    """
    grade, victim = blow.grade, blow.victim
    if blow.attack == "firearm":
        kills = fight.rules.wounds.firearm_kills
        purpose = f"for the bullet in {victim.name}"
        bullet = yield from roll("bullet", blow.striker, D6, purpose, lambda: f"{kills} or less")
        grade = "fatal" if bullet.total <= kills else "critical"
        fight.log(f"{blow.striker.name}'s bullet is {grade} (rolled {bullet.total})")
    if armour := armour_against(fight.rules, victim, blow.attack, grade):
        faces, worn = armour.faces, victim.armour
        save = yield from roll("armour", victim, D6, f"for {worn}", lambda: f"{faces} or less")
        softened = armour.softens[grade] if save.total <= faces else grade
        text = f"{victim.name}'s {worn} {_what_armour_did(grade, softened)}"
        fight.log(f"{text} (rolled {save.total}, needed {faces} or less)", public=text)
        if softened != grade:
            return softened, text
        return grade, f"a {grade} wound, through {victim.name}'s {worn}"
    return grade, f"a {grade} wound to {victim.name}"


def _what_armour_did(before: Grade, after: Grade) -> str:
    if after == before:
        return "does not stop the wound"
    return "stops the wound" if after == "none" else f"makes a {before} wound {after}"


def final_chances(
    rules: Wem3Rules, victim: Fighter, attack: str, by_margin: Mapping[Grade, float]
) -> dict[Grade, float]:
    """What `final_grade` makes of these chances of each grade."""
    if attack == "firearm":
        hit, kills = sum(by_margin.values()), rules.wounds.firearm_kills / D6.sides
        by_margin = {"critical": hit * (1 - kills), "fatal": hit * kills}
    chances: defaultdict[Grade, float] = defaultdict(float)
    for grade, chance in by_margin.items():
        saved = 0.0
        if armour := armour_against(rules, victim, attack, grade):
            saved = chance * armour.faces / D6.sides
            chances[armour.softens[grade]] += saved
        chances[grade] += chance - saved
    return dict(chances)


def losses(rules: Wem3Rules, victim: Fighter, grade: Grade, skill: str) -> dict[str, int]:
    """The dice that a wound takes, short of a fatal one."""
    if grade == "critical":
        pools, dice = [skill, "physical"], rules.wounds.critical_dice
    else:
        spills = rules.wounds.significant_takes_both or victim.rating(skill) <= 0
        pools, dice = [skill, "physical"] if spills else [skill], rules.wounds.significant_dice
    taken = {pool: min(dice, victim.rating(pool)) for pool in pools}
    return {pool: dice for pool, dice in taken.items() if dice > 0}


def would_kill(rules: Wem3Rules, victim: Fighter, grade: Grade, skill: str) -> bool:
    lost = losses(rules, victim, grade, skill).get("physical", 0)
    return grade == "fatal" or lost >= victim.physical


@COMMANDS.declare(
    "hurt",
    required("victim", EACH_FIGHTER, "NAME"),
    required("grade", one_of("grade", GRADES)),
    optional("skill", one_of("skill", SKILLS)),
)
def hurt(fight: Wem3Fight, victim: Fighter, grade: Grade, skill: str = PASS) -> None:
    """Deal a significant, critical or fatal wound, to someone who was using this skill."""
    lost = {} if grade == "fatal" else losses(fight.rules, victim, grade, skill)
    changes = [_change(victim, pool, -dice) for pool, dice in lost.items()]
    text = f"{victim.name} takes a {grade} wound"
    told = f"{text}: {', '.join(changes)}" if changes else text
    fight.log_wound(victim, told, public=victim.numbers_or(text), seems=SEEMS.get(grade, "wounded"))
    if grade == "fatal":
        fight.set_status(victim, "dead")
    else:
        follow_attributes(fight, victim)


@COMMANDS.declare(
    "heal",
    required("fighter", EACH_FIGHTER, "NAME"),
    optional("pool", one_of("skill", POOLS), "SKILL"),
    optional("dice", whole(1, MOST_DICE)),
)
def heal(fight: Wem3Fight, fighter: Fighter, pool: str = "", dice: int = MOST_DICE) -> None:
    """Give back dice that wounds took: all of them, unless you name a skill or a number."""
    pools = [each for each in fighter.unhurt if pool in ("", each)]
    if not pools:
        raise Refusal(f"{fighter.name} has lost no dice{f' of {spoken(pool)}' if pool else ''}")
    fight.forbid(f"{fighter.name} is dead" if fighter.status == "dead" else None)
    changes = [
        _change(fighter, each, min(dice, fighter.unhurt[each] - fighter.unmodified(each)))
        for each in pools
    ]
    text = f"{fighter.name} heals"
    fight.log_healing(fighter, f"{text}: {', '.join(changes)}", public=fighter.numbers_or(text))
    follow_attributes(fight, fighter)


def _change(fighter: Fighter, pool: str, dice: int) -> str:
    before = fighter.unmodified(pool)
    fighter.unhurt.setdefault(pool, before)
    setattr(fighter, pool, fighter.rating(pool) + dice)
    forget_healed(fighter)
    return f"{spoken(pool)} {before}→{before + dice}"


def forget_healed(fighter: Fighter) -> None:
    fighter.unhurt = {
        pool: full for pool, full in fighter.unhurt.items() if full > fighter.unmodified(pool)
    }


def is_drained(fighter: Fighter) -> bool:
    return fighter.physical <= 0 or fighter.mental <= 0


def follow_attributes(fight: Wem3Fight, fighter: Fighter) -> None:
    """No Physical or no Mental is death. Giving it back undoes that death, but no other."""
    if is_drained(fighter):
        fight.set_status(fighter, "dead")
    elif fighter.drained and fighter.status == "dead":
        fight.set_status(fighter, "active")
    fighter.drained = is_drained(fighter)
