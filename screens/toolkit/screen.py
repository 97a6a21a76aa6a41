"""The base of our screens: drawn on a canvas, and driven by keys through a stack of modes.

Pickers and prompts are modes and not widgets, so that keys typed ahead over a slow link always
reach whatever the key before them opened.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from screens.toolkit.bars import PROMPT_ROWS, draw_footer, draw_message
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.canvas_widget import CanvasWidget
from screens.toolkit.drawing.cells import wrap
from screens.toolkit.keyboard_layouts import by_position, is_foreign
from screens.toolkit.keys import ALWAYS_QUIT, Hint, Key, Keys, remapped, shown
from screens.toolkit.modes.line_editor import ALT_KEYS
from screens.toolkit.modes.mode import Mode, ModeArea
from screens.toolkit.modes.picker import Item
from tracker.engine.errors import Refusal
from tracker.engine.progress import Stopped
from tracker.engine.views.elements import Line, Span, Tone
from tracker.store.error_reports import report

if TYPE_CHECKING:
    from screens.app import LungeApp

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
STOPPED_DRAWING = "Stopped drawing. Keys act as usual, and each draws again. Ctrl+C quits."
# These change nothing, and the words typed after them must not be taken for keys.
SAFE_AFTER_ESCAPE = ("command", "palette", "help")


class BaseScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    DEFAULT_CSS = "BaseScreen { background: ansi_default; color: ansi_default; }"
    ALLOW_SELECT = False
    KEYS: ClassVar[Keys]
    LAST_RESORT: ClassVar[str] = ""  # The id of the key that the palette offers if nothing matches.

    def __init__(self) -> None:
        super().__init__()
        self.modes: list[Mode] = []
        self.message: Span | None = None
        self.canvas_widget = CanvasWidget(self.lunge.colour_theme)
        self._has_been_shown = False
        # The key before this one, if it edited a text but may have been meant to cancel it.
        self._doubtful_key = ""

    @property
    def lunge(self) -> "LungeApp":
        return cast("LungeApp", self.app)

    # For a screen to fill in

    def paint(self, canvas: Canvas, box: Box) -> ModeArea:
        """Draw everything above the prompt, and say where a mode may draw on top."""
        raise NotImplementedError

    def paint_prompt(self, canvas: Canvas, box: Box) -> None:
        """Draw the two lines of the prompt, while no mode or message needs them."""

    def footer(self) -> list[str]:
        """The ids of the keys to show, in order. The last two always find room."""
        raise NotImplementedError

    def explanation(self) -> tuple[str, list[Line]]:
        """The title of the help, and what it says before it lists the keys."""
        raise NotImplementedError

    def palette_items(self) -> list[Item]:
        """What the palette offers besides the keys."""
        return []

    def deeper_items(self) -> list[Item]:
        """What the palette shows only when a search finds it."""
        return []

    def available_keys(self) -> list[Key]:
        return list(self.KEYS)

    def is_game_in_feet(self) -> bool:
        return False

    def press_unbound(self) -> None:
        """Answer a key that does nothing here."""

    def after_stop(self) -> None:
        """Let go of what was being chosen when work was stopped. What was typed is kept."""
        self.modes = [mode for mode in self.modes if mode.holds_typing]

    def standing_mode(self) -> Mode | None:
        """A mode that lasts as long as its cause does, such as an open question."""
        return None

    # For screens and modes to call

    @property
    def mode(self) -> Mode | None:
        return self.modes[-1] if self.modes else self.standing_mode()

    @property
    def feet(self) -> bool:
        chosen = self.lunge.config.feet
        return self.is_game_in_feet() if chosen is None else chosen

    def mode_beneath(self) -> Mode | None:
        """The topmost mode that has the prompt, which shows on under those that do not."""
        with_prompt = (mode for mode in reversed(self.modes) if mode.takes_prompt)
        return next(with_prompt, None) or self.standing_mode()

    def keymap(self) -> list[Key]:
        return remapped(self.available_keys(), self.lunge.config.keys)

    def key_for(self, id_: str) -> str:
        """The key that does something, for a hint."""
        return next((key.keys[0] for key in self.keymap() if key.id == id_ and key.keys), "")

    def open(self, mode: Mode) -> None:
        self.modes.append(mode)

    def close(self) -> None:
        """Close the topmost mode."""
        del self.modes[-1:]

    def close_all(self) -> None:
        self.modes.clear()

    def say(self, text: str, tone: Tone = "plain") -> None:
        """Show a message until the next key."""
        self.message = Span(text, tone)

    @contextmanager
    def handling(self, doing: str, details: str = "") -> Iterator[None]:
        """Do something that may take long, turn whatever goes wrong into a message, and redraw."""
        try:
            with self.lunge.working(doing) as work:
                yield
            if work.must_stop and self.message is None:
                self.say("It was too late to stop that", "warn")
        except Stopped:
            if self.lunge.quit_if_asked():
                return
            self.after_stop()
            upshot = "What was already saved stands" if work.has_saved else "Nothing was changed"
            self.say(f"Stopped. {upshot}", "warn")
        except Refusal as refusal:
            self.say(refusal.message, "bad")
        except Exception as error:
            self.close_all()
            self.say(report(self.lunge.home, details or doing, error), "bad")
        self.redraw()

    def press(self, key: str) -> None:
        while mode := self.mode:
            if mode.press(key):
                return
            if self.mode is mode:
                break
        for declared in self.keymap():
            if key in declared.keys:
                declared.action(self)
                return
        self.press_unbound()

    def redraw(self) -> None:
        if not self._has_been_shown:
            return  # It is drawn as soon as it is.
        canvas = Canvas(*self.app.size)
        try:
            with self.lunge.working("Drawing the screen"):
                self._draw(canvas)
        except Stopped:
            if self.lunge.quit_if_asked():
                return
            self.after_stop()
            canvas = Canvas(*self.app.size)
            _draw_alone(canvas, STOPPED_DRAWING)
        except Exception as error:
            self.close_all()
            cause = error.message if isinstance(error, Refusal) else None
            canvas = Canvas(*self.app.size)
            _draw_alone(canvas, cause or report(self.lunge.home, "Drawing the screen", error))
        self.canvas_widget.show(canvas, self.lunge.colour_theme)

    def _draw(self, canvas: Canvas) -> None:
        _, _, width, height = canvas.box
        if width < LEAST_WIDTH or height < LEAST_HEIGHT:
            least = f"{LEAST_WIDTH}x{LEAST_HEIGHT}"
            _draw_alone(canvas, f"Lunge needs at least {least}; this is {width}x{height}.")
            return
        room = self.paint(canvas, Box(0, 0, width, height - PROMPT_ROWS - 1))
        prompt = Box(1, height - PROMPT_ROWS - 1, width - 2, PROMPT_ROWS)
        mode = self.mode
        room = room._replace(prompt=prompt)
        if mode is None or not mode.takes_prompt:
            if beneath := self.mode_beneath():
                beneath.paint(canvas, room)
            else:
                self.paint_prompt(canvas, prompt)
            room = room.above(canvas.questions)
        if mode:
            mode.paint(canvas, room)
        if self.message:
            draw_message(canvas, prompt, self.message)
        draw_footer(canvas, canvas.box.row(height - 1), self.footer_hints(), self.press)

    def footer_hints(self) -> list[Hint]:
        """The open mode's, or else the screen's own."""
        return (self.mode.hints() if self.mode else None) or self.hints()

    def hints(self) -> list[Hint]:
        keys = {key.id: key for key in self.keymap() if key.keys}
        if "leave" in keys and len(self.app.screen_stack) > 1:
            keys["leave"] = keys["leave"]._replace(label="back")
        return [Hint(keys[id_].keys[0], keys[id_].label) for id_ in self.footer() if id_ in keys]

    # Textual's events

    def compose(self) -> ComposeResult:
        yield self.canvas_widget

    async def on_event(self, event: events.Event) -> None:
        # The app may have passed it on before the stop.
        if not self.lunge.is_dropped(event):
            await super().on_event(event)

    def on_mount(self) -> None:
        if self.lunge.notice:
            self.say(self.lunge.notice, "warn")
            self.lunge.notice = ""

    def on_resize(self) -> None:
        if self.canvas_widget.canvas.box[2:] != self.app.size:
            self.redraw()

    def on_screen_resume(self) -> None:
        self._has_been_shown = True
        self.redraw()
        self.call_next(self._take_typed)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._take_typed()

    def on_paste(self) -> None:
        self._take_typed()

    def _take_typed(self) -> None:
        """Once a key has led to another screen, the rest are left for that one."""
        while self.lunge.typed and self.app.screen is self:
            event = self.lunge.typed.popleft()
            if self.lunge.is_dropped(event):
                continue
            if isinstance(event, events.Paste):
                self.take_input(partial(self.paste, event.text))
            else:
                self._take_key_event(event)

    def _take_key_event(self, event: events.Key) -> None:
        if event.key.removeprefix("alt+") in ALWAYS_QUIT:
            self.app.exit()
            return
        is_character = event.is_printable and event.character != " " and "alt+" not in event.key
        key = event.character if event.character and is_character else event.key
        self.take_input(partial(self.take_key, key))

    def take_key(self, key: str) -> None:
        doubtful, self._doubtful_key = self._doubtful_key, ""
        is_in_text = self.mode is not None and self.mode.takes_text
        if key == "enter" and doubtful:
            self.say(f"That was {doubtful}, or else Esc. Enter goes ahead; Esc cancels", "warn")
        elif key in ALT_KEYS and is_in_text:
            self._doubtful_key = key
            self.press(key)
        elif key.startswith("alt+"):
            self._escape_before(key.removeprefix("alt+"))
        elif is_foreign(key) and not is_in_text and self._id_of(key) is None:
            self.press(by_position(key))
        else:
            self.press(key)

    def _escape_before(self, key: str) -> None:
        """Alt with a key is sent as Esc and that key, and tmux joins the two if they come close."""
        self.press("escape")
        if self._id_of(key) in SAFE_AFTER_ESCAPE:
            self.press(key)
        else:
            self.say(f"Took the Esc, but not the {shown(key)} that came with it", "dim")

    def _id_of(self, key: str) -> str | None:
        return next((each.id for each in self.keymap() if key in each.keys), None)

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys: each of its letters would be a command."""
        if self.mode:
            self.mode.paste(text)

    def on_click(self, event: events.Click) -> None:
        x, y = event.screen_x, event.screen_y
        if action := _topmost(self.canvas_widget.canvas.clicks, x, y):
            self.take_input(partial(action, x, y))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, direction: int) -> None:
        if action := _topmost(self.canvas_widget.canvas.wheels, event.screen_x, event.screen_y):
            self.take_input(partial(action, direction))

    def take_input(self, action: Callable[[], object]) -> None:
        # Nothing is done blind: not behind another screen, nor in a window too small to show it.
        width, height = self.app.size
        if self.app.screen is self and width >= LEAST_WIDTH and height >= LEAST_HEIGHT:
            self.message = None
            with self.handling("Working", f"On the screen: {action}"):
                action()


def _topmost(places: list[tuple[Box, Any]], x: int, y: int) -> Any:
    return next((action for box, action in reversed(places) if box.holds(x, y)), None)


def _draw_alone(canvas: Canvas, text: str) -> None:
    lines = wrap(text, canvas.box.width - 2)
    for y, line in enumerate(lines, max(0, (canvas.box.height - len(lines)) // 2)):
        canvas.write(max(0, (canvas.box.width - len(line)) // 2), y, line, "warn")
