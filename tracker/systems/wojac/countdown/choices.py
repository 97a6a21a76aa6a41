"""The pickers of the fight screen: attacking, following, waiting and acting out of turn."""

from functools import partial

from tracker.engine.language.words import quote
from tracker.engine.text import listing
from tracker.engine.views.choices import ANYONE, Choice, Menu
from tracker.systems.wojac.common import strike_words, strikes
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.attack_offers import hit_and_out
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.menus import boost_choice
from tracker.systems.wojac.common.reach import is_last_resort
from tracker.systems.wojac.countdown.automatic_attacks import provoked_by
from tracker.systems.wojac.countdown.commands.attacks import points_to_land, why_not_attack
from tracker.systems.wojac.countdown.commands.movement import (
    plan_following,
    why_not_divert,
    why_not_follow,
)
from tracker.systems.wojac.countdown.hit_rolls import best_first, prospect_of
from tracker.systems.wojac.countdown.map_cursor import jump_aim, walk_aim
from tracker.systems.wojac.countdown.more_menu import footwork_choices, more_choices
from tracker.systems.wojac.countdown.movement_plans import why_not_walk
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter

NEAREST = 4  # The foes that a menu names first.
SHORTLIST = 2  # The other attacks on the nearest that it shows.
MOST_LISTED = 12


def top_choices(fight: CountdownFight) -> list[Choice]:
    if (actor := fight.active) is None:
        return []
    name, stuck = actor.name, why_not_walk(fight, actor)
    broken = None if actor.status == "active" else f"{name} is {actor.status}"
    engaged = any(each.busy or each.following for each in fight.fighters)
    attacks = Menu(f"{name} attacks", partial(_attacks, fight, actor))
    follows = Menu(f"{name} follows", partial(_follows, fight, actor))
    waits = Menu(f"{name} waits", partial(_waits, fight, actor))
    steps = Menu(f"{name} may", partial(footwork_choices, fight, actor))
    more = Menu(f"{name} may", partial(more_choices, fight, actor))
    jump = jump_aim(fight, actor)
    return [
        Choice("attack", attacks, "declare a blow, or charge; it lands later", broken, "a"),
        Choice("move", walk_aim(fight, actor), "walk on through others' turns", stuck, "m"),
        Choice("follow", follows, "close in, and keep pace with a foe", broken or stuck, "f"),
        boost_choice(fight),
        Choice("wait", waits, "let points pass", key="w"),
        Choice(
            "interrupt",
            Menu("Out of turn", partial(_interruptions, fight)),
            "change someone's path, or cancel an action",
            None if engaged else "Nobody is in the middle of anything",
            "i",
            by=ANYONE,
        ),
        Choice("steps", steps, "circle, stop, or walk a curve", stuck, "s"),
        Choice("jump", jump, "over a pit or water, or on and off a ledge", stuck, "j"),
        Choice("more", more, "gear, doors, standing up, escaping, journeys", key="x"),
    ]


def _attack(
    fight: CountdownFight, actor: Fighter, target: Fighter, strike: Strike, prefix: str
) -> Choice:
    points = points_to_land(fight, actor, target, strike)
    lands = fight.state.count - points
    hit = prospect_of(fight, actor, target, strike, lands).hit
    detail = f"{points} MP"
    detail += f" · at {lands}" if lands >= 0 else " · next round"
    return Choice(
        prefix + strike_words.label_on(fight, actor, target, strike),
        strike_words.attack_command(actor, target, strike),
        detail,
        why_not_attack(fight, actor, target, strike),
        about=target.id,
        odds=hit_and_out(fight, actor, target, strike, hit),
    )


def _every_strike(fight: CountdownFight, actor: Fighter, target: Fighter) -> list[Strike]:
    """The best first, each as its command would be read."""
    by_command: dict[str, Strike] = {}
    rated = best_first(fight, actor, target, abilities_of(fight.rules, actor).means)
    for _, (means, part) in sorted(rated, key=lambda each: is_last_resort(each[1].means)):
        weapon = means.weapon if means.weapon and len(actor.wields) > 1 else None
        strike = strikes.find_strike(fight, actor, target, means.attack, part, weapon)
        by_command.setdefault(strike_words.attack_command(actor, target, strike), strike)
    why_not = partial(why_not_attack, fight, actor, target)
    return sorted(by_command.values(), key=lambda strike: why_not(strike) is not None)


