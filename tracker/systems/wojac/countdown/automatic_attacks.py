"""Automatic attacks, which come first and have no limit, and shield blocks (471-520, 728-729)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tracker.engine.actions.questions import Ask, Option, Rule, ask
from tracker.engine.numbers import figure, percent
from tracker.engine.space.geometry import TOLERANCE, Point, circle_entry, length_of
from tracker.engine.space.nearby import foes_within
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.attack_offers import hit_and_out, repays_debt
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.reach import Means
from tracker.systems.wojac.common.sheet import UNAWARE
from tracker.systems.wojac.common.strike_words import answer_for, label
from tracker.systems.wojac.common.strikes import (
    favourite,
    has_line,
    parts_for,
    striking_distance,
    why_unable,
)
from tracker.systems.wojac.common.tables import Part
from tracker.systems.wojac.common.weapon_contact import (
    block,
    blocking_shield,
    guarding,
    longest_guard,
)
from tracker.systems.wojac.countdown import hit_rolls
from tracker.systems.wojac.countdown.prices import attack_cost, chore_cost
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter
from tracker.systems.wojac.countdown.tables import CountdownRules

BEFORE_NO = 2  # The named attacks that a question lists between `yes` and `no`.
NEARLY = 0.9  # The favourite is the default answer if it has this share of the best's worth.
NEW_DEBT = 0.25  # What points that an attack would overdraw weigh, against those already owed.


def is_alert(fight: CountdownFight, fighter: Fighter) -> bool:
    """The wrestling, the bound, the unaware and the broken make none (520)."""
    return _is_willing(fighter) and abilities_of(fight.rules, fighter).alert


def _is_willing(fighter: Fighter) -> bool:
    return fighter.status == "active" and fighter.opportunity != "never"


@lru_cache(maxsize=4096)
def _ready(rules: CountdownRules, striker: Abilities, target: Abilities) -> Sequence[Means]:
    if not rules.is_old:
        return guarding(striker, target)
    ways = [way for way in striker.means if way.guarded.near <= way.guarded.far]
    return [way for way in ways if way.is_armed and not way.is_ranged and striker.armed]


@lru_cache(maxsize=4096)
def _edges(rules: CountdownRules, striker: Abilities, target: Abilities) -> list[float]:
    ways = _ready(rules, striker, target)
    melee = [way for way in ways if not way.is_ranged]
    edges = {way.guarded.far for way in ways if way.is_ranged}
    longest = max((way.guarded.far for way in melee), default=0)
    # The old edition favours only the longer weapon (729).
    if melee and (not rules.is_old or longest > target.reach + TOLERANCE or not target.armed):
        edges.add(longest)
    if len(striker.weapons) == 2 and not rules.is_old:
        short, long = sorted(weapon.full_length for weapon in striker.weapons)
        if long >= 2 * short and long - short >= rules.new.second_weapon:
            hands = [[way.guarded.far for way in melee if way.limb == limb] for limb in (0, 1)]
            edges.update(max(reaches) for reaches in hands if reaches)
    return sorted(edges, reverse=True)


def edges(fight: CountdownFight, striker: Fighter, target: Fighter) -> list[float]:
    """The distances at which this target's approach gives an automatic attack, the outer first."""
    if not (_is_willing(striker) and (abilities := abilities_of(fight.rules, striker)).alert):
        return []
    return _edges(fight.rules, abilities, abilities_of(fight.rules, target))


def provoked_by(fight: CountdownFight, walker: Fighter, path: Sequence[Point]) -> list[Fighter]:
    """The foes whose reach a path enters, if they stay where they are."""

    def enters(foe: Fighter) -> bool:
        return any(
            in_range(fight, foe, walker, start.toward(end, entry))
            for edge in edges(fight, foe, walker)
            for start, end in pairwise(path)
            if (entry := circle_entry(start, end, foe.at, edge)) is not None
        )

    guard = fight.reach_of_actions or longest_guard(fight)
    near = foes_within(fight, walker, length_of([walker.at, *path]) + guard)
    return [foe for foe in near if enters(foe)]


def in_range(
    fight: CountdownFight, striker: Fighter, target: Fighter, at: Point | None = None
) -> list[Means]:
    """The means for an automatic attack on a target, where it is or at another point."""
    if not is_alert(fight, striker) or not target.takes_turns:
        return []
    rules, place = fight.rules, at or target.at
    stand_in = target.model_copy(update={"x": place.x, "y": place.y}) if at else target
    return [
        way
        for way in _ready(rules, abilities_of(rules, striker), abilities_of(rules, target))
        if way.guarded.holds(striker.at.distance_to(place))
        and not why_unable(fight, striker, target, Strike(way, None))
        and has_line(fight, striker, stand_in, way)
    ]


def price(fight: CountdownFight, attacker: Fighter, target: Fighter, strike: Strike) -> int:
    distance = striking_distance(strike.means, attacker.distance_to(target))
    return int(
        attack_cost(fight.rules, abilities_of(fight.rules, attacker), strike, distance).total
    )


