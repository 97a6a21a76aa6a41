"""What a technique does when it is no attack: a buff, a heal, or whatever the GM narrates."""

from tracker.engine.numbers import round_half_up, signed
from tracker.systems.gezo.damage.healing import mend
from tracker.systems.gezo.sheet import Buff, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import worked_out
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.words import MOST, Region, title


def potency(fight: GezoFight, user: Fighter, technique: Technique) -> float:
    total = worked_out(fight, user, technique.name, technique.power).total
    return max(-MOST, min(MOST, total))


def take_effect(
    fight: GezoFight,
    user: Fighter,
    technique: Technique,
    recipient: Fighter,
    region: Region | None = None,
) -> None:
    if technique.effect == "buff":
        _buff(fight, user, technique, recipient)
    elif technique.effect == "heal" and (wound := recipient.worst_wound(region)):
        points = max(0, round_half_up(potency(fight, user, technique)))
        mend(fight, recipient, wound.region, points, technique.healing == "natural")


def _buff(fight: GezoFight, user: Fighter, technique: Technique, recipient: Fighter) -> None:
    # Used again, it replaces itself and never feeds on its own bonus.
    recipient.buffs = [buff for buff in recipient.buffs if buff.name != technique.name]
    buff = Buff(
        name=technique.name,
        stat=technique.stat,
        amount=potency(fight, user, technique),
        turns=technique.turns or None,
        upkeep=technique.upkeep if recipient is user else 0,
        reserve="physical" if technique.kind == "physical" else "spiritual",
    )
    recipient.buffs.append(buff)
    fight.log(f"{recipient.name} has {signed(buff.amount)} {title(buff.stat)} from {buff.name}")


def keep_up_buffs(fight: GezoFight, fighter: Fighter) -> None:
    """As a turn ends, each buff takes its upkeep and runs down, unless Fate has paid for it."""
    if fighter.turn.cost_free:
        return
    for buff in list(fighter.buffs):
        if buff.turns is not None:
            buff.turns -= 1
        if buff.turns == 0 or buff.upkeep > fighter.left_in(buff.reserve):
            end_buff(fight, fighter, buff)
        elif buff.upkeep:
            fighter.draw_on(buff.reserve, buff.upkeep)


def end_buff(fight: GezoFight, fighter: Fighter, buff: Buff) -> None:
    fighter.buffs.remove(buff)
    fight.log(f"{buff.name} ends for {fighter.name}", public=True)
