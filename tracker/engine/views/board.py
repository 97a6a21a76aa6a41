"""Everything that the panes show, for one viewer.

The players' board is built from an allow-list, never by taking things out of the GM's.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import Literal, NamedTuple

from tracker.engine.actions.perform import verdict, verdict_is_public
from tracker.engine.commands.autopilot import describe_orders
from tracker.engine.durations import time_in_play
from tracker.engine.fight import AnyFight
from tracker.engine.fog.known_terrain import explored_areas
from tracker.engine.severity import IN_WORDS, Severity
from tracker.engine.space.geometry import Point, Rect
from tracker.engine.space.shapes import Diagonal
from tracker.engine.space.terrain import Layout, Patch
from tracker.engine.state import Combatant, Phase, Status
from tracker.engine.text import shorten, unaccented
from tracker.engine.views.elements import Column, Gauge, Line, Link, Marker, Ring, Span
from tracker.engine.views.known_fight import as_it_seems, own_eyes
from tracker.engine.views.viewer import Viewer

SPARE_MARKS = ascii_uppercase + ascii_lowercase + "123456789"
_KEEPABLE = frozenset(SPARE_MARKS)
SECRET_WAY, OTHER_SECRET, ENTRANCE = "$", "?", "<"


class Token(NamedTuple):
    """A fighter, as far as anyone who can see them knows."""

    id: str
    name: str
    mark: str  # The one character that stands for them on the map.
    side: str
    status: Status
    at: Point
    player: bool
    hidden: bool
    conditions: Sequence[str]
    severity: Severity = "none"
    wounds: Sequence[str] = ()  # In the game's own terms.


def hurt_in_words(token: Token) -> str:
    """'gravely wounded'. Nothing is said of the unhurt or the dead."""
    return "" if token.status == "dead" else IN_WORDS[token.severity]


class Row(NamedTuple):
    """A fighter's line across the Timeline and Combatants panes."""

    timeline: Line
    gauges: Sequence[Gauge]


class Detail(NamedTuple):
    """What is shown of a fighter who is picked out."""

    sheet: Sequence[Line]
    rings: Sequence[Ring]
    orders: str


class Ground(NamedTuple):
    area: Rect
    glyph: str
    kind: str
    diagonal: Diagonal | None = None  # With this it is a line across the area.


class Board(NamedTuple):
    """The part that is cheap to make. Rows and details are made only for those on screen."""

    system: str
    clock: str
    phase: Phase
    verdict: str
    turn: str | None
    tokens: Sequence[Token]  # In the order of their turns.
    sides: Sequence[str]
    columns: Sequence[Column]
    legend: Mapping[str, str]
    pending: Sequence[Line]
    unit: Literal["metres", "tiles"] | None
    scene: str
    ground: Sequence[Ground]
    links: Sequence[Link]
    markers: Sequence[Marker]
    explored: Sequence[Rect] | None = None  # With fog on, the ground that players know.
    has_map: bool = True
    in_feet: bool = False  # Whether the game's own distances are.
    next_up: Line = ()  # The first of `pending`, unless that only tells of the last exchange.


