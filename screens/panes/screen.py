"""The base of the screens that show a fight: playing, replaying and watching."""

from collections.abc import Sequence
from functools import partial

from screens.panes.content import LogLine, Overlay, PaneContent, View
from screens.panes.layout import Pane
from screens.panes.log import opened, text_of
from screens.panes.map_cursor import MapCursor
from screens.panes.pane_group import Panes
from screens.panes.tally import draw_tally
from screens.panes.units import in_feet, length
from screens.toolkit.bars import draw_title_bar
from screens.toolkit.common_keys import COMMON_KEYS
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit, padded, width_of
from screens.toolkit.keys import Hint, Keys
from screens.toolkit.modes.mode import ModeArea
from screens.toolkit.modes.text_popup import TextPopup
from screens.toolkit.screen import BaseScreen
from tracker.engine.errors import Refusal
from tracker.engine.space.geometry import Point
from tracker.engine.text import counted, printable
from tracker.engine.views.board import Token
from tracker.engine.views.choices import Aim, Preview, Stop
from tracker.engine.views.elements import Line, Marker, Span, line

PANE_KEYS = Keys(COMMON_KEYS, group="The panes")
PAGE = 8
LEGEND_WIDTH = 76
LONGEST_QUOTED = 46

PANE_HELP: dict[Pane, str] = {
    "timeline": "A row for each fighter, in turn order; ▶ marks the turn, and brackets the side. "
    "↑ and ↓ pick one out.",
    "combatants": "How badly each is hurt, points and pools, and conditions. ↓21 is what this "
    "fight has spent of a pool. z shows more.",
    "map": "It follows the fight by itself. The arrows pan it, + and - zoom, 0 fits it again, "
    "and # shows the whole level. The rings and tints belong to whoever is picked out; † marks "
    "the dead and the unconscious.",
    "sheet": "Whoever is picked out. ↑ and ↓ scroll it, and [ and ] pick someone else.",
    "log": "What has happened. ↑ and ↓ choose a line, enter opens its sum, and ctrl+y copies it.",
}


class PanesScreen(BaseScreen):
    def __init__(self) -> None:
        super().__init__()
        self.panes = Panes(self.open_log_line)

    # For a screen to fill in

    def view(self) -> View:
        """What to draw. It is asked for several times a frame, so keep it while it holds."""
        raise NotImplementedError

    def log_lines(self, count: int) -> Sequence[LogLine]:
        """Up to this many of the latest lines, oldest first."""
        raise NotImplementedError

    def heading(self) -> tuple[str, Span]:
        """The two ends of the title bar: the encounter's name, and a word on its state."""
        raise NotImplementedError

    def trails(self) -> Sequence[Sequence[Point]]:
        return ()

    def pointers(self) -> Sequence[Marker]:
        return ()

    # Shared

    def is_game_in_feet(self) -> bool:
        return self.view().board.in_feet

    def in_units(self, text: str) -> str:
        return in_feet(text) if self.feet else text

    def spotlight(self) -> Token | None:
        return self.panes.spotlight(self.view().board, self.mode.about if self.mode else None)

    def paint(self, canvas: Canvas, box: Box) -> ModeArea:
        view, mode = self.view(), self.mode
        overlay = Overlay(trails=self.trails())
        if isinstance(mode, MapCursor):
            overlay = Overlay(mode.point, mode.preview.path, mode.preview.rings, (), mode.click)
        overlay = overlay._replace(pointers=self.pointers())
        name, state = self.heading()
        draw_title_bar(canvas, box.row(0), name, view.board.system, view.board.clock, state)
        draw_tally(canvas, box.row(1), view.board)
        colours = self.lunge.colour_theme.colours
        has_colour, has_tints = colours != "none", colours in ("256", "millions")
        content = PaneContent(
            view, self.log_lines, self.spotlight(), overlay, self.feet, has_colour, has_tints
        )
        self.panes.overview_key = self.key_for("overview")
        self.panes.help_key = self.key_for("help")
        return self.panes.draw(canvas, Box(box.x, box.y + 2, box.width, box.height - 2), content)

    def hints(self) -> list[Hint]:
        """With one pane on screen, the way back to the others comes first."""
        if not (self.panes.zoomed or self.panes.overview):
            return super().hints()
        back = Hint(self.key_for("overview" if self.panes.overview else "zoom_pane"), "all panes")
        return [back, *(hint for hint in super().hints() if hint.key != back.key)]

    def chosen_log_line(self) -> LogLine:
        if (shown := self.panes.log.current(self.log_lines)) is None:
            raise Refusal("The log is empty")
        return shown

    def open_log_line(self) -> None:
        shown = self.chosen_log_line()
        self.open(TextPopup(self, shown.when or "Log", opened(shown)))

    def explanation(self) -> tuple[str, list[Line]]:
        focus, view = self.panes.focus, self.view()
        lines = [line(PANE_HELP[focus])]
        meanings: dict[str, str] = {}
        if focus == "timeline":
            meanings = dict(view.board.legend)
        elif focus == "combatants":
            meanings = {each.label: each.short_for for each in view.board.columns if each.short_for}
        elif focus == "map":
            meanings = {patch.glyph: patch.kind for patch in view.board.ground}
            meanings |= {marker.glyph: marker.label for marker in view.board.markers}
            rings = view.detail(token.id).rings if (token := self.spotlight()) else []
            sizes = [length(ring.radius, view.board.unit, self.feet) for ring in rings]
            meanings |= {size: f"ring: {r.label}" for size, r in zip(sizes, rings, strict=True)}
        return f"Help: the {focus}", [*lines, *_legend(meanings)]


