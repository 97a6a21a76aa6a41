"""Typing a line: a single value, or a command with completion and history."""

from collections.abc import Callable
from os.path import commonprefix

from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.keys import Hint
from screens.toolkit.modes.line_editor import LineEditor
from screens.toolkit.modes.mode import Mode, ModeArea
from screens.toolkit.screen import BaseScreen
from tracker.engine.language.completion import Completion


class TextInput(Mode):
    """Ask for one value. If `submit` refuses it, the text stays to be mended."""

    holds_typing = True
    takes_text = True

    def __init__(
        self,
        screen: BaseScreen,
        label: str,
        submit: Callable[[str], object],
        offered: str = "",
        about: str = "",
    ) -> None:
        super().__init__(screen)
        self.label, self.submit, self.help = label, submit, about
        self.editor = LineEditor(offered, is_offered=True)

    def press(self, key: str) -> bool:
        if key == "escape" or (key == "backspace" and not self.editor.text):
            self.screen.close()
        elif key == "enter":
            self.submit(self.editor.text.strip())
        else:
            self.editor.press(key)
        return True

    def paste(self, text: str) -> None:
        self.editor.paste(text)

    def hints(self) -> list[Hint]:
        return [Hint("enter", "done"), Hint("escape", "cancel")]

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        x, y, width, _ = room.prompt
        canvas.write(x, y, self.help, "dim", width)
        start = canvas.write(x, y + 1, f"{self.label} ", "accent bold", width // 2)
        box = Box(start, y + 1, room.prompt.right - start, 1)
        self.editor.paint(canvas, box)


class CommandLine(TextInput):
    def __init__(
        self,
        screen: BaseScreen,
        submit: Callable[[str], object],
        complete: Callable[[str], Completion],
        history: list[str],
        text: str = "",
    ) -> None:
        super().__init__(screen, ":", submit)
        self.editor = LineEditor(text)
        self.complete = complete
        self.history = history
        self.recalled = len(history)
        # While Tab is going through the possible words: those words, and which is in the line.
        self.cycle: tuple[Completion, int] | None = None

    def press(self, key: str) -> bool:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return True
        self.cycle = None
        if key in ("up", "down"):
            step = -1 if key == "up" else 1
            self.recalled = max(0, min(len(self.history), self.recalled + step))
            self.editor = LineEditor([*self.history, ""][self.recalled])
            return True
        if key == "enter" and self.editor.text.strip() not in ("", *self.history[-1:]):
            self.history.append(self.editor.text.strip())
            self.recalled = len(self.history)
        return super().press(key)

    def _completion(self) -> Completion:
        before_caret = self.editor.text[: self.editor.cursor]
        if self.cycle:
            found, index = self.cycle
            if before_caret == found.stem + found.words[index]:
                return found
        # A paste or a click has left the word that Tab was changing.
        self.cycle = None
        return self.complete(before_caret)

    def _complete(self, step: int) -> None:
        found = self._completion()
        if not found.words:
            return
        shared = commonprefix(found.words)  # noqa: RUF071 (these are words, not paths)
        if len(found.words) == 1:
            word = shared if shared.endswith("=") else f"{shared} "
        elif self.cycle is None and len(found.stem + shared) > self.editor.cursor:
            word = shared
        else:
            index = (self.cycle[1] + step if self.cycle else min(step, 0)) % len(found.words)
            self.cycle, word = (found, index), found.words[index]
        self.editor.replace(len(found.stem), self.editor.cursor, word)

    def hints(self) -> list[Hint]:
        run, cancel = Hint("enter", "run"), Hint("escape", "cancel")
        return [Hint("tab", "complete"), Hint("↑↓", "history"), run, cancel]

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        found = self._completion()
        self.help = found.hint or "Type a command. Tab completes it."
        super().paint(canvas, room)
        if not found.words or not self.editor.text:
            return
        row = room.prompt.row(-1)
        current = self.cycle[1] if self.cycle else -1
        first = max(0, current - 2)
        canvas.clear(row)
        x = row.x + 1
        for index, word in enumerate(found.words[first : first + row.width], first):
            style = "accent reverse" if index == current else "dim"
            x = canvas.write(x, row.y, word, style, row.right - x) + 2
            if x >= row.right:
                break
        canvas.shade(row, "selected")
