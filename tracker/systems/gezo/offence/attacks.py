"""The Offensive Options: attack, feint, grab and crush, with the odds of each."""

from typing import Any

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import flag, keyword, optional, required, ruling
from tracker.engine.language.commands import ACTOR, Commands, Result
from tracker.engine.language.kinds import one_of
from tracker.engine.log.entries import Ruled
from tracker.engine.numbers import figure, percent
from tracker.systems.gezo.damage.healing import REGION
from tracker.systems.gezo.mobility.facing import turn_toward
from tracker.systems.gezo.offence.attack_means import (
    CRUSH,
    GRAB,
    JUNK,
    UNARMED,
    Means,
    basic_means,
    leaves_the_hand,
    technique_means,
)
from tracker.systems.gezo.offence.attack_resolution import deliver
from tracker.systems.gezo.offence.blows import (
    Blow,
    blow_at,
    read,
    why_not_ready,
    why_not_strike,
    why_out_of_reach,
)
from tracker.systems.gezo.offence.clashes import give_way, struggle_of
from tracker.systems.gezo.offence.command_words import LINK, MEANS
from tracker.systems.gezo.offence.holds import grip_of
from tracker.systems.gezo.offence.odds import describe, forecast, hit_chance, out_chance
from tracker.systems.gezo.offence.pressure import assault_on
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques import traps
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.techniques.wind_up import begin_attack, spoiler_of
from tracker.systems.gezo.turns import actions
from tracker.systems.gezo.words import BANDS, BandName, Region, title

COMMANDS = Commands()

ATTACK_WORDS = (
    required("target", FIGHTER),
    optional("region", REGION),
    flag("precise"),
    flag("power"),
    keyword("with_", MEANS, "WEAPON"),
    keyword("link", LINK, "TECHNIQUE"),
    ruling(keyword("band", one_of("band", BANDS), "BAND")),
)


def favourite(fight: GezoFight, attacker: Fighter, target: Fighter) -> Means:
    """The first weapon that is fit to strike the target now, or else the first of all."""
    every = basic_means(fight, attacker)
    for means in every:
        unready = why_not_ready(fight, attacker, means)
        if not (unready or why_out_of_reach(fight, attacker, target, means)):
            return means
    return every[0]


def readiest(fight: GezoFight, attacker: Fighter, target: Fighter) -> list[Means]:
    """The favourite or, for a target beyond it, the techniques that do reach."""
    means = favourite(fight, attacker, target)
    if not why_out_of_reach(fight, attacker, target, means):
        return [means]
    reaching = [
        each
        for each in technique_means(attacker)
        if not why_not_ready(fight, attacker, each)
        and not why_out_of_reach(fight, attacker, target, each)
    ]
    return reaching or [means]


def with_power(means: Means) -> Means:
    """The same thing, as a Power throw."""
    if means in (UNARMED, JUNK):
        return JUNK
    if means.weapon is None or means.style == "mechanical":
        raise Refusal(f"The {means.noun} cannot be a Power throw")
    return means._replace(style="power")


def declared(
    fight: GezoFight,
    target: Fighter,
    region: Region = "torso",
    precise: bool = False,
    power: bool = False,
    with_: Means | None = None,
    link: Technique | None = None,
    band: BandName | None = None,
) -> Blow:
    """The blow that the words of `attack` describe."""
    attacker = fight.actor()
    if target is attacker:
        raise Refusal("Nobody attacks themselves; hurt deals damage directly")
    means = with_ or (
        basic_means(fight, attacker)[0] if power else favourite(fight, attacker, target)
    )
    blow = blow_at(fight, attacker, target, with_power(means) if power else means, region)
    return blow._replace(precise=precise or blow.precise, link=link, ruled_band=band)


def strike(fight: GezoFight, blow: Blow) -> Rule[None]:
    """Make an attack on one's own turn."""
    attacker, means = blow.attacker, blow.means
    fight.forbid(why_not_strike(fight, blow))
    if blow.ruled_band:
        fight.log(f"The GM rules it a {title(blow.ruled_band)}", event=Ruled())
    if not (yield from begin_attack(fight, attacker, means, blow.link)):
        return
    attacker.eluded = None
    turn_toward(attacker, blow.target.at)
    place = attacker.at
    yield from traps.spring_on_attacker(fight, attacker, blow.target)
    thrown_clear = attacker.at != place and why_out_of_reach(fight, attacker, blow.target, means)
    if thrown_clear or not attacker.present:
        return
    if means.style == "power" and leaves_the_hand(means):
        attacker.hurled[means.name] = blow.target.at
    yield from deliver(fight, blow, counters=True)


