"""Saying what came out differently once a step was amended."""

from typing import TypeAlias

from tracker.engine.amend_remarks import Remark
from tracker.engine.fight import AnyFight
from tracker.engine.history.steps import Step
from tracker.engine.numbers import figure
from tracker.engine.state import Combatant

MOST_LINES_COMPARED = 12

Retelling: TypeAlias = tuple[Step, Step | None]  # A step, and the one that took its place.


def changed_fighters(was: AnyFight, now: AnyFight) -> list[str]:
    lines = [f"{each.name} is no longer here" for each in was.fighters if not now.find(each.id)]
    for fighter in now.fighters:
        if (former := was.find(fighter.id)) is None:
            lines.append(f"{fighter.name} is now here")
            continue
        old, new = _readings(was, former), _readings(now, fighter)
        changed = [f"{key} {old.get(key)} → {new[key]}" for key in new if old.get(key) != new[key]]
        if changed:
            lines.append(f"{fighter.name}: {', '.join(changed)}")
    return lines


def _readings(fight: AnyFight, fighter: Combatant) -> dict[str, str]:
    views = fight.system.views
    gauges = zip(views.columns, views.gauges(fight, fighter), strict=True)
    return {
        "status": fighter.status,
        **{column.title: gauge.text or "none" for column, gauge in gauges},
        "injuries": "; ".join(views.wounds(fight, fighter)) or "none",
        "at": f"{figure(fighter.x)},{figure(fighter.y)}",
    }


def changed_entries(pairs: list[Retelling]) -> list[Remark]:
    lines = []
    for old, new in pairs:
        was, now = [each.text for each in old.log], [each.text for each in new.log] if new else []
        lines += [Remark("was", text, old.depth) for text in was if text not in now]
        lines += [Remark("now", text, old.depth) for text in now if text not in was]
    if (more := len(lines) - MOST_LINES_COMPARED) > 1:
        return [
            *lines[:MOST_LINES_COMPARED],
            Remark("plain", f"{more} more lines of the log differ"),
        ]
    return lines
