"""What `?` says in the list of seats."""

from screens.fight.screen_type import FightScreen
from screens.fight.seats.rows import Row
from screens.toolkit.modes.text_popup import TextPopup
from tracker.engine.views.elements import Line, Span, line

ABOUT = (
    "A seat lets a player see and play their own fighters. They scan its code with a phone, or "
    "paste its link into lunge join. Whoever has the link has the seat, so show each code only to "
    "its player. ▶ marks whom the table is waiting for."
)
ON_A_SEAT = {
    "enter": "Choose whom the player plays.",
    "c": "Copy the link.",
    "z": "Fill the screen with its code.",
    "r": "Renew the link, which cuts off whoever has the old one.",
    "x": "Revoke the seat.",
    "e": "Change the player's name.",
}


def show_help(screen: FightScreen, rows: list[Row]) -> None:
    lines = [line(ABOUT), [], line("On a seat", "strong")]
    lines += [_key_line(key, does) for key, does in ON_A_SEAT.items()]
    lines += [[], line("Anywhere in the list", "strong")]
    for row in (each for each in rows if each.key):
        now = f": {row.state.text}" if row.state.text else ""
        lines.append(_key_line(row.key, f"{row.label.rstrip('…')}{now}. {row.note}"))
    screen.open(TextPopup(screen, "Help: the seats", lines))


def _key_line(key: str, does: str) -> Line:
    return [Span(f"{key:<5}  ", "accent"), Span(does)]
