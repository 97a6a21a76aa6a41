"""Some rest while others keep watch. The book has no watches, so these are the house's."""

from tracker.facade import (
    DURATION,
    FIGHTERS,
    RULING,
    SWITCH,
    Blank,
    Choice,
    CommandForm,
    Commands,
    duration,
    flag,
    listing,
    many,
    quote,
    regroup_winners,
    required,
    round_up,
    time_at_rest,
)
from tracker.systems.janus.checks import why_not_roll
from tracker.systems.janus.fatigue import HOUR, rest_everyone, sleep_needed
from tracker.systems.janus.state import Fighter, JanusFight

COMMANDS = Commands()


@COMMANDS.declare(
    "camp",
    required("seconds", DURATION, "DURATION"),
    flag("sleep"),
    flag("shifts"),
    many("named", FIGHTERS, "WATCHER..."),
)
def camp(
    fight: JanusFight,
    seconds: float,
    named: list[list[Fighter]],
    sleep: bool = False,
    shifts: bool = False,
) -> None:
    """Rest or sleep while those named keep watch: all the time, or an equal share in `shifts`."""
    watchers = list({each.id: each for matches in named for each in matches}.values())
    for watcher in watchers:
        fight.forbid(why_not_roll(watcher))
    has_shifts = shifts and len(watchers) > 1
    watch = seconds / len(watchers) if has_shifts else seconds

    verb, names = "sleeps" if sleep else "rests", listing(each.name for each in watchers)
    fight.log(f"The camp {verb} for {time_at_rest(fight, seconds)}", public=True)
    how = f" in shifts of {duration(round(watch))}" if has_shifts else ""
    fight.log(f"{names} {'keeps' if len(watchers) == 1 else 'keep'} watch{how}", public=True)
    regroup_winners(fight, seconds)
    fight.pass_time(seconds)
    rest_everyone(fight, seconds, sleep, {each.id: watch for each in watchers})
    if sleep and not has_shifts:
        fight.log(f"Still to sleep: {names}. A night without it is tire NAME LEVELS long")


def camp_choices(fight: JanusFight) -> list[Choice]:
    """The form opens on the shortest night in which the party, in shifts, all get their sleep."""
    awake = [each for each in fight.fighters if each.status == "active"]
    if not awake:
        return []
    sides = {each.side for each in awake if each.player} or {awake[0].side}
    party = [each for each in awake if each.side in sides]
    sleep = max(sleep_needed(fight.rules, each) for each in party)
    night = sleep * len(party) / max(1, len(party) - 1)
    blanks = [
        Blank("For", f"{round_up(night / HOUR)}h", "Such as 90m, or 9h."),
        Blank("Sleep", "on", "Otherwise it is only a rest.", SWITCH, "sleep"),
        Blank("In shifts", "on", "The watchers share the time equally.", SWITCH, "shifts"),
        *(Blank(f"{each.name} watches", "on", "", SWITCH, quote(each.name)) for each in party),
    ]
    return [Choice("with a watch…", CommandForm("Make camp", "camp", blanks), key="w", by=RULING)]
