"""A seat's keys, besides the game's own. Where the fight screen has the like, they are the same."""

from screens.panes.layout import Pane
from screens.panes.screen import PANE_KEYS
from screens.panes.search import command_item, menu_items
from screens.seat.screen_type import SeatScreen
from screens.seat.status_text import is_held, outcome_of, why_not_now
from screens.toolkit.common_keys import open_palette
from screens.toolkit.keys import Keys
from screens.toolkit.modes.text_popup import TextPopup
from tracker.engine.errors import Refusal
from tracker.engine.text import listing
from tracker.engine.views.elements import Line, Span, line
from tracker.hosting.limits import LINE_LENGTH
from tracker.hosting.remote_choices import Searchable, searchable

PLAYER_KEYS = Keys(group="Playing")
TABLE_KEYS = Keys(group="The table")
_OWN_COMMON_KEYS = Keys(group="Everywhere")


def _choose(screen: SeatScreen, id_: str, otherwise: str) -> None:
    if (choice := screen.seat.choice(id_)) is None:
        raise Refusal(otherwise)
    screen.choose(choice)


@PLAYER_KEYS.on("end", "space")
def end(screen: SeatScreen) -> None:
    """End your turn."""
    has_no_turns = screen.seat.go is not None and screen.seat.go.kind == "turn"
    otherwise = "Choose what you do first" if has_no_turns else why_not_now(screen.seat)
    _choose(screen, "end", otherwise)


@PLAYER_KEYS.on("suggested", "enter")
def suggested(screen: SeatScreen) -> None:
    """Take the suggested action, which the prompt shows."""
    seat = screen.seat
    if screen.panes.focus == "log":
        screen.open_log_line()
    elif is_held(seat):
        raise Refusal("The GM has yet to rule on your action")
    elif seat.suggestion:
        screen.run(seat.suggestion.command)
    elif seat.go is None:
        raise Refusal(why_not_now(seat))


@PLAYER_KEYS.on("orders", "o")
def orders(screen: SeatScreen) -> None:
    """Set what your fighter does without asking you, at any time."""
    _choose(screen, "orders", "You have nobody to give orders to")


@PLAYER_KEYS.on("propose", "p")
def propose(screen: SeatScreen) -> None:
    """Put anything else to the GM, in words. No other player reads it."""
    _choose(screen, "propose", why_not_now(screen.seat))


@PLAYER_KEYS.on("point", "!")
def point(screen: SeatScreen) -> None:
    """Show the table a place on the map, for half a minute."""
    _choose(screen, "point", "This game has no map to point at")


@PLAYER_KEYS.on("command", ":")
def command(screen: SeatScreen) -> None:
    """Open the command line."""
    screen.draft()


@PLAYER_KEYS.on("requests", "P", label="your requests")
def requests(screen: SeatScreen) -> None:
    """See what became of your latest proposals, and of actions that were held for the GM."""
    if not screen.seat.requests:
        raise Refusal("You have asked the GM for nothing")
    lines: list[Line] = [[outcome_of(screen, each, LINE_LENGTH)] for each in screen.seat.requests]
    screen.open(TextPopup(screen, "Your requests", lines))


@TABLE_KEYS.on("whole_sheet", "S", label="sheet")
def whole_sheet(screen: SeatScreen) -> None:
    """Let the sheet fill the screen, or bring the other panes back."""
    _toggle_zoom(screen, "sheet")


@TABLE_KEYS.on("whole_log", "L", label="log")
def whole_log(screen: SeatScreen) -> None:
    """Let the log fill the screen, or bring the other panes back."""
    _toggle_zoom(screen, "log")


def _toggle_zoom(screen: SeatScreen, pane: Pane) -> None:
    panes = screen.panes
    is_shown = panes.zoomed and panes.focus == pane
    panes.focus = "timeline" if is_shown else pane
    panes.zoomed, panes.overview = not is_shown, None


@TABLE_KEYS.on("seats", "@", label="who is here")
def seats(screen: SeatScreen) -> None:
    """See who plays whom, who is connected, and whom the table is waiting for."""
    names = {token.id: token.name for token in screen.view().board.tokens}
    lines: list[Line] = []
    for seat in screen.seat.seats:
        plays = listing(names[each] for each in seat.tokens if each in names) or "nobody here"
        here = Span("  connected", "good") if seat.connected else Span("  away", "dim")
        awaited = Span("  to decide" if seat.awaited else "", "accent")
        whom = Span("" if plays == seat.player else f" plays {plays}")
        lines.append([Span(seat.player, "strong"), whom, here, awaited])
    if screen.seat.approve:
        lines.append(line("Each action waits for the GM to allow it.", "dim"))
    screen.open(TextPopup(screen, "At the table", lines or [line("Nobody has a seat")]))


@_OWN_COMMON_KEYS.on("palette", "/", "ctrl+p", label="find")
def find(screen: SeatScreen) -> None:
    """Search everything that can be done here."""

    def open_with(found: Searchable) -> None:
        screen.commands = [command_item(screen, *each) for each in found.commands]
        screen.within_menus = menu_items(screen, found.entries)
        open_palette(screen)

    if screen.trouble or screen.calls.call:
        open_with(Searchable([], []))
    else:
        screen.ask(lambda: searchable(screen.client), open_with)


@_OWN_COMMON_KEYS.on("leave", "q", label="quit")
def leave(screen: SeatScreen) -> None:
    """Leave the table. Your seat is kept."""
    screen.app.exit()


SEAT_KEYS = Keys(PLAYER_KEYS, TABLE_KEYS, PANE_KEYS, _OWN_COMMON_KEYS)
