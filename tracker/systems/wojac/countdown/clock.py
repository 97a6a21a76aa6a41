"""The round, counting down its movement points (lines 422-459, 521-537, 787-789)."""

from tracker.engine.numbers import quantise
from tracker.engine.questions import Rule
from tracker.systems.wojac.body import recovery
from tracker.systems.wojac.body.form import form_of
from tracker.systems.wojac.body.tables import ROUND_SECONDS
from tracker.systems.wojac.body.upkeep import adjust_body
from tracker.systems.wojac.body.wrestling import loosen
from tracker.systems.wojac.countdown.blows import call_off, land_blow
from tracker.systems.wojac.countdown.chores import cost_of, finish_chore, why_not_circle
from tracker.systems.wojac.countdown.effort import choose_pathways
from tracker.systems.wojac.countdown.order import in_turn, set_order
from tracker.systems.wojac.countdown.paths import why_not_walk
from tracker.systems.wojac.countdown.prices import change_cost, steadied
from tracker.systems.wojac.countdown.rates import allowance
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter, Task
from tracker.systems.wojac.countdown.tasks import note_acting
from tracker.systems.wojac.countdown.ticking import count_down, finish_walk, is_over
from tracker.systems.wojac.countdown.timeline import note_doings
from tracker.systems.wojac.countdown.walking import (
    break_off,
    bring_up_short,
    is_shaken_off,
    log_trail,
    retime,
    stop_following,
    when,
)


def start(fight: CountdownFight) -> Rule[None]:
    for fighter in fight.fighters:
        adjust_body(fight, fighter, [])  # The edition, and so the reserve, may have changed.
    fight.state.round = 1
    yield from _open_round(fight)
    yield from settle(fight)


def settle(fight: CountdownFight) -> Rule[None]:
    """Count down, finishing whatever falls due, until somebody can declare an action."""
    state = fight.state
    if not state.acted:
        yield from _share_out_again(fight)
    _wind_back(fight)
    while True:
        _tidy(fight)
        if not fight.sides_left():
            if state.turn is not None:
                fight.begin_turn(None)
            return
        if due := [each for each in fight.fighters if each.busy and _is_due(fight, each)]:
            yield from _complete(fight, in_turn(fight, due)[0])
        elif declarer := _next_to_declare(fight):
            _give_turn(fight, declarer)
            return
        elif state.count > 0:
            note_doings(fight)
            state.settled = False
            yield from count_down(fight, state.count - _next_event(fight))
        else:
            _close_round(fight)
            yield from _open_round(fight)


def _is_due(fight: CountdownFight, fighter: Fighter) -> bool:
    if fighter.walk:
        return is_over(fight, fighter, fighter.walk)
    return fighter.task is not None and fighter.task.ends >= fight.state.count


def _complete(fight: CountdownFight, fighter: Fighter) -> Rule[None]:
    if fighter.walk:
        yield from finish_walk(fight, fighter, fighter.walk)
    elif task := fighter.task:
        fighter.task = None
        if task.blow:
            fight.state.acted = True
            log_trail(fight, fighter)
            yield from land_blow(fight, fighter, task.blow, task.forced)
        else:
            yield from finish_chore(fight, fighter, task)


def _next_to_declare(fight: CountdownFight) -> Fighter | None:
    """Whoever has the turn keeps it until the count moves, whoever else may join."""
    least = max(1, fight.state.count)
    ready = [
        each for each in fight.fighters if each.takes_turns and each.mp >= least and not each.busy
    ]
    if fight.state.settled and any(each is fight.active for each in ready):
        return fight.active
    return in_turn(fight, ready)[0] if ready else None


def _give_turn(fight: CountdownFight, fighter: Fighter) -> None:
    """Declaring again, with nobody else in between, is still the same turn (525)."""
    state = fight.state
    for each in fight.fighters:
        retime(fight, each)
        if each.following:
            log_trail(fight, each)
    if fighter is not fight.active:
        fight.begin_turn(fighter)
        fighter.blocked = False
    state.settled = True


def _next_event(fight: CountdownFight) -> int:
    counts = [0]
    for fighter in fight.fighters:
        if fighter.walk:
            counts.append(fighter.walk.resumes)
        elif fighter.takes_turns:
            counts.append(fighter.task.ends if fighter.task else fighter.mp)
        if fighter.following:
            counts.append(fighter.allowance)
    return max(count for count in counts if count < fight.state.count)


def _wind_back(fight: CountdownFight) -> None:
    """The count rises to meet someone given more points. Walkers wait for it to come down."""
    state = fight.state
    free = [each.mp for each in fight.fighters if each.takes_turns and not each.busy]
    if (most := max(free, default=0)) > state.count:
        for fighter in fight.fighters:
            if fighter.walk:
                fighter.walk.resumes = min(fighter.walk.resumes, state.count)
        state.count, state.points = most, max(most, state.points)


def _tidy(fight: CountdownFight) -> None:
    """End whatever a fall, a hold or a departure has made impossible."""
    for fighter in fight.fighters:
        if fighter.holding or fighter.entangling:
            loosen(fight, fighter)
        if fighter.takes_turns:
            _tidy_aims(fight, fighter)
        elif fighter.allowance:
            fighter.task = None
            bring_up_short(fight, fighter)
            fighter.mp, fighter.allowance = min(0, fighter.mp), 0
            fighter.marks.append((fight.state.count, "†"))


