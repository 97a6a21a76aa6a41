"""Answering a player's action that waits for approval, or their proposal."""

from functools import partial

from screens.fight.seats.hosted_type import HostedFight
from screens.toolkit.modes.text_input import CommandLine, TextInput
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point
from tracker.hosting.approval import Approval
from tracker.hosting.host_files import Request


def in_words(hosted: HostedFight, request: Request) -> str:
    if request.kind == "proposal":
        return f"{request.player} proposes: {request.shown}"
    return f"{request.player} asks to {hosted.screen.in_units(request.shown)}"


def place_in_words(at: Point) -> str:
    return f"{round(at.x, 1):g},{round(at.y, 1):g}"


def allow(hosted: HostedFight) -> None:
    approval, request = _asked(hosted)
    line = approval.line_of(request) if request.kind == "action" else ""
    hosted.screen.run(line, by=partial(approval.allow, request))
    hosted.read()
    if request.kind == "proposal":
        hosted.screen.hint = f"{request.player} has your yes; what comes of it is yours to play"


def change(hosted: HostedFight) -> None:
    """The GM's own command is run in its place."""
    approval, request = _asked(hosted)
    screen = hosted.screen

    def submit(line: str) -> None:
        screen.run(line, by=partial(approval.change, request, line))
        hosted.read()

    line = approval.line_of(request) if request.kind == "action" else _as_an_action(hosted, request)
    screen.open(CommandLine(screen, submit, screen.table.complete, screen.history, line))


def refuse(hosted: HostedFight) -> None:
    _refuse(hosted, *_asked(hosted), reason="")


def refuse_with_reason(hosted: HostedFight) -> None:
    approval, request = _asked(hosted)
    about = f"Only {request.player} reads it. {in_words(hosted, request)}"
    submit = partial(_refuse, hosted, approval, request)
    hosted.screen.open(TextInput(hosted.screen, "No, because", submit, about=about))


def _refuse(hosted: HostedFight, approval: Approval, request: Request, reason: str) -> None:
    approval.refuse(request, reason)
    hosted.read()
    hosted.screen.close_all()
    hosted.screen.hint = f"{request.player} has your no"


def _as_an_action(hosted: HostedFight, request: Request) -> str:
    """`do` acts for whoever has the turn, so it is offered only in the player's own."""
    decider = hosted.table.fight.decider
    is_their_turn = decider and hosted.player_of(decider.id) == request.player
    return f"do {quote(request.text)} " if is_their_turn else ""


def _asked(hosted: HostedFight) -> tuple[Approval, Request]:
    approval, request = hosted.host.approval, hosted.request
    if approval is None or request is None:
        raise Refusal("No player is asking for anything")
    return approval, request
