"""A list on the sheet that is being filled in, as the dialogs for its records see it."""

from collections.abc import Sequence

from screens.roster.sheet_draft import SheetDraft
from screens.toolkit.screen import BaseScreen
from tracker.engine.fight import AnyFight
from tracker.engine.state import Combatant
from tracker.engine.views.record_forms import Record


class DraftRecords:
    def __init__(self, screen: BaseScreen, draft: SheetDraft, key: str) -> None:
        self.screen, self.draft, self.key = screen, draft, key
        self.form = draft.previewer.system.views.record_forms[key]

    def owner(self) -> tuple[AnyFight, Combatant]:
        preview = self.draft.preview
        return self.draft.previewer.enlisted(preview.name, preview.keys)

    def records(self) -> Sequence[Record]:
        records: list[Record] = self.draft.preview.sheet[self.key]
        return records

    def replace(self, old: Record | None, new: Record | None) -> None:
        records = [new if each == old else each for each in self.records()]
        self.draft.set_records(self.key, list(filter(None, records if old else [*records, new])))
