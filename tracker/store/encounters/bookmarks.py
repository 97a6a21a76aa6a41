"""Bookmarks: steps with comments. They lie outside history, so undo leaves them alone."""

from contextlib import suppress

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.history.steps import History
from tracker.engine.state import Model
from tracker.engine.text import require_printable
from tracker.engine.validation import validated
from tracker.store.encounters.encounter_file import Printable
from tracker.store.files.tinydb_storage import Tables

TABLE = "bookmarks"


class Bookmark(Model):
    step: int  # Its permanent id, and not its depth.
    comment: Printable = ""


def read_bookmarks(extras: Tables, history: History) -> list[Bookmark]:
    """In the order in which their steps were played. One that makes no sense is passed over."""
    found = []
    for document in extras.get(TABLE, {}).values():
        with suppress(Refusal):
            found.append(validated(Bookmark, document))
    known = [each for each in found if 0 <= each.step <= len(history.encoded)]
    return sorted(known, key=lambda bookmark: bookmark.step)


def write_bookmark(extras: Tables, history: History, step: int, comment: str | None) -> None:
    """A step has at most one bookmark. A comment of None removes it."""
    if not 0 <= step <= len(history.encoded):
        raise Refusal(f"There is no step with the id {step}", "value")
    bookmarks = [each for each in read_bookmarks(extras, history) if each.step != step]
    if comment is not None:
        if len(comment) > limits.LINE_LENGTH:
            raise Refusal(f"A comment has at most {limits.LINE_LENGTH:,} characters", "value")
        bookmarks.append(Bookmark(step=step, comment=require_printable(" ".join(comment.split()))))
    extras[TABLE] = {str(number): each.model_dump() for number, each in enumerate(bookmarks, 1)}
