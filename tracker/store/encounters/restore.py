"""Getting back all that can be had of a damaged or missing encounter, from it and its backups."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.history.merge import is_same, merge_history
from tracker.engine.history.steps import History, Step
from tracker.engine.text import counted
from tracker.store.encounters.backups import Replacement, described
from tracker.store.encounters.damaged_file_reader import Remains, read_remains
from tracker.store.encounters.encounter_file import EncounterFile, Header
from tracker.store.encounters.integrity import require_system
from tracker.store.encounters.listing import backups_of, name_of
from tracker.store.encounters.merge import Copy
from tracker.store.encounters.salvage import Salvaged, salvage
from tracker.store.files.numbered_files import serial_of
from tracker.store.files.tinydb_storage import AtomicStorage
from tracker.store.games.library import FileLibrary
from tracker.store.home import Home


class _Backup(NamedTuple):
    file: EncounterFile
    encounter: Encounter

    @property
    def history(self) -> History:
        return self.encounter.history


def restore_file(home: Home, path: Path) -> str:
    """Says what was saved and what was not. The damaged file is kept."""
    return backups_of(home, path).restore(lambda: replacement_for(home, path))


def replacement_for(home: Home, path: Path) -> Replacement | None:
    """The best that can be made of the file and its backups, if anything. This writes nothing."""
    storage = AtomicStorage(path)
    remains = read_remains(storage.read_bytes() if storage.exists() else b"")
    if remains.header and remains.header.system:
        require_system(remains.header.system, remains.current.state if remains.current else None)
    backups = sorted(_own_backups(home, path, remains), key=_recency, reverse=True)
    last = backups[0] if backups else None
    if last and remains.header and remains.header.revision == last.file.header.revision:
        return _as_it_is(last.file, "Nothing was lost")
    intact = set(remains.steps)
    for backup in backups:
        remains.steps.update(_gaps_filled(remains.steps, backup.history))
    if last and not remains.current:
        remains = remains._replace(extras=last.file.extras | remains.extras)
    if (not last or _says_more(remains, last)) and (salvaged := salvage(FileLibrary(), remains)):
        header = remains.header or (last.file.header if last else Header(name=name_of(path)))
        content = _with_every_backup(salvaged.copy, header, backups)
        return Replacement(content, *_told(salvaged, intact))
    if last is None:
        return None
    replacement = _as_it_is(last.file, "Whatever was played after it is lost")
    steps = len(last.history.encoded)
    content = _with_every_backup(Copy(last.encounter, last.file.extras), last.file.header, backups)
    if others := len(last.history.encoded) - steps:
        what = f"{replacement.what}, and {counted(others, 'step')} from other backups"
        return Replacement(content, what, replacement.upshot)
    return replacement


def _recency(backup: _Backup) -> tuple[int, int]:
    """Backups without a number are named by a clock, so their steps are the better guide."""
    return serial_of(backup.file.path), len(backup.history.encoded)


def _says_more(remains: Remains, backup: _Backup) -> bool:
    history = backup.history
    return remains.current is not None or any(
        step_id > len(history.encoded) or not is_same(step, history.step(step_id))
        for step_id, step in remains.steps.items()
    )


def _with_every_backup(copy: Copy, header: Header, backups: list[_Backup]) -> bytes:
    for backup in backups:
        merge_history(copy.history, backup.history)
    file = EncounterFile(Path(), header.name)
    # The revision starts afresh, so that a window that holds more does not simply follow it.
    file.header = header.model_copy(update={"revision": "", "id": header.id or file.header.id})
    file.extras = copy.extras
    return file.content(copy.encounter)


def _own_backups(home: Home, path: Path, remains: Remains) -> Iterator[_Backup]:
    """The good ones, without those of an earlier encounter of the same name."""
    wanted = remains.header.id if remains.header else None
    for each in backups_of(home, path).latest_first():
        with suppress(Refusal):
            file = EncounterFile(each, "")
            encounter = file.load(FileLibrary())
            wanted = file.header.id if wanted is None else wanted
            if file.header.id == wanted:
                yield _Backup(file, encounter)


def _gaps_filled(steps: dict[int, Step], backup: History) -> dict[int, Step]:
    """The backup's steps for the ids that are missing, unless it uses the ids for other steps."""
    ids = set(range(1, len(backup.encoded) + 1))
    missing = ids - steps.keys()
    if missing and all(is_same(steps[each], backup.step(each)) for each in ids - missing):
        return {each: backup.step(each) for each in missing}
    return {}


def _as_it_is(backup: EncounterFile, upshot: str) -> Replacement:
    what = f"{described(backup.path)}, at step {backup.header.steps}"
    return Replacement(backup.storage.read_bytes(), what, upshot)


def _told(salvaged: Salvaged, intact: set[int]) -> tuple[str, str]:
    what = counted(len(salvaged.kept), "step")
    if borrowed := len(salvaged.kept - intact):
        what += f", {borrowed} of them from backups"
    lost = salvaged.known - len(salvaged.kept)
    if salvaged.stands_as_saved and not lost:
        return what, "No step was lost"
    unread = f"{counted(lost, 'step')} could not be recovered"
    if salvaged.stands_as_saved:
        return what, f"{unread}, but the fight stands as it was last saved"
    doubt = f"{unread}, and perhaps later ones" if lost else "Any later steps are lost"
    return what, f"{doubt}; the fight stands at step {salvaged.copy.history.depth}"
