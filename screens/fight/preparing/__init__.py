"""The keys for setting a fight up, which work in the middle of one too."""

from screens.fight.preparing.adding import ADDING_KEYS, add
from screens.fight.preparing.carrying_on import CARRYING_KEYS, next_fight
from screens.fight.preparing.placing import PLACING_KEYS
from screens.fight.preparing.sketching import SKETCHING_KEYS, sketch
from screens.keys import Keys

__all__ = ["PREPARING_KEYS", "add", "next_fight", "sketch"]

PREPARING_KEYS = Keys(ADDING_KEYS, PLACING_KEYS, SKETCHING_KEYS, CARRYING_KEYS)
