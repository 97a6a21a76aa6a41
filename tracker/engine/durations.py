"""Durations as they are typed and told. The length of a round depends on the game."""

import re

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.kinds import Kind
from tracker.engine.language.words import Word
from tracker.engine.numbers import DAY, duration, figure, quantise, round_up
from tracker.engine.text import counted, shorten

MINUTE = 60
MOST_ROUNDS_TOLD = 20


def _read_duration(fight: AnyFight, word: Word) -> float:
    a_round = fight.system.round_seconds(fight.rules)
    units = {"s": 1, "r": a_round, "m": 60, "h": 3600, "d": DAY}
    text = word.text.lower()
    part = r"([0-9]{1,12}(?:\.[0-9]+)?)([srmhd])"
    if not re.fullmatch(f"(?:{part})+", text):
        raise Refusal(f'"{shorten(word.text)}" is not a duration such as 3s, 2r, 8h or 2d', "value")
    seconds = sum(float(size) * units[unit] for size, unit in re.findall(part, text))
    if not 0 < seconds <= limits.DURATION_SECONDS:
        raise Refusal("A duration must be more than nothing and at most a year", "value")
    return seconds


DURATION = Kind(_read_duration)


def time_in_play(fight: AnyFight, seconds: float, brief: bool = False) -> str:
    """'3s' in a game that counts seconds. In another, '2 rounds' or '2r', or else whole minutes."""
    if fight.system.has_seconds:
        return duration(seconds)
    rounds = round_up(quantise(seconds / fight.system.round_seconds(fight.rules)))
    if rounds > MOST_ROUNDS_TOLD and seconds >= MINUTE:
        return duration(round_up(seconds / MINUTE) * MINUTE)
    return f"{figure(rounds)}r" if brief else counted(rounds, "round")


def time_at_rest(fight: AnyFight, seconds: float) -> str:
    """Nobody counts a rest of some minutes in rounds."""
    return time_in_play(fight, seconds) if seconds % MINUTE else duration(seconds)
