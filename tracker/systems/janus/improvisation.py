"""Checks and wounds for what no rule covers."""

from tracker.facade import Blank, Choice, CommandForm, Improvisation, Rule, quote
from tracker.systems.janus.checks import roll_check
from tracker.systems.janus.state import STATS, Fighter, JanusFight
from tracker.systems.janus.wounds import count_boxes

USUAL_BOXES = (1, 2, 3, 6)


def wound_choices(fight: JanusFight, fighter: Fighter) -> list[Choice]:
    name, unhurt = quote(fighter.name), None if fighter.wounds else f"{fighter.name} has no wounds"
    verbs = ("hurt", None), ("heal", unhurt)
    choices = [
        Choice(f"{verb} {count_boxes(boxes)}", f"{verb} {name} {boxes}", "", refusal)
        for verb, refusal in verbs
        for boxes in USUAL_BOXES
    ]
    for verb, refusal in verbs:
        blank = Blank("Boxes", "4", f"{fighter.name} has {fighter.wounds} marked.")
        form = CommandForm(f"{verb.capitalize()} {fighter.name}", f"{verb} {name}", [blank])
        choices.append(Choice(f"{verb} by another amount…", form, refusal=refusal))
    return choices


class JanusImprovisation(Improvisation[JanusFight, Fighter]):
    check_keys = STATS
    usual_difficulty = 8
    about_difficulty = "2d6 and the stat must come to this or more. Easy is 6, and hard 10."

    def check(self, fight: JanusFight, fighter: Fighter, key: str, difficulty: int) -> Rule[bool]:
        return (yield from roll_check(fight, fighter, key, difficulty))

    wound_choices = staticmethod(wound_choices)
