"""The fight screen: setting a fight up and playing it."""

from screens.fight.file_notices import begin_despite_house_rules, show_notices
from screens.fight.keys.edit import EDIT_KEYS
from screens.fight.keys.gm import GM_KEYS
from screens.fight.keys.other_screens import OTHER_SCREEN_KEYS
from screens.fight.keys.play import PLAY_KEYS
from screens.fight.keys.setup import SETUP_KEYS, edit_text_map
from screens.fight.keys.sharing import SHARING_KEYS
from screens.fight.screen import Desk
from screens.panes.screen import PANE_KEYS
from screens.toolkit.keys import Keys
from screens.toolkit.modes.text_popup import TextPopup


class FightScreen(Desk):
    KEYS = Keys(
        PLAY_KEYS,
        GM_KEYS,
        EDIT_KEYS,
        SHARING_KEYS,
        SETUP_KEYS,
        OTHER_SCREEN_KEYS,
        PANE_KEYS,
    )

    def on_mount(self) -> None:
        with self.handling("Opening the fight"):
            begin_despite_house_rules(self)
        self.call_next(show_notices, self)  # On top of the recap, which has yet to open.

    def on_unmount(self) -> None:
        self.table.close()

    def follow(self) -> None:
        super().follow()
        show_notices(self)

    def paste(self, text: str) -> None:
        """Several lines that nothing is waiting for can only be a map."""
        is_idle = self.mode is None or isinstance(self.mode, TextPopup)
        if is_idle:
            self.require_own_view()
        if is_idle and len(text.strip().splitlines()) > 1:
            edit_text_map(self, text)
        else:
            super().paste(text)
