"""Looking back and ahead: the replay, the after-action report, exports and the simulation."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from screens.panes.screen import PANE_KEYS
from screens.replay.keys.amend import AMEND_KEYS
from screens.replay.keys.bookmarks import BOOKMARK_KEYS
from screens.replay.keys.branches import BRANCH_KEYS
from screens.replay.keys.other_screens import OTHER_SCREEN_KEYS
from screens.replay.keys.seek import SEEK_KEYS
from screens.replay.playback import FramesScreen, Playback
from screens.replay.screen import Study
from screens.toolkit.keys import Keys
from tracker.analysis.frames import FrameRecording
from tracker.store.home import Home
from tracker.table import Table


class ReplayScreen(Study):
    KEYS = Keys(SEEK_KEYS, BOOKMARK_KEYS, BRANCH_KEYS, AMEND_KEYS, OTHER_SCREEN_KEYS, PANE_KEYS)


class PlayersReplayScreen(FramesScreen):
    KEYS = Keys(SEEK_KEYS, PANE_KEYS)


def replay_of(home: Home, name: str) -> Callable[[], Playback]:
    """What makes the screen for a saved encounter or an exported file. A bad one is refused now."""
    if name.casefold().endswith(".json") and (film := FrameRecording.read(Path(name).expanduser())):
        return partial(PlayersReplayScreen, film)
    return partial(ReplayScreen, Table.open(home, name, viewing=True))
