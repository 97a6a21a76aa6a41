"""What a fight leaves behind: the winners get up, get free and gather what they dropped."""

from tracker.engine.fight import AnyFight
from tracker.engine.state import Combatant
from tracker.engine.text import listing

# A shorter rest is only a pause for breath.
REGROUP_SECONDS = 60


def winners(fight: AnyFight) -> list[Combatant]:
    """Those still on the field whose side holds it, awake or not."""
    sides = fight.sides_left()
    if fight.state.phase == "setup" or len(sides) != 1:
        return []
    return [
        fighter
        for fighter in fight.fighters
        if fighter.side == sides[0] and fighter.status not in ("dead", "escaped")
    ]


def regroup_winners(fight: AnyFight, seconds_of_rest: float) -> None:
    was_fought = len({fighter.side for fighter in fight.fighters}) > 1
    if was_fought and seconds_of_rest >= REGROUP_SECONDS:
        for fighter in winners(fight):
            regroup(fight, fighter)


def regroup(fight: AnyFight, fighter: Combatant) -> None:
    """A winner is put to rights, as far as wounds allow."""
    had = list(fighter.conditions)
    fight.system.regroup(fight, fighter)
    end_passing_conditions(fight, fighter)
    ended = [each for each in had if not fighter.has(each.label)]
    for is_secret in (False, True):
        if labels := [each.label for each in ended if each.secret == is_secret]:
            fight.log(f"{fighter.name} is no longer {listing(labels, 'or')}", public=not is_secret)


def end_passing_conditions(fight: AnyFight, fighter: Combatant) -> None:
    """One that the GM has timed runs its course."""
    passing = fight.system.passing_conditions(fight, fighter)
    for condition in fighter.conditions:
        if condition.label in passing and condition.until is None:
            fighter.lose(condition.label)
