"""What a round takes out of a body. The old edition counts it differently (597-614, 645-668)."""

from tracker.engine.actions.questions import Rule
from tracker.systems.wojac.common import metabolism
from tracker.systems.wojac.common.checks import check
from tracker.systems.wojac.common.sheet import WINDED
from tracker.systems.wojac.common.tables import ROUND_SECONDS
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter
from tracker.systems.wojac.countdown.tables import CountdownRules


def endurance_time(rules: CountdownRules, fighter: Fighter) -> int:
    """The seconds for which full effort can be kept up."""
    seconds = metabolism.aerobic_limit(rules, fighter) * ROUND_SECONDS
    if not rules.is_old:
        return seconds
    return max(rules.old.shortest_endurance, min(rules.old.longest_endurance, seconds))


def glycogen_for_a_round(rules: CountdownRules, fighter: Fighter) -> int:
    """Without boosts. The old edition adds the pathway's cost to that of being alive."""
    costs = rules.metabolism
    pathway = costs.conserving_cost if fighter.conserving else costs.aerobic_cost
    return pathway + costs.conserving_cost if rules.is_old else pathway


def choose_pathways(fight: CountdownFight, fighter: Fighter) -> Rule[None]:
    """Pay for a new round, and spend what standing orders say (417-419)."""
    if fight.rules.is_old:
        yield from _old_round(fight, fighter)
        return
    yield from metabolism.pay_for_round(fight, fighter)
    if fighter.takes_turns:
        metabolism.keep_standing_orders(fight, fighter)


def _old_round(fight: CountdownFight, fighter: Fighter) -> Rule[None]:
    rules = fight.rules
    if fighter.status == "dead":
        return
    metabolism.conserve(fight, fighter)
    if not fighter.takes_turns:
        return
    if not fighter.conserving:
        yield from _outlast(fight, fighter)
    metabolism.keep_standing_orders(fight, fighter)
    if not fighter.conserving:
        fighter.exertion += 1
    if not fighter.lactate_in_force:
        pathway = glycogen_for_a_round(rules, fighter) - rules.metabolism.conserving_cost
        metabolism.burn_glycogen(fight, fighter, pathway)


def _outlast(fight: CountdownFight, fighter: Fighter) -> Rule[None]:
    """The Nth endurance time takes N willpower checks in a row, and all the glycogen (667)."""
    if fighter.exertion * ROUND_SECONDS < endurance_time(fight.rules, fighter):
        return
    fighter.glycogen = 0
    fight.log(f"{fighter.name}'s endurance time is up, and with it all glycogen")
    need = fight.rules.metabolism.second_wind
    for _ in range(fighter.second_winds + 1):
        if not (yield from check(fight, fighter, "willpower", need, "to keep up full effort")):
            fighter.gain(WINDED)
            fight.log(f"{fighter.name} is winded, and must conserve", public=True)
            return
    fighter.second_winds = min(100, fighter.second_winds + 1)
    fighter.exertion = 0
