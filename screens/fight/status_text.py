"""Putting the fight into words: the log's tail, a digest, a recap, and the prompt."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice

from screens.fight.screen_type import FightScreen
from screens.panes.content import LogLine, log_line, verdict_line
from screens.toolkit.keys import shown
from tracker.engine.fight import AnyFight
from tracker.engine.fog.dormant_foes import dormant_among
from tracker.engine.log.entries import Entry
from tracker.engine.log.story import fold_moves
from tracker.engine.text import listing
from tracker.engine.views import choices_by_viewer
from tracker.engine.views.choices import Suggestion
from tracker.engine.views.elements import Line, Span, line
from tracker.engine.views.viewer import GM, Viewer
from tracker.table import Table

RECAP_NOTES = 3


def latest_lines(table: Table, count: int, viewer: Viewer) -> list[LogLine]:
    if viewer.gm:
        lines = _lines_for_the_gm(table)
    else:
        lines = (LogLine(each.when, each.text) for each in table.encounter.public_entries())
    return list(islice(lines, count))[::-1]


def _lines_for_the_gm(table: Table) -> Iterator[LogLine]:
    for step, group in groupby(table.encounter.entries(), key=lambda each: each[0]):
        entries = [entry for _, entry in group][::-1]
        yield from (log_line(entry, step) for entry in reversed(folded(table.fight, entries)))


def folded(fight: AnyFight, entries: Sequence[Entry]) -> Sequence[Entry]:
    """One step's entries with their movement folded. A step that only moves must still show."""
    names = {each.id: each.name for each in fight.fighters}
    return fold_moves(entries, names, fight.system.views.unit) or entries[-1:]


def recap(fight: AnyFight) -> list[Line]:
    """What a GM coming back to a fight needs to be reminded of."""
    views = fight.system.views
    lines = list(views.pending(fight, GM)) if fight.state.phase == "fighting" else []
    for fighter in fight.fighters:
        if fighter.takes_turns and (wounds := views.wounds(fight, fighter)):
            lines.append([Span(f"{fighter.name}: "), Span("; ".join(wounds), "warn")])
    for status in dict.fromkeys(each.status for each in fight.fighters if not each.takes_turns):
        names = listing(each.name for each in fight.fighters if each.status == status)
        lines.append(line(f"{status.capitalize()}: {names}", "dim"))
    return lines + [line(f"Note: {note}", "accent") for note in fight.state.notes[-RECAP_NOTES:]]


@lru_cache(maxsize=1)
def suggestion_for(fight: AnyFight) -> Suggestion | None:
    """Every frame shows it, and it may take a search to find. A fight on show never changes."""
    return choices_by_viewer.suggestion_for(fight, GM)


def is_exploring(fight: AnyFight) -> bool:
    """Whether the party has the field to itself, in fog, with someone still to meet."""
    if not (fight.state.fog.on and fight.state.phase == "fighting" and fight.decided):
        return False
    if not any(each.player and each.takes_turns for each in fight.fighters):
        return False
    return bool(dormant_among(fight.fighters)) or len({each.side for each in fight.fighters}) == 1


def status_lines(screen: FightScreen) -> list[Line]:
    """The prompt at rest: how things stand, and what Enter would do."""
    fight, board = screen.table.fight, screen.view().board
    if not screen.viewer.gm:
        question = screen.table.question
        return [
            line(
                f"This is all that players see. {screen.key_for('players_view')} goes back", "dim"
            ),
            line((question and question.public) or ""),
        ]
    if board.phase == "setup":
        return _setting_up(screen)
    if is_exploring(fight):
        return [verdict_line(board), _enter(screen, "march the party on", wrap_up="wrap up")]
    if board.verdict:
        wrap_up = _enter(screen, "wrap up: rest, keep the party, go on to the next fight")
        return [verdict_line(board), wrap_up]
    decider, suggestion = fight.system.decider(fight), suggestion_for(fight)
    first = [Span("▶ ", "accent"), Span(decider.name if decider else board.clock, "strong")]
    if decider:
        first.append(Span(" to act" if fight.active else " to decide"))
    if board.next_up and not screen.panes.shows_pending:
        first += [Span("   "), *board.next_up]
    return [first, _enter(screen, screen.in_units(suggestion.label_and_odds)) if suggestion else []]


def _setting_up(screen: FightScreen) -> list[Line]:
    fight = screen.table.fight
    sides = screen.view().board.sides
    if not sides:
        return [line("Nobody is here yet", "strong"), _enter(screen, "add the first fighter")]
    sizes = [f"{side} {sum(each.side == side for each in fight.fighters)}" for side in sides]
    first = [Span("Setting up", "strong"), Span(f"  {', '.join(sizes)}")]
    if len(sides) == 1:
        return [first, _enter(screen, "add the other side")]
    if not fight.system.plays_to_a_win:
        return [first, _enter(screen, "start the fight")]
    return [first, _enter(screen, "start the fight", simulate="see each side's chance")]


def _enter(screen: FightScreen, does: str, **others: str) -> Line:
    """What Enter does, and what other keys do, by their ids."""
    offers = {"suggested": does, **others}
    if screen.panes.focus == "log":
        offers = {
            "suggested": "open this line",
            "replay": "go back to it, to amend it",
            "reset_view": "leave the log",
        }
    return [
        span
        for key_id, words in offers.items()
        for span in (Span(f"  {shown(screen.key_for(key_id))} ", "accent"), Span(words))
    ]
