"""A line of play as one viewer may see it, to be read at any position in any order."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple, Protocol, TypeAlias

from tracker.engine.commands.encounter.amend import Amendable, amendables
from tracker.engine.encounter import Encounter
from tracker.engine.fight import AnyFight
from tracker.engine.history.diff import Snapshot
from tracker.engine.history.snapshots import Snapshots
from tracker.engine.history.steps import ORIGIN, History, Moment, Step
from tracker.engine.language.calls import discreet
from tracker.engine.log.entries import Entry, Fell, Moved, fighters_in
from tracker.engine.log.public_log import (
    Newcomers,
    begins_a_turn,
    newcomers_of,
    public_wording,
    with_names,
)
from tracker.engine.log.story import round_of
from tracker.engine.space.geometry import Point
from tracker.engine.system import AnySystem
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM, Viewer
from tracker.store.encounters.bookmarks import Bookmark
from tracker.store.sharing.feed import FeedView

View: TypeAlias = LiveView | FeedView
Mark: TypeAlias = Literal["boost", "wound", "exit", "fall"]
MARKS: tuple[Mark, ...] = ("boost", "wound", "exit", "fall")  # The gravest last.
_BY_STATUS: dict[str, Mark] = {
    "dead": "fall",
    "unconscious": "fall",
    "fleeing": "exit",
    "yielded": "exit",
    "escaped": "exit",
}

TRAIL_MOVES_IN_ALL = 40
TRAIL_MOVES = 3  # For each fighter.

# Inside a JSON text every quote mark is escaped, so nothing that a GM types can match these.
_KEY_EVENT = re.compile(
    rb'"event":\{"kind":"(boost|wound|fall)","who":"[^"]*"(?:,"status":"(\w+)")?'
)
_A_MOVE = b'"event":{"kind":"move"'


class Trail(NamedTuple):
    """The way that a token lately came."""

    token: str
    path: Sequence[Point]


class Recording(Protocol):
    """Positions run from 0 to `last`."""

    @property
    def last(self) -> int: ...

    @property
    def marks(self) -> Mapping[int, Mark]:
        """The key moments, by position, in order."""

    def moment(self, position: int) -> Moment: ...

    def entries(self, position: int) -> Sequence[Entry]: ...

    def may_mention(self, position: int, text: str) -> bool:
        """False if the entries cannot hold this casefolded text. It spares a search decoding."""

    def view(self, position: int) -> View: ...

    def trails(self, position: int) -> Sequence[Trail]: ...


class LineOfPlay:
    """A branch of an encounter, whose positions are the depths of its steps.

    Steps are decoded only as they are needed, and the encounter is never changed.
    """

    def __init__(
        self,
        encounter: Encounter,
        branch: int | None = None,
        viewer: Viewer = GM,
        last: int | None = None,
    ) -> None:
        played = encounter.history
        self.history = History(list(played.encoded), played.place, played.state)
        self.branch = played.place.branch if branch is None else branch
        self.viewer = viewer
        self.ids = self.history.line(self.branch)[: None if last is None else last + 1]
        self.snapshots = Snapshots(encounter.library)
        self._near: tuple[int, Snapshot] = played.place.head, played.state
        self._shown: tuple[int, LiveView] | None = None
        self._new: dict[int, Newcomers] = {}  # By position, for the turns looked at so far.

    @classmethod
    def as_played(cls, encounter: Encounter, viewer: Viewer = GM) -> "LineOfPlay":
        """The steps that lead to where the fight stands, without those that were undone."""
        return cls(encounter, viewer=viewer, last=encounter.history.depth)

    @property
    def last(self) -> int:
        return len(self.ids) - 1

    @cached_property
    def marks(self) -> Mapping[int, Mark]:
        marks: dict[int, Mark] = {}
        for position in range(1, len(self.ids)):
            if found := _KEY_EVENT.findall(self._encoded(position)):
                kinds = [_mark_for(kind.decode(), status.decode()) for kind, status in found]
                mark = gravest(kinds) if self.viewer.gm else mark_of(self.entries(position))
                if mark:
                    marks[position] = mark
        return marks

    def step(self, position: int) -> Step | None:
        return self.history.step(self.ids[position]) if position else None

    def command(self, position: int) -> str:
        """As it may be shown: a secret declaration stays secret."""
        step = self.step(position)
        return discreet(step.command, self._system(position).vocabulary) if step else ""

    def amendables(self, position: int) -> list[Amendable]:
        step = self.step(position)
        return amendables(step, self.fight(position)) if step else []

    def moment(self, position: int) -> Moment:
        step = self.step(position)
        return step.moment if step else Moment(0, 0.0, 0)

    def entries(self, position: int) -> Sequence[Entry]:
        step = self.step(position)
        if step is None:
            return []
        if self.viewer.gm:
            return step.log
        return [shown for _, shown in self.public_entries(position)]

    def public_entries(self, position: int) -> list[tuple[Entry, Entry]]:
        """Each that players may read: as it is stored, and as they read it."""
        if (step := self.step(position)) is None:
            return []
        newcomers, told = self._newcomers(position), []
        for entry in step.log:
            is_older = entry.names is None and bool(newcomers.hidden)
            named = with_names(entry, self.state(position)) if is_older else entry
            if text := public_wording(named, newcomers):
                when, event, names = entry.public_when or entry.when, entry.event, entry.names
                if names is not None and not names.keys() >= set(fighters_in(event)):
                    event = None  # It would say who "something" was.
                shown = Entry(when=when, text=text, public=text, event=event, names=names)
                told.append((entry, shown))
        return told

    def may_mention(self, position: int, text: str) -> bool:
        if position == ORIGIN:
            return False
        if not self.viewer.gm:
            return True  # Their wording may differ from what is stored.
        escaped = text.replace("\\", "\\\\").replace('"', '\\"')
        return escaped in self._encoded(position).decode(errors="replace").casefold()

    def fight(self, position: int) -> AnyFight:
        return self.view(position).fight

    def state(self, position: int) -> Snapshot:
        step_id = self.ids[position]
        self._near = step_id, self.history.state_at(step_id, *self._near)
        return self._near[1]

    def view(self, position: int) -> LiveView:
        if self._shown is None or self._shown[0] != position:
            fight = self.snapshots.fight_from(self._state_to_show(position))
            if not self.viewer.gm and position:
                self._newcomers(position).disguise(fight)
            self._shown = position, LiveView(fight, self.viewer)
        return self._shown[1]

    def _state_to_show(self, position: int) -> Snapshot:
        """Before the first step there is no game, so it is that step's with nobody in it."""
        if position == ORIGIN and self.last:
            return {**self.state(1), "state": {}}
        return self.state(position)

    def encounter_at(self, position: int) -> Encounter:
        """An unsaved encounter that stands at this position."""
        place = self.history.place._replace(head=self.ids[position], branch=self.branch)
        history = History(list(self.history.encoded), place, self.state(position))
        return Encounter(self.snapshots.library, history)

    def trails(self, position: int) -> Sequence[Trail]:
        """The last few moves of each who is standing, in this round and the one before."""
        standing = self.view(position).fighters.items()
        tokens = {fighter.id: token for token, fighter in standing if fighter.takes_turns}
        latest = list(islice(self._moves_back_from(position), TRAIL_MOVES_IN_ALL))
        moves: dict[str, list[Trail]] = {}
        for move in reversed(latest):
            if token := tokens.get(move.who):
                path = [self.viewer.by_eye(point) for point in move.path]
                moves.setdefault(token, []).append(Trail(token, path))
        return [trail for trails in moves.values() for trail in trails[-TRAIL_MOVES:]]

    def _moves_back_from(self, position: int) -> Iterator[Moved]:
        """Trails fade by moves seen and not by steps, which would count the secret ones."""
        since = self.moment(position).round - 1
        for place in reversed(range(bisect_right(self._steps_with_moves, position))):
            earlier = self._steps_with_moves[place]
            if self.moment(earlier).round < since:
                return
            for entry in reversed(self.entries(earlier)):
                if isinstance(entry.event, Moved) and round_of(entry) >= since:
                    yield entry.event

    @cached_property
    def _steps_with_moves(self) -> list[int]:
        return [each for each in range(1, len(self.ids)) if _A_MOVE in self._encoded(each)]

    def place_bookmarks(self, bookmarks: Iterable[Bookmark]) -> dict[int, str]:
        """The comments of those that lie on this line, by position."""
        comments = {each.step: each.comment for each in bookmarks}
        return {at: comments[each] for at, each in enumerate(self.ids) if each in comments}

    def rules_changed(self, position: int) -> bool:
        """Whether the figures worked out for this step may differ from those seen at the time."""
        step = self.step(position)
        return step is not None and step.version != self._system(position).version

    def _newcomers(self, position: int) -> Newcomers:
        if position not in self._new:
            first = last = position
            while first > 1 and not self._begins_a_turn(first):
                first -= 1
            while last < self.last and not self._begins_a_turn(last + 1):
                last += 1
            steps = [self.history.step(step_id) for step_id in self.ids[first : last + 1]]
            self._new |= dict(enumerate(newcomers_of(steps), first))
        return self._new[position]

    def _begins_a_turn(self, position: int) -> bool:
        return begins_a_turn(self.moment(position - 1), self.moment(position))

    def _system(self, position: int) -> AnySystem:
        return self.snapshots.library.system(self.state(position)["system"])

    def _encoded(self, position: int) -> bytes:
        return self.history.encoded[self.ids[position] - 1]


class LineReadWhole(LineOfPlay):
    """For an export, which goes through every step several times. It keeps them all."""

    def __init__(
        self,
        encounter: Encounter,
        branch: int | None = None,
        viewer: Viewer = GM,
        last: int | None = None,
    ) -> None:
        super().__init__(encounter, branch, viewer, last)
        self.history.most_decoded = len(self.history.encoded)
        self._entries: dict[int, Sequence[Entry]] = {}

    def entries(self, position: int) -> Sequence[Entry]:
        if position not in self._entries:
            self._entries[position] = super().entries(position)
        return self._entries[position]


def gravest(kinds: Iterable[str]) -> Mark | None:
    found = set(kinds)
    return next((mark for mark in reversed(MARKS) if mark in found), None)


def mark_of(entries: Sequence[Entry]) -> Mark | None:
    events = [entry.event for entry in entries if entry.event]
    return gravest(_mark_for(e.kind, e.status if isinstance(e, Fell) else "") for e in events)


def _mark_for(kind: str, status: str) -> str:
    """A change of status is a fall, an exit on foot, or no key moment."""
    return _BY_STATUS.get(status, "") if kind == "fall" else kind
