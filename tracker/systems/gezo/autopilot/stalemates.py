"""Fights that nobody can win. The rulebook has no end for them, so the autopilot gives up."""

from statistics import mean

from tracker.engine.views.choices import Suggestion
from tracker.engine.views.common_choices import yielding
from tracker.systems.gezo.damage.wounds import bearable, burden
from tracker.systems.gezo.mobility.run_plans import why_not_move
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, present_foes
from tracker.systems.gezo.stats import movement
from tracker.systems.gezo.turns.join_and_escape import threats_to

QUARTERS = 4


def _share_hurt(fight: GezoFight, fighter: Fighter) -> float:
    return min(1, burden(fighter) / bearable(fight, fighter)) if fighter.takes_turns else 1


def take_stock(fight: GezoFight) -> None:
    """As a round ends. Only a new low counts as headway, since wounds may heal as fast."""
    headway = False
    for fighter in fight.fighters:
        quarter = int(QUARTERS * _share_hurt(fight, fighter))
        gave_up = fighter.status in ("yielded", "escaped")
        headway |= (quarter > fighter.worst_quarter and not gave_up) or fighter.joins_in > 0
        fighter.worst_quarter = max(quarter, fighter.worst_quarter)
    if headway:
        fight.state.stalled = 0
    elif not _still_closing(fight):
        fight.state.stalled += 1


def _still_closing(fight: GezoFight) -> bool:
    present = [fighter for fighter in fight.fighters if fighter.present]
    moving = any(fighter.in_motion for fighter in present)
    return moving and not any(threats_to(fight, fighter) for fighter in present)


def is_desperate(fight: GezoFight, fighter: Fighter) -> bool:
    """Whether waiting is losing them the fight, so that even a fatal trade is worth its risk."""
    return fight.state.stalled > 0 and not fighter.orders and fighter.side == _worse_off(fight)


def give_up(fight: GezoFight, fighter: Fighter) -> Suggestion | None:
    """The side that is worse off runs if it is the faster, and yields if that fails."""
    patience, stalled = fight.rules.encounters.patience, fight.state.stalled
    if not 0 < patience <= stalled or fighter.orders:
        return None
    foes = present_foes(fight, fighter)
    if not foes or fighter.side != _worse_off(fight):
        return None
    pace = movement(fight, fighter).total
    faster = all(movement(fight, foe).total < pace for foe in foes)
    if faster and stalled < 2 * patience and fighter.status == "fleeing":
        return None
    if faster and stalled < 2 * patience and not why_not_move(fight, fighter):
        return Suggestion("escape", "break off a fight that nobody can win")
    return Suggestion(yielding(fighter), "yield a fight that nobody can win")


def _worse_off(fight: GezoFight) -> str:
    """Of the sides that are free to give up. On a tie, it is the one that lost the initiative."""
    free = {each.side for each in fight.fighters if each.present and not each.orders}

    def plight(side: str) -> float:
        return mean(_share_hurt(fight, each) for each in fight.fighters if each.side == side)

    sides = dict.fromkeys([*fight.state.sides, *fight.sides_left()])
    return max((side for side in reversed(sides) if side in free), key=plight)
