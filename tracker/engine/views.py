"""What a system shows, as plain data. The screens draw it without knowing the game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, Literal, NamedTuple, TypeAlias

from tracker.engine.fight import Fight, S
from tracker.engine.geometry import Point
from tracker.engine.rules import R
from tracker.engine.state import Combatant, F

# A tone only adds to what the text says: meaning never rests on colour alone.
Tone = Literal["plain", "dim", "strong", "accent", "good", "warn", "bad"]


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"


Line: TypeAlias = Sequence[Span]


def line(text: str, tone: Tone = "plain") -> Line:
    return [Span(text, tone)]


class Column(NamedTuple):
    """A column of the Combatants pane, with its least width.

    At 80x24 the columns have 25 cells, with a space between each two. Those that do not fit are
    dropped from the right. Given room, a bar grows and shows its figure.
    """

    label: str
    width: int
    shape: Literal["figure", "pips", "bar"] = "figure"
    short_for: str = ""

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


class Viewer(NamedTuple):
    """Who is looking."""

    gm: bool

    def sees(self, fighter: Combatant) -> bool:
        return self.gm or not fighter.hidden

    def knows(self, fighter: Combatant) -> bool:
        """Whether this fighter's numbers may be shown."""
        return self.gm or (fighter.shows_numbers and not fighter.hidden)


GM = Viewer(gm=True)
PLAYERS = Viewer(gm=False)


def as_if(fight: Fight[S, F, R], **state: object) -> Fight[S, F, R]:
    """A copy for looking at, in which these parts of the state differ."""
    return Fight(fight.system, fight.state.model_copy(update=state), fight.rules, fight.library)


class Views(ABC, Generic[S, F, R]):
    """A system's part of each pane. None of these may change the fight.

    The players' view calls `gauges`, `sheet` and `relation` for player characters alone. A method
    that takes a viewer must leave out whatever that viewer may not know.
    """

    # With no unit, the map is a diagram of who faces whom.
    unit: Literal["metres", "tiles"] | None = None
    columns: Sequence[Column] = ()
    legend: Mapping[str, str] = {}  # What each glyph of the timeline means.

    def as_it_seems(self, fight: Fight[S, F, R]) -> Fight[S, F, R]:
        """What the players' view is drawn from: a copy, where a secret has left its mark on
        something that they may see.
        """
        return fight

    def clock(self, fight: Fight[S, F, R]) -> str:
        """The time, for the title bar."""
        return f"Round {fight.state.round}"

    def timeline_heading(self, fight: Fight[S, F, R], width: int) -> Line:
        return []

    @abstractmethod
    def timeline(self, fight: Fight[S, F, R], fighter: F, viewer: Viewer, width: int) -> Line:
        """What a fighter has done and what is coming, in `width` cells (10 or more)."""

    def pending(self, fight: Fight[S, F, R], viewer: Viewer) -> list[Line]:
        """What hangs over the fight, most urgent first: blows on their way, the last exchange."""
        return []

    @abstractmethod
    def gauges(self, fight: Fight[S, F, R], fighter: F) -> list[Gauge]:
        """One for each column."""

    @abstractmethod
    def sheet(self, fight: Fight[S, F, R], fighter: F, viewer: Viewer) -> list[Line]:
        """The fighter in full. The first two lines, of about 48 cells, are always on screen."""

    def tags(self, fight: Fight[S, F, R], fighter: F) -> list[str]:
        """Words to show beside the fighter's conditions, for what no gauge shows."""
        return []

    def wounds(self, fight: Fight[S, F, R], fighter: F) -> list[str]:
        """Each lasting harm in a few words, for the recap and the reports."""
        return []

    def place(self, fight: Fight[S, F, R], fighter: F, viewer: Viewer) -> Point:
        """Where the fighter is drawn."""
        return fighter.at

    def rings(self, fight: Fight[S, F, R], fighter: F, viewer: Viewer) -> list[Ring]:
        """The circles to draw while this fighter is the one who matters."""
        return []

    def links(self, fight: Fight[S, F, R], viewer: Viewer) -> list[Link]:
        return []

    def markers(self, fight: Fight[S, F, R], viewer: Viewer) -> list[Marker]:
        return []

    def relation(self, fight: Fight[S, F, R], fighter: F, other: F) -> str:
        """How a fighter stands to another, in a few words: "inside the spear's reach"."""
        return ""
