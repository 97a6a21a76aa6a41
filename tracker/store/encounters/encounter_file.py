"""One encounter's TinyDB file."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, Field

from tracker.engine.actions.perform import verdict
from tracker.engine.encounter import Encounter, UnfinishedAction
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import MISFITS, Snapshot
from tracker.engine.history.steps import History, HistoryPlace
from tracker.engine.json_text import to_json
from tracker.engine.library import Library
from tracker.engine.state import Model, Phase
from tracker.engine.text import printable
from tracker.engine.validation import M, validated
from tracker.store.encounters.formats import format_of, latest_format, migrated, upgrades_from
from tracker.store.encounters.integrity import check_fight, check_place, check_steps, require_system
from tracker.store.encounters.revisions import Revision
from tracker.store.files.read_write import open_ordinary, refusing_os_errors
from tracker.store.files.tinydb_storage import AtomicStorage, Damaged, LongTable, Tables, lay_out

STEPS = "steps"
HEADER_OPENS = b'{"header": '
LONGEST_HEADER = 1 << 16
NAMES_IN_HEADER = 12

# Text from a file, made safe for a terminal.
Printable = Annotated[str, AfterValidator(printable)]


class Header(Model):
    """Line one of the file: enough to list the encounter without reading the rest."""

    format: int = Field(default_factory=latest_format)
    name: Printable
    id: str = ""  # It outlasts a renaming. A copy has its own.
    # New with every save, so that a writer can tell whether it has seen the latest.
    revision: str = ""
    checksum: int = 0  # Of the steps' lines.
    saved: AwareDatetime | None = None
    system: Printable = ""
    phase: Phase = "setup"
    progress: Printable = "Setting up"
    steps: int = 0
    combatants: int = 0
    names: list[Printable] = Field(default=[])  # The first few.


class Current(Model):
    place: HistoryPlace
    state: Snapshot
    unfinished: UnfinishedAction | None = None
    dice: tuple[Annotated[int, Field(ge=1)], ...] = ()


class EncounterFile:
    def __init__(self, path: Path, name: str) -> None:
        self.storage = AtomicStorage(path)
        self.header = Header(name=name, id=os.urandom(16).hex())
        # The tables that are no part of history, such as bookmarks. Each save writes them back.
        self.extras: Tables = {}
        self._steps = LongTable(STEPS)
        self._stamp: tuple[int, int] | None = None
        self._terrain: tuple[object, bytes] = None, b""  # As last saved, and its JSON.

    @property
    def path(self) -> Path:
        return self.storage.path

    def read_header(self) -> Header:
        with refusing_os_errors(f"read {self.path.name}"), open_ordinary(self.path) as file:
            first = file.readline(LONGEST_HEADER)
        if first.startswith(HEADER_OPENS) and first.endswith(b"}},\n"):
            return self._header_in(self.storage.decode(first[:-2] + b"}"))
        return self._header_in(self.storage.decode(self.storage.read_bytes()))

    def changed(self) -> bool:
        """Whether the file is other than we last loaded or saved it, or is gone."""
        # Another program's edit leaves the revision alone, and two quick saves may share a stamp.
        if self._stamp_now() != self._stamp:
            return True
        return self._stamp is not None and self.read_header().revision != self.header.revision

    def load(
        self, library: Library, random: Random | None = None, thorough: bool = False
    ) -> Encounter:
        """With `thorough`, every step is checked even if the checksum vouches for them."""
        stamp = self._stamp_now()
        self.read_header()  # A newer format may be laid out in ways that would look like damage.
        tables, steps, encoded = self.storage.read_with(STEPS)
        header = self._header_in(tables)
        current = self._document(tables, "current", Current)
        require_system(header.system, current.state)
        history, unfinished = History(encoded, current.place, current.state), current.unfinished
        is_old = bool(upgrades_from(header.format))
        try:
            check_place(history)
            if thorough or is_old or steps.length < len(encoded):
                check_steps(history)
            if is_old:
                history, unfinished = migrated(history, unfinished, header.format)
                steps = LongTable(STEPS)
            encounter = Encounter(library, history, unfinished, current.dice, random)
            check_fight(encounter)
        except Refusal as fault:
            raise Damaged(self.path, fault.message) from None
        except MISFITS:
            raise Damaged(self.path, f"it does not fit format {header.format}") from None
        self.header, self._steps, self._stamp = header, steps, stamp
        self.extras = {name: t for name, t in tables.items() if name not in ("header", "current")}
        return encounter

    def save(self, encounter: Encounter) -> None:
        """The caller holds the lock, and has checked that the file has not changed."""
        steps = self._steps.grown_to(encounter.history.encoded)
        header = self._header_of(encounter, steps.checksum)
        self.storage.write_with(self._tables(header, encounter), steps)
        self.header, self._steps, self._stamp = header, steps, self._stamp_now()

    def content(self, encounter: Encounter) -> bytes:
        """What saving would write."""
        steps = self._steps.grown_to(encounter.history.encoded)
        header = self._header_of(encounter, steps.checksum)
        return b"".join(lay_out(self._tables(header, encounter), steps))

    def _tables(self, header: Header, encounter: Encounter) -> dict[str, Any]:
        history = encounter.history
        current = Current.model_construct(
            place=history.place,
            state=history.state,
            unfinished=encounter.unfinished,
            dice=encounter.dice,
        )
        return {"header": {"1": header}, "current": self._encoded(current), **self.extras}

    def _encoded(self, current: Current) -> bytes:
        """A dungeon's terrain is most of it and seldom changes, so that is encoded only once."""
        state = current.state.get("state", {})
        if not (terrain := state.get("terrain")):
            return to_json({"1": current})
        if terrain is not self._terrain[0]:
            self._terrain = terrain, to_json(terrain)
        gap = os.urandom(16).hex()
        current.state = current.state | {"state": state | {"terrain": gap}}
        return to_json({"1": current}).replace(to_json(gap), self._terrain[1], 1)

    def _stamp_now(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_mtime_ns, status.st_size
        return None

    def _header_of(self, encounter: Encounter, checksum: int) -> Header:
        header = Header(
            name=self.header.name,
            id=self.header.id,
            revision=str(Revision.read(self.header.revision).next()),
            checksum=checksum,
            saved=datetime.now(UTC),
            system=encounter.library.default_system,
            steps=encounter.history.depth,
        )
        if encounter.history.state:
            fight = encounter.fight
            header.system, header.phase = fight.system.name, fight.state.phase
            header.combatants = len(fight.fighters)
            header.names = [fighter.name for fighter in fight.fighters[:NAMES_IN_HEADER]]
            if fight.decided:
                header.progress = verdict(fight)
            elif fight.state.phase == "fighting":
                header.progress = fight.system.views.clock(fight)
        return header

    def _header_in(self, tables: Tables) -> Header:
        format_of(self.path, tables)
        return self._document(tables, "header", Header)

    def _document(self, tables: Tables, table: str, model: type[M]) -> M:
        if "1" not in tables.get(table, {}):
            raise Damaged(self.path, f"it has no {table} table, so it is no encounter")
        try:
            return validated(model, tables[table]["1"])
        except Refusal as fault:
            raise Damaged(self.path, f"in its {table} table, {fault.message}") from None
