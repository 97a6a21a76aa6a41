"""One encounter's TinyDB file."""

import uuid
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Any

from pydantic import Field

from tracker.engine.diff import Snapshot
from tracker.engine.encounter import Encounter, Unfinished
from tracker.engine.errors import Refusal
from tracker.engine.history import History, Place
from tracker.engine.library import Library
from tracker.engine.perform import verdict
from tracker.engine.state import Model, Phase
from tracker.engine.values import M, validated
from tracker.store.files import refusing_os_errors
from tracker.store.storage import AtomicStorage, Damaged, Tables

FORMAT = 1
STEPS = "steps"
HEADER_OPENS = b'{"header": '
LONGEST_HEADER = 1 << 16


class Header(Model):
    """Line one of the file: enough to list the encounter without reading the rest."""

    format: int = FORMAT
    name: str
    # New with every save, so that a writer can tell whether it has seen the latest.
    revision: str = ""
    saved: datetime | None = None
    system: str = ""
    phase: Phase = "setup"
    progress: str = ""
    steps: int = 0
    combatants: int = 0
    names: list[str] = Field(default_factory=list)  # The first few.


class Current(Model):
    place: Place
    state: Snapshot
    unfinished: Unfinished | None = None
    dice: tuple[int, ...] = ()


class EncounterFile:
    def __init__(self, path: Path, name: str) -> None:
        self.path = path
        self.storage = AtomicStorage(path)
        self.header = Header(name=name)
        # The tables that are no part of history, such as bookmarks. Each save writes them back.
        self.extras: Tables = {}

    def read_header(self) -> Header:
        with refusing_os_errors(f"read {self.path.name}"), self.path.open("rb") as file:
            first = file.readline(LONGEST_HEADER)
        if first.startswith(HEADER_OPENS) and first.endswith(b"}},\n"):
            return self._header_in(self.storage.decode(first[:-2] + b"}"))
        return self._header_in(self.storage.decode(self.storage.read_bytes()))

    def changed(self) -> bool:
        """Whether someone else has saved since we last loaded or saved."""
        return self.path.exists() and self.read_header().revision != self.header.revision

    def load(self, library: Library, random: Random | None = None) -> Encounter:
        tables, steps = self.storage.read_with(STEPS)
        header = self._header_in(tables)
        current = self._document(tables, "current", Current)
        history = History(steps, current.place, current.state)
        encounter = Encounter(library, history, current.unfinished, current.dice, random)
        self._require_whole(encounter)
        self.header = header
        self.extras = {name: t for name, t in tables.items() if name not in ("header", "current")}
        return encounter

    def save(self, encounter: Encounter) -> None:
        """The caller holds the lock, and has checked that the file has not changed."""
        history = encounter.history
        header = self._header_of(encounter)
        current = Current.model_construct(
            place=history.place,
            state=history.state,
            unfinished=encounter.unfinished,
            dice=encounter.dice,
        )
        tables = {"header": {"1": header}, "current": {"1": current}, **self.extras}
        self.storage.write_with(tables, STEPS, history.encoded)
        self.header = header

    def _header_of(self, encounter: Encounter) -> Header:
        fight = encounter.fight
        if fight.decided or fight.state.phase == "finished":
            progress = verdict(fight)
        elif fight.state.phase == "setup":
            progress = "Setting up"
        else:
            progress = fight.system.views.clock(fight)
        return Header(
            name=self.header.name,
            revision=uuid.uuid4().hex,
            saved=datetime.now(UTC),
            system=fight.system.name,
            phase=fight.state.phase,
            progress=progress,
            steps=encounter.history.depth,
            combatants=len(fight.fighters),
            names=[fighter.name for fighter in fight.fighters[:12]],
        )

    def _header_in(self, tables: Tables) -> Header:
        document: Any = tables.get("header", {}).get("1")
        found = document.get("format") if isinstance(document, dict) else None
        if isinstance(found, int) and found > FORMAT:
            message = f"{self.path.name} is in format {found}; update Lunge to open it"
            raise Refusal(message, "storage")
        return self._document(tables, "header", Header)

    def _document(self, tables: Tables, table: str, model: type[M]) -> M:
        if "1" not in tables.get(table, {}):
            raise Damaged(self.path, f"it has no {table} table, so it is no encounter")
        try:
            return validated(model, tables[table]["1"])
        except Refusal as fault:
            raise Damaged(self.path, f"in its {table} table, {fault.message}") from None

    def _require_whole(self, encounter: Encounter) -> None:
        history = encounter.history
        head, branch, branches, forks = history.place
        ids = [head, *(each.tip for each in branches), *(step for step, _ in forks)]
        in_range = all(0 <= each <= len(history.encoded) for each in ids)
        forks_lead_back = all(0 <= parent < step for step, parent in forks)
        if not (in_range and forks_lead_back and 0 <= branch < len(branches)):
            raise Damaged(self.path, "it refers to steps that it does not hold")
        try:
            _ = encounter.fight, history.depth
        except Refusal as fault:
            raise Damaged(self.path, fault.message) from None
        except (LookupError, TypeError, AttributeError):
            raise Damaged(self.path, "its current state is incomplete") from None
