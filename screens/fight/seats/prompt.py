"""The prompt and the title bar of a fight with seats: who is awaited, asking or pointing."""

from functools import partial

from screens.fight.seats.hosted_type import HostedFight
from screens.fight.seats.requests import in_words, place_in_words
from screens.fight.status_text import status_lines
from screens.toolkit.bars import draw_hint
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.keys import shown
from screens.toolkit.modes.question import paint_question
from tracker.engine.text import listing
from tracker.engine.views.elements import Line, Span
from tracker.hosting.host_files import Request

ANSWERS = {
    "allow": "allow",
    "change": "change",
    "refuse": "refuse",
    "refuse_with_reason": "refuse, saying why",
}


def title_note(hosted: HostedFight) -> Span | None:
    """It shows whatever is open."""
    if hosted.has_stopped:
        return Span(f"HOST STOPPED · {hosted.screen.key_for('seats')} starts it", "bad")
    if hosted.requests:
        players = list(dict.fromkeys(each.player for each in hosted.requests))
        return Span(f"{players[0]} asks" if len(players) == 1 else f"{len(players)} ask", "warn")
    if not (hosted.table.file and hosted.seating and hosted.seating.seats):
        return None
    saved = "saved · shared" if hosted.screen.is_shared else "saved"
    if hosted.is_live and hosted.status:
        here, seats = len(hosted.status.connected), len(hosted.seating.seats)
        return Span(f"{saved} · {here}/{seats} connected", "dim")
    return Span(f"{saved} · {hosted.screen.key_for('seats')} opens the seats", "dim")


def paint_prompt(hosted: HostedFight, canvas: Canvas, box: Box) -> None:
    screen = hosted.screen
    pointing = [f"{each.player} points at {place_in_words(each.at)}" for each in hosted.pointers]
    if pointing:
        draw_hint(canvas, box.row(-1), " · ".join(pointing))
    if request := hosted.request:
        _paint_request(hosted, request, canvas, box)
        return
    canvas.write_lines(box, _status_lines(hosted))
    canvas.on_click(box.row(1), partial(screen.press, screen.key_for("suggested")))


def awaited(hosted: HostedFight) -> str:
    """The players whom the table is waiting for, in words."""
    connected = hosted.status.connected if hosted.status else []
    players = hosted.waited_for()
    return listing(each if each in connected else f"{each} (not connected)" for each in players)


def _status_lines(hosted: HostedFight) -> list[Line]:
    screen, fight = hosted.screen, hosted.table.fight
    mark, players = Span("▶ ", "accent"), awaited(hosted)
    if question := hosted.table.question:
        first = [mark, Span(f"Waiting for {players}", "strong"), Span(f"   {question.text}")]
        return [first, _offer(hosted, "suggested", f"answer for {question.who}")]
    lines = status_lines(screen)
    if fight.state.phase != "fighting" or screen.view().board.verdict:
        return lines
    if players and fight.decider:
        is_namesake = hosted.waited_for() == [fight.decider.name]
        whose = "" if is_namesake else f"   {fight.decider.name} to act"
        first = [mark, Span(f"Waiting for {players}", "strong"), Span(whose)]
    elif hosted.is_live and not hosted.non_players.have_the_turn:
        first = [mark, Span("Waiting for you", "strong"), Span("   "), *_whose_turn(hosted)]
    else:
        first = [mark, *_whose_turn(hosted)]
    next_up = screen.view().board.next_up
    more = [Span("   "), *next_up] if next_up and not screen.panes.shows_pending else []
    return [[*first, *_running_note(hosted, bool(players)), *more], lines[1]]


def _whose_turn(hosted: HostedFight) -> Line:
    decider = hosted.table.fight.decider
    return [Span(f"{decider.name} to act" if decider else hosted.screen.view().board.clock)]


def _running_note(hosted: HostedFight, is_a_players_go: bool) -> Line:
    non_players = hosted.non_players
    if non_players.are_running:
        return _offer(hosted, "non_players", "pause the non-players")
    if non_players.why_paused:
        why = Span(f"  Paused: {non_players.why_paused}", "warn")
        return [why, *_offer(hosted, "non_players", "run on")]
    if hosted.table.fight.system.has_autopilot and not is_a_players_go:
        return _offer(hosted, "non_players", "let the non-players run")
    return []


def _offer(hosted: HostedFight, key_id: str, does: str) -> Line:
    return [Span(f"  {shown(hosted.screen.key_for(key_id))} ", "accent"), Span(does)]


def _paint_request(hosted: HostedFight, request: Request, canvas: Canvas, box: Box) -> None:
    screen = hosted.screen
    paint_question(canvas, box, in_words(hosted, request))
    x, y = box.x, box.y + 1
    for key_id, does in ANSWERS.items():
        start, x = x, canvas.write_line(x, y, _offer(hosted, key_id, does), box.right - x)
        canvas.on_click(Box(start, y, x - start, 1), partial(screen.press, screen.key_for(key_id)))
    if more := len(hosted.requests) - 1:
        canvas.write_right(box.right, y, f"{more} more", "dim")
