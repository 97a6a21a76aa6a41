"""The keys that a terminal's codes stand for, in the old protocols and in kitty's.

See https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import re
import sys
import unicodedata

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS

from screens.toolkit.keys import LOOKALIKES

# Tell Esc from the start of a sequence (1), and give a chord's place on the US layout (4).
# Text then comes as text, and Shift alone is not reported.
KITTY_FLAGS = 1 | 4

SHIFT, ALT, CTRL, CAPS_LOCK, NUM_LOCK = 1, 2, 4, 64, 128
RELEASE = "3"

_NUMBERED = re.compile(
    r"""\x1b\[ (?P<code>\d{0,7}) (?: :(?P<shifted>\d{0,7}) (?: :(?P<base>\d{0,7}) )? )?
    (?: ;(?P<held>\d{0,3}) (?: :(?P<event>\d) )? (?: ;(?P<text>\d{1,7}(?::\d{1,7})*)? )? )?
    (?P<end>[u~ABCDFHPQRS])""",
    re.VERBOSE,
)
_XTERM_CHORD = re.compile(r"\x1b\[27;(?P<held>\d+);(?P<code>\d+)~")
_KEYPAD = {"decimal": ".", "divide": "/", "multiply": "*", "subtract": "-", "add": "+"}
_KEYPAD |= {"equal": "=", "separator": ","}
# Of the keys that have names, these mean something. The rest are modifiers, locks and the like.
_MEANINGFUL = re.compile(
    r".|f\d+|escape|enter|tab|backspace|insert|delete|left|right|up|down|pageup|pagedown|home|end"
)
# Shift is often still down from the capital before.
_SAME_WITH_SHIFT = ("space", "enter", "backspace", "escape")


def keys_of(code: str) -> list[str]:
    """Usually one key; none for what is no key; several for the text of an input method."""
    if chord := _XTERM_CHORD.fullmatch(code):
        code = f"\x1b[{chord['code']};{chord['held']}u"
    if numbered := _NUMBERED.fullmatch(code):
        return _numbered_keys(numbered)
    known = ANSI_SEQUENCES_KEYS.get(code, code)
    if isinstance(known, tuple):
        return [known[0].value] if len(known) == 1 else []
    return [known] if isinstance(known, str) and len(known) == 1 and _is_text(known) else []


def _numbered_keys(found: re.Match[str]) -> list[str]:
    held = max(int(found["held"] or 1) - 1, 0) & ~NUM_LOCK
    if found["event"] == RELEASE or held & ~(SHIFT | ALT | CTRL | CAPS_LOCK):
        return []
    if found["text"] and not held & CTRL:
        text = "".join(map(_character, found["text"].split(":")))
        if text:
            return [_named(character) for character in text]
    key = _plain_key(found)
    if not key:
        return []
    if held & (ALT | CTRL) and not key.isascii():
        key = _character(found["base"]) or key
    if len(key) == 1 and not held & CTRL:
        key = _shifted(key, _character(found["shifted"]), held)
        held &= ~SHIFT
    elif key in _SAME_WITH_SHIFT:
        held &= ~SHIFT
    if held & SHIFT:
        key = f"shift+{key}"
    if held & CTRL:
        key = LOOKALIKES.get(f"ctrl+{key}", f"ctrl+{key}")
    return [f"alt+{key}" if held & ALT else key]


def _plain_key(found: re.Match[str]) -> str:
    """The key as it is with nothing held down."""
    name = FUNCTIONAL_KEYS.get(f"{found['code'] or 1}{found['end']}")
    if name:
        name = _KEYPAD.get(name, name)
        return name if _MEANINGFUL.fullmatch(name) else ""
    character = _character(found["code"]) if found["end"] == "u" else ""
    # The protocol numbers its own keys in Unicode's private area.
    return _named(character) if character and unicodedata.category(character) != "Co" else ""


def _shifted(key: str, shifted: str, held: int) -> str:
    if held & SHIFT:
        key = shifted or key.upper()
    return key.swapcase() if held & CAPS_LOCK else key


def _character(number: str | None) -> str:
    if not number or int(number) > sys.maxunicode:
        return ""
    character = chr(int(number))
    return character if _is_text(character) else ""


def _is_text(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cs")


def _named(character: str) -> str:
    return "space" if character == " " else character
