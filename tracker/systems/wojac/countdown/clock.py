"""The round, counting down its movement points (lines 422-459, 521-537, 787-789)."""

from tracker.engine.actions.perform import announce_verdict
from tracker.engine.actions.questions import Rule
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.burdens import keep_burden
from tracker.systems.wojac.common.pcr_matching import match_pcr
from tracker.systems.wojac.common.sheet import PRONE
from tracker.systems.wojac.common.sheet_hooks import adjust_body
from tracker.systems.wojac.common.wrestling import loosen
from tracker.systems.wojac.countdown import movement, rounds
from tracker.systems.wojac.countdown.blows import call_off, land_blow
from tracker.systems.wojac.countdown.bystanders import touched_by
from tracker.systems.wojac.countdown.initiative import everyone_in_turn, first_in_turn
from tracker.systems.wojac.countdown.movement_plans import why_immobile
from tracker.systems.wojac.countdown.other_actions import finish_chore
from tracker.systems.wojac.countdown.public_count import points_in_sight
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter
from tracker.systems.wojac.countdown.timeline import note_doings
from tracker.systems.wojac.countdown.travel import count_down, finish_walk, is_over


def start(fight: CountdownFight) -> Rule[None]:
    for fighter in fight.fighters:
        adjust_body(fight, fighter, [])  # The edition, and so the reserve, may have changed.
    fight.state.round = 1
    yield from rounds.open_round(fight)
    yield from settle(fight)


def settle(fight: CountdownFight) -> Rule[None]:
    """Count down, finishing whatever falls due, until somebody can declare an action.

    While the count stands still, only those whom the last event may have touched are looked at.
    """
    state = fight.state
    touched = touched_by(fight, fight.active)
    if match_pcr(fight, rounds.CHARGE):
        touched = fight.fighters
    if not state.acted:
        touched = fight.fighters
        yield from rounds.share_out_again(fight)
    due: list[Fighter] = []
    to_retime: set[str] = set()
    while True:
        fight.end_conditions()
        _tidy(fight, touched)
        if _wind_back(fight, touched):
            touched = fight.fighters
        ids = {each.id for each in touched}
        to_retime |= ids
        if not fight.anyone_left:
            if state.turn is not None:
                fight.begin_turn(None)
            return
        candidates = {each.id: each for each in (*touched, *due)}.values()
        due = [each for each in candidates if each.id not in ids or _is_due(fight, each)]
        touched = fight.fighters
        if due:
            touched = yield from _complete(fight, first_in_turn(fight, due))
            continue
        announce_verdict(fight)
        if declarer := _next_to_declare(fight):
            _give_turn(fight, declarer, to_retime)
            return
        elif state.count > 0:
            note_doings(fight)
            state.settled = False
            yield from count_down(fight, state.count - _next_event(fight))
            fight.look()  # Whoever a walk has woken joins this round.
        else:
            rounds.close_round(fight)
            _tidy(fight, fight.fighters)
            yield from rounds.open_round(fight)


def _is_due(fight: CountdownFight, fighter: Fighter) -> bool:
    if fighter.walk:
        return is_over(fight, fighter, fighter.walk)
    return fighter.task is not None and fighter.task.ends >= fight.state.count


def _complete(fight: CountdownFight, fighter: Fighter) -> Rule[list[Fighter]]:
    """Finish what is due, and give those whom that may have changed."""
    target = fight.find(fighter.blow.target) if fighter.blow else None
    if fighter.task and fighter.task.deed not in ("attack", "circle", "stop"):
        fight.reach_of_actions = None  # It may open a door, or put a longer weapon in hand.
    yield from _finish(fight, fighter)
    return touched_by(fight, fighter, target)


def _finish(fight: CountdownFight, fighter: Fighter) -> Rule[None]:
    if fighter.walk:
        yield from finish_walk(fight, fighter, fighter.walk)
    elif task := fighter.task:
        fighter.task = None
        if task.blow:
            fight.state.acted = True
            movement.log_trail(fight, fighter)
            yield from land_blow(fight, fighter, task.blow, task.forced)
        else:
            yield from finish_chore(fight, fighter, task)


def _next_to_declare(fight: CountdownFight) -> Fighter | None:
    """Whoever has the turn keeps it until the count moves, whoever else may join."""
    least = max(1, fight.state.count)
    if fight.state.settled and fight.active and _is_ready(fight.active, least):
        return fight.active
    return next((each for each in everyone_in_turn(fight) if _is_ready(each, least)), None)


def _is_ready(fighter: Fighter, least: int) -> bool:
    return fighter.mp >= least and not fighter.busy and fighter.takes_turns


def _give_turn(fight: CountdownFight, fighter: Fighter, changed: set[str]) -> None:
    """Declaring again, with nobody else in between, is still the same turn (525)."""
    state = fight.state
    for each in filter(None, map(fight.find, changed)):
        if each.walk:
            movement.retime(fight, each)
    # A line in the log at the count of someone unseen would give them away.
    if not fighter.unseen:
        for each in fight.those_with("trail"):
            if each.following:
                movement.log_trail(fight, each)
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


def _wind_back(fight: CountdownFight, among: list[Fighter]) -> bool:
    """The count rises to meet someone given more points. Walkers wait for it to come down."""
    state = fight.state
    free = [each for each in among if not each.busy and each.takes_turns]
    most = max([each.mp for each in free], default=0)
    if rises := most > state.count:
        for fighter in fight.fighters:
            if fighter.walk:
                fighter.walk.resumes = min(fighter.walk.resumes, state.count)
        state.count, state.points = most, max(most, state.points)
    seen = [each.mp for each in free if not each.unseen]
    state.seen_points = max([points_in_sight(fight), *seen])
    return rises


def _tidy(fight: CountdownFight, among: list[Fighter]) -> None:
    """End whatever a fall, a hold or a departure has made impossible."""
    for fighter in among:
        if fighter.holding or fighter.entangling:
            loosen(fight, fighter)
        if fighter.burden:
            keep_burden(fight, fighter)
        if fighter.takes_turns:
            _tidy_aims(fight, fighter)
        elif fighter.allowance:
            fighter.task = None
            movement.bring_up_short(fight, fighter)
            fighter.mp, fighter.allowance = min(0, fighter.mp), 0
            if fighter.status != "dormant":
                fighter.marks.append((fight.state.count, "†"))


def _tidy_aims(fight: CountdownFight, fighter: Fighter) -> None:
    walk, following = fighter.walk, fighter.following
    if not fighter.allowance:
        rounds.join_round(fight, fighter)
    is_moving = not fighter.in_the_air if walk else fighter.motion.kind != "still"
    abilities = abilities_of(fight.rules, fighter)
    if is_moving:
        is_down = not walk and abilities.has(PRONE)
        if is_down or why_immobile(fight, fighter, abilities):
            movement.bring_up_short(fight, fighter)
    if walk and (walk.follows or walk.blow):
        target = fight.find(walk.target)
        if fighter.status != "active" or not target or (walk.follows and not target.takes_turns):
            movement.break_off(fight, fighter)
    if fighter.task and fighter.task.blow:
        target = fight.state.combatants[fighter.task.blow.target]
        if fighter.status != "active" or (fighter.task.at_foe and not target.takes_turns):
            call_off(fight, fighter, f"breaks off the attack on {target.name}")
    if following:
        target = fight.state.combatants[following.target]
        keeps_up = fighter.status == "active" and abilities.nimble and target.takes_turns
        if not keeps_up or movement.is_shaken_off(fight, fighter, target, following.gap):
            movement.stop_following(fight, fighter)
