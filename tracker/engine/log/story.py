"""The log as a story: which entries matter most, and movement folded out of the way."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import groupby, pairwise

from tracker.engine.log.entries import Attacked, Entry, Fell, Moved, Ruled, Wounded, fighters_in
from tracker.engine.numbers import figure, round_half_up
from tracker.engine.space.geometry import length_of
from tracker.engine.text import counted

SHORTEST_TOLD = 0.995  # In metres or tiles. It reads as 1, and anything less is a shuffle.


class Weight(IntEnum):
    """How much an entry matters to someone who has only a moment to read."""

    MOVE = 0
    DETAIL = 1
    MISS = 2
    RULING = 3
    HIT = 4
    WOUND = 5
    FALL = 6  # Or a flight, a surrender, an escape or a return.


def weight_of(entry: Entry) -> Weight:
    match entry.event:
        case Fell():
            return Weight.FALL
        case Wounded():
            return Weight.WOUND
        case Attacked(hit=hit):
            return Weight.HIT if hit else Weight.MISS
        case Ruled():
            return Weight.RULING
        case Moved():
            return Weight.MOVE
    return Weight.DETAIL


def weightiest(entries: Sequence[Entry], most: int) -> list[Entry]:
    """At most so many, in the order they happened. Of two that weigh the same, the later stays."""
    ranked = sorted(range(len(entries)), key=lambda at: (weight_of(entries[at]), at), reverse=True)
    return [entries[at] for at in sorted(ranked[: max(0, most)])]


def causes_of(entries: Sequence[Entry], place: int) -> list[Entry]:
    """The hit and the wound that led to the wound or fall at this place in one action's entries."""
    victim, causes = fighters_in(entries[place].event), list[Entry]()
    for entry in reversed(entries[:place]):
        match entry.event:
            case Attacked(target=target, hit=True) if target in victim:
                return [entry, *causes]
            case Wounded(who=who) if who in victim and not causes:
                causes.append(entry)
    return causes


def fold_moves(entries: Sequence[Entry], names: Mapping[str, str], unit: str | None) -> list[Entry]:
    """The entries, with each run of a fighter's moves as one, and the shortest runs left out."""
    return [entry for _, entry in fold_moves_in_place(entries, names, unit)]


def fold_moves_in_place(
    entries: Sequence[Entry], names: Mapping[str, str], unit: str | None
) -> list[tuple[int, Entry]]:
    """The same, each with its place in `entries`. A run stands where its last move did."""
    told = [(at, entry) for at, entry in enumerate(entries) if not isinstance(entry.event, Moved)]
    for run in _runs(entries):
        moves = [entries[at] for at in run]
        distance = sum(_distance(move, unit) for move in moves)
        if distance >= SHORTEST_TOLD:
            told.append((run[-1], _as_one(moves, names, _length(distance, unit))))
    return sorted(told, key=lambda each: each[0])


def sentence(text: str) -> str:
    """An entry's wording, to be read among others in a paragraph."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def stamp_numbers(stamp: str) -> list[int]:
    """A stamp counts from the largest unit down: 'R3 s4' is [3, 4]."""
    return [int(number) for number in re.findall(r"[0-9]{1,9}", stamp)]


def round_of(entry: Entry) -> int:
    """By its own stamp, since the clock may move on within a step. It is 0 during set-up."""
    return next(iter(stamp_numbers(entry.when)), 0)


def _runs(entries: Sequence[Entry]) -> Iterator[list[int]]:
    """The places of one fighter's moves, until a hit, a fall or the end of the round.

    A move straight after being hit stands alone, since it may be the blow's doing.
    """
    for _, places in groupby(range(len(entries)), lambda at: round_of(entries[at])):
        under_way: dict[str, list[int]] = {}
        just_hit = None
        for at in places:
            event = entries[at].event
            if isinstance(event, Moved):
                if event.who == just_hit:
                    yield [at]
                else:
                    under_way.setdefault(event.who, []).append(at)
                just_hit = None
            elif weight_of(entries[at]) >= Weight.HIT:
                yield from (under_way.pop(who) for who in fighters_in(event) if who in under_way)
            if isinstance(event, Attacked):
                just_hit = event.target if event.hit else None
        yield from under_way.values()


def _as_one(moves: Sequence[Entry], names: Mapping[str, str], length: str) -> Entry:
    last = moves[-1]
    if len(moves) == 1:
        return last
    events = [move.event for move in moves if isinstance(move.event, Moved)]
    who = events[0].who
    name = (last.names or {}).get(who) or names.get(who, "Someone")
    return Entry(
        when=last.when,
        text=f"{name} moves {length}",
        event=Moved(who=who, path=[point for event in events for point in event.path]),
    )


def _distance(move: Entry, unit: str | None) -> float:
    path = move.event.path if isinstance(move.event, Moved) else []
    if unit == "tiles":
        return sum(round_half_up(length_of(leg)) for leg in pairwise(path))
    return length_of(path)


def _length(distance: float, unit: str | None) -> str:
    if unit == "tiles":
        return counted(round_half_up(distance), "tile")
    return f"{figure(distance, 1)} m"
