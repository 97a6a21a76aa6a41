"""Beginning an action whose gesture, chant or wind-up a foe may cut short (lines 107, 282-290)."""

from functools import partial

from tracker.engine.actions.questions import Ask, Rule
from tracker.engine.log.entries import Boosted
from tracker.engine.numbers import round_half_up
from tracker.systems.gezo.defence.exchange import exchange
from tracker.systems.gezo.offence.attack_means import Means, close_means
from tracker.systems.gezo.offence.blows import Blow, blow_at, why_not_strike
from tracker.systems.gezo.questions import react, yes_or_no
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, present_foes
from tracker.systems.gezo.stats import stat
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.techniques.summons import summon
from tracker.systems.gezo.turns import actions
from tracker.systems.gezo.words import Stat

# The stat that a foe's Attack Speed must beat to interrupt each phase.
PACES: dict[str, Stat] = {"gesture": "control", "chant": "intelligence", "wind-up": "attack_speed"}


def begin_attack(
    fight: GezoFight, attacker: Fighter, means: Means, link: Technique | None = None
) -> Rule[bool]:
    """Pay for an attack; False if it is interrupted, which refunds nothing."""
    if means.technique is None:
        actions.spend_action(attacker)
    for technique in filter(None, (means.technique, link)):
        if not (yield from invoke(fight, attacker, technique)):
            return False
    if means.style != "power":
        return True
    attacker.turn.power_thrown = True
    return (yield from _gets_through(fight, attacker, "wind-up"))


def invoke(fight: GezoFight, user: Fighter, technique: Technique) -> Rule[bool]:
    """Pay for a technique; False if it is interrupted, which refunds nothing."""
    actions.spend_technique(user, technique)
    user.mark("*")
    text = f"{user.name} {'links' if 'link' in technique.tags else 'uses'} {technique.name}"
    fight.log(f"{text} ({technique.cost})", public=text, event=Boosted(who=user.id), about=[user])
    if not (yield from _gets_through(fight, user, technique.phase)):
        return False
    summon(fight, user, technique, user)
    return True


def _gets_through(fight: GezoFight, user: Fighter, phase: str) -> Rule[bool]:
    for foe in present_foes(fight, user) if phase in PACES else ():
        if (yield from react(foe, partial(_question, fight, foe, user, phase))) == "yes":
            actions.spend_action(foe)
            fight.log(f"{foe.name} interrupts {user.name}'s {phase}", public=True)
            yield from exchange(fight, blow_at(fight, foe, user, close_means(fight, foe)))
            return False
    return True


def interrupter(fight: GezoFight, user: Fighter, phase: str) -> Fighter | None:
    """The first foe who could cut this phase short."""
    foes = present_foes(fight, user) if phase in PACES else []
    return next((foe for foe in foes if _can_interrupt(fight, foe, user, phase)), None)


def spoiler_of(fight: GezoFight, blow: Blow) -> Fighter | None:
    """The first foe who could stop this blow before it is made."""
    phases: list[str] = [technique.phase for technique in blow.techniques]
    if blow.means.style == "power":
        phases.append("wind-up")
    return next(filter(None, (interrupter(fight, blow.attacker, phase) for phase in phases)), None)


def _can_interrupt(fight: GezoFight, foe: Fighter, user: Fighter, phase: str) -> bool:
    if why_not_strike(fight, blow_at(fight, foe, user, close_means(fight, foe))):
        return False
    pace = stat(fight, user, PACES[phase])
    return round_half_up(stat(fight, foe, "attack_speed").total - pace.total) > 0


def _question(fight: GezoFight, foe: Fighter, user: Fighter, phase: str) -> Ask | None:
    if not _can_interrupt(fight, foe, user, phase):
        return None
    text = f"Does {foe.name} interrupt {user.name}'s {phase}?"
    options = yes_or_no("strike, with an Action of the coming turn", "let it go on")
    return Ask("interrupt", foe, text, options, "yes", text)
