"""The next post on screen, to be copied or saved."""

from pathlib import Path

from screens.dialogs.export_dialog import ask_for_file
from screens.fight.screen_type import FightScreen
from screens.toolkit.keys import Hint
from screens.toolkit.modes.text_popup import TextPopup
from tracker.analysis.export import write_for_readers
from tracker.engine.errors import Refusal
from tracker.engine.posts.contents import is_just_posted, next_post
from tracker.engine.posts.markups import MARKUPS
from tracker.engine.views.elements import line


class PostPopup(TextPopup):
    """Looking costs nothing. The next post starts from here once this one is copied or saved."""

    def __init__(self, screen: FightScreen) -> None:
        self.fight_screen = screen
        self.markup = MARKUPS[screen.post_markup]
        self.other = next(name for name in MARKUPS if name != screen.post_markup)
        self.text = self.markup.write(next_post(screen.table.encounter))
        if not self.text:
            raise Refusal(f"There is nothing to post yet; {screen.key_for('add')} adds someone")
        lines = [line(each) for each in self.text.split("\n")]
        super().__init__(screen, f"Post, in {self.markup.title}", lines)

    def press(self, key: str) -> bool:
        if key in ("enter", "c", self.screen.key_for("copy_line")):
            self._copy()
        elif key == "s":
            name = f"{self.fight_screen.table.name} post"
            ask_for_file(self.screen, name, self.markup.suffix, self._save)
        elif key == "tab":
            self.fight_screen.post_markup = self.other
            self.screen.close()
            self.screen.open(PostPopup(self.fight_screen))
        else:
            return super().press(key)
        return True

    def hints(self) -> list[Hint]:
        scroll = [Hint("↑↓", "scroll")] if self.hidden_rows else []
        other = Hint("tab", MARKUPS[self.other].title)
        return [Hint("enter", "copy"), Hint("s", "save"), other, *scroll, Hint("escape", "close")]

    def _copy(self) -> None:
        self.screen.app.copy_to_clipboard(self.text)
        again = self.screen.key_for("post")
        self._finish(f"Copied the post. If it will not paste, {again} and then s saves it")

    def _save(self, path: Path) -> None:
        encounter_file = self.fight_screen.table.file
        write_for_readers(path, f"{self.text}\n".encode(), encounter_file, players=True)
        self._finish(f"Wrote {path}")

    def _finish(self, upshot: str) -> None:
        if not is_just_posted(self.fight_screen.table.encounter):
            self.fight_screen.run("posted")
        self.screen.close_all()
        self.screen.say(upshot, "good")