@COMMANDS.declare(
    "attack",
    *ATTACK_WORDS,
    in_fight=True,
    open_to=ACTOR,
    wording=(
        "attack {target}[ in the {region}][ with the {with_}][, linking {link}]"
        "[, {precise}][, as a {power} throw]"
    ),
)
def attack(fight: GezoFight, **words: Any) -> Rule[None]:
    """Spend an Action on an attack. `precise` aims at a wound, `power` makes it a Power throw,
    and `band` is the GM's ruling in place of the chart."""
    yield from strike(fight, declared(fight, **words))


@COMMANDS.declare("odds", *ATTACK_WORDS, in_fight=True, looks=True)
def odds(fight: GezoFight, **words: Any) -> Result:
    """Show an attack's band and what would come of it, if its target makes the best defence."""
    blow = declared(fight, **words)
    reading, branches = read(fight, blow), forecast(fight, blow)
    chances = {"hit": hit_chance(fight, branches), "out": out_chance(fight, branches)}
    for branch in branches:
        chances[branch.outcome] = chances.get(branch.outcome, 0) + branch.chance
    against = f"{figure(reading.speed.total)} against Reflex {figure(reading.reflex.total)}"
    hits = f"hits {percent(chances['hit'])}, puts out {percent(chances['out'])}"
    lines = [f"{blow.title}, {against}: {title(reading.band)}; {hits}"]
    lines += [f"{percent(branch.chance):>6}  {describe(fight, branch)}" for branch in branches]
    if spoiler := spoiler_of(fight, blow):
        chances = {"hit": 0, "out": 0, "interrupted": 1}
        lines.insert(0, f"{spoiler.name} can interrupt it. If they let it go on:")
    if reason := why_not_strike(fight, blow):
        lines.append(f"Not now: {reason}")
    return Result(chances, lines)


def why_not_feint(fight: GezoFight, attacker: Fighter, target: Fighter) -> str | None:
    if reason := actions.why_no_offence(fight, attacker) or actions.why_no_action(attacker):
        return reason
    assault = attacker.turn.assaults.get(target.id)
    if attacker.actions_left < 2 and not (assault and assault.real):
        return f"A feint needs a real attack on {target.name} in the same turn"
    every = basic_means(fight, attacker) + technique_means(attacker)
    reasons = [why_out_of_reach(fight, attacker, target, means) for means in every]
    return reasons[0] if all(reasons) else None


@COMMANDS.declare(
    "feint", required("target", FIGHTER), in_fight=True, open_to=ACTOR, wording="feint at {target}"
)
def feint(fight: GezoFight, target: Fighter) -> None:
    """Spend an Action to lower someone's Reflex. It needs a real attack in the same turn."""
    attacker = fight.actor()
    if target is attacker:
        raise Refusal("Nobody feints at themselves")
    fight.forbid(why_not_feint(fight, attacker, target))
    actions.spend_action(attacker)
    assault_on(fight, attacker, target).feints += 1
    turn_toward(attacker, target.at)
    attacker.mark("~")
    fight.log(f"{attacker.name} feints at {target.name}", public=True)


@COMMANDS.declare(
    "grab",
    required("target", FIGHTER),
    optional("region", REGION),
    in_fight=True,
    open_to=ACTOR,
    wording="grab {target}[ by the {region}]",
)
def grab(fight: GezoFight, target: Fighter, region: Region = "torso") -> Rule[None]:
    """Spend an Action to take hold of someone."""
    yield from strike(fight, declared(fight, target, region, with_=GRAB))


@COMMANDS.declare("crush", in_fight=True, open_to=ACTOR, wording="crush what is held")
def crush(fight: GezoFight) -> Rule[None]:
    """Spend an Action to crush the region that is held."""
    if (hold := grip_of(fight, fight.actor())) is None:
        raise Refusal(f"{fight.actor().name} holds nobody; grab takes hold")
    yield from strike(fight, declared(fight, fight.state.combatants[hold.held], with_=CRUSH))


@COMMANDS.declare("release", in_fight=True, open_to=ACTOR, wording="let go")
def release(fight: GezoFight) -> Rule[None]:
    """Let go of a hold; or quit a spirit struggle, and take the hit."""
    fighter = fight.actor()
    if struggle := struggle_of(fight, fighter):
        yield from give_way(fight, struggle, fighter)
    elif hold := grip_of(fight, fighter):
        fight.state.holds.remove(hold)
        held = fight.state.combatants[hold.held]
        fight.log(f"{fighter.name} lets go of {held.name}", public=True)
    else:
        raise Refusal(f"{fighter.name} holds nobody, and is in no struggle")


@COMMANDS.declare("unjam", in_fight=True, open_to=ACTOR, wording="clear the jam")
def unjam(fight: GezoFight) -> None:
    """Spend an Action to clear a jam."""
    fighter = fight.actor()
    if not fighter.jammed:
        raise Refusal(f"{fighter.name} has nothing jammed")
    fight.forbid(actions.why_no_action(fighter))
    actions.spend_action(fighter)
    fight.log(f"{fighter.name} clears the {fighter.jammed.pop(0)}", public=True)
