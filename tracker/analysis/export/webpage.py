"""One HTML page that replays the fight. It loads nothing, and runs no script but its own."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

from tracker.analysis.export.page_frames import first_step, page_frames
from tracker.analysis.export.page_summary import as_text, plain_log, summary
from tracker.analysis.export.source import ExportSource
from tracker.analysis.frames import record_frames
from tracker.analysis.writeup import told_in, write_up_from
from tracker.engine.json_text import to_json

TIMELINE_WIDTH = 20
STYLES = ("page", "panes", "layout", "summary")
# The scripts share one scope. The first lot draw any view, and know nothing of the second.
PANE_SCRIPTS = ("dom", "marks", "camera", "spacing", "scenery", "map", "fighters", "log", "panes")
REPLAY_SCRIPTS = ("recording", "address", "player", "charts", "replay")


def as_html(source: ExportSource) -> str:
    line = source.line()
    frames = record_frames(source.name, line, [TIMELINE_WIDTH]).frames
    told = told_in(line, frames)
    story = write_up_from(line, told)
    data = to_json(list(page_frames(frames, source.bookmarks()))).decode()
    style = "\n".join(_read(f"{name}.css") for name in STYLES)
    scripts = (_read(f"{name}.js") for name in (*PANE_SCRIPTS, *REPLAY_SCRIPTS))
    script = "\n".join(['"use strict";', *scripts])
    return Template(_read("page.html")).substitute(
        title=as_text(source.name),
        viewer="the players' view" if source.players else "the GM's view",
        summary="\n".join(summary(source.name, story, first_step(frames))),
        log="\n".join(plain_log(told, story.names, line.view(line.last).board.unit)),
        # With no < in it, nothing in the data can close its element.
        data=data.replace("<", "\\u003c"),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )


def _read(name: str) -> str:
    return (files(__package__) / "page" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
