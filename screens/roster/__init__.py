"""The roster screen: each rule system's characters and templates."""

from screens.roster.keys import ROSTER_KEYS
from screens.roster.screen import Muster
from screens.toolkit.keys import Keys
from screens.toolkit.list_screen import LIST_KEYS


class RosterScreen(Muster):
    KEYS = Keys(ROSTER_KEYS, LIST_KEYS)
