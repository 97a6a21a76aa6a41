"""Traded blows, the attacker's chance to cancel, and pain (lines 82-84, 180-182, 193-195)."""

from tracker.engine.actions.questions import Ask, Rule
from tracker.engine.log.entries import Boosted
from tracker.engine.numbers import figure, round_half_up
from tracker.systems.gezo.damage.harm import Harm, harm_of, most_of
from tracker.systems.gezo.damage.hit_effects import connect, follow_through
from tracker.systems.gezo.damage.wounds import succumb
from tracker.systems.gezo.defence.defences import Defence, defences
from tracker.systems.gezo.defence.previews import best_of, hurt, preview, told, traded
from tracker.systems.gezo.offence.blows import Blow, impact_of, read
from tracker.systems.gezo.offence.holds import take_hold
from tracker.systems.gezo.questions import react, yes_or_no
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import stat


def cancel_question(fight: GezoFight, blow: Blow, trade: Defence, counter: Blow) -> Ask | None:
    attacker = blow.attacker
    reflex, speed = stat(fight, attacker, "reflex"), stat(fight, attacker, "attack_speed")
    if not attacker.actions_left or round_half_up(reflex.total - speed.total) <= 0:
        return None
    taken = traded(fight, counter)
    instead = best_of(fight, counter, defences(fight, counter, read(fight, counter), False))
    spared = hurt(fight, attacker, taken) - hurt(fight, attacker, instead.harm)
    options = yes_or_no(
        f"cancel for an Action and {instead.kind}: {preview(fight, counter, instead)}",
        f"trade: {told('takes', taken)}",
    )
    text = f"{blow.target.name} trades blows. Does {attacker.name} cancel?"
    default = "yes" if spared > hurt(fight, blow.target, trade.harm) else "no"
    return Ask("cancel", attacker, text, options, default, text)


def trade_blows(fight: GezoFight, blow: Blow, trade: Defence, counter: Blow) -> Rule[None]:
    """Both blows are worked out before either lands, so both fighters may fall."""
    sides = [
        (each, harm_of(fight, each.target, impact_of(fight, each)))
        for each in ([counter] if trade.held_by else [blow, counter])
    ]
    wounds = [connect(fight, each, harm) for each, harm in sides]
    if trade.held_by:
        connect(fight, blow, None)
        take_hold(fight, blow.attacker, blow.target, trade.held_by)
    for (each, harm), wound in zip(sides, wounds, strict=True):
        yield from succumb(fight, each.target, wound, harm.beyond)
        yield from _bear_pain(fight, each.target, harm)
    for each, _ in sides:
        yield from follow_through(fight, each, each.region)


def _bear_pain(fight: GezoFight, fighter: Fighter, harm: Harm) -> Rule[None]:
    """Major damage in a trade ends a fighter's Actions, unless it is borne as Medium."""
    if harm.severity not in ("major", "lethal") or not (fighter.present and fighter.actions_left):
        return
    cost = harm.points - most_of(fight, fighter, "medium")

    def question() -> Ask | None:
        if (left := fighter.left_in("pain")) < cost:
            return None
        options = yes_or_no(f"spend {cost} of {figure(left)}", "stagger, and lose the Actions")
        text = f"Does {fighter.name} spend Pain Tolerance to carry on?"
        return Ask("pain", fighter, text, options, "yes", text)

    if (yield from react(fighter, question)) == "yes":
        fighter.draw_on("pain", cost)
        text = f"{fighter.name} bears the pain"
        fight.log(f"{text} for {cost} Pain Tolerance", public=text, event=Boosted(who=fighter.id))
    else:
        fighter.turn.spent = max(fighter.turn.spent, fighter.actions)
        fight.log(f"{fighter.name} staggers, and loses the turn's Actions", public=True)
