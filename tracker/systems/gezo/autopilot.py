"""A fighter's next move: free itself, mend, power up, close in, and press one foe."""

from tracker.engine.choices import Suggestion
from tracker.engine.geometry import Point
from tracker.engine.language.words import quote
from tracker.systems.gezo import economy
from tracker.systems.gezo.areas import caught_in
from tracker.systems.gezo.attacks import why_not_feint
from tracker.systems.gezo.blows import (
    Blow,
    Reading,
    blow_at,
    impact_of,
    read,
    why_not_ready,
    why_out_of_reach,
)
from tracker.systems.gezo.casting import why_not_begin, why_not_on
from tracker.systems.gezo.clashes import locked_blows, struggle_of, weigh_clash
from tracker.systems.gezo.damage import armoured, harm_of
from tracker.systems.gezo.effects import potency
from tracker.systems.gezo.holds import grip_of
from tracker.systems.gezo.invoking import can_interrupt
from tracker.systems.gezo.marksmanship import accuracy_check, jam_check
from tracker.systems.gezo.means import CRUSH, basic_means, range_of, technique_means
from tracker.systems.gezo.mobility import within_grasp
from tracker.systems.gezo.naming import command_for
from tracker.systems.gezo.parries import weigh_parry
from tracker.systems.gezo.running import beside, plan_run, refuge, tiles_left, why_not_move
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, present_foes
from tracker.systems.gezo.techniques import Technique
from tracker.systems.gezo.tiles import apart
from tracker.systems.gezo.traps import traps_of
from tracker.systems.gezo.weighing import hurt
from tracker.systems.gezo.words import BandName, Region, title

END = Suggestion("end", "end the turn")

# Roughly the share of its damage that a blow in each band gets through a good defence.
TELLING: dict[BandName, float] = {
    "full-miss": 0.02,
    "near-miss": 0.15,
    "narrow": 0.25,
    "pressured": 0.6,
    "near-hit": 0.9,
    "full-hit": 1,
}
A_POINT_OF_RESERVE = 0.05  # In points of damage.


def suggest(fight: GezoFight, fighter: Fighter) -> Suggestion:
    if struggle := struggle_of(fight, fighter):
        losing = weigh_clash(fight, *locked_blows(fight, struggle, fighter)).lead <= 0
        return _prepare(fight, fighter) or (Suggestion("release", "give way") if losing else END)
    if fighter.status == "fleeing":
        return _run(fight, fighter, refuge(fight, fighter), "flee") or END
    if fighter.orders and fighter.orders.goal:
        return _run(fight, fighter, fighter.orders.goal, "run on") or END
    if (target := _quarry(fight, fighter)) is None:
        return END
    if within_grasp(fighter):
        return Suggestion("pickup", "pick up the thrown weapon")
    return _prepare(fight, fighter) or _press(fight, fighter, target) or _idle(fight, fighter)


def _quarry(fight: GezoFight, fighter: Fighter) -> Fighter | None:
    """Pressure lapses on a foe who is left alone, so it stays with the one it has pressed."""
    ordered = fight.find(fighter.orders.target) if fighter.orders else None
    if ordered is not None:
        return ordered if ordered.present else None
    stride = 0 if _stays(fight, fighter) else tiles_left(fight, fighter)

    def appeal(foe: Fighter) -> tuple[bool, bool, int, int]:
        distance = apart(fighter, foe)
        assaulted = foe.id in fighter.turn.assaults
        pressure = foe.pressure.get(fighter.id, 0)
        return assaulted, distance <= stride + 1, pressure, -distance

    return max(present_foes(fight, fighter), key=appeal, default=None)


def _stays(fight: GezoFight, fighter: Fighter) -> bool:
    holding = fighter.orders is not None and fighter.orders.kind == "hold"
    return holding or why_not_move(fight, fighter) is not None


def _run(fight: GezoFight, fighter: Fighter, goal: Point, label: str) -> Suggestion | None:
    if _stays(fight, fighter) or fighter.turn.moved or not plan_run(fight, fighter, goal).goes:
        return None
    return Suggestion(f"move {goal}", label)


def _prepare(fight: GezoFight, fighter: Fighter) -> Suggestion | None:
    """Heal an injury, or start a buff, as the first thing of a turn."""
    if fighter.turn.techniques or fighter.turn.assaults or fighter.turn.riposte:
        return None
    for technique in fighter.techniques:
        if technique.effect in ("attack", "other") or technique.is_trap:
            continue
        if not technique.stands_alone or _risky(fight, fighter, technique):
            continue
        for ally in _in_need(fight, fighter, technique):
            if not why_not_on(fight, fighter, technique, ally):
                command = f"use {quote(technique.name)} {quote(ally.name)}"
                on = "" if ally is fighter else f" on {ally.name}"
                return Suggestion(command, f"use {technique.name}{on}")
    return None


