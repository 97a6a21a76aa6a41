"""Reading the two charts: the pyramid of wounds and the ladder of fatigue (lines 46-85)."""

from math import isqrt

from tracker.facade import Status, Sum, Term, source_of
from tracker.systems.janus.rules import JanusRules
from tracker.systems.janus.state import Fighter, JanusFight


def pyramid(rows: int) -> int:
    """1 + 2 + ... + rows."""
    return rows * (rows + 1) // 2


def full_rows(number: int) -> int:
    """The inverse of `pyramid`, rounded down: 5 fills two rows, and 6 fills three."""
    return (isqrt(8 * max(0, number) + 1) - 1) // 2


def boxes_to_fall(rules: JanusRules) -> int:
    return pyramid(len(rules.wound_penalties) + 1)


def boxes_to_die(rules: JanusRules) -> int:
    return pyramid(len(rules.wound_penalties) + 2)


def levels_to_fall(rules: JanusRules) -> int:
    return len(rules.fatigue_penalties) + 1


def wound_penalty(rules: JanusRules, fighter: Fighter) -> int:
    """A row's penalty starts when its last box is marked."""
    return min(rules.wound_penalties[: full_rows(fighter.wounds)], default=0)


def fatigue_penalty(rules: JanusRules, fighter: Fighter) -> int:
    return min(rules.fatigue_penalties[: fighter.fatigue], default=0)


def penalty(rules: JanusRules, fighter: Fighter) -> Sum:
    return Sum.of(
        "Penalty",
        Term("wounds", wound_penalty(rules, fighter), source_of(rules, "wound_penalties")),
        Term("fatigue", fatigue_penalty(rules, fighter), source_of(rules, "fatigue_penalties")),
    )


def charted_status(rules: JanusRules, fighter: Fighter) -> Status | None:
    """What the charts make of someone, if it is worse than a penalty."""
    if fighter.wounds >= boxes_to_die(rules):
        return "dead"
    if fighter.wounds >= boxes_to_fall(rules) or fighter.fatigue >= levels_to_fall(rules):
        return "unconscious"
    return None


def follow_charts(fight: JanusFight, fighter: Fighter) -> None:
    """Fell someone or bring them round. The charts lift only what they themselves imposed."""
    due = charted_status(fight.rules, fighter)
    if fighter.status == fighter.felled:
        fight.set_status(fighter, due or "active")
    elif due and fighter.status != "dead":
        fight.set_status(fighter, due)
    fighter.felled = due
