"""Attacking, cancelling, wrestling free and running away."""

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import ACTOR, Commands, Result
from tracker.engine.language.words import quote
from tracker.engine.numbers import percent
from tracker.systems.wojac.common import odds as exact
from tracker.systems.wojac.common import strike_words, strikes, wrestling
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.commands import ATTACK_WORDS, require_another
from tracker.systems.wojac.common.hit_rolls import Strike, hardness
from tracker.systems.wojac.common.reach import Attack
from tracker.systems.wojac.common.tables import Part
from tracker.systems.wojac.common.terrain import is_hard
from tracker.systems.wojac.common.views import odds_lines
from tracker.systems.wojac.countdown import movement_plans
from tracker.systems.wojac.countdown.blows import begin_blow, call_off, cost_from_here, plan_charge
from tracker.systems.wojac.countdown.hit_rolls import prospect_of
from tracker.systems.wojac.countdown.movement import when
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter
from tracker.systems.wojac.countdown.tasks import begin_walk

COMMANDS = Commands()


def why_not_attack(
    fight: CountdownFight, attacker: Fighter, target: Fighter, strike: Strike
) -> str | None:
    if target.status in ("dead", "escaped"):
        return f"{target.name} {'is dead' if target.status == 'dead' else 'has escaped'}"
    if attacker.status != "active":
        return f"{attacker.name} is {attacker.status}"
    if reason := strikes.why_unable(fight, attacker, target, strike):
        return reason
    if charge := plan_charge(fight, attacker, target, strike):
        return movement_plans.why_not_go(fight, attacker, charge)
    return strikes.why_out_of_range(fight, attacker, target, strike)


def points_to_land(
    fight: CountdownFight, attacker: Fighter, target: Fighter, strike: Strike
) -> int:
    """With the walk, if the target stays put."""
    if charge := plan_charge(fight, attacker, target, strike):
        return int(charge.cost.total) + charge.walk.blow_cost
    return int(cost_from_here(fight, attacker, target, strike).total)


@COMMANDS.declare(
    "attack",
    *ATTACK_WORDS,
    in_fight=True,
    open_to=ACTOR,
    wording="attack {target}[: {attack}][ to the {part}][ with the {with_}]",
)
def attack(
    fight: CountdownFight,
    target: Fighter,
    attack: Attack | None = None,
    part: Part | None = None,
    with_: str | None = None,
) -> Rule[None]:
    """Declare an attack, which lands when its points have passed. From afar it is a charge."""
    attacker = fight.actor()
    require_another(attacker, target)
    strike = strikes.find_strike(fight, attacker, target, attack, part, with_)
    reason = why_not_attack(fight, attacker, target, strike)
    fight.forbid(reason)
    if not reason and (charge := plan_charge(fight, attacker, target, strike)):
        begin_walk(
            fight, attacker, charge, f"charges {target.name} for a {strike_words.noun(strike)}"
        )
    else:
        yield from begin_blow(fight, attacker, target, strike, forced=reason is not None)


@COMMANDS.declare("odds", *ATTACK_WORDS, looks=True)
def odds(
    fight: CountdownFight,
    target: Fighter,
    attack: Attack | None = None,
    part: Part | None = None,
    with_: str | None = None,
) -> Result:
    """An attack's exact odds and when it lands, if the target does only what is declared."""
    attacker, rules = fight.actor(), fight.rules
    require_another(attacker, target)
    strike = strikes.find_strike(fight, attacker, target, attack, part, with_)
    mine, theirs = abilities_of(rules, attacker), abilities_of(rules, target)
    distance = strikes.striking_distance(strike.means, attacker.distance_to(target))
    points = points_to_land(fight, attacker, target, strike)
    ahead = prospect_of(fight, attacker, target, strike, fight.state.count - points)
    chances = exact.odds(mine, theirs, strike, distance, ahead.hit, is_hard(fight, target.at))
    reason = why_not_attack(fight, attacker, target, strike)
    named = strike_words.label_on(fight, attacker, target, strike)
    lines = [
        f"{attacker.name}: {named} on {target.name}, {points} MP",
        f"It lands {when(fight.state.count - points)}; {target.name} next acts {when(target.mp)}",
        f"It hits on {ahead.need} or more: {percent(ahead.hit)}",
        *([f"Not as things stand: {reason}"] if reason else []),
        *odds_lines(chances, target),
    ]
    sums = [ahead.chance, ahead.against, cost_from_here(fight, attacker, target, strike)]
    if strike.means.has_hardness:
        sums.insert(2, hardness(mine, theirs, strike.means, distance))
    return Result({**chances}, lines + [line for each in sums for line in each.lines()])


@COMMANDS.declare(
    "cancel",
    required("fighter", EACH_FIGHTER, "NAME"),
    in_fight=True,
    open_to="fighter",
    wording="call off the action",
)
def cancel(fight: CountdownFight, fighter: Fighter) -> None:
    """Call off someone's unfinished action, on anyone's turn. Its points stay spent."""
    if fighter.task is None:
        hint = f"; stop for={quote(fighter.name)} ends a walk" if fighter.walk else ""
        raise Refusal(f"{fighter.name} has no action to cancel{hint}")
    call_off(fight, fighter, f"cancels the {'attack' if fighter.blow else 'action'}")


@COMMANDS.declare("release", in_fight=True, open_to=ACTOR, wording="let go")
def release(fight: CountdownFight) -> None:
    """Let go of whoever is held, carried or dragged. It takes no time."""
    holder = fight.actor()
    if not (holder.holding or holder.burden):
        raise Refusal(f"{holder.name} is not holding anyone")
    wrestling.let_go_of_anyone(fight, holder)


@COMMANDS.declare("flee", in_fight=True, open_to=ACTOR)
def flee(fight: CountdownFight) -> None:
    """Stop fighting and run. Whoever keeps a lead for a whole round has escaped."""
    if (runner := fight.actor()).status == "fleeing":
        raise Refusal(f"{runner.name} is already fleeing")
    fight.set_status(runner, "fleeing")
