"""Joining a fight and escaping one (lines 291-296); talking, and showing one's numbers."""

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.numbers import figure
from tracker.systems.gezo.free_text import perk_title
from tracker.systems.gezo.mobility.tiles import outruns, walled_off
from tracker.systems.gezo.offence.attack_means import means_to_hand, who_could_reach
from tracker.systems.gezo.offence.pressure import lift_pressure
from tracker.systems.gezo.sheet import CONCEALED, Fighter
from tracker.systems.gezo.state import GezoFight, present_foes
from tracker.systems.gezo.stats import stat
from tracker.systems.gezo.words import STATS, title

COMMANDS = Commands()

STATS_TO_A_LINE = 3


def wait_to_join(fight: GezoFight, fighter: Fighter) -> None:
    fighter.joins_in -= 1
    if not fighter.joins_in:
        fight.log(f"{fighter.name} enters the fight", public=True)


def threats_to(fight: GezoFight, fighter: Fighter) -> list[Fighter]:
    """The foes who could attack them from where they stand."""
    if not fight.rules.distance:
        foes = present_foes(fight, fighter)
        return [foe for foe in foes if _shoots(fight, foe) or not outruns(fight, fighter, foe)]
    in_range = who_could_reach(fight, present_foes(fight, fighter), fighter)
    return [foe for foe in in_range if not walled_off(fight, foe.at, fighter.at)]


def _shoots(fight: GezoFight, fighter: Fighter) -> bool:
    return any(means.ranged for means in means_to_hand(fight, fighter))


def keep_running(fighter: Fighter) -> None:
    """As a turn ends. The count of an escape opens once it has had a turn."""
    if fighter.status != "fleeing":
        fighter.eluded = None
    elif fighter.eluded is None:
        fighter.eluded = 0


def elude(fight: GezoFight, fighter: Fighter) -> None:
    """As a turn starts, the pursuers have had their phase: the last turn was clear or not."""
    if fighter.status != "fleeing" or fighter.eluded is None:
        return
    if fighter.turn.harried or threats_to(fight, fighter):
        fighter.eluded = 0
        return
    fighter.eluded += 1
    if fighter.eluded < fight.rules.encounters.eluding:
        fight.log(f"{fighter.name} has eluded pursuit for a turn", public=True)
        return
    fight.set_status(fighter, "escaped")
    if fighter.fated_foes:
        fight.log(f"{fighter.name} left a fated duel, and forfeits the next LC", public=True)


@COMMANDS.declare("escape", in_fight=True, open_to=ACTOR)
def escape(fight: GezoFight) -> None:
    """Begin to flee. After two turns out of every foe's reach and range, they are gone."""
    fighter = fight.actor()
    if fighter.status == "fleeing":
        raise Refusal(f"{fighter.name} is already fleeing")
    fight.set_status(fighter, "fleeing")


@COMMANDS.declare("monologue", in_fight=True)
def monologue(fight: GezoFight) -> None:
    """Rule that a long speech has undone all the pressure on the speaker, and all theirs."""
    speaker = fight.actor()
    lift_pressure(fight, speaker)
    speaker.turn.assaults.clear()
    fight.log(f"{speaker.name} holds forth, and the pressure ebbs", public=True)


def why_not_flash(fighter: Fighter) -> str | None:
    return f"{fighter.name}'s numbers are concealed" if fighter.has(CONCEALED) else None


@COMMANDS.declare("flash", required("fighter", EACH_FIGHTER, "NAME"))
def flash(fight: GezoFight, fighter: Fighter) -> None:
    """Show the players someone's stats, perks and techniques, all but the Traps."""
    fight.forbid(why_not_flash(fighter))
    shown = [f"{title(name)} {figure(stat(fight, fighter, name).total)}" for name in STATS]
    lines = [
        ", ".join(shown[first : first + STATS_TO_A_LINE])
        for first in range(0, len(shown), STATS_TO_A_LINE)
    ]
    if traits := [each for each in (fighter.race, *map(perk_title, fighter.perks)) if each]:
        lines.append(", ".join(traits))
    lines += [each.in_full for each in fighter.techniques if not each.is_trap]
    for text in lines:
        fight.log(f"{fighter.name}: {text}", public=True)
