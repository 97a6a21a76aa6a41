"""A map drawn as text: a character for each square, with walls, doors and fighters on it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tracker.engine.commands.fighters import add
from tracker.engine.commands.terrain import paint, require_room_for
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.placement import move_onto_a_new_map
from tracker.engine.language.arguments import keyword, many, pairs
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import POINT, TEXT, Kind, number, one_of
from tracker.engine.language.words import Word, quote
from tracker.engine.space.floor_plan import Square, blocks
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.terrain import ERASER, Layout, Patch
from tracker.engine.state import Combatant
from tracker.engine.text import counted, fold, listing, pick, shorten
from tracker.engine.views import board

COMMANDS = Commands()

FLOOR = " .·"
DOOR = "+"
WATER = "~"
WALL = re.compile("[#|█\u2500-\u257f-]")  # The range is of the characters that draw boxes.

MOST_LISTED = 8

SIZE = number(0.1, 100)
FIGHTERS_MOVE = keyword("fighters", one_of("word", ("stay", "move")), "stay|move")


class TextMap(NamedTuple):
    """Where the squares lie: the centre of the first, and the length of a side."""

    origin: Point
    size: float

    def centre(self, square: Square) -> Point:
        column, row = square
        return Point(self.origin.x + column * self.size, self.origin.y + row * self.size)

    def area(self, first: Square, last: Square) -> Rect:
        return Rect.around([self.centre(first), self.centre(last)]).grown(self.size / 2)


def _read_mark(_: AnyFight, word: Word) -> str:
    if len(word.text) != 1:
        raise Refusal(f'"{shorten(word.text)}" is not one character, as in g=Guard', "syntax")
    return word.text


@COMMANDS.declare(
    "map",
    many("rows", TEXT, '"ROW"...'),
    keyword("at", POINT, "X,Y"),
    keyword("size", SIZE),
    FIGHTERS_MOVE,
    pairs("legend", Kind(_read_mark)),
)
def draw_map(
    fight: AnyFight,
    rows: list[str],
    at: Point | None = None,
    size: float = 1,
    fighters: str = "stay",
    legend: Mapping[str, str] | None = None,
) -> None:
    """Draw a map from rows of text: # is a wall, + a door, and a fighter's mark places them.

    `g=Guard` says what a mark means: a terrain, a fighter, or a roster entry to add at each.
    With `fighters=move`, nobody is left in a wall.
    """
    require_grid(fight, size)
    grid = TextMap(at or Point(0, 0), size)
    squares = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    if not squares:
        raise Refusal("The map has no squares", "value")
    ground, marked = _read_squares(fight, squares, legend or {})
    pieces = list(blocks(ground))
    require_room_for(len(pieces))
    width, was_open_ground = max(map(len, rows)), not fight.state.terrain
    paint(fight, ERASER, grid.area((0, 0), (width - 1, len(rows) - 1)))
    # No block overlaps another, and the ground under them is clear, so none has anything to cut.
    drawn = [Patch(kind, grid.area(first, last), level=1) for kind, first, last in pieces]
    fight.state.terrain = Layout([*fight.state.terrain, *drawn])
    require_room_for(len(fight.state.terrain))
    by_mark, on_marks = fighters_by_mark(fight), []
    for mark, places in marked.items():
        meant = (legend or {}).get(mark)
        group = (
            named_fighters(fight, meant, len(places)) if meant else _marked(by_mark, mark, places)
        )
        place_on(fight, grid, group, places)
        on_marks += group
    moved = move_onto_a_new_map(fight, on_marks, was_open_ground) if fighters == "move" else []
    placed = counted(sum(map(len, marked.values())), "fighter")
    fight.log(f"A map of {width} by {len(rows)} squares is drawn, with {placed} on it")
    if moved:
        fight.log(f"Moved onto the floor: {some_of(moved)}")
    corners = sum(squares[each] == DOOR and is_corner(squares, each) for each in ground)
    if corners and DOOR not in (legend or {}):
        places_read = counted(corners, "place")
        fight.log(f"Read + as a wall's corner in {places_read}, since it joins - or |")


def some_of(fighters: list[Combatant]) -> str:
    names = [each.name for each in fighters]
    more = [f"{len(names) - MOST_LISTED} more"] if len(names) > MOST_LISTED else []
    return listing(names[:MOST_LISTED] + more)


def require_grid(fight: AnyFight, size: float) -> None:
    if fight.system.views.unit is None:
        raise Refusal(f"{fight.system.title} is played without a map")
    if fight.system.views.unit == "tiles" and size != 1:
        raise Refusal("Each square is one tile in this game, so size must be 1", "value")


def fighters_by_mark(fight: AnyFight) -> dict[str, Combatant]:
    marks = board.marks_of(fight.fighters)
    return dict(zip(marks, fight.fighters, strict=True))


def place_on(
    fight: AnyFight, grid: TextMap, fighters: list[Combatant], squares: list[Square]
) -> None:
    for fighter, square in zip(fighters, squares, strict=True):
        fighter.place(grid.centre(square))
        fight.system.adjust(fight, fighter, ["at"])


def terrain_meant(fight: AnyFight, mark: str, legend: Mapping[str, str]) -> str | None:
    """The game's terrain that a mark stands for, by the legend or else by its sign on the map."""
    kinds = fight.system.terrain
    if mark in legend:
        return next((kind for kind in kinds if fold(kind) == fold(legend[mark])), None)
    if mark.isalnum():
        return None
    return next((name for name, kind in kinds.items() if kind.glyph == mark), None)


