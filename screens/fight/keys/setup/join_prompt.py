"""The one prompt before fighters join: how many, on which side, and whether unseen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from screens.fight.screen_type import FightScreen
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.keys import Hint
from screens.toolkit.modes.line_editor import LineEditor
from screens.toolkit.modes.mode import ModeArea, typed
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from tracker.engine.errors import Refusal
from tracker.engine.language.kinds import read_label
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant
from tracker.engine.text import fold

USUAL_SIDES = ("party", "foes")
STEPS = {"up": 1, "+": 1, "down": -1, "-": -1}


class JoinPrompt(TextInput):
    """`then` is handed an `add` command, to finish and to run."""

    takes_text = False

    def __init__(
        self,
        screen: FightScreen,
        name: str,
        sheet: Mapping[str, Any],
        then: Callable[[str], object],
    ) -> None:
        super().__init__(screen, "How many?", self._join, "1")
        self.name, self.then = name, then
        self.fighters: list[Combatant] = screen.table.fight.fighters
        self.side = _likely_side(self.fighters, name, sheet)
        self.hidden = False

    def press(self, key: str) -> bool:
        if key in ("s", "tab"):
            self._choose_side()
        elif key == "h":
            self.hidden = not self.hidden
        elif key in STEPS:
            count = int(self.editor.text) if self.editor.text.isdecimal() else 0
            stepped = str(max(1, count + STEPS[key]))
            self.editor = LineEditor(stepped, self.editor.is_offered)
        elif not typed(key) or key.isdecimal():
            super().press(key)
        return True

    def paste(self, text: str) -> None:
        if text.strip().isdecimal():
            super().paste(text.strip())

    def _choose_side(self) -> None:
        def take(side: str) -> None:
            self.side = read_label(side)
            self.screen.close()

        sides = dict.fromkeys([*(each.side for each in self.fighters), self.side, *USUAL_SIDES])
        items = [Item(side, partial(take, side), self._members(side)) for side in sides]

        def new(side: str) -> Item:
            return Item(side, partial(take, side), "a new side")

        title = "Choose a side, or type a new one"
        start = list(sides).index(self.side)
        self.screen.open(Picker(self.screen, title, items, searched=True, other=new, start=start))

    def _members(self, side: str) -> str:
        return ", ".join([each.name for each in self.fighters if each.side == side][:4])

    def _join(self, count: str) -> None:
        if not count.isdecimal():
            raise Refusal("Type how many, such as 5", "value")
        is_here = any(fold(each.name) == fold(self.name) for each in self.fighters)
        copies = "" if count == "1" and not is_here else f" x{count}"
        hidden = " hidden=on" if self.hidden else ""
        self.then(f"add {quote(self.name)}{copies} nearby side={quote(self.side)}{hidden}")

    def hints(self) -> list[Hint]:
        own = [Hint("1-9", "how many"), Hint("s", "side"), Hint("h", "hidden")]
        return [*own, Hint("enter", "add"), Hint("escape", "back")]

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        super().paint(canvas, room)
        x, y, width, _ = room.prompt
        x = canvas.write(x, y, f"Add {self.name}", "strong", width // 3)
        hidden = "yes" if self.hidden else "no"
        for key, label, value in (("s", "side", self.side), ("h", "hidden from players", hidden)):
            start = x + 3
            x = canvas.write(start, y, f"{label}: ", "dim")
            x = canvas.write(x, y, value, "plain", width // 5)
            canvas.on_click(Box(start, y, x - start, 1), partial(self.press, key))


def _likely_side(fighters: list[Combatant], name: str, sheet: Mapping[str, Any]) -> str:
    """Beside their own kind, or where their sheet says, or else with whoever is like them."""
    is_player = bool(sheet.get("player"))
    copies = [each.side for each in fighters if fold(each.name.rstrip("0123456789")) == fold(name)]
    players = [each.side for each in fighters if each.player]
    others = [each.side for each in fighters if each.side not in (*players, "party")]
    given = [str(sheet["side"])] if "side" in sheet else []
    return [*copies[::-1], *given, *([*players, "party"] if is_player else [*others, "foes"])][0]
