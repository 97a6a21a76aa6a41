"""The fight screen's keys, a module for each group in its help."""

from screens.fight.keys.edit import EDIT_KEYS
from screens.fight.keys.explore import EXPLORING_KEYS
from screens.fight.keys.gear import GEAR_KEYS
from screens.fight.keys.gm import GM_KEYS
from screens.fight.keys.improvise import IMPROVISING_KEYS
from screens.fight.keys.other_screens import OTHER_SCREEN_KEYS
from screens.fight.keys.play import PLAY_KEYS
from screens.fight.keys.seats import REQUEST_KEYS, SEAT_KEYS
from screens.fight.keys.setup import SETUP_KEYS
from screens.fight.keys.sharing import SHARING_KEYS
from screens.panes.screen import PANE_KEYS
from screens.toolkit.keys import Keys

FIGHT_KEYS = Keys(
    PLAY_KEYS,
    EXPLORING_KEYS,
    IMPROVISING_KEYS,
    GM_KEYS,
    EDIT_KEYS,
    GEAR_KEYS,
    SEAT_KEYS,
    REQUEST_KEYS,
    SHARING_KEYS,
    SETUP_KEYS,
    OTHER_SCREEN_KEYS,
    PANE_KEYS,
)
