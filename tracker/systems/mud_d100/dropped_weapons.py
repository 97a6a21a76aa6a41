"""Dropping a weapon, and picking up one's own or anyone else's."""

from typing import NamedTuple

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import keyword, optional, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import named
from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point
from tracker.engine.walking import metres, spans
from tracker.systems.mud_d100.body import free_arms
from tracker.systems.mud_d100.state import OWN_WEAPON, D100Fight, Dropped, Fighter
from tracker.systems.mud_d100.weapons import MOST_WEAPONS, droppable, is_beast, let_fall

COMMANDS = Commands()

OWN_WEAPON_KEYS = ("impact", "aspect", "weapon_class", "two_handed")


class Lying(NamedTuple):
    """A weapon that was dropped, or that lies with someone who has fallen."""

    owner: Fighter
    weapon: str
    at: Point

    def title_for(self, taker: Fighter) -> str:
        return f"the {self.weapon}" if taker is self.owner else f"{self.owner.name}'s {self.weapon}"

    def command_for(self, taker: Fighter) -> str:
        whose = "" if taker is self.owner else f" from={quote(self.owner.name)}"
        return f"pickup {quote(self.weapon)}{whose}"


def lying_about(fight: D100Fight, taker: Fighter) -> list[Lying]:
    """The taker's own first, and then the nearest."""
    found = []
    for owner in fight.fighters:
        found += [Lying(owner, each.weapon, each.at) for each in owner.dropped]
        if owner.status in ("unconscious", "dead"):
            found += [Lying(owner, name, owner.at) for name in droppable(fight.rules, owner)]
    return sorted(found, key=lambda each: (each.owner is not taker, taker.at.distance_to(each.at)))


def within_grasp(fight: D100Fight, taker: Fighter, lying: Lying) -> bool:
    return spans(fight, taker.reach, taker.at, lying.at)


def why_not_pick_up(fight: D100Fight, taker: Fighter, lying: Lying) -> str | None:
    if not free_arms(fight.rules, taker) or is_beast(fight.rules, taker):
        return f"{taker.name} has no hand to pick it up with"
    if not within_grasp(fight, taker, lying):
        return (
            f"The {lying.weapon} lies {metres(taker.at.distance_to(lying.at))} away, out of reach"
        )
    return None


def _lying_names(fight: D100Fight) -> list[str]:
    lying = lying_about(fight, fight.active) if fight.active else []
    return list(dict.fromkeys(each.weapon for each in lying))


def _carried_names(fight: D100Fight) -> list[str]:
    return droppable(fight.rules, fight.active) if fight.active else []


@COMMANDS.declare(
    "pickup",
    optional("weapon", named("dropped weapon", _lying_names)),
    keyword("from_", FIGHTER, "NAME"),
    in_fight=True,
    open_to=ACTOR,
    wording="pick up a weapon[: the {weapon}][, from {from_}]",
)
def pickup(fight: D100Fight, weapon: str | None = None, from_: Fighter | None = None) -> Rule[None]:
    """Spend the turn picking up a weapon that was dropped, or that lies with the fallen."""
    taker = fight.actor()
    meant = [
        each
        for each in lying_about(fight, taker)
        if weapon in (None, each.weapon) and (from_ is None or from_ is each.owner)
    ]
    if not meant:
        whose = f" of {from_.name}'s" if from_ else ""
        raise Refusal(f"No {weapon or 'weapon'}{whose} is on the ground")
    lying = min(meant, key=lambda each: not within_grasp(fight, taker, each))
    fight.forbid(why_not_pick_up(fight, taker, lying))
    fight.log(f"{taker.name} picks up {lying.title_for(taker)}", public=True)
    _lift(lying.owner, lying.weapon, lying.at)
    if lying.owner is not taker:
        change_hands(fight, taker, lying)
    taker.deeds[fight.state.round] = "pickup"
    yield from fight.system.end_turn(fight)


def _lift(owner: Fighter, weapon: str, at: Point) -> None:
    if (dropped := Dropped(weapon=weapon, at=at)) in owner.dropped:
        owner.dropped.remove(dropped)


def change_hands(fight: D100Fight, taker: Fighter, lying: Lying) -> None:
    owner, weapon, at = lying
    if weapon == OWN_WEAPON:
        for key in OWN_WEAPON_KEYS:
            theirs = getattr(owner, key)
            setattr(owner, key, getattr(taker, key))
            setattr(taker, key, theirs)
    if weapon == OWN_WEAPON and weapon in taker.weapons:
        # A sheet describes one weapon of its own, so the taker's old one is left in exchange.
        left_at = next((each.at for each in taker.dropped if each.weapon == weapon), at)
        _lift(taker, weapon, left_at)
        owner.dropped.append(Dropped(weapon=weapon, at=left_at))
        fight.log(f"{taker.name}'s old weapon is left on the ground", public=True)
        return
    if len(taker.weapons) >= MOST_WEAPONS:
        raise Refusal(f"{taker.name} can carry no more weapons")
    owner.weapons.remove(weapon)
    taker.weapons.append(weapon)


@COMMANDS.declare(
    "drop",
    required("weapon", named("carried weapon", _carried_names)),
    in_fight=True,
    open_to=ACTOR,
    wording="drop the {weapon}",
)
def drop(fight: D100Fight, weapon: str) -> None:
    """Let a weapon fall, so that the next in class is used. It costs nothing."""
    let_fall(fight, fight.actor(), weapon)
