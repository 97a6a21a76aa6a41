"""The roster screen: each rule system's characters and templates."""

from screens.browsing import BROWSING_KEYS
from screens.keys import Keys
from screens.roster.keeping import ROSTER_KEYS
from screens.roster.muster import Muster


class RosterScreen(Muster):
    KEYS = Keys(ROSTER_KEYS, BROWSING_KEYS)
