"""All that a seat's menus offer about one fighter, for a player who has tapped them."""

from collections.abc import Iterator, Sequence
from typing import Any

from tracker.engine.views.choices import Choice, Menu
from tracker.hosting.messages import choices_as_json
from tracker.hosting.seat_view import SeatView

MENUS_DEEP = 2  # Any deeper, and it is seldom wanted.


def choices_about(seat: SeatView, token: str) -> list[dict[str, Any]]:
    """In the menus' own order, but with those that are refused last."""
    found = _search(seat, token, seat.choices, [])
    return sorted(found, key=lambda choice: choice["refusal"] is not None)


def _search(
    seat: SeatView, token: str, choices: Sequence[Choice], path: Sequence[str]
) -> Iterator[dict[str, Any]]:
    for choice, sent in zip(choices, choices_as_json(seat, choices, path), strict=True):
        if sent["about"] == token:
            yield sent
        elif choice.about or choice.refusal or len(path) == MENUS_DEEP:
            continue
        elif isinstance(choice.does, Menu):
            yield from _search(seat, token, choice.does.choices(), sent["path"])
