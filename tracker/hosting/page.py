"""The page that a link opens. It is the same for everyone, and holds nothing of any fight."""

from importlib.resources import files

from tracker.web.page import Page

PAGE = Page(
    files(__package__) / "web",
    styles=("seat", "dock", "layout"),
    scripts=(
        *("connection", "memory", "status", "alerts", "notices", "seat_panes", "buttons"),
        *("choice_panels", "aim_panel", "form_panel", "dice_panel", "dock", "seat"),
    ),
    allows=("connect-src 'self'", "img-src data:"),
)


def seat_page() -> str:
    return PAGE.filled()
