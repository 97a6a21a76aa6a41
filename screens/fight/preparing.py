"""The keys for setting a fight up, which work in the middle of one too."""

from functools import partial
from typing import Any

from screens.fight.desk import Desk
from screens.fight.editing import edit
from screens.fight.ruling import pick_fighter
from screens.keys import Keys
from screens.modes.aiming import Aiming
from screens.modes.picker import Item, Picker
from screens.modes.typing import Field
from screens.panes.units import length
from tracker.engine.choices import Aim, Preview, Stop
from tracker.engine.commands.scenery import ERASER, scene_keys
from tracker.engine.errors import Refusal
from tracker.engine.geometry import Point, Rect
from tracker.engine.language.words import quote
from tracker.engine.sheets import as_text
from tracker.engine.text import fold

PREPARING_KEYS = Keys()


@PREPARING_KEYS.on("add", "A")
def add(desk: Desk) -> None:
    """Add fighters from the roster, or type a name for a new one."""
    sheets = desk.table.library.sheets(desk.table.fight.system.name)
    items = [
        Item(name, partial(_add_from_roster, desk, name, sheet), _summary(sheet))
        for name, sheet in sheets.items()
    ]
    items.sort(key=lambda item: not sheets[item.label].get("player"))

    def new(name: str) -> Item:
        return Item(name, partial(_add_new, desk, name), "someone new")

    title = "Add from the roster, or type a new name"
    desk.open(Picker(desk, title, items, searched=True, other=new))


def _summary(sheet: dict[str, Any]) -> str:
    shown = [key for key in sheet if key not in ("name", "player", "side", "dice")][:4]
    values = " ".join(f"{key} {as_text(sheet[key])}" for key in shown)
    return f"player · {values}" if sheet.get("player") else values


def _add_from_roster(desk: Desk, name: str, sheet: dict[str, Any]) -> None:
    is_here = any(fold(each.name) == fold(name) for each in desk.table.fight.fighters)

    def add_copies(typed: str) -> None:
        if not typed.isdigit():
            raise Refusal(f'"{typed}" is not a number of fighters', "value")
        copies = "" if typed == "1" and not is_here else f" x{typed}"
        desk.run(f"add {quote(name)}{copies} from={quote(name)}")

    if sheet.get("player"):
        add_copies("1")
    else:
        desk.open(Field(desk, f"How many of {name}?", add_copies, "1"))


def _add_new(desk: Desk, name: str) -> None:
    def add_as(keys: str) -> None:
        desk.run(f"add {quote(name)} {keys}")
        desk.stage.select(desk.table.fight.fighters[-1].id)
        edit(desk)

    items = [
        Item("a player character", partial(add_as, "player=yes")),
        Item("a foe", partial(add_as, "")),
    ]
    desk.open(Picker(desk, f"{name} is", items))


@PREPARING_KEYS.on("remove", "X")
def remove(desk: Desk) -> None:
    """Take someone out of the encounter."""
    pick_fighter(desk, "Remove", lambda fighter: desk.run(f"remove {quote(fighter.name)}"))


def _require_map(desk: Desk) -> None:
    if desk.view().board.unit is None:
        raise Refusal("This game has no distances, so its map arranges itself")


@PREPARING_KEYS.on("place", "P")
def place(desk: Desk) -> None:
    """Put whoever is picked out somewhere on the map, by keys or with the mouse."""
    _require_map(desk)
    fighter = desk.subject()

    def preview(point: Point) -> Preview:
        is_walled = any(each.kind == "wall" for each in desk.table.fight.terrain_at(point))
        command = f"set {quote(fighter.name)}.at {point}"
        return Preview(command, "This costs nothing", warning="That is in a wall" * is_walled)

    def put(_: Point, chosen: Preview) -> None:
        desk.run(chosen.command)
        # Placing a whole side is then two keys each, and the aiming.
        desk.stage.select(fighter.id)
        if desk.view().board.phase == "setup":
            desk.stage.select_next(desk.view().board, 1)

    stops = [Stop("where they stand", fighter.at)]
    desk.open(Aiming(desk, Aim(f"Place {fighter.name} at", preview, lambda: stops), put))


@PREPARING_KEYS.on("terrain", "T")
def terrain(desk: Desk) -> None:
    """Paint walls and other terrain, corner to corner."""
    _require_map(desk)
    items = [
        Item(f"{kind.glyph} {name}", partial(_first_corner, desk, name), kind.about)
        for name, kind in desk.table.fight.system.terrain.items()
    ]
    erase = Item("  erase", partial(_first_corner, desk, ERASER), "Back to open ground.", key="e")
    desk.open(Picker(desk, "Paint", [*items, erase]))


def _first_corner(desk: Desk, kind: str, start: Point | None = None) -> None:
    camera = desk.stage.camera
    stops = [Stop("", start or camera.rounded_point(*camera.cell(camera.centre)))]
    aim = Aim(f"Paint {kind} from", lambda _: Preview("", "The first corner"), lambda: stops)
    desk.open(Aiming(desk, aim, lambda corner, _: _second_corner(desk, kind, corner)))


def _second_corner(desk: Desk, kind: str, corner: Point) -> None:
    unit = desk.view().board.unit

    def preview(other: Point) -> Preview:
        left, top, right, bottom = Rect.around([corner, other])
        outline = [Point(left, top), Point(right, top), Point(right, bottom), Point(left, bottom)]
        size = " by ".join(length(side, unit, desk.feet) for side in (right - left, bottom - top))
        return Preview(f"terrain {kind} {corner} {other}", size, [*outline, outline[0]])

    def paint(other: Point, chosen: Preview) -> None:
        def run(level: str = "") -> None:
            desk.run(chosen.command + f" level={level}" * bool(level))
            # Walls come in runs, so the next piece begins where this one ended.
            _first_corner(desk, kind, other)

        known = desk.table.fight.system.terrain.get(kind)
        if known and known.level:
            desk.open(Field(desk, known.level, run, "1"))
        else:
            run()

    aim = Aim(f"Paint {kind} to", preview, lambda: [Stop("", corner)])
    desk.open(Aiming(desk, aim, paint))


@PREPARING_KEYS.on("scene", "W", label="light and weather")
def scene(desk: Desk) -> None:
    """Set the light and the weather."""
    fight = desk.table.fight

    def ask(key: str) -> None:
        def set_to(value: str) -> None:
            desk.run(f"scene {key}={quote(value or 'none')}")

        if values := fight.system.scenes.get(key):
            items = [Item(value, partial(set_to, value)) for value in (*values, "none")]
            desk.open(Picker(desk, key.capitalize(), items))
        else:
            desk.open(Field(desk, key.capitalize(), set_to, about="This changes no roll here."))

    items = [Item(k, partial(ask, k), fight.state.scene.get(k, "")) for k in scene_keys(fight)]
    desk.open(Picker(desk, "The scene", items))
