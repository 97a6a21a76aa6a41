"""JSON that `lunge replay` opens on another machine."""

from pathlib import Path

from tracker.analysis.export.source import ExportSource
from tracker.analysis.frames import TABLE, record_frames
from tracker.engine.json_text import to_json
from tracker.store.encounters import bookmarks
from tracker.store.encounters.encounter_file import EncounterFile

# An allow-list, so that nothing which belongs to this machine can ever leave it by this way.
TRAVELLING_TABLES = (bookmarks.TABLE,)


def as_json(source: ExportSource) -> str:
    """For the GM, an encounter file with all its branches. For players, their frames."""
    if source.players:
        stored = record_frames(source.name, source.line())
        return to_json({TABLE: {"1": stored}}, exclude_none=True).decode() + "\n"
    extras = source.file.extras if source.file else {}
    copy = EncounterFile(Path("export.json"), source.name)
    copy.extras = {name: extras[name] for name in TRAVELLING_TABLES if name in extras}
    return copy.content(source.encounter).decode()
