"""The commands that only a seat has, and what a seat is offered as it types."""

from typing import NamedTuple, Protocol

from tracker.engine.encounter import Outcome
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import many, required
from tracker.engine.language.commands import Command, Commands
from tracker.engine.language.completion import Completion, complete
from tracker.engine.language.kinds import POINT, TEXT, Kind
from tracker.engine.space.geometry import Point
from tracker.hosting.permissions import players_keys
from tracker.hosting.seat_view import SeatView

PLAYER_COMMANDS = Commands()


class Listener(Protocol):
    """What these commands ask of the host."""

    def look(self, player: str | None) -> object: ...

    def point(self, player: str, place: Point | None) -> None: ...

    def propose(self, player: str, request_id: str, words: str) -> None: ...


class Speaker(NamedTuple):
    host: Listener
    player: str
    request_id: str


@PLAYER_COMMANDS.declare("look", looks=True)
def look(speaker: Speaker) -> Outcome:
    """All that the seat sees and is offered."""
    return Outcome(speaker.host.look(speaker.player))


@PLAYER_COMMANDS.declare("point", required("place", POINT, "X,Y"))
def point(speaker: Speaker, place: Point) -> Outcome:
    """Show the table a place on the map, for half a minute."""
    speaker.host.point(speaker.player, place)
    return Outcome()


@PLAYER_COMMANDS.declare("point off")
def point_off(speaker: Speaker) -> Outcome:
    """Stop pointing."""
    speaker.host.point(speaker.player, None)
    return Outcome()


@PLAYER_COMMANDS.declare("propose", many("words", TEXT, "TEXT"))
def propose(speaker: Speaker, words: list[str]) -> Outcome:
    """Put anything else to the GM, in words. No other player reads it."""
    if not (text := " ".join(words).strip()):
        raise Refusal("There is nothing to propose", "value")
    speaker.host.propose(speaker.player, speaker.request_id, text)
    return Outcome(lines=["The GM has your proposal"])


def _answers(seat: SeatView) -> list[str]:
    options = seat.question.options if seat.question else []
    return [each.word for each in options if each.refusal is None]


_ANSWERING = Commands()


@_ANSWERING.declare("answer", many("words", Kind(TEXT.read, _answers), "OPTION"))
def _answer() -> None:
    """Answer your question. A roll takes its faces (`85 52`), its total (`=137`) or `auto`."""


def seat_commands(seat: SeatView) -> list[Command]:
    games = [each for each in seat.fight.system.vocabulary if each.open_to]
    commands = [*games, *_ANSWERING, *PLAYER_COMMANDS] if seat.own else []
    return sorted(commands, key=lambda command: command.name)


def seat_completion(seat: SeatView, line: str) -> Completion:
    if not seat.own:
        return Completion(line, [], "")
    scopes = [
        (seat.fight.system.vocabulary, seat.known),
        (_ANSWERING, seat),
        (PLAYER_COMMANDS, None),
    ]
    found = complete(line, scopes, only=[each.name for each in seat_commands(seat)])
    if found.stem.casefold().split() != ["set"]:
        return found
    own = [seat.live.fighters[each].name.replace(" ", "") for each in seat.own]
    paths = {f"{name}.{key}" for name in own for key in players_keys(seat.fight)}
    return found._replace(words=[each for each in found.words if each.replace('"', "") in paths])
