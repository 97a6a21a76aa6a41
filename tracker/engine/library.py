"""What the engine needs from outside, and may not fetch for itself."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from tracker.engine.dice.sums import Source
from tracker.engine.gear.catalogues import Piece
from tracker.engine.rule_numbers.rules import Rules, Setting, source_under
from tracker.engine.state import Model
from tracker.engine.validation import validated

if TYPE_CHECKING:
    from tracker.engine.system import AnySystem


class ManualRow(Model):
    """A row of a system's manual. `rules TOPIC` and the docs both show these."""

    topic: str
    rule: str
    does: str
    source: Source
    lines: str = ""  # Of the text that the game's rulebook.toml names.
    heading: str = ""  # What those lines come under, for a GM who has the book.

    @classmethod
    def of(cls, row: Mapping[str, Any], every: Sequence[Setting]) -> "ManualRow":
        """A row that lists the `numbers` that it quotes has their mark, and states none."""
        fields = dict(row)
        if keys := fields.pop("numbers", None):
            fields["source"] = source_under(every, keys)
        return validated(cls, fields)


class Library(Hashable, Protocol):
    default_system: str

    def system_names(self) -> list[str]: ...

    def system(self, name: str) -> "AnySystem": ...

    def rules(self, system: str) -> Rules:
        """The tables as they stand in the files now, the GM's own included."""

    def shipped_rules(self, system: str) -> Rules:
        """The tables without the GM's own files."""

    def floor_plan(self, file: str) -> str:
        """The map in a file, as the JSON of a `FloorPlan`. A rule gets it through `fetch`."""

    def saved_fight(self, name: str) -> dict[str, Any]:
        """Another encounter's snapshot, as it stands. A rule gets it through `fetch`."""

    def manual(self, system: str) -> list[ManualRow]: ...

    def sheets(self, system: str) -> dict[str, dict[str, Any]]:
        """By name, the keys of every roster entry and ready-made fighter."""

    def own_sheets(self, system: str) -> dict[str, dict[str, Any]]:
        """As `sheets`, without the ready-made fighters."""

    def own_gear(self, system: str) -> list[Piece]:
        """The gear that the GM has made, which `rules` holds too."""