class LiveView:
    """A fight as one viewer may see it."""

    def __init__(self, fight: AnyFight, viewer: Viewer) -> None:
        self.fight = fight
        self.viewer = viewer
        self.views = fight.system.views
        self.seeming = as_it_seems(fight, viewer)
        self._own_eyes = own_eyes(fight, viewer)
        # Players' ids count only those they can see, or a gap would betray someone hidden.
        seen = [fighter for fighter in self.seeming.fighters if viewer.sees(fighter)]
        if fight.state.fog.on:
            # The party then keeps its marks and its colour, whoever comes into view.
            seen.sort(key=lambda fighter: not fighter.player)
        self.fighters: dict[str, Combatant] = {
            fighter.id if viewer.gm else f"p{number}": fighter
            for number, fighter in enumerate(seen, 1)
        }
        self.ids = {fighter.id: shown for shown, fighter in self.fighters.items()}
        self.board = self._board()

    def heading(self, width: int) -> Line:
        return self.views.timeline_heading(self.seeming, width)

    def row(self, token_id: str, width: int) -> Row:
        fight, fighter = self.seeming, self.fighters[token_id]
        gauges = self.views.gauges(fight, fighter) if self.viewer.knows(fighter) else []
        return Row(self.views.timeline(fight, fighter, self.viewer, width), gauges)

    def detail(self, token_id: str) -> Detail:
        fight, fighter, viewer = self.seeming, self.fighters[token_id], self.viewer
        sheet = self.views.sheet(fight, fighter, viewer) if viewer.knows(fighter) else []
        target = fight.find(fighter.orders.target) if fighter.orders else None
        tells_orders = viewer.plays(fighter) and (target is None or viewer.sees(target))
        orders = describe_orders(fight, fighter) if tells_orders else ""
        rings = self.views.rings(fight, fighter, viewer)
        return Detail(sheet, [e._replace(centre=viewer.by_eye(e.centre)) for e in rings], orders)

    def relation(self, token_id: str, other_id: str) -> str:
        if not self.viewer.gm:
            return ""
        return self.views.relation(self.fight, self.fighters[token_id], self.fighters[other_id])

    def _board(self) -> Board:
        fight, views, viewer, ids = self.seeming, self.views, self.viewer, self.ids
        state = fight.state
        glyphs = tuple((name, kind.glyph) for name, kind in fight.system.terrain.items())
        tells_verdict = fight.decided and (viewer.gm or verdict_is_public(fight))
        links = [
            Link(ids[source], ids[target], tone)
            for source, target, tone in views.links(fight, viewer)
            if source in ids and target in ids
        ]
        to_come = [*views.pending(fight, viewer), *self._reminders()]
        return Board(
            system=fight.system.title,
            clock=self._clock(tells_verdict),
            phase=state.phase,
            verdict=verdict(fight) if tells_verdict else "",
            turn=ids.get(decider.id) if (decider := fight.decider) else None,
            tokens=self._tokens(),
            sides=list(dict.fromkeys(fighter.side for fighter in self.fighters.values())),
            columns=views.columns,
            legend={
                glyph: meaning
                for glyph, meaning in views.legend.items()
                if viewer.gm or glyph not in views.gm_glyphs
            },
            pending=[*to_come, *views.last_exchange(fight, viewer)],
            next_up=to_come[0] if to_come else (),
            unit=views.map_unit(fight),
            has_map=views.has_map(fight),
            in_feet=views.in_feet,
            scene=", ".join(f"{key}: {value}" for key, value in state.scene.items()),
            ground=_ground_of(state.terrain, glyphs),
            links=links,
            markers=[*_map_markers(fight), *self._markers()],
            explored=explored_areas(self.fight, self._own_eyes) if state.fog.on else None,
        )

    def _markers(self) -> list[Marker]:
        markers = self.views.markers(self.seeming, self.viewer)
        if self.viewer.gm:
            return markers
        if self.fight.state.fog.on:
            sight = self.fight.party_sight
            eyes = [*sight.eyes, *self._own_eyes]
            markers = [e for e in markers if any(sight.is_clear(eye, e.at) for eye in eyes)]
        return [_by_eye(each, self.viewer) for each in markers]

    def _reminders(self) -> list[Line]:
        state, lines = self.fight.state, list[Line]()
        for reminder in state.reminders if self.viewer.gm else ():
            left = reminder.until - state.seconds
            when = f"In {time_in_play(self.fight, left)}: " if left > 0 else "This round: "
            lines.append([Span(when, "accent"), Span(reminder.text)])
        return lines

    def _clock(self, tells_verdict: bool) -> str:
        state = self.fight.state
        if state.phase == "setup":
            return "Setting up"
        if tells_verdict and state.decided_in:
            return f"Round {state.decided_in}"
        return self.views.clock(self.seeming)

    def _tokens(self) -> list[Token]:
        marks = marks_of(list(self.fighters.values()))
        places = {fighter_id: place for place, fighter_id in enumerate(self.fight.state.order)}
        tokens = [self._token(*each) for each in zip(self.fighters, marks, strict=True)]
        return sorted(tokens, key=lambda token: places.get(self.fighters[token.id].id, len(places)))

    def _token(self, token_id: str, mark: str) -> Token:
        fighter = self.fighters[token_id]
        is_known = self.viewer.knows(fighter)
        severity = self.views.severity(self.fight, fighter) if is_known else fighter.seems
        return Token(
            id=token_id,
            name=fighter.name,
            mark=mark,
            side=fighter.side,
            status=fighter.status,
            at=self.viewer.by_eye(self.views.place(self.fight, fighter, self.viewer)),
            player=fighter.player,
            hidden=self.fight.state.combatants[fighter.id].hidden,
            conditions=self._conditions(fighter),
            severity=severity,
            wounds=self.views.wounds(self.fight, fighter)
            if is_known and severity != "none"
            else [],
        )

    def _conditions(self, fighter: Combatant) -> list[str]:
        labels = []
        for condition in fighter.conditions:
            if condition.secret and not self.viewer.gm:
                continue
            label = f"{condition.label} (secret)" if condition.secret else condition.label
            if condition.until is not None and self.viewer.knows(fighter):
                left = condition.until - self.fight.state.seconds
                label += (
                    f" {time_in_play(self.fight, left, brief=True)}" if left > 0 else " (ending)"
                )
            # By the ids, since they hold only those whom the viewer sees.
            if (edge := condition.edge) and edge.who in self.ids:
                label += f" until {self.fighters[self.ids[edge.who]].name}'s turn {edge.at}s"
            labels.append(label)
        if self.viewer.gm and fighter.unseen and not fighter.hidden:
            labels.append("unseen")
        if self.viewer.gm and fighter.public_name != fighter.name:
            labels.append(f"seen as {fighter.public_name}")
        if self.viewer.knows(fighter):
            labels += self.views.tags(self.fight, fighter)
        return labels


