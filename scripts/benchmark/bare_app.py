"""The floor: a Textual app with one line of text, which a key changes."""

from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.widgets import Static


class Tally(App[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("space", "tally")]
    total = 0

    def compose(self) -> ComposeResult:
        yield Static("Tally 0")

    def action_tally(self) -> None:
        self.total += 1
        self.query_one(Static).update(f"Tally {self.total}")


if __name__ == "__main__":
    Tally().run()
