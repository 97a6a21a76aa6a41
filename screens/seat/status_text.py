"""A seat's title bar and prompt: whose go it is, and what has become of the player's requests."""

from screens.panes.onlooker import status_line
from screens.seat.screen_type import SeatScreen
from screens.toolkit.keys import shown
from tracker.engine.text import listing, shorten
from tracker.engine.views.elements import Line, Span, Tone, line
from tracker.hosting.received_seat import OwnRequest, ReceivedSeat

LONGEST_NAME = 16
LONGEST_QUOTED = 60
OUTCOMES: dict[str, tuple[str, Tone]] = {
    "waiting": ("Waiting for the GM", "dim"),
    "allowed": ("The GM allowed", "good"),
    "changed": ("The GM ruled otherwise on", "warn"),
    "refused": ("The GM refused", "bad"),
    "lapsed": ("No longer waiting", "warn"),
}


def standing(screen: SeatScreen) -> Span:
    """For the title bar, which nothing covers."""
    seat = screen.seat
    if screen.trouble:
        return Span("OUT OF DATE", "bad")
    if seat.go and seat.is_awaited and not is_held(seat):
        return Span(f"YOUR {seat.go.kind.upper()}", "good")
    return Span(shorten(seat.player, LONGEST_NAME) if seat.player else "watching", "dim")


def is_held(seat: ReceivedSeat) -> bool:
    """Whether it is the GM who must decide this seat's turn."""
    waits = any(each.kind == "action" and each.state == "waiting" for each in seat.requests)
    return waits and seat.go is not None and seat.go.kind == "turn"


def outcome_of(screen: SeatScreen, request: OwnRequest, longest: int = LONGEST_QUOTED) -> Span:
    words, tone = OUTCOMES[request.state]
    reason = f" · {request.answer}" if request.answer else ""
    asked = screen.in_units(request.words) if request.kind == "action" else request.words
    return Span(f"{words}: {shorten(asked, longest)}{reason}", tone)


def status_lines(screen: SeatScreen) -> list[Line]:
    """The prompt at rest."""
    if screen.trouble:
        return [[], line(f"! {screen.trouble}", "warn")]
    return [_whose_go(screen), _what_to_do(screen)]


def _whose_go(screen: SeatScreen) -> Line:
    seat, board = screen.seat, screen.view().board
    first = list(status_line(board))
    if seat.go:
        first = [Span("▶ ", "accent"), Span("Your turn", "strong")]
        first.append(Span(f", as {seat.own_actor}" if seat.own_actor else ""))
        if not seat.is_awaited:
            first.append(Span(", which your orders will play", "dim"))
    elif (others := _others_awaited(seat)) not in ([], [seat.actor]):
        first.append(Span(f"   waiting for {listing(others)}", "dim"))
    if board.next_up and not screen.panes.shows_pending:
        first += [Span("   "), *board.next_up]
    return first


def _others_awaited(seat: ReceivedSeat) -> list[str]:
    awaited = (each for each in seat.seats if each.awaited and each.player != seat.player)
    return [each.player if each.connected else f"{each.player} (away)" for each in awaited]


def _what_to_do(screen: SeatScreen) -> Line:
    seat = screen.seat
    if screen.panes.focus == "log":
        return _offers(screen, suggested="open this line", reset_view="leave the log")
    waiting = [each for each in seat.requests if each.state == "waiting"]
    if seat.suggestion and not is_held(seat):
        return _offers(screen, suggested=screen.in_units(seat.suggestion.label))
    if waiting:
        more = f" (and {len(waiting) - 1} more)" if len(waiting) > 1 else ""
        return [Span("  "), outcome_of(screen, waiting[-1]), Span(more, "dim")]
    if seat.player and not seat.own:
        return line("  None of your fighters is in this fight", "dim")
    return []


def _offers(screen: SeatScreen, **offers: str) -> Line:
    """What some keys do, by their ids."""
    return [
        span
        for key_id, words in offers.items()
        for span in (Span(f"  {shown(screen.key_for(key_id))} ", "accent"), Span(words))
    ]


def why_not_now(seat: ReceivedSeat) -> str:
    """Why this seat has no turn to play."""
    board = seat.view.board
    if seat.player is None:
        return "This link only watches"
    if board.verdict:
        return "The fight is over"
    if board.phase != "fighting":
        return "The fight is not under way"
    if seat.question:
        is_own = seat.go is not None
        return "Answer first" if is_own else f"{seat.question.who} must answer first"
    return f"It is {seat.actor}'s turn" if seat.actor else "You have nothing to decide just now"