@lru_cache(maxsize=4)
def _ground_of(terrain: Layout, glyphs: tuple[tuple[str, str], ...]) -> Sequence[Ground]:
    by_kind = dict(glyphs)

    def glyph(patch: Patch) -> str:
        if patch.secret:
            return SECRET_WAY if patch.seems_a_wall else OTHER_SECRET
        return by_kind[patch.kind]

    return [Ground(each.area, glyph(each), each.name, each.diagonal) for each in terrain]


def _map_markers(fight: AnyFight) -> list[Marker]:
    notes, entrance = fight.state.map_notes, fight.state.entrance
    markers = [Marker(note.at, note.sign, shorten(note.text, 30)) for note in notes]
    return [*markers, Marker(entrance, ENTRANCE, "entrance")] if entrance else markers


def marks_of(fighters: Sequence[Combatant]) -> list[str]:
    """Whoever has a mark from an earlier fight keeps it."""
    keepers = {each.kept_mark: each.id for each in fighters if each.kept_mark in _KEEPABLE}
    marks = {fighter_id: mark for mark, fighter_id in keepers.items()}
    others = {each.id: each.name for each in fighters if each.id not in marks}
    marks.update(zip(others, choose_marks(list(others.values()), keepers), strict=True))
    return [marks[each.id] for each in fighters]


def choose_marks(names: Sequence[str], taken: Collection[str] = ()) -> list[str]:
    """A different character for each name while they last.

    The first kind of copies count 1, 2, 3 and the others a, b, c. Anyone else has an initial.
    """
    marks: list[str] = []
    free = dict.fromkeys(mark for mark in SPARE_MARKS if mark not in taken)
    first_kind = None
    for name in names:
        kind, _, number = name.rpartition(" ")
        if kind and number.isdecimal():
            first_kind = first_kind or kind
            wishes = [number, *ascii_lowercase] if kind == first_kind else list(ascii_lowercase)
        else:
            wishes = list(unaccented(name).upper())
        mark = next((wish for wish in wishes if wish in free), None) or next(iter(free), "?")
        free.pop(mark, None)
        marks.append(mark)
    return marks


@lru_cache(maxsize=1024)
def _by_eye(marker: Marker, viewer: Viewer) -> Marker:
    """Dropped things pile up in a long fight, and lie still."""
    return marker._replace(at=viewer.by_eye(marker.at))