def _tidy_aims(fight: CountdownFight, fighter: Fighter) -> None:
    walk, following = fighter.walk, fighter.following
    if not fighter.allowance:
        join_round(fight, fighter)
    if (walk or fighter.motion.kind != "still") and not fighter.in_the_air:
        is_down = not walk and fighter.has("prone")
        if is_down or why_not_walk(fight, fighter):
            bring_up_short(fight, fighter)
    if walk and (walk.follows or walk.blow):
        target = fight.find(walk.target)
        if fighter.status != "active" or not target or (walk.follows and not target.takes_turns):
            break_off(fight, fighter)
    if fighter.task and fighter.task.blow:
        target = fight.state.combatants[fighter.task.blow.target]
        if fighter.status != "active" or (fighter.task.at_foe and not target.takes_turns):
            call_off(fight, fighter, f"breaks off the attack on {target.name}")
    if following:
        target = fight.state.combatants[following.target]
        keeps_up = fighter.status == "active" and form_of(fight.rules, fighter).nimble
        if not (keeps_up and target.takes_turns) or is_shaken_off(
            fight, fighter, target, following.gap
        ):
            stop_following(fight, fighter)


def join_round(fight: CountdownFight, fighter: Fighter) -> None:
    """Someone who arrives or revives has what is left of their round."""
    fighter.allowance = int(allowance(fight.rules, fighter).total)
    if fighter.mp <= 0:
        fighter.spend(-min(fighter.allowance, fight.state.count))


# Waiting


def wait_until(fight: CountdownFight, fighter: Fighter, count: int) -> None:
    """With footwork, a wait that is long enough is spent getting into a circle (466)."""
    rules, circling = fight.rules, Task(deed="circle")
    count = min(
        count, fighter.mp - int(change_cost(rules, fighter, steadied(rules, fighter)).value)
    )
    fighter.motion = steadied(rules, fighter)
    if fighter.motion.kind == "still" and fighter.footwork and not fighter.has("unaware"):
        circling.ends = fighter.mp - max(1, int(cost_of(fight, fighter, circling).total))
        if circling.ends >= count and not why_not_circle(fight, fighter):
            fighter.task = circling
    fighter.spend(fighter.mp - count)
    note_acting(fight, fighter)
    until = "out the round" if count == 0 else f"until {when(count).removeprefix('at ')}"
    fight.log(f"{fighter.name} waits {until}")


def end_turn(fight: CountdownFight) -> Rule[None]:
    """Wait for whoever is next, and for a pause at least; or, with nobody next, for the round."""
    if fighter := fight.active:
        others = [each.mp for each in fight.fighters if each.takes_turns and each is not fighter]
        until = min(fighter.mp - fight.rules.prices.pause, max(others, default=0))
        wait_until(fight, fighter, max(0, until))
    yield from settle(fight)


def advance(fight: CountdownFight) -> Rule[None]:
    began = fight.state.round
    while fight.state.round == began and (fighter := fight.active):
        wait_until(fight, fighter, 0)
        yield from settle(fight)


# Rounds


def _close_round(fight: CountdownFight) -> None:
    for fighter in fight.fighters:
        retime(fight, fighter)
        if fighter.walk:
            fighter.walk.resumes = min(0, fighter.walk.resumes)
        if fighter.status == "fleeing" or fighter.lead is not None:
            _check_escape(fight, fighter)
        recovery.pass_time(fight, fighter, ROUND_SECONDS)
    fight.pass_time(ROUND_SECONDS)
    fight.state.round += 1
    _tidy(fight)


def _check_escape(fight: CountdownFight, fighter: Fighter) -> None:
    """Whoever is out of reach at the end of two rounds, and was not gained on, has got away."""
    foes = [foe for foe in fight.foes_of(fighter) if foe.status == "active"]
    leads = [fighter.distance_to(foe) - form_of(fight.rules, foe).lunge_reach for foe in foes]
    lead, was = quantise(min(leads, default=1)), fighter.lead
    is_clear = fighter.status == "fleeing" and lead > 0 and not form_of(fight.rules, fighter).stuck
    fighter.lead = lead if is_clear else None
    if is_clear and was is not None and lead >= was:
        fight.set_status(fighter, "escaped")


def _open_round(fight: CountdownFight) -> Rule[None]:
    """Pathways are chosen first, since they set the points and the order (417)."""
    state = fight.state
    state.turn, state.acted, state.points = None, False, 0
    for fighter in fight.fighters:
        yield from choose_pathways(fight, fighter)
        fighter.mp, fighter.allowance, fighter.last_turn = min(0, fighter.mp), 0, 0
        fighter.doings, fighter.marks = [], []
    yield from _share_out(fight)
    # Someone deep in debt may still have a walk or a blow to finish, from the top of their round.
    state.count = max(0, *(each.allowance for each in fight.fighters))
    fight.log(f"Round {state.round} has {state.points} movement points", public=True)


def _share_out(fight: CountdownFight) -> Rule[None]:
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
    yield from set_order(fight)


def _share_out_again(fight: CountdownFight) -> Rule[None]:
    """Until someone acts, a boost still changes the points and who goes first (417, 421)."""
    ranked = [each for each in fight.fighters if each.allowance and each.takes_turns]
    if any(each.allowance != allowance(fight.rules, each).total for each in ranked):
        for fighter in fight.fighters:
            if not fighter.allowance and fighter.takes_turns:
                join_round(fight, fighter)
        yield from _share_out(fight)
        fight.state.settled = False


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
        yield from _open_round(fight)
