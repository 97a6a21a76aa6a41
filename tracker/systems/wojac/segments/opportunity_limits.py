"""Who may make an attack of opportunity, and with what (lines 16-55)."""

from functools import lru_cache

from tracker.engine.dice.sums import Sum, Term
from tracker.engine.numbers import round_down
from tracker.engine.rule_numbers.terms import source_of
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.gear import INCH
from tracker.systems.wojac.common.hit_rolls import Strike, prospect
from tracker.systems.wojac.common.pairings import kept_by_pairing
from tracker.systems.wojac.common.reach import FOOT, Means, ReachRange
from tracker.systems.wojac.common.strikes import favourite, why_not_use
from tracker.systems.wojac.common.tables import ROUND_SECONDS
from tracker.systems.wojac.common.terrain import is_out_of_depth
from tracker.systems.wojac.common.weapon_contact import guarding
from tracker.systems.wojac.common.wrestling import why_not_wrestle
from tracker.systems.wojac.segments.points import stance_of
from tracker.systems.wojac.segments.state import Fighter, Taken, WojacFight

CURVED_ODDS = 2  # Percent.


def _this_round(fight: WojacFight, fighter: Fighter) -> list[Taken]:
    """Each use comes back ten segments later (85)."""
    now = fight.state.seconds
    return [each for each in fighter.taken if now - each.second < ROUND_SECONDS]


def this_segment(fight: WojacFight, fighter: Fighter) -> list[Taken]:
    now = fight.state.seconds
    return [each for each in fighter.taken if each.second == now]


def _left(fight: WojacFight, abilities: Abilities, recent: list[Taken], missile: bool) -> int:
    in_melee, with_missiles = _limits(abilities, fight.rules.opportunities.divisor)
    own = with_missiles if missile else in_melee
    if not recent:
        return max(0, own)
    of_this_kind = sum([each.ranged == missile for each in recent])
    return max(0, min(own - of_this_kind, max(in_melee, with_missiles) - len(recent)))


