"""The pickers that every edition shares: boosts, and care of the body."""

from functools import partial

from tracker.engine.fight import AnyFight
from tracker.engine.language.words import quote
from tracker.engine.numbers import figure
from tracker.engine.text import listing
from tracker.engine.views.choices import ANYONE, RULING, Choice, Menu
from tracker.engine.views.common_choices import for_anyone
from tracker.engine.views.forms import Blank, CommandForm
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.advancement import (
    earned_toward,
    next_rise_cost,
    spoken,
    why_not_train,
)
from tracker.systems.wojac.common.hurt_and_heal import wound_choices
from tracker.systems.wojac.common.metabolism import lactate_room, unboosted_players, why_not_boost
from tracker.systems.wojac.common.sheet import Body, BodyFight, Trainable
from tracker.systems.wojac.common.tables import BodyRules

AWARDS = (10, 25, 50, 100, 500)
COUNTS = ("one", "two", "three")  # In words, since the digits are the keys that pick them.
# These attacks are in the menu only while someone is within their reach.
OTHER_WORDS = {
    "attack": "throw grapple wrestle hold takedown choke trip shove push disarm break kick punch"
}
MEAL = (
    Blank("Glycogen points", "1000", "They count once the meal is digested."),
    Blank("Good fat", "0", key="good_fat"),
    Blank("Bad fat", "0", key="bad_fat"),
)


def boost_choice(fight: BodyFight, early: bool = False) -> Choice:
    """See `party_boost` for `early`."""
    menu = Menu("Boost", partial(_spenders, fight, early))
    return Choice("boost", menu, "spend PCr or lactate", key="b", by=ANYONE)


def _spenders(fight: BodyFight, early: bool) -> list[Choice]:
    """Whoever's turn it is, then the players, then the rest."""
    standing = [each for each in fight.fighters if each.takes_turns]
    standing.sort(key=lambda each: (each is not fight.active, not each.player))
    choices = []
    for each in standing:
        menu = Menu(f"{each.name} spends", partial(_boosts, fight, each, early))
        in_force = f", {each.pcr_in_force} in force" if each.pcr_in_force else ""
        detail = f"{each.pcr} PCr left{in_force}"
        choices.append(Choice(each.name, menu, detail, about=each.id, by=each.id))
    return choices


def _boosts(fight: BodyFight, fighter: Body, early: bool) -> list[Choice]:
    rules, name = fight.rules, quote(fighter.name)
    gain, in_force = partial(rules.pcr_gain, fighter.strength), fighter.pcr_in_force
    choices = [
        Choice(
            f"{points} PCr",
            f"boost {name} pcr={points}",
            f"strength +{gain(in_force + points) - gain(in_force)}",
            why_not_boost(rules, fighter, 0, points),
        )
        for points in (1, 2, 3)
    ]
    if early:
        command = f"boost early {name} pcr=1"
        choices.append(Choice("1 PCr, early", command, "counts for initiative", choices[0].refusal))
    room = lactate_room(rules, fighter)
    refusal = why_not_boost(rules, fighter, room, 0) if room else "No more lactate can be in force"
    gained = f"strength +{figure(room * rules.metabolism.lactate_gain)}"
    return [*choices, Choice(f"{room} lactate", f"boost {name} lactate=max", gained, refusal)]


def party_boost(fight: BodyFight, early: bool = False) -> Choice | None:
    """Others spend PCr by standing order, so players are reminded of theirs.

    With `early` it can still count toward initiative, through the edition's `boost early`.
    """
    if not (ready := unboosted_players(fight)):
        return None
    if fight.state.fog.on and all(foe.unseen for foe in fight.foes_of(ready[0])):
        return None  # As far as they know, there is nobody to get ready for.

    def spend(label: str, fighters: list[Body], points: int) -> Choice:
        names = " ".join(quote(each.name) for each in fighters)
        by = fighters[0].id if len(fighters) == 1 else RULING
        return Choice(label, f"boost {'early ' if early else ''}{names} pcr={points}", by=by)

    def choices() -> list[Choice]:
        most = min(each.pcr for each in ready)
        apiece = " each" if len(ready) > 1 else ""
        together = [
            spend(f"{word}{apiece}", ready, points) for points, word in enumerate(COUNTS[:most], 1)
        ]
        return together + [
            spend(f"only {each.name}", [each], 1) for each in ready if len(ready) > 1
        ]

    names = listing(each.name for each in ready) if len(ready) < 5 else "the party"
    menu = Menu(f"Spend PCr for {names}? It decides most duels", choices)
    return Choice("boost the party", menu, by=ANYONE)


