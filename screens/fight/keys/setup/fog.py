"""Fog: turning it on and off, and choosing what players know of the map."""

from functools import partial

from screens.fight.screen_type import FightScreen
from screens.panes.map_cursor import MapCursor, rectangle_preview
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.space.geometry import Point
from tracker.engine.views.choices import Aim, Preview, Stop

FOG_KEYS = Keys(group="Setting up")


@FOG_KEYS.on("fog")
def fog(screen: FightScreen) -> None:
    """Show players only what the party has seen, and reveal or conceal parts of the map."""
    if not screen.table.fight.state.fog.on:
        note = "Players get the terrain that the party has seen, and whoever it sees now."
        items = [Item("turn it on", partial(screen.run, "fog on"), key="o", note=note)]
        screen.open(Picker(screen, "Fog is off", items))
        return
    shows = f"Players are not shown who is there. {screen.key_for('players_view')} is their view."
    takes = "What the party sees now stays on their map."
    items = [
        Item("reveal a room", partial(_room, screen, "reveal"), key="r", note=shows),
        Item("reveal a rectangle", partial(_corner, screen, "reveal"), key="a", note=shows),
        Item("reveal the whole map", partial(screen.run, "fog reveal"), key="w", note=shows),
        Item("conceal a room", partial(_room, screen, "conceal"), key="c", note=takes),
        Item("conceal a rectangle", partial(_corner, screen, "conceal"), key="b", note=takes),
        Item("conceal everything", partial(screen.run, "fog conceal"), key="e", note=takes),
        Item("turn it off", partial(screen.run, "fog off"), key="o", note="Players see it all."),
    ]
    screen.open(Picker(screen, "Fog is on: players know the lit floor", items))


def _stops(screen: FightScreen) -> list[Stop]:
    """The middle of the view, and then the rooms with notes, the nearest first."""
    camera = screen.panes.camera
    here = camera.rounded_point(*camera.cell(camera.centre))
    notes = [Stop(note.sign, note.at) for note in screen.table.fight.state.map_notes]
    return [Stop("", here), *sorted(notes, key=lambda stop: here.distance_to(stop.at))]


def _room(screen: FightScreen, verb: str) -> None:
    def preview(point: Point) -> Preview:
        return Preview(f"fog {verb} {point}", "All that is in view from here")

    aim = Aim(f"{verb.capitalize()} the room at", preview, partial(_stops, screen))
    screen.open(MapCursor(screen, aim, lambda _, chosen: screen.run(chosen.command)))


def _corner(screen: FightScreen, verb: str) -> None:
    preview = Preview("", "The first corner")
    aim = Aim(f"{verb.capitalize()} from", lambda _: preview, partial(_stops, screen))
    screen.open(MapCursor(screen, aim, lambda corner, _: _opposite(screen, verb, corner)))


def _opposite(screen: FightScreen, verb: str, corner: Point) -> None:
    def preview(other: Point) -> Preview:
        unit = screen.view().board.unit
        return rectangle_preview(f"fog {verb} {corner} {other}", corner, other, unit, screen.feet)

    aim = Aim(f"{verb.capitalize()} to", preview, lambda: [Stop("", corner)])
    screen.open(MapCursor(screen, aim, lambda _, chosen: screen.run(chosen.command)))
