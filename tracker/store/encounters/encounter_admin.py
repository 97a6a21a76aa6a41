"""Making, copying, renaming, deleting and restoring encounters.

Each function takes a name, or a path that ends in .json, as `Table.open` does.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import apply
from tracker.engine.history.steps import History
from tracker.store.encounters.encounter_file import EncounterFile
from tracker.store.encounters.listing import (
    ListedEncounter,
    backups_of,
    existing_file,
    file_named,
    listed_in,
    name_of,
    unused_name,
)
from tracker.store.files.numbered_files import next_serial, serial_of
from tracker.store.files.read_write import (
    locked,
    refusing_os_errors,
    replace,
    sweep,
    write_atomically,
)
from tracker.store.files.tinydb_storage import Tables
from tracker.store.games.library import FileLibrary
from tracker.store.home import Home, is_path
from tracker.store.sharing.shares import Shares


def create_encounter(
    home: Home, name: str, encounter: Encounter, extras: Tables | None = None
) -> EncounterFile:
    """Save an encounter under a name that is not yet taken."""
    file = file_named(home, name)
    if not is_path(name):
        home.folder("encounters")
    file.extras = dict(extras or {})
    with locked(file.path):
        _require_free(file)
        file.save(encounter)
    return file


def copy_encounter(home: Home, name: str, new_name: str | None = None) -> str:
    """Copy it with all its history and bookmarks, and give the copy's name."""
    source = existing_file(home, name)
    encounter = source.load(FileLibrary())
    new_name = new_name or unused_name(home, source.header.name)
    return create_encounter(home, new_name, encounter, source.extras).header.name


def copy_as_prepared(home: Home, name: str) -> str:
    """Copy it as it stood just before `start`, to be run again, and give the copy's name."""
    source = existing_file(home, name)
    played = source.load(FileLibrary())
    prepared = History()
    for step_id in played.history.line()[1 : played.history.depth + 1]:
        step = played.history.step(step_id)
        state = apply(prepared.state, step.diff)
        if state["state"]["phase"] != "setup":
            break
        prepared.commit(step.model_copy(update={"parent": prepared.place.head}), state)
    new_name = unused_name(home, source.header.name)
    return create_encounter(home, new_name, Encounter(played.library, prepared)).header.name


def rename_encounter(home: Home, name: str, new_name: str) -> str:
    """Its backups and its feed go with it, and so does any window that has it open."""
    if is_path(new_name):
        raise Refusal("An encounter's name cannot end in .json", "name")
    source, target = existing_file(home, name), file_named(home, new_name)
    old_path = source.path
    home.folder("encounters")
    with _both_locked(old_path, target.path), refusing_os_errors(f"rename {old_path.name}"):
        moves = home.key_of(old_path) != home.key_of(target.path)
        if moves:
            _require_free(target)
        encounter = source.load(FileLibrary())
        # The name changes first: cut off here, the encounter still opens by it.
        source.header = source.header.model_copy(update={"name": target.header.name})
        source.save(encounter)
        if moves:
            _move(old_path, target.path)
            with suppress(Refusal):  # Opening the encounter says what is wrong with shares.json.
                Shares(home).move(old_path, target.path)
            with suppress(OSError):
                backups_of(home, old_path).folder.rename(backups_of(home, target.path).folder)
    return target.header.name


def delete_encounter(home: Home, name: str) -> Path:
    """Move it to the trash, damaged or not, and give its path there. Nothing empties the trash."""
    path = existing_file(home, name).path
    trash = home.folder("trash")
    with locked(path), refusing_os_errors(f"delete {path.name}"):
        binned = trash / f"{next_serial(trash)}@{path.stem}.json"
        _move(path, binned)
        sweep(path)
    return binned


def list_deleted(home: Home) -> list[ListedEncounter]:
    """What is in the trash, the last deleted first."""
    found = listed_in(home.data / "trash")
    return sorted(found, key=lambda each: (serial_of(each.path), each.path), reverse=True)


def undelete_encounter(home: Home, binned: Path) -> str:
    """Bring it back from the trash, numbered if its name has been taken, and give that name."""
    try:
        wanted = EncounterFile(binned, "").read_header().name
    except Refusal:
        wanted = name_of(binned)
    name = unused_name(home, wanted.removesuffix(".json") or "Restored")
    target = file_named(home, name)
    home.folder("encounters")
    with locked(target.path), refusing_os_errors(f"restore {binned.name}"):
        _require_free(target)
        _move(binned, target.path)
    if name != wanted:
        with suppress(Refusal):  # A damaged one keeps the header that it has.
            rename_encounter(home, name, name)
    return name


def restore_encounter(home: Home, name: str) -> str:
    """Bring back a deleted encounter, or what is left of a damaged one. Says what was done."""
    from tracker.store.encounters.restore import restore_file

    file = file_named(home, name)
    if not file.storage.exists():
        for binned in list_deleted(home):
            if binned.header.name.casefold() == file.header.name.casefold():
                return f"Restored {undelete_encounter(home, binned.path)} from the trash"
        if not backups_of(home, file.path).latest_first():
            raise Refusal(f"Nothing named {name} is in the trash or among the backups", "name")
        home.folder("encounters")
    return restore_file(home, file.path)


def _require_free(file: EncounterFile) -> None:
    if file.storage.exists():
        raise Refusal(f"There is already an encounter named {file.header.name}", "name")


@contextmanager
def _both_locked(first: Path, second: Path) -> Iterator[None]:
    """Always in the same order, so that two renamings cannot wait for each other."""
    with ExitStack() as locks:
        for path in sorted({each.parent.resolve() / each.name for each in (first, second)}):
            locks.enter_context(locked(path))
        yield


def _move(source: Path, target: Path) -> None:
    if source.stat().st_dev == target.parent.stat().st_dev:
        replace(source, target)
    else:
        write_atomically(target, [source.read_bytes()])
        source.unlink()
