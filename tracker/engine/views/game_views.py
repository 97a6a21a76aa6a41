"""The interface by which a rule system fills in the panes."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Generic, Literal

from tracker.engine.fight import Fight
from tracker.engine.fight_log import S
from tracker.engine.rule_numbers.rules import R
from tracker.engine.severity import Severity
from tracker.engine.space.geometry import Point
from tracker.engine.state import F
from tracker.engine.views.elements import Bullet, Column, Gauge, Line, Link, Marker, Ring, Span
from tracker.engine.views.record_forms import RecordForm
from tracker.engine.views.timeline_marks import WOUNDED, watched_from, wounded_at
from tracker.engine.views.viewer import PLAYERS, Viewer

Unit = Literal["metres", "tiles"]

ROUND_WIDTH = 2  # In the timeline: what a fighter did, and what befell them.


def as_if(fight: Fight[S, F, R], **state: object) -> Fight[S, F, R]:
    """A copy for looking at, in which these parts of the state differ."""
    return Fight(fight.system, fight.state.model_copy(update=state), fight.rules, fight.library)


class Views(ABC, Generic[S, F, R]):
    """A system's part of each pane. None of these may change the fight.

    The players' view calls `gauges`, `sheet`, `severity`, `wounds` and `tags` for player characters
    alone. A method that takes a viewer must leave out whatever that viewer may not know.
    """

    # With no unit, the map is a diagram of who faces whom.
    unit: Unit | None = None
    in_feet = False  # Whether metres are shown as feet to someone who has not chosen.
    columns: Sequence[Column] = ()
    legend: Mapping[str, str] = {WOUNDED: "wounded"}  # What each glyph of the timeline means.
    gm_glyphs: Collection[str] = ()  # The keys of the legend that players are never shown.
    # By the sheet's key, the form for each list of named things, such as techniques.
    record_forms: Mapping[str, RecordForm[Fight[S, F, R], F]] = {}

    def as_it_seems(self, fight: Fight[S, F, R], viewer: Viewer) -> Fight[S, F, R]:
        """What a player's view is drawn from: a copy, where a secret has left its mark on
        something that they may see.
        """
        return fight

    def map_unit(self, fight: Fight[S, F, R]) -> Unit | None:
        """The unit, or None in a fight that does without the game's map."""
        return self.unit if self.has_map(fight) else None

    def has_map(self, fight: Fight[S, F, R]) -> bool:
        """Whether the map has a pane. Where it has none, `rule map on` must give it one."""
        return True

    def clock(self, fight: Fight[S, F, R]) -> str:
        """The time, for the title bar."""
        return f"Round {fight.state.round}"

    def timeline_heading(self, fight: Fight[S, F, R], width: int) -> Line:
        """The last digit of each round, the current one marked."""
        now = fight.state.decided_in or fight.state.round
        return [
            Span(str(number % 10).ljust(ROUND_WIDTH), "strong" if number == now else "dim")
            for number in self._rounds_shown(fight, width)
        ]

    def timeline(self, fight: Fight[S, F, R], fighter: F, viewer: Viewer, width: int) -> Line:
        """What a fighter has done and what is coming, in `width` cells (10 or more).

        It has a column for each round. A game with a finer clock replaces this and the heading.
        """
        rounds = self._rounds_shown(fight, width)
        return [span for each in rounds for span in self.in_round(fight, fighter, viewer, each)]

    def in_round(self, fight: Fight[S, F, R], fighter: F, viewer: Viewer, number: int) -> Line:
        """The fighter's cells in one round's column."""
        fate = self.fate(fight, fighter, viewer, number)
        if number == fight.state.round and fighter is fight.active and not fight.state.decided_in:
            return [Span("▶", "accent"), fate]
        if [number] < watched_from(fighter, viewer)[:1]:
            return [Span("·", "dim"), fate]
        return [self.deed(fight, fighter, viewer, number), fate]

    def deed(self, fight: Fight[S, F, R], fighter: F, viewer: Viewer, number: int) -> Span:
        """One glyph for what the fighter did in a round, or will do."""
        is_out = number >= fight.state.round and not fighter.takes_turns
        return Span(" ") if is_out else Span("·", "dim")

    def fate(self, fight: Fight[S, F, R], fighter: F, viewer: Viewer, number: int) -> Span:
        """One glyph for what befell the fighter in a round."""
        was_wounded = any(time[0] == number for time in wounded_at(fighter, viewer))
        return Span(WOUNDED, "bad") if was_wounded else Span(" ")

    def rounds_ahead(self, columns: int) -> int:
        """How many of the timeline's columns are kept for the rounds to come."""
        return 0

    def _rounds_shown(self, fight: Fight[S, F, R], width: int) -> range:
        columns = width // ROUND_WIDTH
        last = max(columns, fight.state.round + self.rounds_ahead(columns))
        return range(last - columns + 1, last + 1)

    def pending(self, fight: Fight[S, F, R], viewer: Viewer) -> list[Line]:
        """What hangs over the fight, most urgent first, such as blows on their way."""
        return []

    def usual_answers(self, fight: Fight[S, F, R], fighter: F) -> Sequence[str]:
        """The words that may answer this fighter's questions, the most sensible first.

        A seat's answers are listed so, since the question's own order may tell of a foe's numbers.
        It must come of the fighter's own sheet and the rules alone. An answer that is not listed
        goes by its first word.
        """
        return []

    def last_exchange(self, fight: Fight[S, F, R], viewer: Viewer) -> list[Line]:
        """How the latest attack was worked out, for a pane that has room."""
        return []

    def coming(self, fight: Fight[S, F, R], seeming: Fight[S, F, R]) -> list[Bullet]:
        """What hangs over the fight, for a post. `seeming` is the fight as players see it."""
        lines = self.pending(seeming, PLAYERS)
        return [Bullet("".join(span.text for span in each)) for each in lines]

    def is_by_post(self, fight: Fight[S, F, R]) -> bool:
        """Whether posting is part of every turn, and so has a place on the footer."""
        return False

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
        """Each lasting harm in a few words, for the fighter's row, the recap and the reports."""
        return []

    def severity(self, fight: Fight[S, F, R], fighter: F) -> Severity:
        """How badly the fighter is hurt: "none", "light", "serious" or "grave"."""
        return "wounded" if self.wounds(fight, fighter) else "none"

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
