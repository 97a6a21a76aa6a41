"""A player's action in words, such as 'attack Orc: stab to the belly' or 'move 3 m east'.

All that is said comes from the fight that is given. For a seat, that is the fight as it knows it.
"""

import re
from collections.abc import Mapping
from typing import Any

from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import find_fighter
from tracker.engine.fighters.sheets import keys_of
from tracker.engine.fighters.value_paths import with_new_key
from tracker.engine.language.arguments import Argument, bind
from tracker.engine.language.calls import Call
from tracker.engine.language.commands import Command
from tracker.engine.numbers import figure, round_half_up
from tracker.engine.space.geometry import Point, bearing
from tracker.engine.state import Combatant
from tracker.engine.text import counted, listing
from tracker.hosting.seat_view import SeatView

NEXT_TO = 1.5  # In the map's own unit.
ORDERS = {
    "walk": "keep walking to the spot {goal}",
    "attack": "keep attacking {target}",
    "hold": "hold this spot",
    "ambush": "wait for a chance to strike",
    "none": "have no lasting orders",
}
STATUSES = {"fleeing": "flee", "yielded": "yield", "active": "turn back and fight"}
_OPTIONAL_PART = re.compile(r"\[([^\]]*)\]")
_BLANK = re.compile(r"\{(\w+)\}")


class Action:
    """A call that a seat is permitted, read against one fight."""

    def __init__(self, call: Call, fight: AnyFight) -> None:
        self.command, self.fight = call.command, fight
        self.values = bind(call.command.arguments, call.arguments, fight, call.command.usage)

    @property
    def actors(self) -> list[Combatant]:
        """Those for whom it is given."""
        if self.command.name == "set":
            return [find_fighter(self.fight, self.values["path"].split(".")[0])]
        given = self.values.get(self.command.open_to or "")
        active = [self.fight.active] if self.fight.active else []
        return _all_of(Combatant, given) or active

    @property
    def actors_names(self) -> str:
        return listing(each.name for each in self.actors)

    @property
    def places(self) -> list[Point]:
        return _all_of(Point, list(self.values.values()))

    def in_words(self, tells_secrets: bool) -> str:
        command = self.command
        is_told = tells_secrets or not command.secret
        values = self.values.items() if is_told else ()
        # A flag is said by its name.
        texts = {name: self._text(name if value is True else value) for name, value in values}
        if command.name == "set":
            return self._setting(texts["value"])
        wording = ORDERS[texts["kind"]] if command.name == "order" else command.wording
        words = _filled(wording or _plain_wording(command), texts)
        return f"{words} in secret" if command.secret else words

    def _setting(self, value: str) -> str:
        key = with_new_key(self.fight, self.values["path"].split(".")[1:])[0].text.casefold()
        if key == "status":
            return STATUSES[value.casefold()]
        return f'set "{keys_of(self.fight.system.fighter_type)[key].title}" to {value}'

    def _text(self, value: Any) -> str:
        if points := _all_of(Point, value):
            return self._way_through(points)
        if fighters := _all_of(Combatant, value):
            return listing(each.name for each in fighters)
        if isinstance(value, list):
            return " ".join(map(self._text, value))
        if isinstance(value, str):
            return value.replace("_", " ")
        return figure(value) if isinstance(value, float) else str(getattr(value, "name", value))

    def _way_through(self, points: list[Point]) -> str:
        """'3 m east, then 1 m north, next to Orc'."""
        actors, end = self.actors, points[-1]
        starts = [actors[0].at, *points]
        way = ", then ".join(map(self._leg, starts, points))
        others = [e for e in self.fight.fighters if e.takes_turns and e not in actors]
        nearest = min(others, key=lambda each: each.at.distance_to(end), default=None)
        if nearest and nearest.at.distance_to(end) <= NEXT_TO:
            return f"{way}, next to {nearest.name}"
        return way

    def _leg(self, start: Point, end: Point) -> str:
        distance = start.distance_to(end)
        if self.fight.system.views.unit == "tiles":
            length = counted(round_half_up(distance), "tile")
        else:
            length = f"{figure(distance, 1)} m"
        return f"{length} {bearing(start, end)}" if distance else length


def told_to_the_seat(action: Action, seat: SeatView) -> str:
    """It says for whom, if the seat has several fighters."""
    words = action.in_words(tells_secrets=True)
    return f"{words} (as {action.actors_names})" if len(seat.viewer.own) > 1 else words


def told_to_the_gm(action: Action, player: str) -> str:
    """Players can glimpse the GM's screen, so a secret is not spelt out."""
    words = action.in_words(tells_secrets=False)
    return words if action.actors_names == player else f"{words} (as {action.actors_names})"


def _all_of(kind: type, value: Any) -> list[Any]:
    if isinstance(value, list):
        return [found for item in value for found in _all_of(kind, item)]
    return [value] if isinstance(value, kind) else []


def _plain_wording(command: Command) -> str:
    """For a command that gives none: its name and its arguments, but not whom it is for."""
    others = (each for each in command.arguments if each.name != command.open_to)
    return command.name + "".join(map(_plain_part, others))


def _plain_part(argument: Argument) -> str:
    blank = f"{{{argument.name}}}"
    if argument.form == "keyword":
        return f"[, {argument.key} {blank}]"
    return f"[, {blank}]" if argument.form == "flag" else f"[ {blank}]"


def _filled(wording: str, texts: Mapping[str, str]) -> str:
    """A part in brackets is left out unless all its blanks can be filled."""

    def part(found: re.Match[str]) -> str:
        return found[1] if all(name in texts for name in _BLANK.findall(found[1])) else ""

    kept = _OPTIONAL_PART.sub(part, wording)
    return _BLANK.sub(lambda blank: texts.get(blank[1], "…"), kept)
