"""What the panes are made of, as plain data. The screens draw it without knowing the game."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from tracker.engine.space.geometry import Point

# A tone only adds to what the text says: meaning never rests on colour alone.
Tone = Literal["plain", "dim", "strong", "accent", "good", "warn", "bad"]


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"


Line: TypeAlias = Sequence[Span]


def line(text: str, tone: Tone = "plain") -> Line:
    return [Span(text, tone)]


class Bullet(NamedTuple):
    """A point in a post, with the lines that go under it."""

    text: str
    details: Sequence[str] = ()


class Column(NamedTuple):
    """A column of the Combatants pane, with its least width.

    At 80x24 the columns have 23 cells, with a space between each two. Those that do not fit are
    dropped from the right, and a row's conditions may cover them from the right. A bar reads as
    health, so use one for nothing else. Given room, it grows and shows its figure.
    """

    label: str
    width: int
    shape: Literal["figure", "pips", "bar"] = "figure"
    short_for: str = ""
    spare: bool = False  # Shown only where the conditions have room as well.

    @property
    def title(self) -> str:
        return self.short_for or self.label


class Gauge(NamedTuple):
    """One fighter's reading in a column. Those with a `most` are charted after the fight."""

    text: str
    value: float = 0
    most: float = 0
    tone: Tone = "plain"


class Ring(NamedTuple):
    """A circle on the map: 'reach' is drawn boldest, 'range' faintest."""

    centre: Point
    radius: float
    label: str
    kind: Literal["reach", "threat", "range"] = "reach"


class Link(NamedTuple):
    """An arrow from one fighter to another, by id: a blow on its way, or a hold."""

    source: str
    target: str
    tone: Tone = "warn"


class Marker(NamedTuple):
    """Something on the map that is no fighter. Its glyph may be a short caption."""

    at: Point
    glyph: str
    label: str
