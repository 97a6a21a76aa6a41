"""The body over time: what wears off, what comes back, and what is earned (366-382, 580-594)."""

from tracker.engine.errors import Refusal
from tracker.engine.numbers import quantise, round_down, round_half_up
from tracker.systems.wojac.common.metabolism import (
    GROWTH,
    HOUR,
    aerobic_limit,
    conserve,
    lactate_reserve,
)
from tracker.systems.wojac.common.sheet import (
    MOST,
    MOST_ENDURANCE,
    WINDED,
    Body,
    BodyFight,
    Trainable,
)
from tracker.systems.wojac.common.tables import ROUND_SECONDS, BodyRules
from tracker.systems.wojac.common.wounds import limb_name

DAY = 24 * HOUR


def pass_time(fight: BodyFight, body: Body, seconds: float) -> None:
    """Run down everything in a body that is timed. The clock calls this as it moves."""
    if body.status == "dead":
        return
    if body.boosts:
        for boost in body.boosts:
            boost.left = max(0, quantise(boost.left - seconds))
        body.boosts = [boost for boost in body.boosts if boost.left]
    if body.wounds:
        _heal(fight, body, seconds)
    if body.meals:
        _digest(fight, body, seconds)
    if body.out_for:
        _come_round(fight, body, seconds)
    if body.debt_left:
        body.debt_left = max(0, quantise(body.debt_left - seconds))
    metabolism = fight.rules.metabolism
    if body.pcr < metabolism.pcr_reserve:
        points, waited = divmod(body.pcr_waited + seconds, metabolism.pcr_seconds)
        body.pcr = min(metabolism.pcr_reserve, body.pcr + int(points))
        body.pcr_waited = quantise(waited) if body.pcr < metabolism.pcr_reserve else 0


def _heal(fight: BodyFight, body: Body, seconds: float) -> None:
    for wound in body.wounds:
        if wound.left is not None:
            wound.left = max(0, quantise(wound.left - seconds))
            if not wound.left:
                text = f"{body.name}'s {limb_name(body, wound)} is no longer {wound.harm}"
                fight.log_healing(body, text, public=True)
    body.wounds = [wound for wound in body.wounds if wound.left != 0]


def _come_round(fight: BodyFight, body: Body, seconds: float) -> None:
    """Whoever wakes with a foe still standing is in no state to fight on."""
    body.out_for = max(0, quantise(body.out_for - seconds))
    if not body.out_for and body.status == "unconscious":
        beaten = fight.state.phase != "setup" and fight.foes_of(body)
        fight.set_status(body, "yielded" if beaten else "active", "on coming round")


def _digest(fight: BodyFight, body: Body, seconds: float) -> None:
    for meal in body.meals:
        meal.left = max(0, quantise(meal.left - seconds))
        if not meal.left:
            body.gain_points("glycogen", meal.points)
            fight.log(f"{body.name} gains {meal.points} glycogen from a meal", public=body.player)
    body.meals = [meal for meal in body.meals if meal.left]


def rest(fight: BodyFight, body: Body, seconds: float, sleep: bool) -> None:
    """Time spent conserving. Call this before the fight's clock moves."""
    if body.status == "dead":
        return
    began, slept = fight.state.seconds, 0.0
    # Each meal that comes through may end a spell of debt, so rest from one to the next.
    for until in sorted({seconds, *(meal.left for meal in body.meals if meal.left < seconds)}):
        start, end = began, fight.state.seconds + until
        rounds = int(end // ROUND_SECONDS - start // ROUND_SECONDS)
        slept += max(0, min(end - start, _glycogen_lasts(fight.rules, body)) - body.debt_left)
        meals, body.meals = body.meals, []
        pass_time(fight, body, end - start)
        conserve(fight.rules, body, rounds)
        body.meals = meals
        _digest(fight, body, end - start)
        began = end
    night = fight.rules.metabolism.sleep_hours * HOUR
    if sleep:
        reserve = lactate_reserve(fight.rules, body)
        refilled = min(reserve, body.lactate + round_down(reserve * slept / night))
        body.lactate = max(body.lactate, refilled)
    limit = aerobic_limit(fight.rules, body)
    body.exertion = max(0, quantise(body.exertion - limit * seconds / (night if sleep else DAY)))
    if body.exertion <= limit - 1:
        body.lose(WINDED)


def _glycogen_lasts(rules: BodyRules, body: Body) -> float:
    cost = rules.metabolism.conserving_cost
    return body.glycogen / cost * ROUND_SECONDS if cost else float("inf")


def rise_cost(rules: BodyRules, attribute: Trainable, rises: int) -> int:
    """The points for one more, after so many rises (582)."""
    advancement = rules.advancement
    first = advancement.endurance_cost if attribute == "endurance" else advancement.power_cost
    return round_half_up(first * GROWTH**rises)


def _fund(attribute: Trainable) -> str:
    return "earned_endurance" if attribute == "endurance" else "earned_power"


def why_not_train(rules: BodyRules, body: Body, attribute: Trainable) -> str | None:
    cost = rise_cost(rules, attribute, body.trained.count(attribute))
    earned = getattr(body, _fund(attribute))
    return f"{body.name} has earned {earned} of the {cost} points" if earned < cost else None


def train(fight: BodyFight, body: Body, attribute: Trainable) -> None:
    """Turn earned points into one more point of an attribute."""
    score, most = getattr(body, attribute), MOST_ENDURANCE if attribute == "endurance" else MOST
    if score >= most:
        raise Refusal(f"{body.name}'s {attribute} can go no higher")
    fight.forbid(why_not_train(fight.rules, body, attribute))
    cost = rise_cost(fight.rules, attribute, body.trained.count(attribute))
    setattr(body, _fund(attribute), max(0, getattr(body, _fund(attribute)) - cost))
    setattr(body, attribute, score + 1)
    body.trained.append(attribute)
    fight.log(f"{body.name} trains {attribute} to {score + 1}", public=body.player)


def respawn(fight: BodyFight, body: Body) -> None:
    """A new body, with most of the old one's earned points to spend afresh (580, 589)."""
    rules = fight.rules
    while body.trained:
        attribute = body.trained.pop()
        refund = rise_cost(rules, attribute, body.trained.count(attribute))
        setattr(body, _fund(attribute), getattr(body, _fund(attribute)) + refund)
        setattr(body, attribute, max(0, getattr(body, attribute) - 1))
    body.earned_power = round_down(body.earned_power * rules.advancement.kept_on_death)
    body.earned_endurance = round_down(body.earned_endurance * rules.advancement.kept_on_death)
    body.wounds, body.conditions, body.boosts, body.meals = [], [], [], []
    body.apply_modifiers()
    body.glycogen, body.pcr = rules.metabolism.glycogen_store, rules.metabolism.pcr_reserve
    body.lactate = body.full_lactate = lactate_reserve(rules, body)
    body.good_fat, body.bad_fat = rules.fat.points_per_kg, 0
    body.fat_debt = body.glycogen_debt = 0
    body.out_for = body.debt_left = body.pcr_waited = body.exertion = 0
    fight.set_status(body, "active", "in a new body")
