"""Offensive Pressure and feints, kept apart for each attacker (lines 71-81)."""

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.rule_numbers.terms import source_of, taken_off
from tracker.systems.gezo.mobility.facing import is_behind
from tracker.systems.gezo.sheet import Assault, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import not_below_zero, stat


def riposte_against(fight: GezoFight, attacker: Fighter, target: Fighter) -> int:
    riposte = attacker.turn.riposte
    ready = riposte is not None and fight.state.turn == attacker.id
    return riposte.penalty if riposte and ready and riposte.target == target.id else 0


def reflex_against(fight: GezoFight, defender: Fighter, attacker: Fighter, riposte: int) -> Sum:
    assault = _being_answered(fight, attacker, defender) or attacker.turn.assaults.get(defender.id)
    feints = assault.feints * fight.rules.pressure.feint if assault else 0
    reflex = stat(fight, defender, "reflex").plus(
        Term("Offensive Pressure", -defender.pressure.get(attacker.id, 0)),
        Term("feints", -feints, source_of(fight.rules.pressure, "feint")),
        Term("Riposte", -riposte),
    )
    if fight.rules.mobility.behind and is_behind(fight, attacker, defender):
        reflex = reflex.plus(taken_off("from behind", fight.rules.mobility, "behind"))
    return not_below_zero(reflex)


def reflex_now(fight: GezoFight, defender: Fighter, attacker: Fighter) -> Sum:
    """Reflex against the attacker's next attack."""
    return reflex_against(fight, defender, attacker, riposte_against(fight, attacker, defender))


def assault_on(fight: GezoFight, attacker: Fighter, target: Fighter) -> Assault:
    """A blow out of turn builds no pressure, so its record is not kept."""
    if fight.state.turn != attacker.id:
        return _being_answered(fight, attacker, target) or Assault()
    return attacker.turn.assaults.setdefault(target.id, Assault())


def _being_answered(fight: GezoFight, attacker: Fighter, target: Fighter) -> Assault | None:
    waiting = fight.state.assaults.get(attacker.id)
    return waiting.get(target.id) if waiting else None


def note_evaded(fight: GezoFight, attacker: Fighter, target: Fighter) -> None:
    assault = assault_on(fight, attacker, target)
    assault.evaded, assault.caught = True, False


def note_caught(fight: GezoFight, attacker: Fighter, target: Fighter) -> None:
    """A graze, a block or a hit gives the defender their Reflex back."""
    assault = assault_on(fight, attacker, target)
    assault.evaded, assault.caught, assault.feints = False, True, 0
    if fight.rules.pressure.resets == "all":
        target.pressure.clear()
    target.pressure.pop(attacker.id, None)


def relieve(fight: GezoFight, attacker: Fighter, defender: Fighter) -> None:
    """A Perfect Parry eases the attacker's pressure, once in a turn."""
    assault = assault_on(fight, attacker, defender)
    if not assault.relieved and attacker.id in defender.pressure:
        left = defender.pressure.pop(attacker.id) - fight.rules.parry.relief
        if left > 0:
            defender.pressure[attacker.id] = left
    assault.relieved = True


def apply_pressure(fight: GezoFight, attacker: Fighter) -> None:
    """As a turn ends. On someone who has yet to answer its blows, the pressure waits for that."""
    assaults = attacker.turn.assaults
    for target in [each for each in fight.fighters if each.pressure or each.id in assaults]:
        assault = assaults.get(target.id)
        if assault and _awaits_answer(fight, attacker.id, target.id):
            fight.state.assaults.setdefault(attacker.id, {})[target.id] = assault
        else:
            _press(fight, attacker, target, assault)


def apply_pressure_once_answered(fight: GezoFight) -> None:
    state, everyone = fight.state, fight.state.combatants
    for attacker, assaults in list(state.assaults.items()):
        for target in [each for each in assaults if not _awaits_answer(fight, attacker, each)]:
            _press(fight, everyone[attacker], everyone[target], assaults.pop(target))
        if not assaults:
            del state.assaults[attacker]


def _awaits_answer(fight: GezoFight, attacker: str, target: str) -> bool:
    return any((each.attacker, each.target) == (attacker, target) for each in fight.state.coming)


def _press(fight: GezoFight, attacker: Fighter, target: Fighter, assault: Assault | None) -> None:
    """Pressure grows on those who slipped a turn's attacks, and lapses on those left alone."""
    if assault is None or not assault.real:
        if target.pressure.pop(attacker.id, None) and target.present:
            fight.log(f"{attacker.name}'s pressure on {target.name} lapses", public=True)
        return
    rules = fight.rules.pressure
    gained = (rules.per_turn if assault.evaded else 0) + rules.feint * assault.feints
    if gained and not assault.caught:
        total = target.pressure[attacker.id] = target.pressure.get(attacker.id, 0) + gained
        fight.log(f"{attacker.name}'s pressure on {target.name} is now {total}", public=True)


def lift_pressure(fight: GezoFight, fighter: Fighter) -> None:
    """Clear all the pressure on someone, and all that they have built."""
    fighter.pressure.clear()
    for other in fight.fighters:
        other.pressure.pop(fighter.id, None)
