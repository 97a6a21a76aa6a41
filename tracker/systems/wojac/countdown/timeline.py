"""The timeline: the round from its top down to 0, with what was done and when each action ends."""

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
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter

LEGEND = {
    WOUNDED: "wounded",
    "→": "travel",
    "!": "attack",
    "▼": "lands",
    "×": "hit",
    "o": "miss",
    "░": "spent",
    "c": "change course",
    "f": "follow",
    "+": "action",
    "◆": "done",
    "…": "into next round",
    **EXITS,
}
IDLE = "·"
TONES: dict[str, Tone] = TIMELINE_TONES | {"◆": "accent", "…": "warn"}


def doing(fighter: Fighter, count: int, is_now: bool = False) -> str:
    """What a fighter will be at while this point passes, as things stand.

    A walk's end is foreseen afresh at anyone's turn, even a secret one, so the present ignores it.
    """
    if not fighter.takes_turns:
        return " "
    if (task := fighter.task) and count > task.ends:
        return "!" if task.blow else "c" if task.deed in ("circle", "stop") else "+"
    if (walk := fighter.walk) and (is_now or count > walk.ends):
        return "→" if count <= walk.resumes else "c"
    if count > fighter.allowance or count <= fighter.mp:
        return IDLE
    return "f" if fighter.following else "░"


def note_doings(fight: CountdownFight) -> None:
    """Remember what everyone is at, as the count is about to move."""
    if fight.quiet:
        return
    now = fight.state.count
    for fighter in fight.fighters:
        while fighter.doings and fighter.doings[-1][0] <= now:
            fighter.doings.pop()  # It was only foreseen.
        _note(fighter, now, doing(fighter, now, is_now=True))
        # The count need not stop where their round begins, and its next stop may be a secret turn.
        if fighter.allowance < now and not fighter.busy:
            _note(fighter, fighter.allowance, doing(fighter, fighter.allowance))


def _note(fighter: Fighter, count: int, glyph: str) -> None:
    if not fighter.doings or fighter.doings[-1][1] != glyph:
        fighter.doings.append((count, glyph))


def _cell(fight: CountdownFight, count: int, width: int) -> int:
    points = max(1, fight.state.points)
    return max(0, min(width - 1, (points - count) * width // points))


def heading(fight: CountdownFight, width: int) -> Line:
    """The count, over its place in the round, between the two ends where they fit."""
    if fight.state.phase == "setup":
        return []
    now, top = str(fight.state.count), str(fight.state.points)
    start = max(0, min(_cell(fight, fight.state.count, width), width - len(now)))
    after = max(0, width - start - len(now))
    before = top if start > len(top) else ""
    end = "0".rjust(after) if after > 1 else " " * after
    return [Span(before.ljust(start), "dim"), Span(now[:width], "accent"), Span(end, "dim")]


def _was_watched(fight: CountdownFight, fighter: Fighter, viewer: Viewer, count: int) -> bool:
    since = watched_from(fighter, viewer)
    return len(since) < 2 or since[0] < fight.state.round or count <= since[1]


def _marks(fight: CountdownFight, fighter: Fighter, viewer: Viewer) -> list[tuple[int, str]]:
    """By count. Where two share a cell, the later in this list is shown."""
    this_round = (time for time in wounded_at(fighter, viewer) if time[0] == fight.state.round)
    marks = [mark for mark in fighter.marks if _was_watched(fight, fighter, viewer, mark[0])]
    return [
        *(mark for mark in marks if mark[1] != FALLEN),
        *((time[1], WOUNDED) for time in this_round if len(time) == 2),
        *((count, exit_mark(fighter.status)) for count, glyph in marks if glyph == FALLEN),
    ]


def row(fight: CountdownFight, fighter: Fighter, viewer: Viewer, width: int) -> Line:
    state = fight.state
    if state.phase == "setup":
        return [Span(IDLE * width, "dim")]
    now, known = _cell(fight, state.count, width), viewer.knows(fighter)
    cells, blank = [], IDLE if fighter.takes_turns or fighter.marks else " "
    for cell in range(width):
        count = state.points - (2 * cell + 1) * state.points // (2 * width)
        if cell < now:
            past = [glyph for since, glyph in fighter.doings if since >= count]
            cells.append(
                past[-1] if past and _was_watched(fight, fighter, viewer, count) else blank
            )
        elif cell == now or known or not fighter.takes_turns:
            cells.append(doing(fighter, state.count if cell == now else count, cell == now))
        else:
            cells.append(IDLE)
    for count, glyph in _marks(fight, fighter, viewer):
        cells[_cell(fight, count, width)] = glyph
    if known and (action := fighter.task or fighter.walk):
        lands = "▼" if fighter.task and fighter.task.blow else "◆"
        cells[_cell(fight, action.ends, width)] = lands if action.ends >= 0 else "…"
    if fighter is fight.active and state.settled and cells[now] != WOUNDED:
        cells[now] = "▶"
    # How long someone is paying for would give away their points.
    shown = [IDLE if cell == "░" and not known else cell for cell in cells]
    return [Span(cell, TONES.get(cell, "plain")) for cell in shown]
