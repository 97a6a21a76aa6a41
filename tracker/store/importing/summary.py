"""What an import did, in a few lines however long the file was."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.engine.text import counted, listing, printable

MOST_NAMED, MOST_HEADINGS = 12, 24
FEW = 3


class Imported(NamedTuple):
    """What an import did. The first three are names."""

    added: list[str]
    updated: list[str]
    unchanged: list[str]
    systems: list[str]
    taken: list[str]  # The headings that were used, each with its key if that is spelled otherwise.
    ignored: list[str]
    warnings: list[str]
    gear: list[str]  # What is new or changed.
    assumed: str = ""  # What the file's encoding was taken to be, if that was a guess.

    @property
    def headline(self) -> str:
        count = counted(len(self.added + self.updated + self.unchanged), "sheet")
        return printable(f"Read {count} for {listing(self.systems)}")

    def details(self) -> list[tuple[str, str]]:
        """Each with its label."""
        parts = {"Added": self.added, "Updated": self.updated, "Unchanged": self.unchanged}
        rows = [(label, some(names)) for label, names in parts.items() if names]
        if self.gear:
            rows.append(("Gear", some(self.gear)))
        rows.append(("Took", some(self.taken, most=MOST_HEADINGS)))
        if self.ignored:
            rows.append(("Ignored", some(self.ignored, "; ")))
        if self.assumed:
            rows.append(("Assumed", self.assumed))
        rows += [("Warning", warning) for warning in self.warnings]
        return [(label, printable(text)) for label, text in rows]

    def lines(self) -> list[str]:
        return [self.headline, *(f"{label}: {text}" for label, text in self.details())]


def some(items: Sequence[str], between: str = ", ", most: int = MOST_NAMED) -> str:
    more = [f"and {len(items) - most} more"] if len(items) > most else []
    return between.join([*items[:most], *more])


def summed_up(names_by_warning: Mapping[str, list[str]]) -> list[str]:
    """Each of the commonest warnings once, with whom it is about, and then a count of the rest."""
    warnings = sorted(names_by_warning, key=lambda each: -len(names_by_warning[each]))
    shown = warnings if len(warnings) <= FEW + 1 else warnings[:FEW]
    lines = [f"{some(names_by_warning[each], most=FEW)}: {each}" for each in shown]
    if others := [name for each in warnings[len(shown) :] for name in names_by_warning[each]]:
        whose = some(list(dict.fromkeys(others)), most=FEW)
        lines.append(f"{len(others)} more, for {whose}; the roster shows each sheet's own")
    return lines
