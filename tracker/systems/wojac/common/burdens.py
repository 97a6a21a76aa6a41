"""Carrying and dragging the fallen."""

from collections.abc import Callable

from tracker.engine.language.words import quote
from tracker.engine.numbers import figure, percent
from tracker.engine.space.geometry import TOLERANCE
from tracker.engine.views.choices import Choice
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.gear import INCH
from tracker.systems.wojac.common.sheet import (
    CARRIED,
    DRAGGED,
    IN_A_PIT,
    PRONE,
    RESTRAINED,
    Body,
    BodyFight,
    Burden,
)
from tracker.systems.wojac.common.terrain import can_touch, depth_at, is_out_of_depth

TRAILING = 0.5  # Metres behind at which someone is dragged.


def _is_down(body: Body) -> bool:
    return body.status != "escaped" and (body.has(PRONE) or body.status in ("unconscious", "dead"))


def _is_at_hand(fight: BodyFight, bearer: Body, fallen: Body) -> bool:
    step = fight.rules.frame.leg * bearer.size * INCH + TOLERANCE
    is_level = can_touch(fight, bearer.at, fallen.at) and not is_out_of_depth(fight, bearer, fallen)
    return bearer.distance_to(fallen) <= step and is_level


def fallen_at_hand(fight: BodyFight, bearer: Body) -> list[Body]:
    """Those within a step, friends first."""
    found = [
        each
        for each in fight.fighters
        if each is not bearer and _is_down(each) and _is_at_hand(fight, bearer, each)
        if not (each.has(CARRIED) or each.has(DRAGGED))
    ]
    return sorted(found, key=lambda each: each.side != bearer.side)


def _burden(fight: BodyFight, fallen: Body, dragged: bool) -> Burden:
    weight = abilities_of(fight.rules, fallen).weight.total
    return Burden(who=fallen.id, dragged=dragged, kilograms=weight)


def burdened(fight: BodyFight, bearer: Body, fallen: Body, dragged: bool) -> Abilities:
    """The bearer's abilities as they would be."""
    laden = bearer.model_copy(update={"burden": _burden(fight, fallen, dragged)})
    return abilities_of(fight.rules, laden)


def why_no_burden(fight: BodyFight, bearer: Body, fallen: Body) -> str | None:
    """What not even the GM can overrule."""
    abilities = abilities_of(fight.rules, bearer)
    if fallen is bearer:
        return f"It is {bearer.name}'s own turn; name someone else"
    if borne := fight.find(bearer.burden.who if bearer.burden else None):
        return f"{bearer.name} must put {borne.name} down first"
    if not _is_down(fallen):
        return f"{fallen.name} is not lying on the ground"
    if fallen.has(CARRIED) or fallen.has(DRAGGED):
        return f"Someone already has {fallen.name}"
    if not _can_bear(bearer, abilities):
        return f"{bearer.name} is in no state to lift anyone"
    if bearer.anatomy.has_hands and len(bearer.wields) >= abilities.hands:
        return f"{bearer.name} needs a free hand; stow or drop something first"
    return None


def why_not_take_up(fight: BodyFight, bearer: Body, fallen: Body, dragged: bool) -> str | None:
    theirs, laden = abilities_of(fight.rules, fallen), burdened(fight, bearer, fallen, dragged)
    if not _is_at_hand(fight, bearer, fallen):
        return f"{fallen.name} is not within a step of {bearer.name}"
    if fallen.takes_turns and fallen.side != bearer.side:
        return f"{fallen.name} is still fighting"
    if theirs.wrestling or theirs.stuck not in (None, RESTRAINED, IN_A_PIT):
        return f"{fallen.name} must be freed first"
    if not (
        bearer.anatomy.has_hands or (laden.can_grip if dragged else laden.anatomy.has_four_legs)
    ):
        return f"{bearer.name} has no hands"
    if laden.burden_weight > laden.deadlift.total:
        return f"{fallen.name} is too heavy for {bearer.name} to {'drag' if dragged else 'carry'}"
    return None


def _can_bear(bearer: Body, abilities: Abilities) -> bool:
    has_arm = abilities.forelimbs > 0 or not bearer.anatomy.has_hands
    return has_arm and not (abilities.helpless or abilities.hampered)


def take_up(fight: BodyFight, bearer: Body, fallen: Body, dragged: bool) -> None:
    bearer.burden = _burden(fight, fallen, dragged)
    fallen.gain(DRAGGED if dragged else CARRIED)
    _bring_along(fight, bearer, fallen, dragged)
    told = f"{bearer.name} {'begins to drag' if dragged else 'lifts'} {fallen.name}"
    fight.log(f"{told} ({figure(bearer.burden.kilograms, 0)} kg)", public=told)


def put_down(fight: BodyFight, bearer: Body) -> None:
    if fallen := fight.find(bearer.burden.who if bearer.burden else None):
        fallen.lose(CARRIED)
        fallen.lose(DRAGGED)
        fight.log(f"{bearer.name} puts {fallen.name} down", public=True)
    bearer.burden = None


def keep_burden(fight: BodyFight, bearer: Body) -> None:
    """Bring it to where its bearer has got to, or put it down if either has had enough."""
    if (burden := bearer.burden) is None:
        return
    fallen = fight.find(burden.who)
    if fallen and _is_down(fallen) and fallen.has(DRAGGED if burden.dragged else CARRIED):
        _bring_along(fight, bearer, fallen, burden.dragged)
        if bearer.status == "escaped":
            return
        if _can_bear(bearer, abilities_of(fight.rules, bearer)):
            bearer.burden = _burden(fight, fallen, burden.dragged)
            return
    put_down(fight, bearer)


def _bring_along(fight: BodyFight, bearer: Body, fallen: Body, dragged: bool) -> None:
    behind = bearer.at.toward(fallen.at, min(TRAILING, bearer.distance_to(fallen)))
    trails = dragged and can_touch(fight, bearer.at, behind) and not depth_at(fight, behind)
    fallen.place(behind if trails else bearer.at)
    if not bearer.has(IN_A_PIT):
        fallen.lose(IN_A_PIT)
    elif not fallen.has(IN_A_PIT):
        fallen.gain(IN_A_PIT)


def describe_burden(fight: BodyFight, bearer: Body) -> str:
    """'carrying Bo, 72 kg'."""
    burden = bearer.burden
    if burden is None or (fallen := fight.find(burden.who)) is None:
        return ""
    verb = "dragging" if burden.dragged else "carrying"
    name = "someone" if fallen.unseen else fallen.name
    return f"{verb} {name}, {figure(burden.kilograms, 0)} kg"


def burden_choices(
    fight: BodyFight,
    actor: Body,
    priced: Callable[[Body, bool], Choice],
    load_of: Callable[[Abilities], float],
) -> list[Choice]:
    """Carrying or dragging each of the fallen at hand, with the edition's price and load."""
    if borne := fight.find(actor.burden.who if actor.burden else None):
        return [Choice(f"put {borne.name} down", "release", "free", about=borne.id)]
    choices = []
    for fallen in fallen_at_hand(fight, actor):
        for verb, dragged in (("drag", True), ("carry", False)):
            price = priced(fallen, dragged)
            load = load_of(burdened(fight, actor, fallen, dragged))
            refusal = (
                why_no_burden(fight, actor, fallen)
                or why_not_take_up(fight, actor, fallen, dragged)
                or price.refusal
            )
            command = f"{verb} {quote(fallen.name)}"
            detail = f"{price.detail} · load {percent(load)}"
            choices.append(
                Choice(f"{verb} {fallen.name}", command, detail, refusal, about=fallen.id)
            )
    return choices
