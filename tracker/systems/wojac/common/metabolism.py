"""The four metabolic pathways: conserving, aerobic, lactate and PCr (lines 345-421)."""

from collections.abc import Sequence
from typing import Literal

from tracker.engine import limits
from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fog.dormant_foes import ERRANDS
from tracker.engine.log.entries import Boosted
from tracker.engine.numbers import round_down
from tracker.engine.space.nearby import foes_within
from tracker.engine.text import listing
from tracker.systems.wojac.common.advancement import lose_to_debt
from tracker.systems.wojac.common.checks import check
from tracker.systems.wojac.common.sheet import UNAWARE, WINDED, Body, BodyFight, Boost
from tracker.systems.wojac.common.tables import GROWTH, ROUND_SECONDS, BodyRules

HOUR = 3600
SPEND_WITHIN = 8.0  # Metres from which one PCr point catches a foe within its round.


def _stamina(body: Body) -> float:
    """1 at an endurance of 100, and a tenth more for each point."""
    return GROWTH ** (body.endurance - 100)


def lactate_reserve(rules: BodyRules, body: Body) -> int:
    reserve = body.lactate_threshold(rules) * rules.metabolism.reserve_rounds * _stamina(body)
    return round_down(min(reserve, limits.NUMBER))


def refit_lactate(rules: BodyRules, body: Body) -> None:
    """After a change to the sheet: a full reserve stays full, and none overflows."""
    if (reserve := lactate_reserve(rules, body)) != body.full_lactate:
        was_full = body.lactate >= body.full_lactate
        body.lactate = reserve if was_full else min(reserve, body.lactate)
        body.full_lactate = reserve


def aerobic_limit(rules: BodyRules, body: Body) -> int:
    """In rounds."""
    return max(1, round_down(min(rules.metabolism.aerobic_rounds * _stamina(body), limits.NUMBER)))


def burn_glycogen(fight: BodyFight, body: Body, points: int, earns: bool = True) -> None:
    """What cannot be paid is debt, which eats what was earned and spoils sleep (670-672)."""
    debt = max(0, points - body.glycogen)
    body.glycogen -= points - debt
    if earns:
        body.earned_endurance += points
    if debt:
        body.glycogen_debt += debt
        body.debt_left = fight.rules.metabolism.debt_hours * HOUR
        if lose_to_debt(fight, body, debt):
            refit_lactate(fight.rules, body)


def _burn_fat(body: Body, points: int) -> None:
    from_good = min(points, body.good_fat)
    body.good_fat -= from_good
    from_bad = min(points - from_good, body.bad_fat)
    body.bad_fat -= from_bad
    body.fat_debt = min(limits.NUMBER, body.fat_debt + points - from_good - from_bad)


def conserve(fight: BodyFight, body: Body, rounds: int = 1) -> None:
    """Pay the least that any round costs."""
    cost = fight.rules.metabolism.conserving_cost * rounds
    burn_glycogen(fight, body, cost, earns=False)
    _burn_fat(body, cost)


def _go_aerobic(fight: BodyFight, body: Body) -> None:
    """Pay what an aerobic round costs beyond that."""
    metabolism = fight.rules.metabolism
    extra = max(0, metabolism.aerobic_cost - metabolism.conserving_cost)
    burn_glycogen(fight, body, extra)
    _burn_fat(body, extra)
    body.exertion += 1


def pay_for_round(fight: BodyFight, body: Body) -> Rule[None]:
    if body.status == "dead":
        return
    if body.takes_turns and not body.conserving:
        yield from _push_on(fight, body)
    had = body.glycogen
    conserve(fight, body)
    if body.takes_turns and not body.conserving:
        _go_aerobic(fight, body)
    body.glycogen_spent += had - body.glycogen


def _push_on(fight: BodyFight, body: Body) -> Rule[None]:
    """At the aerobic limit, willpower buys as long again (667)."""
    if body.exertion < aerobic_limit(fight.rules, body):
        return
    need = fight.rules.metabolism.second_wind
    if (yield from check(fight, body, "willpower", need, "to push on past the aerobic limit")):
        body.exertion = 0
    else:
        body.gain(WINDED)
        fight.log(f"{body.name} is winded, and must conserve", public=True)


def lactate_room(rules: BodyRules, body: Body) -> int:
    """The most lactate that can be spent now."""
    return max(0, min(body.lactate, body.lactate_threshold(rules) - body.lactate_in_force))


def why_not_boost(rules: BodyRules, body: Body, lactate: int, pcr: int) -> str | None:
    if not body.takes_turns:
        return f"{body.name} is {body.status}"
    if body.has(WINDED):
        return f"{body.name} is winded, and must conserve"
    if pcr > body.pcr:
        return f"{body.name} has {body.pcr} PCr left"
    if lactate > body.lactate:
        return f"{body.name} has {body.lactate} lactate left"
    if lactate > (room := lactate_room(rules, body)):
        return f"{body.name}'s lactate threshold leaves room for {room} more"
    return None


