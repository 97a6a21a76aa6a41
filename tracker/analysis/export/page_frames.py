"""Frames as the web page reads them. page/types.d.ts gives the same shapes to its scripts."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.analysis.frames import Frame
from tracker.engine.dice.sums import Sum
from tracker.engine.log.entries import Attacked, Entry, Fell
from tracker.engine.numbers import figure, percent, signed
from tracker.engine.state import Status

# Only these are falls. Any other change of status is known by its own name.
FALLEN: tuple[Status, ...] = ("dead", "unconscious")


def page_frame(
    frame: Frame, step: int, is_first: bool, bookmarks: Mapping[int, str]
) -> dict[str, Any]:
    """The first frame stands for the whole set-up, so it has the set-up's bookmarks too."""
    covered = range(step + 1) if is_first else [step]
    comments = [bookmarks[each] for each in covered if each in bookmarks]
    shown = {
        "step": step,
        "round": frame.moment.round,
        "turns": frame.moment.turns,
        "lines": [*map(_bookmark, comments), *map(_line, frame.log)],
        "changes": frame.changes,
    }
    if frame.command:
        shown["command"] = frame.command
    return shown


def first_step(frames: Sequence[Frame]) -> int:
    """The GM's steps have the numbers that `goto` takes. Players' are counted from 0."""
    return frames[0].step or 0


def kind_of(status: Status) -> str:
    """The kind of the line that tells of someone's coming to this status."""
    return "fall" if status in FALLEN else status


def _bookmark(comment: str) -> dict[str, Any]:
    return {"when": "", "text": comment or "Bookmark", "kind": "bookmark"}


def _line(entry: Entry) -> dict[str, Any]:
    """Players' frames hold no odds, and no sums but their own dice."""
    line: dict[str, Any] = {"when": entry.when, "text": entry.text}
    if event := entry.event:
        line["kind"] = kind_of(event.status) if isinstance(event, Fell) else event.kind
    if isinstance(event, Attacked):
        line["odds"] = percent(event.chance)
    if entry.sums:
        line["sums"] = [_sum(each) for each in entry.sums]
    return line


def _sum(total: Sum) -> tuple[str, str, list[tuple[str, str, str]]]:
    terms = [(signed(value), label, str(source)) for label, value, source in total.terms]
    return total.label, figure(total.total), terms
