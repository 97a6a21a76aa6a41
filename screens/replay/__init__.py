"""Looking back and ahead: the replay, the after-action report, exports and the simulation."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from screens.keys import Keys
from screens.replay.analysing import ANALYSING_KEYS
from screens.replay.bookmarking import BOOKMARK_KEYS
from screens.replay.branching import BRANCHING_KEYS
from screens.replay.mending import MENDING_KEYS
from screens.replay.playback import FilmScreen, Playback
from screens.replay.seeking import SEEKING_KEYS
from screens.replay.study import Study
from screens.staged import STAGE_KEYS
from tracker.analysis.film import Film
from tracker.store.home import Home
from tracker.table import Table


class ReplayScreen(Study):
    KEYS = Keys(
        SEEKING_KEYS, BOOKMARK_KEYS, BRANCHING_KEYS, MENDING_KEYS, ANALYSING_KEYS, STAGE_KEYS
    )


class PlayersReplayScreen(FilmScreen):
    KEYS = Keys(SEEKING_KEYS, STAGE_KEYS)


def replay_of(home: Home, name: str) -> Callable[[], Playback]:
    """What makes the screen for a saved encounter or an exported file. A bad one is refused now."""
    if name.casefold().endswith(".json") and (film := Film.read(Path(name).expanduser())):
        return partial(PlayersReplayScreen, film)
    return partial(ReplayScreen, Table.open(home, name, viewing=True))
