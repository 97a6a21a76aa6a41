"""The keys for setting a fight up, which work in the middle of one too."""

from screens.fight.keys.setup.fighters import FIGHTER_KEYS
from screens.fight.keys.setup.fog import FOG_KEYS
from screens.fight.keys.setup.map import MAP_KEYS
from screens.fight.keys.setup.map_file import MAP_FILE_KEYS
from screens.fight.keys.setup.next_fight import NEXT_FIGHT_KEYS
from screens.fight.keys.setup.text_map import TEXT_MAP_KEYS
from screens.toolkit.keys import Keys

SETUP_KEYS = Keys(FIGHTER_KEYS, MAP_KEYS, TEXT_MAP_KEYS, MAP_FILE_KEYS, FOG_KEYS, NEXT_FIGHT_KEYS)
