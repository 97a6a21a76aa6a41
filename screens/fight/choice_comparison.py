"""A picker's choices, or a question's answers, beside how the fight goes after each."""

import asyncio
from collections import Counter
from functools import partial

from screens.fight.screen_type import FightScreen
from screens.toolkit.background import Background
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.drawing.cells import fit_name, width_of, wrap
from screens.toolkit.keys import Hint
from screens.toolkit.modes.mode import Mode, ModeArea, scrolled
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.question import QuestionPrompt, paint_question
from tracker.analysis.choice_comparison import ChoiceComparison
from tracker.analysis.forecast import Estimate
from tracker.engine.state import Combatant
from tracker.engine.text import counted
from tracker.engine.views.elements import Span

REDRAW_SECONDS = 0.3
KEY_COLUMN, FIGURE_COLUMN, STANDING_COLUMN = 3, 16, 6
LEAST_DETAIL = 8


class ComparedChoices(Mode):
    """It is drawn in place of its picker, which still takes the keys."""

    def __init__(self, screen: FightScreen, picker: Picker) -> None:
        super().__init__(screen)
        self.picker = picker
        compared = [item for item in picker.all_items if item.can_be_compared]
        self.chooser = _chooser(screen, compared)
        commands = [item.command for item in compared]
        self.comparison = ChoiceComparison(screen.table.encounter, commands, self.chooser)
        self.top = 0
        self._endings = Background(screen, self.comparison.endings)
        screen.run_worker(self._follow())

    async def _follow(self) -> None:
        """However the mode or its screen is closed, the fights end with it."""
        try:
            while self in self.screen.modes and not self._endings.is_over:
                if self._endings.has_news:
                    self._catch_up()
                await asyncio.sleep(REDRAW_SECONDS)
        finally:
            self.comparison.cancel()

    def _catch_up(self) -> None:
        with self.screen.handling("Comparing the choices"):
            for ending in self._endings.arrived():
                self.comparison.add(ending)

    @property
    def about(self) -> str | None:
        return self.picker.about

    @property
    def takes_text(self) -> bool:
        return self.picker.takes_text

    def press(self, key: str) -> bool:
        screen = self.screen
        screen.close()
        if self.picker.is_typed_in or key not in ("escape", screen.key_for("simulate")):
            try:
                return self.picker.press(key)
            finally:
                if screen.mode is self.picker:
                    screen.open(self)
        return True

    def hints(self) -> list[Hint]:
        if self.picker.is_typed_in:
            return self.picker.hints()
        return [Hint("↑↓", "move"), Hint("enter", "choose"), Hint("escape", "stop comparing")]

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        picker, prompt, area = self.picker, room.prompt, room.whole
        contenders = self.comparison.contenders()
        if isinstance(picker, QuestionPrompt):
            extra_rows = len(wrap(picker.text, prompt.width - 2)) - 1
            area = area._replace(height=area.height - extra_rows)
            self._paint_card(canvas, room, area, contenders)
            paint_question(canvas, prompt, picker.text)
            prompt = prompt.inset(2, 0)
        else:
            self._paint_card(canvas, room, area, contenders)
            if picker.is_typed_in:
                picker.editor.paint(canvas, prompt.row(0))
            else:
                how = "The autopilot plays the fight out after each choice, with the same dice"
                canvas.write(prompt.x, prompt.y, how, "dim", prompt.width)
        canvas.write_line(prompt.x, prompt.y + 1, [self._verdict(contenders)], prompt.width)

    def _verdict(self, contenders: list[str]) -> Span:
        comparison, is_over = self.comparison, self._endings.is_over
        choices, so_far = len(comparison.records), "" if is_over else " so far"
        if not comparison.fights:
            return Span("No fight was played" if is_over else "Playing…", "dim")
        if choices == 1:
            return Span("There is no other choice here to compare it with", "dim")
        if len(contenders) == choices:
            return Span(f"No clear difference{so_far}: the gaps are within the noise", "warn")
        if len(contenders) > 1:
            return Span(
                f"{len(contenders)} are level{so_far}, within the noise; the rest are worse"
            )
        best = next(item for item in self.picker.all_items if item.command == contenders[0])
        return Span(f"Clearly best{so_far}: {best.label}", "good")

    def _paint_card(self, canvas: Canvas, room: ModeArea, area: Box, contenders: list[str]) -> None:
        picker, comparison = self.picker, self.comparison
        items, keys = picker.items, picker.keys_shown()
        labels = max(width_of(item.label) for item in picker.all_items) + 2
        details = max(width_of(item.detail) for item in picker.all_items) + 2
        beside = KEY_COLUMN + 2 * FIGURE_COLUMN + STANDING_COLUMN + len("││")
        width = room.card_width(labels + details + beside)
        height = min(len(items) + 3, area.height)
        box = Box(area.x, area.bottom - height, width, height)
        progress = f"{counted(comparison.fights, 'fight')} each"
        if not self._endings.is_over:
            progress = f"{comparison.fights} of {comparison.asked} fights each"
        inside = room.card(canvas, box, picker.title, f"{progress} · 95% ranges").inset(-1, 0)
        canvas.questions.append(box)
        canvas.wheels.append((box, lambda step: picker.press("down" if step > 0 else "up")))
        labels = min(labels, width - beside)
        self._paint_headings(canvas, inside.row(0))
        rows = inside.height - 1
        self.top = scrolled(self.top, picker.index, len(items), rows)
        if len(items) > rows:
            canvas.write(inside.x + 1, inside.y, f"{picker.index + 1} of {len(items)}", "dim")
        for y, index in enumerate(range(self.top, min(self.top + rows, len(items))), 1):
            row = inside.row(y)
            canvas.write(row.x + 1, row.y, keys[index], "accent")
            _paint_choice(canvas, row, items[index], labels)
            self._paint_figures(canvas, row, items[index], contenders)
            if index == picker.index:
                canvas.write(row.x, row.y, "›", "accent")
                canvas.shade(row, "selected")
            canvas.on_click(row, partial(self._click, index))

    def _click(self, index: int) -> None:
        self.picker.index = index
        self.press("enter")

    def _paint_headings(self, canvas: Canvas, row: Box) -> None:
        x = _figures_begin(row)
        for who, what in ((self.chooser.side, " wins"), (self.chooser.name, " stays up")):
            room = FIGURE_COLUMN - 1 if what == " wins" else row.right - x
            canvas.write(x, row.y, fit_name(who, room - len(what)) + what, "strong")
            x += FIGURE_COLUMN

    def _paint_figures(self, canvas: Canvas, row: Box, item: Item, contenders: list[str]) -> None:
        records, x = self.comparison.records, _figures_begin(row)
        if not (item.can_be_compared and self.comparison.fights):
            return
        record = records[item.command]
        for estimate in (record.wins, record.stays_up):
            canvas.write_line(x, row.y, _figure(estimate), FIGURE_COLUMN)
            x += FIGURE_COLUMN
        if item.command not in contenders:
            canvas.write(x, row.y, "worse", "dim")
        elif len(contenders) < len(records):
            canvas.write(x, row.y, "best" if len(contenders) == 1 else "level", "good")


