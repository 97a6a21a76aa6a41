"""The ground and the weather."""

from collections.abc import Mapping

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.arguments import flag, keyword, optional, pairs, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import POINT, number, one_of, read_label
from tracker.engine.secret_terrain import reveal
from tracker.engine.space.geometry import TOLERANCE, Point, Rect
from tracker.engine.space.shapes import Segment, Shape, bounds_of
from tracker.engine.space.terrain import ERASER, Layout, Patch
from tracker.engine.system import WALL
from tracker.engine.text import exactly, listing

COMMANDS = Commands()


@COMMANDS.declare(
    "scene", pairs("values", one_of("scene key", lambda fight: fight.system.scene_keys))
)
def scene(fight: AnyFight, values: Mapping[str, str] | None = None) -> None:
    """Set the light and the weather. `none` takes a setting away."""
    if not values:
        raise Refusal("Say what to set, as in: scene light=starlight", "syntax")
    for key, text in values.items():
        if text.casefold() == "none":
            fight.state.scene.pop(key, None)
        elif key in fight.system.scenes:
            fight.state.scene[key] = exactly(key, text, fight.system.scenes[key], "value")
        else:
            fight.state.scene[key] = read_label(text)
        fight.log(f"The {key} is now {fight.state.scene.get(key, 'ordinary')}", public=True)


@COMMANDS.declare(
    "terrain",
    required("kind", one_of("terrain", lambda fight: [*fight.system.terrain, ERASER])),
    required("corner", POINT, "X,Y"),
    required("opposite", POINT, "X,Y"),
    flag("line"),
    flag("secret"),
    keyword("level", number(-limits.COORDINATE, limits.COORDINATE)),
)
def terrain(
    fight: AnyFight,
    kind: str,
    corner: Point,
    opposite: Point,
    line: bool = False,
    secret: bool = False,
    level: float = 1,
) -> None:
    """Paint a rectangle of terrain, or erase it with `clear`. A level is a height or a grade.

    With `line`, a wall or a door runs straight from one point to the other, at any angle.
    With `secret`, players see a door or a cleared opening as wall, and anything else as floor.
    """
    shape = _line_of(fight, kind, corner, opposite) if line else _area(fight, corner, opposite)
    paint(fight, kind, shape, level, secret)
    name = Patch.of(kind, shape, level, secret).name if secret else kind
    fight.log(f"Terrain from {corner} to {opposite}: {name}{', as a line' if line else ''}")


@COMMANDS.declare(
    "terrain reveal", required("corner", POINT, "X,Y"), optional("opposite", POINT, "X,Y")
)
def reveal_terrain(fight: AnyFight, corner: Point, opposite: Point | None = None) -> None:
    """Show players the secret terrain at a point, or in a rectangle."""
    area = _area(fight, corner, opposite or corner).grown(TOLERANCE)
    if fight.system.views.unit == "tiles":
        area = area.grown(-2 * TOLERANCE)  # Short of the neighbouring tiles.
    secrets = fight.state.terrain.secrets
    if not (found := [patch for patch in secrets if patch.area.meets(area)]):
        raise Refusal("No secret terrain lies there", "value")
    reveal(fight, found)


def _area(fight: AnyFight, corner: Point, opposite: Point) -> Rect:
    area = Rect.around([corner, opposite])
    return area.grown(0.5) if fight.system.views.unit == "tiles" else area


def _line_of(fight: AnyFight, kind: str, start: Point, end: Point) -> Segment:
    thin = [name for name, each in fight.system.terrain.items() if each.thin]
    if kind not in (*thin, ERASER):
        raise Refusal(f"Only {listing(thin)} can be a line, not {kind}", "value")
    if (line := Segment(start.quantised(), end.quantised())).length <= TOLERANCE:
        raise Refusal("A line needs two different points", "value")
    return line


def paint(fight: AnyFight, kind: str, shape: Shape, level: float = 1, secret: bool = False) -> None:
    layers = {ERASER: WALL.layer} | {
        name: each.layer for name, each in fight.system.terrain.items()
    }
    bounds = bounds_of(shape)
    patches = []
    for patch in fight.state.terrain:
        if patch.area.meets(bounds) and (kind == ERASER or layers[patch.kind] == layers[kind]):
            patches += patch.without(shape)
        else:
            patches.append(patch)
    if secret or kind != ERASER:
        patches.append(Patch.of(kind, shape, level, secret))
    require_room_for(len(patches))
    fight.state.terrain = Layout(patches)


def require_room_for(patches: int) -> None:
    if patches > limits.TERRAIN_PATCHES:
        raise Refusal(f"A map holds at most {limits.TERRAIN_PATCHES:,} pieces of terrain", "value")
