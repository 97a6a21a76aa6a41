"""Attacking, following, wrestling and giving up."""

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import ACTOR, Commands, Result
from tracker.engine.numbers import figure, percent
from tracker.engine.space.geometry import length_of
from tracker.systems.wojac.common import (
    strike_words,
    strikes,
    tug_of_war,
    wrestling,
)
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.commands import ATTACK_WORDS, require_another
from tracker.systems.wojac.common.hit_rolls import hardness, prospect
from tracker.systems.wojac.common.odds import odds as exact_odds
from tracker.systems.wojac.common.pathfinding import way_within
from tracker.systems.wojac.common.reach import Attack
from tracker.systems.wojac.common.sheet import RESTRAINED
from tracker.systems.wojac.common.tables import Part
from tracker.systems.wojac.common.terrain import is_hard
from tracker.systems.wojac.common.views import odds_lines
from tracker.systems.wojac.segments import clock, points
from tracker.systems.wojac.segments.blows import begin_action, declare, start_acting, why_not_attack
from tracker.systems.wojac.segments.following import (
    MARGIN,
    stand_off,
    stop_following,
    why_not_follow,
)
from tracker.systems.wojac.segments.movement import walk
from tracker.systems.wojac.segments.provoked_attacks import meet_the_pull
from tracker.systems.wojac.segments.state import Fighter, Following, WojacFight

COMMANDS = Commands()


@COMMANDS.declare(
    "attack",
    *ATTACK_WORDS,
    in_fight=True,
    open_to=ACTOR,
    wording="attack {target}[: {attack}][ to the {part}][ with the {with_}]",
)
def attack(
    fight: WojacFight,
    target: Fighter,
    attack: Attack | None = None,
    part: Part | None = None,
    with_: str | None = None,
) -> Rule[None]:
    """Declare an attack, which lands on the target's turn. `hold neck` chokes someone held."""
    attacker = fight.actor()
    require_another(attacker, target)
    strike = strikes.find_strike(fight, attacker, target, attack, part, with_)

    def why_not() -> str | None:
        if strike.means.weapon not in ("", *attacker.wields):
            return f"{attacker.name} no longer holds the {strike.means.weapon}"
        return why_not_attack(fight, attacker, target, strike)

    if (yield from begin_action(fight, attacker, why_not)):
        yield from declare(fight, attacker, target, strike)


@COMMANDS.declare("odds", *ATTACK_WORDS, looks=True)
def odds(
    fight: WojacFight,
    target: Fighter,
    attack: Attack | None = None,
    part: Part | None = None,
    with_: str | None = None,
) -> Result:
    """The exact odds of an attack, if the target keeps to standing orders."""
    attacker, rules = fight.actor(), fight.rules
    require_another(attacker, target)
    strike = strikes.find_strike(fight, attacker, target, attack, part, with_)
    both_abilities = abilities_of(rules, attacker), abilities_of(rules, target)
    distance = strikes.striking_distance(strike.means, attacker.distance_to(target))
    stance = points.coming_stance(fight, target)
    chance, against, need, hit = prospect(*both_abilities, strike, distance, stance)
    chances = exact_odds(*both_abilities, strike, distance, hit, is_hard(fight, target.at))
    cost = figure(points.attack_cost(rules, both_abilities[0], strike.means, distance))
    named = strike_words.label_on(fight, attacker, target, strike)
    lines = [f"{attacker.name}: {named} on {target.name}, {cost} AP"]
    lines.append(f"It hits on {need} or more: {percent(hit)}")
    if reason := strikes.why_not_strike(fight, attacker, target, strike):
        lines.append(f"Not as things stand: {reason}")
    lines += [*odds_lines(chances, target), *chance.lines(), *against.lines()]
    if strike.means.has_hardness:
        lines += hardness(*both_abilities, strike.means, distance).lines()
    return Result({**chances}, lines)


