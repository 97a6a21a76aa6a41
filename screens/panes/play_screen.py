"""The base of the screens on which a fight is played: the GM's, and a player's seat."""

from collections.abc import Callable, Sequence
from functools import partial

from screens.panes.map_cursor import MapCursor
from screens.panes.screen import PanesScreen
from screens.toolkit.keys import Key
from screens.toolkit.modes.dice_entry import DiceEntry
from screens.toolkit.modes.form import Form, Texts, fields_of
from screens.toolkit.modes.mode import Mode
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.question import OfferPrompt, question_prompt
from tracker.engine.actions.questions import Question
from tracker.engine.errors import Refusal
from tracker.engine.views.choices import Aim, Choice, Menu
from tracker.engine.views.forms import CommandForm


class PlayScreen(PanesScreen):
    """It turns a game's choices and questions into modes, each of which ends in `run`."""

    def __init__(self) -> None:
        super().__init__()
        self.history: list[str] = []
        self._asking: tuple[Question, Mode] | None = None

    # For a screen to fill in

    def run(self, command: str) -> object:
        raise NotImplementedError

    def draft(self, text: str = "") -> None:
        """Open the command line."""
        raise NotImplementedError

    # Shared

    def choose(self, choice: Choice) -> None:
        """Do what one of the system's choices does."""
        does = choice.does
        if choice.refusal:
            raise Refusal(choice.refusal)
        if isinstance(does, Menu):
            self.open_menu(does, choice.by)
        elif isinstance(does, Aim):
            self.open_cursor(does)
        elif isinstance(does, CommandForm):
            self.open_form(does)
        else:
            self.run(does)

    def open_menu(self, menu: Menu, by: str | None = None) -> None:
        self.open(Picker(self, menu.title, self._items(menu, by)))

    def open_cursor(self, aim: Aim) -> None:
        self.open(MapCursor(self, aim, lambda _, preview: self.run(preview.command)))

    def open_form(self, form: CommandForm, then: Callable[[], object] | None = None) -> None:
        def submit(texts: Texts) -> None:
            self.run(form.command(texts))
            if then and not self.standing_mode():
                then()

        self.open(Form(self, form.title, fields_of(form), submit))

    def open_offer(self, choice: Choice, then: Callable[[], object] | None = None) -> Picker:
        """Its last item declines. `then` follows the answer, whether that is yes or no."""

        def answer(action: Callable[[], object]) -> None:
            action()
            if then:
                then()

        does = choice.does
        items = self._items(does) if isinstance(does, Menu) else [self.item(choice)]
        items.append(Item("not now", self.close, key="n"))
        items = [item._replace(choose=partial(answer, item.choose)) for item in items]
        text = does.title if isinstance(does, Menu) else choice.label
        self.open(offer := OfferPrompt(self, choice.label, text, items))
        return offer

    def _items(self, menu: Menu, by: str | None = None) -> list[Item]:
        return [self.item(choice._replace(by=choice.by or by)) for choice in menu.choices()]

    def item(self, choice: Choice) -> Item:
        choose, detail = partial(self.choose, choice), self.in_units(choice.odds_and_detail)
        return Item(choice.label, choose, detail, choice.refusal, choice.key, choice.about)

    def mode_for(self, question: Question) -> Mode:
        """The same one for as long as the question stands, since it holds what was typed."""
        if self._asking is None or self._asking[0] is not question:
            throw = question.throw
            mode = DiceEntry(self, question, throw, self.run) if throw else None
            self._asking = question, mode or question_prompt(self, question, self.run)
        return self._asking[1]

    def keep_mode_for(self, question: Question | None) -> None:
        """After catching up, in case it is the question that was open, read afresh."""
        if question and self._asking and self._asking[0] == question:
            self._asking = question, self._asking[1]


def key_of(choice: Choice, why_not: Callable[[], str | None], other_words: Sequence[str]) -> Key:
    """One of the game's own keys."""
    does = choice.does
    title = does.title if isinstance(does, Menu | Aim) else choice.label.capitalize()
    return Key(
        id=choice.id,
        keys=(choice.key,) if choice.key else (),
        label=choice.label,
        about=f"{title}: {choice.detail}" if choice.detail else f"{title}.",
        action=lambda screen: screen.choose(choice),
        group="This turn",
        other_words=other_words,
        why_not=why_not,
    )
