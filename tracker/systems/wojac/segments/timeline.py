"""The timeline: what each fighter did in each segment, the present, and what is coming."""

from functools import lru_cache

from tracker.engine.numbers import round_up
from tracker.engine.views.elements import Line, Span, Tone
from tracker.engine.views.timeline_marks import (
    EXITS,
    FALLEN,
    WOUNDED,
    exit_mark,
    watched_from,
    wounded_at,
)
from tracker.engine.views.viewer import Viewer
from tracker.systems.wojac.common.views import TIMELINE_TONES
from tracker.systems.wojac.segments.points import segments_of_debt
from tracker.systems.wojac.segments.state import SEGMENTS, Fighter, WojacFight

LEGEND = {
    WOUNDED: "wounded",
    "×": "hit",
    "o": "miss",
    "→": "move",
    "!": "attack",
    "*": "spent PCr",
    "░": "no AP",
    "f": "follow",
    **EXITS,
    "X": "hit, and was wounded",
    "▼": "blow lands",
    "+": "action",
    "w": "wait",
    "↓": "PCr ends",
    "↑": "wound ends",
}
TONES: dict[str, Tone] = TIMELINE_TONES | {"X": "bad", "*": "accent", "↓": "warn", "↑": "good"}
PRIVATE = "░*↓↑"  # These would give away a fighter's points.


def _window(fight: WojacFight, width: int) -> range:
    """The segments shown, counted from the fight's first: this round, and around it if they fit."""
    round_began = fight.state.segments_gone // SEGMENTS * SEGMENTS
    first = max(0, round_began - min(SEGMENTS, (width - SEGMENTS) // 2))
    return range(first, first + width)


def heading(fight: WojacFight, width: int) -> Line:
    now, started = fight.state.segments_gone, fight.state.phase != "setup"

    def tone(segment: int) -> Tone:
        if segment == now and started:
            return "accent"
        return "plain" if segment // SEGMENTS == now // SEGMENTS else "dim"

    return [Span(str((segment + 1) % SEGMENTS), tone(segment)) for segment in _window(fight, width)]


def row(fight: WojacFight, fighter: Fighter, viewer: Viewer, width: int) -> Line:
    now = fight.state.segments_gone
    deeds = fighter.deeds.replace(FALLEN, exit_mark(fighter.status))
    glyphs = dict(enumerate(deeds, now + 1 - len(deeds)))
    if len(since := watched_from(fighter, viewer)) == 2:
        glyphs = {at: glyph for at, glyph in glyphs.items() if at >= _segment_of(*since)}
    if fighter.takes_turns:
        glyphs |= _coming(fight, fighter, viewer)
    for segment in _wounded_in(fighter, viewer):
        if (deed := glyphs.get(segment, "·")) not in EXITS:
            glyphs[segment] = "X" if deed == "×" else WOUNDED
    blank = "·" if fighter.takes_turns else " "
    cells = [glyphs.get(segment, blank) for segment in _window(fight, width)]
    if not viewer.knows(fighter):
        cells = ["·" if cell in PRIVATE else cell for cell in cells]
    return [_span_of(cell) for cell in cells]


@lru_cache(maxsize=64)
def _span_of(glyph: str) -> Span:
    return Span(glyph, TONES.get(glyph, "plain"))


def _wounded_in(fighter: Fighter, viewer: Viewer) -> set[int]:
    return {_segment_of(*time) for time in wounded_at(fighter, viewer) if len(time) == 2}


def _segment_of(round_number: int, segment: int) -> int:
    """Counted from the fight's first."""
    return (round_number - 1) * SEGMENTS + segment - 1


def _coming(fight: WojacFight, fighter: Fighter, viewer: Viewer) -> dict[int, str]:
    state, now = fight.state, fight.state.segments_gone
    coming = {now + ahead: "░" for ahead in range(1, min(60, segments_of_debt(fighter.ap)))}
    for boost in fighter.boosts:
        if boost.pcr:
            coming[now + round_up(boost.left)] = "↓"
            if round_up(boost.left) == SEGMENTS and fighter.deeds.endswith("·"):
                coming[now] = "*"
    for wound in fighter.wounds:
        if wound.left:
            coming[now + round_up(wound.left)] = "↑"
    attackers = [each for each in fight.fighters if each.blow and each.blow.target == fighter.id]
    if fighter.id == state.turn:
        coming[now] = "▶"
    elif any(viewer.sees(each) for each in attackers):
        coming[now if fighter.id in (*state.to_act, *state.waiting) else now + 1] = "▼"
    return coming
