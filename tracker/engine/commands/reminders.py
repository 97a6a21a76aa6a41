"""Private reminders, which fall due by the fight's clock."""

from tracker.engine import limits
from tracker.engine.durations import DURATION, time_in_play
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.arguments import keyword, many
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import TEXT, Kind
from tracker.engine.language.words import quote
from tracker.engine.numbers import quantise
from tracker.engine.state import Reminder
from tracker.engine.text import pick

COMMANDS = Commands()

SHORTEST_SECONDS = 0.001


def _texts(fight: AnyFight) -> list[str]:
    return list(dict.fromkeys(each.text for each in fight.state.reminders))


@COMMANDS.declare(
    "remind",
    many("words", TEXT, "TEXT"),
    keyword("in_", DURATION, "DURATION"),
    keyword("every", DURATION, "DURATION"),
    aside=True,
)
def remind(
    fight: AnyFight, words: list[str], in_: float | None = None, every: float | None = None
) -> None:
    """A private reminder: once, after a time, or again and again. `onward` stops for it."""
    text, wait = " ".join(words).strip(), in_ or every
    if wait is None or not text:
        raise Refusal('Say what and when, as in: remind "The roof falls" in=2r', "syntax")
    if min(wait, every or wait) < SHORTEST_SECONDS:
        raise Refusal("That time is too short for the clock to tell", "value")
    if len(fight.state.reminders) >= limits.REMINDERS:
        raise Refusal(f"A fight holds at most {limits.REMINDERS} reminders", "value")
    until, place = quantise(fight.state.seconds + wait), fight.system.place_in_round(fight)
    fight.state.reminders.append(Reminder(text=text, until=until, place=place, every=every))
    fight.state.reminders.sort(key=lambda each: each.until)
    again = f", and every {time_in_play(fight, every)}" if every else ""
    fight.log(f"Reminder set for {time_in_play(fight, wait)} from now{again}: {text}")


@COMMANDS.declare(
    "forget",
    many("words", Kind(TEXT.read, lambda fight: map(quote, _texts(fight))), "TEXT"),
    aside=True,
)
def forget(fight: AnyFight, words: list[str]) -> None:
    """Drop a reminder. The start of its text will do."""
    if not fight.state.reminders:
        raise Refusal("There are no reminders")
    text = pick("reminder", " ".join(words), _texts(fight))
    fight.state.reminders = [each for each in fight.state.reminders if each.text != text]
    fight.log(f"Reminder dropped: {text}")
