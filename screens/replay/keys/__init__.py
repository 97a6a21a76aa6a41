"""The replay screen's keys."""

from screens.panes.screen import PANE_KEYS
from screens.replay.keys.amend import AMEND_KEYS
from screens.replay.keys.bookmarks import BOOKMARK_KEYS
from screens.replay.keys.branches import BRANCH_KEYS
from screens.replay.keys.other_screens import OTHER_SCREEN_KEYS
from screens.replay.keys.seek import SEEK_KEYS
from screens.toolkit.keys import Keys

REPLAY_KEYS = Keys(SEEK_KEYS, BOOKMARK_KEYS, BRANCH_KEYS, AMEND_KEYS, OTHER_SCREEN_KEYS, PANE_KEYS)
