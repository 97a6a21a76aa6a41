"""The commands that are the same in every edition, and the words that its own ones share."""

from typing import Any, Literal

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER, FIGHTERS
from tracker.engine.language.arguments import keyword, many, optional, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import TEXT, Kind, named, one_of, whole
from tracker.engine.language.words import Word
from tracker.engine.numbers import duration
from tracker.systems.wojac.common import advancement, metabolism, recovery
from tracker.systems.wojac.common.anatomy import part_among
from tracker.systems.wojac.common.hands import within_grasp
from tracker.systems.wojac.common.reach import ATTACKS
from tracker.systems.wojac.common.sheet import Body, BodyFight, Meal, Trainable
from tracker.systems.wojac.common.sheet_hooks import PARTS, adjust_body

COMMANDS = Commands()


def _read_lactate(fight: Any, word: Word) -> object:
    return "max" if word.text.casefold() == "max" else whole(0, 100_000).read(fight, word)


BOOST_WORDS = (
    many("groups", FIGHTERS, "NAME..."),
    keyword("lactate", Kind(_read_lactate, lambda _: ["max"]), "N|max"),
    keyword("pcr", whole(0, 100)),
)


@COMMANDS.declare(
    "boost",
    *BOOST_WORDS,
    aside=True,
    open_to="groups",
    wording="boost[ with {pcr} PCr][, spending {lactate} lactate]",
)
def boost(
    fight: BodyFight,
    groups: list[list[Body]],
    lactate: Literal["max"] | int | None = None,
    pcr: int | None = None,
) -> None:
    """Spend lactate or PCr for a round, on anyone's turn. With neither named, one PCr."""
    if lactate is None and pcr is None:
        pcr = 1
    bodies = {body.id: body for group in groups for body in group}
    metabolism.boost(fight, list(bodies.values()), lactate or 0, pcr or 0)


@COMMANDS.declare(
    "eat",
    required("bodies", FIGHTERS, "NAME"),
    required("points", whole()),
    keyword("good_fat", whole()),
    keyword("bad_fat", whole()),
)
def eat(
    fight: BodyFight, bodies: list[Body], points: int, good_fat: int = 0, bad_fat: int = 0
) -> None:
    """Eat a meal of so many glycogen points, which count once it is digested."""
    if not (points or good_fat or bad_fat):
        raise Refusal("A meal needs some points in it", "value")
    wait = fight.rules.metabolism.meal_seconds
    for body in bodies:
        can_eat = body.status not in ("dead", "unconscious")
        fight.forbid(None if can_eat else f"{body.name} is {body.status}")
        if points:
            body.meals.append(Meal(points=points, left=wait))
        body.gain_points("good_fat", good_fat)
        body.gain_points("bad_fat", bad_fat)
        told = f"{body.name} eats"
        fight.log(f"{told}: {points} glycogen in {duration(wait)}", public=told)


def _trainable(fight: Any) -> list[Trainable]:
    return [*fight.system.fighter_type.trainable, *fight.system.fighter_type.skills]


@COMMANDS.declare(
    "train",
    required("body", EACH_FIGHTER, "NAME"),
    required("attribute", one_of("attribute or skill", _trainable), "ATTRIBUTE|SKILL"),
)
def train(fight: BodyFight, body: Body, attribute: Trainable) -> None:
    """Spend earned points to raise an attribute or a skill, such as strength or melee, by one."""
    advancement.train(fight, body, attribute)
    adjust_body(fight, body, [attribute])


@COMMANDS.declare("respawn", required("body", EACH_FIGHTER, "NAME"))
def respawn(fight: BodyFight, body: Body) -> None:
    """Bring the dead back in a new body, with 90% of their earned points to spend afresh."""
    fight.forbid(None if body.status == "dead" else f"{body.name} is not dead")
    recovery.respawn(fight, body)


ATTACK_WORDS = (
    required("target", FIGHTER),
    optional("attack", one_of("attack", ATTACKS)),
    optional("part", part_among(PARTS)),
    keyword(
        "with_", named("weapon", lambda fight: [*fight.rules.weapons, *fight.rules.shields]), "ITEM"
    ),
)


def require_another(actor: Body, target: Body) -> None:
    if target is actor:
        raise Refusal(f"It is {actor.name}'s own turn; name someone else")


def _gear_at_hand(fight: BodyFight) -> list[str]:
    actor = fight.active
    near = [thing.item for thing in within_grasp(fight, actor)] if actor else []
    return list(dict.fromkeys([*actor.wields, *actor.carries, *near])) if actor else []


ITEM = Kind(TEXT.read, _gear_at_hand)


@COMMANDS.declare("surrender", in_fight=True, open_to=ACTOR)
def surrender(fight: BodyFight) -> None:
    """Yield, and take no more turns."""
    fight.set_status(fight.actor(), "yielded")
