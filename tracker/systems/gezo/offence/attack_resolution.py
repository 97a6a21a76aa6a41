"""An attack that has been paid for goes on its way: past the dice, to one target or an area."""

from tracker.engine.actions.questions import Rule
from tracker.engine.log.entries import Attacked
from tracker.engine.space.geometry import Point
from tracker.systems.gezo.damage.objects import batter
from tracker.systems.gezo.defence.areas import Area, caught_in, covers
from tracker.systems.gezo.defence.defences import Defence
from tracker.systems.gezo.defence.exchange import exchange
from tracker.systems.gezo.offence import marksmanship
from tracker.systems.gezo.offence.attack_means import Means
from tracker.systems.gezo.offence.blows import Blow, blow_at, why_out_of_reach
from tracker.systems.gezo.offence.coming_blows import keep_for_later, must_wait
from tracker.systems.gezo.offence.odds import forecast, hit_chance
from tracker.systems.gezo.offence.pressure import assault_on
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.turns.actions import why_locked


def deliver(fight: GezoFight, blow: Blow, counters: bool) -> Rule[None]:
    """With `counters`, the target may answer with a trade or a clash."""
    if blow.centre is not None:
        yield from sweep(fight, blow.attacker, blow.means, blow.centre, counters, blow)
        return
    chance = None if fight.quiet else hit_chance(fight, forecast(fight, blow))
    assault_on(fight, blow.attacker, blow.target).real = True
    if aimed := (yield from _past_the_dice(fight, blow, chance or 0)):
        yield from _send(fight, aimed, counters, chance)


def sweep(
    fight: GezoFight,
    user: Fighter,
    means: Means,
    centre: Point,
    counters: bool,
    model: Blow | None = None,
) -> Rule[None]:
    """Strike everyone and everything in an area, as the blow at its centre would if it has one."""
    area = Area.about(user, means, model.target) if model else Area.of(means, user.at, centre)
    area = area._replace(aim=centre)
    targets = caught_in(fight, user, area)
    things = [thing for thing in fight.state.things if covers(fight, area, thing.at)]
    if not (targets or things):
        fight.log(f"{user.name}'s {means.noun} catches nobody", public=True)
    for target in targets:
        blow = blow_at(fight, user, target, means)
        if model:
            blow = model if target is model.target else model._replace(target=target, riposte=0)
        if target.on_the_field and user.present and not why_locked(fight, user):
            assault_on(fight, user, target).real = True
            yield from _send(fight, blow._replace(centre=centre), counters, None)
    breaks = means.wounds and means.against != "mental_resistance"
    if breaks and user.present and not why_locked(fight, user):
        for thing in things:
            batter(fight, user, thing, means)


def _past_the_dice(fight: GezoFight, blow: Blow, chance: float) -> Rule[Blow | None]:
    if (yield from marksmanship.jams(fight, blow.attacker, blow.means, blow.target)):
        _comes_to_nothing(fight, blow, f"{blow.title} jams", chance)
        return None
    accuracy = marksmanship.accuracy_check(fight, blow)
    if accuracy is None or not (yield from marksmanship.must_aim(fight, blow)):
        return blow
    if (yield from marksmanship.passes(fight, blow.attacker, accuracy, blow.target)):
        return blow
    if blow.means.ranged:
        blow.target.turn.harried = True
        _comes_to_nothing(fight, blow, f"{blow.title} misses {blow.target.name}", chance)
        return None
    fight.log(f"{blow.title} strays from its spot", public=True)
    return marksmanship.astray(fight, blow)


def _comes_to_nothing(fight: GezoFight, blow: Blow, text: str, chance: float) -> None:
    blow.attacker.mark("o")
    event = Attacked(who=blow.attacker.id, target=blow.target.id, chance=chance, hit=False)
    fight.log(text, public=True, event=event)


def _send(fight: GezoFight, blow: Blow, counters: bool, chance: float | None) -> Rule[None]:
    """A Trap allows no counter, and is answered in the post that trips it."""
    if counters and must_wait(fight, blow):
        keep_for_later(fight, blow)
    else:
        yield from hit_after_hit(fight, blow, counters, chance)


def hit_after_hit(
    fight: GezoFight, blow: Blow, counters: bool, chance: float | None = None
) -> Rule[Defence | None]:
    """The defence against its last hit, or None if the rest of it has been put off."""
    attacker, target, means = blow.attacker, blow.target, blow.means
    defence = None
    for number in range(blow.hits_made, means.technique.hits if means.technique else 1):
        stood, status = target.at, target.status
        hit = blow._replace(hits_made=number)
        defence = yield from exchange(fight, hit, counters, None if number else chance)
        stopped = defence is None or defence.counter or defence.is_perfect_parry
        gone = target.at != stood and (
            means.is_area or why_out_of_reach(fight, attacker, target, means)
        )
        if stopped or gone or target.status != status:
            break
    return defence
