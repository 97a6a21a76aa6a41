"""The price, checks and wounds of what no rule covers."""

from collections.abc import Mapping
from functools import partial

from tracker.facade import Attempt, Choice, Improvisation, Menu, Price, Rule, quote
from tracker.systems.wem3.contests import check
from tracker.systems.wem3.declarations import lock_in
from tracker.systems.wem3.skills import PASS, POOLS, SKILLS, spoken
from tracker.systems.wem3.state import Declaration, Fighter, Wem3Fight


def hurts(_: Wem3Fight, fighter: Fighter) -> list[Choice]:
    def while_using(grade: str) -> list[Choice]:
        command = f"hurt {quote(fighter.name)} {grade}"
        skills = [each for each in SKILLS if fighter.dice_in(each)]
        return [
            Choice("no skill", command),
            *(Choice(spoken(each), f"{command} {each}") for each in skills),
        ]

    return [
        *(
            Choice(grade, Menu("While using which skill?", partial(while_using, grade)))
            for grade in ("significant", "critical")
        ),
        Choice("fatal", f"hurt {quote(fighter.name)} fatal"),
    ]


def heals(_: Wem3Fight, fighter: Fighter) -> list[Choice]:
    command = f"heal {quote(fighter.name)}"
    return [
        *(Choice(f"a die of {spoken(pool)}", f"{command} {pool} 1") for pool in fighter.unhurt),
        Choice("everything", command),
    ]


class Wem3Improvisation(Improvisation[Wem3Fight, Fighter]):
    prices: Mapping[str, Price] = {
        "ap": Price("Rounds", "1 takes the place of this round's skill; 0 is free.", 1, 1, True)
    }
    check_keys = POOLS
    usual_difficulty = 7
    about_difficulty = "The dice must come to more than this."
    about_order = "everyone acts at once"

    def attempt(self, fight: Wem3Fight, actor: Fighter, attempt: Attempt) -> Rule[bool | None]:
        passed = yield from self.resolve(fight, actor, attempt)
        if attempt.ap:
            lock_in(fight, actor, Declaration(skill=PASS))
        return passed

    def check(self, fight: Wem3Fight, fighter: Fighter, key: str, difficulty: int) -> Rule[bool]:
        result = yield from check(fight, fighter, key, difficulty)
        return bool(result.value)

    def wound_choices(self, fight: Wem3Fight, fighter: Fighter) -> list[Choice]:
        can_heal = fighter.unhurt and fighter.status != "dead"
        healing = heals(fight, fighter) if can_heal else []
        return [
            *(each._replace(label=f"a {each.label} wound") for each in hurts(fight, fighter)),
            *(each._replace(label=f"heal {each.label}") for each in healing),
        ]
