"""Marking and clearing the boxes of the pyramid (lines 72-83)."""

from tracker.facade import EACH_FIGHTER, Commands, Refusal, counted, required, whole
from tracker.systems.janus.charts import boxes_to_die, follow_charts, penalty
from tracker.systems.janus.state import MOST, Fighter, JanusFight

COMMANDS = Commands()

ARGUMENTS = required("fighter", EACH_FIGHTER, "NAME"), required("boxes", whole(1, MOST))


@COMMANDS.declare("hurt", *ARGUMENTS)
def hurt(fight: JanusFight, fighter: Fighter, boxes: int) -> None:
    """Mark wound boxes, as for a fall or a bad botch."""
    fighter.wounds = min(fighter.wounds + boxes, boxes_to_die(fight.rules))
    text = f"{fighter.name} takes {count_boxes(boxes)}: {_tally(fight, fighter)}"
    public = fighter.numbers_or(f"{fighter.name} is wounded")
    fight.log_wound(fighter, text, public=public)
    follow_charts(fight, fighter)


@COMMANDS.declare("heal", *ARGUMENTS)
def heal(fight: JanusFight, fighter: Fighter, boxes: int) -> None:
    """Clear wound boxes. The game leaves the pace of healing to the GM."""
    if not fighter.wounds:
        raise Refusal(f"{fighter.name} has no wounds")
    fight.forbid(f"{fighter.name} is dead" if fighter.status == "dead" else None)
    boxes = min(boxes, fighter.wounds)
    fighter.wounds -= boxes
    text = f"{fighter.name} heals {count_boxes(boxes)}: {_tally(fight, fighter)}"
    fight.log_healing(fighter, text, public=fighter.numbers_or(f"{fighter.name} is healed"))
    follow_charts(fight, fighter)


def count_boxes(boxes: int) -> str:
    return counted(boxes, "box", "boxes")


def _tally(fight: JanusFight, fighter: Fighter) -> str:
    return f"{fighter.wounds} marked, penalty {penalty(fight.rules, fighter).total:g}"
