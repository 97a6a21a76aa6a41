"""The ground and the weather."""

from collections.abc import Mapping

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.geometry import Point, Rect
from tracker.engine.language.arguments import keyword, pairs, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import POINT, number, one_of, read_label
from tracker.engine.state import Patch
from tracker.engine.text import exactly

COMMANDS = Commands()

ERASER = "clear"


def scene_keys(fight: AnyFight) -> list[str]:
    """Light and weather can always be noted, even where they change no roll."""
    return list(dict.fromkeys([*fight.system.scenes, "light", "weather"]))


@COMMANDS.declare("scene", pairs("values", one_of("scene key", scene_keys)))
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
    keyword("level", number(-limits.COORDINATE, limits.COORDINATE)),
)
def terrain(fight: AnyFight, kind: str, corner: Point, opposite: Point, level: float = 1) -> None:
    """Paint a rectangle of terrain, or erase it with `clear`. A level is a height or a grade."""
    area = Rect.around([corner, opposite])
    if fight.system.views.unit == "tiles":
        area = area.grown(0.5)
    paint(fight, kind, area, level)
    fight.log(f"Terrain from {corner} to {opposite}: {kind}")


def paint(fight: AnyFight, kind: str, area: Rect, level: float = 1) -> None:
    kinds = fight.system.terrain
    patches = []
    for patch in fight.state.terrain:
        if kind == ERASER or kinds[patch.kind].layer == kinds[kind].layer:
            patches += [
                patch.model_copy(update={"area": rest}) for rest in patch.area.without(area)
            ]
        else:
            patches.append(patch)
    if kind != ERASER:
        patches.append(Patch(kind=kind, area=area, level=level))
    require_room_for(len(patches))
    fight.state.terrain = patches


def require_room_for(patches: int) -> None:
    if patches > limits.TERRAIN_PATCHES:
        raise Refusal(f"A map holds at most {limits.TERRAIN_PATCHES:,} pieces of terrain", "value")