def unboosted_players(fight: BodyFight) -> list[Body]:
    """Those who could spend PCr, and have no standing order to."""
    return [
        each
        for each in fight.fighters
        if each.player
        and not (each.pcr_in_force or each.auto_pcr or each.has(UNAWARE))
        and not why_not_boost(fight.rules, each, 0, 1)
    ]


def boost(
    fight: BodyFight, bodies: Sequence[Body], lactate: Literal["max"] | int, pcr: int
) -> None:
    """Each spends points now, for a round."""
    for body in bodies:
        points = lactate_room(fight.rules, body) if lactate == "max" else lactate
        if not points and not pcr:
            full = f"{body.name} has no room for more lactate"
            raise Refusal(full if lactate else "A boost needs at least one point")
        fight.forbid(why_not_boost(fight.rules, body, points, pcr))
        if body.effort == "conserve":
            body.effort = "aerobic"
            if fight.state.phase == "fighting":
                _go_aerobic(fight, body)
        if points and not body.lactate_in_force and fight.state.phase == "fighting":
            _take_rebate(fight.rules, body)
        _spend(fight, body, points, pcr)
    _announce(fight, bodies)


def _take_rebate(rules: BodyRules, body: Body) -> None:
    """The round was paid for as one without lactate."""
    body.gain_points("glycogen", rules.lactate_rebate)
    body.earned_endurance = max(0, body.earned_endurance - rules.lactate_rebate)


def _announce(fight: BodyFight, bodies: Sequence[Body]) -> None:
    """One line for all who have just spent the same."""
    if fight.quiet:
        return
    alike: dict[tuple[str, str | None], list[Body]] = {}
    for body in bodies:
        open_to = body.side if body.player and not body.hidden else None
        alike.setdefault((describe_boost(body.boosts[-1]), open_to), []).append(body)
    for (spent, open_to), group in alike.items():
        verb = "spends" if len(group) == 1 else "each spend"
        text = f"{listing(body.name for body in group)} {verb} {spent}"
        public = open_to is not None and group[0].numbers_or()
        fight.log(text, public=public, event=Boosted(who=group[0].id))


def keep_standing_orders(fight: BodyFight, body: Body) -> bool:
    """Spend again whatever has run out (418-419). True if that included PCr."""
    has_lactate, has_pcr = body.lactate_in_force, body.pcr_in_force
    if (has_lactate and has_pcr) or body.conserving or body.has(UNAWARE):
        return False
    if fight.state.fog.on and fight.decided:
        return False  # A party that is exploring has nobody to spend it on.
    if waits_in_the_fog(fight, body) and not _sees_a_foe_to_strike(fight, body):
        return False
    lactate = 0 if has_lactate else lactate_room(fight.rules, body)
    if body.auto_lactate != "max":
        lactate = min(lactate, body.auto_lactate)
    pcr = 0 if has_pcr else min(body.auto_pcr, body.pcr)
    if pcr and _is_too_soon_for_pcr(fight, body):
        pcr = 0
    if lactate or pcr:
        _spend(fight, body, lactate, pcr)
    # Everyone spends lactate every round; logging that would bury the fight.
    if pcr:
        _announce(fight, [body])
    return pcr > 0


def _is_too_soon_for_pcr(fight: BodyFight, body: Body) -> bool:
    """Otherwise a foe need only back away for three rounds, and then spend his own."""
    if body.player or not fight.rules.metabolism.match_pcr:
        return False
    return not _shoots(fight, body) and not foes_within(fight, body, SPEND_WITHIN)


def waits_in_the_fog(fight: BodyFight, body: Body) -> bool:
    """The wait may be long, so nothing is spent until it is nearly over."""
    return fight.state.fog.on and body.orders is not None and body.orders.kind not in ERRANDS


def _sees_a_foe_to_strike(fight: BodyFight, body: Body) -> bool:
    foes = fight.foes_of(body) if _shoots(fight, body) else foes_within(fight, body, SPEND_WITHIN)
    return any(fight.party_sight.is_clear(body.at, foe.at) for foe in foes)


def _shoots(fight: BodyFight, body: Body) -> bool:
    weapons = [fight.rules.weapons.get(item) for item in body.wields]
    return any(weapon and not weapon.is_melee for weapon in weapons)


def _spend(fight: BodyFight, body: Body, lactate: int, pcr: int) -> None:
    rules, in_force, had = fight.rules, body.pcr_in_force, body.glycogen
    threshold, cost = body.lactate_threshold(rules), rules.pcr_cost
    burn_glycogen(
        fight, body, lactate + cost(threshold, in_force + pcr) - cost(threshold, in_force)
    )
    body.glycogen_spent += had - body.glycogen
    body.lactate_spent += lactate
    body.lactate = max(0, body.lactate - lactate)
    body.pcr = max(0, body.pcr - pcr)
    body.earned_power += lactate + pcr * rules.advancement.pcr_worth
    body.boosts.append(Boost(lactate=lactate, pcr=pcr, left=ROUND_SECONDS))


def describe_boost(boost: Boost) -> str:
    spent = {"lactate": boost.lactate, "PCr": boost.pcr}
    return listing(f"{points} {name}" for name, points in spent.items() if points)