def body_choice(fight: BodyFight, actor: Body) -> Choice:
    menu = Menu(f"{actor.name}'s body", partial(_body_care, fight, actor))
    return Choice("body…", menu, "effort, meals, training")


def _body_care(fight: BodyFight, actor: Body) -> list[Choice]:
    name, other = quote(actor.name), "aerobic" if actor.effort == "conserve" else "conserve"
    switch = f"set {name}.effort {other}"
    choices = [
        Choice(f"effort: {other}", switch, "conserving halves scores and cost"),
        Choice("eat…", CommandForm(f"{actor.name} eats", f"eat {name}", MEAL), "a meal", by=RULING),
    ]
    choices += [_training(fight, actor, attribute) for attribute in actor.trainable]
    skills = Menu(f"{actor.name}'s skills", partial(_skills, fight, actor))
    choices.append(Choice("train a skill…", skills, "award points, and spend them", by=RULING))
    for dead in fight.fighters:
        if dead.player and dead.status == "dead":
            choices.append(Choice(f"respawn {dead.name}", f"respawn {quote(dead.name)}", by=RULING))
    return choices


def _training(fight: BodyFight, body: Body, score: Trainable) -> Choice:
    command = f"train {quote(body.name)} {score}"
    refusal = why_not_train(fight.rules, body, score)
    return Choice(f"train {spoken(score)}", command, "+1", refusal, by=RULING)


def _skills(fight: BodyFight, body: Body) -> list[Choice]:
    choices = []
    for skill in body.skills:
        cost = next_rise_cost(fight.rules, body, skill)
        points = f"{earned_toward(body, skill)} of {cost} points"
        title = f"{body.name}'s {spoken(skill)}: {points}"
        menu = Menu(title, partial(_for_skill, fight, body, skill))
        choices.append(Choice(f"{spoken(skill)} {getattr(body, skill)}", menu, points, by=RULING))
    return choices


def _for_skill(fight: BodyFight, body: Body, skill: Trainable) -> list[Choice]:
    """The book leaves it to the GM how a skill's points are earned (584)."""
    choices, earned = [_training(fight, body, skill)], earned_toward(body, skill)
    lacking = next_rise_cost(fight.rules, body, skill) - earned
    for points in dict.fromkeys([lacking, *AWARDS] if lacking > 0 else AWARDS):
        totals = body.earned_skills | {skill: earned + points}
        table = ",".join(f"{name}:{total}" for name, total in totals.items())
        command = f"set {quote(body.name)}.earned_skills {table}"
        detail = "enough for a rise" if points == lacking else ""
        choices.append(Choice(f"award {points} points", command, detail, by=RULING))
    return choices


def guard_distances(rules: BodyRules, actor: Body) -> list[str]:
    """A few settings for the pole or cord in hand, the longest first."""
    near, far = abilities_of(rules, actor).guard_span or (0, 0)
    return list(dict.fromkeys(figure(far - (far - near) * quarter / 4) for quarter in range(5)))


def by_waypoints(walker: Body) -> Choice:
    about = f"The points to pass, such as 2,0 2,3. {walker.name} is at {walker.at}."
    form = CommandForm(f"{walker.name} walks", "move", [Blank("Points", "", about, is_list=True)])
    return Choice("walk by waypoints…", form, "type the points to pass")


def hurt_or_heal(fight: AnyFight) -> Choice:
    return Choice("hurt or heal…", for_anyone(fight, "Hurt or heal", wound_choices), by=RULING)
