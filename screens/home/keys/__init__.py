"""The home screen's keys."""

from screens.home.keys.other_screens import OTHER_SCREEN_KEYS
from screens.home.keys.saved_fights import SAVED_FIGHT_KEYS
from screens.toolkit.keys import Keys
from screens.toolkit.list_screen import LIST_KEYS

HOME_KEYS = Keys(OTHER_SCREEN_KEYS, SAVED_FIGHT_KEYS, LIST_KEYS)
