"""Holds: who has whom, what that stops, and the contest to keep one (lines 94-100)."""

from tracker.engine.dice.sums import Term
from tracker.engine.numbers import figure, round_half_up
from tracker.systems.gezo.mobility.tiles import tiles_to
from tracker.systems.gezo.sheet import CHOKED, Fighter
from tracker.systems.gezo.state import GezoFight, Hold
from tracker.systems.gezo.stats import stat
from tracker.systems.gezo.words import PART_OF, Region
from tracker.systems.gezo.working import show_working

REACH = 1


def holds_of(fight: GezoFight, fighter: Fighter) -> list[Hold]:
    """The holds that they are in, on either end."""
    return [hold for hold in fight.state.holds if fighter.id in (hold.holder, hold.held)]


def grip_of(fight: GezoFight, holder: Fighter) -> Hold | None:
    return next((hold for hold in fight.state.holds if hold.holder == holder.id), None)


def clinched(fight: GezoFight, fighter: Fighter, other: Fighter) -> bool:
    return any(other.id in (hold.holder, hold.held) for hold in holds_of(fight, fighter))


def pinned(fight: GezoFight, fighter: Fighter, region: Region) -> bool:
    """Whether a hold leaves this region of theirs no dodge."""
    for hold in holds_of(fight, fighter):
        caught: Region = "arm" if hold.holder == fighter.id else hold.region
        is_caught = caught in (region, PART_OF[region]) or PART_OF[caught] == region
        if is_caught or not fight.rules.part(caught).limb:
            return True
    return False


def choked(fight: GezoFight, fighter: Fighter) -> bool:
    return fighter.has(CHOKED) or any(
        hold.held == fighter.id and hold.region == "neck" for hold in fight.state.holds
    )


def take_hold(fight: GezoFight, holder: Fighter, held: Fighter, region: Region) -> None:
    lead = stat(fight, holder, "strength").total - stat(fight, held, "strength").total
    firm = round_half_up(lead) > fight.rules.grabs.firm_lead
    if old := grip_of(fight, holder):
        fight.state.holds.remove(old)
    fight.state.holds.append(Hold(holder=holder.id, held=held.id, region=region, firm=firm))
    fight.log(f"{holder.name} has {held.name} by the {region}", public=True)


def resist(fight: GezoFight, held: Fighter) -> None:
    """As a turn starts, its fighter strains against every foe who holds them."""
    for hold in holds_of(fight, held):
        holder = fight.state.combatants[hold.holder]
        if holder.side == held.side:
            continue
        grip = stat(fight, holder, "strength").plus(Term("tiring", -hold.strain))
        pull = stat(fight, held, "strength")
        if round_half_up(pull.total - grip.total) > fight.rules.grabs.leeway:
            fight.state.holds.remove(hold)
            text = f"{held.name} breaks free of {holder.name}"
        else:
            hold.strain += 0 if hold.firm else fight.rules.grabs.decay
            text = f"{held.name} cannot break free of {holder.name}"
        contest = f"Strength {figure(pull.total)} against {figure(grip.total)}"
        fight.log(f"{text} ({contest})", public=text, sums=[pull, grip])
        show_working(fight, fight.entries[-1:], holder, held)


def drop_broken_holds(fight: GezoFight) -> None:
    """A hold ends when either fighter is out of the fight, or they have been parted."""
    for hold in list(fight.state.holds):
        holder, held = fight.state.combatants[hold.holder], fight.state.combatants[hold.held]
        is_near = tiles_to(fight, holder, held.at, held.altitude) <= REACH
        if not (holder.present and held.present and is_near):
            fight.state.holds.remove(hold)
            fight.log(f"{holder.name} no longer holds {held.name}", public=True)
