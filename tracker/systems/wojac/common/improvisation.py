"""Checks, potions and wounds for what no rule covers, in every edition."""

from collections.abc import Sequence

from tracker.engine.actions.questions import Rule
from tracker.engine.improvisation import G, Improvisation
from tracker.engine.views.choices import Choice
from tracker.systems.wojac.common.build import SCORES
from tracker.systems.wojac.common.checks import check
from tracker.systems.wojac.common.hurt_and_heal import wound_choices
from tracker.systems.wojac.common.sheet import B


class BodyImprovisation(Improvisation[G, B]):
    check_keys: Sequence[str] = SCORES
    usual_difficulty = 115
    about_difficulty = "The d100 and the score must reach this. The score plus 50 is even odds."

    def check(self, fight: G, fighter: B, key: str, difficulty: int) -> Rule[bool]:
        return (yield from check(fight, fighter, key, difficulty, f"for {key}"))

    def carried(self, fighter: B) -> list[str]:
        return fighter.carries

    def wound_choices(self, fight: G, fighter: B) -> list[Choice]:
        return wound_choices(fight, fighter)
