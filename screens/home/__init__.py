"""The home screen: the saved fights, and the ways to begin another.

It is the first thing drawn, so it imports no rule system and no other screen until one is needed.
"""

from screens.home.keys.other_screens import OTHER_SCREEN_KEYS
from screens.home.keys.saved_fights import SAVED_FIGHT_KEYS
from screens.home.screen import Hall
from screens.toolkit.keys import Keys
from screens.toolkit.list_screen import LIST_KEYS


class HomeScreen(Hall):
    KEYS = Keys(OTHER_SCREEN_KEYS, SAVED_FIGHT_KEYS, LIST_KEYS)
