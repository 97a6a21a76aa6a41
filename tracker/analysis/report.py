"""The after-action report: how each fighter fared."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.analysis.luck import Attacks
from tracker.analysis.recording import LineOfPlay
from tracker.analysis.replay_cursor import Cursor
from tracker.analysis.writeup import WriteUp, injuries_of, write_up
from tracker.engine.fight import AnyFight
from tracker.engine.log.entries import Attacked, Boosted, Event, Moved, Wounded
from tracker.engine.progress import counting
from tracker.engine.space.geometry import length_of
from tracker.engine.state import Status

MOST_READINGS = 240  # More than a chart can show.


class PoolReading(NamedTuple):
    position: int
    value: float
    most: float


@dataclass
class FighterRecord(Attacks):
    """One fighter's fight. Someone who was removed is given as they last stood."""

    name: str = ""
    side: str = ""
    status: Status = "active"
    removed: bool = False
    wounds: list[str] = field(default_factory=list)
    gauges: dict[str, str] = field(default_factory=dict)  # As they read at the end.
    pools: dict[str, list[PoolReading]] = field(default_factory=dict)
    attacked: int = 0
    struck: int = 0
    wounded: int = 0
    boosts: int = 0
    moved: float = 0.0

    @property
    def fate(self) -> str:
        return "removed" if self.removed else "standing" if self.status == "active" else self.status

    def changed(self, pool: str) -> bool:
        return len({reading.value for reading in self.pools.get(pool, [])}) > 1


class Report(NamedTuple):
    outcome: str  # The verdict, or the time at which an undecided fight stands.
    write_up: WriteUp
    steps: int
    fighters: list[FighterRecord]
    times: dict[str, int]  # The position at which the clock first read so, as the log writes it.

    @property
    def rounds(self) -> int:
        return self.write_up.rounds

    @property
    def pools(self) -> list[str]:
        """Those in which anyone's reading changed."""
        labels = dict.fromkeys(label for each in self.fighters for label in each.pools)
        return [label for label in labels if any(each.changed(label) for each in self.fighters)]


def report_on(line: LineOfPlay) -> Report:
    """The report on a line of play as the GM sees it."""
    records: dict[str, FighterRecord] = {}
    times: dict[str, int] = {}
    opening = Cursor(line).opening
    stride = math.ceil((line.last - opening + 1) / MOST_READINGS)
    roll: list[str] = []
    for position in counting(range(opening, line.last + 1), "step"):
        present = list(line.state(position).get("state", {}).get("combatants", {}))
        if position > opening and set(roll) - set(present):
            _read(line.fight(position - 1), position - 1, records)
        if present != roll or (position - opening) % stride == 0 or position == line.last:
            fight = line.fight(position)
            _read(fight, position, records)
            times.setdefault(fight.system.stamp(fight), position)
        roll = present
        for entry in line.entries(position):
            _count(entry.event, records)
    _add_what_the_start_spent(line, opening, records)
    for fighter_id, record in records.items():
        record.removed = fighter_id not in roll
    board = line.view(line.last).board
    fighters = [record for record in records.values() if record.name]
    outcome = board.verdict or board.clock
    return Report(outcome, write_up(line), line.last, fighters, times)


def _add_what_the_start_spent(
    line: LineOfPlay, opening: int, records: dict[str, FighterRecord]
) -> None:
    """The step that starts a fight may boost, so the pools begin as the set-up left them."""
    before: dict[str, FighterRecord] = {}
    if opening > 1:
        _read(line.fight(opening - 1), opening, before)
    for fighter_id in before.keys() & records.keys():
        for pool, (full,) in before[fighter_id].pools.items():
            readings = records[fighter_id].pools.get(pool)
            if readings and readings[0].value != full.value:
                readings.insert(0, full)


def _read(fight: AnyFight, position: int, records: dict[str, FighterRecord]) -> None:
    views = fight.system.views
    for fighter in fight.fighters:
        record = records.setdefault(fighter.id, FighterRecord())
        record.name, record.side, record.status = fighter.name, fighter.side, fighter.status
        record.wounds = injuries_of(fight, fighter)
        for column, gauge in zip(views.columns, views.gauges(fight, fighter), strict=True):
            record.gauges[column.title] = gauge.text
            readings = record.pools.get(column.title, [])
            if gauge.most and not (readings and readings[-1].position == position):
                readings.append(PoolReading(position, gauge.value, gauge.most))
                record.pools[column.title] = readings


def _count(event: Event | None, records: dict[str, FighterRecord]) -> None:
    def record(fighter_id: str) -> FighterRecord:
        return records.setdefault(fighter_id, FighterRecord())

    match event:
        case Attacked(who=who, target=target, chance=chance, hit=hit):
            record(who).add(chance, hit)
            record(target).attacked += 1
            record(target).struck += hit
        case Wounded(who=who):
            record(who).wounded += 1
        case Boosted(who=who):
            record(who).boosts += 1
        case Moved(who=who, path=path):
            record(who).moved += length_of(path)
