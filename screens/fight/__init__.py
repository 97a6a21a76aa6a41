"""The fight screen: setting a fight up and playing it."""

from screens.fight.desk import Desk
from screens.fight.editing import EDITING_KEYS
from screens.fight.file_notices import begin_despite_house_rules, show_notices
from screens.fight.hosting import HOSTING_KEYS
from screens.fight.playing import PLAYING_KEYS
from screens.fight.preparing import PREPARING_KEYS, sketch
from screens.fight.ruling import RULING_KEYS
from screens.fight.visiting import VISITING_KEYS
from screens.keys import Keys
from screens.modes.reader import Reader
from screens.staged import STAGE_KEYS


class FightScreen(Desk):
    KEYS = Keys(
        PLAYING_KEYS,
        RULING_KEYS,
        EDITING_KEYS,
        HOSTING_KEYS,
        PREPARING_KEYS,
        VISITING_KEYS,
        STAGE_KEYS,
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
        is_idle = self.mode is None or isinstance(self.mode, Reader)
        if is_idle:
            self.require_own_view()
        if is_idle and len(text.strip().splitlines()) > 1:
            sketch(self, text)
        else:
            super().paste(text)
