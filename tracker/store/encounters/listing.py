"""The user's saved encounters, taken together. Nothing here writes."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_plus

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.language.kinds import read_label
from tracker.engine.text import printable, unaccented, unknown
from tracker.store.encounters.backups import Backups
from tracker.store.encounters.encounter_file import EncounterFile, Header
from tracker.store.files.read_write import refusing_os_errors
from tracker.store.files.tinydb_storage import Damaged
from tracker.store.games.library import FileLibrary
from tracker.store.home import Home, is_named_for, is_path


class ListedEncounter(NamedTuple):
    """A saved encounter. If it cannot be read, `fault` says why and its header is bare."""

    path: Path
    header: Header
    fault: str = ""
    short_fault: str = ""  # For beside its name.

    def with_fault(self, fault: Refusal) -> "ListedEncounter":
        """Without the way out, for which a list has keys."""
        if not isinstance(fault, Damaged):
            return self._replace(fault=fault.message, short_fault=fault.message)
        short = printable(f"damaged: {fault.cause}")
        return self._replace(fault=Damaged(fault.path, fault.cause).message, short_fault=short)

    @property
    def is_copy(self) -> bool:
        """Whether it is a sync tool's conflict copy, or one made by hand."""
        return not self.fault and not is_named_for(self.path, self.header.name)

    @property
    def label(self) -> str:
        """The name, and for a copy, whatever sets its file's name apart."""
        name = self.header.name
        if not self.is_copy:
            return name
        added = self.path.stem.removeprefix(name.casefold().replace(" ", "+"))
        return printable(f"{name} ({added.strip(' .-_()')})")


def list_encounters(home: Home, search: str = "") -> list[ListedEncounter]:
    """The latest first. One bad file hides no other.

    Every word of a search must be in the encounter's name, its system or its first fighters' names.
    """
    words = [unaccented(word) for word in search.split()]
    found = [each for each in listed_in(home.data / "encounters") if _matches(each.header, words)]
    never = datetime.min.replace(tzinfo=UTC)
    return sorted(found, key=lambda each: each.header.saved or never, reverse=True)


def listed_in(folder: Path) -> list[ListedEncounter]:
    with refusing_os_errors(f"read {folder}"):
        return [read_listed(path) for path in folder.glob("[!.]*.json")]


def read_listed(path: Path) -> ListedEncounter:
    file = EncounterFile(path, "")
    try:
        return ListedEncounter(path, file.read_header())
    except Refusal as fault:
        return ListedEncounter(path, Header(name=name_of(path))).with_fault(fault)


def name_of(path: Path) -> str:
    """The name that a file was most likely saved under, for when its header cannot say."""
    return unquote_plus(path.stem.rpartition("@")[2].removesuffix("%"))


def _matches(header: Header, words: list[str]) -> bool:
    about = unaccented("/".join([header.name, header.system, *header.names])) if words else ""
    return all(word in about for word in words)


def file_named(home: Home, name: str) -> EncounterFile:
    """The file that a name or path stands for, which need not exist."""
    path = home.encounter_path(name)
    return EncounterFile(path, path.stem if is_path(name) else read_label(name))


def existing_file(home: Home, name: str) -> EncounterFile:
    file = file_named(home, name)
    if file.storage.exists():
        return file
    if is_path(name):
        raise Refusal(f"There is no file {file.path}", "name")
    saved = list_encounters(home)
    # A file that was copied into the folder by hand is not where its name would put it.
    for each in saved:
        if each.header.name.casefold() == file.header.name.casefold():
            return EncounterFile(each.path, each.header.name)
    raise unknown("encounter", name, (each.header.name for each in saved))


def copies_of(home: Home, path: Path, encounter_id: str) -> list[ListedEncounter]:
    """The other files that hold an encounter: among the saved ones, or beside its own."""
    folders = dict.fromkeys([home.data / "encounters", path.parent])
    # By a link, the two folders may be one.
    found = {each.path.resolve(): each for folder in folders for each in listed_in(folder)}
    found.pop(path.resolve(), None)
    holders = [each for each in found.values() if encounter_id and each.header.id == encounter_id]
    return sorted(holders, key=lambda each: each.path)


def is_beside_its_original(home: Home, file: EncounterFile) -> bool:
    header = file.header
    if not ListedEncounter(file.path, header).is_copy or is_path(header.name):
        return False
    with suppress(Refusal):
        return read_listed(home.encounter_path(header.name)).header.id == header.id
    return False


def unused_name(home: Home, wanted: str) -> str:
    """The name, or if it is taken, the next of its numbers: after Bridge 2 comes Bridge 3."""
    stem, _, last = wanted.rpartition(" ")
    is_numbered = stem and last.isdecimal() and len(last) < 4
    stem, number = (stem, int(last)) if is_numbered else (wanted, 1)
    name = wanted
    while file_named(home, name).storage.exists():
        number += 1
        name = f"{stem[: limits.NAME_LENGTH - 1 - len(str(number))].rstrip()} {number}"
    return name


def backups_of(home: Home, path: Path) -> Backups:
    def check(copy: Path) -> None:
        EncounterFile(copy, "").load(FileLibrary(), thorough=True)

    return Backups(home, path, home.key_of(path), check)


def with_way_out(home: Home, file: EncounterFile, damage: Damaged) -> Damaged:
    """The same refusal, with the call that restores the file."""
    address = str(file.path)
    with suppress(Refusal):
        if home.encounter_path(file.header.name) == file.path:
            address = file.header.name
    way_out = f'lunge restore "{address}" brings back all that it can'
    return Damaged(file.path, damage.cause, way_out)
