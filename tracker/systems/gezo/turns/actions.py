"""Actions, the two technique slots, and the reserves that techniques draw on (lines 34-44)."""

from tracker.engine.numbers import figure
from tracker.engine.text import counted
from tracker.systems.gezo.sheet import BOUND, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.words import Reserve

SLOTS: tuple[Reserve, ...] = ("physical", "spiritual")


def why_no_action(fighter: Fighter, needed: int = 1) -> str | None:
    if fighter.actions_left >= needed:
        return None
    if fighter.actions_left:
        return f"{fighter.name} needs {needed} Actions and has {fighter.actions_left}"
    return f"{fighter.name} has no Actions left this turn"


def why_no_offence(fight: GezoFight, fighter: Fighter) -> str | None:
    if fighter.turn.no_offence:
        return f"{fighter.name} {fighter.turn.no_offence}"
    return why_locked(fight, fighter)


def why_locked(fight: GezoFight, fighter: Fighter) -> str | None:
    if fighter.has(BOUND):
        return f"{fighter.name} is bound"
    if any(fighter.id in struggle.techniques for struggle in fight.state.struggles):
        return f"{fighter.name} is locked in a struggle; release gives it up"
    return None


def spend_action(fighter: Fighter, actions: int = 1) -> None:
    """Whatever the action is, it is the one that a Riposte was waiting for."""
    fighter.turn.spent += actions
    fighter.turn.riposte = None
    fighter.turn.chaining = False


def action_cost(fighter: Fighter, technique: Technique) -> int:
    if technique.phase == "chant":
        return max(1, fighter.actions)
    if "stratagem" in technique.tags or "link" in technique.tags:
        return 0
    fresh = technique.name not in fighter.turn.techniques
    return 0 if "chain" in technique.tags and fighter.turn.chaining and fresh else 1


def why_not_use(fighter: Fighter, *techniques: Technique) -> str | None:
    """Why these techniques cannot be used together now, as an attack and its Link are."""
    for technique in techniques:
        if "stratagem" in technique.tags and "strategist" not in fighter.perks:
            return f"A Stratagem needs the strategist perk, which {fighter.name} lacks"
        if "stratagem" in technique.tags and fighter.turn.stratagem:
            return f"{fighter.name} has used this turn's Stratagem"
    return (
        why_no_action(fighter, sum(action_cost(fighter, each) for each in techniques))
        or _why_no_slot(fighter, techniques)
        or why_not_afford(fighter, *techniques)
    )


def _why_no_slot(fighter: Fighter, techniques: tuple[Technique, ...]) -> str | None:
    if "transitionist" in fighter.perks:
        return None
    # A technique of equal costs goes into whichever slot the other leaves free.
    kinds = fighter.turn.slots + [each.kind for each in techniques if "stratagem" not in each.tags]
    for slot in SLOTS:
        if kinds.count(slot) > 1:
            return f"A second {slot} technique in a turn needs Transitionist"
    return "A third technique in a turn needs Transitionist" if len(kinds) > len(SLOTS) else None


def why_not_afford(fighter: Fighter, *techniques: Technique) -> str | None:
    for technique in techniques:
        if turns := fighter.cooldowns.get(technique.name):
            return f"{technique.name} is cooling down, and is ready in {counted(turns, 'turn')}"
    if fighter.turn.cost_free:
        return None
    for reserve in SLOTS:
        cost, left = sum(getattr(each, reserve) for each in techniques), fighter.left_in(reserve)
        if cost > left:
            return f"{fighter.name} needs {figure(cost)} {reserve} reserve and has {figure(left)}"
    return None


def pay(fighter: Fighter, technique: Technique) -> None:
    if technique.cooldown:
        fighter.cooldowns[technique.name] = technique.cooldown + 1  # This turn has yet to end.
    if not fighter.turn.cost_free:
        for reserve in SLOTS:
            fighter.draw_on(reserve, getattr(technique, reserve))


def spend_technique(fighter: Fighter, technique: Technique) -> None:
    turn = fighter.turn
    if actions := action_cost(fighter, technique):
        spend_action(fighter, actions)
    pay(fighter, technique)
    if "stratagem" in technique.tags:
        turn.stratagem = True
    else:
        turn.slots.append(technique.kind)
    turn.techniques.append(technique.name)
    turn.chaining = turn.chaining or "link" not in technique.tags
