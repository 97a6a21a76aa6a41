"""Reading a map's file into a floor plan: Universal VTT, Watabou, donjon or text."""

import re
from pathlib import Path

from tracker.engine.errors import Refusal
from tracker.engine.space.floor_plan import FloorPlan
from tracker.engine.text import printable
from tracker.store.files.file_kinds import DONJON, MAPS, TEXT_MAP, UNIVERSAL_VTT, WATABOU, kind_of
from tracker.store.files.json_documents import read_json
from tracker.store.files.plain_text import decode
from tracker.store.files.read_write import MEGABYTE, read_file
from tracker.store.maps.donjon import read_donjon
from tracker.store.maps.text import read_text
from tracker.store.maps.universal_vtt import read_universal_vtt
from tracker.store.maps.watabou import read_watabou

LARGEST_MEGABYTES = 200
LARGEST_WITHOUT_IMAGE = 8
READERS = {UNIVERSAL_VTT: read_universal_vtt, WATABOU: read_watabou, DONJON: read_donjon}
WHAT_IS_READ = "Lunge reads Universal VTT, Watabou and donjon JSON, and maps drawn as text"


def read_map(path: Path) -> FloorPlan:
    kind = kind_of(path)
    if kind is None or kind not in MAPS:
        what = kind or _guess(path)
        raise Refusal(printable(f"{path.name} is {what}. {WHAT_IS_READ}"), "value")
    content = _without_image(read_file(path, LARGEST_MEGABYTES))
    try:
        if len(content) > LARGEST_WITHOUT_IMAGE * MEGABYTE:
            raise Refusal(f"Apart from any image, a map has at most {LARGEST_WITHOUT_IMAGE} MB")
        if not (text := decode(content)).strip():
            raise Refusal("It is empty")
        return read_text(text) if kind == TEXT_MAP else READERS[kind](read_json(text))
    except Refusal as fault:
        raise Refusal(printable(f"{path.name}, {kind}: {fault.message}"), "value") from None


def _without_image(content: bytes) -> bytes:
    """The image is nearly all of a Universal VTT file, and is never decoded."""
    if found := re.search(rb'"image"\s*:\s*"', content):
        end = content.find(b'"', found.end())
        return content[: found.end()] + (content[end:] if end >= 0 else b"")
    return content


def _guess(path: Path) -> str:
    if not path.stat().st_size:
        return "empty"
    if path.suffix.casefold() in (".csv", ".tsv", ".toml", ".json"):
        return "no map; if it holds sheets, lunge import takes it"
    return "no map"
