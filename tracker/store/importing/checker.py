"""Turning records into roster entries, each checked by its system."""

from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from tracker.engine.errors import Refusal
from tracker.engine.gear.catalogues import Piece, piece_named
from tracker.engine.progress import counting
from tracker.engine.system import Reading
from tracker.engine.text import fold, unknown
from tracker.store.importing.cells import decimal_mark, is_empty, is_persons_name, read_value
from tracker.store.importing.headings import NAME, SYSTEM, Headings, squeezed
from tracker.store.importing.own_gear import read_own_gear
from tracker.store.importing.records import (
    Faults,
    FoundRecords,
    HeadedValue,
    NothingImported,
    Record,
    Unreadable,
    fault_at,
    quoted,
)
from tracker.store.importing.summary import summed_up
from tracker.store.roster.export import OWN_GEAR
from tracker.store.roster.roster import Roster
from tracker.store.roster.roster_file import RosterEntry

MOST_GUESSES = 100  # At what an unknown heading was meant to be. Each is slow.


class CheckedSheet(NamedTuple):
    entry: RosterEntry
    where: str
    mentioned: set[str]  # The keys that the file has a place for, blank or not.
    gear: list[Piece]  # The definitions that it brings.


class Checker:
    def __init__(self, roster: Roster, system: str, party: bool | None) -> None:
        self.roster = roster
        self.system = roster.previewer(system).system.name
        self.party = party
        self.sheets: dict[tuple[str, str], CheckedSheet] = {}
        # These two are dicts for the sake of having each once, in order.
        self.taken: dict[str, None] = {}
        self.ignored: dict[str, None] = {}
        self.warnings: list[str] = []
        self._warned: dict[str, list[str]] = {}  # The names that each warning is about.
        self._headings: dict[str, Headings] = {}
        self._unknown: set[str] = set()
        self._gear: dict[str, list[Piece]] = {}  # All that the file defines, by system.

    def headings(self, system: str | None = None) -> Headings:
        system = system or self.system
        if system not in self._headings:
            self._headings[system] = Headings(self.roster.previewer(system))
        return self._headings[system]

    def take(self, found: FoundRecords) -> None:
        if not found.records:
            raise Refusal("There is nobody in it")
        self.ignored = dict.fromkeys(found.ignored)
        systems = [self._system_of(record) for record in found.records]
        readings = self._published(found.records, systems)
        keyed = [
            (record, system, self._keyed(record, system, read))
            for record, system, read in zip(found.records, systems, readings, strict=True)
        ]
        self._tick_named_players([fields for _, _, fields in keyed])
        numbers = (
            field.value
            for _, system, fields in keyed
            for key, field in fields.items()
            if key in self.headings(system).numeric
        )
        mark = decimal_mark(numbers, found.decimal_mark)
        brought = [self._read_gear(system, fields) for _, system, fields in keyed]
        causes: list[str] = []
        keys: set[str] = set()
        for (record, system, fields), gear in counting(
            [*zip(keyed, brought, strict=True)], "sheet"
        ):
            try:
                self._keep(self._sheet(record, system, fields, mark, gear))
            except Faults as faults:
                causes += faults.causes
                keys |= faults.keys
            except Refusal as fault:
                causes.append(fault.message)
        if causes:
            raise Faults(causes, keys)
        self.warnings += summed_up(self._warned)
        self._doubt_the_system(*keyed[0])

    def over(self, old: RosterEntry, sheet: CheckedSheet, gear: list[Piece]) -> RosterEntry:
        """The sheet, with whatever the roster knew of its fighter and the file does not mention."""
        kept = {key: value for key, value in old.keys.items() if key not in sheet.mentioned}
        try:
            return self.roster.checked(old.system, sheet.entry.name, kept | sheet.entry.keys, gear)
        except Refusal as fault:
            cause = f"this does not fit the roster's {old.name}: {fault.message}"
            raise NothingImported(f"{sheet.where}: {cause}") from None

    def _published(self, records: list[Record], systems: list[str]) -> list[list[Reading]]:
        """For each record, what its game makes of the forms in which it is published."""
        readings: dict[int, list[Reading]] = {}
        for system in dict.fromkeys(systems):
            previewer = self.roster.previewer(system)
            places = [place for place, each in enumerate(systems) if each == system]
            sheets = [_readable(records[place]) for place in places]
            published = previewer.system.read_published(previewer.rules, sheets)
            readings |= dict(zip(places, published.readings, strict=True))
            self.warnings += published.warnings
        return [readings[place] for place in range(len(records))]

    def _keyed(
        self, record: Record, system: str, readings: list[Reading]
    ) -> dict[str, HeadedValue]:
        """The record's fields by their keys. A reading takes the place of what it was read from."""
        headings = self.headings(system)
        by_heading = {field.heading: field for field in record.fields if not field.is_name}
        read = [by_heading[each.headings[0]]._replace(value=each.value) for each in readings]
        used = [by_heading[heading] for each in readings for heading in each.headings]
        rest = [field for field in record.fields if field not in used]
        keys = headings.keys_for([field.heading for field in rest])
        if any(field.is_name for field in rest):
            pairs = zip(keys, rest, strict=True)
            keys = [NAME if field.is_name else None if key == NAME else key for key, field in pairs]
        keys += [each.key for each in readings]
        gathered = {each.key for each in readings if len(each.headings) > 1}
        fields: dict[str, HeadedValue] = {}
        for key, field in zip(keys, [*rest, *read], strict=True):
            if key is None:
                if not is_empty(field.value) and field.value != []:
                    self._ignore(field.heading, headings, keys)
            elif key in fields and fields[key].value != field.value:
                raise fault_at(
                    field.where, f"{key} is already given by {quoted(fields[key].heading)}"
                )
            else:
                fields[key] = field
                is_plain = squeezed(field.heading) == squeezed(key)
                more = " and others" if key in gathered else ""
                label = f"{quoted(field.heading)}{more} as {key}"
                self.taken[key if is_plain and not more else label] = None
        return fields

    def _tick_named_players(self, sheets: list[dict[str, HeadedValue]]) -> None:
        """A Player column often says who plays each character. One stray word is still a fault."""
        named = [each for each in sheets if "player" in each and not is_empty(each["player"].value)]
        if len(named) > 1 and all(is_persons_name(each["player"].value) for each in named):
            self.warnings.append("the player column holds names, so each was read as yes")
            for fields in named:
                fields["player"] = fields["player"]._replace(value=True)

    def _ignore(self, heading: str, headings: Headings, given: list[str | None]) -> None:
        if heading in self._unknown:
            return
        self._unknown.add(heading)
        near = headings.near(heading) if len(self._unknown) < MOST_GUESSES else None
        if near in given or (near == NAME and squeezed(heading) == NAME):
            near = None
        self.ignored[quoted(heading) + (f" (did you mean {near}?)" if near else "")] = None

    @cached_property
    def _system_names(self) -> dict[str, str]:
        return {squeezed(name): name for name in self.roster.library.system_names()}

    def _system_of(self, record: Record) -> str:
        for heading, value, where, is_name in record.fields:
            if squeezed(heading) == SYSTEM and not is_name and not is_empty(value):
                names = self._system_names
                if squeezed(str(value)) not in names:
                    raise fault_at(where, unknown("system", str(value), names.values()).message)
                return names[squeezed(str(value))]
        return self.system

    def _read_gear(self, system: str, fields: dict[str, HeadedValue]) -> list[Piece]:
        pieces = read_own_gear(self.roster.previewer(system), fields.get(OWN_GEAR))
        self._gear.setdefault(system, []).extend(pieces)
        return pieces

    def _borrowed(self, system: str, values: dict[str, Any], own: list[Piece]) -> list[Piece]:
        """Gear need only be defined once in a file, on any of its sheets."""
        equipment = self.roster.previewer(system).system.equipment
        names = equipment.names_on(values) if equipment else []
        lacking = [name for name in names if not piece_named(own, name)]
        return [piece for name in lacking if (piece := piece_named(self._gear[system], name))]

    def _sheet(
        self,
        record: Record,
        system: str,
        fields: dict[str, HeadedValue],
        mark: str,
        gear: list[Piece],
    ) -> CheckedSheet:
        previewer, numeric = self.roster.previewer(system), self.headings(system).numeric
        values: dict[str, Any] = {"player": True} if self.party else {}
        for key, field in fields.items():
            if key not in (SYSTEM, OWN_GEAR) and not is_empty(field.value):
                try:
                    values[key] = read_value(
                        field.value, previewer.defaults[key], key in numeric, mark
                    )
                except Refusal as fault:
                    raise fault_at(field.where, fault.message) from None
        if not isinstance(name := values.pop(NAME, None), str):
            raise fault_at(
                fields[NAME].where if NAME in fields else record.where, "there is no name"
            )
        gear = gear + self._borrowed(system, values, gear)
        preview = previewer.with_gear(gear).preview(name, values)
        if errors := preview.errors:
            raise Faults([f"{fields[key].where}: {errors[key]}" for key in errors], set(errors))
        for warning in preview.warnings:
            self._warned.setdefault(warning, []).append(preview.name)
        entry = RosterEntry(system=system, name=preview.name, keys=preview.keys)
        mentioned = set(fields) if self.party is None else {*fields, "player"}
        return CheckedSheet(entry, record.where, mentioned, gear)

    def _keep(self, sheet: CheckedSheet) -> None:
        first = self.sheets.setdefault((sheet.entry.system, fold(sheet.entry.name)), sheet)
        if (first.entry.keys, first.gear) != (sheet.entry.keys, sheet.gear):
            raise fault_at(
                sheet.where, f"{sheet.entry.name} is also at {first.where}, with other values"
            )
        if first is not sheet:
            self.ignored[f"{sheet.where} (the same as {first.where})"] = None

    def _doubt_the_system(
        self, record: Record, system: str, fields: dict[str, HeadedValue]
    ) -> None:
        """Many unknown headings most often mean that the file is for another game."""
        titles = [field.heading for field in record.fields]
        if SYSTEM in fields or len(titles) - len(fields) < 2:
            return
        scores = {}
        for name in self.roster.library.system_names():
            with suppress(Refusal):  # The GM's files for that game may be at fault.
                scores[name] = len(set(self.headings(name).keys_for(titles)) - {None})
        best = max(scores, key=scores.__getitem__)
        if scores[best] > scores[system] + 1:
            self.warnings.append(
                f"these headings fit {best} better; import again for it, or give --system {best}"
            )


def _readable(record: Record) -> dict[str, Any]:
    return {
        field.heading: field.value
        for field in record.fields
        if not (field.is_name or isinstance(field.value, Unreadable))
    }
