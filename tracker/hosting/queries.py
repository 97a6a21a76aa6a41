"""What a seat may ask for, besides its view: each request's body, and its reply."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import Field

from tracker.analysis.frozen_view import plain
from tracker.engine.errors import Refusal
from tracker.engine.language.kinds import read_point
from tracker.engine.state import Model
from tracker.engine.validation import validated
from tracker.engine.views.choices import Aim
from tracker.engine.views.forms import CommandForm
from tracker.engine.views.menu_entries import entries_within
from tracker.hosting import limits
from tracker.hosting.fighter_choices import choices_about
from tracker.hosting.host import Host
from tracker.hosting.messages import choices_as_json
from tracker.hosting.player_commands import seat_commands, seat_completion
from tracker.hosting.seat_view import GONE, SeatView

Json = dict[str, Any]


class Action(Model):
    line: str
    id: str = Field(pattern=r"^[A-Za-z0-9_-]{8,64}$")
    revision: str | None = Field(max_length=100)  # None is whatever the latest is.


class Place(Model):
    path: list[str] = Field(max_length=limits.MENU_DEPTH)


class AimedPlace(Place):
    at: tuple[float, float]


class FilledForm(Place):
    texts: dict[str, str]


class Subject(Model):
    token: str


class Draft(Model):
    line: Annotated[str, Field(max_length=limits.LINE_LENGTH)]


def act(host: Host, player: str | None, body: Any) -> Json:
    action = validated(Action, body)
    return host.act(player, action.line, action.id, action.revision)


def look(host: Host, player: str | None, body: Any) -> Json:
    return {"ok": True, "seat": host.look(player)}


def menu(host: Host, player: str | None, body: Any) -> Json:
    seat, path = host.view(player), validated(Place, body).path
    return {"ok": True, "choices": choices_as_json(seat, seat.menu_at(path), path)}


def about(host: Host, player: str | None, body: Any) -> Json:
    return {"ok": True, "choices": choices_about(host.view(player), validated(Subject, body).token)}


def fill(host: Host, player: str | None, body: Any) -> Json:
    filled = validated(FilledForm, body)
    if isinstance(form := host.view(player).choice_at(filled.path).does, CommandForm):
        return {"ok": True, "command": form.command(filled.texts)}
    raise Refusal(GONE, "name")


def stops(host: Host, player: str | None, body: Any) -> Json:
    aim = _aim_at(host.view(player), validated(Place, body))
    return {"ok": True, "stops": plain(aim.stops())}


def preview(host: Host, player: str | None, body: Any) -> Json:
    place = validated(AimedPlace, body)
    point = read_point("{:f},{:f}".format(*place.at)).quantised()
    return {"ok": True, "preview": plain(_aim_at(host.view(player), place).preview(point))}


def complete(host: Host, player: str | None, body: Any) -> Json:
    return {"ok": True, **plain(seat_completion(host.view(player), validated(Draft, body).line))}


def search(host: Host, player: str | None, body: Any) -> Json:
    """All that lies within the seat's menus, and its commands."""
    seat = host.view(player)
    entries = (choices_as_json(seat, [e.choice], e.above) for e in entries_within(seat.choices))
    commands = [{"name": e.name, "about": e.about, "usage": e.usage} for e in seat_commands(seat)]
    return {"ok": True, "choices": [choice for [choice] in entries], "commands": commands}


def _aim_at(seat: SeatView, place: Place) -> Aim:
    if isinstance(aim := seat.choice_at(place.path).does, Aim):
        return aim
    raise Refusal(GONE, "name")


QUERIES: Mapping[str, Callable[[Host, str | None, Any], Json]] = {
    each.__name__: each for each in (act, look, menu, about, fill, stops, preview, complete, search)
}
