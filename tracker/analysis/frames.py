"""A fight as a run of frozen views: what the web page plays, and all that players are given."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from tracker.analysis.frozen_view import Freezer, thaw, trails_in
from tracker.analysis.players_rolls import players_rolls
from tracker.analysis.recording import LineOfPlay, Mark, Trail, mark_of
from tracker.analysis.replay_cursor import Cursor
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import MISFITS, Diff, Snapshot, apply, diff, one_way
from tracker.engine.history.steps import Moment
from tracker.engine.log.entries import Boosted, Entry, Fell, Wounded
from tracker.engine.progress import counting
from tracker.engine.state import Model
from tracker.engine.validation import validated
from tracker.engine.views.board import LiveView
from tracker.store.files.read_write import open_ordinary, refusing_os_errors
from tracker.store.files.tinydb_storage import AtomicStorage, Damaged
from tracker.store.sharing.feed import WIDTHS, FeedView

FORMAT = 2
TABLE = "film"  # Its file is one TinyDB table of one document.
OPENING_BYTES = 64


class Frame(Model):
    moment: Moment
    log: list[Entry] = Field(default_factory=list)
    changes: Diff  # From the frame before, in its frozen view.
    step: int | None = None  # This and the command are for the GM alone.
    command: str | None = None


class StoredFrames(Model):
    format: Literal[1, 2] = 2
    name: str
    frames: list[Frame] = Field(min_length=1)


def record_frames(name: str, line: LineOfPlay, widths: Sequence[int] = WIDTHS) -> StoredFrames:
    """The fight from its start, as the line's viewer saw it."""
    return StoredFrames(name=name, frames=list(frames_of(line, widths)))


def frames_of(line: LineOfPlay, widths: Sequence[int]) -> Iterator[Frame]:
    return _gm_frames(line, widths) if line.viewer.gm else _players_frames(line, widths)


def _gm_frames(line: LineOfPlay, widths: Sequence[int]) -> Iterator[Frame]:
    opening = Cursor(line).opening
    freezer = Freezer(widths)
    shown: Snapshot = {}
    log = [entry for position in range(opening) for entry in line.entries(position)]
    for position in counting(range(opening, line.last + 1), "step"):
        frozen = freezer.freeze(line.view(position), line.trails(position))
        yield Frame(
            moment=line.moment(position),
            log=[*log, *line.entries(position)],
            changes=one_way(diff(shown, frozen)),
            step=position,
            command=line.command(position),
        )
        shown, log = frozen, []


def _players_frames(line: LineOfPlay, widths: Sequence[int]) -> Iterator[Frame]:
    """The set-up, a step that they would not notice and a hidden fighter's turn leave no trace."""
    freezer = Freezer(widths)
    shown: Snapshot = {}
    log: list[Entry] = []
    turns, last_turn = 0, None
    for position in range(Cursor(line).opening, line.last + 1):
        view, moment = line.view(position), line.moment(position)
        if view.board.phase != "setup":
            log += [_for_players(*each, view) for each in line.public_entries(position)]
        if _waits_for_someone_hidden(view) and position < line.last:
            continue
        frozen = freezer.freeze(view, line.trails(position))
        if log or frozen != shown:
            turn = view.board.clock, view.board.turn  # The fight's own count takes in the hidden.
            turns += turn != last_turn
            changes = one_way(diff(shown, frozen))
            yield Frame(moment=moment._replace(turns=turns), log=log, changes=changes)
            shown, log, last_turn = frozen, [], turn


def _waits_for_someone_hidden(view: LiveView) -> bool:
    decider = view.fight.decider
    return decider is not None and decider.unseen


def _for_players(stored: Entry, shown: Entry, view: LiveView) -> Entry:
    """Of the facts behind an entry, only the key moments stay, under the ids that players see."""
    entry = Entry(when=shown.when, text=shown.text, sums=players_rolls(stored, view.seeming))
    if isinstance(event := shown.event, Wounded | Fell | Boosted) and event.who in view.ids:
        entry.event = event.model_copy(update={"who": view.ids[event.who]})
    return entry


class FrameRecording:
    """Stored frames, as a recording."""

    def __init__(self, stored: StoredFrames) -> None:
        self.name = stored.name
        self.frames = stored.frames
        changes = (frame.changes for frame in stored.frames)
        self._states = list(accumulate(changes, apply, initial=Snapshot()))[1:]
        self._shown: tuple[int, FeedView] | None = None

    @classmethod
    def read(cls, path: Path) -> "FrameRecording | None":
        """The frames in a file, or None if the file holds something else."""
        with refusing_os_errors(f"read {path.name}"), open_ordinary(path) as file:
            if f'"{TABLE}"'.encode() not in file.read(OPENING_BYTES).partition(b":")[0]:
                return None
        tables = AtomicStorage(path).read() or {}
        document: Any = tables.get(TABLE, {}).get("1", {})
        if isinstance(found := document.get("format"), int) and found > FORMAT:
            raise Refusal(f"{path.name} is in format {found}; update Lunge to open it", "storage")
        try:
            recording = cls(validated(StoredFrames, document))
            recording.view(0)
        except Refusal as fault:
            raise Damaged(path, fault.message) from None
        except MISFITS:
            raise Damaged(path, "its frames do not follow from one another") from None
        return recording

    @property
    def last(self) -> int:
        return len(self.frames) - 1

    @cached_property
    def marks(self) -> Mapping[int, Mark]:
        found = ((position, mark_of(frame.log)) for position, frame in enumerate(self.frames))
        return {position: mark for position, mark in found if mark}

    def moment(self, position: int) -> Moment:
        return self.frames[position].moment

    def entries(self, position: int) -> Sequence[Entry]:
        return self.frames[position].log

    def may_mention(self, position: int, text: str) -> bool:
        return True

    def view(self, position: int) -> FeedView:
        if self._shown is None or self._shown[0] != position:
            try:
                self._shown = position, thaw(self._states[position])
            except MISFITS:
                raise Refusal(f"Frame {position} is incomplete", "storage") from None
        return self._shown[1]

    def trails(self, position: int) -> Sequence[Trail]:
        return trails_in(self._states[position])
