"""Numbering copies afresh, so that Guard 1 and Guard 3 do not give away a hidden Guard 2."""

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.copies import copies_by_kind, given_away
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import flag, required
from tracker.engine.language.commands import Commands
from tracker.engine.state import Combatant
from tracker.engine.text import listing

COMMANDS = Commands()

MOST_LISTED = 4


@COMMANDS.declare("renumber", required("fighter", FIGHTER, "NAME"), flag("places"))
def renumber(fight: AnyFight, fighter: Combatant, places: bool = False) -> None:
    """Give the hidden copies of a kind its last numbers. With `places`, they swap places too."""
    copies = copies_by_kind(fight.fighters).get(fighter.name.rpartition(" ")[0], [])
    if not any(each is fighter for each in copies):
        raise Refusal(f"{fighter.name} is not a numbered copy", "name")
    if not given_away(copies):
        raise Refusal(f"No hidden copy leaves a gap in the numbers around {fighter.name}")
    numbered = [(each.name, each.at) for each in copies]
    changes, moved = [], []
    for copy, (name, at) in zip(sorted(copies, key=lambda e: e.hidden), numbered, strict=True):
        if copy.name != name:
            changes.append(f"{copy.name} becomes {name}")
            copy.name = name
            if places:
                copy.place(at)
                moved.append(copy)
    fight.note_renaming()
    for copy in moved:
        fight.system.adjust(fight, copy, ["at"])
    if len(changes) > MOST_LISTED:
        changes = [changes[0], f"{len(changes) - 1} more are renumbered"]
    fight.log(listing(changes))
