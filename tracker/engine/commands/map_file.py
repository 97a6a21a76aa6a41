"""A map from a file, in whatever terrain the game has, and the notes that came with it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.actions.questions import Rule, fetch
from tracker.engine.commands.terrain import paint, require_room_for
from tracker.engine.commands.text_map import (
    FIGHTERS_MOVE,
    SIZE,
    TextMap,
    fighters_by_mark,
    named_fighters,
    place_on,
    require_grid,
    some_of,
    terrain_meant,
)
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.placement import in_a_wall, move_onto_a_new_map
from tracker.engine.language.arguments import keyword, many
from tracker.engine.language.commands import Commands, Result
from tracker.engine.language.kinds import POINT, TEXT
from tracker.engine.space.floor_plan import Feature, FloorPlan, Square, blocks
from tracker.engine.space.geometry import TOLERANCE, Point, Rect
from tracker.engine.space.shapes import Segment
from tracker.engine.space.terrain import ERASER, Layout, Patch
from tracker.engine.state import Combatant, MapNote
from tracker.engine.system import Terrain
from tracker.engine.text import counted, fold, listing, printable
from tracker.engine.validation import parsed

COMMANDS = Commands()

MOST_MARKS_LISTED = 24


class _Marks(NamedTuple):
    """What the characters of a text map turn out to be."""

    ground: dict[Square, str]
    fighters: dict[str, list[Square]]
    unknown: list[str]


@COMMANDS.declare(
    "map from",
    many("words", TEXT, "FILE"),
    keyword("size", SIZE),
    keyword("at", POINT, "X,Y"),
    FIGHTERS_MOVE,
)
def map_from(
    fight: AnyFight,
    words: list[str],
    size: float | None = None,
    at: Point | None = None,
    fighters: str = "stay",
) -> Rule[Result]:
    """Draw a map from a Universal VTT, Watabou, donjon or text file.

    `size` is a square's side in metres, and `at` is where the file's 0,0 goes. With
    `fighters=move`, nobody is left in a wall, and before the start the party goes to the entrance.
    """
    require_grid(fight, size or 1)
    file = " ".join(words)
    text = yield from fetch(f"map {file}", lambda: fight.library.floor_plan(file))
    plan = parsed(FloorPlan, text.encode())
    on_tiles = fight.system.views.unit == "tiles"
    grid = TextMap(at or Point(0, 0), 1 if on_tiles else size or plan.size)
    marks = _read_marks(fight, plan)
    was_open_ground = not fight.state.terrain
    _lay_terrain(fight, plan, grid, marks.ground)
    placed = _place_fighters(fight, plan, grid, marks.fighters)
    moved = move_onto_a_new_map(fight, placed, was_open_ground) if fighters == "move" else []

    title = f'"{plan.title}", {plan.format}' if plan.title else plan.format
    scale = "a tile" if on_tiles else f"{grid.size:g} m"
    fight.log(f"The map is {title}, at {scale} to a square")
    taken = [*plan.taken, *_ground_taken(marks.ground)]
    if placed:
        taken.append(counted(len(placed), "fighter"))
    left_out = [*plan.left_out, *_lacking(fight, plan)]
    if marks.unknown:
        left_out.append(f"unexplained marks: {' '.join(marks.unknown[:MOST_MARKS_LISTED])}")
    lines = [f"Read {title}, at {scale} to a square", f"Took: {'; '.join(taken)}"]
    if left_out:
        lines.append(f"Left out: {'; '.join(left_out)}")
    lines += [*plan.remarks, *_advice(fight, plan)]
    if moved:
        lines.append(f"Moved onto the floor: {some_of(moved)}")
    return Result({"taken": taken, "left_out": left_out}, [printable(each) for each in lines])


@COMMANDS.declare("map notes", looks=True)
def map_notes(fight: AnyFight) -> Result:
    """List the private notes that came with the map."""
    notes: list[MapNote] = fight.state.map_notes
    lines = [f"{note.sign} at {note.at}: {note.text}" for note in notes]
    value = [{"label": note.label, "at": list(note.at), "text": note.text} for note in notes]
    return Result(value, lines or ["The map has no notes"])


def _read_marks(fight: AnyFight, plan: FloorPlan) -> _Marks:
    marks, on_screen = _Marks({}, {}, []), fighters_by_mark(fight)
    for mark, squares in plan.marks.items():
        if kind := terrain_meant(fight, mark, plan.legend):
            marks.ground.update(dict.fromkeys(squares, kind))
        elif fold(plan.legend.get(mark, "")) in ("floor", "door"):
            continue
        elif mark in plan.legend or (mark in on_screen and len(squares) == 1):
            marks.fighters[mark] = squares
        else:
            marks.unknown.append(mark)
    return marks


def _lay_terrain(
    fight: AnyFight, plan: FloorPlan, grid: TextMap, ground: dict[Square, str]
) -> None:
    """The map replaces the terrain, notes and entrance that lay under it, and is yet unseen."""
    bounds = Rect.around([_placed(grid, corner) for corner in plan.bounds.corners])
    if not max(map(abs, bounds)) <= limits.COORDINATE:
        raise Refusal(f"The map would reach beyond {limits.COORDINATE:,} from 0,0", "value")
    in_order = {square: ground[square] for square in sorted(ground, key=lambda each: each[::-1])}
    # Counted before they are made, since a drawing may have half a million.
    features = Counter(piece.feature for piece in plan.pieces)
    require_room_for(
        sum(features[each] for each in features if _kind_for(fight.system.terrain, each))
    )
    drawn = list(_patches(fight.system.terrain, plan, grid))
    drawn += [Patch(kind, grid.area(first, last), 1) for kind, first, last in blocks(in_order)]
    require_room_for(len(drawn))
    paint(fight, ERASER, bounds)
    state = fight.state
    state.terrain = Layout([*state.terrain, *drawn])
    require_room_for(len(state.terrain))
    state.fog.forget(state.fog.ground.within(bounds))
    state.map_notes = [note for note in state.map_notes if not bounds.holds(note.at)]
    state.map_notes += [
        each.model_copy(update={"at": _placed(grid, each.at)}) for each in plan.notes
    ]
    if plan.entrance:
        state.entrance = _placed(grid, plan.entrance)
    elif state.entrance and bounds.holds(state.entrance):
        state.entrance = None


def _placed(grid: TextMap, point: Point) -> Point:
    x, y = grid.origin
    return Point(x + point.x * grid.size, y + point.y * grid.size).quantised()


def _patches(kinds: Mapping[str, Terrain], plan: FloorPlan, grid: TextMap) -> Iterator[Patch]:
    for feature, start, end, is_line in plan.pieces:
        line = Segment(_placed(grid, start), _placed(grid, end))
        if (kind := _kind_for(kinds, feature)) and line.length > TOLERANCE:
            # A level is the stairs' difficulty, and anyone can walk up a dungeon's.
            level = 0 if feature == "stairs" else 1
            yield Patch.of(kind, line if is_line else line.bounds, level, feature == "secret door")


def _kind_for(kinds: Mapping[str, Terrain], feature: Feature) -> str | None:
    if feature == "secret door":
        return "door" if "door" in kinds else ERASER
    if feature in kinds:
        return feature
    return next((name for name, kind in kinds.items() if kind.layer == feature), None)


def _place_fighters(
    fight: AnyFight, plan: FloorPlan, grid: TextMap, marked: dict[str, list[Square]]
) -> list[Combatant]:
    on_screen, placed = fighters_by_mark(fight), []
    for mark, squares in marked.items():
        name = plan.legend.get(mark)
        fighters = named_fighters(fight, name, len(squares)) if name else [on_screen[mark]]
        place_on(fight, grid, fighters, squares)
        placed += fighters
    return placed


def _ground_taken(ground: dict[Square, str]) -> list[str]:
    counts = Counter(ground.values())
    return [f"{counted(count, 'square')} of {kind}" for kind, count in counts.items()]


def _lacking(fight: AnyFight, plan: FloorPlan) -> Iterator[str]:
    features, kinds = {piece.feature for piece in plan.pieces}, fight.system.terrain
    if "door" not in kinds and features & {"door", "doorway", "secret door"}:
        yield f"doors are gaps, since {fight.system.title} has none"
    plain: tuple[Feature, ...] = "water", "stairs"
    if lacked := [each for each in plain if each in features and not _kind_for(kinds, each)]:
        yield f"{listing(lacked)}, which {fight.system.title} lacks"


def _advice(fight: AnyFight, plan: FloorPlan) -> Iterator[str]:
    if plan.entrance:
        yield f"The entrance is at {fight.state.entrance}"
    if plan.notes:
        yield "Notes are marked * on your map alone; map notes lists them"
    if walled := in_a_wall(fight, fight.fighters):
        yield f"Left in a wall: {some_of(walled)}"
