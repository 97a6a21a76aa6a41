"""The ground: who stands where, walls and other terrain, and the weather."""

from functools import partial
from typing import NamedTuple

from screens.fight.keys.setup.fog import fog
from screens.fight.keys.setup.map_file import choose_map_file, map_notes
from screens.fight.screen_type import FightScreen
from screens.panes.map_cursor import MapCursor, rectangle_preview
from screens.panes.units import length
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.placement import Floor, places_near_own_side
from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point
from tracker.engine.space.terrain import ERASER, WAYS_THROUGH, Layout
from tracker.engine.state import Combatant
from tracker.engine.text import shorten
from tracker.engine.views.choices import Aim, Preview, Stop

MAP_KEYS = Keys(group="Setting up")


def require_map(screen: FightScreen) -> None:
    if not screen.view().board.has_map:
        screen.run("rule map on")
    if screen.view().board.unit is None:
        raise Refusal("This game has no distances, so its map arranges itself")


def is_wall(fight: AnyFight, point: Point) -> bool:
    return any(patch.kind == "wall" for patch in fight.terrain_at(point))


@MAP_KEYS.on("place", "P")
def place(screen: FightScreen) -> None:
    """Put whoever is picked out on the map. Before the start, the rest of their side follows."""
    require_map(screen)
    fighter, fight = screen.subject(), screen.table.fight
    allies = [each.id for each in fight.fighters if each.side == fighter.side]
    place_each(
        screen, allies[allies.index(fighter.id) :] if fight.state.phase == "setup" else [fighter.id]
    )


def place_each(screen: FightScreen, ids: list[str], previous: Combatant | None = None) -> None:
    """One after another, until Esc leaves the rest where they stand."""
    fight, unit = screen.table.fight, screen.view().board.unit
    fighter: Combatant = fight.state.combatants[ids[0]]
    others = [each for each in fight.fighters if each is not fighter]

    def preview(point: Point) -> Preview:
        text = "Enter, or a second click, puts them here"
        if foes := [each for each in others if each.side != fighter.side and each.takes_turns]:
            foe = min(foes, key=lambda each: point.distance_to(each.at))
            text = f"{length(point.distance_to(foe.at), unit, screen.feet)} from {foe.name}"
        problems = [f"{each.name} stands there" for each in others if each.at == point]
        if is_wall(fight, point):
            problems.append("That is in a wall")
        command = f"set {quote(fighter.name)}.at {point}"
        return Preview(command, text, warning=next(iter(problems), ""))

    def put(point: Point, chosen: Preview) -> None:
        if point != fighter.at:
            screen.run(chosen.command)
        screen.close_all()
        if ids[1:] and not screen.table.question:
            place_each(screen, ids[1:], screen.table.fight.state.combatants[fighter.id])

    stops = [Stop("where they stand", fighter.at)]
    if previous:
        x, y = previous.at
        beside = [
            Stop(f"below {previous.name}", Point(x, y + 1)),
            Stop(f"right of {previous.name}", Point(x + 1, y)),
        ]
        stops += [stop for stop in beside if not is_wall(fight, stop.at)]
    near = next(places_near_own_side(fight, [fighter]), fighter.at)
    if near not in [stop.at for stop in stops]:
        stops.insert(0 if is_wall(fight, fighter.at) else len(stops), Stop("by their side", near))
    stops += _rooms(fight, fighter)
    screen.panes.select(fighter.id)
    screen.message = None
    more = f" (then {len(ids) - 1} more)" if len(ids) > 1 else ""
    aim = Aim(f"Place {fighter.name}{more} at", preview, lambda: stops)
    screen.open(MapCursor(screen, aim, put))


def _rooms(fight: AnyFight, fighter: Combatant) -> list[Stop]:
    """A free place at the entrance, and in each room that has a note."""
    state = fight.state
    rooms = [Stop("the entrance", state.entrance)] if state.entrance else []
    rooms += [Stop(f"{note.sign} {shorten(note.text, 24)}", note.at) for note in state.map_notes]
    floor = Floor(fight, [fighter])
    return [Stop(room.label, next(floor.places_around(room.at), room.at)) for room in rooms]


class Brush(NamedTuple):
    kind: str
    is_line: bool = False
    is_secret: bool = False


