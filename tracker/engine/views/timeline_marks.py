"""The marks that mean the same on every game's timeline."""

from tracker.engine.log.story import stamp_numbers
from tracker.engine.state import Combatant, Status
from tracker.engine.views.viewer import Viewer

WOUNDED, FALLEN, YIELDED, ESCAPED = "■", "†", "y", "e"
EXITS = {FALLEN: "fell", YIELDED: "yielded", ESCAPED: "escaped"}
_WALKED_OFF: dict[Status, str] = {"yielded": YIELDED, "escaped": ESCAPED, "dormant": " "}


def exit_mark(status: Status) -> str:
    """For the moment at which someone went out of the fight. A dagger is only ever a fall."""
    return _WALKED_OFF.get(status, FALLEN)


def watched_from(fighter: Combatant, viewer: Viewer) -> list[int]:
    """The round and finer count before which the fog hid their deeds. Empty if it never did."""
    return [] if viewer.plays(fighter) else stamp_numbers(fighter.seen_since)


def wounded_at(fighter: Combatant, viewer: Viewer) -> list[list[int]]:
    """When the viewer read of each wound: the round, and any finer count of the game's clock."""
    stamps = [each.when if viewer.gm else each.public_when for each in fighter.wound_times]
    return [stamp_numbers(stamp) for stamp in stamps if stamp]
