"""What is exported."""

from typing import NamedTuple

from tracker.analysis.frames import FrameRecording, record_frames
from tracker.analysis.recording import LineOfPlay, LineReadWhole, Recording
from tracker.engine.encounter import Encounter
from tracker.engine.views.viewer import GM, PLAYERS
from tracker.store.encounters.bookmarks import read_bookmarks
from tracker.store.encounters.encounter_file import EncounterFile


class ExportSource(NamedTuple):
    name: str
    encounter: Encounter
    file: EncounterFile | None = None
    players: bool = False

    def line(self) -> LineOfPlay:
        return LineReadWhole.as_played(self.encounter, PLAYERS if self.players else GM)

    def bookmarks(self) -> dict[int, str]:
        """The GM's comments, by the position of their steps."""
        if self.players or self.file is None:
            return {}
        return self.line().place_bookmarks(read_bookmarks(self.file.extras, self.encounter.history))

    def recording(self) -> Recording:
        """For players it is their frames, so that it cannot hold any more than they saw."""
        return (
            FrameRecording(record_frames(self.name, self.line())) if self.players else self.line()
        )