@lru_cache(maxsize=4096)
def _limits(abilities: Abilities, divisor: int) -> list[int]:
    """For a round: in melee, and with missiles."""
    skills = abilities.melee, abilities.missile
    return [int((skill.total + abilities.motor.total) // divisor) for skill in skills]


def count_left(fight: WojacFight, fighter: Fighter) -> int:
    """Those in melee, without the working."""
    return _left(fight, abilities_of(fight.rules, fighter), _this_round(fight, fighter), False)


def left_this_round(fight: WojacFight, fighter: Fighter, missile: bool = False) -> Sum:
    abilities = abilities_of(fight.rules, fighter)
    skill = abilities.missile if missile else abilities.melee
    divisor = fight.rules.opportunities.divisor
    total = Sum.of(
        "Opportunities left",
        Term(skill.label.lower(), skill.total),
        Term("motor control", abilities.motor.total),
    )
    source = source_of(fight.rules.opportunities, "divisor")
    total = total.becomes(max(0, round_down(total.total / divisor)), f"over {divisor}", source)
    return total.becomes(_left(fight, abilities, _this_round(fight, fighter), missile), "taken")


def record(fight: WojacFight, striker: Fighter, target: Fighter, means: Means, lunge: bool) -> None:
    """A follower's attacks on the one he follows do not count, but any other ends it (26)."""
    if striker.following and striker.follows(target):
        striker.following.struck = True
        return
    striker.following = None
    taken = Taken(
        second=fight.state.seconds,
        target=target.id,
        distance=round(striker.distance_to(target), 6),
        attack=means.attack,
        limb=means.limb,
        piece=means.piece,
        reach=means.guarded.far,
        lunge=lunge,
        ranged=means.is_ranged,
    )
    striker.taken = [*_this_round(fight, striker), taken]


def record_counter(fight: WojacFight, striker: Fighter) -> None:
    """Meeting a cord counts as an opportunity by hand, though on nobody."""
    taken = Taken(
        second=fight.state.seconds,
        target="",
        distance=0,
        attack="disarm",
        limb=0,
        piece="",
        reach=0,
    )
    striker.taken = [*_this_round(fight, striker), taken]


def is_alert(abilities: Abilities, fighter: Fighter) -> bool:
    return fighter.status == "active" and abilities.alert


def openings(
    fight: WojacFight, striker: Fighter, target: Fighter, at_any_odds: bool = False
) -> list[tuple[Means, ReachRange]]:
    """The means that the limits leave against this target, each with the range that it has."""
    abilities = abilities_of(fight.rules, striker)
    if not is_alert(abilities, striker):
        return []
    ways = _ready(fight, striker, target)
    if is_out_of_depth(fight, striker, target):
        ways = [way for way in ways if way.is_missile]
    if not at_any_odds and (striker.least_odds or abilities.holds_curved_blade):
        ways = [way for way in ways if _is_worth_taking(fight, striker, target, way)]
    if striker.follows(target):
        return [(way, way.guarded) for way in ways] if striker.ap > 0 else []
    recent = _this_round(fight, striker)
    for missile in (False, True) if abilities.shoots else (False,):
        if not _left(fight, abilities, recent, missile):
            ways = [way for way in ways if way.is_ranged != missile]
    if not (recent and (segment := this_segment(fight, striker))):
        return [(way, way.guarded) for way in ways]
    return _left_this_segment(fight, abilities, segment, target, ways)


def _left_this_segment(
    fight: WojacFight, abilities: Abilities, taken: list[Taken], target: Fighter, ways: list[Means]
) -> list[tuple[Means, ReachRange]]:
    limits = fight.rules.opportunities
    if len(taken) >= limits.per_segment:
        return []
    by_hand = [each for each in taken if each.limb != FOOT]
    may_kick = len(taken) - len(by_hand) < limits.by_foot
    spans = []
    for way in ways:
        if way.limb == FOOT:
            spans.append((way, way.guarded if may_kick else None))
        elif len(by_hand) < limits.by_hand:
            spans.append((way, _after(abilities, by_hand, target, way)))
    return [(way, span) for way, span in spans if span and span.near <= span.far]


@kept_by_pairing
def _ready(fight: WojacFight, striker: Fighter, target: Fighter) -> list[Means]:
    abilities = abilities_of(fight.rules, striker)
    ways = guarding(abilities, abilities_of(fight.rules, target))
    return [way for way in ways if _is_ready(fight, striker, target, way, abilities)]


def _is_ready(
    fight: WojacFight, striker: Fighter, target: Fighter, means: Means, abilities: Abilities
) -> bool:
    if means.family is None:
        return not why_not_wrestle(fight, striker, target, Strike(means, None))
    return not why_not_use(striker, abilities, means)


def _is_worth_taking(fight: WojacFight, striker: Fighter, target: Fighter, means: Means) -> bool:
    """Whether its usual aim has the odds that the striker wants.

    A curved blade never stops for a hopeless stab, which would cost it the slice to come.
    """
    curved = means.piece == "point" and fight.rules.weapons[means.weapon].curve > 0
    if not (least := max(striker.least_odds, CURVED_ODDS if curved else 0)):
        return True
    both_abilities = abilities_of(fight.rules, striker), abilities_of(fight.rules, target)
    strike, stance = favourite(fight.rules, striker, [means]), stance_of(fight, target, striker)
    return prospect(*both_abilities, strike, means.guarded.far, stance).hit * 100 >= least


def _after(
    abilities: Abilities, by_hand: list[Taken], target: Fighter, means: Means
) -> ReachRange | None:
    """What is left of a hand's range after the attacks by hand in this segment (41-52)."""
    far = means.guarded.far
    for earlier in by_hand:
        if earlier.target != target.id:
            continue
        repeats = means.attack == earlier.attack or means.piece == earlier.piece
        if earlier.limb == means.limb and (repeats or means.guarded.far >= earlier.reach):
            return None
        far = min(far, earlier.distance - abilities.rules.frame.arm * INCH)
    return ReachRange(means.guarded.near, far)
