"""The GM's replay of an encounter. It has its own cursor, and looking never writes."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from screens.panes.content import LogLine
from screens.panes.screen import PANE_KEYS
from screens.replay.keys import REPLAY_KEYS
from screens.replay.keys.seek import SEEK_KEYS
from screens.replay.playback import Playback
from screens.toolkit.keys import Key, Keys
from tracker.analysis.frames import FrameRecording
from tracker.analysis.recording import LineOfPlay
from tracker.analysis.replay_cursor import Cursor
from tracker.engine.log.public_log import is_withheld
from tracker.engine.views.elements import Line, Span, line
from tracker.engine.views.viewer import GM, Viewer
from tracker.store.home import Home
from tracker.table import Reply, Table

# Any other key might show a secret to the players who are watching.
FOR_THE_PLAYERS = {
    *("players_view", "help", "palette", "theme", "leave"),
    *("play", "forward", "backward", "step_size", "faster", "slower", "to_start", "to_end"),
    *("next_moment", "previous_moment", "go_to", "search", "search_on", "search_back"),
    *("next_pane", "previous_pane", "zoom_pane", "reset_view", "up", "down", "page_up"),
    *("page_down", "pan_left", "pan_right", "zoom_in", "zoom_out", "fit_map", "trails", "tape"),
    *("next_fighter", "previous_fighter", "open_line", "why", "copy_line", "units"),
}


class ReplayScreen(Playback):
    KEYS = REPLAY_KEYS

    def __init__(self, table: Table, at: int | None = None, viewer: Viewer = GM) -> None:
        """It opens at a step, or else where the fight began."""
        self.table = table
        self.line = LineOfPlay(table.encounter, viewer=viewer)
        super().__init__(self.line)
        self.bookmarks: dict[int, str] = {}  # The comments on this line, by position.
        self.look_at(self.line.branch, self.cursor.opening if at is None else at)

    def look_at(self, branch: int, position: int, viewer: Viewer | None = None) -> None:
        """Show a branch as the table now has it."""
        played = LineOfPlay(self.table.encounter, branch, viewer or self.line.viewer)
        cursor = Cursor(played, position)
        bookmarks = played.place_bookmarks(self.table.bookmarks())
        # All at once, so that a stop cannot leave the cursor on another line.
        self.encounter, self.line = self.table.encounter, played
        self.cursor, self.bookmarks = cursor, bookmarks
        self.arrived()

    def run(self, *commands: str) -> Reply:
        """Change the encounter as it was shown, or else catch up with it and refuse."""
        try:
            reply = self.table.run_together(commands, seen=self.encounter)
        finally:
            if self.table.encounter is not self.encounter:
                self.look_at(self.line.branch, self.cursor.position)
        if reply.refusal:
            raise reply.refusal
        return reply

    @property
    def branch_name(self) -> str:
        return self.line.history.place.branches[self.line.branch].name

    # What the base screens ask for

    def heading(self) -> tuple[str, Span]:
        if self.line.viewer != GM:
            return self.table.name, Span("replay · players' view", "warn")
        has_branches = len(self.line.history.place.branches) > 1
        state = f"replay · {self.branch_name}" if has_branches else "replay"
        return self.table.name, Span(state, "dim")

    def log_lines(self, count: int) -> Sequence[LogLine]:
        lines = super().log_lines(count)
        if self.line.viewer == GM:
            return lines
        fight = self.line.fight(self.cursor.position)
        return [
            each._replace(entry=None)
            for each in lines
            if each.entry and not is_withheld(each.entry, fight)
        ]

    def caption(self) -> Line:
        position = self.cursor.position
        if self.line.viewer != GM:
            return []
        spans = []
        if self.line.rules_changed(position):
            spans.append(Span("≈ rules since changed  ", "warn"))
        if position in self.bookmarks:
            spans.append(Span(f"◆ {self.bookmarks[position] or 'bookmark'}  ", "accent"))
        return [*spans, Span(self.line.command(position) or "Before the first step")]

    def bookmarked(self) -> Collection[int]:
        return self.bookmarks if self.line.viewer == GM else ()

    def available_keys(self) -> list[Key]:
        keys = super().available_keys()
        if self.line.viewer == GM:
            return keys
        keys = [key for key in keys if key.id in FOR_THE_PLAYERS]
        return [k._replace(label="your view") if k.id == "players_view" else k for k in keys]

    def footer(self) -> list[str]:
        if self.line.viewer != GM:
            return ["players_view", *super().footer()]
        if self.panes.focus == "log":
            return ["amend", "open_line", "search", "search_on", "take_over", "leave", "help"]
        if self.cursor.at_end:
            own = ["backward", "take_over", "branches", "report", "export", "amend", "play"]
            return [*own, "leave", "help"]
        own = ["play", "forward", "step_size", "take_over", "branches", "amend", "next_moment"]
        own += ["go_to", "search", "bookmark", "report", "simulate", "export"]
        return [*own, "leave", "help"]


class PlayersReplayScreen(Playback):
    """An export for players, which has their view and nothing behind it."""

    KEYS = Keys(SEEK_KEYS, PANE_KEYS)

    def __init__(self, frames: FrameRecording) -> None:
        super().__init__(frames)
        self.frames = frames

    def heading(self) -> tuple[str, Span]:
        return self.frames.name, Span("replay · players' view", "dim")

    def log_lines(self, count: int) -> Sequence[LogLine]:
        return [each._replace(entry=None) for each in super().log_lines(count)]

    def caption(self) -> Line:
        return line("The end", "dim") if self.cursor.at_end else []


def replay_of(home: Home, name: str) -> Callable[[], Playback]:
    """What makes the screen for a saved encounter or an exported file. A bad one is refused now."""
    if name.casefold().endswith(".json"):
        frames = FrameRecording.read(Path(name).expanduser())
        if frames:
            return partial(PlayersReplayScreen, frames)
    return partial(ReplayScreen, Table.open(home, name, viewing=True))
