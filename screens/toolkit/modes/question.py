"""An open question that is answered by choosing."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import width_of, wrap
from screens.toolkit.keys import Hint
from screens.toolkit.modes.mode import Mode, ModeArea
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.screen import BaseScreen
from tracker.engine.actions.questions import Question
from tracker.engine.language.words import quote

Run = Callable[[str], object]

_KEYS = {"yes": "y", "no": "n"} | {digit: digit for digit in "0123456789"}
_PLACES = {"yes": -1, "no": 1}  # First and last, with the numbered answers between.
MOST_LISTED = 6
# With room in the prompt for fewer answers than this, they are listed over the log instead.
LEAST_IN_LINE = 3
MORE = "↓ more"


def aside_hints(screen: BaseScreen) -> list[Hint]:
    return [
        Hint(screen.key_for("back"), "back"),
        Hint(screen.key_for("undo"), "cancel"),
        Hint(screen.key_for("command"), "command"),
        Hint(screen.key_for("help"), "help"),
    ]


def paint_question(canvas: Canvas, box: Box, text: str) -> None:
    """The question ends on the box's first line, and rises over the frame above if it is long."""
    lines = wrap(text, box.width - 2)
    for y, line in enumerate(lines, box.y - len(lines) + 1):
        canvas.clear(Box(box.x - 1, y, box.width + 2, 1))
        canvas.write(box.x + 2, y, line, "strong")
    canvas.write(box.x, box.y - len(lines) + 1, "?", "accent bold")
    canvas.questions.append(box._replace(y=box.y - len(lines) + 1, height=len(lines)))


def question_prompt(screen: BaseScreen, question: Question, run: Run) -> Mode:
    options = sorted(question.options, key=lambda option: _PLACES.get(option.word, 0))
    items = [
        Item(
            label=option.label or option.word,
            choose=partial(run, f"answer {quote(option.word)}"),
            detail=option.detail,
            refusal=option.refusal,
            key=_KEYS.get(option.word, ""),
            about=question.who_id,
            command=f"answer {quote(option.word)}",
            by=question.who_id,
        )
        for option in options
    ]
    words = [option.word for option in options]
    start = words.index(question.default) if question.default in words else None
    return QuestionPrompt(screen, question.who, question.text, items, start)


class QuestionPrompt(Picker):
    """Keys that answer nothing are handed on, so the GM can still boost, look or undo."""

    takes_text = False

    def __init__(
        self, screen: BaseScreen, title: str, text: str, items: list[Item], start: int | None = None
    ) -> None:
        super().__init__(screen, title, items, start=start)
        self.text = text
        self.is_browsed = False

    def press(self, key: str) -> bool:
        key = {"left": "up", "right": "down"}.get(key, key)
        self.is_browsed |= key in ("up", "down")
        is_ours = key in ("enter", "up", "down", "pageup", "pagedown", *self._keys())
        return is_ours and super().press(key)

    def hints(self) -> list[Hint]:
        # In play by post, the question is what the next writer must be told of.
        is_by_post = "post" in self.screen.footer()
        return [
            Hint("enter", "marked answer"),
            *([Hint(self.screen.key_for("post"), "post")] if is_by_post else []),
            Hint("↑↓", "all answers"),
            *self.compare_hints(),
            *aside_hints(self.screen),
        ]

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        prompt = room.prompt
        extra_rows = len(wrap(self.text, prompt.width - 2)) - 1
        in_line = self._fitting_in_line(prompt.width - width_of(MORE) - 2)
        unseen = len(self.items) - len(in_line)
        is_enough = len(in_line) >= LEAST_IN_LINE or self._has_yes_and_no(in_line)
        if unseen and (self.is_browsed or not is_enough):
            area = room.beside_map
            rows = min(area.height - extra_rows, max(MOST_LISTED + 2, area.height // 3))
            above = Box(area.x, area.bottom - extra_rows - rows, area.width, rows)
            self.paint_list(canvas, room._replace(beside_map=above))
            item = self.items[self.index]
            said, tone = (item.refusal, "warn") if item.refusal else (item.detail, "dim")
            canvas.write(prompt.x + 2, prompt.y + 1, f"{item.label}: {said}".strip(": "), tone)
        else:
            self._paint_in_line(canvas, prompt.row(1), in_line)
            if unseen:
                x = canvas.write_right(prompt.right, prompt.y + 1, MORE, "dim")
                canvas.on_click(Box(x, prompt.y + 1, len(MORE), 1), partial(self.press, "down"))
        paint_question(canvas, prompt, self.text)

    def _has_yes_and_no(self, indexes: list[int]) -> bool:
        return len(indexes) > 1 and any(self.items[index].key == "n" for index in indexes)

    def _fitting_in_line(self, width: int) -> list[int]:
        """The marked answer, declining, and as many of the first others as there is room for."""
        said = [(item.label, item.detail) for item in self.items]
        # Yes may stand for one of the other answers, which need not be offered twice.
        legal = [
            index
            for index, item in enumerate(self.items)
            if not item.refusal and (index == self.index or said.index(said[index]) == index)
        ]
        by_need = sorted(
            legal, key=lambda index: (index != self.index, self.items[index].key != "n")
        )
        sizes = (width_of(f"›k {self.items[i].label} {self.items[i].detail}  ") for i in by_need)
        fitting = [i for i, end in zip(by_need, accumulate(sizes), strict=True) if end <= width]
        return sorted(fitting)

    def _paint_in_line(self, canvas: Canvas, row: Box, indexes: list[int]) -> None:
        x, keys = row.x + 1, self._keys()
        for index in indexes:
            item, start = self.items[index], x
            x = canvas.write(x, row.y, "›" if index == self.index else " ", "accent")
            x = canvas.write(x, row.y, keys[index], "accent bold")
            x = canvas.write(x, row.y, f" {item.label} ")
            x = canvas.write(x, row.y, f"{item.detail} " if item.detail else "", "dim")
            box = Box(start, row.y, x - start, 1)
            if index == self.index:
                canvas.shade(box, "selected")
            canvas.on_click(box, partial(self.choose, index))
            x += 1


class OfferPrompt(QuestionPrompt):
    """Something offered unasked. Any other key declines it, and then does its own work."""

    # Declining is no command: left to itself, the autopilot would take what is offered.
    can_be_compared = False

    def press(self, key: str) -> bool:
        if super().press(key):
            return True
        self.screen.close()
        return False

    def hints(self) -> list[Hint]:
        return []
