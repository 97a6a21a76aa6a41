"""The pickers of the fight screen: attacking, following and boosting."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from tracker.engine.language.words import quote
from tracker.engine.views.choices import Choice, Menu
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.menus import boost_choice
from tracker.systems.wojac.common.pathfinding import way_within
from tracker.systems.wojac.common.reach import is_last_resort
from tracker.systems.wojac.common.strike_words import attack_command, label_on
from tracker.systems.wojac.common.strikes import find_strike, telling_shoves, why_unable
from tracker.systems.wojac.segments.blows import why_not_attack, why_not_declare
from tracker.systems.wojac.segments.following import stand_off, why_not_follow
from tracker.systems.wojac.segments.initiative import anyone_to_wait_for, is_untouched, why_not_wait
from tracker.systems.wojac.segments.map_cursor import jump_aim, move_aim
from tracker.systems.wojac.segments.more_menu import more_choices
from tracker.systems.wojac.segments.points import coming_stance, why_not_walk
from tracker.systems.wojac.segments.state import Fighter, WojacFight
from tracker.systems.wojac.segments.tactics import odds_and_price, ranked

SHORTLIST = 4  # The other attacks on the nearest foe that the first menu shows.
FAR_FOES = 3  # Those out of reach that it still names.
MOST_FOLLOWED = 12


def top_choices(fight: WojacFight) -> list[Choice]:
    if (actor := fight.active) is None:
        return []
    name, stuck = actor.name, why_not_walk(fight, actor)
    last = None if anyone_to_wait_for(fight) else "Nobody is left to wait for in this segment"
    no_wait = last or why_not_wait(fight, actor)
    no_attack, no_follow = why_not_declare(fight, actor), why_not_follow(fight, actor)
    attacks = Menu(f"{name} attacks", partial(_attacks, fight, actor))
    follows = Menu(f"{name} follows", partial(_follows, fight, actor))
    more = Menu(f"{name} may", partial(more_choices, fight, actor))
    jump = jump_aim(fight, actor)
    return [
        Choice("attack", attacks, "declare a blow; it lands on the target's turn", no_attack, "a"),
        Choice("move", move_aim(fight, actor), "the path shows whom it provokes", stuck, "m"),
        Choice("follow", follows, "keep after a foe, and strike as his turn ends", no_follow, "f"),
        boost_choice(fight, is_untouched(fight)),
        Choice("wait", "wait", "act later in this segment", no_wait, "w"),
        Choice("jump", jump, "over a pit or water, or on and off a ledge", stuck, "j"),
        Choice("more", more, "gear, doors, standing up, escaping, giving up", key="x"),
    ]


def _attack(fight: WojacFight, actor: Fighter, target: Fighter, strike: Strike, on: bool) -> Choice:
    text = label_on(fight, actor, target, strike)
    command = attack_command(actor, target, strike)
    odds, price = odds_and_price(fight, actor, target, strike, coming_stance(fight, target))
    label = f"{target.name}: {text}" if on else text
    refusal = why_not_attack(fight, actor, target, strike)
    return Choice(label, command, price, refusal, about=target.id, odds=odds)


def _every_attack(fight: WojacFight, actor: Fighter, target: Fighter, on: bool) -> Iterator[Choice]:
    """The best first, and then those that are barred, one for each means. Odds take a while."""
    ways = abilities_of(fight.rules, actor).means
    legal: dict[str, Strike] = {}
    barred: dict[str, Strike] = {}
    for _, strike in ranked(fight, actor, target, ways, coming_stance(fight, target)):
        if why_not_attack(fight, actor, target, strike):
            barred.setdefault(strike.means.attack, strike)
        else:
            legal.setdefault(attack_command(actor, target, strike), strike)
    others = [each for each in barred.values() if attack_command(actor, target, each) not in legal]
    return (_attack(fight, actor, target, strike, on) for strike in [*legal.values(), *others])


def _any_attack(fight: WojacFight, actor: Fighter, target: Fighter) -> list[Choice]:
    return list(_every_attack(fight, actor, target, on=False))


def _attacks(fight: WojacFight, actor: Fighter) -> list[Choice]:
    """The favourite on each foe in reach, other attacks on the nearest, and then the rest."""
    foes = sorted(fight.foes_of(actor), key=actor.distance_to)
    usual = [_attack(fight, actor, foe, find_strike(fight, actor, foe), on=True) for foe in foes]
    choices = [choice for choice in usual if not choice.refusal]
    if nearest := fight.find(choices[0].about if choices else None):
        best = islice(_every_attack(fight, actor, nearest, on=True), SHORTLIST + 1)
        others = [each for each in best if not each.refusal and each.does != choices[0].does]
        shoves = [
            _attack(fight, actor, fight.state.combatants[foe.id], strike, on=True)
            for foe, strike in telling_shoves(fight, actor)
        ]
        choices += shoves + [each for each in others[:SHORTLIST] if each not in shoves]
    abilities = abilities_of(fight.rules, actor)
    bystanders = [each for each in fight.fighters if each is not actor and each not in foes]
    for target in [*foes, *sorted(bystanders, key=actor.distance_to)]:
        distance = actor.distance_to(target)
        reaching = [way for way in abilities.means if way.span.holds(distance)]
        is_far_ally = target.side == actor.side and distance > abilities.reach
        is_spared = target.status in ("dead", "escaped") or is_far_ally
        if reaching and not is_spared and (choices or target in foes or not target.takes_turns):
            every = partial(_any_attack, fight, actor, target)
            menu = Menu(f"{actor.name} attacks {target.name}", every)
            only_throws = all(way.is_missile and is_last_resort(way) for way in reaching)
            what = f"throw away the {reaching[0].weapon}" if only_throws else "any attack"
            choices.append(
                Choice(f"{target.name}: {what}…", menu, f"{distance:.1f} m", about=target.id)
            )
    return choices + [choice for choice in usual if choice.refusal][:FAR_FOES]


def _follows(fight: WojacFight, actor: Fighter) -> list[Choice]:
    """Each foe, to be struck with the favourite; and then the same with another attack."""
    choices, planned = [], []
    speed = abilities_of(fight.rules, actor).speed.total
    for foe in sorted(fight.foes_of(actor), key=actor.distance_to)[:MOST_FOLLOWED]:
        distance, gap = actor.distance_to(foe), stand_off(fight, foe)
        refusal = why_not_follow(fight, actor)
        if not way_within(fight, actor, foe.at, min(gap, abilities_of(fight.rules, actor).reach)):
            refusal = refusal or f"There is no way to {foe.name}"
        note = " · too far this turn" if distance - gap >= actor.mp * speed else ""
        note = " · already following you" if foe.follows(actor) else note
        command = f"follow {quote(foe.name)}"
        choices.append(Choice(foe.name, command, f"{distance:.1f} m{note}", refusal, about=foe.id))
        if not refusal:
            closing = partial(_closing_strikes, fight, actor, foe)
            menu = Menu(f"{actor.name} follows {foe.name} for a", closing)
            planned.append(Choice(f"{foe.name}: any attack…", menu, about=foe.id))
    return choices + planned[:FAR_FOES]


def _closing_strikes(fight: WojacFight, actor: Fighter, foe: Fighter) -> list[Choice]:
    stance = coming_stance(fight, foe)._replace(followed=True)
    ways = [way for way in abilities_of(fight.rules, actor).means if not way.is_ranged]
    choices: dict[str, Choice] = {}
    for _, strike in ranked(fight, actor, foe, ways, stance):
        if not why_unable(fight, actor, foe, strike):
            command = attack_command(actor, foe, strike, "follow")
            odds, price = odds_and_price(fight, actor, foe, strike, stance)
            label = label_on(fight, actor, foe, strike)
            choices.setdefault(command, Choice(label, command, price, about=foe.id, odds=odds))
    return list(choices.values())
