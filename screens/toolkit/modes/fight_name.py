"""Asking for the name of a fight that is about to be made."""

from collections.abc import Callable

from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.screen import BaseScreen
from tracker.engine.errors import Refusal
from tracker.store.encounters.listing import file_named, unused_name
from tracker.store.home import is_path


def ask_fight_name(
    screen: BaseScreen, label: str, offered: str, then: Callable[[str], object]
) -> None:
    """`then` is handed only a name that is free."""
    home = screen.lunge.home

    def submit(typed: str) -> None:
        if is_path(typed):
            raise Refusal("An encounter's name cannot end in .json", "name")
        file = file_named(home, typed)
        if file.storage.exists():
            raise Refusal(f"There is already an encounter named {file.header.name}", "name")
        then(file.header.name)

    about = "Type a name, or press enter to take this one."
    screen.open(TextInput(screen, label, submit, unused_name(home, offered), about))