@MAP_KEYS.on("terrain", "T")
def terrain(screen: FightScreen) -> None:
    """Paint walls and other terrain, corner to corner or as lines at any angle."""
    require_map(screen)
    kinds = screen.table.fight.system.terrain
    items = [
        Item(f"{kind.glyph} {name}", partial(_first_corner, screen, Brush(name)), kind.about)
        for name, kind in kinds.items()
    ]
    erase = Item(
        "  erase", partial(_first_corner, screen, Brush(ERASER)), "Back to open ground.", key="e"
    )
    lines = [
        Item(f"{kind.glyph} {name}", partial(_first_corner, screen, Brush(name, True)), kind.about)
        for name, kind in kinds.items()
        if kind.thin
    ]
    choose_line = partial(screen.open, Picker(screen, "Paint a line of", lines))
    line = Item("  line", choose_line, "A thin wall at any angle.", key="l")
    others = [
        Item("  secret", partial(_choose_secret, screen), "Hidden from players.", key="s"),
        Item("  from a file", partial(choose_map_file, screen), "A whole dungeon.", key="f"),
        Item("  fog", partial(fog, screen), "What players know of the map.", key="g"),
    ]
    state = screen.table.fight.state
    if state.terrain.secrets:
        others.append(Item("  reveal", partial(_reveal, screen), "Show players a secret.", key="r"))
    if state.map_notes:
        others.append(Item("* room notes", partial(map_notes, screen), "Read them.", key="n"))
    screen.open(Picker(screen, "Paint", [*items, erase, line, *others]))


def _choose_secret(screen: FightScreen) -> None:
    kinds = screen.table.fight.system.terrain
    items = []
    for kind in dict.fromkeys(["door" if "door" in kinds else ERASER, *kinds]):
        paint = partial(_first_corner, screen, Brush(kind, is_secret=True))
        seen = f"Players see {'wall' if kind in WAYS_THROUGH else 'floor'}."
        items.append(Item("opening" if kind == ERASER else kind, paint, seen))
    screen.open(Picker(screen, "Paint a secret", items))


def _reveal(screen: FightScreen) -> None:
    """Tab goes from one secret to the next, the nearest to the middle of the view first."""
    secrets: Layout = screen.table.fight.state.terrain.secrets
    stops = [Stop(patch.name, patch.area.centre) for patch in secrets]
    stops.sort(key=lambda stop: screen.panes.camera.centre.distance_to(stop.at))

    def preview(point: Point) -> Preview:
        if not (near := secrets.within(point, screen.panes.camera.step)):
            return Preview("", "", refusal="No secret lies here")
        return Preview(f"terrain reveal {near[0].area.centre}", "Enter shows it to the players")

    aim = Aim("Reveal", preview, lambda: stops)
    screen.open(MapCursor(screen, aim, lambda _, chosen: screen.run(chosen.command)))


def _first_corner(screen: FightScreen, brush: Brush, start: Point | None = None) -> None:
    camera = screen.panes.camera
    stops = [Stop("", start or camera.rounded_point(*camera.cell(camera.centre)))]
    preview = Preview("", f"The first {'end' if brush.is_line else 'corner'}. Esc stops painting")
    aim = Aim(f"Paint {brush.kind} from", lambda _: preview, lambda: stops)
    screen.open(MapCursor(screen, aim, lambda corner, _: _second_corner(screen, brush, corner)))


def _second_corner(screen: FightScreen, brush: Brush, corner: Point) -> None:
    unit = screen.view().board.unit

    def preview(other: Point) -> Preview:
        command = f"terrain {brush.kind} {corner} {other}"
        if brush.is_secret:
            command += " secret"
        if brush.is_line:
            size = length(corner.distance_to(other), unit, screen.feet)
            return Preview(f"{command} line", size, [corner, other])
        return rectangle_preview(command, corner, other, unit, screen.feet)

    def paint(other: Point, command: str, level: str = "") -> None:
        screen.run(f"{command} level={level}" if level else command)
        # Walls come in runs, so the next piece begins where this one ended.
        _first_corner(screen, brush, other)

    def accept(other: Point, chosen: Preview) -> None:
        known = screen.table.fight.system.terrain.get(brush.kind)
        if known and known.level:
            finish = partial(paint, other, chosen.command)
            screen.open(TextInput(screen, known.level, finish, f"{known.usual:g}"))
        else:
            paint(other, chosen.command)

    aim = Aim(f"Paint {brush.kind} to", preview, lambda: [Stop("", corner)])
    screen.open(MapCursor(screen, aim, accept))


@MAP_KEYS.on("scene", "W", label="light and weather")
def scene(screen: FightScreen) -> None:
    """Set the light and the weather."""
    fight = screen.table.fight

    def set_to(key: str, value: str) -> None:
        screen.run(f"scene {key}={quote(value or 'none')}")

    def ask(key: str) -> None:
        if values := fight.system.scenes.get(key):
            items = [Item(value, partial(set_to, key, value)) for value in (*values, "none")]
            screen.open(Picker(screen, key.capitalize(), items))
        else:
            about = "This changes no roll here."
            screen.open(TextInput(screen, key.capitalize(), partial(set_to, key), about=about))

    items = [
        Item(k, partial(ask, k), fight.state.scene.get(k, "")) for k in fight.system.scene_keys
    ]
    screen.open(Picker(screen, "The scene", items))
