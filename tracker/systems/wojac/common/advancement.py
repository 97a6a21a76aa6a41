"""Earned points, the rises that they buy, and what debt and death take back (580-594)."""

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.numbers import round_down, round_half_up
from tracker.systems.wojac.common import sheet
from tracker.systems.wojac.common.sheet import Body, BodyFight, Trainable
from tracker.systems.wojac.common.tables import GROWTH, BodyRules


def spoken(score: Trainable) -> str:
    return score.replace("_", " ")


def earned_toward(body: Body, score: Trainable) -> int:
    """Each skill has points of its own. Strength, motor control and movement share theirs."""
    if score == "endurance":
        return body.earned_endurance
    if score in body.trainable:
        return body.earned_power
    return body.earned_skills.get(score, 0)


def _earn(body: Body, score: Trainable, points: int) -> None:
    """Points below 0 are spent, as far as there are any."""
    total = min(limits.NUMBER, max(0, earned_toward(body, score) + points))
    if score == "endurance":
        body.earned_endurance = total
    elif score in body.trainable:
        body.earned_power = total
    else:
        earned = body.earned_skills | {score: total}
        body.earned_skills = {skill: left for skill, left in earned.items() if left}


def next_rise_cost(rules: BodyRules, body: Body, score: Trainable) -> int:
    """Each rise costs a tenth more than the last (582)."""
    if score == "endurance":
        first = rules.advancement.endurance_cost
    elif score in body.trainable:
        first = rules.advancement.power_cost
    else:
        first = rules.advancement.skill_cost
    return round_half_up(first * GROWTH ** body.trained.count(score))


def why_not_train(rules: BodyRules, body: Body, score: Trainable) -> str | None:
    cost, earned = next_rise_cost(rules, body, score), earned_toward(body, score)
    return f"{body.name} has earned {earned} of the {cost} points" if earned < cost else None


def train(fight: BodyFight, body: Body, score: Trainable) -> None:
    """Turn earned points into one more point of an attribute or skill."""
    value, most = getattr(body, score), sheet.MOST_ENDURANCE if score == "endurance" else sheet.MOST
    if value >= most or len(body.trained) >= sheet.MOST_RISES:
        raise Refusal(f"{body.name}'s {spoken(score)} can go no higher")
    fight.forbid(why_not_train(fight.rules, body, score))
    _earn(body, score, -next_rise_cost(fight.rules, body, score))
    setattr(body, score, value + 1)
    body.trained.append(score)
    fight.log(f"{body.name} trains {spoken(score)} to {value + 1}", public=body.numbers_or())


def _undo_rise(rules: BodyRules, body: Body, place: int) -> Trainable:
    """Turn the last rise in some score, at this place in the list, back into its points."""
    score = body.trained.pop(place)
    _earn(body, score, next_rise_cost(rules, body, score))
    value = getattr(body, score)
    least = 0 if score in body.trainable and value >= 0 else sheet.LEAST
    setattr(body, score, max(least, value - 1))
    return score


def lose_to_debt(fight: BodyFight, body: Body, debt: int) -> list[Trainable]:
    """Glycogen debt takes unspent points, and then the latest rises, which are returned (587)."""
    loss, lost = debt * fight.rules.advancement.debt_loss, []
    for place, score in reversed(list(enumerate(body.trained))):
        if score in body.trainable and earned_toward(body, score) < loss:
            lost.append(_undo_rise(fight.rules, body, place))
    body.earned_power = max(0, body.earned_power - loss)
    body.earned_endurance = max(0, body.earned_endurance - loss)
    for score in dict.fromkeys(lost):
        text = f"Glycogen debt wastes {body.name}'s {score} to {getattr(body, score)}"
        fight.log(text, public=body.numbers_or())
    return lost


def lose_to_death(rules: BodyRules, body: Body) -> None:
    """Every rise is undone, and most of its points are kept to spend afresh (580, 589)."""
    while body.trained:
        _undo_rise(rules, body, -1)
    kept = rules.advancement.kept_on_death
    body.earned_power = round_down(body.earned_power * kept)
    body.earned_endurance = round_down(body.earned_endurance * kept)
    body.earned_skills = {
        skill: round_down(points * kept) for skill, points in body.earned_skills.items()
    }
