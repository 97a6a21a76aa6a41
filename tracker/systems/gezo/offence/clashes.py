"""Clashes, and the struggles in which spirit attacks lock (lines 85-93)."""

from typing import NamedTuple

from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import Term
from tracker.engine.numbers import round_half_up
from tracker.systems.gezo.damage.harm import Harm, harm_of
from tracker.systems.gezo.damage.hit_effects import land
from tracker.systems.gezo.offence.attack_means import by_technique
from tracker.systems.gezo.offence.blows import Blow, blow_at, impact_of, why_out_of_reach
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, Struggle
from tracker.systems.gezo.working import show_working


class Clash(NamedTuple):
    """With no winner, the attacks lock or cancel out. A winner out of reach does no harm."""

    lead: int  # The first attack's damage over the second's.
    winner: Blow | None = None
    harm: Harm | None = None
    locks: bool = False


def is_mixed(blow: Blow, counter: Blow) -> bool:
    return blow.means.against != counter.means.against


def weigh_clash(fight: GezoFight, blow: Blow, counter: Blow) -> Clash:
    first, second = impact_of(fight, blow), impact_of(fight, counter)
    lead = round_half_up(first.power.total - second.power.total)
    spiritual = first.against == second.against == "spirit_defense"
    if spiritual and abs(lead) <= fight.rules.counters.struggle:
        return Clash(lead, locks=True)
    if lead == 0:
        return Clash(lead)
    winner, stronger, weaker = (blow, first, second) if lead > 0 else (counter, second, first)
    if winner is counter and why_out_of_reach(fight, *counter[:3]):
        return Clash(lead, winner)
    if not spiritual:
        remainder = stronger.power.plus(Term("the weaker attack", -weaker.power.total))
        stronger = stronger._replace(power=remainder)
    return Clash(lead, winner, harm_of(fight, winner.target, stronger))


def settle_clash(fight: GezoFight, blow: Blow, counter: Blow, clash: Clash) -> Rule[None]:
    forces = [impact_of(fight, each).power._replace(label=each.title) for each in (blow, counter)]
    if clash.locks and blow.means.technique and counter.means.technique:
        locked = {
            blow.attacker.id: blow.means.technique,
            counter.attacker.id: counter.means.technique,
        }
        fight.state.struggles.append(Struggle(techniques=locked))
        text = f"{blow.attacker.name} and {blow.target.name} lock in a struggle"
        fight.log(text, public=True, sums=forces)
    elif clash.winner is None:
        fight.log("Neither attack gives way", public=True, sums=forces)
    else:
        text = f"{clash.winner.title} wins the clash"
        fight.log(f"{text} by {abs(clash.lead)}", public=text, sums=forces)
    show_working(fight, fight.entries[-1:], blow.attacker, blow.target)
    if clash.winner and clash.harm:
        yield from land(fight, clash.winner, clash.harm)


def struggle_of(fight: GezoFight, fighter: Fighter) -> Struggle | None:
    return next((each for each in fight.state.struggles if fighter.id in each.techniques), None)


def locked_blows(fight: GezoFight, struggle: Struggle, fighter: Fighter) -> tuple[Blow, Blow]:
    """This fighter's attack, and the one that it is locked with."""
    rival = next(fight.state.combatants[id_] for id_ in struggle.techniques if id_ != fighter.id)
    own, theirs = (by_technique(struggle.techniques[each.id]) for each in (fighter, rival))
    return blow_at(fight, fighter, rival, own), blow_at(fight, rival, fighter, theirs)


def compare_again(fight: GezoFight, fighter: Fighter) -> Rule[None]:
    """As a struggler's turn starts, a lead that has grown enough decides it."""
    if struggle := struggle_of(fight, fighter):
        own, theirs = locked_blows(fight, struggle, fighter)
        clash = weigh_clash(fight, own, theirs)
        if not clash.locks:
            fight.state.struggles.remove(struggle)
            yield from settle_clash(fight, own, theirs, clash)


def give_way(fight: GezoFight, struggle: Struggle, fighter: Fighter) -> Rule[None]:
    """Whoever quits a struggle takes the hit."""
    _, theirs = locked_blows(fight, struggle, fighter)
    fight.state.struggles.remove(struggle)
    fight.log(f"{fighter.name} gives way to {theirs.title}", public=True)
    yield from land(fight, theirs, harm_of(fight, fighter, impact_of(fight, theirs)))


def drop_broken_struggles(fight: GezoFight) -> None:
    for struggle in list(fight.state.struggles):
        if not all(fight.state.combatants[id_].present for id_ in struggle.techniques):
            fight.state.struggles.remove(struggle)
