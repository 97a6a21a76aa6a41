"""The picker of rarer actions. It lists only those that the fighter's situation gives."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.gear.giving import give_choices
from tracker.engine.language.words import quote
from tracker.engine.numbers import figure, percent
from tracker.engine.views.choices import Choice, Menu
from tracker.systems.wojac.common import hands, menus, tug_of_war, wrestling
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.burdens import burden_choices
from tracker.systems.wojac.common.pathfinding import doors_near, why_not_shut
from tracker.systems.wojac.common.rout import sparing_choices
from tracker.systems.wojac.common.sheet import PRONE, Body
from tracker.systems.wojac.segments.commands.attacks import why_not_escape
from tracker.systems.wojac.segments.commands.gear import guard_cost, take_up_cost
from tracker.systems.wojac.segments.commands.movement import why_not_act
from tracker.systems.wojac.segments.equipment import GIVING
from tracker.systems.wojac.segments.map_cursor import toss_aim
from tracker.systems.wojac.segments.state import Fighter, WojacFight


def more_choices(fight: WojacFight, actor: Fighter) -> list[Choice]:
    choices = [
        *_getting_free(fight, actor),
        *_burdens(fight, actor),
        *_doors(fight, actor),
        *_gear(fight, actor),
    ]
    for follower in fight.fighters:
        if follower.following:
            command = f"unfollow {quote(follower.name)}"
            label = f"{follower.name} stops following"
            choices.append(Choice(label, command, about=follower.id, by=follower.id))
    choices += sparing_choices(fight)
    if actor.status == "active":
        choices.append(Choice("flee", "flee", "stop fighting and run"))
    return [
        *choices,
        Choice("surrender", "surrender", "take no more turns"),
        menus.by_waypoints(actor),
        menus.body_choice(fight, actor),
        *give_choices(GIVING, fight, actor),
        menus.hurt_or_heal(fight),
    ]


def _action(
    fight: WojacFight, label: str, command: str, cost: float, refusal: str | None = None
) -> Choice:
    refusal = refusal or why_not_act(fight, fight.actor(), cost)
    return Choice(label, command, f"{figure(cost)} AP" if cost else "free", refusal)


def _getting_free(fight: WojacFight, actor: Fighter) -> Iterator[Choice]:
    costs = fight.rules.costs
    price = f"{figure(costs.grapple)} AP"
    if wrestling.bond_of(actor) or actor.entangling:
        chance = wrestling.chance_to_escape(fight, actor)
        label = "get out of the pit" if wrestling.is_climbing_out(fight, actor) else "escape"
        yield Choice(label, "escape", price, why_not_escape(fight, actor), odds=percent(chance))
    if caught := tug_of_war.tangled_foe(fight, actor):
        chance = fight.rules.die.at_least(tug_of_war.tug(fight, actor, caught)[2])
        label = f"reel in the {hands.tangled_weapon(fight.rules, caught)}"
        yield Choice(label, "reel", price, why_not_escape(fight, actor), odds=percent(chance))
    if actor.has(PRONE):
        yield _action(
            fight, "stand up", "stand", costs.stand, wrestling.why_not_stand(fight, actor)
        )
    if held := fight.find(actor.holding):
        yield Choice(f"let go of {held.name}", "release", "free", about=held.id)


def _burdens(fight: WojacFight, actor: Fighter) -> list[Choice]:
    def priced(fallen: Body, dragged: bool) -> Choice:
        return _action(fight, "", "", take_up_cost(fight, dragged))

    return burden_choices(fight, actor, priced, lambda abilities: abilities.load)


def _doors(fight: WojacFight, actor: Fighter) -> Iterator[Choice]:
    cost = fight.rules.costs.door
    if doors_near(fight, actor, "door"):
        yield _action(fight, "open the door", "open", cost, hands.why_handless(actor))
    if doors := doors_near(fight, actor, "doorway"):
        refusal = hands.why_handless(actor) or why_not_shut(fight, doors[0])
        yield _action(fight, "shut the door", "shut", cost, refusal)


def _gear(fight: WojacFight, actor: Fighter) -> Iterator[Choice]:
    costs = fight.rules.costs

    def handle(verb: str, item: str, cost: float, refusal: str | None = None) -> Choice:
        label = f"{'pick up' if verb == 'pickup' else verb} {item}"
        return _action(fight, label, f"{verb} {quote(item)}", cost, refusal)

    if empty := hands.empty_weapon(actor):
        cost = fight.rules.weapons[empty].reload
        yield _action(fight, f"reload {empty}", "reload", cost, hands.why_not_reload(actor))
    for item in dict.fromkeys(thing.item for thing in hands.within_grasp(fight, actor)):
        yield handle("pickup", item, costs.pickup, hands.why_not_pick_up(fight, actor))
    for item in dict.fromkeys(actor.carries):
        if hands.fits_hand(fight.rules, item):
            yield handle("draw", item, costs.draw, hands.why_no_hand(fight, actor))
        else:
            yield handle("drop", item, costs.draw)
    if abilities_of(fight.rules, actor).guard_span:
        yield Choice("guard distance…", Menu("Hold it at", partial(_guards, fight, actor)))
    for item in dict.fromkeys(actor.wields):
        yield handle("stow", item, costs.stow)
        yield handle("drop", item, 0)
        yield Choice(f"toss {item}…", toss_aim(fight, actor, item), "free")


def _guards(fight: WojacFight, actor: Fighter) -> list[Choice]:
    distances = menus.guard_distances(fight.rules, actor)
    return [_action(fight, f"{each} m", f"guard {each}", guard_cost(fight)) for each in distances]
