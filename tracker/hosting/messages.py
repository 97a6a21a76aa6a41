"""A seat's view and its menus, as the JSON that is sent."""

from collections.abc import Sequence
from typing import Any

from tracker.analysis.frozen_view import plain
from tracker.engine.history.diff import Snapshot
from tracker.engine.views.choices import Aim, Choice, Menu
from tracker.engine.views.forms import CommandForm
from tracker.hosting.host_files import Pointer, Request
from tracker.hosting.seat_view import SeatView, names_of


def view_as_json(seat: SeatView, panes: Snapshot) -> Snapshot:
    """The part that changes only with the fight."""
    suggestion = seat.suggestion
    return {
        "name": seat.name,
        "player": seat.player,
        "revision": str(seat.revision),
        "view": panes,
        "own": seat.own,
        "log": seat.log,
        "prompt": "question" if seat.is_asked else "turn" if seat.has_the_turn else None,
        "question": question_as_json(seat),
        "choices": choices_as_json(seat, seat.choices, []),
        "suggestion": suggestion
        and {"command": suggestion.command, "label": suggestion.label_and_odds},
    }


def with_pointers(view: Snapshot, pointers: Sequence[Pointer]) -> Snapshot:
    """They are markers like any other, so that whatever draws a map draws them."""
    markers = [each.marker._asdict() | {"at": list(each.at)} for each in pointers]
    board = view["board"]
    return view | {"board": board | {"markers": [*board["markers"], *markers]}}


def question_as_json(seat: SeatView) -> dict[str, Any] | None:
    if (question := seat.question) is None:
        return None
    return {
        "key": question.key,
        "who": question.who,
        "text": question.text,
        "own": seat.is_asked,
        "options": plain(question.options),
        "throw": question.throw and question.throw.model_dump(),
        "direction": question.direction,
    }


def choices_as_json(
    seat: SeatView, choices: Sequence[Choice], path: Sequence[str]
) -> list[dict[str, Any]]:
    return [
        {
            "id": choice.id,
            "key": choice.key,
            "label": choice.label,
            "detail": choice.odds_and_detail,
            "refusal": seat.refusal_of(choice),
            "about": seat.live.ids.get(choice.about or ""),
            "path": [*path, name],
            **_what_it_does(choice),
        }
        for name, choice in zip(names_of(choices), choices, strict=True)
    ]


def _what_it_does(choice: Choice) -> dict[str, Any]:
    does = choice.does
    if isinstance(does, Menu | Aim):
        return {"kind": "menu" if isinstance(does, Menu) else "aim", "title": does.title}
    if isinstance(does, CommandForm):
        return {"kind": "form", **plain(does)}
    return {"kind": "command", "command": does}


def request_as_json(request: Request) -> dict[str, Any]:
    fields = request.model_dump(include={"id", "kind", "text", "state", "answer"})
    return fields | {"words": request.in_words}
