"""What a window should hold once its file has changed. Nothing here writes.

Another window's save is simply followed. An older or diverged copy, such as a sync tool leaves, is
merged with what the window holds.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.history.steps import History
from tracker.engine.language.words import quote
from tracker.engine.text import counted, listing
from tracker.store.encounters.encounter_file import EncounterFile
from tracker.store.encounters.listing import backups_of, copies_of
from tracker.store.encounters.merge import Copy, Gain, merged
from tracker.store.encounters.revisions import Revision
from tracker.store.files.tinydb_storage import checksums_as_it_grew
from tracker.store.home import Home


class Latest(NamedTuple):
    file: EncounterFile
    encounter: Encounter
    # After a merge, what to tell the GM. The disk then lacks the result, until it is saved.
    notice: str = ""


def latest(home: Home, file: EncounterFile, encounter: Encounter) -> Latest:
    """The window's own file and encounter are left as they are."""
    header = file.header
    exists = file.storage.exists()
    if exists and not (header.revision or encounter.history.encoded):  # It is being opened.
        return Latest(file, file.load(encounter.library, encounter.random))
    if exists and file.read_header().id == header.id:
        return _compared(file, encounter, file.path, "was replaced by")
    copies = copies_of(home, file.path, header.id)
    for each in copies:
        if not each.is_copy and each.path.parent == home.data / "encounters":
            return _compared(file, encounter, each.path, f"is gone, and {each.path.name} was")
    if copies and exists:
        return _compared(file, encounter, copies[0].path, f"is gone, and {copies[0].path.name} was")
    if copies:
        return _made_again(file, encounter, [each.path for each in copies])
    raise Refusal(f"{header.name} has been deleted; save as NAME keeps what is here", "storage")


def with_last_backup(home: Home, file: EncounterFile, encounter: Encounter) -> Latest | None:
    """A merge, if the file has lost steps while no window had it open."""
    paths = backups_of(home, file.path).latest_first()
    if not paths:
        return None
    backup = EncounterFile(paths[0], "")
    header = backup.read_header()
    ours, earlier = Revision.read(file.header.revision), Revision.read(header.revision)
    if header.id != file.header.id or ours.comes_from(earlier):
        return None
    # This is the usual case after a crash, and spares holding a second copy of a long fight.
    if header.checksum in checksums_as_it_grew(encounter.history.encoded):
        return None
    loaded = backup.load(encounter.library)
    if _begins_with(encounter.history, loaded.history):
        return None
    both, gained = merged(Copy(encounter, file.extras), Copy(loaded, backup.extras))
    if not gained.steps:
        return None
    sentences = [
        f"{file.path.name} was replaced by a copy that lacks steps played here",
        "Play goes on from where that copy stands",
        *_what_is_gained(gained, "the last backup", encounter.history, both.history),
    ]
    return Latest(_to_hold(both, file), both.encounter, ". ".join(sentences))


def _to_hold(copy: Copy, file: EncounterFile) -> EncounterFile:
    """The same file afresh, to be saved with another history."""
    fresh = EncounterFile(file.path, file.header.name)
    fresh.header, fresh.extras = file.header.model_copy(), dict(copy.extras)
    return fresh


def _compared(file: EncounterFile, encounter: Encounter, path: Path, happened: str) -> Latest:
    found = EncounterFile(path, file.header.name)
    loaded = found.load(encounter.library, encounter.random)
    ours, theirs = Copy(encounter, file.extras), Copy(loaded, found.extras)
    our_revision = Revision.read(file.header.revision)
    their_revision = Revision.read(found.header.revision)
    is_later = their_revision.may_come_from(our_revision)
    if is_later and _begins_with(theirs.history, ours.history):
        return Latest(found, loaded)
    _, kept = merged(theirs, ours)
    both, gained = merged(ours, theirs)
    if is_later and not kept.steps:
        return Latest(found, loaded)
    if not any(kept) and (gained.steps or their_revision.saves >= our_revision.saves):
        return Latest(found, loaded)
    if not gained.steps and our_revision.comes_from(their_revision):
        # Whatever else it holds was removed here on purpose.
        both, gained = ours, Gain()
    found = _to_hold(both, found)
    found.header.revision = str(max(our_revision, their_revision))
    if path == file.path:
        found.header.name = file.header.name
    kind = "a copy that was played apart" if any(gained) else "an older copy"
    sentences = [
        f"{file.path.name} {happened} {kind}",
        _what_is_kept(kept),
        *_what_is_gained(gained, "the copy", ours.history, both.history),
    ]
    return Latest(found, both.encounter, ". ".join(sentences))


def _made_again(file: EncounterFile, encounter: Encounter, copies: list[Path]) -> Latest:
    """The conflict copies stay as they are: the sync tool may not have done with them."""
    both, total = Copy(encounter, file.extras), Gain()
    for path in copies:
        with suppress(Refusal):
            copy = EncounterFile(path, "")
            loaded = copy.load(encounter.library)
            both, gained = merged(both, Copy(loaded, copy.extras))
            total = Gain(*map(sum, zip(total, gained, strict=True)))
    names = listing(path.name for path in copies)
    sentences = [
        f"{file.path.name} was deleted, leaving the copy {names}",
        "This window has saved it again with every step, and play goes on from here",
        *_what_is_gained(total, "the copy", encounter.history, both.history),
    ]
    return Latest(_to_hold(both, file), both.encounter, ". ".join(sentences))


def _begins_with(history: History, start: History) -> bool:
    return history.encoded[: len(start.encoded)] == start.encoded


def _what_is_kept(kept: Gain) -> str:
    if not any(kept):
        return "Play goes on from where this window stood"
    return f"This window has saved {_described(kept)} of its own again, and play goes on from here"


def _what_is_gained(gained: Gain, source: str, before: History, after: History) -> list[str]:
    if not any(gained):
        return []
    sentences = [f"Also kept, from {source}: {_described(gained)}"]
    if changed := [each.name for each in after.place.branches if each not in before.place.branches]:
        sentences.append(f"To go there: branch switch {quote(changed[0])}")
    return sentences


def _described(gain: Gain) -> str:
    counts = zip(gain, ("step", "bookmark", "open question"), strict=True)
    return listing(counted(count, noun) for count, noun in counts if count)
