"""The replay's own place in a recording. Moving it changes nothing else."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from tracker.analysis.recording import Mark, Recording, gravest
from tracker.engine.errors import Refusal
from tracker.engine.history.steps import Moment
from tracker.engine.log.entries import Entry
from tracker.engine.log.story import stamp_numbers
from tracker.engine.text import fold, shorten

Unit: TypeAlias = Literal["action", "turn", "segment", "round"]
Direction: TypeAlias = Literal[1, -1]

# None of these ever falls along a line of play, so each can be searched by halving.
_CLOCKS: dict[Unit, Callable[[Moment], float]] = {
    "turn": lambda moment: moment.turns,
    "segment": lambda moment: moment.seconds,
    "round": lambda moment: moment.round,
}
_SECONDS = {"s": 1, "m": 60, "h": 3600}


class RecordedLine(NamedTuple):
    position: int
    entry: Entry


class Cursor:
    def __init__(self, recording: Recording, position: int = 0) -> None:
        self.recording = recording
        self.position = 0
        self.go(position)

    @property
    def at_end(self) -> bool:
        return self.position == self.recording.last

    @property
    def opening(self) -> int:
        """Where the fight begins, or the end of a set-up that never became one."""
        return min(self._first("round", 1), self.recording.last)

    def go(self, position: int) -> None:
        self.position = max(0, min(position, self.recording.last))

    def step(self, unit: Unit, direction: Direction) -> None:
        """To the start of the next unit; or back to the start of this one, then the one before."""
        if unit == "action":
            self.go(self.position + direction)
        elif direction == 1:
            now = self._clock(unit, self.position)
            self.go(bisect_right(self._positions, now, key=lambda each: self._clock(unit, each)))
        elif self.position > 0:
            self.go(self._first(unit, self._clock(unit, self.position - 1)))

    def go_to_time(self, text: str) -> None:
        """Jump to a round (`r3`), a stamp of the log (`r3 s4`), a time (`90s`) or a step (`41`)."""
        typed = fold(text)
        if re.fullmatch(r"[0-9]{1,9}", typed):
            position = int(typed)
        elif re.fullmatch(r"([0-9]{1,9}(\.[0-9]+)?[smh])+", typed):
            parts = re.findall(r"([0-9.]+)([smh])", typed)
            position = self._first("segment", sum(float(n) * _SECONDS[unit] for n, unit in parts))
        elif found := re.fullmatch(r"r(?:ound)?([0-9]{1,9})(.*)", typed):
            position = self._stamped(int(found[1]), found[2])
        else:
            message = f'"{shorten(text)}" is not a time such as r3, r3 s4 or 90s, or a step number'
            raise Refusal(message, "value")
        if position > self.recording.last:
            raise Refusal(f"The fight never reaches {shorten(text)}", "value")
        self.go(position)

    def search(self, text: str, direction: Direction = 1) -> None:
        """Jump to the next log line that holds the text, going round at the ends."""
        recording, wanted = self.recording, text.casefold()
        count = recording.last + 1
        for distance in range(1, count + 1):
            position = (self.position + distance * direction) % count
            if recording.may_mention(position, wanted) and any(
                wanted in entry.text.casefold() for entry in recording.entries(position)
            ):
                self.go(position)
                return
        raise Refusal(f'No line of the log holds "{shorten(text)}"', "value")

    def go_to_key_moment(self, direction: Direction) -> None:
        ahead = [each for each in self.recording.marks if (each - self.position) * direction > 0]
        if not ahead:
            raise Refusal(
                f"No wound, fall, exit or boost comes {'later' if direction > 0 else 'earlier'}"
            )
        self.go(ahead[0] if direction > 0 else ahead[-1])

    def log(self, most: int) -> list[RecordedLine]:
        """The last lines that had been written by now."""
        lines: list[RecordedLine] = []
        for position in range(self.position, -1, -1):
            entries = self.recording.entries(position)
            lines += [RecordedLine(position, each) for each in reversed(entries)]
            if len(lines) >= most:
                break
        return lines[:most][::-1]

    def cell_of(self, position: int, width: int) -> int:
        """Where a position falls on a scrub bar."""
        return round(position * (width - 1) / max(1, self.recording.last))

    def position_of(self, cell: int, width: int) -> int:
        """The position under a cell of a scrub bar: its key moment, if it shows one."""
        marks = self.recording.marks
        here = {marks[each]: each for each in marks if self.cell_of(each, width) == cell}
        if mark := gravest(here):
            return here[mark]
        return round(cell * self.recording.last / max(1, width - 1))

    def scrub_marks(self, width: int) -> list[Mark | None]:
        """For each cell of a scrub bar, the gravest of the key moments in it."""
        cells: list[set[str]] = [set() for _ in range(width)]
        for position, mark in self.recording.marks.items():
            cells[self.cell_of(position, width)].add(mark)
        return [gravest(marks) for marks in cells]

    @property
    def _positions(self) -> range:
        return range(self.recording.last + 1)

    def _clock(self, unit: Unit, position: int) -> float:
        moment = self.recording.moment(position)
        # Setting up comes before the first segment, although the clock reads 0 in both.
        return _CLOCKS[unit](moment) if moment.round else -1

    def _first(self, unit: Unit, reading: float) -> int:
        return bisect_left(self._positions, reading, key=lambda each: self._clock(unit, each))

    def _stamped(self, number: int, rest: str) -> int:
        """The first step of a round, or its first entry whose stamp reads this or later."""
        first = self._first("round", number)
        if not rest:
            return first
        wanted = [number, *stamp_numbers(rest)]
        for position in range(first, self.recording.last + 1):
            for entry in self.recording.entries(position):
                if stamp_numbers(entry.when) >= wanted:
                    return position
        return self.recording.last + 1
