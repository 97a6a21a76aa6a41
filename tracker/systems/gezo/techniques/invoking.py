"""Beginning a technique, whose gesture or chant a foe at hand may cut short (lines 282-290)."""

from functools import partial

from tracker.engine.log import Boosted
from tracker.engine.numbers import round_half_up
from tracker.engine.questions import Ask, Rule
from tracker.systems.gezo.asking import react, yes_or_no
from tracker.systems.gezo.defence.exchange import exchange
from tracker.systems.gezo.offence.blows import blow_at, why_not_strike
from tracker.systems.gezo.offence.means import close_means
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, present_foes
from tracker.systems.gezo.stats import stat
from tracker.systems.gezo.techniques.definition import Technique
from tracker.systems.gezo.turns import economy


def invoke(fight: GezoFight, user: Fighter, technique: Technique) -> Rule[bool]:
    """Pay for a technique; False if it is interrupted, which refunds nothing."""
    economy.spend_technique(user, technique)
    user.mark("*")
    text = f"{user.name} {'links' if 'link' in technique.tags else 'uses'} {technique.name}"
    fight.log(f"{text} ({technique.cost})", public=text, event=Boosted(who=user.id))
    for foe in present_foes(fight, user) if technique.phase != "none" else ():
        if (yield from react(foe, partial(_question, fight, foe, user, technique))) == "yes":
            economy.spend_action(foe)
            fight.log(f"{foe.name} interrupts {user.name}'s {technique.phase}", public=True)
            yield from exchange(fight, blow_at(fight, foe, user, close_means(fight, foe)))
            return False
    return True


def can_interrupt(fight: GezoFight, foe: Fighter, user: Fighter, technique: Technique) -> bool:
    if technique.phase == "none":
        return False
    if why_not_strike(fight, blow_at(fight, foe, user, close_means(fight, foe))):
        return False
    pace = stat(fight, user, "control" if technique.phase == "gesture" else "intelligence")
    return round_half_up(stat(fight, foe, "attack_speed").total - pace.total) > 0


def _question(fight: GezoFight, foe: Fighter, user: Fighter, technique: Technique) -> Ask | None:
    if not can_interrupt(fight, foe, user, technique):
        return None
    text = f"Does {foe.name} interrupt {user.name}'s {technique.phase}?"
    options = yes_or_no("strike, with an Action of the coming turn", "let it go on")
    return Ask("interrupt", foe, text, options, "yes", text)
