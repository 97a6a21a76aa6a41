"""Telling what a file is, so that an importer that is given the wrong one can name it."""

import re
from pathlib import Path

from tracker.store.files.plain_text import wide_encoding
from tracker.store.files.read_write import MEGABYTE, open_ordinary, refusing_os_errors

UNIVERSAL_VTT = "a Universal VTT map"
WATABOU = "a Watabou dungeon"
DONJON = "a donjon map"
TEXT_MAP = "a text map"
JSON_MAPS = (UNIVERSAL_VTT, WATABOU, DONJON)
MAPS = (*JSON_MAPS, TEXT_MAP)
WORKBOOK = "a spreadsheet or other office file"
FEED = "a Lunge players' feed"
GAME = "a game's file"
VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
MAP_SUFFIXES = (*VTT_SUFFIXES, ".json", ".txt", ".map")

_OPENINGS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "a picture",
    rb"%PDF-": "a PDF",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": WORKBOOK,
}
# Each kind of JSON has all of these keys, with values that begin so.
_KEYS = {
    "a saved Lunge fight": {"header": r'\{\s*"1"', "checksum": ""},
    FEED: {"lunge_feed": ""},
    UNIVERSAL_VTT: {"(?:line_of_sight|map_origin|pixels_per_grid)": ""},
    WATABOU: {"rects": r"\[\s*[{\]]"},
    DONJON: {"cells": r'\[\s*\[\s*"?\d'},
    "a Dungeondraft project, which can be exported as Universal VTT": {"creation_build": ""},
    "a Foundry scene": {"walls": r"\[", "c": r"\[\s*-?\d"},
    "a Tiled map": {"tilewidth": "", "layers": r"\["},
}
_GAME_TABLE = re.compile(r"^\[(pools|fields|chart)\]", re.MULTILINE)
_NAME_KEY = re.compile(r"^name *=", re.MULTILINE | re.IGNORECASE)
_DRAWING = re.compile("[#|█\u2500-\u257f.·+~}-]")


def kind_of(path: Path) -> str | None:
    """By its first megabyte. Sheets and plain text have no mark of their own, and give None."""
    with refusing_os_errors(f"read {path.name or path}"), open_ordinary(path) as file:
        start = file.read(MEGABYTE)
    for opening, kind in _OPENINGS.items():
        if re.match(opening, start, re.DOTALL):
            return kind
    text = start.decode(wide_encoding(start) or "utf-8", errors="replace")
    for kind, keys in _KEYS.items():
        if all(re.search(rf'"{key}"\s*:\s*{value}', text) for key, value in keys.items()):
            return kind
    if path.suffix.casefold() in VTT_SUFFIXES:
        return UNIVERSAL_VTT
    if path.suffix.casefold() == ".lunge":
        return "a script for lunge run"
    if re.search(r"<(svg|html)\b", text[:1000]):
        return "a picture or a web page"
    if _GAME_TABLE.search(text) and not _NAME_KEY.search(text):
        return GAME
    if text.strip() in ("{}", "[]"):
        return None
    return TEXT_MAP if _is_drawing(text) else None


def _is_drawing(text: str) -> bool:
    """Most of its lines are mostly walls and floor. The others may be a title or a legend."""
    lines = ["".join(line.split()) for line in text.splitlines() if line.strip()]
    drawn = [line for line in lines if 2 * len(_DRAWING.findall(line)) >= len(line)]
    worded = [line for line in lines if re.search(r"[^\W\d]{3}.*[,;|]", line[:200])]
    return len(drawn) > len(set(worded) - set(drawn)) and (
        len(drawn) > 2 or 2 * len(drawn) >= len(lines)
    )
