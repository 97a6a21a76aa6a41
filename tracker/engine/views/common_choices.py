"""Pickers that several games have in common."""

from collections.abc import Callable, Iterable
from functools import partial

from tracker.engine.fight import Fight
from tracker.engine.fight_log import S
from tracker.engine.language.words import quote
from tracker.engine.rule_numbers.rules import R
from tracker.engine.state import Combatant, F
from tracker.engine.views.choices import Choice, Menu


def for_anyone(
    fight: Fight[S, F, R],
    title: str,
    choices_for: Callable[[Fight[S, F, R], F], list[Choice]],
    among: Iterable[F] | None = None,
) -> Menu:
    """Pick a fighter, and then one of their choices. Whoever's turn it is comes first."""

    def fighters() -> list[Choice]:
        living = (each for each in fight.fighters if each.status != "dead")
        offered = sorted(living if among is None else among, key=lambda f: f is not fight.active)
        return [
            Choice(
                each.name,
                Menu(each.name, partial(choices_for, fight, each)),
                about=each.id,
                by=each.id,
            )
            for each in offered
        ]

    return Menu(title, fighters)


def yielding(fighter: Combatant) -> str:
    """The command by which someone gives up."""
    return f"set {quote(fighter.name)}.status yielded"


def ways_out(fighter: Combatant, flee: str = "") -> list[Choice]:
    """To flee, or to turn back; and to yield. `flee` is the game's own command, if it has one."""
    status = f"set {quote(fighter.name)}.status"
    if fighter.status == "fleeing":
        turning = Choice("stand and fight", f"{status} active")
    else:
        turning = Choice("flee", flee or f"{status} fleeing", "away once out of range")
    return [turning, Choice("yield", yielding(fighter))]
