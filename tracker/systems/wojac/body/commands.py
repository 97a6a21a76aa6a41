"""The commands that cost no time, and so are the same in every edition."""

from typing import Any, Literal, get_args

from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import keyword, many, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import FIGHTER, FIGHTERS, Kind, one_of, whole
from tracker.engine.language.words import Word
from tracker.engine.numbers import duration
from tracker.systems.wojac.body import metabolism, recovery
from tracker.systems.wojac.body.sheet import Body, BodyFight, Meal, Trainable
from tracker.systems.wojac.body.upkeep import adjust_body

COMMANDS = Commands()


def _read_lactate(fight: Any, word: Word) -> object:
    return "max" if word.text.casefold() == "max" else whole(0, 100_000).read(fight, word)


@COMMANDS.declare(
    "boost",
    many("groups", FIGHTERS, "NAME..."),
    keyword("lactate", Kind(_read_lactate, lambda _: ["max"]), "N|max"),
    keyword("pcr", whole(0, 100)),
    aside=True,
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
    for body in {body.id: body for group in groups for body in group}.values():
        metabolism.boost(fight, body, lactate or 0, pcr or 0)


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
        body.meals += [Meal(points=points, left=wait)] * bool(points)
        body.gain_points("good_fat", good_fat)
        body.gain_points("bad_fat", bad_fat)
        told = f"{body.name} eats"
        fight.log(f"{told}: {points} glycogen in {duration(wait)}", public=told)


@COMMANDS.declare(
    "train",
    required("body", FIGHTER, "NAME"),
    required("attribute", one_of("attribute", get_args(Trainable))),
)
def train(fight: BodyFight, body: Body, attribute: Trainable) -> None:
    """Spend earned points to raise strength, motor or endurance by one."""
    recovery.train(fight, body, attribute)
    adjust_body(fight, body, [attribute])


@COMMANDS.declare("respawn", required("body", FIGHTER, "NAME"))
def respawn(fight: BodyFight, body: Body) -> None:
    """Bring the dead back in a new body, with 90% of their earned points to spend afresh."""
    fight.forbid(None if body.status == "dead" else f"{body.name} is not dead")
    recovery.respawn(fight, body)