def _legend(meanings: dict[str, str]) -> list[Line]:
    """In columns, so that no sign is parted from its meaning."""
    width = 2 + max((width_of(f"{sign} {text}") for sign, text in meanings.items()), default=0)
    lines: list[Line] = []
    for index, (sign, text) in enumerate(meanings.items()):
        if index % max(1, LEGEND_WIDTH // width) == 0:
            lines.append([])
        meaning = padded(f" {text}", width - width_of(sign))
        lines[-1] = [*lines[-1], Span(sign, "accent"), Span(meaning)]
    return lines


@PANE_KEYS.on("next_pane", "tab", label="pane")
def next_pane(screen: PanesScreen) -> None:
    """Move the focus to the next pane."""
    screen.panes.move_focus(1)


@PANE_KEYS.on("previous_pane", "shift+tab")
def previous_pane(screen: PanesScreen) -> None:
    """Move the focus to the previous pane."""
    screen.panes.move_focus(-1)


@PANE_KEYS.on("zoom_pane", "z", label="zoom")
def zoom_pane(screen: PanesScreen) -> None:
    """Let the focused pane fill the screen, or bring the others back."""
    panes = screen.panes
    panes.zoomed, panes.overview = not (panes.zoomed or panes.overview), None


@PANE_KEYS.on("reset_view", "escape")
def reset_view(screen: PanesScreen) -> None:
    """Show all the panes again, following the turn."""
    screen.panes.zoomed = False
    screen.panes.return_to_the_present()


def _scroll(screen: PanesScreen, rows: int) -> None:
    pane = "map" if screen.panes.overview else screen.panes.focus
    screen.panes.scroll(pane, screen.view().board, rows)


@PANE_KEYS.on("up", "up")
def up(screen: PanesScreen) -> None:
    """Move up in the focused pane."""
    _scroll(screen, -1)


@PANE_KEYS.on("down", "down")
def down(screen: PanesScreen) -> None:
    """Move down in the focused pane."""
    _scroll(screen, 1)


@PANE_KEYS.on("page_up", "pageup")
def page_up(screen: PanesScreen) -> None:
    """Move a page up in the focused pane."""
    _scroll(screen, -PAGE)


@PANE_KEYS.on("page_down", "pagedown")
def page_down(screen: PanesScreen) -> None:
    """Move a page down in the focused pane."""
    _scroll(screen, PAGE)


@PANE_KEYS.on("pan_left", "left")
def pan_left(screen: PanesScreen) -> None:
    """Pan the map left."""
    screen.panes.camera.pan(-1, 0)


@PANE_KEYS.on("pan_right", "right")
def pan_right(screen: PanesScreen) -> None:
    """Pan the map right."""
    screen.panes.camera.pan(1, 0)


@PANE_KEYS.on("zoom_in", "+")
def zoom_in(screen: PanesScreen) -> None:
    """Zoom the map in, on whoever is picked out."""
    token = screen.spotlight()
    screen.panes.camera.zoom(-1, token.at if token and screen.panes.camera.follows else None)


@PANE_KEYS.on("zoom_out", "-")
def zoom_out(screen: PanesScreen) -> None:
    """Zoom the map out."""
    screen.panes.camera.zoom(1)


@PANE_KEYS.on("fit_map", "0")
def fit_map(screen: PanesScreen) -> None:
    """Let the map fit the fight again."""
    screen.panes.camera.refit()


@PANE_KEYS.on("overview", "#")
def overview(screen: PanesScreen) -> None:
    """Fill the screen with the whole level, or go back to the fight."""
    screen.panes.toggle_overview()


@PANE_KEYS.on("next_fighter", "]")
def next_fighter(screen: PanesScreen) -> None:
    """Pick out the next fighter."""
    screen.panes.select_next(screen.view().board, 1)


@PANE_KEYS.on("previous_fighter", "[")
def previous_fighter(screen: PanesScreen) -> None:
    """Pick out the previous fighter."""
    screen.panes.select_next(screen.view().board, -1)


@PANE_KEYS.on("why", "=")
def why(screen: PanesScreen) -> None:
    """Open the chosen log line, or the latest that has a sum, to show its working."""
    if screen.panes.focus != "log":
        latest_first = screen.log_lines(4 * PAGE)[::-1]
        summed = (i for i, each in enumerate(latest_first) if each.entry and each.entry.sums)
        screen.panes.log.cursor = next(summed, 0)
    screen.open_log_line()


@PANE_KEYS.on("copy_line", "ctrl+y", label="copy")
def copy_line(screen: PanesScreen) -> None:
    """Copy the sum that is open, or else the chosen or the latest log line, to the clipboard."""
    if isinstance(screen.mode, TextPopup):
        lines = ["".join(span.text for span in each) for each in screen.mode.lines]
    else:
        if screen.panes.focus != "log":
            screen.panes.log.cursor = 0
        lines = [text_of(screen.chosen_log_line(), screen.feet)]
    screen.app.copy_to_clipboard("\n".join(map(printable, lines)))
    more = f" (and {counted(len(lines) - 1, 'more line')})" if len(lines) > 1 else ""
    screen.say(f"Copied: {fit(lines[0], LONGEST_QUOTED)}{more}", "accent")


@PANE_KEYS.on("tape", "t", label="tape measure")
def tape(screen: PanesScreen) -> None:
    """Measure from whoever is picked out. Enter moves the tape's end to the cursor."""
    board, token = screen.view().board, screen.spotlight()
    if board.unit is None:
        raise Refusal("This game has no distances")

    def preview(start: Point, end: Point) -> Preview:
        return Preview("", length(start.distance_to(end), board.unit, screen.feet), [start, end])

    def measure_from(start: Point, name: str) -> None:
        stops = [Stop(each.name, each.at) for each in board.tokens if each.at != start]
        stops.sort(key=lambda stop: start.distance_to(stop.at))
        aim = Aim(f"Tape from {name} to", partial(preview, start), lambda: stops)
        screen.close_all()
        screen.open(MapCursor(screen, aim, lambda end, _: measure_from(end, str(end))))

    if token:
        screen.panes.select(token.id)
        measure_from(token.at, token.name)
    else:
        measure_from(Point(0, 0), "0,0")


@PANE_KEYS.on("units", label="metres or feet")
def switch_units(screen: PanesScreen) -> None:
    """Switch between metres and feet, until you quit."""
    screen.lunge.config.units = "metres" if screen.feet else "feet"
