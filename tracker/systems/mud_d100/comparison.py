"""Comparing the attacker's success level with the defender's (lines 89-93)."""

from typing import NamedTuple

from tracker.systems.mud_d100.levels import Level
from tracker.systems.mud_d100.rules import Comparison
from tracker.systems.mud_d100.skills import Bout
from tracker.systems.mud_d100.words import Defence


class Outcome(NamedTuple):
    strike: int = 0  # The attacker's d6.
    counterstrike: int = 0  # The defender's.
    weapons_meet: bool = False
    both_failed: bool = False


def unopposed(table: Comparison, attack: Level) -> Outcome:
    dice = {Level.MF: table.ignored_mf, Level.MS: table.ignored_ms, Level.CS: table.ignored_cs}
    return Outcome(strike=dice.get(attack, 0))


def compare(table: Comparison, defence: Defence, attack: Level, answer: Level) -> Outcome:
    lead = attack - answer
    if attack.succeeded and lead > 0:
        left_open = defence == "counter" and not answer.succeeded
        return Outcome(strike=lead + (table.counter_extra if left_open else 0))
    if defence == "counter" and answer.succeeded:
        if lead < 0:
            return Outcome(counterstrike=-lead)
        dice = table.both_critical if answer is Level.CS else table.both_marginal
        return Outcome(strike=dice, counterstrike=dice)
    return Outcome(
        weapons_meet=defence == "block" and lead == 0 and attack is not Level.CF,
        both_failed=not (attack.succeeded or answer.succeeded),
    )


def block_hurts(table: Comparison, bout: Bout, answer: Level) -> bool:
    """Whether the defender, having met the weapon, paid for it with an arm."""
    if not bout.guard.bare or bout.weapon.bare or answer is Level.CS:
        return False
    return not (answer is Level.MS and bout.defender.unarmed >= table.bare_block_mastery)
