"""Ending a fight in which only the fleeing are left on one side."""

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.commands import Commands
from tracker.engine.views.choices import RULING, Choice, Suggestion
from tracker.systems.wojac.common.sheet import Body, BodyFight

COMMANDS = Commands()


def routed(fight: BodyFight) -> list[Body]:
    """Once only one side still fights, those of the others who are fleeing."""
    sides = {each.side for each in fight.fighters if each.status == "active"}
    if len(sides) != 1:
        return []
    return [each for each in fight.fighters if each.status == "fleeing" and each.side not in sides]


@COMMANDS.declare("spare", in_fight=True)
def spare(fight: BodyFight) -> None:
    """Let the fleeing get away, once no other foe is left."""
    if not (runners := routed(fight)):
        raise Refusal("That is for when only the fleeing are left to fight")
    for runner in runners:
        fight.set_status(runner, "escaped")


def sparing_choices(fight: BodyFight) -> list[Choice]:
    return (
        [Choice("let them go", "spare", "the fleeing escape", by=RULING)] if routed(fight) else []
    )


def let_them_go(fight: AnyFight) -> Suggestion | None:
    """Once nobody is after any of them."""
    runners = routed(fight)
    are_clear = runners and not any(fight.system.threats(fight, each) for each in runners)
    return Suggestion("spare", "let them go") if are_clear else None
