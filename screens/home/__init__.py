"""The home screen: the saved fights, and the ways to begin another.

It is the first thing drawn, so it imports no rule system and no other screen until one is needed.
"""

from screens.browsing import BROWSING_KEYS
from screens.home.beginning import BEGINNING_KEYS
from screens.home.hall import Hall
from screens.home.keeping import KEEPING_KEYS
from screens.keys import Keys


class HomeScreen(Hall):
    KEYS = Keys(BEGINNING_KEYS, KEEPING_KEYS, BROWSING_KEYS)
