"""One HTML page that replays the fight. It loads nothing, and runs no script but its own."""

import html
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import Any

from tracker.analysis.export.source import ExportSource
from tracker.analysis.frames import record_frames
from tracker.analysis.report import report_on
from tracker.engine.json_text import to_json
from tracker.engine.text import printable

TIMELINE_WIDTH = 20
SCRIPTS = ("common.js", "map.js", "panes.js", "report.js", "player.js")


def as_html(source: ExportSource) -> str:
    line = source.line()
    stored = record_frames(source.name, line, [TIMELINE_WIDTH])
    data: dict[str, Any] = {
        "frames": stored.frames,
        "players": source.players,
        "report": [],
        "bookmarks": source.bookmarks(),
    }
    if not source.players:
        records = report_on(line).fighters
        data["report"] = [{"Fighter": each.name, **each.figures()} for each in records]
    style, script = _read("page.css"), "\n".join(map(_read, SCRIPTS))
    return Template(_read("page.html")).substitute(
        title=html.escape(printable(source.name)),
        # With no < in it, nothing in the data can close its element.
        data=to_json(data, exclude_none=True).decode().replace("<", "\\u003c"),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )


def _read(name: str) -> str:
    return (files(__package__) / "page" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
