"""Maps drawn as text: with # for walls, or as a roguelike draws them, with - and |."""

import re
from collections import Counter
from collections.abc import Mapping

from tracker.engine.commands.text_map import DOOR, FLOOR, WALL, WATER, is_corner
from tracker.engine.language.pasted_map import LEGEND
from tracker.engine.space.floor_plan import Feature, FloorPlan, Square
from tracker.engine.space.geometry import Point
from tracker.engine.text import counted
from tracker.store.files.file_kinds import TEXT_MAP
from tracker.store.maps.squares import (
    any_of,
    bounds_around,
    doors_counted,
    pieces_of,
    require_few_squares,
)

Drawing = Mapping[Square, str]

SECRET_DOOR, STAIRS_UP, HERO = "S", "<", "@"
SIGNS: dict[str, Feature] = {WATER: "water", "}": "water", STAIRS_UP: "stairs", ">": "stairs"}
# These have other meanings among a game's own signs.
ROGUELIKE_THINGS = {"{": "fountain", "\\": "throne", "_": "altar", "^": "trap"}
WORDS = re.compile(r"[^\W\d]{3}")


def read_text(text: str) -> FloorPlan:
    lines = [line.expandtabs().replace("\xa0", " ").rstrip() for line in text.split("\n")]
    legend = {found[1]: found[2] for line in lines if (found := LEGEND.fullmatch(line))}
    lines = [line for line in lines if not LEGEND.fullmatch(line)]
    captions = set(filter(_is_caption, lines))
    rows = "\n".join("" if each in captions else each for each in lines).strip("\n").split("\n")
    width = max(map(len, rows))
    require_few_squares(width * len(rows))
    drawing = {
        (x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row.ljust(width))
    }
    is_roguelike = _is_roguelike(drawing)
    if is_roguelike:
        drawing = _with_corridors(drawing, width, len(rows))

    ground: dict[Square, Feature] = {}
    marks: dict[str, list[Square]] = {}
    for square, mark in drawing.items():
        if mark not in legend and (feature := _feature(drawing, square)):
            ground[square] = feature
        elif mark in legend or mark not in FLOOR:
            marks.setdefault(mark, []).append(square)
    left_out = any_of(len(captions), "line of words", "lines of words")
    for mark, thing in ROGUELIKE_THINGS.items():
        if is_roguelike and mark not in legend:
            left_out += any_of(len(marks.pop(mark, [])), thing)
    ways_in = [] if HERO in legend else marks.pop(HERO, [])
    ways_in += [square for square in ground if drawing[square] == STAIRS_UP]
    return FloorPlan(
        format=TEXT_MAP,
        size=1,
        bounds=bounds_around(drawing),
        pieces=pieces_of(ground),
        entrance=Point(*ways_in[0]) if ways_in else None,
        marks=marks,
        legend=legend,
        taken=[f"{width} by {len(rows)} squares", *_counts(ground)],
        left_out=left_out,
        remarks=_remarks(drawing, ground, is_roguelike),
    )


def _is_caption(line: str) -> bool:
    is_drawn = re.search(r"[|█\u2500-\u257f]|[#.·-]{2}|[#+]$", line)
    return bool(WORDS.search(line)) and not is_drawn


def _is_roguelike(drawing: Drawing) -> bool:
    """Its dotted floors are bounded by lines, and hardly ever touch a # or a blank."""
    beside = Counter(
        drawing.get(near)
        for (x, y), mark in drawing.items()
        if mark in ".·"
        for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
    )
    lines = sum(count for mark, count in beside.items() if mark and _is_line(mark))
    return lines > 2 * (beside["#"] + beside[" "] + beside["█"])


def _is_line(mark: str) -> bool:
    return mark not in "#█" and bool(WALL.match(mark))


def _with_corridors(drawing: Drawing, width: int, height: int) -> dict[Square, str]:
    """In the plain signs. A corridor along the drawing's edge needs rock beyond it, too."""
    plain = {"#": ".", " ": "#"}
    redrawn = {}
    for y in range(-1, height + 1):
        for x in range(-1, width + 1):
            if mark := drawing.get((x, y)):
                redrawn[x, y] = plain.get(mark, mark)
            elif drawing.get((min(max(x, 0), width - 1), min(max(y, 0), height - 1))) == "#":
                redrawn[x, y] = "#"
    return redrawn


def _feature(drawing: Drawing, square: Square) -> Feature | None:
    mark = drawing[square]
    if mark == DOOR:
        joins_walls = is_corner(drawing, square) and not _is_in_straight_wall(drawing, square)
        return "wall" if joins_walls else "door"
    if mark == SECRET_DOOR and _is_in_straight_wall(drawing, square):
        return "secret door"
    return "wall" if WALL.match(mark) else SIGNS.get(mark)


def _is_in_straight_wall(drawing: Drawing, square: Square) -> bool:
    """With wall on two opposite sides, and on neither of the others."""
    x, y = square
    left, right, above, below = (
        drawing.get(near, " ") == DOOR or bool(WALL.match(drawing.get(near, " ")))
        for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
    )
    return left == right != above == below


def _counts(ground: Mapping[Square, Feature]) -> list[str]:
    counts = Counter(ground.values())
    return [
        *any_of(counts["wall"], "wall square"),
        *doors_counted(each for each in ground.values() if each in ("door", "secret door")),
        *any_of(counts["water"], "water square"),
        *any_of(counts["stairs"], "square of stairs", "squares of stairs"),
    ]


def _remarks(drawing: Drawing, ground: Mapping[Square, Feature], is_roguelike: bool) -> list[str]:
    remarks = []
    if is_roguelike:
        remarks.append("It is drawn as in a roguelike, so # is a corridor and a blank is rock")
    if corners := sum(drawing[each] == DOOR and ground[each] == "wall" for each in ground):
        remarks.append(f"Read + as a wall's corner in {counted(corners, 'place')}")
    return remarks