def _in_need(fight: GezoFight, fighter: Fighter, technique: Technique) -> list[Fighter]:
    if potency(fight, fighter, technique) < 1:
        return []
    if technique.effect == "buff":
        running = any(buff.name == technique.name for buff in fighter.buffs)
        return [] if running else [fighter]
    return [
        ally
        for ally in fight.fighters
        if ally.side == fighter.side and ally.present and any(w.is_injury for w in ally.wounds)
    ]


def _risky(fight: GezoFight, fighter: Fighter, technique: Technique) -> bool:
    return technique.phase != "none" and any(
        can_interrupt(fight, foe, fighter, technique) for foe in present_foes(fight, fighter)
    )


def _press(fight: GezoFight, fighter: Fighter, target: Fighter) -> Suggestion | None:
    stride = 0 if _stays(fight, fighter) or fighter.turn.moved else tiles_left(fight, fighter)
    blows = _ranked_blows(fight, fighter, target)
    for blow in blows:
        if not why_out_of_reach(fight, fighter, target, blow.means):
            return _feint_or_strike(fight, blow)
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


def _ranked_blows(fight: GezoFight, fighter: Fighter, target: Fighter) -> list[Blow]:
    if economy.why_no_offence(fight, fighter):
        return []
    every = basic_means(fight, fighter) + technique_means(fighter)
    if (hold := grip_of(fight, fighter)) and hold.held == target.id:
        every.append(CRUSH)
    region = _weak_point(fight, target)
    blows = [
        blow_at(fight, fighter, target, means, "torso" if means.radius else region)
        for means in every
        if not why_not_ready(fight, fighter, means)
        and not (means.technique and _risky(fight, fighter, means.technique))
    ]
    if len(blows) < 2:
        return blows
    worths = [(_worth(fight, blow), blow) for blow in blows]
    ranked = sorted(worths, key=lambda pair: -pair[0])
    return [blow for worth, blow in ranked if worth > 0 or blow.means.technique is None]


def _weak_point(fight: GezoFight, target: Fighter) -> Region:
    regions: tuple[Region, ...] = ("torso", "head", "neck")
    return next((each for each in regions if not armoured(fight, target, each)), "torso")


def _worth(fight: GezoFight, blow: Blow) -> float:
    """A rough reckoning, far cheaper than weighing every defence."""
    user, technique = blow.attacker, blow.means.technique
    harm = harm_of(fight, blow.target, impact_of(fight, blow))
    worth = hurt(fight, blow.target, harm) * TELLING[read(fight, blow).band]
    for check in (jam_check(fight, blow), accuracy_check(fight, blow)):
        worth *= check.chance if check else 1
    if technique is None:
        return worth
    if blow.centre is not None:
        caught = caught_in(fight, user, blow.centre, technique.radius)
        worth *= 0 if any(each.side == user.side for each in caught) else len(caught)
    worth *= technique.hits / max(1, economy.action_cost(user, technique))
    return worth - A_POINT_OF_RESERVE * (technique.physical + technique.spiritual)


def _feint_or_strike(fight: GezoFight, blow: Blow) -> Suggestion:
    fighter, target, reading = blow.attacker, blow.target, read(fight, blow)
    opening = not (fighter.turn.assaults or blow.riposte or blow.means.technique)
    if opening and _futile(fight, blow, reading) and not why_not_feint(fight, fighter, target):
        return Suggestion(f"feint {quote(target.name)}", f"feint at {target.name}")
    if TELLING[reading.band] >= TELLING["pressured"]:
        blow = _linked(blow)
    label = f"{blow.means.noun} at {target.name}'s {blow.region} ({title(reading.band)})"
    return Suggestion(command_for(blow), label)


def _futile(fight: GezoFight, blow: Blow, reading: Reading) -> bool:
    """Whether the target gets off for nothing, so that only more pressure will tell."""
    free = fight.rules.bands[reading.band].free
    return "dodge" in free or (
        "parry" in free and weigh_parry(fight, blow, reading).result != "fails"
    )


def _linked(blow: Blow) -> Blow:
    for technique in blow.attacker.techniques:
        if "link" in technique.tags and technique.phase == "none":
            linked = blow._replace(link=technique)
            if not economy.why_not_use(blow.attacker, *linked.techniques):
                return linked
    return blow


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
