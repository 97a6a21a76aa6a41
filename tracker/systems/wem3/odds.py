"""What an attack may come to, judged from the sheets and never from a declaration."""

from collections import defaultdict

from tracker.facade import (
    FIGHTER,
    Commands,
    Refusal,
    Result,
    keyword,
    one_of,
    optional,
    percent,
    required,
)
from tracker.systems.wem3.chances import two_stage_chance, win_chance, winning_margins
from tracker.systems.wem3.contests import skill_rolled
from tracker.systems.wem3.reveal import undeclared
from tracker.systems.wem3.rules import Grade, Wem3Rules
from tracker.systems.wem3.skills import ATTACKS, AVERT, DEFENCES, ESCAPE, PASS, SKILLS, spoken
from tracker.systems.wem3.state import Fighter, Wem3Fight
from tracker.systems.wem3.wounds import GRADES, final_chances, grade_of, would_kill

COMMANDS = Commands()


def best_attack(fighter: Fighter) -> str:
    """The most dice; a firearm, if it has as many. `PASS` if no attack has any."""
    best = max(ATTACKS, key=lambda attack: (fighter.dice_in(attack), attack == "firearm"))
    return best if fighter.dice_in(best) else PASS


def best_defence(rules: Wem3Rules, fighter: Fighter, against: str = PASS) -> str:
    usable = [each for each in DEFENCES if fighter.dice_in(each)]
    return max(
        usable, key=lambda each: fighter.dice_in(skill_rolled(rules, each, against)), default=PASS
    )


def likely_skill(rules: Wem3Rules, fighter: Fighter, against: str = PASS) -> str:
    """What anyone could guess from a fighter's sheet and orders."""
    if not fighter.takes_turns:
        return PASS
    if fighter.status == "fleeing" and fighter.dice_in(ESCAPE):
        return ESCAPE
    attack, holds = best_attack(fighter), fighter.orders and fighter.orders.kind == "hold"
    return best_defence(rules, fighter, against) if holds or attack == PASS else attack


def reply_to(rules: Wem3Rules, target: Fighter, attack: str) -> str:
    return skill_rolled(rules, likely_skill(rules, target, attack), attack)


def hit_chance(rules: Wem3Rules, fighter: Fighter, attack: str, target: Fighter) -> float:
    return win_chance(fighter.dice_in(attack), target.dice_in(reply_to(rules, target, attack)))


def leaving_chance(rules: Wem3Rules, fighter: Fighter, skill: str, foe: Fighter) -> float:
    """The chance that Avert or Escape gets past both stages against this foe."""
    attribute = "mental" if skill == AVERT else "physical"
    foe_dice = foe.dice_in(likely_skill(rules, foe))
    return two_stage_chance(fighter.dice_in(skill), foe_dice, foe.dice_in(attribute))


def wound_chances(
    rules: Wem3Rules, fighter: Fighter, attack: str, target: Fighter, reply: str
) -> dict[Grade, float]:
    """The chance of each grade of wound, after the bullet's die and the armour's."""
    by_margin: defaultdict[Grade, float] = defaultdict(float)
    if reply != ESCAPE or rules.escape_hurts:
        for margin, chance in winning_margins(
            fighter.dice_in(attack), target.dice_in(reply)
        ).items():
            by_margin[grade_of(rules, margin)] += chance
    final = final_chances(rules, target, attack, by_margin)
    return {grade: final.get(grade, 0.0) for grade in GRADES}


def kill_chance(
    rules: Wem3Rules, fighter: Fighter, attack: str, target: Fighter, reply: str
) -> float:
    grades = wound_chances(rules, fighter, attack, target, reply).items()
    return min(1.0, sum(p for grade, p in grades if would_kill(rules, target, grade, reply)))


@COMMANDS.declare(
    "odds",
    required("target", FIGHTER),
    optional("attack", one_of("attack", ATTACKS), "SKILL"),
    keyword("by", FIGHTER, "NAME"),
    keyword("against", one_of("skill", (*SKILLS, PASS)), "SKILL"),
    looks=True,
)
def odds(
    fight: Wem3Fight,
    target: Fighter,
    attack: str = "",
    by: Fighter | None = None,
    against: str = "",
) -> Result:
    """The exact chances of an attack by the next foe to declare, against the likeliest skill."""
    rules, foes = fight.rules, fight.foes_of(target)
    waiting = [each for each in undeclared(fight) if each.side != target.side]
    fighter = by or next(iter(waiting or foes), None)
    if fighter is None or fighter is target:
        raise Refusal(f"Name someone else to attack {target.name}, with by=NAME")
    if (attack := attack or best_attack(fighter)) == PASS:
        raise Refusal(f"{fighter.name} has no dice in any attack")
    reply = skill_rolled(rules, against, attack) if against else reply_to(rules, target, attack)
    dice, reply_dice = fighter.dice_in(attack), target.dice_in(reply)
    hit, grades = win_chance(dice, reply_dice), wound_chances(rules, fighter, attack, target, reply)
    totals = {
        "hit": hit,
        "miss": 1 - hit,
        "kills": kill_chance(rules, fighter, attack, target, reply),
    }
    outcomes = {str(grade): chance for grade, chance in grades.items()}
    outcomes["unhurt"] = max(0.0, hit - sum(grades.values()))
    lines = [
        f"{fighter.name} {attack} {dice}d6 against {target.name} {spoken(reply)} {reply_dice}d6",
        " · ".join(f"{name} {percent(chance)}" for name, chance in totals.items()),
        " · ".join(f"{name} {percent(chance)}" for name, chance in grades.items()),
    ]
    return Result(totals | outcomes, lines)
