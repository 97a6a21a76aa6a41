"""Cutting what a terminal sends into keys, pastes and reports.

Textual's own parser types out, letter by letter, any sequence that it does not know or that comes
late, and forgets the Esc before a key. It is handed only whole reports, such as the mouse's.
"""

import codecs
import os
import re
from collections.abc import Iterator

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

from screens.toolkit.key_codes import keys_of

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
# How long a slow line may hold back the second part of a sequence.
LATE_SECONDS = 1.0

_WHOLE = re.compile(
    r"""\x1b (?:
        \[M...                                            # an old terminal's mouse
      | \[\[[A-E]                                         # F1 to F5 on Linux's console
      | \[\d+\$                                           # rxvt's shifted keys
      | \[(?![M\[]) [0-?]* [ -/]* [@-~]                   # nearly all keys and reports
      | O [\d;]* [@-~]                                    # function keys and the keypad
      | (?:\]\d|P\d?[!$+>]|_G) [^\x00-\x1f]* (?:\x07|\x1b\\)  # a reply in words
    )""",
    re.VERBOSE | re.DOTALL,
)
_BEGUN = re.compile(
    r"""\x1b (?:
        \[M.{0,2} | \[\[ | \[ [0-?]* [ -/]* | O [\d;]*
      | (?:\]\d|P\d?[!$+>]|_G) [^\x00-\x1f]* (?:\x1b\Z)? | [\]_] | P\d?
    )?""",
    re.VERBOSE | re.DOTALL,
)
# Nobody types two characters at one instant, so after an Esc these are the rest of its sequence.
_LATE_PART = re.compile(r"\[[0-?A-Za-z]|O[A-DFHP-S]")
_REPORT = re.compile(r"\x1b\[(?:[IO]|<[-\d;]+[Mm]|\?[\d;]+\$y|48;[\d;:]+t)")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class Keyboard:
    """Times are in seconds, on any steady clock."""

    def __init__(self, encoding: str) -> None:
        # Bytes that are not text are kept at first, since an old mouse report is counted in them.
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="surrogateescape")
        self._reports = XTermParser()
        self._held = ""
        self._heard_at = 0.0
        self._was_escape_last = False

    def feed(self, data: bytes, now: float) -> Iterator[Message]:
        text = self._decoder.decode(data)
        is_soon = now - self._heard_at < LATE_SECONDS
        if self._was_escape_last and is_soon and _LATE_PART.match(text):
            text = ESC + text
        if text == "\x03":
            self._held = ""  # Ctrl+C gets out of a paste whose end was lost.
        self._held += text
        self._heard_at, self._was_escape_last = now, False
        while piece := _first_piece(self._held):
            self._held = self._held[len(piece) :]
            yield from self._events(piece)

    def tick(self, now: float) -> Iterator[Message]:
        """Give up waiting for more. What can only be a sequence is waited for however long."""
        patience = constants.ESCAPE_DELAY if self._held == ESC else LATE_SECONDS
        if self._held and _may_be_typed(self._held) and now - self._heard_at >= patience:
            piece, self._held = self._held, ""
            self._was_escape_last = piece == ESC
            yield from self._events(piece)

    def _events(self, piece: str) -> Iterator[Message]:
        if piece.startswith(PASTE_START):
            yield events.Paste(_NOT_TEXT.sub("", piece[len(PASTE_START) : -len(PASTE_END)]))
        elif _REPORT.fullmatch(piece):
            reports = self._reports.feed(piece)
            yield from (each for each in reports if not isinstance(each, events.Key))
            # A terminal may give its size in pixels as 0, which Textual would divide by.
            self._reports.mouse_pixels &= bool(self._reports.terminal_pixel_size)
        else:
            for key in _keys(piece):
                yield events.Key(key, " " if key == "space" else None)


def _first_piece(text: str) -> str:
    """A character, a sequence or a paste. Nothing, if more of it may be on the way."""
    if text.startswith(PASTE_START):
        pasted, end, _ = text.partition(PASTE_END)
        return pasted + end if end else ""
    if whole := _WHOLE.match(text):
        return whole[0]
    begun = _BEGUN.match(text)
    if not begun:
        return text[:1]
    if begun[0] == text:
        return ""
    return text[:2] if begun[0] == ESC and text[1] != ESC else begun[0]


def _may_be_typed(piece: str) -> bool:
    """Whether it could be Esc, or Esc and one key."""
    return piece.startswith(ESC) and len(piece) <= 2


def _keys(piece: str) -> list[str]:
    if piece == ESC or not piece.startswith(ESC):
        return keys_of(piece)
    if piece == "\x1b\t" and os.environ.get("TERM") == "linux":
        return ["shift+tab"]
    if _may_be_typed(piece):
        return [f"alt+{key}" for key in keys_of(piece[1])] or ["escape"]
    # A line delays, but loses nothing. So what was broken off began with a real Esc.
    return keys_of(piece) if _WHOLE.fullmatch(piece) else ["escape"]
