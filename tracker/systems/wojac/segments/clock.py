"""Ten segments a round, and the turns in each (lines 8-15, 84-86)."""

from operator import itemgetter

from tracker.engine.actions.perform import announce_verdict
from tracker.engine.actions.questions import Rule
from tracker.engine.numbers import quantise, round_down
from tracker.engine.state import IN_THE_FIGHT
from tracker.systems.wojac.common import recovery
from tracker.systems.wojac.common.burdens import keep_burden
from tracker.systems.wojac.common.metabolism import keep_standing_orders, pay_for_round
from tracker.systems.wojac.common.pcr_matching import MATCH_WITHIN, match_pcr
from tracker.systems.wojac.common.wrestling import loosen
from tracker.systems.wojac.segments.blows import land_blows, lapse, still_means_it
from tracker.systems.wojac.segments.escape import check_escape
from tracker.systems.wojac.segments.following import finish_following
from tracker.systems.wojac.segments.initiative import is_untouched, next_to_act, set_order
from tracker.systems.wojac.segments.points import do_footwork, mark
from tracker.systems.wojac.segments.state import SEGMENTS, WojacFight

REMEMBERED = 2 * SEGMENTS  # Segments of deeds, for the timeline.
# A model's fields are read several times faster all at once, which tells in a crowd.
_ties_of = itemgetter("status", "holding", "entangling", "burden", "blow", "following")


def start(fight: WojacFight) -> Rule[None]:
    fight.state.round = fight.state.segment = 1
    yield from _open_segment(fight)
    yield from next_turn(fight)


def end_turn(fight: WojacFight) -> Rule[None]:
    """Blows land and followers strike, even on a turn that is skipped (14)."""
    state = fight.state
    if fighter := fight.active:
        attacked, followed = (yield from land_blows(fight, fighter)), False
        if fighter.takes_turns:
            do_footwork(fight, fighter)
            followed = yield from finish_following(fight, fighter)
        # Every command is tidied after, but `follow` ends the turn straight after its walk.
        if attacked or followed or state.this_turn.walks:
            _tidy(fight)
    state.passed = []
    nobody_waits = not state.waiting  # While they are asked, the GM may change anything.
    yield from next_turn(fight)
    state.this_turn.is_tidy = nobody_waits


def next_turn(fight: WojacFight) -> Rule[None]:
    fighter = yield from next_to_act(fight)
    while fighter is None and fight.anyone_left:
        announce_verdict(fight)
        _move_clock(fight, 1)
        yield from _open_segment(fight)
        _tidy(fight)
        fighter = yield from next_to_act(fight)
    fight.begin_turn(fighter)
    fight.state.this_turn.clear()
    if fighter and fighter.stride:
        fighter.stride = 0.0


def settle(fight: WojacFight) -> Rule[None]:
    """A turn ends by itself only when both kinds of point are gone (15)."""
    if not fight.state.this_turn.is_tidy:
        _tidy(fight)
    if match_pcr(fight, MATCH_WITHIN) and is_untouched(fight):
        yield from set_order(fight)
        yield from next_turn(fight)
    while not (
        (fighter := fight.active) and fighter.takes_turns and (fighter.mp > 0 or fighter.ap > 0)
    ):
        if fight.state.turn is None and not fight.anyone_left:
            break
        yield from end_turn(fight)
    fight.state.this_turn.is_tidy = False


def advance(fight: WojacFight) -> Rule[None]:
    """Everyone passes, so nobody who was waiting need be asked when."""
    state, began = fight.state, fight.state.seconds
    state.to_act, state.waiting = state.waiting + state.to_act, []
    while state.seconds == began and state.turn is not None:
        yield from end_turn(fight)


def _tidy(fight: WojacFight) -> None:
    """End whatever depended on someone who has fallen."""
    for fighter in fight.state.combatants.values():
        status, holding, entangling, burden, blow, following = _ties_of(fighter.__dict__)
        if holding or entangling:
            loosen(fight, fighter)
        if burden:
            keep_burden(fight, fighter)
        if blow and not (still_means_it(fighter) and _is_standing(fight, blow.target)):
            lapse(fight, fighter)
        if following and not (status == "active" and _is_standing(fight, following.target)):
            fighter.following = None
        if status not in IN_THE_FIGHT and status != "dormant" and fighter.deeds[-1:] not in " †":
            mark(fighter, "†")


def _is_standing(fight: WojacFight, fighter_id: str) -> bool:
    fighter = fight.state.combatants.get(fighter_id)
    return fighter is not None and fighter.status in IN_THE_FIGHT


def _move_clock(fight: WojacFight, segments: int) -> None:
    for fighter in fight.fighters:
        recovery.pass_time(fight, fighter, segments)
    fight.pass_time(segments)
    _count_segments(fight, segments)


def _count_segments(fight: WojacFight, segments: int) -> None:
    """Each segment gives a point of each kind, up to 1 (12)."""
    state = fight.state
    rounds, segment = divmod(state.segments_gone + segments, SEGMENTS)
    state.round, state.segment = rounds + 1, segment + 1
    for fighter in fight.fighters:
        ap, mp = fighter.ap + segments, fighter.mp + segments
        fighter.ap = quantise(ap) if ap < 1 else 1.0
        fighter.mp = quantise(mp) if mp < 1 else 1.0


def _open_segment(fight: WojacFight) -> Rule[None]:
    """Pathways are chosen before the order is, so a boost counts toward initiative (86)."""
    state = fight.state
    for fighter in fight.fighters:
        idle = " " if fighter.status not in IN_THE_FIGHT else "·" if fighter.ap > 0 else "░"
        fighter.deeds = fighter.deeds[1 - REMEMBERED :] + idle
        if state.segment == 1:
            yield from pay_for_round(fight, fighter)
        if fighter.status == "fleeing" or fighter.lead is not None:
            check_escape(fight, fighter)
        if fighter.takes_turns and keep_standing_orders(fight, fighter):
            mark(fighter, "*")
    match_pcr(fight, MATCH_WITHIN)
    yield from set_order(fight)


def rest(fight: WojacFight, seconds: float, sleep: bool) -> None:
    """In a fight the turn stays where it is, but everything in the air is called off."""
    segments = round_down(fight.state.seconds + seconds) - round_down(fight.state.seconds)
    for fighter in fight.fighters:
        recovery.rest(fight, fighter, seconds, sleep)
        fighter.blow = fighter.following = None
    fight.pass_time(seconds)
    if fight.state.phase == "fighting":
        _count_segments(fight, segments)
        fight.state.this_turn.clear()
        for fighter in fight.fighters:
            idle = ("·" if fighter.takes_turns else " ") * min(segments, REMEMBERED)
            fighter.deeds = (fighter.deeds + idle)[-REMEMBERED:]
