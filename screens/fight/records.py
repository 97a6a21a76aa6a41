"""A list on a fighter's sheet, as the dialogs for its records see it."""

from collections.abc import Sequence

from screens.fight.screen_type import FightScreen
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.sheets import read_sheet
from tracker.engine.state import Combatant
from tracker.engine.views.record_forms import Record


class FighterRecords:
    def __init__(self, screen: FightScreen, fighter_id: str, key: str) -> None:
        self.screen, self.fighter_id, self.key = screen, fighter_id, key
        self.form = screen.table.fight.system.views.record_forms[key]

    def owner(self) -> tuple[AnyFight, Combatant]:
        fight = self.screen.table.fight
        return fight, fight.state.combatants[self.fighter_id]

    def records(self) -> Sequence[Record]:
        records: list[Record] = read_sheet(self.owner()[1])[self.key]
        return records

    def replace(self, old: Record | None, new: Record | None) -> None:
        fighter = self.owner()[1]
        if new and new != old:
            self.screen.run(self.form.command(fighter, old, new))
        elif old and not new:
            self.screen.run(self.form.removal(fighter, old))


def edit_records(screen: FightScreen, fighter_id: str, key: str) -> None:
    from screens.dialogs.records import open_records

    open_records(FighterRecords(screen, fighter_id, key))
