"""The body over time: what wears off, and what comes back (366-382)."""

from tracker.engine.numbers import duration, quantise, round_down
from tracker.systems.wojac.common.advancement import lose_to_death
from tracker.systems.wojac.common.metabolism import HOUR, aerobic_limit, conserve, lactate_reserve
from tracker.systems.wojac.common.sheet import WINDED, Body, BodyFight
from tracker.systems.wojac.common.tables import ROUND_SECONDS, BodyRules
from tracker.systems.wojac.common.wounds import limb_name

DAY = 24 * HOUR


def pass_time(fight: BodyFight, body: Body, seconds: float) -> None:
    """Run down everything in a body that is timed. The clock calls this as it moves."""
    if body.status == "dead":
        return
    for boost in body.boosts:
        if (left := quantise(boost.left - seconds)) > 0:
            boost.left = left
        else:
            body.boosts = [other for other in body.boosts if other is not boost]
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
        if points:
            body.pcr = min(metabolism.pcr_reserve, body.pcr + int(points))
        body.pcr_waited = quantise(waited) if body.pcr < metabolism.pcr_reserve else 0


def pcr_given_back(rules: BodyRules, seconds: float) -> str:
    """It returns by the clock, so a short rest may give none (382)."""
    metabolism = rules.metabolism
    points = round_down(seconds / metabolism.pcr_seconds)
    if not points:
        return f"a PCr point takes {duration(metabolism.pcr_seconds)}"
    return "all PCr back" if points >= metabolism.pcr_reserve else f"{points} PCr back"


def _heal(fight: BodyFight, body: Body, seconds: float) -> None:
    for wound in body.wounds:
        if wound.left is not None:
            wound.left = max(0, quantise(wound.left - seconds))
            if not wound.left:
                text = f"{body.name}'s {limb_name(body, wound)} is no longer {wound.harm}"
                fight.log_healing(body, text, public=True)
    body.wounds = [wound for wound in body.wounds if wound.left != 0]


def _come_round(fight: BodyFight, body: Body, seconds: float) -> None:
    """Whoever wakes with a foe still standing is beaten, unless that foe runs or is unseen."""
    body.out_for = max(0, quantise(body.out_for - seconds))
    if not body.out_for and body.status == "unconscious":
        victors = [foe for foe in fight.foes_of(body) if foe.status == "active" and not foe.unseen]
        beaten = fight.state.phase != "setup" and victors
        fight.set_status(body, "yielded" if beaten else "active", "on coming round")


def _digest(fight: BodyFight, body: Body, seconds: float) -> None:
    for meal in body.meals:
        meal.left = max(0, quantise(meal.left - seconds))
        if not meal.left:
            body.gain_points("glycogen", meal.points)
            fight.log(
                f"{body.name} gains {meal.points} glycogen from a meal", public=body.numbers_or()
            )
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
        conserve(fight, body, rounds)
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


def respawn(fight: BodyFight, body: Body) -> None:
    """A new body, with most of the old one's earned points to spend afresh (580, 589)."""
    rules = fight.rules
    lose_to_death(rules, body)
    body.wounds, body.conditions, body.boosts, body.meals = [], [], [], []
    body.apply_modifiers()
    body.glycogen, body.pcr = rules.metabolism.glycogen_store, rules.metabolism.pcr_reserve
    body.lactate = body.full_lactate = lactate_reserve(rules, body)
    body.good_fat, body.bad_fat = rules.fat.points_per_kg, 0
    body.fat_debt = body.glycogen_debt = 0
    body.out_for = body.debt_left = body.pcr_waited = body.exertion = 0
    fight.set_status(body, "active", "in a new body")