def _every_attack(fight: CountdownFight, actor: Fighter, target: Fighter) -> list[Choice]:
    return [_attack(fight, actor, target, each, "") for each in _every_strike(fight, actor, target)]


def _attacks(fight: CountdownFight, actor: Fighter) -> list[Choice]:
    """The favourite on each near foe, other attacks on the nearest, and then everything."""
    foes = sorted(fight.foes_of(actor), key=actor.distance_to)
    choices = [
        _attack(fight, actor, foe, strikes.find_strike(fight, actor, foe), f"{foe.name}: ")
        for foe in foes[:NEAREST]
    ]
    for foe, strike in strikes.telling_shoves(fight, actor):
        target = fight.state.combatants[foe.id]
        choices.append(_attack(fight, actor, target, strike, f"{foe.name}: "))
    if foes:
        # Odds take a while, so only those that may be shown are worked out.
        best = _every_strike(fight, actor, foes[0])[: SHORTLIST + len(choices)]
        others = [_attack(fight, actor, foes[0], each, f"{foes[0].name}: ") for each in best]
        choices += [each for each in others if each not in choices][:SHORTLIST]
    reach = abilities_of(fight.rules, actor).reach
    at_hand = [
        each
        for each in fight.fighters
        if each is not actor and each not in foes and actor.distance_to(each) <= reach
        if each.status not in ("dead", "escaped")
    ]
    for target in [*foes[:MOST_LISTED], *at_hand]:
        every = partial(_every_attack, fight, actor, target)
        menu = Menu(f"{actor.name} attacks {target.name}", every)
        choices.append(Choice(f"{target.name}: any attack…", menu, about=target.id))
    return choices


def _follows(fight: CountdownFight, actor: Fighter) -> list[Choice]:
    choices = []
    for foe in sorted(fight.foes_of(actor), key=actor.distance_to)[:MOST_LISTED]:
        plan = plan_following(fight, actor, foe)
        detail = f"{actor.distance_to(foe):.1f} m · {max(1, plan.cost.total):g} MP"
        if provoked := provoked_by(fight, actor, plan.path):
            detail += f" · provokes {listing(each.name for each in provoked)}"
        refusal = why_not_follow(fight, actor, foe, plan)
        choices.append(Choice(foe.name, f"follow {quote(foe.name)}", detail, refusal, about=foe.id))
    return choices


def _waits(fight: CountdownFight, actor: Fighter) -> list[Choice]:
    """Until each thing under way is done, the soonest first."""
    ending = [(action.ends, each) for each in fight.fighters if (action := each.task or each.walk)]
    choices = [
        Choice(f"until {each.name} is done", f"wait {actor.mp - ends}", f"at {ends}", about=each.id)
        for ends, each in sorted(ending, key=lambda pair: -pair[0])[:NEAREST]
        if 0 < ends < actor.mp
    ]
    for points in (1, 10, 50):
        if points < actor.mp:
            choices.append(Choice(f"{points} MP", f"wait {points}", f"at {actor.mp - points}"))
    return [*choices, Choice("out the round", "wait", f"{actor.mp} MP")]


def _interruptions(fight: CountdownFight) -> list[Choice]:
    choices = []
    for each in sorted(fight.fighters, key=lambda each: not each.player):
        name, own_choice = quote(each.name), partial(Choice, about=each.id, by=each.id)
        if each.walk:
            menu = Menu(f"{each.name} changes path", partial(_diversions, fight, each))
            choices.append(own_choice(f"{each.name}: new path…", menu, "", why_not_divert(each)))
        if each.task:
            choices.append(own_choice(f"{each.name}: cancel", f"cancel {name}", "still paid for"))
        if each.following:
            choices.append(own_choice(f"{each.name}: stop following", f"unfollow {name}", "free"))
    return choices


def _diversions(fight: CountdownFight, walker: Fighter) -> list[Choice]:
    return [
        Choice("walk elsewhere…", walk_aim(fight, walker)),
        Choice("jump…", jump_aim(fight, walker)),
        *footwork_choices(fight, walker),
    ]
