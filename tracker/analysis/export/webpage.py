"""One HTML page that replays the fight. It loads nothing, and runs no script but its own."""

from collections.abc import Mapping
from importlib.resources import files

from tracker.analysis.export.page_frames import first_step, page_frame
from tracker.analysis.export.page_summary import as_text, plain_log, summary
from tracker.analysis.export.source import ExportSource
from tracker.analysis.frames import Frame, frames_of
from tracker.analysis.recording import LineOfPlay
from tracker.analysis.writeup import told_in, write_up_from
from tracker.engine.json_text import to_json
from tracker.web.page import Page

TIMELINE_WIDTH = 20
PAGE = Page(
    files(__package__) / "page",
    styles=("replay", "layout", "summary"),
    scripts=("log", "panes", "recording", "address", "player", "charts", "replay"),
)


def as_html(source: ExportSource) -> str:
    line = source.line()
    frames, data = _frames_and_their_json(line, source.bookmarks())
    told = told_in(line, frames)
    story = write_up_from(line, told)
    return PAGE.filled(
        title=as_text(source.name),
        viewer="the players' view" if source.players else "the GM's view",
        summary="\n".join(summary(source.name, story, first_step(frames))),
        log="\n".join(plain_log(told, story.names, line.view(line.last).board.unit)),
        # With no < in it, nothing in the data can close its element.
        data=data.replace("<", "\\u003c"),
    )


def _frames_and_their_json(
    line: LineOfPlay, bookmarks: Mapping[int, str]
) -> tuple[list[Frame], str]:
    """Each is encoded as it comes and kept without its changes, which take much memory."""
    frames: list[Frame] = []
    encoded = []
    for number, frame in enumerate(frames_of(line, [TIMELINE_WIDTH])):
        frames.append(frame)
        shown = page_frame(frame, first_step(frames) + number, number == 0, bookmarks)
        encoded.append(to_json(shown))
        frame.changes = {}
    return frames, f"[{b','.join(encoded).decode()}]"
