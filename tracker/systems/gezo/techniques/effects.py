"""What a technique does besides wounding: buffs, heals, and what a hit leaves behind."""

from tracker.engine.numbers import figure, round_half_up, signed
from tracker.systems.gezo.damage.healing import mend, wound_to_heal
from tracker.systems.gezo.sheet import Buff, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import potency
from tracker.systems.gezo.techniques.afflictions import afflict
from tracker.systems.gezo.techniques.bindings import bind
from tracker.systems.gezo.techniques.definition import OVER_TIME, Technique
from tracker.systems.gezo.words import Region, StatOrVitality, title

Amounts = dict[StatOrVitality, float]


def amounts_of(fight: GezoFight, user: Fighter, technique: Technique) -> Amounts:
    """What a buff adds to each stat. Used again, it never feeds on its own bonus."""
    others = [buff for buff in user.buffs if buff.name != technique.name]
    plain = user.model_copy(update={"buffs": others})
    return {stat: potency(fight, plain, bonus) for stat, bonus in technique.bonuses.items()}


def healing_of(fight: GezoFight, user: Fighter, technique: Technique) -> int:
    return max(0, round_half_up(potency(fight, user, technique.heals or technique.power)))


def take_effect(
    fight: GezoFight,
    user: Fighter,
    technique: Technique,
    recipient: Fighter,
    region: Region | None = None,
) -> None:
    """A technique that needs no hit."""
    if "heal" in technique.effect:
        _heal(fight, user, technique, recipient, region)
    if "buff" in technique.effect:
        _buff(fight, user, technique, recipient, amounts_of(fight, user, technique))
    _leave_to_the_gm(fight, user, technique)


def follow_hit(
    fight: GezoFight, user: Fighter, technique: Technique, target: Fighter, region: Region
) -> None:
    """Its harm goes to the target, and its good to the user."""
    if "bind" in technique.effect and target.present:
        bind(fight, user, technique, target)
    if OVER_TIME in technique.effect and target.present:
        afflict(fight, user, technique, target, region)
    if not technique.stands_alone:
        return
    if "heal" in technique.effect and user.present:
        _heal(fight, user, technique, user, None)
    if "buff" in technique.effect:
        amounts = amounts_of(fight, user, technique)
        if gains := {stat: amount for stat, amount in amounts.items() if amount > 0}:
            _buff(fight, user, technique, user, gains)
        if losses := {stat: amount for stat, amount in amounts.items() if amount < 0}:
            _buff(fight, user, technique, target, losses, is_imposed=True)
    _leave_to_the_gm(fight, user, technique)


def left_behind(fight: GezoFight, user: Fighter, technique: Technique) -> list[str]:
    """What a square hit would do to its target besides the wound, each in a word or two."""
    left = ["bound"] if "bind" in technique.effect else []
    if OVER_TIME in technique.effect:
        left.append("hurt each turn")
    if "buff" in technique.effect and technique.stands_alone:
        left += ["weakened"] if min(amounts_of(fight, user, technique).values()) < 0 else []
    return left


def _heal(
    fight: GezoFight, user: Fighter, technique: Technique, patient: Fighter, region: Region | None
) -> None:
    is_natural = technique.healing == "natural"
    if wound := wound_to_heal(patient, region, is_natural):
        mend(fight, patient, wound.region, healing_of(fight, user, technique), is_natural)


def _leave_to_the_gm(fight: GezoFight, user: Fighter, technique: Technique) -> None:
    if "other" in technique.effect and technique.power != "0":
        fight.log(f"{technique.name} has power {figure(potency(fight, user, technique.power))}")


def _buff(
    fight: GezoFight,
    user: Fighter,
    technique: Technique,
    bearer: Fighter,
    amounts: Amounts,
    is_imposed: bool = False,
) -> None:
    bearer.buffs = [buff for buff in bearer.buffs if buff.name != technique.name]
    bearer.buffs += [
        Buff(
            name=technique.name,
            stat=stat,
            amount=amount,
            turns=technique.turns or None,
            upkeep=technique.upkeep if bearer is user else 0,
            reserve=technique.upkeep_reserve,
            is_imposed=is_imposed,
        )
        for stat, amount in amounts.items()
    ]
    fight.log(f"{bearer.name} has {buffed_by(bearer, technique.name)} from {technique.name}")


def buffs_by_name(fighter: Fighter) -> dict[str, Buff]:
    """A technique leaves a buff for each of its stats. They run, cost and end as one."""
    return {buff.name: buff for buff in fighter.buffs}


def buffed_by(fighter: Fighter, name: str) -> str:
    """'+15 Strength, -5 Reflex'."""
    buffs = [buff for buff in fighter.buffs if buff.name == name]
    return ", ".join(f"{signed(buff.amount)} {title(buff.stat)}" for buff in buffs)


def keep_up_buffs(fight: GezoFight, fighter: Fighter) -> None:
    """As a turn ends, each buff takes its upkeep and runs down, unless Fate has paid for it."""
    running = [each for each in fighter.buffs if each.is_imposed or not fighter.turn.cost_free]
    for buff in running:
        if buff.turns is not None:
            buff.turns -= 1
    for name, buff in {buff.name: buff for buff in running}.items():
        if buff.turns == 0 or buff.upkeep > fighter.left_in(buff.reserve):
            end_buff(fight, fighter, name)
        elif buff.upkeep:
            fighter.draw_on(buff.reserve, buff.upkeep)


def end_buff(fight: GezoFight, fighter: Fighter, name: str) -> None:
    fighter.buffs = [buff for buff in fighter.buffs if buff.name != name]
    fight.log(f"{name} ends for {fighter.name}", public=True)
