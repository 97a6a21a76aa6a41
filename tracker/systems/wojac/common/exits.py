"""How a timeline shows that someone left the fight. A dagger is only ever a fall."""

from tracker.engine.state import Status

WENT_OUT = "†"  # Both clocks record this, however it came about.
EXITS = {"†": "fell", "y": "yielded", "e": "escaped"}
_UNHARMED: dict[Status, str] = {"yielded": "y", "escaped": "e"}


def as_drawn(glyph: str, status: Status) -> str:
    """A recorded glyph of someone who has this status."""
    return _UNHARMED.get(status, glyph) if glyph == WENT_OUT else glyph
