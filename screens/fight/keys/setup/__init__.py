"""The keys for setting a fight up, which work in the middle of one too."""

from screens.fight.keys.setup.fighters import FIGHTER_KEYS, add
from screens.fight.keys.setup.map import MAP_KEYS
from screens.fight.keys.setup.map_file import MAP_FILE_KEYS
from screens.fight.keys.setup.next_fight import NEXT_FIGHT_KEYS, next_fight
from screens.fight.keys.setup.text_map import TEXT_MAP_KEYS, edit_text_map
from screens.toolkit.keys import Keys

__all__ = ["SETUP_KEYS", "add", "edit_text_map", "next_fight"]

SETUP_KEYS = Keys(FIGHTER_KEYS, MAP_KEYS, TEXT_MAP_KEYS, MAP_FILE_KEYS, NEXT_FIGHT_KEYS)
