"""A post begins with its writer's answers to the blows that are coming (lines 29, 166-168)."""

from tracker.engine.actions.questions import Rule
from tracker.systems.gezo.offence.attack_resolution import hit_after_hit
from tracker.systems.gezo.offence.blows import Blow
from tracker.systems.gezo.offence.coming_blows import restored
from tracker.systems.gezo.offence.pressure import apply_pressure_once_answered
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import ComingBlow, GezoFight
from tracker.systems.gezo.turns.actions import why_locked


def answer_blows(fight: GezoFight, fighter: Fighter) -> Rule[None]:
    """Settle all that is coming at a fighter, as it was declared, unless someone cuts in."""
    state = fight.state
    while not state.cutting_in and (coming := _first_at(fight, fighter)):
        place = state.coming.index(coming)
        blow = restored(fight, state.coming.pop(place))
        if not fighter.on_the_field:
            continue
        could_go_on = _can_go_on(fight, blow.attacker)
        defence = yield from hit_after_hit(fight, blow, counters=True)
        if defence and defence.is_perfect_parry:
            _cut_short(fight, blow, place)
            if blow.attacker.turn.opened:
                blow.attacker.turn.no_offence = "was stopped by a Perfect Parry"
        elif could_go_on and not _can_go_on(fight, blow.attacker):
            _cut_short(fight, blow, place)
    apply_pressure_once_answered(fight)


def land_on_the_fallen(fight: GezoFight) -> Rule[None]:
    """Those who have left the fight will have no turn in which to answer."""
    for target_id in dict.fromkeys(each.target for each in fight.state.coming):
        if (target := fight.find(target_id)) and not target.present:
            yield from answer_blows(fight, target)


def _first_at(fight: GezoFight, fighter: Fighter) -> ComingBlow | None:
    return next((each for each in fight.state.coming if each.target == fighter.id), None)


def _can_go_on(fight: GezoFight, attacker: Fighter) -> bool:
    return attacker.present and not why_locked(fight, attacker)


def _cut_short(fight: GezoFight, blow: Blow, place: int) -> None:
    """Whatever the attacker declared after this blow is never made."""
    earlier, later = fight.state.coming[:place], fight.state.coming[place:]
    fight.state.coming = earlier + [each for each in later if each.attacker != blow.attacker.id]
    for each in later:
        if each.attacker == blow.attacker.id:
            lost = restored(fight, each)
            fight.log(f"{lost.title} at {lost.target.name} is cut short", public=True)
