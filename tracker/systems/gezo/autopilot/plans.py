"""A fighter's next move: free itself, mend, power up, close in, and press one foe."""

from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point
from tracker.engine.views.choices import Suggestion
from tracker.systems.gezo.autopilot.stalemates import give_up
from tracker.systems.gezo.autopilot.tactics import feint_or_strike, openness, ranked_blows
from tracker.systems.gezo.mobility.moves import within_grasp
from tracker.systems.gezo.mobility.run_plans import (
    beside,
    plan_run,
    refuge,
    tiles_left,
    why_not_move,
)
from tracker.systems.gezo.mobility.tiles import apart, foes_in_range, nearest_foe
from tracker.systems.gezo.offence.attack_means import longest_range, range_of
from tracker.systems.gezo.offence.blows import can_attack, why_out_of_reach
from tracker.systems.gezo.offence.clashes import locked_blows, struggle_of, weigh_clash
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, present_foes
from tracker.systems.gezo.techniques.define_and_use import why_not_begin, why_not_on
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.techniques.effects import amounts_of, healing_of
from tracker.systems.gezo.techniques.lasting import lasting_effects
from tracker.systems.gezo.techniques.traps import traps_of
from tracker.systems.gezo.techniques.wind_up import interrupter

END = Suggestion("end", "end the turn")


def suggest(fight: GezoFight, fighter: Fighter) -> Suggestion:
    if way_out := give_up(fight, fighter):
        return way_out
    if struggle := struggle_of(fight, fighter):
        losing = weigh_clash(fight, *locked_blows(fight, struggle, fighter)).lead <= 0
        return _prepare(fight, fighter) or (Suggestion("release", "give way") if losing else END)
    if fighter.status == "fleeing":
        return _run(fight, fighter, refuge(fight, fighter), "flee") or END
    if fighter.orders and fighter.orders.goal:
        return _run(fight, fighter, fighter.orders.goal, "run on") or END
    if not present_foes(fight, fighter):
        return END
    if within_grasp(fight, fighter):
        return Suggestion("pickup", "pick up the thrown weapon")
    return _prepare(fight, fighter) or _press(fight, fighter) or _idle(fight, fighter)


def _quarry(fight: GezoFight, fighter: Fighter) -> Fighter | None:
    """The most open foe within reach. Pressure lapses on one left alone, so it breaks a tie."""
    ordered = fight.find(fighter.orders.target) if fighter.orders else None
    if ordered is not None:
        return ordered if ordered.present else None
    held = [hold.held for hold in fight.state.holds if hold.holder == fighter.id]
    if engaged := {*fighter.turn.assaults, *held}:
        for foe in present_foes(fight, fighter):
            if foe.id in engaged:
                return foe
    span = _stride(fight, fighter) + longest_range(fight, fighter)
    near = foes_in_range(fight, fighter, span)
    if not near:
        return nearest_foe(fight, fighter)
    if len(near) == 1:
        return near[0]

    def appeal(foe: Fighter) -> tuple[float, int, int]:
        return openness(fight, fighter, foe), foe.pressure.get(fighter.id, 0), -apart(fighter, foe)

    return max(near, key=appeal)


def _stride(fight: GezoFight, fighter: Fighter) -> float:
    """The autopilot makes one run in a turn."""
    return 0 if fighter.turn.moved or _stays(fight, fighter) else tiles_left(fight, fighter)


def _stays(fight: GezoFight, fighter: Fighter) -> bool:
    holding = fighter.orders is not None and fighter.orders.kind == "hold"
    return holding or why_not_move(fight, fighter) is not None


def _run(fight: GezoFight, fighter: Fighter, goal: Point, label: str) -> Suggestion | None:
    if not _stride(fight, fighter) or not plan_run(fight, fighter, goal).goes:
        return None
    return Suggestion(f"move {goal}", label)


def _prepare(fight: GezoFight, fighter: Fighter) -> Suggestion | None:
    """Heal an injury, or start a buff, as the first thing of a turn."""
    if fighter.turn.techniques or fighter.turn.assaults or fighter.turn.riposte:
        return None
    for technique in fighter.techniques:
        if technique.is_hostile or technique.is_trap:
            continue
        if not technique.stands_alone or interrupter(fight, fighter, technique.phase):
            continue
        for ally in _in_need(fight, fighter, technique):
            if not why_not_on(fight, fighter, technique, ally):
                whom = "" if ally is fighter else f" {quote(ally.name)}"
                command = f"use {quote(technique.name)}{whom}"
                on = "" if ally is fighter else f" on {ally.name}"
                return Suggestion(command, f"use {technique.name}{on}")
    return None


def _in_need(fight: GezoFight, fighter: Fighter, technique: Technique) -> list[Fighter]:
    is_running = any(each.name == technique.name for each in lasting_effects(fight, fighter))
    if "summon" in technique.effect:
        return [] if is_running else [fighter]
    if "buff" in technique.effect:
        is_gain = sum(amounts_of(fight, fighter, technique).values()) >= 1
        return [fighter] if is_gain and not is_running else []
    if "heal" not in technique.effect or not healing_of(fight, fighter, technique):
        return []
    return [
        ally
        for ally in fight.fighters
        if ally.side == fighter.side and ally.present and any(w.is_injury for w in ally.wounds)
    ]


def _press(fight: GezoFight, fighter: Fighter) -> Suggestion | None:
    if not can_attack(fight, fighter) or (target := _quarry(fight, fighter)) is None:
        return None
    stride = _stride(fight, fighter)
    blows = ranked_blows(fight, fighter, target)
    for blow in blows:
        if not why_out_of_reach(fight, fighter, target, blow.means):
            return feint_or_strike(fight, blow)
        reach = range_of(fight, fighter, blow.means)
        if apart(fighter, target) <= reach + stride and (
            run := _close_in(fight, fighter, target, reach)
        ):
            return run
    return _close_in(fight, fighter, target, 1) if blows else None


def _close_in(fight: GezoFight, fighter: Fighter, target: Fighter, reach: int) -> Suggestion | None:
    goal = beside(fight, fighter, target, min(reach, apart(fighter, target)))
    if goal == fighter.at:
        goal = beside(fight, fighter, target)
    return _run(fight, fighter, goal, f"close on {target.name}")


def _idle(fight: GezoFight, fighter: Fighter) -> Suggestion:
    """What to do with an Action that no attack can use."""
    if fighter.jammed and fighter.actions_left:
        return Suggestion("unjam", f"clear the {fighter.jammed[0]}")
    if not traps_of(fight, fighter):
        for technique in fighter.techniques:
            usable = technique.is_trap and technique.stands_alone
            if usable and not why_not_begin(fight, fighter, technique):
                return Suggestion(f"use {quote(technique.name)}", f"set {technique.name}")
    return END
