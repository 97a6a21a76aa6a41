"""What a sensible fighter does with a turn. A defence that the GM has set is left alone."""

from tracker.engine import walking
from tracker.engine.language.words import quote
from tracker.engine.numbers import percent
from tracker.engine.views.choices import Suggestion
from tracker.engine.views.common_choices import yielding
from tracker.systems.mud_d100.actions import why_not_stand
from tracker.systems.mud_d100.blood import rate_of, rounds_awake, why_not_bind
from tracker.systems.mud_d100.body import armour_at
from tracker.systems.mud_d100.defences import best_defence
from tracker.systems.mud_d100.dropped_weapons import lying_about, why_not_pick_up
from tracker.systems.mud_d100.fatigue import is_spent, why_not_breathe
from tracker.systems.mud_d100.odds import hit_chance, mean_injury
from tracker.systems.mud_d100.skills import Bout, bout_of, physical_penalty
from tracker.systems.mud_d100.state import D100Fight, Fighter
from tracker.systems.mud_d100.weapons import arms_named, can_wield, pick_weapon
from tracker.systems.mud_d100.words import REGIONS, ZONES

# A wound is bound in the face of the enemy only when this few rounds are left awake.
ROUNDS_TO_SPARE = 3
# A turn is worth spending on a dropped weapon that is this many classes better.
CLASSES_WORTH_A_TURN = 2


def suggest(fight: D100Fight) -> Suggestion | None:
    if (fighter := fight.active) is None:
        return None
    if why_not_stand(fight, fighter) is None:
        return Suggestion("stand", "get up")
    leaving = fighter.status == "fleeing" or (fighter.orders and fighter.orders.kind == "walk")
    if not leaving and (urgent := _urgent(fight, fighter)):
        return urgent
    return (
        walking.footwork(fight, fighter)
        or _change_defence(fight, fighter)
        or _attack(fight, fighter)
        or _use_the_lull(fight, fighter)
        or Suggestion("end", "end the turn")
    )


def _urgent(fight: D100Fight, fighter: Fighter) -> Suggestion | None:
    left = rounds_awake(fight.rules, fighter)
    if left is not None and 0 < left <= ROUNDS_TO_SPARE and (binding := _bind(fight, fighter)):
        return binding
    if is_spent(fight.rules, fighter):
        return _breathe(fighter)
    return _rearm(fight, fighter, CLASSES_WORTH_A_TURN) or _give_up(fight, fighter)


def _give_up(fight: D100Fight, fighter: Fighter) -> Suggestion | None:
    """Two sides that can only hope for a lucky roll would fight on for hours."""
    team = (each for each in fight.fighters if each.side == fighter.side and each.takes_turns)
    if fighter.orders or fight.decided or not all(_is_broken(fight, each) for each in team):
        return None
    return Suggestion(yielding(fighter), "yield, too hurt to fight on")


def _is_broken(fight: D100Fight, fighter: Fighter) -> bool:
    if not fighter.wounds:
        return False
    best = max(fighter.skill, fighter.unarmed, *fighter.skill_with.values())
    skill = best + physical_penalty(fighter).total
    return skill <= fight.rules.levels.least


def _use_the_lull(fight: D100Fight, fighter: Fighter) -> Suggestion | None:
    friends = [each for each in fight.fighters if each.side == fighter.side]
    friends.sort(key=lambda friend: -rate_of(fight.rules, friend))
    for friend in friends:
        if binding := _bind(fight, fighter, friend):
            return binding
    return _rearm(fight, fighter, 1) or _breathe(fighter)


def _bind(fight: D100Fight, binder: Fighter, patient: Fighter | None = None) -> Suggestion | None:
    patient = patient or binder
    if why_not_bind(fight, binder, patient):
        return None
    whose = "a" if patient is binder else f"{patient.name}'s"
    return Suggestion(f"bind {quote(patient.name)}", f"bind {whose} wound")


def _breathe(fighter: Fighter) -> Suggestion | None:
    return None if why_not_breathe(fighter) else Suggestion("breathe", "take a breather")


def _rearm(fight: D100Fight, fighter: Fighter, classes_better: int) -> Suggestion | None:
    """Someone else's weapon stays on the taker's sheet, so only the empty-handed take one."""
    held = pick_weapon(fight.rules, fighter)
    for lying in lying_about(fight, fighter) if held.bare or fighter.dropped else ():
        arms = arms_named(fight.rules, lying.owner, lying.weapon)
        better = lying.owner is fighter and arms.weapon_class >= held.weapon_class + classes_better
        usable = can_wield(fight.rules, fighter, arms)
        if (better or held.bare) and usable and why_not_pick_up(fight, fighter, lying) is None:
            return Suggestion(lying.command_for(fighter), f"pick up {lying.title_for(fighter)}")
    return None


def _change_defence(fight: D100Fight, fighter: Fighter) -> Suggestion | None:
    if fighter.player or not fighter.picks_defence:
        return None
    best = best_defence(fight, fighter)
    return None if best == fighter.defence else Suggestion("defend", f"change defence to {best}")


def _attack(fight: D100Fight, attacker: Fighter) -> Suggestion | None:
    if is_spent(fight.rules, attacker):
        return None
    bouts = [
        bout for foe in walking.targets(fight, attacker) for bout in _bouts(fight, attacker, foe)
    ]
    if not bouts:
        return None
    best = bouts[0] if len(bouts) == 1 else max(bouts, key=lambda bout: mean_injury(fight, bout))
    aiming = "" if best.zone == "middle" else f" {best.zone}"
    chance = "" if fight.quiet else percent(hit_chance(fight, best))
    name = best.defender.name
    return Suggestion(f"attack {quote(name)}{aiming}", f"attack {name}{aiming}", chance)


def _bouts(fight: D100Fight, attacker: Fighter, foe: Fighter) -> list[Bout]:
    """Aiming is worth weighing only against uneven armour."""
    bout = bout_of(fight, attacker, foe)
    uneven = len({armour_at(foe, region) for region in REGIONS}) > 1
    return [bout._replace(zone=zone) for zone in ZONES] if uneven else [bout]