def _read_squares(
    fight: AnyFight, squares: dict[Square, str], legend: Mapping[str, str]
) -> tuple[dict[Square, str], dict[str, list[Square]]]:
    """The terrain of each square that has any, and the squares of each mark that is a fighter."""
    kinds = {fold(kind): kind for kind in fight.system.terrain}
    signs = {mark: terrain_meant(fight, mark, legend) for mark in set(squares.values())}
    ground: dict[Square, str] = {}
    marked: dict[str, list[Square]] = {}
    for square, mark in squares.items():
        if mark in legend:
            meant = fold(legend[mark])
        elif WALL.match(mark) or (mark == DOOR and is_corner(squares, square)):
            meant = "wall"
        elif mark in FLOOR + DOOR:
            meant = "door" if mark == DOOR else "floor"
        else:
            meant = fold(signs[mark] or ("water" if mark == WATER else ""))
        if meant in kinds:
            ground[square] = kinds[meant]
        elif meant not in ("floor", "door") and (mark != WATER or mark in legend):
            marked.setdefault(mark, []).append(square)
    return ground, marked


def is_corner(squares: Mapping[Square, str], square: Square) -> bool:
    """In a map of lines, as +--+ is, a plus joins walls and is no door."""
    x, y = square
    beside = squares.get((x - 1, y)), squares.get((x + 1, y))
    return "-" in beside or "|" in (squares.get((x, y - 1)), squares.get((x, y + 1)))


def _marked(by_mark: dict[str, Combatant], mark: str, places: list[Square]) -> list[Combatant]:
    column, row = places[-1]
    where = f'"{mark}" in row {row + 1}, column {column + 1}'
    if mark not in by_mark:
        raise Refusal(
            f"{where} is nobody's mark; say what it is, as in {quote(mark)}=Guard", "name"
        )
    if len(places) > 1:
        raise Refusal(f"{where} marks {by_mark[mark].name} a second time", "value")
    return [by_mark[mark]]


def named_fighters(fight: AnyFight, name: str, count: int) -> list[Combatant]:
    """The fighter of that name, or else its copies, with more from the roster if need be."""
    copy = re.compile(rf"{re.escape(fold(name))}\d*")
    here = [fighter for fighter in fight.fighters if copy.fullmatch(fold(fighter.name))]
    here.sort(key=lambda fighter: fold(fighter.name) != fold(name))
    if (lacking := count - len(here)) <= 0:
        return here[:count]
    entry = pick("terrain, fighter or roster entry", name, fight.library.sheets(fight.system.name))
    add(fight, entry, lacking if here or count > 1 else None, from_=entry)
    return here + fight.fighters[-lacking:]
