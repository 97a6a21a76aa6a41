"""Tiring, resting and sleeping (lines 46-70)."""

from collections.abc import Mapping

from tracker.facade import (
    FIGHTERS,
    Commands,
    counted,
    duration,
    flag,
    quantise,
    required,
    round_up,
    whole,
)
from tracker.systems.janus.charts import follow_charts, levels_to_fall, penalty
from tracker.systems.janus.rules import JanusRules
from tracker.systems.janus.state import MOST, Fighter, JanusFight

COMMANDS = Commands()

MINUTE, HOUR = 60, 3600


@COMMANDS.declare(
    "tire", required("fighters", FIGHTERS, "NAME"), required("levels", whole(1, MOST)), flag("long")
)
def tire(fight: JanusFight, fighters: list[Fighter], levels: int, long: bool = False) -> None:
    """Mark levels of fatigue: short-term, or `long` for those that only sleep clears."""
    for fighter in fighters:
        _mark(fight, fighter, levels, long)
        follow_charts(fight, fighter)


def _mark(fight: JanusFight, fighter: Fighter, levels: int, long: bool) -> None:
    most = levels_to_fall(fight.rules)
    fighter.fatigue = min(most, fighter.fatigue + levels)
    if long:
        fighter.long_fatigue = min(most, fighter.long_fatigue + levels)
    fighter.rested = 0
    marked = counted(levels, "long-term level" if long else "level")
    _tell(fight, fighter, f"tires by {marked}")


def rest_needed(rules: JanusRules, fighter: Fighter) -> float | None:
    """The seconds that clear the worst short-term level, if there is one."""
    short = fighter.fatigue - fighter.long_fatigue
    if short <= 0:
        return None
    in_table = short <= len(rules.rest_minutes)
    return MINUTE * (rules.rest_minutes[short - 1] if in_table else rules.wake_minutes)


def sleep_needed(rules: JanusRules, fighter: Fighter) -> float:
    return HOUR * (rules.sleep_hours + fighter.long_fatigue)


def rest(fight: JanusFight, fighter: Fighter, seconds: float) -> None:
    """The worst level goes first. Time left over counts toward the next."""
    before = fighter.fatigue
    fighter.rested += seconds
    while (needed := rest_needed(fight.rules, fighter)) and fighter.rested >= needed:
        fighter.rested -= needed
        fighter.fatigue -= 1
    fighter.rested = quantise(fighter.rested) if needed else 0
    if fighter.fatigue < before:
        _tell(fight, fighter, f"recovers {counted(before - fighter.fatigue, 'level')}")


def sleep(fight: JanusFight, fighter: Fighter, seconds: float) -> None:
    """A full night clears everything. Each hour missed, or part of one, is a long-term level."""
    missed = round_up((sleep_needed(fight.rules, fighter) - seconds) / HOUR)
    if missed > 0:
        rest(fight, fighter, seconds)
        _mark(fight, fighter, missed, long=True)
        needed = duration(sleep_needed(fight.rules, fighter))
        fight.log(
            f"{fighter.name} slept too little, and now needs {needed}", public=fighter.numbers_or()
        )
    elif fighter.fatigue:
        fighter.fatigue = fighter.long_fatigue = fighter.rested = 0
        _tell(fight, fighter, "wakes rested")


def rest_everyone(
    fight: JanusFight, seconds: float, asleep: bool, on_watch: Mapping[str, float] | None = None
) -> None:
    """`on_watch` gives, by id, how much of the time each watcher is kept from resting."""
    times = []
    for fighter in fight.fighters:
        own_time = quantise(seconds - (on_watch or {}).get(fighter.id, 0))
        if fighter.status != "dead" and (own_time or not seconds):
            times.append(own_time)
            before = fighter.fatigue
            (sleep if asleep else rest)(fight, fighter, own_time)
            if fighter.fatigue != before:
                follow_charts(fight, fighter)
    if asleep and min(times, default=seconds) < (night := HOUR * fight.rules.sleep_hours):
        fight.log(f"Under {duration(night)} of sleep may cost more: tire NAME LEVELS long")


def _tell(fight: JanusFight, fighter: Fighter, change: str) -> None:
    tally = f"fatigue {fighter.fatigue}, penalty {penalty(fight.rules, fighter).total:g}"
    fight.log(f"{fighter.name} {change}: {tally}", public=fighter.numbers_or())
