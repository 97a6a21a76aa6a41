"""The keys that every screen has: help, the palette, the theme, and the way out."""

from functools import partial

from screens.toolkit.keys import Key, Keys, shown
from screens.toolkit.modes.finder import Findable, Finder
from screens.toolkit.modes.picker import Item
from screens.toolkit.modes.text_popup import TextPopup
from screens.toolkit.screen import BaseScreen
from tracker.engine.language.synonyms import other_words_for
from tracker.engine.views.elements import Line, Span, line

COMMON_KEYS = Keys(group="Everywhere")


def key_lines(keys: list[Key]) -> list[Line]:
    """Under their headings, with those that every screen has at the end."""
    groups: dict[str, list[Line]] = {}
    for key in sorted(keys, key=lambda key: key.group == COMMON_KEYS.group):
        if key.keys:
            pressed = Span(f"{' '.join(map(shown, key.keys[:2])):<9}  ", "accent")
            groups.setdefault(key.group or "Keys", []).append([pressed, Span(key.about)])
    return [each for name, lines in groups.items() for each in ([], line(name, "strong"), *lines)]


@COMMON_KEYS.on("help", "?", "f1")
def show_help(screen: BaseScreen) -> None:
    """Explain what has the focus, and list the keys."""
    title, lines = screen.explanation()
    screen.open(TextPopup(screen, title, [*lines, *key_lines(screen.keymap())]))


@COMMON_KEYS.on("palette", "/", "ctrl+p", label="find")
def open_palette(screen: BaseScreen) -> None:
    """Search everything that can be done here."""
    screen.open(Finder(screen, partial(_findable, screen), screen.deeper_items))


def _findable(screen: BaseScreen) -> Findable:
    def do(key: Key) -> None:
        screen.close_all()
        key.action(screen)

    def item(key: Key) -> Item:
        return Item(
            key.label,
            partial(do, key),
            key.about,
            key.why_not() if key.why_not else None,
            key=shown(next(iter(key.keys), "")),
            note=key.about,
            other_words=[*other_words_for(f"{key.id} {key.label}"), *key.other_words],
        )

    keys = [key for key in screen.keymap() if key.id != "palette"]
    otherwise = [item(key) for key in keys if key.id == screen.LAST_RESORT]
    return Findable([*map(item, keys), *screen.palette_items()], otherwise)


@COMMON_KEYS.on("theme")
def switch_theme(screen: BaseScreen) -> None:
    """Switch between the dark and the light theme, until you quit."""
    screen.lunge.use_theme("light" if screen.lunge.colour_theme.name == "dark" else "dark")


@COMMON_KEYS.on("leave", "q", label="quit")
def leave(screen: BaseScreen) -> None:
    """Leave this screen. Everything is saved already."""
    screen.lunge.leave_screen()
