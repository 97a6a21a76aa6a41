"""All that techniques leave running, and ending it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import optional, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import LABEL
from tracker.engine.log.entries import Ruled
from tracker.engine.numbers import figure
from tracker.engine.text import pick
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques import bindings, summons
from tracker.systems.gezo.techniques.afflictions import end_affliction
from tracker.systems.gezo.techniques.effects import (
    buffed_by,
    buffs_by_name,
    end_buff,
    keep_up_buffs,
)

COMMANDS = Commands()


class LastingEffect(NamedTuple):
    name: str
    does: str
    turns: int | None
    is_own: bool  # Whether its bearer may drop it.
    stop: Callable[[], None]


def lasting_effects(fight: GezoFight, fighter: Fighter) -> list[LastingEffect]:
    found = []
    for name, buff in buffs_by_name(fighter).items():
        does, end = buffed_by(fighter, name), partial(end_buff, fight, fighter, name)
        found.append(LastingEffect(name, does, buff.turns, not buff.is_imposed, end))
    if binding := fighter.binding:
        does = f"bound at {figure(binding.strength)}"
        end = partial(bindings.end_binding, fight, fighter, binding)
        found.append(LastingEffect(binding.name, does, binding.turns, False, end))
    for each in fighter.afflictions:
        does = f"{figure(each.damage)} a turn to the {each.region}"
        end = partial(end_affliction, fight, fighter, each)
        found.append(LastingEffect(each.name, does, each.turns, False, end))
    for name, summon in summons.summons_of(fight, fighter).items():
        turns = summon.summoning.turns if summon.summoning else None
        end = partial(summons.dismiss, fight, summon)
        found.append(LastingEffect(name, "summoned", turns, True, end))
    return found


def run_down(fight: GezoFight, fighter: Fighter) -> None:
    """As a turn ends."""
    keep_up_buffs(fight, fighter)
    bindings.run_down(fight, fighter)
    fighter.cooldowns = {name: left - 1 for name, left in fighter.cooldowns.items() if left > 1}


def end_with_rest(fight: GezoFight, fighter: Fighter, rounds: float) -> None:
    """What a foe has imposed ends with any rest, and a summon with one that outlasts it."""
    cooldowns = fighter.cooldowns.items()
    fighter.cooldowns = {name: left - int(rounds) for name, left in cooldowns if left > rounds}
    for effect in lasting_effects(fight, fighter):
        if not effect.is_own or (effect.turns is not None and effect.turns <= rounds):
            effect.stop()


def _named(fight: GezoFight, fighter: Fighter, what: str, name: str) -> list[LastingEffect]:
    effects = lasting_effects(fight, fighter)
    if not effects:
        raise Refusal(f"{fighter.name} has no {what}", "name")
    name = pick(what, name, dict.fromkeys(each.name for each in effects))
    return [each for each in effects if each.name == name]


@COMMANDS.declare(
    "drop",
    required("name", LABEL, "BUFF"),
    optional("fighter", FIGHTER, "NAME"),
    in_fight=True,
    open_to="fighter",
    wording="end {name}",
)
def drop(fight: GezoFight, name: str, fighter: Fighter | None = None) -> None:
    """End a buff, a stance or a summon of one's own. It costs nothing."""
    bearer = fighter or fight.actor()
    effects = _named(fight, bearer, "buff", name)
    own = [each for each in effects if each.is_own]
    fight.forbid(None if own else f"{bearer.name} cannot drop {effects[0].name}; dispel ends it")
    for effect in own or effects:
        effect.stop()


@COMMANDS.declare(
    "dispel", required("fighter", EACH_FIGHTER, "NAME"), required("name", LABEL, "TITLE")
)
def dispel(fight: GezoFight, fighter: Fighter, name: str) -> None:
    """Rule that a technique has ended for someone: a buff, binding, summon or damage over time."""
    effects = _named(fight, fighter, "lasting effect", name)
    fight.log(f"The GM dispels {effects[0].name}", event=Ruled())
    for effect in effects:
        effect.stop()