def _chooser(screen: FightScreen, items: list[Item]) -> Combatant:
    """A ruling of the GM's is weighed for whoever the fight is waiting for."""
    fight = screen.table.fight
    by = Counter(item.by for item in items).most_common(1)[0][0]
    chooser: Combatant = fight.find(by) or fight.decider or screen.subject()
    return chooser


def _figures_begin(row: Box) -> int:
    return row.right - STANDING_COLUMN - 2 * FIGURE_COLUMN


def _paint_choice(canvas: Canvas, row: Box, item: Item, labels: int) -> None:
    x = row.x + KEY_COLUMN
    canvas.write(x, row.y, fit_name(item.label, labels - 2), "faint" if item.refusal else "plain")
    x += labels
    if item.refusal:
        canvas.write(x, row.y, f"× {item.refusal}", "faint", row.right - x)
    elif not item.command:
        canvas.write(_figures_begin(row), row.y, "not compared: more to choose", "faint")
    elif (room := _figures_begin(row) - x - 2) >= min(LEAST_DETAIL, width_of(item.detail)):
        canvas.write(x, row.y, item.detail, "dim", room)


def _figure(estimate: Estimate) -> list[Span]:
    chance, low, high = (round(each * 100) for each in estimate)
    return [Span(f"{chance:>3}%"), Span(f" ({low}–{high})", "dim")]
