"""Getting away from a fight."""

from tracker.engine.numbers import quantise
from tracker.engine.space.nearby import foes_within, is_crowded
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.terrain import can_touch
from tracker.systems.wojac.common.weapon_contact import longest_lunge
from tracker.systems.wojac.segments.state import SEGMENTS, Fighter, WojacFight


def threatened_by(fight: WojacFight, fighter: Fighter) -> list[Fighter]:
    """The foes who are after this fighter, or within a lunge."""
    near = {foe.id for foe in _lungers(fight, fighter)}
    return [
        foe
        for foe in fight.foes_of(fighter)
        if foe.id in near or foe.follows(fighter) or (foe.blow and foe.blow.target == fighter.id)
    ]


def _lungers(fight: WojacFight, fighter: Fighter) -> list[Fighter]:
    is_many = is_crowded(fight)
    near = foes_within(fight, fighter, longest_lunge(fight)) if is_many else fight.foes_of(fighter)
    return [foe for foe in near if foe.status == "active" and _can_lunge_at(fight, foe, fighter)]


def _can_lunge_at(fight: WojacFight, foe: Fighter, fighter: Fighter) -> bool:
    near = foe.distance_to(fighter) <= abilities_of(fight.rules, foe).lunge_reach
    return near and can_touch(fight, foe.at, fighter.at)


def check_escape(fight: WojacFight, fighter: Fighter) -> None:
    """Whoever stays out of reach for a round, with nobody gaining, has got away."""
    if fighter.status != "fleeing":
        fighter.lead, fighter.unchased = None, 0
        return
    foes = [foe for foe in fight.foes_of(fighter) if foe.status == "active"]
    lead = quantise(min((fighter.distance_to(foe) for foe in foes), default=0.0))
    stuck = abilities_of(fight.rules, fighter).stuck
    in_reach = stuck or _lungers(fight, fighter)
    gaining = fighter.lead is not None and lead < fighter.lead
    fighter.lead = lead
    fighter.unchased = 0 if foes and (in_reach or gaining) else fighter.unchased + 1
    if fighter.unchased >= SEGMENTS:
        fight.set_status(fighter, "escaped")
