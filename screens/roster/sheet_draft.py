"""A sheet that is being filled in."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import SheetKey
from tracker.engine.text import fold
from tracker.store.roster.sheet_preview import SheetPreview, SheetPreviewer

NAME = SheetKey("name", "sheet", "Name", "A template's copies are numbered when they are added.")
GROUPS = {"sheet": "Sheet", "order": "Standing orders", "pool": "Wounds and pools"}


class SheetDraft:
    """A value that is left alone stays as it was kept, and one that is changed becomes text."""

    def __init__(
        self, previewer: SheetPreviewer, name: str, keys: Mapping[str, Any], taken: list[str]
    ) -> None:
        self.previewer = previewer
        self.taken = {fold(each): each for each in taken}
        # A key that the rules lack can only have been put there by hand. Saving drops it.
        known = {key: value for key, value in keys.items() if key in previewer.keys}
        self.values: dict[str, Any] = {"name": name, **known} if name else known
        self.first_values = dict(self.values)
        self.fields = [NAME, *sorted(previewer.keys.values(), key=_place_in_form)]
        self.preview = self._previewed()

    @property
    def name(self) -> str:
        return str(self.values.get("name", ""))

    @property
    def keys(self) -> dict[str, Any]:
        return {key: value for key, value in self.values.items() if key != "name"}

    @property
    def is_changed(self) -> bool:
        return self.values != self.first_values

    def set(self, key: str, text: str) -> None:
        """With no text, the key goes back to its default."""
        if text.strip():
            self.values[key] = text.strip()
        else:
            self.values.pop(key, None)
        self.preview = self._previewed()

    def set_records(self, key: str, records: Sequence[Mapping[str, Any]]) -> None:
        """Records that the sheet cannot hold are refused, so that the others stay in view."""
        preview = self.previewer.preview(self.name, self.keys | {key: list(records)})
        if key in preview.errors:
            raise Refusal(preview.errors[key], "value")
        self.values[key] = list(records)
        self.preview = self._previewed()

    def _previewed(self) -> SheetPreview:
        preview = self.previewer.preview(self.name, self.keys)
        if not self.name:
            preview.errors["name"] = "It needs a name"
        elif other := self.taken.get(fold(self.name)):
            preview.errors["name"] = f"{other} is in the roster already"
        return preview


def _place_in_form(key: SheetKey) -> tuple[int, bool]:
    # The side follows from whether this is a player character, so that is asked first.
    return list(GROUPS).index(key.group), key.name != "player"
