"""Trap techniques, which nothing public mentions until one is tripped (lines 280-281)."""

from itertools import pairwise

from tracker.engine.actions.questions import Rule
from tracker.engine.numbers import quantise
from tracker.engine.space.geometry import Point, Rect
from tracker.systems.gezo.mobility.tiles import is_free
from tracker.systems.gezo.offence.attack_means import by_technique
from tracker.systems.gezo.offence.attack_resolution import deliver
from tracker.systems.gezo.offence.blows import blow_at
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, Trap
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.techniques.effects import amounts_of, take_effect
from tracker.systems.gezo.techniques.summons import summon
from tracker.systems.gezo.turns import actions


def traps_of(fight: GezoFight, owner: Fighter) -> list[Trap]:
    return [trap for trap in fight.state.traps if trap.owner == owner.id]


def lay(fight: GezoFight, owner: Fighter, technique: Technique, at: Point | None) -> None:
    owner.turn.trap_actions += actions.action_cost(owner, technique)
    if "stratagem" not in technique.tags:
        owner.turn.trap_slots.append(technique.kind)
    had = {reserve: owner.left_in(reserve) for reserve in actions.SLOTS}
    actions.spend_technique(owner, technique)
    paid = {reserve: quantise(was - owner.left_in(reserve)) for reserve, was in had.items()}
    trap = Trap(owner=owner.id, technique=technique.model_copy(), at=at, paid=paid)
    fight.state.traps.append(trap)
    where = f"at {at}" if at else "for the next attacker"
    fight.log(f"{owner.name} secretly sets {technique.name} {where} ({technique.cost})")


def spring(fight: GezoFight, trap: Trap, victim: Fighter) -> Rule[None]:
    """Its harm goes to the victim, and its good to its owner."""
    owner, technique = fight.state.combatants[trap.owner], trap.technique
    fight.state.traps.remove(trap)
    text = f"{victim.name} trips {owner.name}'s Trap: {technique.name}"
    fight.log(text, public=True, about=[victim, owner])
    summon(fight, owner, technique, victim)
    if technique.is_hostile:
        yield from deliver(fight, blow_at(fight, owner, victim, by_technique(technique)), False)
    else:
        harms = "buff" in technique.effect and sum(amounts_of(fight, owner, technique).values()) < 0
        take_effect(fight, owner, technique, victim if harms else owner)


def spring_on_attacker(fight: GezoFight, attacker: Fighter, target: Fighter) -> Rule[None]:
    for trap in traps_of(fight, target):
        if trap.at is None and attacker.present and _lies_in_wait(fight, trap, attacker):
            yield from spring(fight, trap, attacker)


def first_on(
    fight: GezoFight, mover: Fighter, path: list[Point]
) -> tuple[Trap, list[Point]] | None:
    """The first trap that a run would trip, and the run as far as its tile."""
    laid = [
        (trap, trap.at)
        for trap in fight.state.traps
        if trap.at and _lies_in_wait(fight, trap, mover) and is_free(fight, trap.at, mover)
    ]
    if mover.altitude:
        return None
    for leg, (start, end) in enumerate(pairwise(path), 1):
        crossed = [
            (start.distance_to(at), index)
            for index, (_, at) in enumerate(laid)
            if at != start and Rect.around([at]).grown(0.49).crossing(start, end)
        ]
        if crossed:
            trap, at = laid[min(crossed)[1]]
            return trap, [*path[:leg], at]
    return None


def _lies_in_wait(fight: GezoFight, trap: Trap, fighter: Fighter) -> bool:
    owner = fight.state.combatants[trap.owner]
    return owner.present and owner.side != fighter.side
