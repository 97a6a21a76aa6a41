"""Breaking objects and structures (lines 209 and 214-215)."""

from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import Term
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import keyword, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import LABEL, POINT, named, number, whole
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import Point
from tracker.engine.text import fold
from tracker.systems.gezo.damage.harm import against_object
from tracker.systems.gezo.mobility.tiles import tile, tiles_to
from tracker.systems.gezo.offence.attack_means import Means, basic_means, cap_of, range_of
from tracker.systems.gezo.offence.blows import force_of, why_not_ready
from tracker.systems.gezo.offence.command_words import MEANS
from tracker.systems.gezo.offence.marksmanship import jams
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight, Thing
from tracker.systems.gezo.techniques.wind_up import begin_attack
from tracker.systems.gezo.words import MOST

COMMANDS = Commands()
THING = named("object", lambda fight: [thing.name for thing in fight.state.things])


@COMMANDS.declare(
    "object",
    required("name", LABEL),
    required("at", POINT, "X,Y"),
    required("durability", number(0, MOST)),
    keyword("hp", whole(1, MOST)),
)
def place_object(
    fight: GezoFight, name: str, at: Point, durability: float, hp: int | None = None
) -> None:
    """Put something breakable on the map, in place of any of that name."""
    things = [thing for thing in fight.state.things if fold(thing.name) != fold(name)]
    fight.state.things = [*things, Thing(name=name, at=tile(at), durability=durability, hp=hp)]
    fight.log(f"{name} stands at {tile(at)}, with Durability {figure(durability)}")


def why_not_smash(fight: GezoFight, fighter: Fighter, thing: Thing, means: Means) -> str | None:
    distance, reach = tiles_to(fight, fighter, thing.at), range_of(fight, fighter, means)
    if distance > reach:
        return f"{thing.name} is {distance} tiles away, and the reach is {reach}"
    return why_not_ready(fight, fighter, means)


@COMMANDS.declare(
    "smash",
    required("name", THING, "OBJECT"),
    keyword("with_", MEANS, "WEAPON"),
    in_fight=True,
    open_to=ACTOR,
    wording="smash the {name}[ with the {with_}]",
)
def smash(fight: GezoFight, name: str, with_: Means | None = None) -> Rule[None]:
    """Spend an Action on attacking an object."""
    fighter = fight.actor()
    thing = next(thing for thing in fight.state.things if thing.name == name)
    means = with_ or basic_means(fight, fighter)[0]
    if means.against == "mental_resistance":
        raise Refusal(f"{thing.name} has no mind to attack")
    if not means.wounds:
        raise Refusal(f"{means.name} does no damage at once")
    if means.is_area:
        raise Refusal(f"{means.name} is an area: put it on the object's tile with use")
    fight.forbid(why_not_smash(fight, fighter, thing, means))
    if not (yield from begin_attack(fight, fighter, means)):
        return
    if (yield from jams(fight, fighter, means)):
        fighter.mark("o")
        fight.log(f"{fighter.name}'s {means.noun} jams", public=True)
    else:
        fighter.mark("×")
        batter(fight, fighter, thing, means)


def batter(fight: GezoFight, fighter: Fighter, thing: Thing, means: Means) -> None:
    damage = force_of(fight, fighter, means).plus(Term("Durability", -thing.durability))
    loss = against_object(fight, damage.total, cap_of(fight, fighter, means))
    if loss >= (thing.hp or 1):
        fight.state.things.remove(thing)
        fight.log(f"{fighter.name} breaks {thing.name}", public=True, sums=[damage])
        return
    text = f"{fighter.name} strikes {thing.name}, which holds"
    if thing.hp is not None:
        thing.hp -= loss
    fight.log(f"{text} ({thing.hp} HP left)" if thing.hp else text, public=text, sums=[damage])
