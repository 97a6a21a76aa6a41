"""ASCII mode: a stand-in for every character, exactly as wide as the character itself.

It is done as the text is encoded, so nothing that draws or prints needs to know of it.
"""

import codecs
import sys
import unicodedata
from functools import lru_cache

from anyascii import anyascii
from rich.cells import get_character_cell_size

# The name of the error handler, for an ASCII stream's `errors`.
STAND_INS = "lunge-stand-ins"

# Glyphs that share a timeline or a map must not share a stand-in.
_GLYPHS_BY_STAND_IN = {
    "-": "─–—−╸○",
    "|": "│",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼",
    "t": "†",
    "=": "━≈",
    ".": "·",
    "'": "˙",
    "~": "…±",
    "x": "×",
    "<": "←‹",
    ">": "→›",
    "^": "↑",
    "v": "↓",
    "@": "▶",
    "A": "▲",
    "V": "▼",
    "O": "●",
    "$": "◆",
    "&": "◇",
    "#": "■█",
    "_": "□",
    ";": "░",
    "%": "▒",
    "H": "▓",
    # The edges of a chart's area.
    ",": "▖▗▄",
    "`": "▘▝▀",
    ":": "▌▐▙▟▛▜▚▞",
}
GLYPHS = {glyph: plain for plain, glyphs in _GLYPHS_BY_STAND_IN.items() for glyph in glyphs}
_NONCHARACTERS = {"▀": "\ufdd0", "▄": "\ufdd1"}
_AS_UTF8: dict[str, bytes] = {}


def is_ascii_mode() -> bool:
    return sys.__stdout__ is not None and sys.__stdout__.encoding == "ascii"


def unreplaced(block: str) -> str:
    """What to draw so that a half block is sent as itself, for a QR code that the user asks for."""
    _AS_UTF8[_NONCHARACTERS[block]] = block.encode()
    return _NONCHARACTERS[block]


@lru_cache(maxsize=4096)
def stand_in(character: str) -> str:
    """One of our glyphs has its own. A letter of any script has the start of its Latin spelling."""
    if character in GLYPHS:
        return GLYPHS[character]
    width = get_character_cell_size(character)
    spelling = anyascii(character)
    # A picture is spelled by its name, such as :dragon:, and two letters of that say nothing.
    if unicodedata.category(character).startswith("S") and len(spelling) > width:
        spelling = ""
    return spelling[:width].ljust(width) if spelling.isprintable() and spelling else "?" * width


def _replace(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    characters = error.object[error.start : error.end]
    return b"".join(_AS_UTF8.get(each) or stand_in(each).encode() for each in characters), error.end


codecs.register_error(STAND_INS, _replace)