@COMMANDS.declare(
    "follow",
    *ATTACK_WORDS,
    in_fight=True,
    open_to=ACTOR,
    wording="follow {target}[, and {attack}][ to the {part}][ with the {with_}]",
)
def follow(
    fight: WojacFight,
    target: Fighter,
    attack: Attack | None = None,
    part: Part | None = None,
    with_: str | None = None,
) -> Rule[None]:
    """Walk to just outside someone's lunge and end the turn; then keep pace, and strike."""
    follower = fight.actor()
    require_another(follower, target)
    plan = Following(target=target.id, gap=0, attack=attack, part=part, weapon=with_)
    if plan.names_attack:
        strikes.means_meant(fight.rules, follower, attack, part, with_)  # Only for its refusals.
        ways = abilities_of(fight.rules, follower).melee_means
        if not any(plan.allows(fight.rules, way) for way in ways):
            raise Refusal("A follower closes to strike, so name a melee attack", "value")
    if not target.takes_turns:
        raise Refusal(f"{target.name} is {target.status}; move to and attack will do")
    fight.forbid(why_not_follow(fight, follower))
    # Of two who would follow each other, the later is simply walking toward the first.
    mutual = target.follows(follower)
    gap = abilities_of(fight.rules, follower).reach if mutual else stand_off(fight, target)
    if not (way := way_within(fight, follower, target.at, gap)):
        raise Refusal(f"There is no way to {target.name}")
    if follower.follows(target):
        follower.following = None
    start_acting(fight, follower)
    if mutual or length_of(way) > MARGIN:
        yield from walk(fight, follower, way)
    if mutual:
        return
    distance = follower.distance_to(target)
    if distance <= gap + MARGIN and (fight.forced or not why_not_follow(fight, follower)):
        plan.gap = round(distance, 6)
        follower.following = plan
        points.mark(follower, "f")
        fight.log(f"{follower.name} follows {target.name}", public=True)
    elif follower.takes_turns:
        fight.log(f"{follower.name} is not yet able to follow {target.name}")
    yield from clock.end_turn(fight)


@COMMANDS.declare(
    "unfollow",
    required("follower", EACH_FIGHTER, "NAME"),
    in_fight=True,
    open_to="follower",
    wording="stop following",
)
def unfollow(fight: WojacFight, follower: Fighter) -> None:
    """Stop following, on anyone's turn."""
    if follower.following is None:
        raise Refusal(f"{follower.name} is not following anyone")
    stop_following(fight, follower)


def why_not_escape(fight: WojacFight, fighter: Fighter) -> str | None:
    if fighter.has(RESTRAINED):
        return f"{fighter.name} is restrained"
    return points.why_no_ap(fight, fighter)


@COMMANDS.declare("escape", in_fight=True, open_to=ACTOR, wording="break free")
def escape(fight: WojacFight) -> Rule[None]:
    """Try to break out of a hold or a tangle, to pull free of a pin, or to leave a pit."""
    fighter = fight.actor()
    if not (wrestling.bond_of(fighter) or fighter.entangling):
        raise Refusal(f"{fighter.name} has nothing to escape from")
    if (yield from begin_action(fight, fighter, lambda: why_not_escape(fight, fighter))):
        points.spend_ap(fighter, fight.rules.costs.grapple)
        points.mark(fighter, "+")
        yield from wrestling.escape(fight, fighter)


@COMMANDS.declare("reel", in_fight=True, open_to=ACTOR, wording="reel in the cord")
def reel(fight: WojacFight) -> Rule[None]:
    """Pull away the weapon that a cord has tangled. A pointed one may stab first."""
    fighter = fight.actor()
    if tug_of_war.tangled_foe(fight, fighter) is None:
        raise Refusal(f"{fighter.name} has no weapon tangled in a cord")
    if (yield from begin_action(fight, fighter, lambda: why_not_escape(fight, fighter))):
        points.spend_ap(fighter, fight.rules.costs.grapple)
        points.mark(fighter, "+")
        yield from meet_the_pull(fight, fighter)
        yield from tug_of_war.reel_in(fight, fighter)


@COMMANDS.declare("release", in_fight=True, open_to=ACTOR, wording="let go")
def release(fight: WojacFight) -> Rule[None]:
    """Let go of whoever is being held, or put down whoever is carried or dragged."""
    fighter = fight.actor()
    if not (fighter.holding or fighter.burden):
        raise Refusal(f"{fighter.name} is not holding anyone")
    if (yield from begin_action(fight, fighter, lambda: None)):
        wrestling.let_go_of_anyone(fight, fighter)


@COMMANDS.declare("flee", in_fight=True, open_to=ACTOR)
def flee(fight: WojacFight) -> None:
    """Stop fighting and run. Whoever stays out of reach for a round, unchased, has escaped."""
    fighter = fight.actor()
    if fighter.status == "fleeing":
        raise Refusal(f"{fighter.name} is already fleeing")
    fighter.blow = None
    fight.set_status(fighter, "fleeing")