def odds_and_price(
    fight: CountdownFight, attacker: Fighter, target: Fighter, strike: Strike
) -> str:
    """'41% · 60 MP'."""
    if fight.quiet:
        return ""
    hit = hit_rolls.prospect_of(fight, attacker, target, strike).hit
    return f"{percent(hit)} · {price(fight, attacker, target, strike)} MP"


def preferred(
    fight: CountdownFight,
    striker: Fighter,
    target: Fighter,
    ways: Sequence[Means],
    part: Part | None = None,
) -> tuple[float, Strike] | None:
    """The best attack and its worth; or the fighter's named favourite, if it has any hope."""
    rated = hit_rolls.best_first(fight, striker, target, ways, part)
    if striker.favourite and rated:
        usual = favourite(fight.rules, striker, ways)
        rated.sort(key=lambda each: each[1] != usual or each[0] < hit_rolls.HOPELESS)
    return rated[0] if rated else None


def offer_automatic(
    fight: CountdownFight, striker: Fighter, target: Fighter, moment: str, part: Part | None
) -> Rule[bool]:
    """Let a fighter strike first at `moment`, at this part if one is given. True if it was done."""
    strike = yield from _choose(fight, striker, target, moment, part)
    if strike is None:
        return False
    rules = fight.rules
    cost = price(fight, striker, target, strike)
    striker.spend(cost)
    told = f"{striker.name} strikes first at {target.name}"
    fight.log(f"{told} ({cost} MP, leaving {striker.mp})", public=told)
    shield = (
        None if rules.is_old or target.blocked else blocking_shield(fight, target, strike.means)
    )
    if shield and not target.has(UNAWARE):
        target.blocked = True
        target.spend(chore_cost(rules, "block").total)
        striker.marks.append((fight.state.count, "o"))
        yield from block(fight, striker, target, strike.means, shield)
    else:
        yield from hit_rolls.roll_attack(fight, striker, target, strike)
    return True


def _choose(
    fight: CountdownFight, striker: Fighter, target: Fighter, moment: str, part: Part | None
) -> Rule[Strike | None]:
    named: dict[str, Strike] = {}
    if answer := (yield from ask(lambda: _question(fight, striker, target, moment, part, named))):
        return named.get(answer)
    if striker.opportunity != "always":
        return None
    best = preferred(fight, striker, target, in_range(fight, striker, target), part)
    return best[1] if best and best[0] >= hit_rolls.HOPELESS else None


def _question(
    fight: CountdownFight,
    striker: Fighter,
    target: Fighter,
    moment: str,
    part: Part | None,
    named: dict[str, Strike],
) -> Ask | None:
    """It fills `named` with the strike that each answer means."""
    if striker.opportunity != "ask":
        return None
    ways = in_range(fight, striker, target)
    if not (found := [way for way in ways if part is None or part in parts_for(fight.rules, way)]):
        return None
    abilities = abilities_of(fight.rules, striker)
    rated = hit_rolls.best_first(fight, striker, target, found, part)
    usual = favourite(fight.rules, striker, found)
    named.clear()
    named["yes"] = usual = usual._replace(part=part or usual.part)
    for _, strike in rated:
        named.setdefault(answer_for(strike, abilities), strike)
    yes, *others = (
        Option(word, label(strike, abilities, target), _detail(fight, striker, target, strike))
        for word, strike in named.items()
    )
    others.sort(key=lambda option: option.label == yes.label)
    options = [yes, *others[:BEFORE_NO], Option("no", "hold back"), *others[BEFORE_NO:]]
    worth, best = rated[0] if rated else (0, usual)
    if any(strike == usual and each >= worth * NEARLY for each, strike in rated):
        best = usual
    is_hopeless = worth < hit_rolls.HOPELESS
    cost = max(1, price(fight, striker, target, best))
    gain = worth * cost / hit_rolls.TYPICAL_COST
    attacks_owed = max(-striker.mp, NEW_DEBT * (cost - striker.mp), 0) / cost
    is_worth_it = not is_hopeless and repays_debt(gain, attacks_owed)
    default = next(word for word in named if named[word] == best) if is_worth_it else "no"
    text = f"{striker.name} may strike {target.name} {moment}"
    asked = (
        f"{text}, with no real chance" if is_hopeless else f"{text} (has {figure(striker.mp)} MP)"
    )
    return Ask("opportunity", striker, asked, options, default, text, is_hopeless)


def _detail(fight: CountdownFight, striker: Fighter, target: Fighter, strike: Strike) -> str:
    """'41% · 18% out · 60 MP'."""
    if fight.quiet:
        return ""
    hit = hit_rolls.prospect_of(fight, striker, target, strike).hit
    odds = hit_and_out(fight, striker, target, strike, hit)
    return f"{odds} · {price(fight, striker, target, strike)} MP"
