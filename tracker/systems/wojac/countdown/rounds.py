"""Opening and closing a round: points, debt, pathways and the order (416-443)."""

from tracker.engine.actions.questions import Ask, Option, Rule, ask
from tracker.engine.numbers import quantise
from tracker.systems.wojac.common import recovery
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.metabolism import boost, unboosted_players
from tracker.systems.wojac.common.pcr_matching import match_pcr
from tracker.systems.wojac.common.sheet import Body
from tracker.systems.wojac.common.tables import ROUND_SECONDS
from tracker.systems.wojac.countdown.effort import choose_pathways
from tracker.systems.wojac.countdown.initiative import set_order
from tracker.systems.wojac.countdown.movement import bring_up_short, retime
from tracker.systems.wojac.countdown.public_count import in_sight
from tracker.systems.wojac.countdown.rates import allowance
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter

CHARGE = 50.0  # Metres that a foe who has spent all his PCr may cover in a round.


def close_round(fight: CountdownFight) -> None:
    for fighter in fight.fighters:
        retime(fight, fighter)
        if fighter.walk:
            fighter.walk.resumes = min(0, fighter.walk.resumes)
        if fighter.status == "fleeing" or fighter.lead is not None:
            _check_escape(fight, fighter)
        recovery.pass_time(fight, fighter, ROUND_SECONDS)
    fight.pass_time(ROUND_SECONDS)
    fight.state.round += 1


def _check_escape(fight: CountdownFight, fighter: Fighter) -> None:
    """Whoever is out of reach at the end of two rounds, and was not gained on, has got away."""
    foes = [foe for foe in fight.foes_of(fighter) if foe.status == "active"]
    leads = [fighter.distance_to(foe) - abilities_of(fight.rules, foe).lunge_reach for foe in foes]
    lead, was = quantise(min(leads, default=1)), fighter.lead
    is_clear = (
        fighter.status == "fleeing" and lead > 0 and not abilities_of(fight.rules, fighter).stuck
    )
    fighter.lead = lead if is_clear else None
    if is_clear and was is not None and lead >= was:
        fight.set_status(fighter, "escaped")


def open_round(fight: CountdownFight) -> Rule[None]:
    """Pathways are chosen first, since they set the points and the order (417)."""
    state = fight.state
    state.turn, state.acted, state.points = None, False, 0
    for fighter in fight.fighters:
        yield from choose_pathways(fight, fighter)
        fighter.mp, fighter.allowance, fighter.last_turn = min(0, fighter.mp), 0, 0
        fighter.doings, fighter.marks = [], []
    match_pcr(fight, CHARGE)
    _share_out(fight)
    # Someone deep in debt may still have a walk or a blow to finish, from the top of their round.
    state.count = max(0, *(each.allowance for each in fight.fighters))
    yield from set_order(fight)
    _log_points(fight, f"Round {state.round} has", is_news=True)
    if _opens_with_a_blow(fight):
        for player in unboosted_players(fight):
            yield from _offer_pcr(fight, player)
        match_pcr(fight, CHARGE)
        yield from share_out_again(fight)


def _opens_with_a_blow(fight: CountdownFight) -> bool:
    """Whether one from the last round lands before any turn, and so before any chance to boost."""
    standing = [each for each in fight.fighters if each.takes_turns]
    first_turn = max([0, *(each.mp for each in standing if not each.busy)])
    return any(each.task and each.blow and each.task.ends >= first_turn for each in standing)


def _offer_pcr(fight: CountdownFight, player: Body) -> Rule[None]:
    def question() -> Ask | None:
        if player.effort == "conserve" or player not in unboosted_players(fight):
            return None
        text = f"A blow is about to land. Does {player.name} spend PCr for this round?"
        options = [Option("yes", "spend one", f"{player.pcr} left"), Option("no", "keep it")]
        return Ask("boost", player, text, options, "yes", text)

    if (yield from ask(question)) == "yes":
        boost(fight, [player], lactate=0, pcr=1)


def _share_out(fight: CountdownFight) -> None:
    """Give everyone the round's points, or the difference if they have had them already."""
    standing = [each for each in fight.fighters if each.takes_turns]
    for fighter in standing:
        gain = int(allowance(fight.rules, fighter).total) - fighter.allowance
        fighter.allowance += gain
        fighter.spend(-gain)
        if fighter.task:
            fighter.task.ends += gain
        if walk := fighter.walk:
            walk.ends, walk.resumes = walk.ends + gain, walk.resumes + gain
    fight.state.points = max([0, *(each.mp for each in standing)])
    fight.state.seen_points = max([0, *(each.mp for each in in_sight(fight))])


def _log_points(fight: CountdownFight, opening: str, is_news: bool) -> None:
    """The players' figure is that of the quickest in sight, and so it is about them."""
    state = fight.state
    quickest = sorted(in_sight(fight), key=lambda each: each.mp)[-1:]
    told = f"{opening} {state.seen_points} movement points" if is_news else False
    fight.log(f"{opening} {state.points} movement points", public=told, about=quickest)


def share_out_again(fight: CountdownFight) -> Rule[None]:
    """Until someone acts, a boost still changes the points and who goes first (417, 421)."""
    state = fight.state
    ranked = [each for each in fight.fighters if each.allowance and each.takes_turns]
    if any(each.allowance != allowance(fight.rules, each).total for each in ranked):
        for fighter in fight.fighters:
            if not fighter.allowance and fighter.takes_turns:
                join_round(fight, fighter)
            if fighter.walk:
                fighter.walk.resumes = min(fighter.walk.resumes, state.count)
            fighter.doings = []
        points, seen_points = state.points, state.seen_points
        _share_out(fight)
        yield from set_order(fight)
        # What was carried over from the last round now ends higher, and so must the count begin.
        starts = [each.walk.resumes for each in ranked if each.walk]
        starts += [each.task.ends for each in ranked if each.task]
        state.count, state.settled = max([state.count, *starts]), False
        if (state.points, state.seen_points) != (points, seen_points):
            _log_points(fight, "The round now has", is_news=state.seen_points != seen_points)


def rest(fight: CountdownFight, seconds: float, sleep: bool) -> Rule[None]:
    """In a fight it calls off everything under way, pays every debt and opens a fresh round."""
    for fighter in fight.fighters:
        fighter.task = None
        bring_up_short(fight, fighter)
        recovery.rest(fight, fighter, seconds, sleep)
        fighter.mp = 0
        if not fighter.exertion:
            fighter.second_winds = 0
    fight.pass_time(seconds)
    if fight.state.phase == "fighting":
        fight.state.round += max(1, int(seconds // ROUND_SECONDS))
        yield from open_round(fight)


def join_round(fight: CountdownFight, fighter: Fighter) -> None:
    """Someone who arrives or revives has what is left of their round."""
    fighter.allowance = int(allowance(fight.rules, fighter).total)
    if fighter.mp <= 0:
        fighter.spend(-min(fighter.allowance, fight.state.count))
